#include "referee/teach/table_view.h"

#include "engine/original/cards.h"
#include "referee/base/grid.h"
#include "referee/base/terminal.h"
#include "referee/narrate/position.h"

/* Few enough for one line, and for a player to reckon with each. */
enum { LISTED_PILE = 15 };

static const char *short_name(Card card) {
    return card == CARD_SECOND_CHANCE ? "SC" : card == CARD_FLIP_THREE ? "Flip3" : card_title(card);
}

static void add_cards(Text *out, const Player *player, const Palette *palette) {
    text_add(out, player->hand ? "" : "none");
    for (uint32_t hand = player->hand; hand; hand &= hand - 1) {
        Card card = (Card)__builtin_ctz(hand);
        const char *colour = player->status == STATUS_BUSTED ? palette->red
                             : card_is_action(card)          ? palette->green
                             : card_is_number(card)          ? palette->bold
                                                             : palette->yellow;
        text_printf(out, "%s%s[%s]%s", hand == player->hand ? "" : " ", colour, short_name(card),
                    palette->reset);
    }
}

static void add_seat(Grid *grid, const Game *game, int seat, const Words *names, const Palette *palette) {
    const Player *player = &game->players[seat];
    grid_add(grid, "%s %2d%s%s", seat == game->actor ? ">" : " ", seat, names ? " " : "",
             names ? names->at[seat] : "");
    grid_add(grid, "%d", player->total);
    grid_add(grid, "%d", player_points(player));
    grid_add(grid, "%d", player->total + player_points(player));
    grid_add(grid, "%s%s", status_name(player->status), game_has_forfeited(game, seat) ? ", forfeited" : "");
    Text cards = {0};
    add_cards(&cards, player, palette);
    grid_add(grid, "%s", cards.at);
    text_free(&cards);
}

static void print_piles(FILE *out, const Game *game) {
    fprintf(out, "  The game is to %d. The pile has %d card%s, and the discards %d.\n", game->rules.target,
            game->deck.size, plural(game->deck.size), game->discard.size);
    if (game->deck.size > LISTED_PILE)
        return;
    fputs("  In the pile, in some order:", out);
    for (unsigned index = 0; index < game->deck.size; index++)
        fprintf(out, " %s", short_name(pile_card_at(&game->deck, index)));
    fputc('\n', out);
}

static void print_pending(FILE *out, const Pending *pending) {
    fprintf(out, "  Seat %d has still to", pending->seat);
    if (pending->draws > 0)
        fprintf(out, " flip %d card%s%s", pending->draws, plural(pending->draws),
                pending->held > 0 ? ", and to" : "");
    for (int index = 0; index < pending->held; index++)
        fprintf(out, "%s a %s", index == 0 ? " play" : " and", card_title(pending->cards[index]));
    fputs(".\n", out);
}

void table_view_print(FILE *out, const Game *game, const Words *names) {
    static const char *const headings[] = {"  Seat", "Banked", "Hand", "Sum", "Status", "Cards"};
    Grid grid = {.align = "lrrrll", .indent = 2};
    for (size_t column = 0; grid.align[column]; column++)
        grid_add(&grid, "%s", headings[column]);
    for (int seat = 0; seat < game->seats; seat++)
        add_seat(&grid, game, seat, names, terminal_palette(out));
    grid_print(&grid, out);
    print_piles(out, game);
    for (int level = game->depth - 1; level >= 0; level--)
        print_pending(out, &game->pending[level]);
}

void table_view_move(Text *out, const Game *game, Move move, const Words *names) {
    describe_move(out, game, move);
    if (names && move < game->seats)
        text_printf(out, " (%s)", names->at[move]);
}

void table_view_mention_box(FILE *out) {
    fputs("These are the classic rules. For the rules in your box, add --rules revised.\n", out);
}

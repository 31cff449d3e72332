#include "referee/narrate/position.h"

#include "engine/game/parts.h"
#include "referee/base/grid.h"
#include "referee/base/quote.h"
#include "referee/base/terminal.h"

/* Few enough for one line, and for a player to reckon with each. */
enum { LISTED_PILE = 15 };

const char *card_brief(const Game *game, Card card) {
    const CardKind *kind = game_card(game, card);
    return kind->brief ? kind->brief : kind->title;
}

void describe_hand(Text *out, const Game *game, int seat) {
    uint32_t all = game->players[seat].hand;
    text_add(out, all ? "" : "no cards");
    for (uint32_t hand = all; hand; hand &= hand - 1)
        text_printf(out, "%s%s", hand == all ? "" : " ", card_brief(game, (Card)__builtin_ctz(hand)));
}

static void describe_pick(Text *out, const Game *game, Move pick) {
    text_printf(out, "seat %d's %s", move_seat(pick), game_card(game, move_card(pick))->title);
}

void describe_move(Text *out, const Game *game, Move move) {
    if (move == MOVE_HIT || move == MOVE_STAY) {
        text_add(out, move == MOVE_HIT ? "hit" : "stay");
        return;
    }
    const CardKind *kind = game_card(game, game->card);
    if (move_is_pick(move)) {
        text_printf(out, "%s ", kind->title);
        if (game->picked) {
            describe_pick(out, game, game->picked);
            text_add(out, " with ");
        }
        describe_pick(out, game, move);
    } else if (!game_asks_about_topic(game)) {
        text_printf(out, "%s %s seat %d", kind->title, card_kind_is_given(kind) ? "to" : "on", move);
    } else if (move == game->actor) {
        text_printf(out, "keep the %s", kind->title);
    } else {
        text_printf(out, "use the %s against seat %d", kind->title, move);
    }
}

void describe_named_move(Text *out, const Game *game, Move move, const Words *names) {
    describe_move(out, game, move);
    if (names && move_seat(move) != NO_SEAT)
        text_printf(out, " (%s)", names->at[move_seat(move)]);
}

void describe_position(Text *out, const Game *game, const char *indent) {
    text_printf(out, "%sRound %d, to %d, with %d cards in the pile\n", indent, game->round,
                game->rules.target, game->deck.size);
    for (int seat = 0; seat < game->seats; seat++) {
        const Player *player = &game->players[seat];
        text_printf(out, "%s%s seat %-2d %4d + %-3d %s  ", indent, seat == game->actor ? ">" : " ", seat,
                    player->total, game_points(game, seat), status_name(player->status));
        describe_hand(out, game, seat);
        text_add(out, game_has_forfeited(game, seat) ? " (forfeited)\n" : "\n");
    }
}

static void add_cards(Text *out, const Game *game, const Player *player, const Palette *palette) {
    text_add(out, player->hand ? "" : "none");
    for (uint32_t hand = player->hand; hand; hand &= hand - 1) {
        Card card = (Card)__builtin_ctz(hand);
        CardClass card_class = game_card(game, card)->card_class;
        const char *colour = player->status == STATUS_BUSTED ? palette->red
                             : card_class == CLASS_ACTION    ? palette->green
                             : card_class == CLASS_NUMBER    ? palette->bold
                                                             : palette->yellow;
        text_printf(out, "%s%s[%s]%s", hand == player->hand ? "" : " ", colour, card_brief(game, card),
                    palette->reset);
    }
}

static void add_seat(Grid *grid, const Game *game, int seat, const Words *names, const Palette *palette) {
    const Player *player = &game->players[seat];
    grid_add(grid, "%s %2d%s%s", seat == game->actor ? ">" : " ", seat, names ? " " : "",
             names ? names->at[seat] : "");
    grid_add(grid, "%d", player->total);
    grid_add(grid, "%d", game_points(game, seat));
    grid_add(grid, "%d", game_standing(game, seat));
    grid_add(grid, "%s%s", status_name(player->status), game_has_forfeited(game, seat) ? ", forfeited" : "");
    SCOPED_TEXT cards = {0};
    add_cards(&cards, game, player, palette);
    grid_add(grid, "%s", cards.at);
}

static void print_piles(FILE *out, const Game *game) {
    fprintf(out, "  The game is to %d. The pile has %d card%s, and the discards %d.\n", game->rules.target,
            game->deck.size, plural(game->deck.size), game->discard.size);
    if (game->deck.size > LISTED_PILE)
        return;
    fputs("  In the pile, in some order:", out);
    for (unsigned index = 0; index < game->deck.size; index++)
        fprintf(out, " %s", card_brief(game, pile_card_at(&game->deck, index)));
    fputc('\n', out);
}

static void print_pending(FILE *out, const Game *game, const Pending *pending) {
    fprintf(out, "  Seat %d has still to", pending->seat);
    if (pending->draws > 0)
        fprintf(out, " flip %d card%s%s", pending->draws, plural(pending->draws),
                pending->held > 0 ? ", and to" : "");
    for (int index = 0; index < pending->held; index++)
        fprintf(out, "%s a %s", index == 0 ? " play" : " and", game_card(game, pending->cards[index])->title);
    if (pending->draws + pending->held == 0)
        fprintf(out, " finish a %s", game_card(game, pending->card)->title);
    fputs(".\n", out);
}

void print_position(FILE *out, const Game *game, const Words *names) {
    static const char *const headings[] = {"  Seat", "Banked", "Hand", "Sum", "Status", "Cards"};
    Grid grid = {.align = "lrrrll", .indent = 2};
    for (size_t column = 0; grid.align[column]; column++)
        grid_add(&grid, "%s", headings[column]);
    for (int seat = 0; seat < game->seats; seat++)
        add_seat(&grid, game, seat, names, terminal_palette(out));
    grid_print(&grid, out);
    print_piles(out, game);
    for (int level = game->depth - 1; level >= 0; level--)
        print_pending(out, game, &game->pending[level]);
}

void print_box_rules_hint(FILE *out, const Rules *rules) {
    fprintf(out, "These are the %s rules. For the rules in your box, add --rules %s.\n",
            rules_set_name(rules->set), rules_set_name(rules_edition(rules)->box_rules));
}

void print_seed_hint(FILE *out, const char *words, const char *seed) {
    SCOPED_TEXT quoted = {0};
    quote_shell(&quoted, seed);
    fprintf(out, "%s: --seed %s\n", words, quoted.at);
}

cJSON *json_from_move(const Game *game, Move move) {
    char text[2 * PUT_SLACK];
    *put_move(text, game_edition(game), move) = '\0';
    return cJSON_CreateRaw(text);
}

MoveKey move_key(const Game *game, Move move) {
    char text[2 * PUT_SLACK];
    int length = (int)(put_move(text, game_edition(game), move) - text);
    int quotes = text[0] == '"';
    MoveKey key;
    snprintf(key.text, sizeof key.text, "%.*s", length - 2 * quotes, text + quotes);
    return key;
}

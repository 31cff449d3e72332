#include "referee/teach/typed.h"

#include "engine/game/edition.h"
#include "engine/game/position.h"
#include "referee/base/memory.h"
#include "referee/settings/settings.h"

#include <ctype.h>
#include <strings.h>

enum { MOST_TITLE_WORDS = 3 };
static const char SEPARATORS[] = ", \t\r\n";

/* A dash at the start is a minus sign, so it counts. */
static bool is_spelling_of(const char *typed, const char *name) {
    for (; name && tolower((unsigned char)*typed) == tolower((unsigned char)*name);
         typed += strspn(typed, " _-")) {
        if (!*name)
            return true;
        typed++, name++;
        name += strspn(name, " _-");
    }
    return false;
}

/* It may be a topic. */
static Card find_card(const Edition *edition, const char *typed) {
    for (Card card = 0; card < edition->kinds + edition->topics; card++) {
        const CardKind *kind = &edition->cards[card];
        if (is_spelling_of(typed, kind->name) || is_spelling_of(typed, kind->title) ||
            is_spelling_of(typed, kind->brief) ||
            (kind->card_class == CLASS_MODIFIER && is_spelling_of(typed, kind->face)))
            return card;
    }
    return CARD_NONE;
}

/* The card that the items from `*next` on start with, the longest title first; `*next` moves past it. */
static Card match_card(const Edition *edition, const Words *items, int *next) {
    int end = *next + MOST_TITLE_WORDS < items->count ? *next + MOST_TITLE_WORDS : items->count;
    for (; end > *next; end--) {
        SCOPED_TEXT joined = {0};
        for (int index = *next; index < end; index++)
            text_printf(&joined, "%s%s", index > *next ? " " : "", items->at[index]);
        /* Only a word can start a title: 1 and 2 are not 12. */
        Card card = end == *next + 1 || isalpha((unsigned char)joined.at[0]) ? find_card(edition, joined.at)
                                                                             : CARD_NONE;
        if (card != CARD_NONE) {
            *next = end;
            return card;
        }
    }
    return CARD_NONE;
}

/* Appends "a, b and c", leaving out the plain numbers. */
static void list_cards(Text *out, const Edition *edition, bool aimed_only, const char *last) {
    int count = 0;
    for (int card = edition->plain_numbers; card < edition->kinds; card++)
        count += !aimed_only || edition->cards[card].is_aimed;
    for (int card = edition->plain_numbers, listed = 0; card < edition->kinds; card++)
        if (!aimed_only || edition->cards[card].is_aimed)
            text_printf(out, "%s%s", list_separator(listed++, count, last), edition->cards[card].name);
}

static bool read_card(const Edition *edition, const Words *items, int *next, Card *card, Problem *problem) {
    const char *item = items->at[*next];
    int first = *next;
    if ((*card = match_card(edition, items, next)) < edition->kinds)
        return true;
    SCOPED_TEXT names = {0};
    list_cards(&names, edition, false, " and ");
    for (const Edition *const *other = EDITIONS; *other; other++) {
        int place = first;
        if (match_card(*other, items, &place) < (*other)->kinds)
            text_printf(&names, ". For %s, give --rules %s", (*other)->title,
                        rules_set_name((*other)->box_rules));
    }
    problem_format(problem, EXIT_USAGE, "there is no card %.40s; the cards are 0 to %d, %s", item,
                   edition->plain_numbers - 1, names.at);
    return false;
}

static bool read_cards(const Edition *edition, const char *list, Card **cards, int *count, Problem *problem) {
    SCOPED_WORDS items = {0};
    words_add_parts(&items, list, SEPARATORS);
    for (int next = 0; next < items.count;) {
        Card card = CARD_NONE;
        if (!read_card(edition, &items, &next, &card, problem))
            return false;
        APPEND(*cards, *count, card);
    }
    return true;
}

/* Moves a card out of `left`, which began as the whole deck, or says that the deck has too few. */
static bool take(Pile *left, const Rules *rules, Card card, Problem *problem) {
    const char *name = rules_edition(rules)->cards[card].name;
    int copies = rules->deck.count[card];
    if (copies == 0)
        return BAD_INPUT(problem, "the deck has no %s, since --deck leaves it out", name);
    if (left->count[card] == 0)
        return BAD_INPUT(problem, "that makes %d of the card %s, but the deck has only %d", copies + 1, name,
                         copies);
    pile_remove(left, card);
    return true;
}

bool typed_stack_read(const char *list, const Rules *rules, Card **cards, int *count, Problem *problem) {
    Pile left = rules->deck;
    bool ok = read_cards(rules_edition(rules), list, cards, count, problem);
    for (int index = 0; ok && index < *count && left.size > 0; index++)
        ok = take(&left, rules, (*cards)[index], problem);
    return ok;
}

/* The number that `text` starts with, if `end` follows it and it is at most `most`; else -1. */
static int whole_number(const char *text, char end, int most) {
    size_t digits = strspn(text, "0123456789");
    long long number = strtoll(text, NULL, 10);
    return digits > 0 && text[digits] == end && number <= most ? (int)number : -1;
}

static bool read_totals(Game *game, const char *list, Problem *problem) {
    bool can_fall = RULE_SETS[game->rules.set].totals_can_fall;
    SCOPED_WORDS items = {0};
    words_add_parts(&items, list, SEPARATORS);
    bool ok = (items.count >= 1 && items.count <= MAX_SEATS) ||
              BAD_INPUT(problem, "a table has 1 to %d seats, not %d", MAX_SEATS, items.count);
    for (int seat = 0; ok && seat < items.count; seat++) {
        bool is_negative = can_fall && items.at[seat][0] == '-';
        int size = whole_number(items.at[seat] + is_negative, '\0', MAX_TOTAL);
        game->players[seat].total = is_negative ? -size : size;
        ok = size >= 0 || BAD_INPUT(problem, "a total is a whole number from %d to %d, not %.40s",
                                    can_fall ? -MAX_TOTAL : 0, MAX_TOTAL, items.at[seat]);
    }
    game->seats = (uint8_t)items.count;
    return ok;
}

static bool leave_round(Player *player, Status status, Problem *problem) {
    if (player->status != STATUS_ACTIVE && player->status != status)
        return BAD_INPUT(problem, "a player cannot be both %s and %s", status_name(player->status),
                         status_name(status));
    player->status = (uint8_t)status;
    return true;
}

/* Puts a card in front of a player, with the effect that it shows. */
static bool lay_card(Game *game, int seat, Card card, Problem *problem) {
    const Edition *edition = game_edition(game);
    const CardKind *kind = &edition->cards[card];
    Player *player = &game->players[seat];
    if (!take(&game->deck, &game->rules, card, problem))
        return false;
    bool is_repeat = player_holds(player, card) || edition->busts(game, seat, card);
    if (is_repeat && kind->card_class != CLASS_NUMBER)
        return BAD_INPUT(problem, "nobody holds two %ss", kind->title);
    if (kind->is_held && !is_repeat) {
        edition_hand_add(edition, player, card);
        return true;
    }
    pile_add(&game->spent, card);
    Status status = is_repeat ? STATUS_BUSTED : kind->status;
    return status == STATUS_ACTIVE || leave_round(player, status, problem);
}

static bool read_hand_item(Game *game, int seat, const Words *items, int *next, Problem *problem) {
    for (Status status = STATUS_STAYED; status < STATUS_KINDS; status++)
        if (strcasecmp(items->at[*next], status_name(status)) == 0) {
            ++*next;
            return leave_round(&game->players[seat], status, problem);
        }
    Card card = CARD_NONE;
    return read_card(game_edition(game), items, next, &card, problem) && lay_card(game, seat, card, problem);
}

static bool read_hand(Game *game, int seat, const char *list, Problem *problem) {
    Pile spent = game->spent;
    SCOPED_WORDS items = {0};
    words_add_parts(&items, list, SEPARATORS);
    bool ok = true;
    for (int next = 0; ok && next < items.count;)
        ok = read_hand_item(game, seat, &items, &next, problem);
    /* A status that only a card gives stands for that card too. */
    uint8_t status = game->players[seat].status;
    for (Card card = 0; ok && status != STATUS_ACTIVE && card < game_edition(game)->kinds; card++)
        if (game_card(game, card)->status == status && game->spent.count[card] == spent.count[card])
            return lay_card(game, seat, card, problem);
    return ok;
}

static bool read_rivals(Game *game, const Words *rivals, Problem *problem) {
    uint32_t given = 0;
    for (int index = 0; index < rivals->count; index++) {
        const char *text = rivals->at[index];
        int seat = whole_number(text, '=', MAX_TOTAL);
        if (seat < 0)
            return BAD_INPUT(problem, "--rival: must be SEAT=CARDS, as in 1=10,12,stayed, not %.80s", text);
        if (seat == 0)
            return BAD_INPUT(problem, "--rival: seat 0 is yours, so give its cards with --hand");
        if (seat >= game->seats)
            return BAD_INPUT(problem, "--rival: there is no seat %d at a table of %d; --totals sets its size",
                             seat, game->seats);
        if ((given >> seat) & 1U)
            return BAD_INPUT(problem, "--rival: seat %d is given twice", seat);
        given |= 1U << seat;
        if (!read_hand(game, seat, strchr(text, '=') + 1, problem))
            return PROBLEM_IN(problem, "--rival %d: ", seat);
    }
    return true;
}

static bool read_seen(Game *game, const char *list, Problem *problem) {
    SCOPED Card *cards = NULL;
    int count = 0;
    bool ok = read_cards(game_edition(game), list, &cards, &count, problem);
    for (int index = 0; ok && index < count; index++) {
        ok = take(&game->deck, &game->rules, cards[index], problem);
        pile_add(&game->discard, cards[index]);
    }
    return ok;
}

static bool read_asked_card(Game *game, const char *text, Problem *problem) {
    const Edition *edition = game_edition(game);
    game->need = NEED_TARGET;
    game->card = find_card(edition, text + strspn(text, " "));
    if (game_asks_about_topic(game))
        return true;
    if (game->card != CARD_NONE && game_card(game, game->card)->is_aimed)
        return take(&game->deck, &game->rules, game->card, problem);
    SCOPED_TEXT names = {0};
    list_cards(&names, edition, true, " or ");
    problem_format(problem, EXIT_USAGE, "must be %s, not %.40s", names.at, text);
    return false;
}

static bool read_picked(Game *game, const char *text, Problem *problem) {
    int seat = whole_number(text, ':', game->seats - 1);
    Card card = seat < 0 ? CARD_NONE : find_card(game_edition(game), strchr(text, ':') + 1);
    if (card == CARD_NONE || !player_holds(&game->players[seat], card))
        return BAD_INPUT(problem, "must be a seat and a card that it holds, as in 1:10, not %.40s", text);
    game->picked = (uint16_t)move_pick(seat, card);
    return true;
}

static bool read_question(Game *game, const TypedPosition *typed, Problem *problem) {
    game->picks_card = typed->pick != NULL;
    if (typed->aim && typed->pick)
        return BAD_INPUT(problem, "--aim and --pick are two questions; ask one");
    if (typed->picked && !typed->pick)
        return BAD_INPUT(problem, "--picked only goes with --pick; add it");
    if (typed->pick && !game_edition(game)->has_picks)
        return BAD_INPUT(problem, "--pick: under the %s rules no card is picked; choose others with --rules",
                         rules_set_name(game->rules.set));
    return (!typed->aim || read_asked_card(game, typed->aim, problem) || PROBLEM_IN(problem, "--aim: ")) &&
           (!typed->pick || read_asked_card(game, typed->pick, problem) || PROBLEM_IN(problem, "--pick: ")) &&
           (!typed->picked || read_picked(game, typed->picked, problem) || PROBLEM_IN(problem, "--picked: "));
}

static bool read_table(Game *game, const TypedPosition *typed, Problem *problem) {
    if (typed->hand && !read_hand(game, 0, typed->hand, problem))
        return PROBLEM_IN(problem, "--hand: ");
    if (!typed->aim && game->players[0].status == STATUS_BUSTED)
        return BAD_INPUT(problem, "--hand: a hand that repeats a number has busted, and has no move left");
    return read_rivals(game, &typed->rival, problem) && read_question(game, typed, problem) &&
           (!typed->seen || read_seen(game, typed->seen, problem) || PROBLEM_IN(problem, "--seen: "));
}

bool typed_position_read(const TypedPosition *typed, const Rules *rules, Game *game, Problem *problem) {
    *game = (Game){.rules = *rules,
                   .deck = rules->deck,
                   .seats = DEFAULT_SEATS,
                   .phase = PHASE_PLAY,
                   .need = NEED_TURN,
                   .card = CARD_NONE};
    if (typed->totals && !read_totals(game, typed->totals, problem))
        return PROBLEM_IN(problem, "--totals: ");
    if (typed->dealer >= game->seats)
        return BAD_INPUT(problem, "--dealer: there is no seat %d at a table of %d", (int)typed->dealer,
                         game->seats);
    game->dealer = (uint8_t)(typed->dealer == NO_SEAT ? game->seats - 1 : typed->dealer);
    if (!read_table(game, typed, problem))
        return false;
    position_complete(game);
    char cause[CAUSE_SIZE];
    return position_check(game, cause) || BAD_INPUT(problem, "that position cannot occur: %s", cause);
}

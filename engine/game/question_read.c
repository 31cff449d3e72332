/* Any layout of a question, through cJSON. The first fault found is kept, and later reads give harmless
 * values, so the code below reads straight through. */
#include "engine/game/parts.h"
#include "engine/game/question.h"

#include <cjson/cJSON.h>
#include <stdio.h>
#include <string.h>

static const int64_t LARGEST_EXACT = INT64_C(1) << 53;

static void complain(char *cause, const char *key, const char *wanted) {
    if (!cause[0])
        snprintf(cause, CAUSE_SIZE, "\"%s\" must be %s", key, wanted);
}

static const cJSON *field(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static int64_t whole_from(const cJSON *item, const char *key, int64_t least, int64_t most, char *cause) {
    if (cJSON_IsNumber(item) && item->valuedouble >= (double)least && item->valuedouble <= (double)most &&
        item->valuedouble == (double)(int64_t)item->valuedouble)
        return (int64_t)item->valuedouble;
    char wanted[80];
    snprintf(wanted, sizeof wanted, "a whole number from %lld to %lld", (long long)least, (long long)most);
    complain(cause, key, wanted);
    return 0;
}

static int64_t whole(const cJSON *item, const char *key, int64_t most, char *cause) {
    return whole_from(item, key, 0, most, cause);
}

static int read_number(const cJSON *object, const char *key, int most, char *cause) {
    return (int)whole(field(object, key), key, most, cause);
}

static int64_t read_optional(const cJSON *object, const char *key, int64_t otherwise, char *cause) {
    return field(object, key) ? whole(field(object, key), key, LARGEST_EXACT, cause) : otherwise;
}

static bool read_flag(const cJSON *object, const char *key, char *cause) {
    if (!cJSON_IsBool(field(object, key)))
        complain(cause, key, "true or false");
    return cJSON_IsTrue(field(object, key));
}

static bool says(const cJSON *item, const char *text) {
    return cJSON_IsString(item) && strcmp(item->valuestring, text) == 0;
}

/* Whether the field holds `second` rather than `first`. */
static bool read_either(const cJSON *object, const char *key, const char *first, const char *second,
                        char *cause) {
    if (!says(field(object, key), first) && !says(field(object, key), second)) {
        char wanted[64];
        snprintf(wanted, sizeof wanted, "\"%s\" or \"%s\"", first, second);
        complain(cause, key, wanted);
    }
    return says(field(object, key), second);
}

/* The list's first item; NULL if it is empty or at fault. */
static const cJSON *read_list(const cJSON *object, const char *key, int most, char *cause) {
    const cJSON *list = field(object, key);
    if (cJSON_IsArray(list) && cJSON_GetArraySize(list) <= most)
        return list->child;
    char wanted[64];
    snprintf(wanted, sizeof wanted, "a list of at most %d", most);
    complain(cause, key, wanted);
    return NULL;
}

/* One of the edition's first `kinds`. */
static Card named_card(const Edition *edition, int kinds, const cJSON *item, const char *key, char *cause) {
    const char *name = cJSON_IsString(item) ? item->valuestring : "";
    Card card = edition_card_named(edition, name, strlen(name));
    if (card < kinds)
        return card;
    char wanted[100];
    snprintf(wanted, sizeof wanted, "a card's name, or a list of them, such as \"7\" or \"%s\"",
             edition->cards[edition_drawing_card(edition)].name);
    complain(cause, key, wanted);
    return 0;
}

/* Plain numbers, and modifiers that have a value, are given in lists. Any other kind has a key of its own. */
static bool has_own_key(const Edition *edition, Card card) {
    const CardKind *kind = &edition->cards[card];
    return card >= edition->plain_numbers && (kind->card_class != CLASS_MODIFIER || kind->value == 0);
}

static void read_modifiers(const Edition *edition, const cJSON *object, Pile *cards, char *cause) {
    const char *key = edition->modifier_key;
    for (const cJSON *item = read_list(object, key, MAX_KINDS, cause); item; item = item->next) {
        Card card = edition_modifier_worth(edition, (int)whole(item, key, UINT8_MAX, cause));
        if (card == CARD_NONE)
            complain(cause, key, "a list of the values of modifiers, such as 2 or 10");
        else
            pile_add(cards, card);
    }
}

static void read_pile(const Edition *edition, const cJSON *question, const char *key, Pile *pile,
                      char *cause) {
    const cJSON *object = field(question, key);
    if (!cJSON_IsObject(object))
        complain(cause, key, "an object that counts the pile's cards");
    Card card = 0;
    for (const cJSON *item = read_list(object, "counts", edition->plain_numbers, cause); item;
         item = item->next)
        pile_set(pile, card++, (int)whole(item, "counts", 12, cause));
    if (card != edition->plain_numbers) {
        char wanted[64];
        snprintf(wanted, sizeof wanted, "a list of %d numbers", edition->plain_numbers);
        complain(cause, "counts", wanted);
    }
    read_modifiers(edition, object, pile, cause);
    for (card = 0; card < edition->kinds; card++)
        if (has_own_key(edition, card))
            pile_set(pile, card,
                     read_number(object, edition->cards[card].name, edition->deck->count[card], cause));
    if (read_number(object, "size", edition->deck->size, cause) != pile->size)
        complain(cause, "size", "the number of cards that the pile lists");
}

/* A special number has a flag, and its value is among "numbers" too. */
static Pile read_hand(const Edition *edition, const cJSON *object, char *cause) {
    Pile hand = {0};
    for (const cJSON *item = read_list(object, "numbers", edition->plain_numbers, cause); item;
         item = item->next)
        pile_add(&hand, (Card)whole(item, "numbers", edition->plain_numbers - 1, cause));
    read_modifiers(edition, object, &hand, cause);
    for (Card card = 0; card < edition->kinds; card++) {
        const CardKind *kind = &edition->cards[card];
        if (!has_own_key(edition, card) || !kind->is_held || !read_flag(object, kind->name, cause))
            continue;
        pile_add(&hand, card);
        if (kind->card_class == CLASS_NUMBER && hand.count[kind->value] == 0)
            complain(cause, kind->name, "false, unless its value is among \"numbers\"");
        else if (kind->card_class == CLASS_NUMBER)
            pile_remove(&hand, kind->value);
    }
    return hand;
}

static void read_player(const cJSON *object, Game *game, char *cause) {
    const Edition *edition = game_edition(game);
    Player *player = &game->players[game->seats];
    int lowest = RULE_SETS[game->rules.set].totals_can_fall ? -MAX_TOTAL : 0;
    player->total = (int32_t)whole_from(field(object, "total"), "total", lowest, MAX_TOTAL, cause);
    while (player->status < STATUS_KINDS && !says(field(object, "status"), status_name(player->status)))
        player->status++;
    if (player->status == STATUS_KINDS)
        complain(cause, "status", "\"active\", \"stayed\", \"frozen\" or \"busted\"");
    Pile hand = read_hand(edition, object, cause);
    for (Card card = 0; card < edition->kinds; card++) {
        if (hand.count[card] > 1)
            complain(cause, card < edition->plain_numbers ? "numbers" : edition->modifier_key,
                     "a list without repeats");
        if (hand.count[card] > 0)
            edition_hand_add(edition, player, card);
    }
    if (read_flag(object, "forfeited", cause))
        game_forfeit(game, game->seats);
    game->seats++;
}

static void read_pending(const cJSON *question, Game *game, char *cause) {
    const Edition *edition = game_edition(game);
    for (const cJSON *item = read_list(question, "pending", MAX_PENDING, cause); item; item = item->next) {
        Pending pending = {0};
        pending.seat = (uint8_t)read_number(item, "seat", MAX_SEATS - 1, cause);
        pending.card = edition->has_picks
                           ? named_card(edition, edition->kinds, field(item, "card"), "card", cause)
                           : edition_drawing_card(edition);
        pending.draws = (uint8_t)read_number(item, "draws", MAX_WAITING, cause);
        for (const cJSON *card = read_list(item, "cards", MAX_WAITING, cause); card; card = card->next)
            pending.cards[pending.held++] = named_card(edition, edition->kinds, card, "cards", cause);
        memmove(game->pending + 1, game->pending, game->depth++ * sizeof pending);
        game->pending[0] = pending;
    }
}

static RuleSet read_rule_set(const cJSON *rules, char *cause) {
    const char *name = cJSON_GetStringValue(field(rules, "set"));
    RuleSet found = rules_set_named(name ? name : "");
    if (found < RULE_SET_COUNT)
        return found;
    char wanted[RULE_SET_COUNT * 24];
    for (int set = 0, length = 0; set < RULE_SET_COUNT; set++)
        length += snprintf(wanted + length, sizeof wanted - (size_t)length, "%s\"%s\"",
                           set == 0                   ? ""
                           : set < RULE_SET_COUNT - 1 ? ", "
                                                      : " or ",
                           RULE_SETS[set].name);
    complain(cause, "set", wanted);
    return 0;
}

static void read_target(const cJSON *root, Game *game, char *cause) {
    const Edition *edition = game_edition(game);
    game->card = named_card(edition, edition->kinds + edition->topics, field(root, "card"), "card", cause);
    game->picks_card = edition->has_picks && read_either(root, "pick", "seat", "card", cause);
    const cJSON *picked = field(root, "picked");
    if (!game->picks_card || !picked || cJSON_IsNull(picked))
        return;
    const char *name = cJSON_IsString(picked) ? picked->valuestring : "";
    game->picked = (uint16_t)pick_named(edition, name, strlen(name));
    if (game->picked == MOVE_NONE)
        complain(cause, "picked", "a seat and a card, such as \"2:10\"");
}

static void read_position(const cJSON *root, Game *game, char *cause) {
    *game = (Game){.card = CARD_NONE};
    game->need = read_either(root, "type", "turn", "target", cause) ? NEED_TARGET : NEED_TURN;
    game->actor = (uint8_t)read_number(root, "you", MAX_SEATS - 1, cause);
    game->rules.set = (uint16_t)read_rule_set(field(root, "rules"), cause);
    const Edition *edition = game_edition(game);
    if (game->need == NEED_TARGET)
        read_target(root, game, cause);
    game->rules.target = (uint16_t)read_number(field(root, "rules"), "target", MAX_TARGET, cause);
    game->round = read_number(root, "round", MAX_TOTAL, cause);
    game->dealer = (uint8_t)read_number(root, "dealer", MAX_SEATS - 1, cause);
    game->phase = read_either(root, "phase", "deal", "play", cause);
    game->turn = (uint8_t)read_number(root, "turn", MAX_SEATS - 1, cause);
    read_pending(root, game, cause);
    for (const cJSON *item = read_list(root, "spent", edition->deck->size, cause); item; item = item->next)
        pile_add(&game->spent, named_card(edition, edition->kinds, item, "spent", cause));
    for (const cJSON *item = read_list(root, "players", MAX_SEATS, cause); item; item = item->next)
        read_player(item, game, cause);
    read_pile(edition, root, "deck", &game->deck, cause);
    read_pile(edition, root, "discard", &game->discard, cause);
}

bool question_read(const char *text, size_t length, Question *question, char cause[CAUSE_SIZE]) {
    cause[0] = '\0';
    cJSON *root = strlen(text) == length ? cJSON_ParseWithLengthOpts(text, length + 1, NULL, true) : NULL;
    if (!cJSON_IsObject(root)) {
        snprintf(cause, CAUSE_SIZE, "a question must be one JSON object");
    } else {
        read_position(root, &question->position, cause);
        question->envelope.id = read_optional(root, "id", ABSENT, cause);
        question->envelope.game = read_optional(root, "game", 0, cause);
        question->envelope.time_ms = read_optional(root, "time_ms", 0, cause);
        question->envelope.more = read_optional(root, "more", 0, cause);
        question->envelope.rand = read_optional(root, "rand", 0, cause);
    }
    cJSON_Delete(root);
    if (cause[0])
        return false;
    position_complete(&question->position);
    return position_check(&question->position, cause);
}

/* Any layout of a question, through cJSON. The first fault found is kept, and later reads give harmless
 * values, so the code below reads straight through. */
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

static int64_t whole(const cJSON *item, const char *key, int64_t most, char *cause) {
    if (cJSON_IsNumber(item) && item->valuedouble >= 0 && item->valuedouble <= (double)most &&
        item->valuedouble == (double)(int64_t)item->valuedouble)
        return (int64_t)item->valuedouble;
    char wanted[64];
    snprintf(wanted, sizeof wanted, "a whole number from 0 to %lld", (long long)most);
    complain(cause, key, wanted);
    return 0;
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

static Card named_card(const cJSON *item, const char *key, char *cause) {
    Card card =
        cJSON_IsString(item) ? card_from_name(item->valuestring, strlen(item->valuestring)) : CARD_NONE;
    if (card == CARD_NONE)
        complain(cause, key, "a card's name, or a list of them, such as \"7\" or \"freeze\"");
    return card == CARD_NONE ? 0 : card;
}

static Card plus_card(const cJSON *item, char *cause) {
    Card card = card_from_plus((int)whole(item, "plus", 10, cause));
    if (card == CARD_NONE)
        complain(cause, "plus", "a list of 2, 4, 6, 8 or 10");
    return card == CARD_NONE ? CARD_PLUS_2 : card;
}

static void read_pile(const cJSON *question, const char *key, Pile *pile, char *cause) {
    const cJSON *object = field(question, key);
    if (!cJSON_IsObject(object))
        complain(cause, key, "an object that counts the pile's cards");
    Card card = 0;
    for (const cJSON *item = read_list(object, "counts", CARD_NUMBERS, cause); item; item = item->next)
        pile_set(pile, card++, (int)whole(item, "counts", 12, cause));
    if (card != CARD_NUMBERS)
        complain(cause, "counts", "a list of 13 numbers");
    for (const cJSON *item = read_list(object, "plus", PLUS_KINDS, cause); item; item = item->next)
        pile_add(pile, plus_card(item, cause));
    for (card = CARD_X2; card < CARD_KINDS; card++)
        pile_set(pile, card, read_number(object, card_name(card), FULL_DECK.count[card], cause));
    if (read_number(object, "size", FULL_DECK_SIZE, cause) != pile->size)
        complain(cause, "size", "the number of cards that the pile lists");
}

static void take_once(Player *player, Card card, const char *key, char *cause) {
    if (player_holds(player, card))
        complain(cause, key, "a list without repeats");
    else
        player_take(player, card);
}

static void read_player(const cJSON *object, Game *game, char *cause) {
    Player *player = &game->players[game->seats];
    player->total = read_number(object, "total", MAX_TOTAL, cause);
    while (player->status < STATUS_KINDS && !says(field(object, "status"), status_name(player->status)))
        player->status++;
    if (player->status == STATUS_KINDS)
        complain(cause, "status", "\"active\", \"stayed\", \"frozen\" or \"busted\"");
    for (const cJSON *item = read_list(object, "numbers", CARD_NUMBERS, cause); item; item = item->next)
        take_once(player, (Card)whole(item, "numbers", CARD_NUMBERS - 1, cause), "numbers", cause);
    for (const cJSON *item = read_list(object, "plus", PLUS_KINDS, cause); item; item = item->next)
        take_once(player, plus_card(item, cause), "plus", cause);
    if (read_flag(object, "x2", cause))
        player_take(player, CARD_X2);
    if (read_flag(object, "second_chance", cause))
        player_take(player, CARD_SECOND_CHANCE);
    if (read_flag(object, "forfeited", cause))
        game_forfeit(game, game->seats);
    game->seats++;
}

static void read_pending(const cJSON *question, Game *game, char *cause) {
    for (const cJSON *item = read_list(question, "pending", MAX_PENDING, cause); item; item = item->next) {
        Pending pending = {0};
        pending.seat = (uint8_t)read_number(item, "seat", MAX_SEATS - 1, cause);
        pending.draws = (uint8_t)read_number(item, "draws", FLIP_THREE_DRAWS, cause);
        for (const cJSON *card = read_list(item, "cards", FLIP_THREE_DRAWS, cause); card; card = card->next)
            pending.cards[pending.held++] = named_card(card, "cards", cause);
        memmove(game->pending + 1, game->pending, game->depth++ * sizeof pending);
        game->pending[0] = pending;
    }
}

static void read_position(const cJSON *root, Game *game, char *cause) {
    *game = (Game){.need = NEED_TURN, .card = CARD_NONE};
    if (read_either(root, "type", "turn", "target", cause)) {
        game->need = NEED_TARGET;
        game->card = named_card(field(root, "card"), "card", cause);
    }
    game->actor = (uint8_t)read_number(root, "you", MAX_SEATS - 1, cause);
    game->rules.set = read_either(field(root, "rules"), "set", "classic", "revised", cause);
    game->rules.target = (uint16_t)read_number(field(root, "rules"), "target", MAX_TARGET, cause);
    game->round = read_number(root, "round", MAX_TOTAL, cause);
    game->dealer = (uint8_t)read_number(root, "dealer", MAX_SEATS - 1, cause);
    game->phase = read_either(root, "phase", "deal", "play", cause);
    game->turn = (uint8_t)read_number(root, "turn", MAX_SEATS - 1, cause);
    read_pending(root, game, cause);
    for (const cJSON *item = read_list(root, "spent", FULL_DECK_SIZE, cause); item; item = item->next)
        pile_add(&game->spent, named_card(item, "spent", cause));
    for (const cJSON *item = read_list(root, "players", MAX_SEATS, cause); item; item = item->next)
        read_player(item, game, cause);
    read_pile(root, "deck", &game->deck, cause);
    read_pile(root, "discard", &game->discard, cause);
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

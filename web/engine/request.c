#include "web/engine/request.h"

#include "engine/game/record.h"
#include "referee/settings/settings.h"

bool setup_read(Setup *setup, const cJSON *request, Problem *problem) {
    Settings settings = settings_default();
    settings.seats = DEFAULT_SEATS;
    bool ok = options_read(SETTINGS, json_field(request, "setup"), "", &settings, problem);
    *setup = (Setup){settings_rules(&settings), (int)settings.seats};
    settings_free(&settings);
    return ok;
}

ANSWERS(settle) {
    Setup setup;
    Problem problem;
    if (!setup_read(&setup, request, &problem))
        return refusal(&problem);
    Settings settings = settings_default();
    settings_set_rules(&settings, &setup.rules);
    cJSON *answer = cJSON_CreateObject();
    json_add_text(answer, "rules", rules_set_name(setup.rules.set));
    cJSON_AddNumberToObject(answer, "seats", setup.seats);
    cJSON_AddNumberToObject(answer, "target", setup.rules.target);
    cJSON_AddItemToObject(answer, "deck", settings_deck_changes(&settings));
    return answer;
}

int request_number(const cJSON *request, const char *key, int otherwise) {
    int64_t number = 0;
    return json_whole(json_field(request, key), INT32_MIN, INT32_MAX, &number) ? (int)number : otherwise;
}

cJSON *json_add_entry(cJSON *list) {
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddItemToArray(list, entry);
    return entry;
}

void json_add_ints(cJSON *object, const char *key, const int *values, int count) {
    cJSON_AddItemToObject(object, key, cJSON_CreateIntArray(values, count));
}

void json_add_doubles(cJSON *object, const char *key, const double *values, int count) {
    cJSON_AddItemToObject(object, key, cJSON_CreateDoubleArray(values, count));
}

void json_add_card(cJSON *object, const char *key, Card card) {
    cJSON_AddNumberToObject(object, key, card == CARD_NONE ? -1 : card);
}

cJSON *json_from_move(Move move) {
    bool is_pick = move_is_pick(move);
    char mark[3] = {record_move(is_pick ? move_seat(move) : move)};
    if (is_pick)
        mark[1] = record_card(move_card(move));
    cJSON *object = cJSON_CreateObject();
    json_add_text(object, "mark", mark);
    json_add_text(object, "kind",
                  is_pick             ? "card"
                  : move == MOVE_STAY ? "stay"
                  : move == MOVE_HIT  ? "hit"
                                      : "seat");
    cJSON_AddNumberToObject(object, "seat", move_seat(move));
    json_add_card(object, "card", move_card(move));
    return object;
}

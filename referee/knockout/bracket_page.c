#include "referee/knockout/bracket_page.h"

#include <math.h>

/* The page leaves the byes out, so it numbers the matches its own way. */
static int count_played_before(const Bracket *bracket, int match) {
    int count = 0;
    for (int earlier = 0; earlier < match; earlier++)
        count += !bracket->matches[earlier].is_bye;
    return count;
}

static cJSON *describe_side(const Bracket *bracket, int index, int side, const Field *field) {
    const Match *match = &bracket->matches[index];
    int bot = match->bots[side];
    int feeder = 2 * index - (bracket->count + 1) + side;
    cJSON *object = cJSON_CreateObject();
    json_add_text(object, "name", bot == NO_BOT ? NULL : field->at[bot].name);
    cJSON_AddItemToObject(object, "seed", bot == NO_BOT ? cJSON_CreateNull() : cJSON_CreateNumber(bot + 1));
    cJSON_AddItemToObject(object, "from",
                          match->round == 1 || bracket->matches[feeder].is_bye
                              ? cJSON_CreateNull()
                              : cJSON_CreateNumber(count_played_before(bracket, feeder)));
    cJSON_AddNumberToObject(object, "wins", match->wins[side]);
    return object;
}

static cJSON *describe_match(const Bracket *bracket, int index, const Field *field) {
    const Match *match = &bracket->matches[index];
    int first_of_round = bracket->count + 1 - ((bracket->count + 1) >> (match->round - 1));
    cJSON *object = cJSON_CreateObject();
    cJSON_AddNumberToObject(object, "round", match->round);
    cJSON_AddNumberToObject(object, "place", index - first_of_round);
    cJSON *sides = cJSON_AddArrayToObject(object, "sides");
    for (int side = 0; side < 2; side++)
        cJSON_AddItemToArray(sides, describe_side(bracket, index, side, field));
    bool is_decided = match->winner != NO_BOT;
    Text result = {0};
    if (is_decided)
        match_describe(&result, match, (const char *[]){"{0}", "{1}"});
    json_adopt_text(object, "result", result.at);
    cJSON_AddBoolToObject(object, "hasForfeits", match->forfeits[0] + match->forfeits[1] > 0);
    json_add_rounded(object, "winner", is_decided ? (double)(match->winner == match->bots[1]) : NAN, 0);
    json_add_rounded(object, "decider",
                     is_decided ? (double)bracket_game_number(bracket, match, match->games - 1) : NAN, 0);
    return object;
}

cJSON *bracket_for_page(const Bracket *bracket, const Field *field) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "bestOf", bracket->best_of);
    cJSON_AddNumberToObject(root, "rounds", bracket->rounds);
    int winner = bracket_winner(bracket);
    json_add_text(root, "winner", winner == NO_BOT ? NULL : field->at[winner].name);
    cJSON *matches = cJSON_AddArrayToObject(root, "matches");
    for (int index = 0; index < bracket->count; index++)
        if (!bracket->matches[index].is_bye)
            cJSON_AddItemToArray(matches, describe_match(bracket, index, field));
    return root;
}

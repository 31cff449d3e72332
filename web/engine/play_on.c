/* Deals a game with people in it, as the referee deals the first game of a run with that seed. */
#include "web/engine/house_bots.h"
#include "web/engine/walk.h"

static bool read_bots(HouseBot *bots, int seats, const cJSON *commands, Problem *problem) {
    if (cJSON_GetArraySize(commands) != seats)
        return BAD_INPUT(problem, "there must be one player for each seat");
    for (int seat = 0; seat < seats; seat++)
        if (!house_bot_read(&bots[seat], cJSON_GetArrayItem(commands, seat), problem))
            return false;
    return true;
}

/* False if it is a person's move, or the game is over. */
static bool take_step(Table *table, const HouseBot *bots) {
    RecordedGame *play = &table->play;
    if (play->game.need == NEED_CARD)
        recorded_game_draw(play, dealer_next(&table->dealer, &play->game));
    else if (recorded_game_answers_itself(play))
        recorded_game_move_by_default(play);
    else if (game_asks(&play->game) && bots[play->game.actor].kind != HOUSE_NOBODY)
        house_bot_move(&bots[play->game.actor], table);
    else
        return false;
    return true;
}

ANSWERS(play_on) {
    Walk walk = {0};
    HouseBot bots[MAX_SEATS];
    Problem problem;
    if (!walk_entries(&walk, request, &problem) ||
        !read_bots(bots, walk.setup.seats, json_field(request, "bots"), &problem))
        return refusal(&problem);
    if (walk.replay.forfeits > 0)
        return cJSON_CreateString("a game with a forfeit cannot be played on");
    Keys keys;
    keys_from_seed(&keys, json_text(request, "seed"));
    const char *record = json_field(request, "entries")->child->valuestring;
    Fixture fixture = {.prefix = record, .prefix_length = strlen(record)};
    Table table = {0};
    table_open(&table, &fixture, &keys, &walk.setup.rules, walk.setup.seats);
    for (int steps = request_number(request, "steps", INT32_MAX); steps > 0 && take_step(&table, bots);)
        steps--;
    cJSON *answer = cJSON_CreateObject();
    json_add_text(answer, "added", table.play.record ? table.play.record + fixture.prefix_length : "");
    table_free(&table);
    return answer;
}

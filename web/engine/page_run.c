#include "web/engine/page_run.h"

#include "referee/base/memory.h"
#include "referee/results/run_kind.h"
#include "referee/settings/settings.h"

PageRun page_run;

static void end_run(PageRun *run) {
    for (int64_t index = 0; index < run->tally.games; index++)
        free((char *)run->outcomes[index].record);
    free(run->outcomes);
    table_free(&run->table);
    run_free(&run->tally);
    words_free(&run->names);
    round_robin_free(&run->round_robin);
    mirror_pairs_free(&run->pairs);
    comparison_free(&run->comparison);
    text_free(&run->unsent);
    cJSON_Delete(run->finished);
    text_free(&run->said);
    *run = (PageRun){0};
}

static bool read_field(PageRun *run, const cJSON *bots, Problem *problem) {
    int count = cJSON_GetArraySize(bots);
    if (count < 2 || count > MOST_BOTS)
        return BAD_INPUT(problem, "a run takes 2 to %d bots", MOST_BOTS);
    for (const cJSON *bot = bots->child; bot; bot = bot->next) {
        if (!house_bot_read(&run->bots[run->names.count], json_field(bot, "command"), problem))
            return false;
        words_add(&run->names, json_text(bot, "name"));
    }
    return true;
}

static void schedule_round_robin(PageRun *run, const char *seed, int games) {
    int seats = run->setup.seats;
    round_robin_init(&run->round_robin, seed, seats, run->names.count, NULL);
    run->planned = run->round_robin.games = ((int64_t)games + seats - 1) / seats * seats;
    run->round_robin.measures_seat_luck = true;
}

static void schedule_comparison(PageRun *run, const char *seed, int games, const cJSON *compare) {
    mirror_pairs_init(&run->pairs, seed, run->setup.seats, run->names.count);
    run->planned = run->pairs.games = (int64_t)games + games % 2;
    run->comparison = (Comparison){.test = {.low = request_number(compare, "low", 0),
                                            .high = request_number(compare, "high", 0),
                                            .seats = run->setup.seats,
                                            .has_field = run->names.count > FIRST_FIELD_BOT},
                                   .rules = run->setup.rules};
    run->is_comparison = true;
}

ANSWERS(run_start) {
    PageRun *run = &page_run;
    Problem problem;
    end_run(run);
    if (!setup_read(&run->setup, request, &problem) ||
        !read_field(run, json_field(request, "bots"), &problem))
        return refusal(&problem);
    int games = request_number(request, "games", 0);
    if (games < 1 || games > MAX_GAMES)
        return cJSON_CreateString("the number of games is out of range");
    const char *seed = json_text(request, "seed");
    keys_from_seed(&run->keys, seed);
    run->finished = cJSON_CreateArray();
    run->guest = request_number(request, "guest", 0);
    run->next_game = request_number(request, "firstGame", 0);
    run->move_ms = request_number(request, "moveMs", (int)settings_default().move_ms);
    run->tally = (Run){.counts.seats = run->setup.seats,
                       .bot_count = run->names.count,
                       .bots = allocate((size_t)run->names.count, sizeof(BotTally))};
    if (cJSON_IsObject(json_field(request, "compare")))
        schedule_comparison(run, seed, games, json_field(request, "compare"));
    else
        schedule_round_robin(run, seed, games);
    cJSON *answer = cJSON_CreateObject();
    cJSON_AddNumberToObject(answer, "planned", (double)run->planned);
    return answer;
}

void page_run_fixture(PageRun *run, int64_t game, Fixture *fixture) {
    if (run->is_comparison)
        mirror_pairs_fixture(&run->pairs, game, fixture);
    else
        round_robin_fixture(&run->round_robin, game, fixture);
}

cJSON *json_from_seated_game(int64_t game, const char *record, const int *bots, int seats) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddNumberToObject(object, "game", (double)game);
    json_add_text(object, "record", record);
    json_add_ints(object, "bots", bots, seats);
    return object;
}

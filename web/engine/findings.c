/* Counting a run's games, and what they show: standings, replays, a review and a verdict. */
#include "referee/base/memory.h"
#include "referee/standings/ranking.h"
#include "referee/teach/review.h"
#include "web/engine/page_run.h"

static bool is_played_out(const Setup *setup, const char *record) {
    Replay replay;
    replay_begin(&replay, &setup->rules, setup->seats);
    size_t length = strlen(record);
    for (Step step; (step = replay_next(&replay, record, length)).kind != STEP_END;
         replay_apply(&replay, step))
        if (step.kind == STEP_FORFEIT || !step_is_legal(&replay.game, step))
            return false;
    return replay.game.need == NEED_NOTHING;
}

static void count_game(PageRun *run, int64_t game, const char *record) {
    Fixture fixture;
    page_run_fixture(run, game, &fixture);
    fixture.prefix = record;
    fixture.prefix_length = strlen(record);
    table_open(&run->table, &fixture, &run->keys, &run->setup.rules, run->setup.seats);
    run->table.fixture.prefix_length = 0; /* All of it was played, and has luck. */
    run->outcomes = grow_array(run->outcomes, (size_t)run->tally.games, sizeof *run->outcomes);
    Outcome *outcome = &run->outcomes[run->tally.games];
    table_outcome(&run->table, outcome);
    table_measure_luck(&run->table, outcome);
    outcome->record = copy_string(record);
    GameFacts facts;
    record_check(&run->setup.rules, outcome, &facts);
    run_count_game(&run->tally, outcome, &facts, NULL);
    if (run->is_comparison)
        comparison_add(&run->comparison, outcome);
}

ANSWERS(run_add) {
    PageRun *run = &page_run;
    for (const cJSON *item = json_field(request, "games")->child; item; item = item->next) {
        int game = request_number(item, "game", -1);
        if (game < 0 || game >= run->planned || !is_played_out(&run->setup, json_text(item, "record")))
            return cJSON_CreateString("that is no game of this run");
        if (run->comparison.verdict == VERDICT_UNDECIDED)
            count_game(run, game, json_text(item, "record"));
    }
    cJSON *answer = cJSON_CreateObject();
    cJSON_AddNumberToObject(answer, "played", (double)run->tally.games);
    cJSON_AddBoolToObject(answer, "isOver",
                          run->tally.games >= run->planned || run->comparison.verdict != VERDICT_UNDECIDED);
    return answer;
}

/* JSON's numbers are finite, but these reach JavaScript as they are. */
static void add_row(cJSON *list, const Row *row, int bot) {
    const BotTally *tally = &row->tally;
    cJSON *object = json_add_entry(list);
    cJSON_AddNumberToObject(object, "bot", bot);
    json_add_text(object, "name", row->name);
    cJSON_AddNumberToObject(object, "elo", row->elo);
    cJSON_AddNumberToObject(object, "margin", row->margin);
    cJSON_AddNumberToObject(object, "chanceAboveNext", row->chance_above_next);
    cJSON_AddNumberToObject(object, "games", (double)tally->games);
    cJSON_AddNumberToObject(object, "wins", (double)tally->wins);
    cJSON_AddNumberToObject(object, "winShare", ratio((double)tally->wins, tally->seats));
    cJSON_AddNumberToObject(object, "meanScore", ratio((double)tally->score, tally->seats));
    cJSON_AddNumberToObject(object, "bustShare", ratio((double)tally->busts, tally->rounds));
}

ANSWERS(run_standings) {
    (void)request;
    PageRun *run = &page_run;
    int count = run->names.count;
    /* The rows start in the order of their names, which settles ties. */
    Row rows[MOST_BOTS];
    int row_of[MOST_BOTS] = {0};
    for (int bot = 0; bot < count; bot++) {
        for (int other = 0; other < count; other++) {
            int order = strcmp(run->names.at[other], run->names.at[bot]);
            row_of[bot] += order < 0 || (order == 0 && other < bot);
        }
        rows[row_of[bot]] =
            (Row){.name = run->names.at[bot], .is_latest = true, .tally = run->tally.bots[bot]};
    }
    Ratings ratings = {0};
    RatingRequest rating = {.parts = &(CountedPart){&run->tally.counts, row_of},
                            .part_count = 1,
                            .bots = count,
                            .anchor = NO_ANCHOR,
                            .subtract_luck = run->tally.games_with_luck == run->tally.games};
    ranking_rate(rows, rating, AVERAGE_ELO, &ratings);
    int place_of[MOST_BOTS];
    Lead lead = ranking_sort(rows, count, &ratings, place_of);
    ratings_free(&ratings);
    cJSON *answer = cJSON_CreateObject();
    cJSON_AddBoolToObject(answer, "isLeadSure", lead.errors >= Z_95);
    cJSON *list = cJSON_AddArrayToObject(answer, "rows");
    for (int place = 0; place < count; place++)
        for (int bot = 0; bot < count; bot++)
            if (place_of[row_of[bot]] == place)
                add_row(list, &rows[place], bot);
    return answer;
}

static cJSON *json_from_game(const Outcome *outcome) {
    return json_from_seated_game(outcome->game, outcome->record, outcome->bots, outcome->seats);
}

ANSWERS(run_game) {
    const PageRun *run = &page_run;
    int bot = request_number(request, "bot", 0);
    int passed = request_number(request, "index", 0);
    for (int64_t index = 0; index < run->tally.games; index++) {
        const Outcome *outcome = &run->outcomes[index];
        bool is_seated = false;
        for (int seat = 0; seat < outcome->seats; seat++)
            is_seated |= outcome->bots[seat] == bot;
        if (is_seated && passed-- == 0)
            return json_from_game(outcome);
    }
    return cJSON_CreateNull();
}

static void add_mistake(cJSON *list, const Mistake *mistake) {
    cJSON *object = json_add_entry(list);
    cJSON_AddItemToObject(object, "game", json_from_game(&page_run.outcomes[mistake->source]));
    cJSON_AddNumberToObject(object, "at", (double)mistake->replay.at);
    cJSON_AddItemToObject(object, "played", json_from_move(mistake->played));
    cJSON_AddItemToObject(object, "better", json_from_move(mistake->better));
    cJSON_AddNumberToObject(object, "playedWin", mistake->played_win);
    cJSON_AddNumberToObject(object, "betterWin", mistake->better_win);
}

static void add_habit(cJSON *list, const Review *review, const HabitTally *habit) {
    cJSON *object = json_add_entry(list);
    json_add_text(object, "words", habit->words);
    cJSON_AddNumberToObject(object, "occasions", (double)habit->occasions);
    cJSON_AddNumberToObject(object, "mistakes", (double)habit->mistakes);
    cJSON_AddNumberToObject(object, "cost", review_in_hundred(review, habit->cost));
}

ANSWERS(run_review) {
    const PageRun *run = &page_run;
    Review review = {.bot = request_number(request, "bot", 0),
                     .most_games = request_number(request, "games", 0),
                     .most_listed = request_number(request, "top", 0)};
    review_start(&review);
    for (; review.source < run->tally.games; review.source++)
        review_add(&review, &run->setup.rules, &run->outcomes[review.source]);
    review_finish(&review);
    cJSON *answer = cJSON_CreateObject();
    cJSON_AddNumberToObject(answer, "games", (double)review.games);
    cJSON_AddNumberToObject(answer, "decisions", (double)review.decisions);
    cJSON_AddNumberToObject(answer, "mistakes", (double)review.mistakes);
    cJSON_AddNumberToObject(answer, "cost", review_in_hundred(&review, review.cost));
    cJSON *habits = cJSON_AddArrayToObject(answer, "habits");
    for (int index = 0; index < MISSTEPS * SITUATIONS && review.habits[index].mistakes > 0; index++)
        add_habit(habits, &review, &review.habits[index]);
    cJSON *costliest = cJSON_AddArrayToObject(answer, "costliest");
    for (int index = 0; index < review.listed_count; index++)
        add_mistake(costliest, &review.listed[index]);
    review_free(&review);
    return answer;
}

ANSWERS(run_verdict) {
    static const char *const verdicts[] = {
        [VERDICT_UNDECIDED] = "undecided", [VERDICT_PASS] = "pass",
        [VERDICT_FAIL] = "fail",           [VERDICT_FAULT] = "fault",
        [VERDICT_MEASURED] = "measured",   [VERDICT_UNTRUSTED] = "untrusted"};
    (void)request;
    const Comparison *comparison = &page_run.comparison;
    Text sentence = {0};
    comparison_conclude(&sentence, comparison, (const char *const *)page_run.names.at);
    Estimate estimate = sequential_estimate(&comparison->test);
    cJSON *answer = cJSON_CreateObject();
    json_add_text(answer, "verdict", verdicts[comparison->verdict]);
    json_add_text(answer, "sentence", text_string(&sentence));
    cJSON_AddNumberToObject(answer, "pairs", (double)comparison->test.blocks);
    cJSON_AddNumberToObject(answer, "pairsDiffering", (double)comparison->blocks_differing);
    cJSON_AddNumberToObject(answer, "elo", estimate.elo);
    cJSON_AddNumberToObject(answer, "low", estimate.low);
    cJSON_AddNumberToObject(answer, "high", estimate.high);
    text_free(&sentence);
    return answer;
}

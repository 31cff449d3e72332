/* What the page's run has shown so far: its standings, its games, a bot's review and a comparison's verdict.
 */
#include "referee/standings/ranking.h"
#include "referee/teach/review.h"
#include "web/engine/page_run.h"

/* JSON's numbers are finite, but these reach JavaScript as they are. */
static void add_row(cJSON *list, const Row *row, int bot) {
    const BotTally *tally = &row->tally;
    int64_t faults = 0;
    for (FaultKind kind = 0; kind < FAULT_KINDS; kind++)
        faults += tally->faults[kind];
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
    cJSON_AddNumberToObject(object, "faults", (double)faults);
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

ANSWERS(run_game) {
    const PageRun *run = &page_run;
    int number = request_number(request, "game", -1);
    const Outcome *outcome = run->outcomes;
    while (outcome < run->outcomes + run->tally.games && outcome->game != number)
        outcome++;
    if (outcome == run->outcomes + run->tally.games)
        return cJSON_CreateString("that game has not been played");
    cJSON *answer = cJSON_CreateObject();
    json_add_text(answer, "record", outcome->record);
    json_add_ints(answer, "bots", outcome->bots, outcome->seats);
    json_add_ints(answer, "totals", outcome->totals, outcome->seats);
    cJSON_AddNumberToObject(answer, "winner", outcome->winner);
    return answer;
}

static void add_mistake(cJSON *list, const Mistake *mistake) {
    cJSON *object = json_add_entry(list);
    cJSON_AddNumberToObject(object, "game", (double)mistake->outcome.game);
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
    for (int64_t index = 0; index < run->tally.games; index++)
        review_add(&review, &run->setup.rules, &run->outcomes[index]);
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
    Comparison *comparison = &page_run.comparison;
    if (cJSON_IsTrue(json_field(request, "isFinal")))
        comparison_finish(comparison);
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

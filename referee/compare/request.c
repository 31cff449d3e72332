#include "referee/compare/request.h"

#include "referee/stats/sequential.h"

#include <stdlib.h>

enum { DEFAULT_MAX_GAMES = 200000, DEFAULT_MARGIN = 10 };

#define AT(key, type) #key, &(type), offsetof(CompareRequest, key)

const Option COMPARE_OPTIONS[] = {
    {AT(bounds, OPTION_TEXT), "LOW,HIGH", .help = "the gains in Elo to tell apart (0,10)"},
    {AT(no_worse, OPTION_SWITCH), .help = "pass unless NEW is weaker: --bounds -10,0"},
    {AT(max_games, OPTION_NUMBER), "N", "give up after this many games (200000)", 1, MAX_GAMES, 0},
    {AT(games, OPTION_NUMBER), "N", "do not test: play this many games, and report the gain", 1, MAX_GAMES,
     0},
    {AT(by_round, OPTION_SWITCH), .help = "replay single rounds: fewer games, but it leans on a model"},
    {AT(field, OPTION_TEXTS), "BOT", .help = "play each in turn against these bots; repeatable"},
    {0},
};

/* `bounds` may be NULL. */
static bool read_bounds(const char *bounds, bool no_worse, double *low, double *high, Problem *problem) {
    *low = no_worse ? -DEFAULT_MARGIN : 0;
    *high = *low + DEFAULT_MARGIN;
    if (!bounds)
        return true;
    if (no_worse)
        return BAD_INPUT(problem, "--no-worse is short for --bounds -10,0; give one of the two");
    size_t split = strcspn(bounds, ",");
    char *first = format_string("%.*s", (int)split, bounds);
    bool ok = bounds[split] && parse_decimal(first, low) && parse_decimal(bounds + split + 1, high) &&
              *low < *high && *low >= -MOST_ELO && *high <= MOST_ELO;
    free(first);
    return ok || BAD_INPUT(problem,
                           "--bounds: must be LOW,HIGH in Elo, with LOW below HIGH and both within %d, as in "
                           "0,10; not %s",
                           MOST_ELO, bounds);
}

/* The first option given that only a test has, or NULL. */
static const char *test_option(const CompareRequest *request) {
    return request->bounds      ? "--bounds"
           : request->no_worse  ? "--no-worse"
           : request->max_games ? "--max-games"
                                : NULL;
}

static int64_t whole_pairs(int64_t games) {
    return games + games % 2;
}

/* A test's error rates hold only if its question was fixed before its games. */
static bool recall(CompareRequest *request, const Header *earlier, Problem *problem) {
    double low = 0;
    double high = 0;
    bool by_round = earlier->kind == &RUN_BY_ROUND;
    request->measures = cJSON_IsTrue(json_field(earlier->options, "measures"));
    if (!read_bounds(json_text(earlier->options, "bounds"),
                     cJSON_IsTrue(json_field(earlier->options, "no_worse")), &low, &high, problem))
        return PROBLEM_IN(problem, "the results file's ");
    if (request->by_round && !by_round)
        return BAD_INPUT(problem,
                         "this comparison was played by mirror pairs; leave out --by-round, or start anew");
    if (request->measures && test_option(request))
        return BAD_INPUT(problem, "this comparison is a measurement, so leave out %s; --games extends it",
                         test_option(request));
    if (!request->measures && request->games)
        return BAD_INPUT(problem, "this comparison is a test, so leave out --games; --max-games extends it");
    if ((request->bounds || request->no_worse) && (low != request->low || high != request->high))
        return BAD_INPUT(problem,
                         "this comparison tests --bounds %g,%g; leave out other bounds, or start anew", low,
                         high);
    if (request->most_games && request->most_games < earlier->settings.games)
        return BAD_INPUT(problem, "this comparison is of up to %lld games, and %s can only extend it",
                         (long long)earlier->settings.games, request->measures ? "--games" : "--max-games");
    request->by_round = by_round;
    request->low = low;
    request->high = high;
    request->most_games = request->most_games ? request->most_games : whole_pairs(earlier->settings.games);
    return true;
}

bool request_settle(CompareRequest *request, const Header *earlier, Problem *problem) {
    if (request->games && test_option(request))
        return BAD_INPUT(problem, "--games measures the gain, and %s is for a test; give one of the two",
                         test_option(request));
    if (!read_bounds(request->bounds, request->no_worse, &request->low, &request->high, problem))
        return false;
    request->most_games = whole_pairs(request->games ? request->games : request->max_games);
    if (earlier)
        return recall(request, earlier, problem);
    request->measures = request->games > 0;
    if (!request->most_games)
        request->most_games = request->max_games = DEFAULT_MAX_GAMES;
    return true;
}

cJSON *request_write(const CompareRequest *request) {
    cJSON *values = options_write(COMPARE_OPTIONS, request);
    /* The header has these two already, as the settings' `games` and as its kind. */
    cJSON_DeleteItemFromObjectCaseSensitive(values, "games");
    cJSON_DeleteItemFromObjectCaseSensitive(values, "by_round");
    cJSON_AddBoolToObject(values, "measures", request->measures);
    return values;
}

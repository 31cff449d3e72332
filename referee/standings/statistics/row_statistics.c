#include "referee/standings/statistics/row_statistics.h"

#include "referee/base/memory.h"

#include <math.h>

static void style_add(Style *sum, const Style *more) {
    for (int points = 0; points <= MOST_POINTS; points++) {
        sum->turns[points] += more->turns[points];
        sum->hits[points] += more->hits[points];
    }
    for (RacePosition position = 0; position < POSITION_KINDS; position++) {
        sum->stays[position] += more->stays[position];
        sum->stay_points[position] += more->stay_points[position];
    }
    sum->flip7s += more->flip7s;
}

static void take_better(KeptGame **best, KeptGame *game) {
    if (game && kept_game_is_better(game, *best))
        *best = game;
}

void row_statistics_make(RowStatistics *rows, const GameStatistics *statistics, const Standings *standings) {
    *rows = (RowStatistics){.statistics = statistics,
                            .row_of = allocate((size_t)statistics->bot_count, sizeof(int)),
                            .rows = allocate(standings ? (size_t)standings->total : 0, sizeof(RowSummary)),
                            .shown = standings ? standings->count : 0};
    if (!standings)
        return;
    for (int run = 0; run < statistics->run_count; run++)
        for (int place = 0; place < statistics->runs[run].count; place++)
            if (statistics->runs[run].at[place] >= 0)
                rows->row_of[statistics->runs[run].at[place]] = standings->row_of[run][place];
    for (int index = 0; index < statistics->bot_count; index++) {
        const BotStatistics *bot = &statistics->bots[index];
        RowSummary *row = &rows->rows[rows->row_of[index]];
        style_add(&row->style, &bot->style);
        take_better(&row->win, bot->win);
        take_better(&row->loss, bot->loss);
        for (FaultKind kind = 0; kind < FAULT_RETIRED; kind++)
            if (!row->faults[kind] && bot->faults[kind].game)
                row->faults[kind] = &bot->faults[kind];
    }
}

void row_statistics_free(RowStatistics *rows) {
    free(rows->row_of);
    free(rows->rows);
    *rows = (RowStatistics){0};
}

static int compare_pairs(const void *left_pair, const void *right_pair) {
    const Pair *left = left_pair;
    const Pair *right = right_pair;
    return left->upper != right->upper ? left->upper - right->upper : left->lower - right->lower;
}

/* A pair of rows is in the sorted list once for each run that they met in. Returns how many are left. */
static int sum_repeats(Pair *pairs, int count) {
    int kept = 0;
    FOR_EACH (const Pair, pair, pairs, count) {
        if (kept == 0 || compare_pairs(&pairs[kept - 1], pair) != 0) {
            pairs[kept++] = *pair;
            continue;
        }
        pairs[kept - 1].games += pair->games;
        pairs[kept - 1].won += pair->won;
        pairs[kept - 1].lost += pair->lost;
    }
    return kept;
}

Pair *row_statistics_pairs(const RowStatistics *rows, int *count) {
    Pair *pairs = NULL;
    *count = 0;
    for (int index = 0; index < rows->statistics->bot_count; index++) {
        const BotStatistics *bot = &rows->statistics->bots[index];
        int own = rows->row_of[index];
        for (int each = 0; own < rows->shown && each < bot->meeting_count; each++) {
            Meeting met = bot->meetings[each];
            int rival = rows->row_of[met.rival];
            if (rival < rows->shown && rival != own)
                APPEND(pairs, *count,
                       (own < rival ? (Pair){own, rival, met.games, met.won, met.lost}
                                    : (Pair){rival, own, met.games, met.lost, met.won}));
        }
    }
    if (pairs) {
        qsort(pairs, (size_t)*count, sizeof *pairs, compare_pairs);
        *count = sum_repeats(pairs, *count);
    }
    return pairs;
}

bool pair_is_clear(const Pair *pair) {
    /* The 1 corrects for continuity. */
    return fabs((double)(pair->won - pair->lost)) - 1 > Z_95 * sqrt((double)(pair->won + pair->lost));
}

KeptGames row_statistics_review_games(const RowStatistics *rows, int row, int most) {
    KeptGames games = {0};
    for (int bot = 0; bot < rows->statistics->bot_count; bot++) {
        const KeptGames *kept = &rows->statistics->bots[bot].for_review;
        for (int index = 0; rows->row_of[bot] == row && index < kept->count && games.count < most; index++)
            kept_games_add(&games, kept->at[index]);
    }
    return games;
}

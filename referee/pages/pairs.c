#include "referee/pages/pairs.h"

#include "referee/base/memory.h"
#include "referee/pages/packing.h"
#include "referee/stats/ratings.h"

#include <math.h>

/* `upper` is the row that stands higher, and the counts are from its side. */
typedef struct {
    int upper, lower;
    int64_t won, lost;
} Pair;

static int compare_pairs(const void *left_pair, const void *right_pair) {
    const Pair *left = left_pair;
    const Pair *right = right_pair;
    return left->upper != right->upper ? left->upper - right->upper : left->lower - right->lower;
}

/* Sorted. A pair is there once for each run and each way that it has gone. */
static Pair *list_pairs(const RowStatistics *rows, int *count) {
    const GameStatistics *statistics = rows->publication->statistics;
    Pair *pairs = NULL;
    for (int index = 0; index < statistics->bot_count; index++) {
        const BotStatistics *bot = &statistics->bots[index];
        int own = rows->row_of[index];
        for (int each = 0; own != NO_ROW && own < rows->shown && each < bot->beaten_count; each++) {
            int rival = rows->row_of[bot->beaten[each].rival];
            int64_t games = bot->beaten[each].games;
            if (rival != NO_ROW && rival < rows->shown && rival != own)
                APPEND(pairs, *count,
                       (own < rival ? (Pair){own, rival, games, 0} : (Pair){rival, own, 0, games}));
        }
    }
    if (pairs)
        qsort(pairs, (size_t)*count, sizeof *pairs, compare_pairs);
    return pairs;
}

/* A sign test at 95%, corrected for continuity. */
static bool is_more_than_luck(int64_t won, int64_t lost) {
    return fabs((double)(won - lost)) - 1 > Z_95 * sqrt((double)(won + lost));
}

char *pairs_pack(const RowStatistics *rows) {
    int count = 0;
    Pair *pairs = list_pairs(rows, &count);
    Text json = {0};
    text_add_char(&json, '[');
    for (int row = 0, next = 0; row < rows->shown; row++) {
        text_add(&json, row ? ",[" : "[");
        for (int previous = row; next < count && pairs[next].upper == row;) {
            Pair sum = pairs[next++];
            for (; next < count && compare_pairs(&pairs[next], &sum) == 0; next++) {
                sum.won += pairs[next].won;
                sum.lost += pairs[next].lost;
            }
            text_printf(&json, "%s%d,%lld,%lld,%d", previous == row ? "" : ",", sum.lower - previous,
                        (long long)sum.won, (long long)sum.lost, is_more_than_luck(sum.won, sum.lost));
            previous = sum.lower;
        }
        text_add_char(&json, ']');
    }
    text_add_char(&json, ']');
    char *packed = pack(&json);
    text_free(&json);
    free(pairs);
    return packed;
}

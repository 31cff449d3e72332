/* Usage: study pooling|luck|sequel TRIALS [PART OF A TITLE] */
#include "tests/ratings/coverage.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void print_coverage(const char *title, const Coverage *coverage) {
    printf("%-50s %8.1f%% %7.1f%% %7.1f%%", title, 100 * coverage->intervals, 100 * coverage->margins,
           100 * coverage->false_leaders);
    if (isfinite(coverage->watched_gap))
        printf("  gap to equals %+.1f \u00b1 %.1f", coverage->watched_gap, 2 * coverage->watched_gap_error);
    if (isfinite(coverage->hopeless_error))
        printf("  hopeless bot off by %+.0f", coverage->hopeless_error);
    putchar('\n');
}

int main(int count, char **arguments) {
    if (count < 3)
        host_abort("usage: study pooling|luck|sequel TRIALS [PART OF A TITLE]");
    bool of_luck = !same_string(arguments[1], "pooling");
    const Scenario *first = !of_luck                            ? POOLING_SCENARIOS
                            : same_string(arguments[1], "luck") ? LUCK_SCENARIOS
                                                                : SEQUEL_SCENARIOS;
    int trials = (int)strtol(arguments[2], NULL, 10);
    printf("%-50s intervals  margins  false leaders, in %d trials\n", "", trials);
    for (const Scenario *next = first; next->title; next++) {
        if (count > 3 && !strstr(next->title, arguments[3]))
            continue;
        Coverage by_wins;
        Coverage less_luck;
        measure_coverage(next, trials, &by_wins, of_luck ? &less_luck : NULL);
        print_coverage(next->title, &by_wins);
        if (of_luck) {
            char *title = format_string("  less luck: %.2f times fewer games",
                                        by_wins.squared_error / less_luck.squared_error);
            print_coverage(title, &less_luck);
            free(title);
        }
        fflush(stdout);
    }
    return 0;
}

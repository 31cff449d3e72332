/* `make league-study`: whether choosing games by their results biases the ratings or their margins. */
#include "tests/league/simulation.h"

#include <stdio.h>

int main(void) {
    static const BiasStudy studies[] = {{6, 1000, 15, 1}, {30, 200, 15, 2}, {30, 400, 40, 3}};
    puts("entrants  margin  leagues    games   bias in Elo of the weakest, middle and strongest third   "
         "coverage");
    for (size_t index = 0; index < sizeof studies / sizeof *studies; index++) {
        BiasStudy study = studies[index];
        BiasFindings found = study_bias(study);
        printf("%8d  %6.0f  %7d  %7.0f ", study.entrants, study.margin, study.leagues, found.games);
        for (int third = 0; third < THIRDS; third++)
            printf("  %+8.2f +/- %4.2f", found.bias[third], 1.96 * found.bias_error[third]);
        printf("  %8.1f%%\n", 100 * found.coverage);
        fflush(stdout);
    }
    return 0;
}

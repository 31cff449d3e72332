#include "referee/stats/rating.h"

#include <math.h>

double squared_distance(const float *left, const float *right, size_t count) {
    double sums[4] = {0};
    size_t index = 0;
    for (; index + 4 <= count; index += 4)
        for (size_t lane = 0; lane < 4; lane++) {
            double gap = left[index + lane] - right[index + lane];
            sums[lane] += gap * gap;
        }
    for (; index < count; index++)
        sums[0] += pow(left[index] - right[index], 2);
    return sums[0] + sums[1] + sums[2] + sums[3];
}

double ratings_gap_error(const Ratings *ratings, int first, int second) {
    const Rating *left = &ratings->of[first];
    const Rating *right = &ratings->of[second];
    return sqrt(squared_distance(left->point, right->point, ratings->coordinates) + left->noise +
                right->noise);
}

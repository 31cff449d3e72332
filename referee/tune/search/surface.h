/* A model of strength, in Elo, as a smooth function of the parameters. */
#ifndef FLIP7_TUNE_SEARCH_SURFACE_H
#define FLIP7_TUNE_SEARCH_SURFACE_H

#include "engine/game/rng.h"
#include "referee/tune/search/terms.h"

/* What one match showed: `first` is stronger than `second` by `elo`. */
typedef struct {
    Point first, second;
    double elo, variance;
    double games;
} Evidence;

/* Zero it before its first fit. */
typedef struct {
    Terms terms;
    int matches;
    double weights[MOST_TERMS];
    double *noise;  /* Each match's variance about the model. */
    double *factor; /* Cholesky's, of the matches' covariance. */

    /* A row for each term. Its squares sum to the share of that weight's variance that the matches removed.
     */
    double *explained;
} Surface;

/* The fit is closest within the window. terms.h says what `usual_size` is. */
void surface_fit(Surface *surface, int parameters, const Window *window, double usual_size,
                 const Evidence *evidence, int matches);
void surface_free(Surface *surface);

/* Sets `guess` to a surface that the matches leave plausible: its weights stray from the fit's by `boldness`
 * times their doubt. It is only for surface_strength and surface_gain, and is not to be freed. */
void surface_guess(const Surface *surface, Rng *rng, double boldness, Surface *guess);

/* Only its differences mean anything. */
double surface_strength(const Surface *surface, const Point *point);

/* What a point gains if one parameter moves to `place`, and the standard error of that. */
double surface_gain(const Surface *surface, const Point *from, int parameter, double place);
double surface_error(const Surface *surface, const Point *from, int parameter, double place);

#endif

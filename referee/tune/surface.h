/* A model of strength, in Elo, as a smooth function of the parameters. It is a weighted sum of terms, each
 * scaled so that its weight is expected to stray by about 1 before any match is seen.
 *
 * A parameter has a curve: a slope, a parabola across the window, and a bend for each of the pieces into
 * which its range is cut. The pieces are short and stiff inside the window, and ever longer and looser
 * outside it, so that a cliff far away hardly moves the peak. Each pair of parameters has their product. */
#ifndef FLIP7_TUNE_SURFACE_H
#define FLIP7_TUNE_SURFACE_H

#include "engine/game/rng.h"
#include "referee/tune/parameters.h"

enum { CURVE_TERMS = 18, MOST_TERMS = MAX_PARAMETERS * (2 * CURVE_TERMS + MAX_PARAMETERS - 1) / 2 };

/* The curves come first, in the order of their parameters, and then the products. */
typedef struct {
    int parameters;
    Window window;
    double usual_size;            /* What a size is taken to be until the matches show it. */
    double sizes[MAX_PARAMETERS]; /* About how many Elo each parameter is worth within the window. */
    double coupling;              /* How large a product is, beside the sizes of its two parameters. */
} Terms;

/* Which numbers the two settings of a match differ in. */
typedef enum { VARYING_ALL, VARYING_QUIET, VARYING_ONE } Varying;

/* What one match showed: `first` is stronger than `second` by `elo`. */
typedef struct {
    Point first, second;
    double elo, variance;
    double games;
    double noise;   /* The variance of one game's Elo, by these games alone. */
    double outcome; /* 0 if no move differed. */
    Varying varying;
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

/* The fit is closest within the window. `usual_size` is as in Terms. */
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

#include "referee/tune/terrain.h"

#include <math.h>

enum { SWEEPS_A_POINT = 5, POINTS_A_GUESS = 4, POINTS_FOR_THE_MIDDLE = 512, GRID = 60, MOST_SWEEPS = 20 };

/* A walk may pass each end of the window by this share of its width, so the window can move and grow. */
static const double REACH = 0.3;

/* The walk is on surfaces that stray from the fit by this share of its doubt, so that what has hardly been
 * tried is not given up. */
static const double BOLDNESS = 0.7;

/* A Metropolis walk, one parameter at a time. It follows a ridge where two parameters make up for each other,
 * which drawing each by itself would not. */
static void walk(Point *walker, const Surface *surface, const Hazards *hazards, double temperature,
                 Rng *rng) {
    int parameters = surface->terms.parameters;
    for (int step = 0; step < SWEEPS_A_POINT * parameters; step++) {
        int at = step % parameters;
        Span span = surface->terms.window.at[at];
        Point moved = *walker;
        moved.at[at] = span_place(span_within_range(span_place(span, -REACH), span_place(span, 1 + REACH)),
                                  rng_unit(rng));
        double bar = temperature * log(1 - rng_unit(rng));
        if (surface_gain(surface, walker, at, moved.at[at]) > bar &&
            !hazards_threaten(hazards, &moved, GIVE_UP_NEARER_HALF))
            *walker = moved;
    }
}

void terrain_draw(const Terrain *terrain, Point from, double temperature, Rng *rng, Point *points,
                  int count) {
    Surface guess;
    for (int index = 0; index < count; index++) {
        if (index % POINTS_A_GUESS == 0)
            surface_guess(terrain->surface, rng, BOLDNESS, &guess);
        walk(&from, &guess, &terrain->hazards, temperature, rng);
        points[index] = from;
    }
}

Point terrain_middle(const Terrain *terrain, Point from, double temperature, Rng rng) {
    Point middle = {0};
    for (int index = 0; index < POINTS_FOR_THE_MIDDLE; index++) {
        walk(&from, terrain->surface, &terrain->hazards, temperature, &rng);
        for (int at = 0; at < terrain->parameters->count; at++)
            middle.at[at] += from.at[at] / POINTS_FOR_THE_MIDDLE;
    }
    return middle;
}

/* Whether the move is safe and its gain, less so many standard errors, is above `most`, which it then
 * replaces. */
static bool gains_more(const Terrain *terrain, const Setting *from, int at, const Setting *moved,
                       double errors, double *most) {
    double gain = surface_gain(terrain->surface, &from->point, at, moved->point.at[at]);
    if (errors < 0 || (errors > 0 && gain > *most))
        gain -= errors * surface_error(terrain->surface, &from->point, at, moved->point.at[at]);
    if (gain <= *most || hazards_threaten(&terrain->hazards, &moved->point, GIVE_UP_ALL))
        return false;
    *most = gain;
    return true;
}

bool terrain_climb_along(const Terrain *terrain, Setting *setting, int at, double wariness) {
    const Parameter *parameter = &terrain->parameters->at[at];
    Span span = terrain->surface->terms.window.at[at];
    const Setting from = *setting;
    double most = 0;
    for (int step = 0; step <= GRID; step++) {
        Setting moved = setting_with(from, terrain->parameters, at,
                                     parameter_value(parameter, span_place(span, (double)step / GRID), span));
        if (gains_more(terrain, &from, at, &moved, wariness, &most))
            *setting = moved;
    }
    return most > 0;
}

Setting terrain_climb(const Terrain *terrain, Setting from) {
    bool has_moved = true;
    for (int sweep = 0; has_moved && sweep < MOST_SWEEPS; sweep++) {
        has_moved = false;
        for (int at = 0; at < terrain->parameters->count; at++)
            has_moved |= terrain_climb_along(terrain, &from, at, 0);
    }
    return from;
}

void terrain_prefer(const Terrain *terrain, Setting *setting, int at, double value, double elo,
                    double errors) {
    Setting moved = setting_with(*setting, terrain->parameters, at, value);
    if (gains_more(terrain, setting, at, &moved, -errors, &(double){-elo}))
        *setting = moved;
}

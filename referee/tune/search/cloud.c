#include "referee/tune/search/cloud.h"

#include <math.h>

enum { SWEEPS_A_POINT = 5, POINTS_A_GUESS = 4, CANDIDATES = 20, FEWEST_SETTINGS = 3 };

/* The cloud may pass each end of the window by this share of its width, so the window can move and grow. */
static const double REACH = 0.3;

/* The walk is on surfaces that stray from the fit by this share of its doubt, so that what has hardly been
 * tried is not given up. */
static const double BOLDNESS = 0.7;

/* In standard deviations of the cloud. */
static const double WINDOW_RADIUS = 2.5;
static const double NARROWEST_WINDOW = 1e-6;

static Span within_range(double low, double high) {
    return (Span){fmax(0, low), fmin(1, high)};
}

static void scatter(Search *search, Point points[CLOUD_SIZE]) {
    for (Point *point = points; point < points + CLOUD_SIZE; point++)
        for (int at = 0; at < search->parameters.count; at++)
            point->at[at] = span_place(search->window.at[at], rng_unit(&search->rng));
}

void cloud_scatter(Search *search) {
    scatter(search, search->cloud);
}

/* What a window holds at the least: for whole numbers, both neighbours of the best. */
static Span least_span(const Parameter *parameter, double best) {
    if (!parameter->is_whole)
        return (Span){best - NARROWEST_WINDOW, best + NARROWEST_WINDOW};
    double value = parameter_value(parameter, best, (Span){0, 1});
    return (Span){parameter_place(parameter, fmax(parameter->low, value - 1)),
                  parameter_place(parameter, value + 1)};
}

static Span span_of_cloud(const Search *search, int at) {
    double mean = 0;
    double variance = 0;
    for (const Point *point = search->cloud; point < search->cloud + CLOUD_SIZE; point++)
        mean += point->at[at] / CLOUD_SIZE;
    for (const Point *point = search->cloud; point < search->cloud + CLOUD_SIZE; point++)
        variance += (point->at[at] - mean) * (point->at[at] - mean) / CLOUD_SIZE;
    double radius = WINDOW_RADIUS * sqrt(variance);
    Span least = least_span(&search->parameters.at[at], search->best.at[at]);
    return within_range(fmin(least.low, mean - radius), fmax(least.high, mean + radius));
}

/* A Metropolis walk, one parameter at a time. It follows a ridge where two parameters make up for each other,
 * which drawing each by itself would not. */
static void walk(Point *walker, const Surface *surface, const Hazards *hazards, double temperature,
                 Rng *rng) {
    int parameters = surface->terms.parameters;
    for (int step = 0; step < SWEEPS_A_POINT * parameters; step++) {
        int at = step % parameters;
        Span span = surface->terms.window.at[at];
        Point moved = *walker;
        moved.at[at] =
            span_place(within_range(span_place(span, -REACH), span_place(span, 1 + REACH)), rng_unit(rng));
        double bar = temperature * log(1 - rng_unit(rng));
        if (surface_gain(surface, walker, at, moved.at[at]) > bar &&
            !hazards_threaten(hazards, &moved, GIVE_UP_NEARER_HALF))
            *walker = moved;
    }
}

void cloud_draw(Search *search, const Hazards *hazards, double temperature) {
    Point walker = search->best;
    Surface guess;
    for (int index = 0; index < CLOUD_SIZE; index++) {
        if (index % POINTS_A_GUESS == 0)
            surface_guess(&search->surface, &search->rng, BOLDNESS, &guess);
        walk(&walker, &guess, hazards, temperature, &search->rng);
        search->cloud[index] = walker;
    }
    for (int at = 0; at < search->parameters.count; at++)
        search->window.at[at] = span_of_cloud(search, at);
}

Point cloud_middle(const Search *search, const Hazards *hazards, double temperature) {
    enum { POINTS = 4 * CLOUD_SIZE };
    Rng rng = search->rng;
    Point walker = search->best;
    Point middle = {0};
    for (int index = 0; index < POINTS; index++) {
        walk(&walker, &search->surface, hazards, temperature, &rng);
        for (int at = 0; at < search->parameters.count; at++)
            middle.at[at] += walker.at[at] / POINTS;
    }
    return middle;
}

static double distance(const Search *search, const Setting *one, const Setting *other) {
    double sum = 0;
    for (int at = 0; at < search->parameters.count; at++)
        sum += fabs(one->point.at[at] - other->point.at[at]) / span_width(search->window.at[at]);
    return sum;
}

/* A match tells most about two settings that differ in everything. */
static double contrast(const Search *search, const Generation *generation, const Setting *next) {
    if (generation->count == 0)
        return 0;
    bool closes_ring = generation->count == GENERATION_SIZE - 1;
    return distance(search, next, &generation->at[generation->count - 1]) +
           (closes_ring ? distance(search, next, &generation->at[0]) : 0);
}

/* Adds to the generation from the points, until it has `wanted` or they have no more. */
static void pick_from(Search *search, const Point points[CLOUD_SIZE], int wanted, Generation *generation) {
    Hazards hazards = hazards_find(search->settings, search->setting_count, search->parameters.count);
    Setting safe[CLOUD_SIZE];
    int count = 0;
    for (const Point *point = points; point < points + CLOUD_SIZE; point++) {
        Setting setting = setting_at(&search->parameters, point, &search->window);
        if (setting_find(safe, count, &setting) < 0 &&
            setting_find(generation->at, generation->count, &setting) < 0 &&
            !search_has_faulted(search, &setting) &&
            !hazards_threaten(&hazards, &setting.point, GIVE_UP_NEARER_HALF))
            safe[count++] = setting;
    }
    while (count > 0 && generation->count < wanted) {
        Setting *picked = &safe[rng_below(&search->rng, (uint32_t)count)];
        for (int candidate = 1; candidate < CANDIDATES; candidate++) {
            Setting *other = &safe[rng_below(&search->rng, (uint32_t)count)];
            picked =
                contrast(search, generation, other) > contrast(search, generation, picked) ? other : picked;
        }
        generation->at[generation->count++] = *picked;
        *picked = safe[--count];
    }
}

void cloud_pick(Search *search, Generation *generation) {
    pick_from(search, search->cloud, GENERATION_SIZE, generation);
    /* A cloud of whole numbers can gather on one setting, which must still meet its neighbours. */
    if (generation->count >= FEWEST_SETTINGS)
        return;
    Point evenly[CLOUD_SIZE];
    scatter(search, evenly);
    pick_from(search, evenly, FEWEST_SETTINGS, generation);
}

#include "referee/tune/search.h"

#include "referee/base/memory.h"

#include <math.h>
#include <string.h>

bool search_has_faulted(const Search *search, const Setting *setting) {
    int index = setting_find(search->settings, search->setting_count, setting);
    return index >= 0 && search->settings[index].soundness == SETTING_FAULTY;
}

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

static void cloud_scatter(Search *search) {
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

static void cloud_draw(Search *search, const Hazards *hazards, double temperature) {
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

static Point cloud_middle(const Search *search, const Hazards *hazards, double temperature) {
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

static void cloud_pick(Search *search, Generation *generation) {
    pick_from(search, search->cloud, GENERATION_SIZE, generation);
    /* A cloud of whole numbers can gather on one setting, which must still meet its neighbours. */
    if (generation->count >= FEWEST_SETTINGS)
        return;
    Point evenly[CLOUD_SIZE];
    scatter(search, evenly);
    pick_from(search, evenly, FEWEST_SETTINGS, generation);
}

enum { GRID = 60, MOST_SWEEPS = 20 };

/* Older matches are left out of the fit, whose time grows as the cube. By then they hold few of the games. */
enum { MOST_MATCHES = 320 };

/* A generation is this large at least, to be worth starting its bots. */
enum { FEWEST_GENERATION_GAMES = 400 };

/* These are in the search's units. */
static const double TEMPERATURE = 1.3;
static const double CHOOSING_TEMPERATURE = 0.5;
static const double USUAL_SIZE = 2.7;

/* In choosing, a parameter leaves the middle of the top only for a gain of more than this many standard
 * errors. */
static const double WARINESS = 0.5;

/* A parameter that ends within this share of its range from a bound goes to the bound, unless that costs more
 * than so many standard errors. The model expects a peak, so it would stop short of the top of a plain slope.
 */
static const double NEAR_BOUND = 0.04;
static const double BOUND_ERRORS = 1.5;

void search_init(Search *search, const Parameters *parameters, Rng rng) {
    *search = (Search){.parameters = *parameters, .rng = rng};
    Setting start = {0};
    for (int at = 0; at < parameters->count; at++) {
        start.values[at] = parameters->at[at].start;
        start.point.at[at] = parameter_place(&parameters->at[at], start.values[at]);
        search->window.at[at] = (Span){0, 1};
    }
    APPEND(search->settings, search->setting_count, start);
    search->best = start.point;
    cloud_scatter(search);
}

void search_copy(Search *copy, const Search *search) {
    *copy = (Search){search->parameters, search->rng, .best = search->best, .window = search->window};
    for (int index = 0; index < search->setting_count; index++)
        APPEND(copy->settings, copy->setting_count, search->settings[index]);
    for (int index = 0; index < search->evidence_count; index++)
        search_add_match(copy, &search->evidence[index]);
}

void search_free(Search *search) {
    free(search->settings);
    free(search->evidence);
    surface_free(&search->surface);
    memset(search, 0, sizeof *search);
}

Generation search_propose(Search *search) {
    Generation generation = {0};
    if (search->settings[0].soundness == SETTING_UNTRIED)
        generation.at[generation.count++] = search->settings[0];
    cloud_pick(search, &generation);
    return generation;
}

static double games_in(const Evidence *evidence, int count) {
    double games = 0;
    for (int index = 0; index < count; index++)
        games += evidence[index].games;
    return games;
}

/* Growing by a share keeps the number of settings near the logarithm of the games. More parameters need more
 * settings, so their generations grow more slowly. */
int64_t search_generation_games(const Search *search) {
    double share = 0.5 / sqrt(search->parameters.count + 2);
    return (int64_t)fmax(FEWEST_GENERATION_GAMES, share * games_in(search->evidence, search->evidence_count));
}

void search_note_setting(Search *search, const Setting *setting, Soundness soundness) {
    int index = setting_find(search->settings, search->setting_count, setting);
    if (index < 0) {
        index = search->setting_count;
        APPEND(search->settings, search->setting_count, *setting);
        search->settings[index].soundness = soundness;
    }
    if (search->settings[index].soundness != SETTING_FAULTY)
        search->settings[index].soundness = soundness;
}

void search_add_match(Search *search, const Evidence *evidence) {
    APPEND(search->evidence, search->evidence_count, *evidence);
}

static int by_value(const void *left, const void *right) {
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

/* That of one match with all the games. The median passes over one-sided matches, whose Elo is vague. */
static double standard_error(const Evidence *evidence, int count) {
    double variances[MOST_MATCHES];
    for (int index = 0; index < count; index++)
        variances[index] = evidence[index].variance * evidence[index].games;
    qsort(variances, (size_t)count, sizeof *variances, by_value);
    return sqrt(variances[count / 2] / games_in(evidence, count));
}

/* The start, if none is sound. */
static const Setting *strongest_sound_setting(const Search *search) {
    const Setting *strongest = search->settings;
    double most = -INFINITY;
    for (const Setting *setting = search->settings; setting < search->settings + search->setting_count;
         setting++) {
        if (setting->soundness != SETTING_SOUND)
            continue;
        double strength = surface_strength(&search->surface, &setting->point);
        strongest = strength > most ? setting : strongest;
        most = fmax(most, strength);
    }
    return strongest;
}

/* Moves one parameter to its strongest safe value in the window, less `wariness` standard errors, and says if
 * it moved. */
static bool climb_along(const Search *search, const Hazards *hazards, Setting *setting, int at,
                        double wariness) {
    const Parameter *parameter = &search->parameters.at[at];
    Span span = search->surface.terms.window.at[at];
    const Setting from = *setting;
    double most = 0;
    for (int step = 0; step <= GRID; step++) {
        Setting moved = from;
        moved.values[at] = parameter_value(parameter, span_place(span, (double)step / GRID), span);
        moved.point.at[at] = parameter_place(parameter, moved.values[at]);
        double gain = surface_gain(&search->surface, &from.point, at, moved.point.at[at]);
        if (gain > most && wariness > 0)
            gain -= wariness * surface_error(&search->surface, &from.point, at, moved.point.at[at]);
        if (gain > most && !hazards_threaten(hazards, &moved.point, GIVE_UP_ALL)) {
            most = gain;
            *setting = moved;
        }
    }
    return most > 0;
}

static Setting climb(const Search *search, const Hazards *hazards) {
    Setting setting = *strongest_sound_setting(search);
    bool has_moved = true;
    for (int sweep = 0; has_moved && sweep < MOST_SWEEPS; sweep++) {
        has_moved = false;
        for (int at = 0; at < search->parameters.count; at++)
            has_moved |= climb_along(search, hazards, &setting, at, 0);
    }
    return setting;
}

void search_learn(Search *search) {
    int parameters = search->parameters.count;
    int matches = search->evidence_count < MOST_MATCHES ? search->evidence_count : MOST_MATCHES;
    if (matches == 0) {
        search->best = strongest_sound_setting(search)->point;
        cloud_scatter(search);
        return;
    }
    const Evidence *latest = search->evidence + search->evidence_count - matches;
    /* Many parameters each get less room, since what they cost a setting adds up. */
    search->unit = standard_error(latest, matches) * sqrt(sqrt(5.0 / parameters));
    Hazards hazards = hazards_find(search->settings, search->setting_count, parameters);
    surface_fit(&search->surface, parameters, &search->window, USUAL_SIZE * search->unit, latest, matches);
    search->best = climb(search, &hazards).point;
    cloud_draw(search, &hazards, TEMPERATURE * search->unit);
}

Setting search_best_so_far(const Search *search) {
    return setting_at(&search->parameters, &search->best, &search->window);
}

static void go_to_near_bound(const Search *search, const Hazards *hazards, Setting *setting, int at) {
    double bound = round(setting->point.at[at]);
    Setting moved = *setting;
    moved.point.at[at] = bound;
    moved.values[at] = parameter_value(&search->parameters.at[at], bound, search->window.at[at]);
    double cost = -surface_gain(&search->surface, &setting->point, at, bound);
    if (fabs(setting->point.at[at] - bound) < NEAR_BOUND &&
        cost < BOUND_ERRORS * surface_error(&search->surface, &setting->point, at, bound) &&
        !hazards_threaten(hazards, &moved.point, GIVE_UP_ALL))
        *setting = moved;
}

Setting search_choose(const Search *search, bool must_be_tried) {
    if (must_be_tried || search->evidence_count == 0)
        return *strongest_sound_setting(search);
    Hazards hazards = hazards_find(search->settings, search->setting_count, search->parameters.count);
    Point middle = cloud_middle(search, &hazards, CHOOSING_TEMPERATURE * search->unit);
    Setting chosen = setting_at(&search->parameters, &middle, &search->surface.terms.window);
    if (hazards_threaten(&hazards, &chosen.point, GIVE_UP_ALL))
        chosen = climb(search, &hazards);
    for (int at = 0; at < search->parameters.count; at++) {
        climb_along(search, &hazards, &chosen, at, WARINESS);
        go_to_near_bound(search, &hazards, &chosen, at);
    }
    return chosen;
}

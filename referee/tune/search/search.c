#include "referee/tune/search/search.h"

#include "referee/base/memory.h"
#include "referee/tune/search/cloud.h"

#include <math.h>
#include <string.h>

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

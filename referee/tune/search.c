#include "referee/tune/search.h"

#include "referee/base/memory.h"

#include <math.h>
#include <string.h>

bool search_has_faulted(const Search *search, const Setting *setting) {
    int index = setting_find(search->settings, search->setting_count, setting);
    return index >= 0 && search->settings[index].soundness == SETTING_FAULTY;
}

Terrain search_terrain(const Search *search) {
    return (Terrain){search->parameters, &search->surface,
                     hazards_find(search->settings, search->setting_count, search->parameters->count)};
}

enum { CANDIDATES = 20, FEWEST_SETTINGS = 3 };

/* In standard deviations of the cloud. */
static const double WINDOW_RADIUS = 2.5;
static const double NARROWEST_WINDOW = 1e-6;

static void scatter(Search *search, Point points[CLOUD_SIZE]) {
    FOR_EACH (Point, point, points, CLOUD_SIZE)
        for (int at = 0; at < search->parameters->count; at++)
            point->at[at] = span_place(search->window.at[at], rng_unit(&search->rng));
}

/* What a window holds at the least: for whole numbers, both neighbours of the best. */
static Span least_span(const Search *search, int at) {
    const Parameter *parameter = &search->parameters->at[at];
    double best = search->best.at[at];
    double radius = NARROWEST_WINDOW * span_width(scouting_span(&search->scouting, at));
    if (!parameter->is_whole)
        return (Span){best - radius, best + radius};
    double value = parameter_value(parameter, best, (Span){0, 1});
    return (Span){parameter_place(parameter, fmax(parameter->low, value - 1)),
                  parameter_place(parameter, value + 1)};
}

static Span span_of_cloud(const Search *search, int at) {
    double mean = 0;
    double variance = 0;
    FOR_EACH (const Point, point, search->cloud, CLOUD_SIZE)
        mean += point->at[at] / CLOUD_SIZE;
    FOR_EACH (const Point, point, search->cloud, CLOUD_SIZE)
        variance += (point->at[at] - mean) * (point->at[at] - mean) / CLOUD_SIZE;
    double radius = WINDOW_RADIUS * sqrt(variance);
    Span least = least_span(search, at);
    return span_within_range(fmin(least.low, mean - radius), fmax(least.high, mean + radius));
}

static double distance(const Search *search, const Setting *one, const Setting *other) {
    double sum = 0;
    for (int at = 0; at < search->parameters->count; at++)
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

/* Adds safe settings to the generation from the points, until it has `wanted` or they have no more. Contrast
 * favours the ends of a range, so it waits until settings have made a difference. */
static void pick_from(Search *search, const Point points[CLOUD_SIZE], int wanted, Generation *generation) {
    Terrain terrain = search_terrain(search);
    Setting safe[CLOUD_SIZE];
    int count = 0;
    FOR_EACH (const Point, point, points, CLOUD_SIZE) {
        Setting setting = setting_at(search->parameters, point, &search->window);
        if (setting_find(safe, count, &setting) < 0 &&
            setting_find(generation->at, generation->count, &setting) < 0 &&
            !search_has_faulted(search, &setting) &&
            !hazards_threaten(&terrain.hazards, &setting.point, GIVE_UP_NEARER_HALF))
            safe[count++] = setting;
    }
    while (count > 0 && generation->count < wanted) {
        Setting *picked = &safe[rng_below(&search->rng, (uint32_t)count)];
        for (int candidate = 1; search->has_differed && candidate < CANDIDATES; candidate++) {
            Setting *other = &safe[rng_below(&search->rng, (uint32_t)count)];
            picked =
                contrast(search, generation, other) > contrast(search, generation, picked) ? other : picked;
        }
        generation->at[generation->count++] = *picked;
        *picked = safe[--count];
    }
}

/* Older matches are left out of the fit, whose time grows as the cube. By then they hold few of the games. */
enum { MOST_MATCHES = 320 };

/* A generation is this large at least, to be worth starting its bots. */
enum { FEWEST_GENERATION_GAMES = 400, SCOUTING_MATCH_GAMES = 24 };

/* Every second generation varies only the quiet numbers, once there have been so many games times the square
 * of the count of numbers. Their noise together is under this share of the usual. */
enum { GAMES_BEFORE_QUIET = 80 };
static const double QUIET_SHARE = 0.25;

/* Beyond what scouting has left, the model reaches only this many widths from its window. */
static const double FARTHEST = 2;

/* These are in the search's units. */
static const double TEMPERATURE = 1.3;
static const double QUIET_TEMPERATURE = 0.45;
static const double USUAL_SIZE = 2.7;

/* In choosing, a parameter leaves the middle of the top only for a gain of more than this many standard
 * errors. */
static const double WARINESS[SEARCH_VERSION + 1] = {[1] = 0.5, [2] = 1};

/* A parameter that ends within this share of its range from a bound goes to the bound, unless that costs more
 * than so many standard errors. The model expects a peak in the middle of its window, so it would stop short
 * of the top of a plain slope. */
static const double NEAR_BOUND = 0.04;
static const double BOUND_ERRORS = 1.5;

/* A number keeps the start that its user gave, unless moving gains this many Elo, and this many standard
 * errors too if it changed no move in scouting. */
static const double SLIGHTEST_GAIN = 0.3;
static const double IDLE_ERRORS = 2;

static void look_where_scouted(Search *search) {
    for (int at = 0; at < search->parameters->count; at++)
        search->window.at[at] = scouting_span(&search->scouting, at);
    search->best = search->scouting.leader.point;
    scatter(search, search->cloud);
}

void search_init(Search *search, const Parameters *parameters, int version, Rng rng) {
    *search = (Search){parameters, version, rng, .has_differed = version == 1};
    Setting start = {0};
    for (int at = 0; at < parameters->count; at++)
        start = setting_with(start, parameters, at, parameters->at[at].start);
    APPEND(search->settings, search->setting_count, start);
    scouting_start(&search->scouting, parameters, &start);
    look_where_scouted(search);
}

void search_copy(Search *copy, const Search *search) {
    *copy = *search;
    copy->surface = (Surface){0};
    copy->settings = NULL;
    copy->evidence = NULL;
    copy->setting_count = copy->evidence_count = 0;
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

static double games_in(const Evidence *evidence, int count) {
    double games = 0;
    for (int index = 0; index < count; index++)
        games += evidence[index].games;
    return games;
}

/* Growing by a share keeps the number of settings near the logarithm of the games. More parameters need more
 * settings, so their generations grow more slowly. */
static int64_t generation_games(const Search *search) {
    double share = 0.5 / sqrt(search->parameters->count + 2);
    return (int64_t)fmax(FEWEST_GENERATION_GAMES, share * games_in(search->evidence, search->evidence_count));
}

/* For each parameter, the variance of one game's Elo when only it varies, as scouting found. */
static void measure_noise(const Search *search, double *noise) {
    int matches[MAX_PARAMETERS] = {0};
    FOR_EACH (const Evidence, match, search->evidence, search->evidence_count) {
        if (match->varying != VARYING_ONE)
            continue;
        int at = point_first_difference(&match->first, &match->second);
        noise[at] += (match->noise - noise[at]) / ++matches[at];
    }
    for (int at = 0; at < search->parameters->count; at++)
        noise[at] = matches[at] ? noise[at] : search->match_variance;
}

/* A number that seldom changes a move leaves most mirror pairs alike, so a match that varies only such quiet
 * numbers has little noise. False unless some of them change any move, and some other number is held. */
static bool find_quiet_numbers(const Search *search, bool *is_quiet) {
    double noise[MAX_PARAMETERS] = {0};
    measure_noise(search, noise);
    bool has_held = false;
    bool has_varied = false;
    for (int at = 0; at < search->parameters->count; at++) {
        double sum = 0;
        for (int other = 0; other < search->parameters->count; other++)
            sum += noise[other] <= noise[at] ? noise[other] : 0;
        is_quiet[at] = sum < QUIET_SHARE * search->match_variance;
        has_held |= !is_quiet[at];
        has_varied |= is_quiet[at] && noise[at] > 0;
    }
    return has_held && has_varied;
}

static Generation propose_ring(Search *search) {
    int count = search->parameters->count;
    Generation ring = {.games = generation_games(search)};
    Point points[CLOUD_SIZE];
    bool is_quiet[MAX_PARAMETERS];
    if (search->version > 1 && search->proposed.varying == VARYING_ALL && search->surface.matches > 0 &&
        games_in(search->evidence, search->evidence_count) > GAMES_BEFORE_QUIET * count * count &&
        find_quiet_numbers(search, is_quiet)) {
        Terrain terrain = search_terrain(search);
        terrain_draw(&terrain, search->best, QUIET_TEMPERATURE * search->unit, &search->rng, points,
                     CLOUD_SIZE);
        Point held = terrain_middle(&terrain, search->best, QUIET_TEMPERATURE * search->unit, search->rng);
        FOR_EACH (Point, point, points, CLOUD_SIZE)
            for (int at = 0; at < count; at++)
                point->at[at] = is_quiet[at] ? point->at[at] : held.at[at];
        pick_from(search, points, GENERATION_SIZE, &ring);
        ring.varying = ring.count > 1 ? VARYING_QUIET : VARYING_ALL;
    }
    if (ring.varying == VARYING_QUIET)
        return ring;
    if (search->settings[0].soundness == SETTING_UNTRIED)
        ring.at[ring.count++] = search->settings[0];
    pick_from(search, search->cloud, GENERATION_SIZE, &ring);
    /* A cloud of whole numbers can gather on one setting, which must still meet its neighbours. */
    if (ring.count < FEWEST_SETTINGS) {
        scatter(search, points);
        pick_from(search, points, FEWEST_SETTINGS, &ring);
    }
    return ring;
}

static void judge_challengers(Search *search) {
    const Generation *played = &search->proposed;
    int next = search->first_new_match;
    FOR_EACH (const Setting, challenger, played->at, played->count - 1) {
        const Evidence *match = next < search->evidence_count ? &search->evidence[next] : NULL;
        bool has_match = match && point_first_difference(&match->first, &challenger->point) == MAX_PARAMETERS;
        if (has_match)
            scouting_tell(&search->scouting, challenger, match->elo, match->outcome);
        else
            scouting_tell(&search->scouting, challenger,
                          search_has_faulted(search, challenger) ? -INFINITY : 0, NAN);
        next += has_match;
    }
}

/* While most settings play alike, the search looks everywhere. One that then wins by far is scouted from. */
static void note_differences(Search *search) {
    int differing = 0;
    const Evidence *widest = NULL;
    for (int index = search->first_new_match; index < search->evidence_count; index++) {
        const Evidence *match = &search->evidence[index];
        differing += match->outcome != 0;
        widest = fabs(match->elo) > (widest ? fabs(widest->elo) : FAR_ELO) ? match : widest;
    }
    search->has_differed =
        widest || (differing > 0 && 2 * differing >= search->evidence_count - search->first_new_match);
    if (widest && widest->varying != VARYING_ONE) {
        Setting winner = setting_at(search->parameters, widest->elo > 0 ? &widest->first : &widest->second,
                                    &search->window);
        scouting_start(&search->scouting, search->parameters, &winner);
    }
}

Generation search_propose(Search *search) {
    Generation next = {0};
    bool was_scouting = search->proposed.varying == VARYING_ONE;
    if (was_scouting)
        judge_challengers(search);
    if (!search->has_differed && search->evidence_count > 0)
        note_differences(search);
    if (search->version > 1 && !search_has_faulted(search, &search->scouting.leader))
        next.count = scouting_propose(&search->scouting, next.at, GENERATION_SIZE - 1);
    if (was_scouting)
        look_where_scouted(search);
    if (next.count > 0) {
        next.varying = VARYING_ONE;
        next.games = (int64_t)SCOUTING_MATCH_GAMES * next.count;
        next.at[next.count++] = search->scouting.leader;
    } else {
        next = propose_ring(search);
    }
    search->first_new_match = search->evidence_count;
    return search->proposed = next;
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

/* That of one game where every number varies, if any has. The median passes over one-sided matches, whose Elo
 * is vague. */
static double usual_variance(const Evidence *evidence, int matches) {
    double variances[MOST_MATCHES];
    size_t count = 0;
    for (int takes_any = 0; count == 0; takes_any++)
        FOR_EACH (const Evidence, match, evidence, matches)
            if (takes_any || match->varying == VARYING_ALL)
                variances[count++] = match->variance * match->games;
    qsort(variances, count, sizeof *variances, by_value);
    return variances[count / 2];
}

Span search_reach(const Search *search, int at) {
    Span scouted = scouting_span(&search->scouting, at);
    Span window = search->window.at[at];
    return (Span){fmin(scouted.low, span_place(window, -FARTHEST)),
                  fmax(scouted.high, span_place(window, 1 + FARTHEST))};
}

static bool is_in_reach(const Search *search, const Point *point) {
    for (int at = 0; at < search->parameters->count; at++) {
        Span reach = search_reach(search, at);
        if (point->at[at] < reach.low || point->at[at] > reach.high)
            return false;
    }
    return true;
}

/* The start, if none is sound. */
static const Setting *strongest_sound_setting(const Search *search) {
    const Setting *strongest = search->settings;
    double most = -INFINITY;
    FOR_EACH (const Setting, setting, search->settings, search->setting_count) {
        if (setting->soundness != SETTING_SOUND || !is_in_reach(search, &setting->point))
            continue;
        double strength = surface_strength(&search->surface, &setting->point);
        strongest = strength > most ? setting : strongest;
        most = fmax(most, strength);
    }
    return strongest;
}

static void fit(Search *search, const Evidence *latest, int matches) {
    int parameters = search->parameters->count;
    search->match_variance = usual_variance(latest, matches);
    /* Many parameters each get less room, since what they cost a setting adds up. */
    search->unit = sqrt(search->match_variance / games_in(latest, matches)) * sqrt(sqrt(5.0 / parameters));
    surface_fit(&search->surface, parameters, &search->window, USUAL_SIZE * search->unit, latest, matches);
}

void search_learn(Search *search) {
    Evidence *latest = allocate(MOST_MATCHES, sizeof *latest);
    int first = MOST_MATCHES;
    for (int match = search->evidence_count; match-- > 0 && first > 0;)
        if (is_in_reach(search, &search->evidence[match].first) &&
            is_in_reach(search, &search->evidence[match].second))
            latest[--first] = search->evidence[match];
    bool has_matches = first < MOST_MATCHES;
    surface_free(&search->surface);
    if (has_matches)
        fit(search, latest + first, MOST_MATCHES - first);
    free(latest);
    Terrain terrain = search_terrain(search);
    Setting strongest = *strongest_sound_setting(search);
    search->best = (has_matches ? terrain_climb(&terrain, strongest) : strongest).point;
    if (!has_matches || !search->has_differed) {
        scatter(search, search->cloud);
        return;
    }
    terrain_draw(&terrain, search->best, TEMPERATURE * search->unit, &search->rng, search->cloud, CLOUD_SIZE);
    for (int at = 0; at < search->parameters->count; at++)
        search->window.at[at] = span_of_cloud(search, at);
}

Setting search_best_so_far(const Search *search) {
    return setting_at(search->parameters, &search->best, &search->window);
}

/* The more parameters share the games, the less the model knows of each, so the wider a top is averaged. */
static double choosing_temperature(const Search *search) {
    return search->unit * (search->version == 1 ? 0.5 : fmax(0.25, 0.05 * search->parameters->count));
}

/* In a very wide range, a true peak may be near a bound too. The window then has it in the middle. */
static bool is_near_bound(const Search *search, int at, double place) {
    double distance = fabs(place - round(place));
    return distance < NEAR_BOUND &&
           (search->version == 1 || distance < span_width(search->surface.terms.window.at[at]) / 2);
}

Setting search_choose(const Search *search, bool must_be_tried) {
    if (must_be_tried || search->surface.matches == 0)
        return *strongest_sound_setting(search);
    Terrain terrain = search_terrain(search);
    Point middle = terrain_middle(&terrain, search->best, choosing_temperature(search), search->rng);
    Setting chosen = setting_at(search->parameters, &middle, &search->surface.terms.window);
    if (hazards_threaten(&terrain.hazards, &chosen.point, GIVE_UP_ALL))
        chosen = terrain_climb(&terrain, *strongest_sound_setting(search));
    double noise[MAX_PARAMETERS] = {0};
    measure_noise(search, noise);
    for (int at = 0; at < search->parameters->count; at++) {
        const Parameter *parameter = &search->parameters->at[at];
        terrain_climb_along(&terrain, &chosen, at, WARINESS[search->version]);
        if (is_near_bound(search, at, chosen.point.at[at]))
            terrain_prefer(&terrain, &chosen, at,
                           chosen.point.at[at] > 0.5 ? parameter->high : parameter->low, 0, BOUND_ERRORS);
        Setting kept = setting_with(chosen, search->parameters, at, parameter->start);
        if (search->version > 1 && parameter->has_own_start && is_in_reach(search, &kept.point))
            terrain_prefer(&terrain, &chosen, at, parameter->start, SLIGHTEST_GAIN,
                           noise[at] == 0 ? IDLE_ERRORS : 0);
    }
    return chosen;
}

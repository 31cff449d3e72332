#include "referee/tune/profile.h"

#include <math.h>

enum { FINE_STEPS = 200 };

/* A parameter matters if some value costs this many Elo, and this many standard errors. */
static const double MATTERING_ELO = 5;
static const double MATTERING_ERRORS = 3;

/* It hardly matters if it does not, and no value's cost or standard error is above this. */
static const double SLIGHT_ELO = 8;

static ProfilePoint point_at(const Search *search, const Hazards *hazards, const Point *from, int at,
                             double place) {
    const Parameter *parameter = &search->parameters->at[at];
    double value = parameter_value(parameter, place, search->window.at[at]);
    Point moved = *from;
    moved.at[at] = parameter_place(parameter, value);
    Span reach = search_reach(search, at);
    double modelled = fmax(reach.low, fmin(reach.high, moved.at[at]));
    ProfilePoint point = {value, surface_gain(&search->surface, from, at, modelled),
                          surface_error(&search->surface, from, at, modelled),
                          hazards_threaten(hazards, &moved, GIVE_UP_NEARER_HALF)};
    double shortfall = scouting_shortfall(&search->scouting, at, moved.at[at]);
    if (modelled != moved.at[at] && isfinite(shortfall))
        point = (ProfilePoint){value, -shortfall, SCOUTING_ERROR, point.may_fault};
    return point;
}

/* The last value that is nearly as good, on the way from the setting to the place `end`. */
static double good_until(const Search *search, const Hazards *hazards, const Setting *setting, int at,
                         double end) {
    double good = setting->values[at];
    Span way = {setting->point.at[at], end};
    for (int step = 1; step <= FINE_STEPS; step++) {
        /* Shorter steps at first, since the peak may be far narrower than the range. */
        double share = (double)(step * step) / (FINE_STEPS * FINE_STEPS);
        ProfilePoint point = point_at(search, hazards, &setting->point, at, span_place(way, share));
        if (point.may_fault || point.elo < -NEARLY_AS_GOOD_ELO)
            break;
        good = end > way.low ? fmax(good, point.value) : fmin(good, point.value);
    }
    return good;
}

static Effect effect_of(const Profile *profile, const Parameter *parameter, double value) {
    bool matters = false;
    bool is_vague = false;
    FOR_EACH (const ProfilePoint, point, profile->points, PROFILE_POINTS) {
        matters |= point->may_fault || -point->elo > fmax(MATTERING_ELO, MATTERING_ERRORS * point->error);
        is_vague |= fmax(-point->elo, point->error) > SLIGHT_ELO;
    }
    if (!matters)
        return is_vague ? EFFECT_UNCLEAR : EFFECT_SLIGHT;
    return value == parameter->low ? EFFECT_AT_LOW : value == parameter->high ? EFFECT_AT_HIGH : EFFECT_PEAK;
}

Profile profile_of(const Search *search, const Setting *setting, int parameter) {
    Hazards hazards = search_terrain(search).hazards;
    /* A stray fault says nothing of which parameter was to blame. */
    hazards.has_other_faults &= search->parameters->count == 1;
    Profile profile = {.good_low = good_until(search, &hazards, setting, parameter, 0),
                       .good_high = good_until(search, &hazards, setting, parameter, 1)};
    for (int step = 0; step < PROFILE_POINTS; step++)
        profile.points[step] =
            point_at(search, &hazards, &setting->point, parameter, (double)step / (PROFILE_POINTS - 1));
    profile.effect = effect_of(&profile, &search->parameters->at[parameter], setting->values[parameter]);
    return profile;
}

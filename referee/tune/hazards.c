/* Most faults come from one parameter that is too low or too high, so gaps are looked for first: the one that
 * holds most faults, then the one that holds most of the rest, and so on. Any other fault threatens the
 * points that are nearer to it than to a sound setting. */
#include "referee/tune/hazards.h"

#include <math.h>

static bool is_inside(Span open, double place) {
    return open.low < place && place < open.high;
}

static bool is_unexplained_fault(const Hazards *hazards, const Setting *setting) {
    FOR_EACH (const Gap, gap, hazards->gaps, hazards->gap_count)
        if (is_inside(gap->open, setting->point.at[gap->parameter]))
            return false;
    return setting->soundness == SETTING_FAULTY;
}

/* It holds no faults if a sound setting has that very place. */
static Gap gap_around(const Hazards *hazards, int parameter, double place) {
    Gap gap = {parameter, {place, place}, {-INFINITY, INFINITY}, 0};
    FOR_EACH (const Setting, setting, hazards->settings, hazards->count) {
        double at = setting->point.at[parameter];
        if (setting->soundness == SETTING_SOUND && at <= place)
            gap.open.low = fmax(gap.open.low, at);
        if (setting->soundness == SETTING_SOUND && at >= place)
            gap.open.high = fmin(gap.open.high, at);
    }
    FOR_EACH (const Setting, setting, hazards->settings, hazards->count) {
        double at = setting->point.at[parameter];
        if (is_inside(gap.open, at) && is_unexplained_fault(hazards, setting)) {
            gap.faulty = (Span){fmin(gap.faulty.low, at), fmax(gap.faulty.high, at)};
            gap.faults++;
        }
    }
    return gap;
}

static Gap fullest_gap(const Hazards *hazards) {
    Gap fullest = {0};
    FOR_EACH (const Setting, setting, hazards->settings, hazards->count) {
        if (!is_unexplained_fault(hazards, setting))
            continue;
        for (int parameter = 0; parameter < hazards->parameters; parameter++) {
            Gap gap = gap_around(hazards, parameter, setting->point.at[parameter]);
            bool has_sound_side = isfinite(gap.open.low) || isfinite(gap.open.high);
            fullest = has_sound_side && gap.faults > fullest.faults ? gap : fullest;
        }
    }
    return fullest;
}

Hazards hazards_find(const Setting *settings, int count, int parameters) {
    Hazards hazards = {.settings = settings, .count = count, .parameters = parameters};
    while (hazards.gap_count < MOST_GAPS) {
        Gap gap = fullest_gap(&hazards);
        /* Any one fault lies in a gap of every parameter, so it takes two to blame one of them. */
        if (gap.faults < 2)
            break;
        hazards.gaps[hazards.gap_count++] = gap;
    }
    for (int index = 0; index < count; index++)
        hazards.has_other_faults |= is_unexplained_fault(&hazards, &settings[index]);
    return hazards;
}

static bool gap_threatens(const Gap *gap, double place, Caution caution) {
    Span nearer_half = {(gap->open.low + gap->faulty.low) / 2, (gap->open.high + gap->faulty.high) / 2};
    return is_inside(caution == GIVE_UP_ALL ? gap->open : nearer_half, place);
}

static double distance(const Point *one, const Point *other, int parameters) {
    double squares = 0;
    for (int parameter = 0; parameter < parameters; parameter++)
        squares += (one->at[parameter] - other->at[parameter]) * (one->at[parameter] - other->at[parameter]);
    return sqrt(squares);
}

bool hazards_threaten(const Hazards *hazards, const Point *point, Caution caution) {
    FOR_EACH (const Gap, gap, hazards->gaps, hazards->gap_count)
        if (gap_threatens(gap, point->at[gap->parameter], caution))
            return true;
    if (!hazards->has_other_faults)
        return false;
    double to_fault = INFINITY;
    FOR_EACH (const Setting, setting, hazards->settings, hazards->count)
        if (is_unexplained_fault(hazards, setting))
            to_fault = fmin(to_fault, distance(point, &setting->point, hazards->parameters));
    bool has_sound = false;
    FOR_EACH (const Setting, setting, hazards->settings, hazards->count) {
        has_sound |= setting->soundness == SETTING_SOUND;
        if (setting->soundness == SETTING_SOUND &&
            distance(point, &setting->point, hazards->parameters) < to_fault)
            return false;
    }
    return has_sound;
}

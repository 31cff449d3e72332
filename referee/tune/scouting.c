#include "referee/tune/scouting.h"

#include <math.h>

/* Challengers that win by this much win nearly every game, so their line does not tell them apart. */
static const double ONE_SIDED_ELO = 400;

/* A stretch is halved if it is more than this share of all that are left, and of the range. */
static const double WIDEST_SHARE = 0.26;
static const double FINEST_PLACE = 1e-9;

/* Strength need not be transitive, so the lead could change hands for ever. */
enum { MOST_LEADERS = 12 };

static Probe probe_at(const Parameter *parameter, double place, Span span) {
    double value = parameter_value(parameter, place, span);
    return (Probe){value, parameter_place(parameter, value), .elo = NAN};
}

static void insert(Line *line, Probe probe) {
    int index = line->count++;
    for (; index > 0 && line->probes[index - 1].place > probe.place; index--)
        line->probes[index] = line->probes[index - 1];
    line->probes[index] = probe;
}

static void start_line(Scouting *scouting, int at, Span span) {
    const Setting *leader = &scouting->leader;
    Line *line = &scouting->lines[at];
    line->probes[0] = (Probe){leader->values[at], leader->point.at[at], 0, 0};
    line->count = 1;
    for (int side = 0; side < 2; side++) {
        Probe end = probe_at(&scouting->parameters->at[at], side ? span.high : span.low, span);
        if (end.value != leader->values[at])
            insert(line, end);
    }
}

void scouting_start(Scouting *scouting, const Parameters *parameters, const Setting *leader) {
    *scouting = (Scouting){parameters, .leader = *leader};
    for (int at = 0; at < parameters->count; at++)
        start_line(scouting, at, (Span){0, 1});
}

static const Probe *best_probe(const Line *line) {
    const Probe *best = line->probes;
    FOR_EACH (const Probe, probe, line->probes, line->count)
        best = probe->elo > best->elo || isnan(best->elo) ? probe : best;
    return best;
}

static bool is_far_below(const Probe *probe, const Line *line) {
    return probe->elo < best_probe(line)->elo - FAR_ELO;
}

/* Whether the stretch from that probe to the next played the very same games at both ends. A number that
 * seldom changes a move may do that by chance, so it counts only on a line that differs clearly elsewhere. */
static bool is_flat(const Probe *from, const Line *line) {
    FOR_EACH (const Probe, probe, line->probes, line->count)
        if (isfinite(probe->elo) && probe->elo < best_probe(line)->elo - SCOUTING_ERROR)
            return from[0].outcome == from[1].outcome;
    return false;
}

static bool may_hold_peak(const Probe *from, const Line *line) {
    return !is_flat(from, line) && !(is_far_below(from, line) && is_far_below(from + 1, line));
}

static bool is_too_wide(const Line *line) {
    for (int index = 0; index < line->count; index++)
        if (is_far_below(&line->probes[index], line) ||
            (index > 0 && is_flat(&line->probes[index - 1], line)))
            return true;
    return false;
}

Span scouting_span(const Scouting *scouting, int at) {
    const Line *line = &scouting->lines[at];
    Span span = {1, 0};
    for (const Probe *from = line->probes; from + 1 < line->probes + line->count; from++)
        if (may_hold_peak(from, line))
            span = (Span){fmin(span.low, from[0].place), from[1].place};
    return span;
}

static void halve_widest(Line *line, const Parameter *parameter) {
    double left = 0;
    double widest = 0;
    Probe halfway = {0};
    for (const Probe *from = line->probes; from + 1 < line->probes + line->count; from++) {
        Span stretch = {from[0].place, from[1].place};
        Probe middle = probe_at(parameter, span_place(stretch, 0.5), stretch);
        double width = may_hold_peak(from, line) ? span_width(stretch) : 0;
        left += width;
        if (width > widest && stretch.low < middle.place && middle.place < stretch.high) {
            widest = width;
            halfway = middle;
        }
    }
    if (widest > fmax(FINEST_PLACE, WIDEST_SHARE * left) && line->count < MOST_PROBES)
        insert(line, halfway);
}

static int list_unplayed(const Scouting *scouting, Setting *challengers, int most) {
    int count = 0;
    for (int at = 0; at < scouting->parameters->count; at++)
        for (int index = 0; index < scouting->lines[at].count && count < most; index++)
            if (isnan(scouting->lines[at].probes[index].elo))
                challengers[count++] = setting_with(scouting->leader, scouting->parameters, at,
                                                    scouting->lines[at].probes[index].value);
    return count;
}

static void pass_the_lead(Scouting *scouting) {
    int best = 0;
    for (int at = 1; at < scouting->parameters->count; at++)
        best = best_probe(&scouting->lines[at])->elo > best_probe(&scouting->lines[best])->elo ? at : best;
    Line *line = &scouting->lines[best];
    Probe winner = *best_probe(line);
    if (winner.elo <= FAR_ELO || scouting->leads_passed++ >= MOST_LEADERS)
        return;
    scouting->leader = setting_with(scouting->leader, scouting->parameters, best, winner.value);
    FOR_EACH (Probe, probe, line->probes, line->count)
        probe->elo -= winner.elo;
    for (int at = 0; at < scouting->parameters->count; at++) {
        for (int side = 0; side < 2; side++)
            scouting->lines[at].beyond[side] = scouting_shortfall(scouting, at, side);
        if (at != best || winner.elo > ONE_SIDED_ELO)
            start_line(scouting, at, scouting_span(scouting, at));
    }
}

int scouting_propose(Scouting *scouting, Setting *challengers, int most) {
    if (list_unplayed(scouting, challengers, 1) == 0)
        for (int at = 0; at < scouting->parameters->count; at++)
            if (is_too_wide(&scouting->lines[at]))
                halve_widest(&scouting->lines[at], &scouting->parameters->at[at]);
    if (list_unplayed(scouting, challengers, 1) == 0)
        pass_the_lead(scouting);
    return list_unplayed(scouting, challengers, most);
}

static Probe *nearest_probe(const Line *line, double place) {
    const Probe *nearest = line->probes;
    FOR_EACH (const Probe, probe, line->probes, line->count)
        nearest = fabs(probe->place - place) < fabs(nearest->place - place) ? probe : nearest;
    return (Probe *)nearest;
}

void scouting_tell(Scouting *scouting, const Setting *challenger, double elo, double outcome) {
    int at = point_first_difference(&challenger->point, &scouting->leader.point);
    Probe *probe = nearest_probe(&scouting->lines[at], challenger->point.at[at]);
    probe->elo = elo;
    probe->outcome = outcome;
}

double scouting_shortfall(const Scouting *scouting, int at, double place) {
    const Line *line = &scouting->lines[at];
    double shortfall = best_probe(line)->elo - nearest_probe(line, place)->elo;
    bool is_above = place > line->probes[line->count - 1].place;
    return is_above || place < line->probes[0].place ? fmax(shortfall, line->beyond[is_above]) : shortfall;
}

#include "referee/league/matchmaker.h"

#include "referee/base/memory.h"

#include <math.h>

enum { SMALLEST_LINEUP = 12, GAMES_A_TURN = 300, OPEN_GAMES_A_WORKER = 512 };
static const double SECONDS_A_TURN = 30;
static const double OPEN_SECONDS_A_WORKER =
    1;                                    /* Of one bot's thought, so a slow one has a single block open. */
static const double QUICK_GAME = 0.05;    /* Seconds. Any bot may wait this long for another. */
static const double VERY_SLOW_GAME = 0.5; /* A rival that sits in one game at a time would be tied up. */
static const double SLOWER = 4;
static const double SHARE_OF_OPEN_SEATS = 1.0 / 3; /* Those drawn among all of the lineup. */

void matchmaker_add(Matchmaker *matchmaker, Candidate *candidate) {
    APPEND(matchmaker->all, matchmaker->count, candidate);
    candidate->wanted = league_games_wanted(matchmaker->goal, &candidate->rated);
}

void matchmaker_remove(Matchmaker *matchmaker, Candidate *candidate) {
    candidate->is_in_lineup = false;
    for (int index = 0; index < matchmaker->count; index++)
        if (matchmaker->all[index] == candidate)
            matchmaker->all[index] = matchmaker->all[--matchmaker->count];
}

void matchmaker_inform(Matchmaker *matchmaker, Candidate *candidate, const Evidence *evidence) {
    candidate->rated = *evidence;
    if (evidence->games >= candidate->so_far.games)
        candidate->so_far = *evidence;
    candidate->wanted = league_games_wanted(matchmaker->goal, evidence);
    if (candidate->owes_a_block && candidate->wanted <= candidate->so_far.games)
        candidate->wanted = candidate->so_far.games + 1;
}

static double cost(const Candidate *candidate) {
    const Evidence *so_far = &candidate->so_far;
    return fmax(candidate->recent_cost,
                (league_seconds_spent(so_far) + candidate->cost_guess) / (double)(so_far->games + 1));
}

bool matchmaker_count_game(const Matchmaker *matchmaker, Candidate *candidate, double seconds) {
    candidate->so_far.games++;
    candidate->so_far.seconds += seconds;
    /* One slow game may be the machine's doing. */
    candidate->recent_cost =
        seconds > SLOWER * VERY_SLOW_GAME ? seconds : fmin(seconds, candidate->last_cost);
    candidate->last_cost = seconds;
    if (league_has_had_its_time(matchmaker->goal, &candidate->so_far))
        candidate->wanted = candidate->so_far.games;
    return candidate->recent_cost <= VERY_SLOW_GAME || candidate->open <= 2 * matchmaker->goal.seats ||
           (double)candidate->open * candidate->recent_cost <= SECONDS_A_TURN;
}

static int64_t games_lacking(const Candidate *candidate) {
    int64_t lacking = candidate->wanted - candidate->so_far.games - candidate->counted_on;
    return lacking > 0 ? lacking : 0;
}

/* The margin that it will have once its open games are in. A hopeless bot's is wide for ever, and is capped
 * so that a new version still comes first. */
static double urgency(const Matchmaker *matchmaker, const Candidate *candidate) {
    double games = (double)(candidate->so_far.games + candidate->counted_on) + 1;
    double cap = 2 * league_plain_margin(matchmaker->goal.seats, games);
    if (candidate->rated.games < FEWEST_LEAGUE_GAMES)
        return cap;
    return fmin(cap, candidate->rated.margin * sqrt((double)candidate->rated.games / games));
}

static bool holds_up(const Candidate *slower, const Candidate *quicker) {
    return cost(slower) > fmax(QUICK_GAME, SLOWER * cost(quicker));
}

/* A game in which a bot forfeits says little about the others. */
static bool is_sound(const Candidate *candidate) {
    return 10 * (candidate->so_far.faults + candidate->so_far.retired) <= candidate->so_far.games;
}

static bool has_room(const Matchmaker *matchmaker, const Candidate *candidate) {
    return 2 * candidate->open < (int64_t)OPEN_GAMES_A_WORKER * matchmaker->workers &&
           (double)candidate->counted_on * cost(candidate) <= OPEN_SECONDS_A_WORKER * matchmaker->workers;
}

static bool has_had_its_turn(const Candidate *candidate) {
    return candidate->turn_games >= GAMES_A_TURN ||
           (double)candidate->turn_games * cost(candidate) >= SECONDS_A_TURN;
}

static void admit(Candidate *candidate, Candidate *in_place_of) {
    candidate->is_in_lineup = true;
    candidate->turn_games = 0;
    if (in_place_of)
        in_place_of->is_in_lineup = false;
}

/* Who is where, for deciding on one change of the lineup. */
typedef struct {
    int size;
    Candidate *most_urgent, *any_rival; /* Of those outside. */
    Candidate *most_spare;              /* Of those inside that could go. */
    double its_urgency;
} Survey;

static Survey survey(Matchmaker *matchmaker) {
    Survey found = {.its_urgency = INFINITY};
    uint32_t rivals = 0;
    for (int index = 0; index < matchmaker->count; index++) {
        Candidate *each = matchmaker->all[index];
        each->is_in_lineup |= each->is_regular;
        found.size += each->is_in_lineup;
        if (each->is_in_lineup) {
            /* Below zero for those that want no games, and lowest for the longest there. */
            double claim = games_lacking(each) ? urgency(matchmaker, each) : -1 - (double)each->turn_games;
            if (!each->is_regular && (claim < 0 || has_had_its_turn(each)) && claim < found.its_urgency) {
                found.most_spare = each;
                found.its_urgency = claim;
            }
        } else if (games_lacking(each)) {
            if (!found.most_urgent || urgency(matchmaker, each) > urgency(matchmaker, found.most_urgent))
                found.most_urgent = each;
        } else if (is_sound(each) && cost(each) <= VERY_SLOW_GAME &&
                   rng_below(&matchmaker->rng, ++rivals) == 0) {
            found.any_rival = each;
        }
    }
    return found;
}

static bool change_lineup(Matchmaker *matchmaker) {
    Survey found = survey(matchmaker);
    bool has_idle_veteran = found.most_spare && found.its_urgency < 0 && has_had_its_turn(found.most_spare);
    if (found.most_urgent && found.size < LARGEST_LINEUP)
        admit(found.most_urgent, NULL);
    else if (found.most_urgent && urgency(matchmaker, found.most_urgent) > found.its_urgency)
        admit(found.most_urgent, found.most_spare);
    else if (found.any_rival && found.size < SMALLEST_LINEUP)
        admit(found.any_rival, NULL);
    else if (found.any_rival && has_idle_veteran)
        admit(found.any_rival, found.most_spare);
    else
        return false;
    return true;
}

static Candidate *most_urgent_in_lineup(const Matchmaker *matchmaker) {
    Candidate *best = NULL;
    for (int index = 0; index < matchmaker->count; index++) {
        Candidate *each = matchmaker->all[index];
        if (each->is_in_lineup && games_lacking(each) && has_room(matchmaker, each) &&
            (!best || urgency(matchmaker, each) > urgency(matchmaker, best)))
            best = each;
    }
    return best;
}

/* Where a rival is looked for, in turn. The last is only for a bot that would otherwise sit alone. */
typedef enum { AMONG_THE_NEEDY, AMONG_THE_LINEUP, AMONG_THE_BEARABLE, AMONG_ANY } Among;

static double weight(const Matchmaker *matchmaker, const Candidate *first, const Candidate *rival,
                     Among among) {
    if (among == AMONG_ANY)
        return 1;
    if (!is_sound(rival) || (cost(first) > VERY_SLOW_GAME && holds_up(first, rival) && !rival->is_house))
        return 0;
    if (among == AMONG_THE_BEARABLE)
        return cost(rival) <= VERY_SLOW_GAME;
    if (!rival->is_in_lineup || holds_up(rival, first))
        return 0;
    if (among == AMONG_THE_NEEDY)
        return has_room(matchmaker, rival) && !holds_up(first, rival) ? (double)games_lacking(rival) : 0;
    return cost(rival) <= VERY_SLOW_GAME || (games_lacking(rival) && has_room(matchmaker, rival));
}

static Candidate *draw_rival(Matchmaker *matchmaker, Candidate *const *table, int seated, Among among) {
    Candidate *drawn = NULL;
    double total = 0;
    for (int index = 0; index < matchmaker->count; index++) {
        Candidate *rival = matchmaker->all[index];
        double own = weight(matchmaker, table[0], rival, among);
        for (int seat = 0; own > 0 && seat < seated; seat++)
            own = table[seat] == rival ? 0 : own;
        total += own;
        if (own > 0 && rng_unit(&matchmaker->rng) * total <= own)
            drawn = rival;
    }
    return drawn;
}

static int64_t open_seats(const Matchmaker *matchmaker) {
    int64_t open = 0;
    for (int index = 0; index < matchmaker->count; index++)
        open += matchmaker->all[index]->open;
    return open;
}

bool matchmaker_wants_games(const Matchmaker *matchmaker) {
    for (int index = 0; matchmaker->count > 1 && index < matchmaker->count; index++)
        if (matchmaker->all[index]->wanted > matchmaker->all[index]->so_far.games)
            return true;
    return false;
}

bool matchmaker_has_games_to_come(const Matchmaker *matchmaker) {
    for (int index = 0; index < matchmaker->count; index++) {
        const Candidate *each = matchmaker->all[index];
        if (each->wanted > each->so_far.games && cost(each) <= VERY_SLOW_GAME)
            return true;
    }
    return false;
}

bool matchmaker_next_table(Matchmaker *matchmaker, Candidate *table[MAX_SEATS],
                           bool is_counted_on[MAX_SEATS]) {
    int seats = matchmaker->goal.seats;
    if (!matchmaker_wants_games(matchmaker) ||
        open_seats(matchmaker) >= (int64_t)OPEN_GAMES_A_WORKER * matchmaker->workers * seats)
        return false;
    while (change_lineup(matchmaker))
        continue;
    table[0] = most_urgent_in_lineup(matchmaker);
    if (!table[0])
        return false;
    int distinct = 1;
    for (; distinct < seats; distinct++) {
        Among among = rng_unit(&matchmaker->rng) < SHARE_OF_OPEN_SEATS ? AMONG_THE_LINEUP : AMONG_THE_NEEDY;
        Among last_resort = distinct == 1 ? AMONG_ANY : AMONG_THE_BEARABLE;
        for (table[distinct] = NULL; !table[distinct] && among <= last_resort; among++)
            table[distinct] = draw_rival(matchmaker, table, distinct, among);
        if (!table[distinct])
            break;
        table[distinct]->is_in_lineup = true;
    }
    int first_repeated = (int)rng_below(&matchmaker->rng, (uint32_t)distinct);
    for (int seat = 0; seat < seats; seat++) {
        if (seat >= distinct)
            table[seat] = table[(first_repeated + seat) % distinct];
        is_counted_on[seat] = seat == 0 || (seat < distinct && !holds_up(table[0], table[seat]));
    }
    return true;
}

void matchmaker_rest(Matchmaker *matchmaker) {
    for (int index = 0; index < matchmaker->count; index++)
        matchmaker->all[index]->is_in_lineup = false;
}

void matchmaker_free(Matchmaker *matchmaker) {
    free(matchmaker->all);
    *matchmaker = (Matchmaker){0};
}

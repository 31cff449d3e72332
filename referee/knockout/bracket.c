#include "referee/knockout/bracket.h"

#include "referee/base/memory.h"

#include <math.h>

/* Each doubling of the draw sets every seed beside the weakest one that it can still meet. */
static int seed_at(int place, int places) {
    if (places == 1)
        return 0;
    int seed = seed_at(place / 2, places / 2);
    return place % 2 ? places - 1 - seed : seed;
}

static void advance(Bracket *bracket, Match *match, int winner) {
    int index = (int)(match - bracket->matches);
    int next = (bracket->count + 1) / 2 + index / 2;
    match->winner = winner;
    if (next < bracket->count)
        bracket->matches[next].bots[index % 2] = winner;
}

void bracket_init(Bracket *bracket, int bots, int best_of) {
    *bracket = (Bracket){.best_of = best_of, .rounds = 1};
    while (1 << bracket->rounds < bots)
        bracket->rounds++;
    int places = 1 << bracket->rounds;
    bracket->matches = allocate((size_t)places - 1, sizeof *bracket->matches);
    for (int round = 1; round <= bracket->rounds; round++)
        for (int index = 0; index < places >> round; index++)
            bracket->matches[bracket->count++] =
                (Match){.round = round, .bots = {NO_BOT, NO_BOT}, .winner = NO_BOT};
    for (int place = 0; place < places; place += 2) {
        Match *match = &bracket->matches[place / 2];
        match->is_bye = seed_at(place + 1, places) >= bots;
        match->bots[0] = seed_at(place, places);
        match->bots[1] = match->is_bye ? NO_BOT : seed_at(place + 1, places);
        if (match->is_bye)
            advance(bracket, match, match->bots[0]);
    }
}

bool bracket_from_header(Bracket *bracket, const Header *header, Problem *problem) {
    int64_t best_of = 0;
    *bracket = (Bracket){0};
    if (!json_whole(json_field(header->options, "best_of"), 1, MAX_BEST_OF, &best_of) || best_of % 2 == 0 ||
        header->first_joined < 2)
        return BAD_INPUT(problem,
                         "the header is damaged: a knockout has two or more bots and an odd \"best_of\"");
    bracket_init(bracket, header->first_joined, (int)best_of);
    return true;
}

/* How many games running this side must win to be out of reach. */
static int wins_wanted(const Bracket *bracket, const Match *match, int side) {
    int shortfall = bracket->best_of - match->games - (match->wins[side] - match->wins[!side]);
    bool wins_a_tie = match->bots[side] < match->bots[!side];
    shortfall += !wins_a_tie;
    return shortfall > 0 ? (shortfall + 1) / 2 : 0;
}

/* How many more games the match will need at the least: 0 until its bots are known, and once it is decided.
 */
static int bracket_games_certain(const Bracket *bracket, const Match *match) {
    if (match->winner != NO_BOT || match->bots[0] == NO_BOT || match->bots[1] == NO_BOT)
        return 0;
    int upper = wins_wanted(bracket, match, 0);
    int lower = wins_wanted(bracket, match, 1);
    return upper < lower ? upper : lower;
}

bool bracket_add(Bracket *bracket, const Outcome *outcome) {
    if (outcome->game / bracket->best_of >= bracket->count)
        return false;
    Match *match = &bracket->matches[outcome->game / bracket->best_of];
    int game = (int)(outcome->game % bracket->best_of);
    if (game >= match->games + bracket_games_certain(bracket, match) || match->winner != NO_BOT)
        return false;
    for (int seat = 0; seat < outcome->seats; seat++)
        if (outcome->bots[seat] != match->bots[(game + seat) % 2])
            return false;
    bool has_forfeited[2] = {false, false};
    for (int index = 0; index < outcome->fault_count; index++)
        has_forfeited[(game + outcome->faults[index].seat) % 2] = true;
    match->games++;
    match->forfeits[0] += has_forfeited[0];
    match->forfeits[1] += has_forfeited[1];
    if (outcome->winner != NO_SEAT)
        match->wins[outcome->bots[outcome->winner] == match->bots[1]]++;
    for (int side = 0; side < 2; side++)
        if (wins_wanted(bracket, match, side) == 0)
            advance(bracket, match, match->bots[side]);
    return true;
}

void bracket_free(Bracket *bracket) {
    free(bracket->matches);
    *bracket = (Bracket){0};
}

void match_describe(Text *out, const Match *match, const char *const names[2]) {
    int won = match->winner == match->bots[1];
    if (match->wins[0] == match->wins[1]) {
        text_printf(out, "%s goes ahead of %s as the better seed: ", names[won], names[!won]);
        if (match->wins[0] == 0)
            text_add(out, "both forfeited every game");
        else
            text_printf(out, "each won %d, and both forfeited %d", match->wins[0],
                        match->games - 2 * match->wins[0]);
    } else {
        text_printf(out, "%s beats %s %d to %d", names[won], names[!won], match->wins[won],
                    match->wins[!won]);
        if (match->forfeits[!won] > 0)
            text_printf(out, "; %s forfeited %d", names[!won], match->forfeits[!won]);
    }
    text_add_char(out, '.');
}

double bracket_match_chance(int best_of, double share) {
    double chance = 0;
    for (int wins = best_of / 2 + 1; wins <= best_of; wins++) {
        int losses = best_of - wins;
        double ways = lgamma(best_of + 1) - lgamma(wins + 1) - lgamma(losses + 1);
        chance += exp(ways + wins * log(share) + losses * log(1 - share));
    }
    return fmin(chance, 1);
}

/* The match that has had the fewest games, of those that want more, so that a round's matches go side by
 * side. */
static int neediest_match(const Knockout *knockout) {
    const Bracket *bracket = &knockout->bracket;
    int neediest = -1;
    for (int index = 0; index < bracket->count; index++) {
        const Match *match = &bracket->matches[index];
        if (knockout->ordered[index] < match->games + bracket_games_certain(bracket, match) &&
            (neediest < 0 || knockout->ordered[index] < knockout->ordered[neediest]))
            neediest = index;
    }
    return neediest;
}

static SchedulerAnswer next_order(Scheduler *scheduler, Order *order) {
    Knockout *knockout = (Knockout *)scheduler;
    if (knockout->beaten_count > 0) {
        *order = (Order){.kind = ORDER_LEAVE, .bot = knockout->beaten[--knockout->beaten_count]};
        return SCHEDULER_ORDER;
    }
    int index = neediest_match(knockout);
    if (index < 0)
        return bracket_winner(&knockout->bracket) == NO_BOT ? SCHEDULER_WAIT : SCHEDULER_DONE;
    const Match *match = &knockout->bracket.matches[index];
    int game = knockout->ordered[index]++;
    int64_t number = bracket_game_number(&knockout->bracket, match, game);
    *order = (Order){.kind = ORDER_PLAY, .fixture = {.number = number, .block = number, .deal = number}};
    for (int seat = 0; seat < knockout->seats; seat++)
        order->fixture.bots[seat] = match->bots[(game + seat) % 2];
    return SCHEDULER_ORDER;
}

static void tell(Scheduler *scheduler, const Outcome *outcome) {
    Knockout *knockout = (Knockout *)scheduler;
    if (!bracket_add(&knockout->bracket, outcome))
        return;
    const Match *match = &knockout->bracket.matches[outcome->game / knockout->bracket.best_of];
    if (match->winner != NO_BOT)
        knockout->beaten[knockout->beaten_count++] = match->bots[match->winner == match->bots[0]];
}

void knockout_init(Knockout *knockout, int bots, int best_of, int seats) {
    *knockout = (Knockout){.scheduler = {.next = next_order, .tell = tell}, .seats = seats};
    bracket_init(&knockout->bracket, bots, best_of);
    knockout->ordered = allocate((size_t)knockout->bracket.count, sizeof *knockout->ordered);
    knockout->beaten = allocate((size_t)bots, sizeof *knockout->beaten);
}

void knockout_free(Knockout *knockout) {
    bracket_free(&knockout->bracket);
    free(knockout->ordered);
    free(knockout->beaten);
}

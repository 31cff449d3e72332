#include "referee/knockout/scheduler.h"

#include "referee/base/memory.h"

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
    Fixture fixture = {.number = number,
                       .block = number,
                       .deal = number,
                       .bots = {match->bots[game % 2], match->bots[1 - game % 2]}};
    *order = (Order){.kind = ORDER_PLAY, .fixture = fixture};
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

void knockout_init(Knockout *knockout, int bots, int best_of) {
    *knockout = (Knockout){.scheduler = {.next = next_order, .tell = tell}};
    bracket_init(&knockout->bracket, bots, best_of);
    knockout->ordered = allocate((size_t)knockout->bracket.count, sizeof *knockout->ordered);
    knockout->beaten = allocate((size_t)bots, sizeof *knockout->beaten);
}

void knockout_free(Knockout *knockout) {
    bracket_free(&knockout->bracket);
    free(knockout->ordered);
    free(knockout->beaten);
}

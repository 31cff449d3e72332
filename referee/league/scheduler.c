#include "referee/league/scheduler.h"

#include "referee/base/memory.h"
#include "referee/settings/settings.h"
#include "referee/tournament/schedule/dealing.h"

static bool is_first_place(const OpenBlock *block, int place) {
    for (int earlier = 0; earlier < place; earlier++)
        if (block->table[earlier] == block->table[place])
            return false;
    return true;
}

static void count_open(OpenBlock *block, int seats, int games) {
    block->unplayed += games;
    for (int place = 0; place < seats; place++) {
        block->table[place]->open += is_first_place(block, place) ? games : 0;
        block->table[place]->counted_on += block->is_counted_on[place] ? games : 0;
    }
}

/* Games name their bots, so a file can hold only one version of each name. */
static bool needs_new_file(const LeagueScheduler *league, const Candidate *candidate) {
    for (int bot = 0; !candidate->bot && bot < league->bot_count; bot++)
        if (same_string(league->bots[bot]->name, candidate->name))
            return true;
    return false;
}

static bool open_block(LeagueScheduler *league) {
    int seats = league->matchmaker->goal.seats;
    OpenBlock block = {.number = league->blocks};
    if (!matchmaker_next_table(league->matchmaker, block.table, block.is_counted_on))
        return false;
    for (int place = 0; place < seats; place++)
        league->is_full |= needs_new_file(league, block.table[place]);
    if (league->is_full)
        return false;
    count_open(&block, seats, seats);
    for (int place = 0; place < seats; place++) {
        block.table[place]->owes_a_block = false;
        block.table[place]->turn_games += is_first_place(&block, place) ? seats : 0;
        league->seating[place] = place;
    }
    shuffle(&league->matchmaker->rng, league->seating, seats);
    APPEND(league->open, league->open_count, block);
    league->latest = block;
    league->blocks++;
    return true;
}

static bool order_leave(LeagueScheduler *league, Order *order) {
    for (int bot = 0; bot < league->bot_count; bot++)
        if (league->bots[bot]->has_joined && !league->bots[bot]->is_in_lineup) {
            league->bots[bot]->has_joined = false;
            *order = (Order){.kind = ORDER_LEAVE, .bot = bot};
            return true;
        }
    return false;
}

static bool order_join(LeagueScheduler *league, Order *order) {
    for (int place = 0; place < league->matchmaker->goal.seats; place++) {
        Candidate *candidate = league->latest.table[place];
        if (candidate->has_joined)
            continue;
        if (!candidate->bot) {
            APPEND(league->bots, league->bot_count, candidate);
            candidate->bot = league->bot_count;
        }
        candidate->has_joined = true;
        *order = (Order){.kind = ORDER_JOIN, .bot = candidate->bot - 1};
        return true;
    }
    return false;
}

static void order_game(LeagueScheduler *league, Order *order) {
    int seats = league->matchmaker->goal.seats;
    int64_t game = league->ordered++;
    *order = (Order){
        .kind = ORDER_PLAY,
        .fixture = {
            .number = game, .block = league->latest.number, .deal = game, .measures_seat_luck = true}};
    for (int seat = 0; seat < seats; seat++)
        order->fixture.bots[seat] = league->latest.table[league->seating[(seat + game) % seats]]->bot - 1;
}

static SchedulerAnswer next(Scheduler *scheduler, Order *order) {
    LeagueScheduler *league = (LeagueScheduler *)scheduler;
    if (league->ordered == league->blocks * league->matchmaker->goal.seats) {
        league->is_full |= league->ordered >= GAMES_A_LEAGUE_FILE || league->bot_count > MAX_BOTS - MAX_SEATS;
        if (league->is_full)
            return SCHEDULER_DONE;
        if (order_leave(league, order))
            return SCHEDULER_ORDER;
        if (!open_block(league))
            return league->is_full ? SCHEDULER_DONE : SCHEDULER_WAIT;
    }
    if (!order_join(league, order))
        order_game(league, order);
    return SCHEDULER_ORDER;
}

static void tell(Scheduler *scheduler, const Outcome *outcome) {
    LeagueScheduler *league = (LeagueScheduler *)scheduler;
    for (int seat = 0; seat < outcome->seats; seat++) {
        int bot = outcome->bots[seat];
        double seconds = 0;
        for (int other = seat; other < outcome->seats; other++)
            seconds += outcome->bots[other] == bot ? (double)outcome->think_us[other] / 1e6 : 0;
        /* Orders cannot be taken back, except by ending the file. */
        if (is_first_seat(outcome->bots, seat) &&
            !matchmaker_count_game(league->matchmaker, league->bots[bot], seconds))
            league->is_full = true;
    }
    for (int index = 0; index < outcome->fault_count; index++) {
        const SeatFault *fault = &outcome->faults[index];
        Evidence *so_far = &league->bots[outcome->bots[fault->seat]]->so_far;
        *(fault->kind == FAULT_RETIRED ? &so_far->retired : &so_far->faults) += 1;
    }
    for (int index = 0; index < league->open_count; index++) {
        OpenBlock *block = &league->open[index];
        if (block->number != outcome->block)
            continue;
        count_open(block, outcome->seats, -1);
        if (block->unplayed == 0)
            *block = league->open[--league->open_count];
        break;
    }
}

void league_scheduler_open(LeagueScheduler *league, Matchmaker *matchmaker) {
    *league = (LeagueScheduler){.scheduler = {.next = next, .tell = tell}, .matchmaker = matchmaker};
}

void league_scheduler_close(LeagueScheduler *league) {
    for (int index = 0; index < league->open_count; index++)
        count_open(&league->open[index], league->matchmaker->goal.seats, -league->open[index].unplayed);
    for (int bot = 0; bot < league->bot_count; bot++) {
        league->bots[bot]->bot = 0;
        league->bots[bot]->has_joined = false;
    }
    free(league->open);
    free(league->bots);
    *league = (LeagueScheduler){0};
}

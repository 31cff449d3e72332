#include "referee/standings/run_tally.h"

#include "engine/model/luck.h"
#include "referee/base/memory.h"

_Static_assert((int)MAX_SEATS <= (int)LARGEST_TABLE, "the ratings must take any table");

void run_admit_bots(Run *run, const Header *header) {
    if (run->bot_count >= header->field.count)
        return;
    run->bots = reallocate(run->bots, (size_t)header->field.count, sizeof *run->bots);
    while (run->bot_count < header->field.count)
        run->bots[run->bot_count++] = (BotTally){0};
}

static void count_seats(Run *run, const Outcome *outcome, const GameFacts *facts, const double *luck) {
    for (int seat = 0; seat < outcome->seats; seat++) {
        BotTally *bot = &run->bots[outcome->bots[seat]];
        bot->games += is_first_seat(outcome->bots, seat);
        bot->wins += seat == outcome->winner;
        bot->seats++;
        bot->score += outcome->totals[seat];
        bot->rounds += facts->rounds;
        bot->busts += facts->busts[seat];
        bot->decisions += facts->decisions[seat];
        bot->think_us += (double)outcome->think_us[seat];
        bot->luck += luck ? luck[seat] : 0;
        bot->luck_squares += luck ? luck[seat] * luck[seat] : 0;
        run->decisions += facts->decisions[seat];
    }
}

void run_count_game(Run *run, const Outcome *outcome, const GameFacts *facts, const Rules *find_luck_by) {
    CountedGame game = {outcome->bots, outcome->winner, 0,
                        outcome->has_seat_luck ? outcome->seat_luck : NULL};
    double found_luck[MAX_SEATS];
    if (!game.luck && find_luck_by) {
        luck_of_record(find_luck_by, outcome->seats, outcome->record, outcome->record_length, 0, found_luck);
        game.luck = found_luck;
    }
    run->games++;
    run->games_with_luck += game.luck != NULL;
    count_seats(run, outcome, facts, game.luck);
    FOR_EACH (const SeatFault, fault, outcome->faults, outcome->fault_count) {
        run->bots[outcome->bots[fault->seat]].faults[fault->kind]++;
        game.forfeits |= 1U << fault->seat;
    }
    if (outcome->winner != NO_SEAT && !run->is_unrated)
        counts_add(&run->counts, &game, 1);
}

void run_free(Run *run) {
    free(run->id);
    free(run->bots);
    counts_free(&run->counts);
    game_set_free(&run->seen);
    *run = (Run){0};
}

void tally_add(BotTally *sum, const BotTally *more) {
    sum->games += more->games;
    sum->wins += more->wins;
    sum->seats += more->seats;
    sum->score += more->score;
    sum->rounds += more->rounds;
    sum->busts += more->busts;
    sum->decisions += more->decisions;
    sum->think_us += more->think_us;
    for (FaultKind kind = 0; kind < FAULT_KINDS; kind++)
        sum->faults[kind] += more->faults[kind];
    sum->luck += more->luck;
    sum->luck_squares += more->luck_squares;
    sum->shared.pairs += more->shared.pairs;
    sum->shared.wins += more->shared.wins;
    sum->shared.both_won += more->shared.both_won;
}

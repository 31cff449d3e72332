/* A run whose scheduler gives every kind of order, for tests/e2e/test_orders.py.
 *
 *     every_order RESULTS JOBS HOUSE-BOT GUEST-BOT...
 *
 * Each guest in turn joins, plays some duels with the house bot, has the second round of each played again
 * from its record, and leaves. The first guest then comes back. Every stage waits for the one before, and a
 * RESULTS that exists is resumed. */
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/results/outcome_queue.h"
#include "referee/roster/prepare.h"
#include "referee/tournament/resume.h"

#include <sodium.h>

enum { HOUSE = 0, DUELS = 6, JOIN_STEP = 0, LEAVE_STEP = 2 * DUELS + 1 };

typedef struct {
    Scheduler scheduler;
    Field guests;
    Rules rules;
    int visit, step;
    int64_t ordered, told;
    OutcomeQueue outcomes;
} Visits;

/* Where the second round starts, or the card after that for an odd game: a prefix may end within a round. */
static size_t prefix_length(const Rules *rules, const Outcome *duel) {
    Replay replay;
    replay_start(&replay, rules, duel);
    while (replay.game.round == 1)
        replay_apply(&replay, replay_peek(&replay, duel));
    return replay.at + (size_t)(duel->game % 2);
}

static SchedulerAnswer next_order(Scheduler *scheduler, Order *order) {
    Visits *visits = (Visits *)scheduler;
    if (visits->visit > visits->guests.count)
        return SCHEDULER_DONE;
    int guest = 1 + visits->visit % visits->guests.count;
    int step = visits->step;
    bool is_replay = step > DUELS && step < LEAVE_STEP;
    if ((step == JOIN_STEP || step == DUELS + 1) && visits->told < visits->ordered)
        return SCHEDULER_WAIT;
    visits->step = step == LEAVE_STEP ? JOIN_STEP : step + 1;
    visits->visit += step == LEAVE_STEP;
    *order = (Order){.kind = step == JOIN_STEP    ? ORDER_JOIN
                             : step == LEAVE_STEP ? ORDER_LEAVE
                                                  : ORDER_PLAY,
                     .bot = guest};
    if (order->kind != ORDER_PLAY)
        return SCHEDULER_ORDER;

    int64_t number = visits->ordered++;
    order->fixture = (Fixture){.number = number,
                               .block = number,
                               .deal = 1000 + number,
                               .bots = {guest, HOUSE},
                               .measures_seat_luck = true};
    const Outcome *duel = is_replay ? outcome_queue_peek(&visits->outcomes, number - DUELS) : NULL;
    if (duel && duel->fault_count == 0) {
        order->fixture.deal = duel->deal;
        order->fixture.prefix = duel->record;
        order->fixture.prefix_length = prefix_length(&visits->rules, duel);
        order->fixture.is_round_only = true;
    }
    return SCHEDULER_ORDER;
}

static void tell(Scheduler *scheduler, const Outcome *outcome) {
    Visits *visits = (Visits *)scheduler;
    outcome_queue_add(&visits->outcomes, outcome);
    visits->told++;
}

static void lay_out(Tournament *tournament) {
    Visits *visits = tournament->context;
    tournament->scheduler = &visits->scheduler;
    tournament->planned = tournament->settings.games = (int64_t)2 * DUELS * (visits->guests.count + 1);
    tournament->settings.seats = 2;
    visits->rules = settings_rules(&tournament->settings);
}

static const Bot *provide_bot(Tournament *tournament, int bot, Problem *problem) {
    (void)problem;
    return &((Visits *)tournament->context)->guests.at[bot - 1];
}

static bool set_up(Tournament *tournament, Visits *visits, char **words, Problem *problem) {
    Settings *settings = &tournament->settings;
    tournament->settings.resume = path_is_file(words[0]) ? copy_string(words[0]) : NULL;
    if (tournament->settings.resume && !resume_open(tournament, NULL, problem))
        return false;
    if (!tournament_is_resumed(tournament)) {
        settings->out = copy_string(words[0]);
        settings->seed = copy_string("every order");
        settings->move_ms = settings->startup_ms = 120000;
    }
    settings->jobs = strtol(words[1], NULL, 10);
    for (char **bot = words + 2; *bot; bot++)
        if (!field_add_text(bot == words + 2 ? &tournament->field : &visits->guests, *bot, problem))
            return false;
    return field_name_all(&tournament->field, problem) && field_name_all(&visits->guests, problem) &&
           tournament_prepare(tournament, problem) &&
           field_prepare(&visits->guests, settings, &(Words){0}, problem);
}

int main(int argc, char **argv) {
    if (argc < 5 || sodium_init() < 0)
        return EXIT_USAGE;
    Visits visits = {.scheduler = {.next = next_order, .tell = tell}};
    Tournament tournament = {.kind = &RUN_TUNING,
                             .settings = settings_default(),
                             .lay_out = lay_out,
                             .provide_bot = provide_bot,
                             .most_bots = argc,
                             .context = &visits};
    Problem problem;
    bool ok = set_up(&tournament, &visits, argv + 1, &problem) && tournament_start(&tournament, &problem) &&
              tournament_play(&tournament, &problem);
    tournament_free(&tournament);
    field_free(&visits.guests);
    outcome_queue_free(&visits.outcomes);
    return ok ? EXIT_DONE : problem_report(&problem);
}

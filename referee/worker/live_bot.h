/* The referee's side of the protocol with one bot, over a process that is replaced after each fault. */
#ifndef FLIP7_WORKER_LIVE_BOT_H
#define FLIP7_WORKER_LIVE_BOT_H

#include "engine/game/question.h"
#include "referee/process/worker_loop.h"
#include "referee/results/outcome.h"
#include "referee/roster/bot.h"
#include "referee/settings/settings.h"
#include "referee/worker/bot_health.h"
#include "referee/worker/reply.h"

/* Set the first five fields and zero the rest. What they point to must outlive the bot. */
typedef struct {
    WorkerLoop *loop;
    const Bot *roster_bot;
    const Settings *settings; /* For the greeting and the clocks. */
    int seats;
    bool echoes; /* Shows its debug output on standard error. */

    Process process;
    bool is_ready;
    Capabilities capabilities;
    int generation;                        /* How many processes it has had. */
    int64_t questions_sent, answers_heard; /* By this process. */
    int start_error;
    int64_t start_time; /* How long its latest good start took. */
    bool missed_batch;  /* Its input was closed before the latest questions were written. */

    /* Set by a call that fails, which has then stopped the process. */
    FaultKind fault;
    Text detail;
    int64_t time_lost; /* In waiting for the answer. */
} LiveBot;

static inline int64_t bot_move_ms(const LiveBot *bot) {
    return bot->roster_bot->clocks.has_move ? bot->roster_bot->clocks.move_ms : bot->settings->move_ms;
}

static inline int64_t bot_bank_ms(const LiveBot *bot) {
    return bot->roster_bot->clocks.has_bank ? bot->roster_bot->clocks.bank_ms : bot->settings->bank_ms;
}

/* One question of a batch. */
typedef struct {
    const Game *game;
    Envelope envelope; /* bot_ask sets `id` and `more`. */
    Move move;
    Reading time;
    size_t offset; /* Where its line began in the outbox. */
} Asking;

/* Starts a process and greets it, unless one is running. Several bots can be starting at once. */
void bot_launch(LiveBot *bot);

/* Launches it if need be, and waits for `ready`. */
bool bot_await_ready(LiveBot *bot);

/* Appends lines that need no answer, such as events, to go out before the next question. */
static inline Text *bot_outbox(LiveBot *bot) {
    return &bot->process.outbox;
}

/* Writes the next question of a batch, with `more` still to come, to the outbox of a ready bot. */
void bot_ask(LiveBot *bot, Asking *asking, int more);

/* Sends the batch and waits for its answers. Returns how many came. If that is not all, the process is
 * stopped and `fault` tells why; it is FAULT_NONE if the process had left before that question. */
int bot_hear_batch(LiveBot *bot, Asking *batch, int count);

/* Counts the latest fault, which forfeits that game, towards retirement, and may tell the bot's log. */
void bot_charge_fault(LiveBot *bot, BotHealth *health, int64_t game);

void live_bot_free(LiveBot *bot);

#endif

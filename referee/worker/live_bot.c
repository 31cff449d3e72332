#include "referee/worker/live_bot.h"

#include "engine/game/messages.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"
#include "referee/process/failure.h"

#include <errno.h>
#include <stdlib.h>

#define EXIT_PATIENCE (500 * MILLISECOND)
#define TIME_TO_GROW (10 * MILLISECOND)

static int64_t allowance(const LiveBot *bot, int64_t milliseconds) {
    return bot->settings->no_clock ? UNLIMITED : milliseconds * MILLISECOND;
}

static void stop(LiveBot *bot, FaultKind fault) {
    bot->time_lost = now() - bot->process.clock.started;
    process_stop(&bot->process);
    bot->is_ready = false;
    bot->fault = fault;
}

static void fail_by_timeout(LiveBot *bot, int64_t limit_ms) {
    size_t unfinished = 0;
    process_unfinished_line(&bot->process, &unfinished);
    failure_tell_timeout(&bot->detail, &bot->process, bot->is_ready, limit_ms, bot->settings->logs_verdicts);
    stop(bot, FAULT_TIMEOUT);
    if (unfinished == 0)
        failure_tell_last_line(&bot->detail, &bot->process);
}

static void fail_by_crash(LiveBot *bot) {
    bool has_exited = bot->process.limits.breach || process_await_exit(&bot->process, EXIT_PATIENCE);
    bool was_ready = bot->is_ready;
    stop(bot, FAULT_CRASH);
    failure_tell_crash(&bot->detail, &bot->process, was_ready, has_exited, bot->settings->logs_verdicts);
}

static void fail_unheard(LiveBot *bot, Heard heard, int64_t limit_ms) {
    if (heard == HEARD_TIMEOUT) {
        fail_by_timeout(bot, limit_ms);
    } else if (heard == HEARD_END) {
        fail_by_crash(bot);
    } else {
        failure_tell_long_line(&bot->detail, &bot->process);
        stop(bot, FAULT_INVALID);
    }
}

/* False if the reply settles the matter, for good or ill. */
static bool set_aside(LiveBot *bot, Reply reply, const char *line, size_t length) {
    if (reply == REPLY_ASIDE)
        log_debug_line(&bot->process.log, line, length);
    else if (reply == REPLY_INVALID)
        stop(bot, FAULT_INVALID);
    return reply == REPLY_ASIDE;
}

/* An answer from a bot that is over a limit does not count. A quick one had no time to get there. */
static bool kept_to_limits(LiveBot *bot, Reading time) {
    if (!bot->process.limits.breach && (time.elapsed < TIME_TO_GROW || process_enforce_limits(&bot->process)))
        return true;
    fail_by_crash(bot);
    return false;
}

/* One that was killed between its turns for passing a limit has not left: it fails its next question. */
static bool has_left(const LiveBot *bot) {
    return process_has_ended(&bot->process) && !bot->process.limits.breach;
}

void bot_launch(LiveBot *bot) {
    Process *process = &bot->process;
    if (bot->is_ready && has_left(bot))
        stop(bot, FAULT_NONE);
    if (process->is_running)
        return;
    const Settings *settings = bot->settings;
    LogTarget log = {bot->roster_bot->log, bot->echoes ? bot->roster_bot->name : NULL, settings->transcript};
    bot->generation++;
    bot->questions_sent = bot->answers_heard = 0;
    bot->start_error = process_start(process, &bot->loop->processes, &bot->roster_bot->launch, log);
    if (bot->start_error)
        return;
    Rules rules = settings_rules(settings);
    Text *outbox = bot_outbox(bot);
    text_end_at(outbox, hello_write(text_room(outbox, WIRE_LINE_SIZE), &rules, bot->seats, bot_move_ms(bot)));
    process_start_clock(process, allowance(bot, settings->startup_ms));
    process_send(process);
}

static const char *start_cure(int error) {
    if (error == ENOEXEC)
        return "; give it a #! line, or put its interpreter before it";
    return error == ENOENT ? "; the file, its folder or the interpreter that it names is missing" : "";
}

static bool greet(LiveBot *bot) {
    bot_launch(bot);
    text_clear(&bot->detail);
    if (bot->start_error) {
        bot->fault = FAULT_CRASH;
        bot->time_lost = 0;
        text_printf(&bot->detail, "it cannot be run: %s%s", strerror(bot->start_error),
                    start_cure(bot->start_error));
        return false;
    }
    char *line = NULL;
    size_t length = 0;
    Reply reply = REPLY_ASIDE;
    do {
        Heard heard = process_await_line(&bot->process, &line, &length);
        if (heard != HEARD_LINE) {
            fail_unheard(bot, heard, bot->settings->startup_ms);
            return false;
        }
        reply = reply_to_hello(line, length, &bot->capabilities, &bot->detail);
    } while (set_aside(bot, reply, line, length));
    Reading time = process_stop_clock(&bot->process, UNLIMITED);
    bot->start_time = time.elapsed;
    bot->is_ready = reply == REPLY_GOOD && kept_to_limits(bot, time);
    if (bot->is_ready)
        process_look_at(&bot->process);
    return bot->is_ready;
}

bool bot_await_ready(LiveBot *bot) {
    return (bot->is_ready && !has_left(bot)) || greet(bot);
}

void bot_ask(LiveBot *bot, Asking *asking, int more) {
    Text *outbox = bot_outbox(bot);
    asking->envelope.id = ++bot->questions_sent;
    asking->envelope.more = more;
    asking->offset = outbox->length;
    asking->time = (Reading){0};
    text_end_at(outbox, question_write(text_room(outbox, WIRE_LINE_SIZE), &asking->envelope, asking->game));
}

/* A process may leave between questions, but the next one may be on its way before that shows. It left in
 * time if the question could not be written, or if it exited cleanly without reading it. */
static bool left_in_time(LiveBot *bot, size_t unanswered_bytes) {
    Process *process = &bot->process;
    if (bot->answers_heard == 0 || process->limits.breach || !process_await_exit(process, EXIT_PATIENCE))
        return false;
    /* While we hold a gauge on its input no write fails, so there its exit need not be clean. */
    bool is_plausible = process->status == 0 || process->child.input_gauge >= 0;
    return bot->missed_batch || (is_plausible && process_left_unread(process, unanswered_bytes));
}

static bool hear_answer(LiveBot *bot, Asking *asking, size_t unanswered_bytes) {
    Process *process = &bot->process;
    char *line = NULL;
    size_t length = 0;
    Reply reply = REPLY_ASIDE;
    do {
        Heard heard = HEARD_LINE;
        if (!process_take_line(process, &line, &length)) {
            if (!process->clock_runs)
                process_start_clock(process, allowance(bot, asking->envelope.time_ms));
            heard = process_await_line(process, &line, &length);
        }
        if (heard == HEARD_END && left_in_time(bot, unanswered_bytes))
            stop(bot, FAULT_NONE);
        else if (heard != HEARD_LINE)
            fail_unheard(bot, heard, asking->envelope.time_ms);
        if (heard != HEARD_LINE)
            return false;
        reply =
            reply_to_question(line, length, asking->envelope.id, asking->game, &asking->move, &bot->detail);
    } while (set_aside(bot, reply, line, length));
    asking->time = process_stop_clock(process, allowance(bot, bot_move_ms(bot)));
    return reply == REPLY_GOOD && kept_to_limits(bot, asking->time);
}

int bot_hear_batch(LiveBot *bot, Asking *batch, int count) {
    Process *process = &bot->process;
    size_t batch_end = process->outbox.length;
    text_clear(&bot->detail);
    process_start_clock(process, allowance(bot, batch[0].envelope.time_ms));
    process_send(process);
    bot->missed_batch = process->input_closed;
    int heard = 0;
    for (; heard < count && hear_answer(bot, &batch[heard], batch_end - batch[heard].offset); heard++)
        bot->answers_heard++;
    return heard;
}

static void log_fault(LiveBot *bot, int64_t game) {
    const char *detail = text_string(&bot->detail);
    SCOPED char *verdict = format_string("forfeits game %lld (%s): %.*s", (long long)game,
                                         fault_name(bot->fault), failure_length_unquoted(detail), detail);
    log_verdict(&bot->process.log, verdict);
}

void bot_charge_fault(LiveBot *bot, BotHealth *health, int64_t game) {
    /* A timeout counts as a second even on a shorter clock, so that the same bots are retired at any speed.
     */
    int64_t lost = bot->fault == FAULT_TIMEOUT ? most_of(bot->time_lost, SECOND) : bot->time_lost;
    health_note_time_lost(health, lost + bot->start_time);
    health_note_fault(health);
    if (!bot->settings->logs_verdicts)
        return;
    log_fault(bot, game);
    if (health->is_retired)
        log_verdict(&bot->process.log,
                    "retired after too many faults: it forfeits its remaining games unasked");
}

void live_bot_free(LiveBot *bot) {
    process_free(&bot->process);
    text_free(&bot->detail);
}

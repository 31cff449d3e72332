#include "referee/worker/bot.h"

#include "engine/wire/messages.h"
#include "referee/base/now.h"
#include "referee/base/quote.h"

#include <errno.h>
#include <sys/wait.h>

#define EXIT_PATIENCE (500 * MILLISECOND)
enum { LOG_LINES_SHOWN = 8, LONGEST_QUOTED = 200 };

static int64_t allowance(const Bot *bot, int64_t milliseconds) {
    return bot->settings->no_clock ? UNLIMITED : milliseconds * MILLISECOND;
}

static void stop(Bot *bot, FaultKind fault) {
    process_stop(&bot->process);
    bot->is_ready = false;
    bot->fault = fault;
}

static void fail_by_timeout(Bot *bot, int64_t limit_ms) {
    Text *detail = &bot->detail;
    size_t length = 0;
    const char *unfinished = process_unfinished_line(&bot->process, &length);
    text_printf(detail, "no answer%s came within %lld ms", bot->is_ready ? "" : " to the greeting",
                (long long)limit_ms);
    if (length > 0) {
        text_add(detail, "; an answer must end with a line break, and none followed ");
        quote_excerpt(detail, unfinished, length, LONGEST_QUOTED);
    } else if (bot->is_ready) {
        text_add(detail,
                 "; it is too slow (see --move-ms), is stuck, or does not flush its output after each line");
    } else {
        text_add(detail,
                 "; a bot must print {\"type\":\"ready\"} and flush its output after each line (if it "
                 "is only slow to start, raise --startup-ms)");
    }
    stop(bot, FAULT_TIMEOUT);
    if (length == 0 && bot->process.log.recent.length > 0) {
        text_add(detail, ". The last line that it logged:");
        log_quote_end(&bot->process.log, detail, 1, "    ");
    }
}

/* Not if it exited by itself and told of some other cause, as a traceback does. */
static bool may_lack_memory(const Process *process) {
    const char *said = text_string(&process->log.recent);
    return WIFSIGNALED(process->status) || WEXITSTATUS(process->status) > EXIT_SIGNAL_BASE || !said[0] ||
           strstr(said, "MemoryError") || strcasestr(said, "out of memory") || strcasestr(said, "alloc");
}

static void fail_by_crash(Bot *bot) {
    Process *process = &bot->process;
    Text *detail = &bot->detail;
    bool has_exited = process_await_exit(process, EXIT_PATIENCE);
    bool was_ready = bot->is_ready;
    stop(bot, FAULT_CRASH);
    text_add(detail, "it ");
    if (has_exited)
        child_describe_end(detail, process->status, process->launch->is_wrapped);
    else
        text_add(detail, "closed its standard output");
    text_add(detail, was_ready ? "" : " before it answered the greeting");
    if (process->over_limit)
        text_printf(detail, ", for passing the limit on %s", process->over_limit);
    if (process->launch->memory_mb && has_exited && process->status != 0)
        text_printf(detail, "; %s memory limit of %lld MB (--memory-mb)",
                    !process->over_limit && may_lack_memory(process) ? "a likely cause is the"
                                                                     : "it runs under a",
                    (long long)process->launch->memory_mb);
    if (process->log.recent.length > 0) {
        text_add(detail, ". The end of its standard error:");
        log_quote_end(&process->log, detail, LOG_LINES_SHOWN, "    ");
    }
}

static void fail_by_long_line(Bot *bot) {
    size_t length = 0;
    const char *line = process_unfinished_line(&bot->process, &length);
    text_add(&bot->detail, "it sent a line longer than the limit of 64 KiB, which starts ");
    quote_excerpt(&bot->detail, line, length, LONGEST_QUOTED / 4);
    stop(bot, FAULT_INVALID);
}

static void fail_unheard(Bot *bot, Heard heard, int64_t limit_ms) {
    if (heard == HEARD_TIMEOUT)
        fail_by_timeout(bot, limit_ms);
    else if (heard == HEARD_END)
        fail_by_crash(bot);
    else
        fail_by_long_line(bot);
}

/* False if the reply settles the matter, for good or ill. */
static bool set_aside(Bot *bot, Reply reply, const char *line, size_t length) {
    if (reply == REPLY_ASIDE)
        log_debug_line(&bot->process.log, line, length);
    else if (reply == REPLY_INVALID)
        stop(bot, FAULT_INVALID);
    return reply == REPLY_ASIDE;
}

void bot_launch(Bot *bot) {
    Process *process = &bot->process;
    if (bot->is_ready && process_has_ended(process))
        stop(bot, FAULT_NONE);
    if (process->is_running)
        return;
    const Settings *settings = bot->settings;
    LogTarget log = {bot->entrant->log, bot->echoes ? bot->entrant->name : NULL, settings->transcript};
    bot->generation++;
    bot->questions_sent = bot->answers_heard = 0;
    bot->start_error = process_start(process, bot->host, &bot->entrant->launch, log);
    if (bot->start_error)
        return;
    Rules rules = settings_rules(settings);
    Text *outbox = bot_outbox(bot);
    text_end_at(outbox,
                hello_write(text_room(outbox, WIRE_LINE_SIZE), &rules, bot->seats, settings->move_ms));
    process_start_clock(process, allowance(bot, settings->startup_ms));
    process_send(process);
}

static const char *start_cure(int error) {
    if (error == ENOEXEC)
        return "; give it a #! line, or put its interpreter before it";
    return error == ENOENT ? "; the file, its folder or the interpreter that it names is missing" : "";
}

bool bot_await_ready(Bot *bot) {
    if (bot->is_ready && !process_has_ended(&bot->process))
        return true;
    bot_launch(bot);
    text_clear(&bot->detail);
    if (bot->start_error) {
        bot->fault = FAULT_CRASH;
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
        reply = reply_to_hello(line, length, &bot->wishes, &bot->detail);
    } while (set_aside(bot, reply, line, length));
    process_stop_clock(&bot->process, UNLIMITED);
    bot->is_ready = reply == REPLY_GOOD;
    return bot->is_ready;
}

void bot_ask(Bot *bot, Asking *asking, int more) {
    Text *outbox = bot_outbox(bot);
    asking->envelope.id = ++bot->questions_sent;
    asking->envelope.more = more;
    asking->offset = outbox->length;
    asking->time = (Reading){0};
    text_end_at(outbox, question_write(text_room(outbox, WIRE_LINE_SIZE), &asking->envelope, asking->game));
}

/* A process may leave between questions, but the next one may be on its way before that shows. It left in
 * time if the question could not be written, or if it exited cleanly without reading it. */
static bool left_in_time(Bot *bot, size_t unanswered_bytes) {
    Process *process = &bot->process;
    if (bot->answers_heard == 0 || process->over_limit || !process_await_exit(process, EXIT_PATIENCE))
        return false;
    return bot->missed_batch || (process->status == 0 && process_unread(process) >= unanswered_bytes);
}

static bool hear_answer(Bot *bot, Asking *asking, size_t unanswered_bytes) {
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
    asking->time = process_stop_clock(process, allowance(bot, bot->settings->move_ms));
    return reply == REPLY_GOOD;
}

int bot_hear_batch(Bot *bot, Asking *batch, int count) {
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

void bot_free(Bot *bot) {
    process_free(&bot->process);
    text_free(&bot->detail);
}

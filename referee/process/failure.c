#include "referee/process/failure.h"

#include "referee/base/quote.h"
#include "referee/process/hidden_files.h"

#include <sys/wait.h>

#define BEFORE_GREETING " before it answered the greeting"
#define QUOTING_END ". The end of its standard error:"
#define QUOTING_LINE ". The last line that it logged:"
enum { LOG_LINES_SHOWN = 8, LONGEST_QUOTED = 200 };

void failure_tell_timeout(Text *out, const Process *process, bool was_ready, int64_t limit_ms,
                          bool is_in_league) {
    size_t length = 0;
    const char *unfinished = process_unfinished_line(process, &length);
    text_printf(out, "no answer%s came within %lld ms", was_ready ? "" : " to the greeting",
                (long long)limit_ms);
    if (length > 0) {
        text_add(out, "; an answer must end with a line break, and none followed ");
        quote_excerpt(out, unfinished, length, LONGEST_QUOTED);
    } else if (was_ready) {
        text_printf(out, "; it is too slow%s, is stuck, or does not flush its output after each line",
                    is_in_league ? "" : " (see --move-ms)");
    } else {
        text_printf(out, "; a bot must print {\"type\":\"ready\"} and flush its output after each line%s",
                    is_in_league ? "" : " (if it is only slow to start, raise --startup-ms)");
    }
}

void failure_tell_long_line(Text *out, const Process *process) {
    size_t length = 0;
    const char *line = process_unfinished_line(process, &length);
    text_add(out, "it sent a line longer than the limit of 64 KiB, which starts ");
    quote_excerpt(out, line, length, LONGEST_QUOTED / 4);
}

/* Not if it exited by itself and told of some other cause, as a traceback does. */
static bool may_lack_memory(const Process *process) {
    const char *said = text_string(&process->log.recent);
    return WIFSIGNALED(process->status) || WEXITSTATUS(process->status) > EXIT_SIGNAL_BASE || !said[0] ||
           strstr(said, "MemoryError") || strcasestr(said, "out of memory") || strcasestr(said, "alloc");
}

void failure_tell_crash(Text *out, const Process *process, bool was_ready, bool has_exited,
                        bool is_in_league) {
    text_add(out, "it ");
    if (has_exited)
        process_describe_end(process, out);
    else
        text_add(out, "closed its standard output");
    if (!was_ready)
        text_add(out, process->limits.breach ? ", before it could play" : BEFORE_GREETING);
    if (process->launch->memory_mb && has_exited && process->status != 0 && !process->limits.breach &&
        (!is_in_league || may_lack_memory(process)))
        text_printf(out, "; %s memory limit of %lld MB%s",
                    may_lack_memory(process) ? "a likely cause is the" : "it runs under a",
                    (long long)process->launch->memory_mb, is_in_league ? "" : " (--memory-mb)");
    if (!is_in_league)
        hidden_files_explain(out, process->launch, text_string(&process->log.recent));
    if (process->log.recent.length > 0) {
        text_add(out, QUOTING_END);
        log_quote_end(&process->log, out, LOG_LINES_SHOWN, "    ");
    }
}

void failure_tell_last_line(Text *out, const Process *process) {
    if (process->log.recent.length == 0)
        return;
    text_add(out, QUOTING_LINE);
    log_quote_end(&process->log, out, 1, "    ");
}

bool failure_is_at_start(const char *told) {
    const char *before = strstr(told, BEFORE_GREETING);
    return (before && before - told < failure_length_unquoted(told)) ||
           starts_with(told, "it cannot be run") || starts_with(told, "no answer to the greeting");
}

int failure_length_unquoted(const char *told) {
    const char *end = strstr(told, QUOTING_END "\n");
    end = end ? end : strstr(told, QUOTING_LINE "\n");
    return (int)(end ? (size_t)(end - told) : strlen(told));
}

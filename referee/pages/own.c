#include "referee/pages/own.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/quote.h"
#include "referee/pages/data.h"
#include "referee/pages/frames.h"
#include "referee/pages/own_review.h"
#include "referee/pages/page.h"
#include "referee/pages/replays.h"

#include <fcntl.h>
#include <unistd.h>

enum { LOG_END_BYTES = 64 << 10 };

static int find_row(const Standings *standings, const Author *author) {
    for (int row = 0; standings && author->version && row < standings->total; row++) {
        const Bot *entrant = standings->rows[row].entrant;
        if (same_string(entrant->name, author->name) && same_string(entrant->version, author->version))
            return row;
    }
    return NO_ROW;
}

/* Controls and stray bytes are spelt out, so that a reader sees what is really there. */
static void add_printed(cJSON *object, const char *key, const char *printed) {
    Text shown = {0};
    if (printed)
        quote_lines(&shown, printed, strlen(printed), "");
    json_add_text(object, key, shown.length ? shown.at : NULL);
    text_free(&shown);
}

static cJSON *describe_submission(const Author *author) {
    if (!author->status)
        return cJSON_CreateNull();
    cJSON *submission = cJSON_CreateObject();
    json_add_text(submission, "status", author->status);
    add_printed(submission, "checkLines", author->check_lines);
    add_printed(submission, "fileName", author->file_name);
    data_add_time(submission, "submitted", author->submitted);
    cJSON_AddBoolToObject(submission, "isPending", author->is_pending);
    json_add_text(submission, "uploadRefusal", author->upload_refusal);
    cJSON_AddNumberToObject(submission, "mostBytes", (double)author->most_upload_bytes);
    data_add_time(submission, "deadline", author->deadline);
    return submission;
}

/* Appends the last whole lines, and says whether there were more. */
static bool read_end(Text *out, const char *path) {
    int file = path && path_is_file(path) ? open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW) : -1;
    if (file < 0)
        return false;
    char *end = allocate(LOG_END_BYTES, 1);
    off_t from = lseek(file, 0, SEEK_END) - LOG_END_BYTES;
    ssize_t count = pread(file, end, LOG_END_BYTES, from > 0 ? from : 0);
    close(file);
    size_t length = count > 0 ? (size_t)count : 0;
    const char *first_break = from > 0 && length > 0 ? memchr(end, '\n', length - 1) : NULL;
    size_t torn = first_break ? (size_t)(first_break + 1 - end) : 0;
    quote_lines(out, end + torn, length - torn, "");
    free(end);
    return from > 0;
}

static cJSON *describe_log(const Author *author) {
    Text shown = {0};
    cJSON *log = cJSON_CreateObject();
    cJSON_AddBoolToObject(log, "isKept", author->log || author->status);
    cJSON_AddBoolToObject(log, "isCut", read_end(&shown, author->log));
    if (author->verdicts && !strstr(text_string(&shown), "flip7: forfeits game ")) {
        text_add(&shown, shown.length ? "\n" : "");
        quote_lines(&shown, author->verdicts, strlen(author->verdicts), "");
    }
    json_add_text(log, "text", text_string(&shown));
    text_free(&shown);
    return log;
}

static cJSON *describe_fault(const Publication *publication, FaultKind kind, const FaultCase *fault) {
    Rules rules = settings_rules(publication->settings);
    Outcome outcome = kept_game_outcome(fault->game);
    Replay replay;
    replay_start(&replay, &rules, &outcome);
    for (Step step;
         (step = replay_peek(&replay, &outcome)).kind != STEP_FORFEIT || replay.forfeits < fault->index;)
        replay_apply(&replay, step);
    cJSON *object = cJSON_CreateObject();
    json_add_text(object, "kind", fault_name(kind));
    add_printed(object, "detail", fault->detail);
    json_add_text(object, "question", fault->question);
    replay_add_id(object, "replay", publication->statistics, fault->game);
    cJSON_AddNumberToObject(object, "step", frames_before(&rules, &outcome, replay.at));
    return object;
}

static const FaultCase *find_fault(const RowStatistics *rows, int row, FaultKind kind) {
    const GameStatistics *statistics = rows->publication->statistics;
    for (int bot = 0; bot < statistics->bot_count; bot++)
        if (rows->row_of[bot] == row && statistics->bots[bot].faults[kind].game)
            return &statistics->bots[bot].faults[kind];
    return NULL;
}

static void add_replays(cJSON *list, const RowStatistics *rows, KeptGames *games, const char *reason) {
    for (int index = 0; index < games->count; index++) {
        cJSON *replay = replay_describe_whole(rows, games->at[index], reason);
        if (replay)
            cJSON_AddItemToArray(list, replay);
    }
    kept_games_free(games);
}

static void add_play(cJSON *own, const Publication *publication, int row) {
    cJSON *faults = cJSON_AddArrayToObject(own, "faults");
    cJSON *replays = cJSON_AddArrayToObject(own, "replays");
    if (row == NO_ROW) {
        cJSON_AddNullToObject(own, "number");
        cJSON_AddNullToObject(own, "review");
        return;
    }
    cJSON_AddNumberToObject(own, "number", publication->standings->rows[row].version_number);
    RowStatistics rows;
    KeptGames games = {0};
    row_statistics_make(&rows, publication);
    for (FaultKind kind = 0; kind < FAULT_RETIRED; kind++) {
        const FaultCase *fault = find_fault(&rows, row, kind);
        if (!fault)
            continue;
        cJSON_AddItemToArray(faults, describe_fault(publication, kind, fault));
        kept_games_add(&games, fault->game);
    }
    add_replays(replays, &rows, &games, "A fault");
    cJSON_AddItemToObject(own, "review", own_review_describe(&rows, row, &games));
    add_replays(replays, &rows, &games, "A costly move");
    row_statistics_free(&rows);
}

cJSON *own_describe(const Publication *publication, const Author *author) {
    cJSON *own = cJSON_CreateObject();
    json_add_text(own, "name", author->name);
    json_add_text(own, "entrant", author->alias ? author->alias : author->name);
    add_printed(own, "cause", author->cause);
    cJSON_AddItemToObject(own, "submission", describe_submission(author));
    cJSON_AddItemToObject(own, "log", describe_log(author));
    add_play(own, publication, find_row(publication->standings, author));
    return own;
}

void own_write_page(Text *out, const char *own_json) {
    char *data = format_string("{\"own\":%s}", own_json);
    page_write(out, "Your Flip 7 bot", true, data);
    free(data);
}

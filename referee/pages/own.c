#include "referee/pages/own.h"

#include "engine/game/edition.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/quote.h"
#include "referee/base/units.h"
#include "referee/narrate/questions.h"
#include "referee/pages/data.h"
#include "referee/pages/frames.h"
#include "referee/pages/page.h"
#include "referee/pages/replays.h"
#include "referee/teach/review.h"

#include <fcntl.h>
#include <unistd.h>

enum { LOG_END_BYTES = 64 << 10, MOST_LISTED = 5 };

static int find_row(const Standings *standings, const char *name, const char *version) {
    for (int row = 0; standings && version && row < standings->total; row++) {
        const Bot *bot = standings->rows[row].bot;
        if (same_string(bot->name, name) && same_string(bot->version, version))
            return row;
    }
    return NO_ROW;
}

/* Controls and stray bytes are spelt out, so that a reader sees what is really there. */
static void add_printed(cJSON *object, const char *key, const char *printed) {
    SCOPED_TEXT shown = {0};
    if (printed)
        quote_lines(&shown, printed, strlen(printed), "");
    json_add_text(object, key, shown.length ? shown.at : NULL);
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
    cJSON_AddBoolToObject(submission, "isRefused", author->is_refused);
    json_add_text(submission, "uploadRefusal", author->upload_refusal);
    cJSON_AddNumberToObject(submission, "mostBytes", (double)author->most_upload_bytes);
    data_add_time(submission, "deadline", author->deadline);
    cJSON_AddBoolToObject(submission, "isClosed", author->is_closed);
    return submission;
}

/* Appends the last whole lines, and says whether there were more. */
static bool read_end(Text *out, const char *path) {
    int file = path && path_is_file(path) ? open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW) : -1;
    if (file < 0)
        return false;
    SCOPED char *end = allocate(LOG_END_BYTES, 1);
    off_t from = lseek(file, 0, SEEK_END) - LOG_END_BYTES;
    ssize_t count = pread(file, end, LOG_END_BYTES, from > 0 ? from : 0);
    close(file);
    size_t length = count > 0 ? (size_t)count : 0;
    const char *first_break = from > 0 && length > 0 ? memchr(end, '\n', length - 1) : NULL;
    size_t torn = first_break ? (size_t)(first_break + 1 - end) : 0;
    quote_lines(out, end + torn, length - torn, "");
    return from > 0;
}

static cJSON *describe_log(const Author *author) {
    SCOPED_TEXT shown = {0};
    cJSON *log = cJSON_CreateObject();
    cJSON_AddBoolToObject(log, "isKept", author->log || author->status);
    cJSON_AddBoolToObject(log, "isCut",
                          read_end(&shown, author->benched_log ? author->benched_log : author->log));
    if (author->verdicts && !strstr(text_string(&shown), "flip7: forfeits game ")) {
        text_add(&shown, shown.length ? "\n" : "");
        quote_lines(&shown, author->verdicts, strlen(author->verdicts), "");
    }
    json_add_text(log, "text", text_string(&shown));
    return log;
}

/* The parts of the page that come from the games. */
typedef struct {
    const Publication *publication;
    RowStatistics rows;
    Rules rules;
    cJSON *replays;
} Play;

/* Points `object` at the frame of a game that comes `offset` after those before a place in its record, and
 * adds the whole game to the replays. */
static void link_to_moment(const Play *play, cJSON *object, const KeptGame *game, size_t at, int offset,
                           const char *reason) {
    Outcome outcome = kept_game_outcome(game);
    replay_add_id(object, "replay", play->publication, game);
    cJSON_AddNumberToObject(object, "step", frames_before(&play->rules, &outcome, at) + offset);
    cJSON_AddItemToArray(play->replays,
                         replay_describe(play->publication, &play->rows, game, reason, SIZE_MAX));
}

static cJSON *describe_fault(const Play *play, FaultKind kind, const FaultCase *fault) {
    Outcome outcome = kept_game_outcome(fault->game);
    Replay replay;
    replay_start(&replay, &play->rules, &outcome);
    for (Step step;
         (step = replay_peek(&replay, &outcome)).kind != STEP_FORFEIT || replay.forfeits < fault->index;)
        replay_apply(&replay, step);
    Asker asker;
    Text question = {0};
    asker_init(&asker, publication_header(play->publication, fault->game));
    asker_write(&asker, &outcome, &replay, &question);
    cJSON *object = cJSON_CreateObject();
    json_add_text(object, "kind", fault_name(kind));
    add_printed(object, "detail", fault->detail);
    json_adopt_text(object, "question", text_take(&question));
    link_to_moment(play, object, fault->game, replay.at, 0, "A fault");
    return object;
}

static void add_cost(cJSON *object, const Review *review, double cost) {
    json_adopt_text(object, "cost", format_string("%.1f", review_in_hundred(review, cost)));
}

static cJSON *describe_habit(const Review *review, const HabitTally *tally) {
    cJSON *habit = cJSON_CreateObject();
    json_add_text(habit, "words", tally->words);
    cJSON_AddNumberToObject(habit, "occasions", (double)tally->occasions);
    json_add_text(habit, "share", show_share(ratio((double)tally->mistakes, tally->occasions)).text);
    add_cost(habit, review, tally->cost);
    return habit;
}

static void add_option(cJSON *mistake, const char *key, const Game *game, Move move, double win) {
    cJSON *option = cJSON_AddObjectToObject(mistake, key);
    json_add_text(option, "turn", move == MOVE_HIT ? "hit" : move == MOVE_STAY ? "stay" : NULL);
    cJSON_AddNumberToObject(option, "seat", move_seat(move));
    json_add_text(option, "pick", move_is_pick(move) ? game_card(game, move_card(move))->name : NULL);
    json_add_text(option, "win", show_share(win).text);
}

static cJSON *describe_mistake(const Play *play, const KeptGame *kept, const Mistake *mistake) {
    const Game *game = &mistake->replay.game;
    cJSON *object = cJSON_CreateObject();
    link_to_moment(play, object, kept, mistake->replay.at, -1, "A costly move");
    cJSON_AddNumberToObject(object, "round", game->round);
    cJSON_AddNumberToObject(object, "seat", game->actor);
    cJSON_AddNumberToObject(object, "points", game_points(game, game->actor));
    json_add_text(object, "card", game->need == NEED_TURN ? NULL : game_card(game, game->card)->name);
    add_option(object, "played", game, mistake->played, mistake->played_win);
    add_option(object, "better", game, mistake->better, mistake->better_win);
    return object;
}

/* The review knows the bots by their rows, and the games by their places in the list. */
static void judge(Review *review, const Play *play, const KeptGames *games) {
    review_start(review);
    for (int index = 0; index < games->count; index++) {
        Outcome outcome = kept_game_outcome(games->at[index]);
        review->source = index;
        for (int seat = 0; seat < outcome.seats; seat++)
            outcome.bots[seat] = play->rows.row_of[outcome.bots[seat]];
        review_add(review, &play->rules, &outcome);
    }
    review_finish(review);
}

static cJSON *describe_review(const Play *play, int row) {
    SCOPED_BY(kept_games_free) KeptGames games = row_statistics_review_games(&play->rows, row, MOST_REVIEWED);
    if (games.count == 0)
        return cJSON_CreateNull();
    SCOPED_BY(review_free)
    Review review = {.bot = row, .most_games = games.count, .most_listed = MOST_LISTED};
    judge(&review, play, &games);
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "games", (double)review.games);
    cJSON_AddNumberToObject(root, "decisions", (double)review.decisions);
    cJSON_AddNumberToObject(root, "mistakes", (double)review.mistakes);
    add_cost(root, &review, review.cost);
    cJSON *habits = cJSON_AddArrayToObject(root, "habits");
    for (int index = 0; index < COUNT_OF(review.habits) && review.habits[index].mistakes > 0; index++)
        cJSON_AddItemToArray(habits, describe_habit(&review, &review.habits[index]));
    cJSON *costliest = cJSON_AddArrayToObject(root, "costliest");
    for (int index = 0; index < review.listed_count; index++) {
        const Mistake *mistake = &review.listed[index];
        cJSON_AddItemToArray(costliest, describe_mistake(play, games.at[mistake->source], mistake));
    }
    return root;
}

static void add_version_number(cJSON *own, const char *key, const Standings *standings, int row) {
    cJSON_AddItemToObject(own, key,
                          row == NO_ROW ? cJSON_CreateNull()
                                        : cJSON_CreateNumber(standings->rows[row].version_number));
}

static void add_play(cJSON *own, const Publication *publication, const Author *author) {
    const Standings *standings = publication->standings;
    int row = find_row(standings, author->name, author->version);
    int benched = find_row(standings, author->name, author->benched_version);
    add_version_number(own, "number", standings, row);
    add_version_number(own, "benched", standings, benched);
    Play play = {.publication = publication,
                 .rules = settings_rules(publication->settings),
                 .replays = cJSON_AddArrayToObject(own, "replays")};
    row_statistics_make(&play.rows, publication->statistics, standings);
    cJSON *faults = cJSON_AddArrayToObject(own, "faults");
    int faulty = benched == NO_ROW ? row : benched;
    for (FaultKind kind = 0; faulty != NO_ROW && kind < FAULT_RETIRED; kind++)
        if (play.rows.rows[faulty].faults[kind])
            cJSON_AddItemToArray(faults, describe_fault(&play, kind, play.rows.rows[faulty].faults[kind]));
    cJSON_AddItemToObject(own, "review", row == NO_ROW ? cJSON_CreateNull() : describe_review(&play, row));
    row_statistics_free(&play.rows);
}

cJSON *own_describe(const Publication *publication, const Author *author) {
    cJSON *own = cJSON_CreateObject();
    json_add_text(own, "name", author->name);
    json_add_text(own, "entrant", author->alias ? author->alias : author->name);
    add_printed(own, "cause", author->cause);
    cJSON_AddItemToObject(own, "submission", describe_submission(author));
    cJSON_AddItemToObject(own, "log", describe_log(author));
    add_play(own, publication, author);
    return own;
}

void own_write_page(Text *out, const char *own_json) {
    SCOPED char *data = format_string("{\"own\":%s}", own_json);
    page_write(out, "Your Flip 7 bot", true, data);
}

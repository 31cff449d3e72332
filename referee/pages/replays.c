#include "referee/pages/replays.h"

#include "referee/base/memory.h"
#include "referee/base/numbers.h"
#include "referee/base/unicode.h"
#include "referee/pages/frames.h"
#include "referee/pages/packing.h"

/* A step is a card or a choice, and packs into about BYTES_FOR_STEP at any size of table. */
enum { USUAL_GAMES = 20, MOST_STEPS = 2000, BYTES_FOR_STEP = 16, SHARED_BYTES = 7 << 18, RUN_TAG = 6 };

static char *run_tag(const GameStatistics *statistics, const KeptGame *game) {
    const char *id = statistics->runs[game->summary.run].id;
    return format_string("%.*s", (int)unicode_prefix(id, RUN_TAG), id);
}

void replay_add_id(cJSON *object, const char *key, const GameStatistics *statistics, const KeptGame *game) {
    char *tag = run_tag(statistics, game);
    char *id = format_string("%s-%lld", tag, (long long)game->summary.game);
    json_add_text(object, key, id);
    free(id);
    free(tag);
}

static const char *packed_frames(KeptGame *game, const Settings *settings, size_t steps) {
    steps = steps < game->summary.record_length ? steps : game->summary.record_length;
    if (game->frames && game->steps == steps)
        return game->frames;
    Rules rules = settings_rules(settings);
    Outcome outcome = kept_game_outcome(game);
    Text json = {0};
    frames_write(&json, &rules, &outcome, steps);
    free(game->frames);
    game->frames = pack(&json);
    game->steps = steps;
    text_free(&json);
    return game->frames;
}

cJSON *replay_describe_unseated(const Publication *publication, KeptGame *game, const char *reason,
                                size_t steps) {
    const GameStatistics *statistics = publication->statistics;
    cJSON *replay = cJSON_CreateObject();
    replay_add_id(replay, "id", statistics, game);
    cJSON_AddNumberToObject(replay, "game", (double)game->summary.game);
    char *tag = run_tag(statistics, game);
    json_add_text(replay, "run", publication->is_live || statistics->run_count > 1 ? tag : NULL);
    free(tag);
    json_add_text(replay, "started", statistics->runs[game->summary.run].started);
    json_add_text(replay, "reason", reason);
    cJSON_AddNumberToObject(replay, "winner", game->summary.winner);
    json_add_text(replay, "frames", packed_frames(game, publication->settings, steps));
    return replay;
}

static cJSON *describe(const RowStatistics *rows, KeptGame *game, const char *reason, size_t steps) {
    for (int seat = 0; seat < game->summary.seats; seat++)
        if (rows->row_of[game->summary.bots[seat]] == NO_ROW)
            return NULL;
    cJSON *replay = replay_describe_unseated(rows->publication, game, reason, steps);
    cJSON *seats = cJSON_AddArrayToObject(replay, "seats");
    for (int seat = 0; seat < game->summary.seats; seat++) {
        cJSON *who = cJSON_CreateObject();
        row_add_identity(who, &rows->publication->standings->rows[rows->row_of[game->summary.bots[seat]]]);
        cJSON_AddItemToArray(seats, who);
    }
    return replay;
}

cJSON *replay_describe_whole(const RowStatistics *rows, KeptGame *game, const char *reason) {
    return describe(rows, game, reason, SIZE_MAX);
}

typedef struct {
    KeptGame *game;
    const char *reason;
    size_t steps; /* 0 for its fair share. */
} Pick;

typedef struct {
    const RowStatistics *rows;
    Pick *picks;
    int count;
    bool *has_win, *has_loss; /* By row on show. */
} Programme;

static void pick(Programme *programme, KeptGame *game, const char *reason, size_t steps) {
    for (int index = 0; game && index < programme->count; index++)
        if (kept_game_is_same(programme->picks[index].game, game))
            return;
    if (!game)
        return;
    APPEND(programme->picks, programme->count, ((Pick){game, reason, steps}));
    const GameSummary *summary = &game->summary;
    const int *row_of = programme->rows->row_of;
    int winner = summary->winner == NO_SEAT ? NO_ROW : row_of[summary->bots[summary->winner]];
    for (int seat = 0; summary->fault_count == 0 && seat < summary->seats; seat++) {
        int row = row_of[summary->bots[seat]];
        if (row != NO_ROW && row < programme->rows->shown)
            (row == winner ? programme->has_win : programme->has_loss)[row] = true;
    }
}

static void pick_all(Programme *programme) {
    static const char *const reasons[HIGHLIGHT_KINDS] = {
        "Biggest comeback", "Closest finish", "Best round", "A timeout", "A crash", "An invalid answer"};
    const RowStatistics *rows = programme->rows;
    const Publication *publication = rows->publication;
    const Sample *sample = &publication->statistics->sample;
    for (int index = 0; index < publication->chosen.count; index++)
        pick(programme, publication->chosen.at[index], "Chosen", SIZE_MAX);
    for (Highlight kind = 0; kind < HIGHLIGHT_KINDS; kind++)
        pick(programme, sample->highlights[kind], reasons[kind], MOST_STEPS);
    for (int row = 0; row < rows->shown; row++)
        if (!programme->has_win[row])
            pick(programme, rows->rows[row].win, "An example", 0);
    for (int row = 0; row < rows->shown; row++)
        if (!programme->has_loss[row])
            pick(programme, rows->rows[row].loss, "An example", 0);
    for (int place = 0; place < MOST_DRAWN && programme->count < USUAL_GAMES; place++)
        pick(programme, sample->drawn[place], "Picked by lot", MOST_STEPS);
}

size_t replay_fair_steps(int games) {
    return (size_t)least_of(MOST_STEPS, SHARED_BYTES / BYTES_FOR_STEP / games);
}

cJSON *replays_describe(const RowStatistics *rows) {
    Programme programme = {.rows = rows,
                           .has_win = allocate((size_t)rows->shown, sizeof(bool)),
                           .has_loss = allocate((size_t)rows->shown, sizeof(bool))};
    pick_all(&programme);
    cJSON *list = cJSON_CreateArray();
    for (int index = 0; index < programme.count; index++) {
        const Pick *each = &programme.picks[index];
        size_t steps = each->steps ? each->steps : replay_fair_steps(programme.count);
        cJSON *replay = describe(rows, each->game, each->reason, steps);
        if (replay)
            cJSON_AddItemToArray(list, replay);
    }
    free(programme.picks);
    free(programme.has_win);
    free(programme.has_loss);
    return list;
}

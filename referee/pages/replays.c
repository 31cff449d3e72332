#include "referee/pages/replays.h"

#include "referee/base/memory.h"
#include "referee/base/numbers.h"
#include "referee/base/unicode.h"
#include "referee/pages/frames.h"
#include "referee/pages/page.h"

/* A step is a card or a choice, and packs into about BYTES_FOR_STEP at any size of table. */
enum { USUAL_GAMES = 20, MOST_STEPS = 2000, BYTES_FOR_STEP = 20, SHARED_BYTES = 7 << 18, RUN_TAG = 6 };

static char *run_tag(const Publication *publication, const KeptGame *game) {
    const char *id = publication_header(publication, game)->run;
    return format_string("%.*s", (int)unicode_prefix(id, RUN_TAG), id);
}

void replay_add_id(cJSON *object, const char *key, const Publication *publication, const KeptGame *game) {
    SCOPED char *tag = run_tag(publication, game);
    json_adopt_text(object, key, format_string("%s-%lld", tag, (long long)game->number));
}

static cJSON *describe_seat(const Publication *publication, const RowStatistics *rows, int bot) {
    if (!rows)
        return add_identity(cJSON_CreateObject(), publication->statistics->bots[bot].name, 1);
    const Row *row = &publication->standings->rows[rows->row_of[bot]];
    return add_identity(cJSON_CreateObject(), row->entrant_name, row->version_number);
}

cJSON *replay_describe(const Publication *publication, const RowStatistics *rows, const KeptGame *game,
                       const char *reason, size_t steps) {
    cJSON *replay = cJSON_CreateObject();
    replay_add_id(replay, "id", publication, game);
    cJSON_AddNumberToObject(replay, "game", (double)game->number);
    json_adopt_text(
        replay, "run",
        publication->is_live || publication->statistics->run_count > 1 ? run_tag(publication, game) : NULL);
    json_add_text(replay, "started", publication_header(publication, game)->started);
    json_add_text(replay, "reason", reason);
    cJSON_AddNumberToObject(replay, "winner", game->winner);
    cJSON *seats = cJSON_AddArrayToObject(replay, "seats");
    for (int seat = 0; seat < game->seats; seat++)
        cJSON_AddItemToArray(seats, describe_seat(publication, rows, game->bots[seat]));
    Rules rules = settings_rules(publication->settings);
    Outcome outcome = kept_game_outcome(game);
    Text frames = {0};
    frames_write(&frames, &rules, &outcome, steps);
    json_adopt_text(replay, "frames", page_pack(&frames));
    return replay;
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
    if (!game)
        return;
    for (int index = 0; index < programme->count; index++)
        if (programme->picks[index].game->run == game->run &&
            programme->picks[index].game->number == game->number)
            return;
    APPEND(programme->picks, programme->count, ((Pick){game, reason, steps}));
    const int *row_of = programme->rows->row_of;
    int winner = game->winner == NO_SEAT ? NO_ROW : row_of[game->bots[game->winner]];
    for (int seat = 0; game->fault_count == 0 && seat < game->seats; seat++) {
        int row = row_of[game->bots[seat]];
        if (row < programme->rows->shown)
            (row == winner ? programme->has_win : programme->has_loss)[row] = true;
    }
}

static void pick_all(Programme *programme, const Publication *publication) {
    static const char *const reasons[HIGHLIGHT_KINDS] = {
        "Biggest comeback", "Closest finish", "Best round", "A timeout", "A crash", "An invalid answer"};
    const RowStatistics *rows = programme->rows;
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

cJSON *replays_describe(const Publication *publication, const RowStatistics *rows) {
    Programme programme = {.rows = rows,
                           .has_win = allocate((size_t)rows->shown, sizeof(bool)),
                           .has_loss = allocate((size_t)rows->shown, sizeof(bool))};
    pick_all(&programme, publication);
    cJSON *list = cJSON_CreateArray();
    for (int index = 0; index < programme.count; index++) {
        const Pick *each = &programme.picks[index];
        size_t steps = each->steps ? each->steps : replay_fair_steps(programme.count);
        cJSON_AddItemToArray(list, replay_describe(publication, rows, each->game, each->reason, steps));
    }
    free(programme.picks);
    free(programme.has_win);
    free(programme.has_loss);
    return list;
}

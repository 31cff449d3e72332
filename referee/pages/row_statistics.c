#include "referee/pages/row_statistics.h"

#include "referee/base/memory.h"

/* The two mostly list their runs in the same order, so the search starts at `likely`. */
static int find_run(const ResultSet *results, const char *id, int likely) {
    for (int step = 0; step < results->run_count; step++)
        if (same_string(results->runs[(likely + step) % results->run_count].id, id))
            return (likely + step) % results->run_count;
    return -1;
}

static void find_rows(int *row_of, const GameStatistics *statistics, const Standings *standings) {
    for (int bot = 0; bot < statistics->bot_count; bot++)
        row_of[bot] = NO_ROW;
    for (int index = 0, run = 0; standings && index < statistics->run_count; index++) {
        const RunStatistics *own = &statistics->runs[index];
        run = find_run(standings->results, own->id, run + 1);
        for (int place = 0; run >= 0 && standings->row_of[run] && place < own->bot_count; place++)
            if (own->bots[place] >= 0 && place < standings->results->runs[run].bot_count)
                row_of[own->bots[place]] = standings->row_of[run][place];
    }
}

static void take_better(KeptGame **best, KeptGame *game) {
    if (game && kept_game_is_better(&game->summary, *best))
        *best = game;
}

void row_statistics_make(RowStatistics *rows, const Publication *publication) {
    const Standings *standings = publication->standings;
    const GameStatistics *statistics = publication->statistics;
    *rows = (RowStatistics){.publication = publication,
                            .row_of = allocate((size_t)statistics->bot_count, sizeof(int)),
                            .rows = allocate(standings ? (size_t)standings->total : 0, sizeof(RowSummary)),
                            .shown = standings ? standings->count : 0};
    find_rows(rows->row_of, statistics, standings);
    for (int index = 0; index < statistics->bot_count; index++) {
        const BotStatistics *bot = &statistics->bots[index];
        int row = rows->row_of[index];
        if (row == NO_ROW)
            continue;
        style_add(&rows->rows[row].style, &bot->style);
        take_better(&rows->rows[row].win, bot->win);
        take_better(&rows->rows[row].loss, bot->loss);
    }
}

void row_statistics_free(RowStatistics *rows) {
    free(rows->row_of);
    free(rows->rows);
    *rows = (RowStatistics){0};
}

void row_add_identity(cJSON *object, const Row *row) {
    json_add_text(object, "entrant", row->entrant_name);
    cJSON_AddNumberToObject(object, "number", row->version_number);
}

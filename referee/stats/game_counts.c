#include "referee/stats/game_counts.h"

#include "referee/base/memory.h"
#include "referee/stats/cholesky.h"

#include <math.h>
#include <string.h>

enum { MOST_LISTED = 32 };

/* Luck is kept in whole steps, so that its sums are exact and the order of the games cannot matter. */
static const double LUCK_STEP = 1.0 / 4096;

static size_t row_size(const GameCounts *counts) {
    return (size_t)counts->seats * sizeof(Sitter);
}

static size_t listed_length(const GameCounts *counts) {
    return (size_t)counts->seats + 1;
}

/* The sums are a square matrix, over each sitter's win and then each sitter's luck. */
static size_t sums_side(const GameCounts *counts) {
    return 2 * (size_t)counts->seats;
}

static size_t sums_size(const GameCounts *counts) {
    return sums_side(counts) * sums_side(counts) * sizeof(double);
}

static double *sums_of(const GameCounts *counts, size_t table) {
    return counts->sums + (counts->tables[table].summed - 1) * sums_side(counts) * sums_side(counts);
}

static Sitter *sitters_of(const GameCounts *counts, size_t table) {
    return counts->sitters + table * (size_t)counts->seats;
}

static uint32_t *find_slot(const GameCounts *counts, const Sitter *sitters) {
    uint64_t hash = 0;
    for (int seat = 0; seat < counts->seats; seat++)
        hash = (hash + sitters[seat] + 1) * 0x9e3779b97f4a7c15U;
    for (size_t slot = hash >> 32;; slot++) {
        uint32_t *entry = &counts->slots[slot & (counts->slot_count - 1)];
        if (!*entry || memcmp(sitters_of(counts, *entry - 1), sitters, row_size(counts)) == 0)
            return entry;
    }
}

static bool is_crowded(const GameCounts *counts) {
    return 4 * counts->table_count >= 3 * counts->slot_count;
}

static void grow_index(GameCounts *counts) {
    while (is_crowded(counts))
        counts->slot_count = counts->slot_count ? 2 * counts->slot_count : 16;
    free(counts->slots);
    counts->slots = allocate(counts->slot_count, sizeof *counts->slots);
    for (size_t table = 0; table < counts->table_count; table++)
        *find_slot(counts, sitters_of(counts, table)) = (uint32_t)table + 1;
}

static size_t find_table(GameCounts *counts, const Sitter *sitters) {
    if (is_crowded(counts))
        grow_index(counts);
    uint32_t *slot = find_slot(counts, sitters);
    if (!*slot) {
        counts->sitters = grow_array(counts->sitters, counts->table_count, row_size(counts));
        memcpy(sitters_of(counts, counts->table_count), sitters, row_size(counts));
        APPEND(counts->tables, counts->table_count, (TableCount){0});
        *slot = (uint32_t)counts->table_count;
    }
    return *slot - 1;
}

static void add_to_sums(GameCounts *counts, size_t table, const int16_t *game) {
    if (!counts->tables[table].summed) {
        counts->sums = grow_array(counts->sums, counts->summed_count, sums_size(counts));
        counts->tables[table].summed = (uint32_t)++counts->summed_count;
        memset(sums_of(counts, table), 0, sums_size(counts));
    }
    double values[2 * LARGEST_TABLE] = {0};
    values[game[counts->seats]] = 1;
    for (int sitter = 0; sitter < counts->seats; sitter++)
        values[counts->seats + sitter] = game[sitter] * LUCK_STEP;
    double *sums = sums_of(counts, table);
    for (size_t row = 0; row < sums_side(counts); row++)
        for (size_t column = 0; column <= row; column++)
            sums[row * sums_side(counts) + column] += values[row] * values[column];
}

static void add_luck(GameCounts *counts, size_t table, const CountedGame *game, const int *seat_of) {
    int16_t packed[LARGEST_TABLE + 1] = {0};
    for (int sitter = 0; sitter < counts->seats; sitter++) {
        double steps = rint(game->luck[seat_of[sitter]] / LUCK_STEP);
        packed[sitter] = (int16_t)fmax(-INT16_MAX, fmin(INT16_MAX, steps));
        if (seat_of[sitter] == game->winner)
            packed[counts->seats] = (int16_t)sitter;
    }
    if (counts->tables[table].games > MOST_LISTED) {
        add_to_sums(counts, table, packed);
        return;
    }
    size_t size = listed_length(counts) * sizeof *packed;
    counts->listed = grow_array(counts->listed, counts->listed_count, size);
    memcpy(counts->listed + counts->listed_count * listed_length(counts), packed, size);
    APPEND(counts->listed_tables, counts->listed_count, (uint32_t)table);
}

void counts_add(GameCounts *counts, const CountedGame *game, uint32_t times) {
    Sitter sitters[LARGEST_TABLE] = {0};
    int seat_of[LARGEST_TABLE] = {0};
    for (int seat = 0; seat < counts->seats; seat++) {
        Sitter sitter = make_sitter((size_t)game->bots[seat], game->forfeits >> seat & 1U);
        int place = seat;
        for (; place > 0 && sitters[place - 1] > sitter; place--) {
            sitters[place] = sitters[place - 1];
            seat_of[place] = seat_of[place - 1];
        }
        sitters[place] = sitter;
        seat_of[place] = seat;
    }
    while (counts->bot_count <= sitter_bot(sitters[counts->seats - 1]))
        APPEND(counts->wins, counts->bot_count, 0);
    counts->wins[game->bots[game->winner]] += times;
    size_t table = find_table(counts, sitters);
    counts->tables[table].games += times;
    if (game->luck)
        add_luck(counts, table, game, seat_of);
}

void counts_free(GameCounts *counts) {
    free(counts->wins);
    free(counts->sitters);
    free(counts->tables);
    free(counts->slots);
    free(counts->listed_tables);
    free(counts->listed);
    free(counts->sums);
    *counts = (GameCounts){.seats = counts->seats};
}

void counts_move(GameCounts *counts, MoveValue *move_value, MoveArray *move_array, void *context) {
    size_t *lengths[] = {&counts->bot_count, &counts->table_count, &counts->listed_count,
                         &counts->summed_count};
    for (int index = 0; index < COUNT_OF(lengths); index++)
        move_value(context, lengths[index], sizeof(size_t));
    move_array(context, &counts->wins, counts->bot_count, sizeof *counts->wins);
    move_array(context, &counts->sitters, counts->table_count, row_size(counts));
    move_array(context, &counts->tables, counts->table_count, sizeof *counts->tables);
    move_array(context, &counts->listed_tables, counts->listed_count, sizeof *counts->listed_tables);
    move_array(context, &counts->listed, counts->listed_count, listed_length(counts) * sizeof(int16_t));
    move_array(context, &counts->sums, counts->summed_count, sums_size(counts));
}

/* The columns of the sums' Cholesky factor have the same sums of products as the games had. */
static void visit_sums(const GameCounts *counts, size_t table, LuckSample *sample, VisitSample *visit,
                       void *context) {
    double factor[4 * LARGEST_TABLE * LARGEST_TABLE];
    size_t side = sums_side(counts);
    memcpy(factor, sums_of(counts, table), sums_size(counts));
    cholesky_factorise(factor, side);
    for (size_t column = 0; column < side; column++) {
        sample->weight = 0;
        for (size_t sitter = 0; sitter < side / 2; sitter++) {
            sample->weight += sample->won[sitter] = factor[sitter * side + column];
            sample->luck[sitter] = factor[(side / 2 + sitter) * side + column];
        }
        visit(context, sample);
    }
}

void counts_visit_luck(const GameCounts *counts, size_t first_table, VisitSample *visit, void *context) {
    LuckSample sample = {.weight = 1};
    for (size_t index = 0; index < counts->listed_count; index++) {
        const int16_t *game = counts->listed + index * listed_length(counts);
        sample.table = first_table + counts->listed_tables[index];
        for (int sitter = 0; sitter < counts->seats; sitter++) {
            sample.won[sitter] = sitter == game[counts->seats];
            sample.luck[sitter] = game[sitter] * LUCK_STEP;
        }
        visit(context, &sample);
    }
    for (size_t table = 0; counts->summed_count > 0 && table < counts->table_count; table++) {
        sample.table = first_table + table;
        if (counts->tables[table].summed)
            visit_sums(counts, table, &sample, visit, context);
    }
}

/* All that the ratings need to know of some games: each bot's wins, how many games were played at each table
 * whatever the order of its seats, and how the cards fell there. Its size follows the number of tables, and
 * not of games. */
#ifndef FLIP7_STATS_GAME_COUNTS_H
#define FLIP7_STATS_GAME_COUNTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LARGEST_TABLE = 18 };

/* A bot in a seat: twice its number, plus one if that seat forfeited. */
typedef uint32_t Sitter;

static inline Sitter make_sitter(size_t bot, bool has_forfeited) {
    return (Sitter)(2 * bot + has_forfeited);
}

static inline size_t sitter_bot(Sitter sitter) {
    return sitter / 2;
}

static inline bool sitter_has_forfeited(Sitter sitter) {
    return sitter % 2;
}

/* A game that somebody won. */
typedef struct {
    const int *bots;    /* By seat. */
    int winner;         /* A seat. */
    uint32_t forfeits;  /* A bit for each seat. */
    const double *luck; /* By seat, in wins; or NULL. */
} CountedGame;

typedef struct {
    uint32_t games;
    uint32_t summed; /* Its number among the tables that have sums, plus one; or 0. */
} TableCount;

/* Zero it and set `seats`. */
typedef struct {
    int seats;
    size_t bot_count;
    int64_t *wins;

    size_t table_count;
    Sitter *sitters; /* `seats` for each table, ascending. */
    TableCount *tables;
    uint32_t *slots; /* A hash index, made when needed: a table's number plus one. */
    size_t slot_count;

    /* A table's first few games with luck are listed. Its later ones take less room as sums of products. */
    size_t listed_count, summed_count;
    uint32_t *listed_tables;
    int16_t *listed; /* For each game: every sitter's luck, and then which of them won. */
    double *sums;
} GameCounts;

/* Counts the game `times` times, which must be 1 if it has luck. */
void counts_add(GameCounts *counts, const CountedGame *game, uint32_t times);
void counts_free(GameCounts *counts);

/* Calls `move` with each count and each array in turn, to save them or to load them into empty counts. It
 * gets an array's address, and the number and size of its items; the counts come first. */
typedef void MoveArray(void *context, void *array_address, size_t count, size_t size);
typedef void MoveValue(void *context, void *value, size_t size);
void counts_move(GameCounts *counts, MoveValue *move_value, MoveArray *move_array, void *context);

/* A game with luck, or a stand-in for part of several. For any f that is linear in its three fields, the sum
 * of f² over a table's samples is that over its games, and the sum of weight × f is their sum of f. */
typedef struct {
    size_t table;
    double weight;                                  /* 1 for a game. */
    double won[LARGEST_TABLE], luck[LARGEST_TABLE]; /* By sitter. */
} LuckSample;

typedef void VisitSample(void *context, const LuckSample *sample);

/* `first_table` is added to each sample's table. */
void counts_visit_luck(const GameCounts *counts, size_t first_table, VisitSample *visit, void *context);

#endif

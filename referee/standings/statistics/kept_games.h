/* Games that are kept to be shown, and the sample of them that everyone may watch. */
#ifndef FLIP7_STANDINGS_STATISTICS_KEPT_GAMES_H
#define FLIP7_STANDINGS_STATISTICS_KEPT_GAMES_H

#include "referee/results/outcome.h"

#include <stddef.h>

/* It is reference-counted, and holds no pointer, so that it can be saved as it is. */
typedef struct {
    int holders;
    int run; /* In the result set. */
    int64_t number, deal;
    uint64_t lot; /* A hash of the game, so that the order of reading does not change a sample. */
    int seats, winner, fault_count;
    int bots[MAX_SEATS]; /* In the GameStatistics. */
    struct {
        uint8_t seat, kind;
    } faults[MAX_SEATS];
    size_t record_length;
    char record[];
} KeptGame;

/* With one holder. The caller sets `bots`. */
KeptGame *kept_game_new(const Outcome *outcome, int run, uint32_t fingerprint);

/* Makes `place` a holder of `game`, and lets go of what it held. Either may be NULL. */
void kept_game_hold(KeptGame **place, KeptGame *game);

/* Borrows the record. Its faults have no details. */
Outcome kept_game_outcome(const KeptGame *game);

/* Whether `game` is the better example: it has no fault where `other` has one, or else the higher lot. */
bool kept_game_is_better(const KeptGame *game, const KeptGame *other);

static inline size_t kept_game_size(size_t record_length) {
    return sizeof(KeptGame) + record_length + 1;
}

/* Zero is empty. */
typedef struct {
    KeptGame **at;
    int count;
} KeptGames;

void kept_games_add(KeptGames *list, KeptGame *game);
void kept_games_free(KeptGames *list);

typedef enum {
    HIGHLIGHT_COMEBACK,
    HIGHLIGHT_CLOSEST,
    HIGHLIGHT_BEST_ROUND,
    HIGHLIGHT_FAULT, /* Plus a FaultKind, other than retirement. */
    HIGHLIGHT_KINDS = HIGHLIGHT_FAULT + FAULT_RETIRED,
} Highlight;

enum { MOST_DRAWN = 20 };

/* The best game for each highlight, and a few drawn by lot. Zero is empty. */
typedef struct {
    KeptGame *highlights[HIGHLIGHT_KINDS]; /* NULL where no game had any merit. */
    int merits[HIGHLIGHT_KINDS];
    KeptGame *drawn[MOST_DRAWN]; /* Highest lot first, then NULLs. */
} Sample;

/* Offers a game with its merit as each highlight: 0 for none, and more is better. */
void sample_offer(Sample *sample, KeptGame *game, const int merits[HIGHLIGHT_KINDS]);
void sample_free(Sample *sample);

#endif

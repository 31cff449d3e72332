/* Which games of a run have been seen, with a fingerprint of each: a few bytes a game. Zero is empty. */
#ifndef FLIP7_RESULTS_GAME_SET_H
#define FLIP7_RESULTS_GAME_SET_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint16_t offset, mark;
} GameMark;

/* A stretch of game numbers. One shard has few games in each, so a page starts as a sorted list. */
typedef struct {
    GameMark *list;
    int listed;
    uint16_t *marks; /* By offset, once the list has grown long. */
} GamePage;

typedef struct {
    GamePage *pages;
    int64_t page_count;
} GameSet;

typedef enum { GAME_NEW, GAME_REPEATED, GAME_DISAGREES } Sighting;

Sighting game_set_add(GameSet *set, int64_t game, uint32_t fingerprint);
bool game_set_has(const GameSet *set, int64_t game);
void game_set_free(GameSet *set);

#endif

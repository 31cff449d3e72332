/* A game told move by move, in words. The record may still be growing. */
#ifndef FLIP7_NARRATE_NARRATE_H
#define FLIP7_NARRATE_NARRATE_H

#include "referee/results/record.h"
#include "referee/roster/field.h"

#include <stdio.h>

typedef struct {
    FILE *out;
    Words names; /* By seat; a bot with several seats has their numbers added. */
    int name_width;
    uint32_t people; /* A bit for each seat that a person holds. */
    Replay replay;
    bool after_hit;
} Narrator;

void narrator_start(Narrator *narrator, FILE *out, const Rules *rules, const Outcome *outcome,
                    const Field *field);

/* Tells what has happened since the last call. */
void narrator_catch_up(Narrator *narrator, const Outcome *outcome);
void narrator_free(Narrator *narrator);

#endif

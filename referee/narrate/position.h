/* Cards, moves and positions in words, for any edition. `names` has one for each seat, or is NULL. */
#ifndef FLIP7_NARRATE_POSITION_H
#define FLIP7_NARRATE_POSITION_H

#include "engine/game/edition.h"
#include "referee/base/json.h"

#include <stdio.h>

/* The card as it is shown in a row of them. */
const char *card_brief(const Game *game, Card card);

/* Appends the seat's cards with spaces between them, or "no cards". */
void describe_hand(Text *out, const Game *game, int seat);

/* Appends "hit", "stay", or what is done with the card that is asked about: who gets it, or what it picks. */
void describe_move(Text *out, const Game *game, Move move);

/* The same, and then the name of the seat that the move names. */
void describe_named_move(Text *out, const Game *game, Move move, const Words *names);

/* Appends the question's round and every seat's total and hand, each line after `indent`. */
void describe_position(Text *out, const Game *game, const char *indent);

/* The same in full, for a person who is to decide: with headings, colours, the pile and what is pending. */
void print_position(FILE *out, const Game *game, const Words *names);

/* A line for whoever may have the printed game before them, and has not chosen a rule set. */
void print_box_rules_hint(FILE *out, const Rules *rules);

/* Ends a line with these words, and the option that gives this seed. */
void print_seed_hint(FILE *out, const char *words, const char *seed);

/* As the protocol writes a move. */
cJSON *json_from_move(const Game *game, Move move);

/* The same as text without quotes, for the key of an object. */
typedef struct {
    char text[32];
} MoveKey;
MoveKey move_key(const Game *game, Move move);

#endif

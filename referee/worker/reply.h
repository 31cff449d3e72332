/* What a bot's line means. The line starts with '{', and line[length] is NUL. */
#ifndef FLIP7_WORKER_REPLY_H
#define FLIP7_WORKER_REPLY_H

#include "engine/game/game.h"
#include "referee/base/json.h"
#include "referee/base/text.h"

typedef enum {
    REPLY_GOOD,
    REPLY_ASIDE, /* A message of some other type, for the log. */
    REPLY_INVALID,
} Reply;

typedef struct {
    int games;
    bool events;
} Capabilities;

/* For REPLY_INVALID these append to `why`: the line, what is wrong with it, and what was due. */
Reply reply_to_hello(const char *line, size_t length, Capabilities *capabilities, Text *why);
Reply reply_to_question(const char *line, size_t length, int64_t id, const Game *game, Move *move, Text *why);

/* The move that a JSON value names, as loosely as an answer may; or MOVE_NONE. It need not be legal. */
Move reply_read_move(const cJSON *item, const Game *game);

/* Appends the legal moves as a reply would write them: "stay" or "hit". */
void reply_list_legal(Text *out, const Game *game);

#endif

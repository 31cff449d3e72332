/* The bundled bots, called in the page where the referee starts their programs. */
#ifndef FLIP7_WEB_ENGINE_HOUSE_BOTS_H
#define FLIP7_WEB_ENGINE_HOUSE_BOTS_H

#include "referee/base/json.h"
#include "referee/worker/table.h"

typedef enum {
    HOUSE_RANDOM,
    HOUSE_STAY_AT,
    HOUSE_COUNTER,
    HOUSE_RACER,
    HOUSE_CHAMPION,
    HOUSE_NOBODY
} HouseKind;

typedef struct {
    HouseKind kind;
    long points; /* To stay at. */
} HouseBot;

/* Their usual commands, weakest first. */
extern const char *const HOUSE_COMMANDS[HOUSE_NOBODY];

/* Reads a command. Null is HOUSE_NOBODY: a person, or a bot that runs outside the engine. */
bool house_bot_read(HouseBot *bot, const cJSON *command, Problem *problem);

/* Answers the table's question. */
void house_bot_move(const HouseBot *bot, Table *table);

/* The `rand` of the table's question. */
static inline int64_t question_rand(const Table *table) {
    return keys_rand(table->dealer.keys, table->fixture.deal, table->play.questions);
}

#endif

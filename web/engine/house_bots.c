#include "web/engine/house_bots.h"

#include "bots/strategy/strategy.h"
#include "engine/model/advice.h"

#include <stdlib.h>

const char *const HOUSE_COMMANDS[HOUSE_NOBODY] = {"random", "stay-at 25", "counter", "racer", "champion"};

bool house_bot_read(HouseBot *bot, const cJSON *command, Problem *problem) {
    *bot = (HouseBot){HOUSE_NOBODY, USUAL_STAY_AT};
    if (!cJSON_IsString(command))
        return true;
    const char *text = command->valuestring;
    size_t length = strcspn(text, " ");
    for (HouseKind kind = 0; kind < HOUSE_NOBODY; kind++)
        if (strcspn(HOUSE_COMMANDS[kind], " ") == length && strncmp(HOUSE_COMMANDS[kind], text, length) == 0)
            bot->kind = kind;
    char *end = NULL;
    if (bot->kind == HOUSE_STAY_AT && text[length])
        bot->points = strtol(text + length, &end, 10);
    return (bot->kind != HOUSE_NOBODY && bot->points >= 0 && !(end ? *end : text[length])) ||
           BAD_INPUT(problem, "%.40s is not one of the bots random, stay-at N, counter, racer and champion",
                     text);
}

static Move choose(const HouseBot *bot, const Table *table) {
    const Game *game = &table->play.game;
    if (bot->kind == HOUSE_RANDOM)
        return random_move(game, question_rand(table));
    if (bot->kind == HOUSE_STAY_AT)
        return stay_at_move(game, bot->points);
    if (bot->kind != HOUSE_CHAMPION)
        return bot->kind == HOUSE_COUNTER ? counter_move(game) : racer_move(game);
    Advice advice;
    advice_for(game, &advice);
    return advice.move[advice.best];
}

void house_bot_move(const HouseBot *bot, Table *table) {
    table_move(table, choose(bot, table));
}

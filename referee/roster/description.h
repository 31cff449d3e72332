/* A bot described in JSON: a bot.json, and the keys that a tournament file's bots share with it. */
#ifndef FLIP7_ROSTER_DESCRIPTION_H
#define FLIP7_ROSTER_DESCRIPTION_H

#include "referee/roster/bot.h"

/* Reads the bot.json at `path`, which lies in bot->dir. One that has no command leaves that empty. */
bool description_read(Bot *bot, const char *path, Problem *problem);

/* Text that as a whole is a file or a folder in `dir` is one word, spaces and all. */
bool description_split_command(Words *words, const char *text, const char *dir, Problem *problem);

/* Reads an `env` object into NAME=VALUE words. */
bool bot_read_env(Words *env, const cJSON *object, Problem *problem);

/* In these two, `path` goes before a key in messages. */

/* Reads `command` and `env`. */
bool description_read_command(Bot *bot, const cJSON *object, const char *path, Problem *problem);

/* `keys` are separated by spaces. */
bool description_check_keys(const cJSON *object, const char *keys, const char *path, Problem *problem);

/* NULL for a key that is missing or null. */
const cJSON *description_value(const cJSON *object, const char *key);

#endif

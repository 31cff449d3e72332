/* From a bot as it was named to a Bot. */
#ifndef FLIP7_ROSTER_LOAD_H
#define FLIP7_ROSTER_LOAD_H

#include "referee/roster/bot.h"

/* The functions below fill in a zeroed bot; `folder` is what its paths are relative to. They fail on
 * a mistake in how the bot is named. A bot that is itself at fault is marked broken instead. */

/* [NAME=]COMMAND */
bool bot_from_text(Bot *bot, const char *text, const char *folder, Problem *problem);

/* A file or a bot folder, taken as it is. */
void bot_from_path(Bot *bot, const char *path, const char *folder);

/* The bot in a folder that entry_unpack filled. It is built there, and is never written to afterwards. */
void bot_from_unpacked(Bot *bot, const char *folder);

/* An object of a tournament file. `path` goes before its keys in messages. */
bool bot_from_object(Bot *bot, const cJSON *object, const char *folder, const char *path, Problem *problem);

/* Reads `move_ms` and `bank_ms`. Only whoever runs a tournament sets them, never a bot.json. */
bool bot_read_clocks(Bot *bot, const cJSON *object, Problem *problem);

/* Loads the bot at `origin`, or else in `dir`, and adds `arguments` and `extra_env` to it; or marks the bot
 * broken. */
void bot_load_folder(Bot *bot);

/* A lone source file is copied with its neighbours before the rest of the run is known. This copies it again,
 * without these real paths. */
void bot_withhold(Bot *bot, const Words *paths);

#endif

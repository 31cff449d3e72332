/* What each bot may see in the sandbox, and whether that gives anything away. */
#ifndef FLIP7_ROSTER_SECRECY_H
#define FLIP7_ROSTER_SECRECY_H

#include "referee/roster/field.h"
#include "referee/sandbox/sandbox.h"

/* Adds the bot's own folder, or else the files that its command names, as it names them. */
void secrecy_own_paths(Words *paths, const Bot *entrant);

/* Whether that real path is among them. */
bool secrecy_can_read(const Bot *entrant, const char *path);

/* Refuses a run in which a bot could read one of `secrets`, the logs (may be NULL) or a rival's code. */
bool secrecy_check(const Sandbox *sandbox, const Field *field, const Words *secrets, const char *logs,
                   Problem *problem);

#endif

/* Whether what each bot may see in the sandbox gives anything away. */
#ifndef FLIP7_ROSTER_SECRECY_H
#define FLIP7_ROSTER_SECRECY_H

#include "referee/roster/field.h"
#include "referee/sandbox/sandbox.h"

/* Refuses a run in which a bot could read one of `secrets`, the logs (may be NULL) or a rival's code. */
bool secrecy_check(const Sandbox *sandbox, const Field *field, const Words *secrets, const char *logs,
                   Problem *problem);

#endif

/* What a file in a bot's folder is, going by its name and its first bytes. */
#ifndef FLIP7_ROSTER_FILE_ROLE_H
#define FLIP7_ROSTER_FILE_ROLE_H

#include <stdbool.h>

typedef enum {
    ROLE_SOURCE,
    ROLE_LIBRARY,   /* Compiled, but as often brought along as built. */
    ROLE_PROGRAM,   /* An executable, or Java's classes. */
    ROLE_LEFTOVER,  /* A compiler's work in between, or a results file: never part of a bot. */
    ROLE_PAPERWORK, /* Notes, logs and pictures. */
    ROLE_DATA,
} FileRole;

FileRole file_role(const char *path);

/* Whether the folder holds installed packages or a tool's cache. */
bool is_tool_folder(const char *path);

/* Whether a path from the top of a bot's folder lies where builds usually write. */
bool is_in_build_folder(const char *name);

#endif

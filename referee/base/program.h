/* This program as the user started it. */
#ifndef FLIP7_BASE_PROGRAM_H
#define FLIP7_BASE_PROGRAM_H

#include "referee/base/text.h"

/* Keeps the pointer. */
void program_set_argv(char *const *argv);
const char *program_name(void);

/* A NULL ends them. */
char *const *program_arguments(void);

/* Appends the program and these words (up to a NULL) as a command that is ready to paste. */
void program_command(Text *out, ...) __attribute__((sentinel));

/* Appends a space and one more word of such a command. */
void program_add_word(Text *out, const char *word);

/* The same for a path, which is kept from looking like an option. */
void program_add_path(Text *out, const char *path);

/* Appends the command that replays one game of a results file. */
void program_replay_command(Text *out, const char *path, long long game);

#endif

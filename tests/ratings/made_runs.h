/* Results files of real games, played inside this process by the bundled strategies. */
#ifndef FLIP7_TESTS_RATINGS_MADE_RUNS_H
#define FLIP7_TESTS_RATINGS_MADE_RUNS_H

#include "referee/results/game_line.h"

typedef enum {
    BREAKS_NEVER,
    BREAKS_FOR_GOOD,    /* It is retired from a third of the way through the run. */
    BREAKS_AT_RANDOM,   /* It crashes at one question in 60. */
    BREAKS_WHEN_LOSING, /* It crashes whenever a rival is past the target and far ahead of it. */
} Breakage;

typedef struct {
    /* NAME or NAME@VERSION, with spaces between. `racer`, `counter` and `random` play as those do, `low`
     * stays at 18, `high` at 30 plus its version, and any other name at 25. */
    const char *bots;
    int games;
    const char *gauntlet;
    const char *broken;
    Breakage breakage;
    RuleSet rules;
} MadeRun;

/* The same number for bots that play alike. */
int style_of(const char *name, const char *version);

void made_run_write(const MadeRun *run, int seats, int games, const char *seed, const char *path);

/* Appends a header for bots named as above, which `field` and `quoted_names` gain. */
void made_header(Text *out, const char *bots, const Settings *settings, Field *field, Words *quoted_names);

/* Plays the outcome's deal with its bots, who never break. The record lasts until the next call. */
void made_game(Outcome *outcome, const Settings *settings, const Field *field);

/* These end the program on failure. Removing a folder takes the files in it too. */
char *make_scratch_folder(void);
void remove_scratch_folder(char *folder);
void write_scratch_file(const char *path, const Text *text);

#endif

/* One run of `tune`: its scheduler, joined to a tournament that plays it. */
#ifndef FLIP7_TUNE_TUNE_RUN_H
#define FLIP7_TUNE_TUNE_RUN_H

#include "referee/tournament/tournament.h"

/* Zero stands for what is not given. */
typedef struct {
    const cJSON *settings; /* The shared settings that are given. */
    char *command;         /* The bot's, with its {NAME}s. A resume may leave it out. */
    char *folder;          /* What its paths are relative to. */
    Words ranges, starts, field;
    int64_t games, search_version;
} TuneRequest;

extern const Option TUNE_OPTIONS[];

/* The tournament has only its settings. Free it afterwards. Returns the exit code. */
int tune_run(Tournament *tournament, TuneRequest *request);

#endif

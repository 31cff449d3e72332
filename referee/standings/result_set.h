/* The games of one or more results files, tallied by run. Zero is empty. */
#ifndef FLIP7_RESULTS_LEAGUE_H
#define FLIP7_RESULTS_LEAGUE_H

#include "referee/results/game_set.h"
#include "referee/results/reader.h"
#include "referee/stats/game_counts.h"

typedef struct {
    int64_t games; /* In which it held a seat. */
    int64_t wins;
    int64_t seats, score; /* Summed over the seats that it held. */
    int64_t rounds, busts, decisions;
    double think_us;
    int64_t faults[FAULT_KINDS];
} BotTally;

typedef struct {
    char *id;
    int source; /* The file whose header speaks for it: where a bot changed last, else the first begun. */
    int bot_count;
    BotTally *bots; /* In the order of the header. */
    Tables tables;  /* Of the games that somebody won. */
    GameSet seen;   /* The games read from files; those played since need no check for repeats. */
    int64_t games, decisions, disagreements;
} Run;

/* One file. */
typedef struct {
    Reader reader; /* At its end. */
    int run;
    int64_t games; /* Repeats included. */
    bool has_changed_bot;
} Source;

typedef struct {
    Run *runs;
    int run_count;
    Source **sources;
    int source_count;

    /* If set, called once for each game read; the game is in source->reader. */
    void (*visit)(void *context, const Source *source);
    void *context;
} League;

/* Reads a whole file. `path` must outlive the league. Files with other rules or seats are refused. */
bool league_read(League *league, const char *path, Problem *problem);

/* Reads the files, and the .jsonl files in any that are folders; `paths` gains those. */
bool league_read_all(League *league, Words *paths, Problem *problem);

/* Starts an empty league on a file that is being written, given its header line. */
bool league_begin(League *league, const char *path, const char *header, Problem *problem);

/* Takes the next line written to the league's only file, with the code that reads it later. */
ReadResult league_append(League *league, const char *line, size_t length, Problem *problem);

void league_free(League *league);

/* Whether `run` began, or had a bot changed, after `other`. */
bool league_is_later(const League *league, int run, int other);

static inline const Header *league_header(const League *league, int run) {
    return &league->sources[league->runs[run].source]->reader.header;
}

#endif

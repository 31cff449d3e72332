/* The settings that commands share. One table serves the options, the tournament file's keys, --help and
 * the results header. */
#ifndef FLIP7_SETTINGS_SETTINGS_H
#define FLIP7_SETTINGS_SETTINGS_H

#include "engine/rules/game.h"
#include "referee/settings/option.h"

enum { MAX_GAMES = 1000000000, MAX_BOTS = 1000, MAX_JOBS = 1024, MAX_AT_ONCE = 1024 };
enum { DEFAULT_SEATS = 4, SANDBOX_MEMORY_MB = 1024 };

/* Groups of settings, for a command to pick from. */
enum {
    TAKES_SCHEDULE = 1 << 0, /* What only `run` has. */
    TAKES_SEATS = 1 << 1,
    TAKES_RULES = 1 << 2,
    TAKES_SEED = 1 << 3,
    TAKES_WORKERS = 1 << 4, /* Jobs, and the results file. */
    TAKES_BOTS = 1 << 5,    /* Clocks, logs and the sandbox. */
    TAKES_ANCHOR = 1 << 6,
    TAKES_JSON = 1 << 7,
    TAKES_CSV = 1 << 8,
    TAKES_ALL = (1 << 9) - 1,
};

typedef struct {
    int64_t index, count; /* From 1; both 0 for a whole run. */
} Shard;

/* How many of a run's games the shard plays. */
static inline int64_t shard_games(Shard shard, int64_t games, int block_size) {
    int64_t blocks = games / block_size;
    return shard.count ? (blocks + shard.count - shard.index) / shard.count * block_size : games;
}

/* The run's number for the shard's game at `place`, from 0. */
static inline int64_t shard_game(Shard shard, int64_t place, int block_size) {
    return (place / block_size * shard.count + shard.index - 1) * block_size + place % block_size;
}

typedef struct {
    char *name; /* NULL for none. */
    double elo;
} Anchor;

/* Zero or NULL where the default depends on something else. */
typedef struct { // NOLINT(clang-analyzer-optin.performance.Padding): there is one, in the order of --help.
    int64_t games, seats;
    Words gauntlet;
    RuleSet rules;
    int64_t target;
    Pile deck;
    char *seed;
    int64_t jobs, at_once;
    bool no_pin;
    int64_t move_ms, bank_ms, startup_ms, build_ms;
    bool no_clock;
    char *out, *resume;
    bool force;
    Shard shard;
    char *logs;
    bool transcript, strict, skip_broken, sandbox;
    int64_t memory_mb;
    Words sandbox_read;
    Anchor anchor;
    bool json, csv;
} Settings;

extern const Option SETTINGS[];

Settings settings_default(void);
void settings_free(Settings *settings);
Rules settings_rules(const Settings *settings);

/* Refuses settings that contradict each other, then fills in a seed and what the others imply. */
bool settings_finish(Settings *settings, Problem *problem);

/* The first of these keys (up to a NULL) on which the two differ, said in words; NULL if none. The caller
 * frees it. */
char *settings_difference(const Settings *left, const Settings *right, const char *const *keys);

#endif

/* The settings that commands share. One table serves the options, the tournament file's keys, --help and
 * the results header. */
#ifndef FLIP7_SETTINGS_SETTINGS_H
#define FLIP7_SETTINGS_SETTINGS_H

#include "engine/game/game.h"
#include "referee/settings/option.h"

enum { MAX_GAMES = 1000000000, MAX_BOTS = 1000, MAX_JOBS = 1024, MAX_AT_ONCE = 1024 };
enum { DEFAULT_SEATS = 4, SANDBOX_MEMORY_MB = 1024, DAY_MS = 86400000 };

/* Groups of settings, for a command to pick from. */
enum {
    TAKES_SCHEDULE = 1 << 0, /* What only `run` has. */
    TAKES_SEATS = 1 << 1,
    TAKES_RULES = 1 << 2,
    TAKES_SEED = 1 << 3,
    TAKES_WORKERS = 1 << 4,
    TAKES_BOTS = 1 << 5, /* Clocks and the sandbox. */
    TAKES_ANCHOR = 1 << 6,
    TAKES_JSON = 1 << 7,
    TAKES_CSV = 1 << 8,
    TAKES_LUCK = 1 << 9,
    TAKES_TIME = 1 << 10,   /* --max-seconds */
    TAKES_RESUME = 1 << 11, /* --resume and --force */
    TAKES_OUT = 1 << 12,    /* The results file. */
    TAKES_LOGS = 1 << 13,
    TAKES_RULE_SET = 1 << 24, /* --rules alone, which TAKES_RULES has too. */
    TAKES_JOBS = 1 << 25,     /* --jobs alone, which TAKES_WORKERS has too. */
    TAKES_ALL = (1 << 14) - 1,
};

/* What a setting decides, which is noted beside its groups. */
enum {
    SHAPES_GAME = 1 << 28, /* Games that differ in it are never pooled. */
    SHAPES_RUN = 1 << 29,  /* With those, it fixes which games a run has, so a resume cannot change it. */
    IS_AMENDED = 1 << 30,  /* A resume may change it, and the results file then says so. */
};

typedef struct {
    int64_t index, count; /* From 1; both 0 for a whole run. */
} Shard;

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
    bool logs_verdicts; /* No option: a league tells each bot's log of its faults. */
    int64_t memory_mb;
    Words sandbox_read;
    double max_seconds;
    bool subtract_luck;
    Anchor anchor;
    bool json, csv;
} Settings;

extern const Option SETTINGS[];
extern const OptionType OPTION_RULE_SET;

Settings settings_default(void);
void settings_free(Settings *settings);
Rules settings_rules(const Settings *settings);
void settings_set_rules(Settings *settings, const Rules *rules);

/* The cards of which the deck has fewer than a full one, as an object of their copies. */
cJSON *settings_deck_changes(const Settings *settings);

/* Refuses settings that contradict each other, then fills in a seed and what the others imply. */
bool settings_finish(Settings *settings, Problem *problem);

/* The settings of these groups, as an object that the caller deletes. */
cJSON *settings_in_groups(const Settings *settings, unsigned groups);

/* The settings of these groups that differ, as an object of the values that `after` has. */
cJSON *settings_changes(const Settings *before, const Settings *after, unsigned groups);

/* The first such difference in words, which the caller frees; or NULL. */
char *settings_difference(const Settings *left, const Settings *right, unsigned groups);

#endif

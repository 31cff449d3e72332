#include "referee/settings/settings.h"

#include "engine/original/cards.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/unicode.h"

#include <sodium.h>

enum { DAY_MS = 86400000, SEED_BYTES = 16, SAFE_SEED_LENGTH = 20, LONGEST_SEED = 1024 };

#define AT(field) #field, .offset = offsetof(Settings, field)
#define NUMBER(low, high) .type = &OPTION_NUMBER, .least = (low), .most = (high)
#define SWITCH .type = (&OPTION_SWITCH)

// clang-format off
const Option SETTINGS[] = {
    {AT(games), NUMBER(1, MAX_GAMES), .groups = TAKES_SCHEDULE, .value_name = "N",
     .help = "games in all (2000, or 500 for each bot if that is more)"},
    {AT(seats), NUMBER(2, MAX_SEATS), .groups = TAKES_SEATS, .value_name = "K",
     .help = "seats at a table, 2 to 18 (4; in a run of three bots, 3)"},
    {AT(gauntlet), .type = &OPTION_TEXTS, .groups = TAKES_SCHEDULE, .value_name = "NAME",
     .help = "play only tables that hold this bot; repeatable"},
    {AT(rules), .type = &OPTION_RULE_SET, .groups = TAKES_RULES, .value_name = "SET",
     .help = "classic, or revised as in the printed game (classic)"},
    {AT(target), NUMBER(1, MAX_TARGET), .groups = TAKES_RULES, .value_name = "N",
     .help = "the total that ends the game (200)"},
    {AT(deck), .type = &OPTION_DECK, .groups = TAKES_RULES, .value_name = "CARD=N,...",
     .help = "fewer copies of some cards, as in freeze=1,x2=0"},
    {AT(seed), .type = &OPTION_TEXT, .groups = TAKES_SEED, .value_name = "TEXT",
     .help = "what the cards are dealt from (random)"},
    {AT(jobs), NUMBER(1, MAX_JOBS), .groups = TAKES_WORKERS, .value_name = "N",
     .help = "workers playing side by side (one for each processor)"},
    {AT(no_pin), SWITCH, .groups = TAKES_WORKERS,
     .help = "let a bot's threads use every processor"},
    {AT(at_once), NUMBER(1, MAX_GAMES), .groups = TAKES_WORKERS, .value_name = "N",
     .help = "most games a process sits in at once (what it asks for)"},
    {AT(move_ms), NUMBER(1, DAY_MS), .groups = TAKES_BOTS, .value_name = "MS",
     .help = "time for each answer (1000)"},
    {AT(bank_ms), NUMBER(0, DAY_MS), .groups = TAKES_BOTS, .value_name = "MS",
     .help = "extra time for each seat in each game (0)"},
    {AT(startup_ms), NUMBER(1, DAY_MS), .groups = TAKES_BOTS, .value_name = "MS",
     .help = "time to answer the greeting (10000)"},
    {AT(build_ms), NUMBER(1, DAY_MS), .groups = TAKES_BOTS, .value_name = "MS",
     .help = "time for a bot folder's build (300000)"},
    {AT(no_clock), SWITCH, .groups = TAKES_BOTS,
     .help = "no timeouts, for a debugger"},
    {AT(max_seconds), .type = &OPTION_SECONDS, .groups = TAKES_TIME, .value_name = "S",
     .help = "stop after playing this long"},
    {AT(out), .type = &OPTION_PATH, .groups = TAKES_OUT, .value_name = "FILE",
     .help = "the results file (a new one under flip7-results/)"},
    {AT(resume), .type = &OPTION_PATH, .groups = TAKES_RESUME, .value_name = "FILE",
     .help = "play what this results file lacks; --games extends it"},
    {AT(force), SWITCH, .groups = TAKES_RESUME,
     .help = "resume even though a bot has changed"},
    {AT(shard), .type = &OPTION_SHARD, .groups = TAKES_SCHEDULE, .value_name = "I/N",
     .help = "play share I of N of the run; needs --seed"},
    {AT(logs), .type = &OPTION_PATH, .groups = TAKES_LOGS, .value_name = "DIR",
     .help = "keep each bot's standard error in DIR/NAME.log"},
    {AT(transcript), SWITCH, .groups = TAKES_LOGS,
     .help = "log every line both ways too, timed (in flip7-logs/)"},
    {AT(strict), SWITCH, .groups = TAKES_SCHEDULE,
     .help = "stop at the first fault"},
    {AT(skip_broken), SWITCH, .groups = TAKES_SCHEDULE,
     .help = "leave out a bot that cannot start"},
    {AT(sandbox), SWITCH, .groups = TAKES_BOTS,
     .help = "confine bots that you do not trust"},
    {AT(memory_mb), NUMBER(1, 1 << 24), .groups = TAKES_BOTS, .value_name = "MB",
     .help = "memory for each bot (no limit; 1024 in the sandbox)"},
    {AT(sandbox_read), .type = &OPTION_PATHS, .groups = TAKES_BOTS, .value_name = "DIR",
     .help = "let sandboxed bots read this too; repeatable"},
    {AT(subtract_luck), SWITCH, .groups = TAKES_LUCK,
     .help = "rate by wins less the luck of the cards, which needs fewer games"},
    {AT(anchor), .type = &OPTION_ANCHOR, .groups = TAKES_ANCHOR, .value_name = "NAME=ELO",
     .help = "fix this bot's rating (the average is 1500)"},
    {AT(json), SWITCH, .groups = TAKES_JSON,
     .help = "print JSON"},
    {AT(csv), SWITCH, .groups = TAKES_CSV,
     .help = "print CSV"},
    {0},
};
// clang-format on

Settings settings_default(void) {
    return (Settings){.rules = RULES_CLASSIC,
                      .target = DEFAULT_TARGET,
                      .deck = FULL_DECK,
                      .move_ms = 1000,
                      .startup_ms = 10000,
                      .build_ms = 300000};
}

void settings_free(Settings *settings) {
    options_release(SETTINGS, settings);
}

Rules settings_rules(const Settings *settings) {
    return (Rules){
        .deck = settings->deck, .target = (uint16_t)settings->target, .set = (uint16_t)settings->rules};
}

static bool check_together(const Settings *settings, Problem *problem) {
    if (settings->shard.count && !settings->seed)
        return BAD_INPUT(problem, "--shard needs --seed, so that every shard plays the same run");
    if (settings->shard.count && settings->skip_broken)
        return BAD_INPUT(problem, "--shard refuses --skip-broken, since shards could leave out different "
                                  "bots; remove the broken bots first");
    if (settings->force && !settings->resume)
        return BAD_INPUT(problem, "--force only goes with --resume; a results file is never overwritten");
    if (settings->sandbox_read.count && !settings->sandbox)
        return BAD_INPUT(problem, "--sandbox-read only goes with --sandbox; add it");
    if (settings->seed && (unicode_has_control(settings->seed) || strlen(settings->seed) > LONGEST_SEED))
        return BAD_INPUT(problem, "--seed: must be at most %d bytes of UTF-8, without control characters",
                         LONGEST_SEED);
    return true;
}

bool settings_finish(Settings *settings, Problem *problem) {
    if (!check_together(settings, problem))
        return false;
    if (!settings->seed) {
        unsigned char bytes[SEED_BYTES];
        char hex[2 * SEED_BYTES + 1];
        randombytes_buf(bytes, sizeof bytes);
        settings->seed = copy_string(sodium_bin2hex(hex, sizeof hex, bytes, sizeof bytes));
    }
    if (settings->sandbox && strlen(settings->seed) < SAFE_SEED_LENGTH)
        notice("warning: a bot could guess a seed this short, and then know every card; leave --seed out, or "
               "use %d or more random characters",
               SAFE_SEED_LENGTH);
    if (settings->sandbox && !settings->memory_mb)
        settings->memory_mb = SANDBOX_MEMORY_MB;
    if (settings->transcript && !settings->logs)
        settings->logs = copy_string("flip7-logs");
    return true;
}

char *settings_difference(const Settings *left, const Settings *right, const char *const *keys) {
    cJSON *left_values = options_write(SETTINGS, left);
    cJSON *right_values = options_write(SETTINGS, right);
    while (*keys && cJSON_Compare(json_field(left_values, *keys), json_field(right_values, *keys), true))
        keys++;
    char *difference = NULL;
    if (*keys) {
        char *left_text = cJSON_PrintUnformatted(json_field(left_values, *keys));
        char *right_text = cJSON_PrintUnformatted(json_field(right_values, *keys));
        difference = format_string("%s %s, not %s", *keys, left_text, right_text);
        free(left_text);
        free(right_text);
    }
    cJSON_Delete(left_values);
    cJSON_Delete(right_values);
    return difference;
}

#include "referee/settings/settings.h"

#include "engine/game/edition.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/unicode.h"

#include <math.h>
#include <sodium.h>
#include <strings.h>

enum { SEED_BYTES = 16, SAFE_SEED_LENGTH = 20, LONGEST_SEED = 1024 };

/* `rules` and `deck` depend on each other, so their readers look at the whole Settings. */
#define SETTINGS_OF(field, option) ((Settings *)((char *)(field) - (option)->offset))

cJSON *settings_deck_changes(const Settings *settings) {
    const Edition *edition = RULE_SETS[settings->rules].edition;
    cJSON *counts = cJSON_CreateObject();
    for (int card = 0; card < edition->kinds; card++)
        if (settings->deck.count[card] != edition->deck->count[card])
            cJSON_AddNumberToObject(counts, edition->cards[card].name, settings->deck.count[card]);
    return counts;
}

static bool refuse_rule_set(const cJSON *value, Problem *problem) {
    SCOPED_TEXT names = {0};
    for (int set = 0; set < RULE_SET_COUNT; set++)
        text_printf(&names, "%s%s", list_separator(set, RULE_SET_COUNT, " or "), RULE_SETS[set].name);
    return option_refuse(value, names.at, problem);
}

static bool read_rule_set(const Option *option, const cJSON *value, const char *folder, void *field,
                          Problem *problem) {
    (void)folder;
    Settings *settings = SETTINGS_OF(field, option);
    RuleSet set = 0;
    while (set < RULE_SET_COUNT &&
           !(cJSON_IsString(value) && strcasecmp(value->valuestring, RULE_SETS[set].name) == 0))
        set++;
    if (set == RULE_SET_COUNT)
        return refuse_rule_set(value, problem);
    const Edition *before = RULE_SETS[settings->rules].edition;
    if (RULE_SETS[set].edition != before) {
        if (settings->deck.size != before->deck->size)
            return BAD_INPUT(
                problem, "%s has other cards than %s, whose deck the file changes; take \"deck\" out of it",
                RULE_SETS[set].name, rules_set_name(settings->rules));
        settings->deck = *RULE_SETS[set].edition->deck;
    }
    settings->rules = set;
    return true;
}

static cJSON *write_rule_set(const Option *option, const void *field) {
    (void)option;
    return cJSON_CreateString(rules_set_name(*(const RuleSet *)field));
}

/* Adds "a=1,b=0" to `counts`, over what earlier texts gave. False if it is not of that form. */
static bool add_deck_text(cJSON *counts, const cJSON *text) {
    if (!cJSON_IsString(text))
        return false;
    SCOPED_JSON earlier = cJSON_Duplicate(counts, true);
    SCOPED_WORDS items = {0};
    words_add_parts(&items, text->valuestring, ", ");
    for (int index = 0; index < items.count; index++) {
        char *copies = items.at[index];
        const char *name = strsep(&copies, "=");
        if (!copies)
            return false;
        if (json_field(earlier, name))
            cJSON_DeleteItemFromObjectCaseSensitive(counts, name);
        cJSON_AddStringToObject(counts, name, copies);
    }
    return true;
}

static bool check_deck_names(const Edition *edition, const cJSON *counts, Problem *problem) {
    for (const cJSON *item = counts->child; item; item = item->next) {
        Card card = edition_card_named(edition, item->string, strlen(item->string));
        if (card < edition->kinds && edition->cards[card].card_class == CLASS_NUMBER)
            return BAD_INPUT(problem, "the number cards cannot be changed, so leave out %s", item->string);
        RuleSet other = card == CARD_NONE ? rules_set_with_card(item->string) : RULE_SET_COUNT;
        if (other < RULE_SET_COUNT)
            return BAD_INPUT(problem, "%s is a card of another game; leave it out, or choose the rules %s",
                             item->string, RULE_SETS[other].name);
    }
    SCOPED_WORDS names = {0};
    for (int card = 0; card < edition->kinds; card++)
        if (edition->cards[card].card_class != CLASS_NUMBER)
            words_add(&names, edition->cards[card].name);
    return option_check_keys(counts, &names, "", problem);
}

static bool read_copies(const Edition *edition, const cJSON *counts, Pile *deck, Problem *problem) {
    if (!check_deck_names(edition, counts, problem))
        return false;
    *deck = *edition->deck;
    for (const cJSON *item = counts->child; item; item = item->next) {
        Card card = edition_card_named(edition, item->string, strlen(item->string));
        int64_t copies = 0;
        if (!json_loose_whole(item, 0, edition->deck->count[card], &copies))
            return BAD_INPUT(problem, "%s: must be a whole number from 0 to %d", item->string,
                             edition->deck->count[card]);
        pile_set(deck, card, (int)copies);
    }
    return true;
}

static bool refuse_deck(const Edition *edition, const cJSON *value, Problem *problem) {
    Card action = 0;
    while (edition->cards[action].card_class != CLASS_ACTION)
        action++;
    SCOPED char *wanted = format_string("cards and their copies, as in %s=1,%s=0",
                                        edition->cards[action].name, edition->cards[action - 1].name);
    return option_refuse(value, wanted, problem);
}

/* An object, a text, or a list of either. */
static bool read_deck(const Option *option, const cJSON *value, const char *folder, void *field,
                      Problem *problem) {
    (void)folder;
    const Edition *edition = RULE_SETS[SETTINGS_OF(field, option)->rules].edition;
    if (cJSON_IsArray(value) && cJSON_GetArraySize(value) == 1)
        value = value->child;
    if (cJSON_IsObject(value))
        return read_copies(edition, value, field, problem);
    SCOPED_JSON counts = cJSON_CreateObject();
    bool is_list = cJSON_IsArray(value);
    for (const cJSON *text = is_list ? value->child : value; text; text = is_list ? text->next : NULL)
        if (!add_deck_text(counts, text))
            return refuse_deck(edition, value, problem);
    return read_copies(edition, counts, field, problem);
}

static cJSON *write_deck(const Option *option, const void *field) {
    return settings_deck_changes(SETTINGS_OF(field, option));
}

static bool read_shard(const Option *option, const cJSON *value, const char *folder, void *field,
                       Problem *problem) {
    (void)option, (void)folder;
    enum { MAX_SHARDS = 1000000 };
    char *end = NULL;
    Shard shard = {strtoll(cJSON_IsString(value) ? value->valuestring : "", &end, 10), 0};
    if (*end == '/')
        shard.count = strtoll(end + 1, &end, 10);
    if (*end || shard.index < 1 || shard.index > shard.count || shard.count > MAX_SHARDS)
        return option_refuse(value, "I/N, with I from 1 to N and N at most 1000000, as in 2/8", problem);
    *(Shard *)field = shard;
    return true;
}

static cJSON *write_shard(const Option *option, const void *field) {
    (void)option;
    const Shard *shard = field;
    SCOPED char *text = format_string("%lld/%lld", (long long)shard->index, (long long)shard->count);
    return shard->count ? cJSON_CreateString(text) : cJSON_CreateNull();
}

static void release_anchor(void *field) {
    Anchor *anchor = field;
    free(anchor->name);
    anchor->name = NULL;
}

static bool read_anchor(const Option *option, const cJSON *value, const char *folder, void *field,
                        Problem *problem) {
    (void)option, (void)folder;
    Anchor *anchor = field;
    const char *text = cJSON_IsString(value) ? value->valuestring : "";
    const char *equals = strrchr(text, '=');
    if (!equals || equals == text || !parse_decimal(equals + 1, &anchor->elo) || fabs(anchor->elo) > 1e6)
        return option_refuse(value, "NAME=ELO, as in counter=1500", problem);
    release_anchor(anchor);
    anchor->name = format_string("%.*s", (int)(equals - text), text);
    return true;
}

static cJSON *write_anchor(const Option *option, const void *field) {
    (void)option;
    const Anchor *anchor = field;
    SCOPED char *text = anchor->name ? format_string("%s=%.15g", anchor->name, anchor->elo) : NULL;
    return text ? cJSON_CreateString(text) : cJSON_CreateNull();
}

const OptionType OPTION_RULE_SET = {read_rule_set, write_rule_set, NULL, false};
static const OptionType OPTION_DECK = {read_deck, write_deck, NULL, true};
static const OptionType OPTION_SHARD = {read_shard, write_shard, NULL, false};
static const OptionType OPTION_ANCHOR = {read_anchor, write_anchor, release_anchor, false};

#define AT(field) #field, .offset = offsetof(Settings, field)
#define NUMBER(low, high) .type = &OPTION_NUMBER, .least = (low), .most = (high)
#define SWITCH .type = (&OPTION_SWITCH)

// clang-format off
const Option SETTINGS[] = {
    {AT(games), NUMBER(1, MAX_GAMES), .groups = TAKES_SCHEDULE, .value_name = "N",
     .help = "games in all (2000, or 500 for each bot if that is more)"},
    {AT(seats), NUMBER(2, MAX_SEATS), .groups = TAKES_SEATS | SHAPES_GAME, .value_name = "K",
     .help = "seats at a table, 2 to 18 (4; 3 in a run of three bots, 2 in a knockout)"},
    {AT(gauntlet), .type = &OPTION_TEXTS, .groups = TAKES_SCHEDULE | SHAPES_RUN, .value_name = "NAME",
     .help = "play only tables that hold this bot; repeatable"},
    {AT(rules), .type = &OPTION_RULE_SET, .groups = TAKES_RULES | TAKES_RULE_SET | SHAPES_GAME, .value_name = "SET",
     .help = "classic, revised, vengeance or brutal; the last two are the sequel (classic)"},
    {AT(target), NUMBER(1, MAX_TARGET), .groups = TAKES_RULES | SHAPES_GAME, .value_name = "N",
     .help = "the total that ends the game (200)"},
    {AT(deck), .type = &OPTION_DECK, .groups = TAKES_RULES | SHAPES_GAME, .value_name = "CARD=N,...",
     .help = "fewer copies of some modifiers and actions, by name"},
    {AT(seed), .type = &OPTION_TEXT, .groups = TAKES_SEED | SHAPES_RUN, .value_name = "TEXT",
     .help = "what the cards are dealt from (random)"},
    {AT(jobs), NUMBER(1, MAX_JOBS), .groups = TAKES_WORKERS | TAKES_JOBS, .value_name = "N",
     .help = "workers playing side by side (one for each processor)"},
    {AT(no_pin), SWITCH, .groups = TAKES_WORKERS,
     .help = "let a bot's threads use every processor"},
    {AT(at_once), NUMBER(1, MAX_GAMES), .groups = TAKES_WORKERS, .value_name = "N",
     .help = "most games a process sits in at once (what it asks for)"},
    {AT(move_ms), NUMBER(1, DAY_MS), .groups = TAKES_BOTS | IS_AMENDED, .value_name = "MS",
     .help = "time for each answer (1000)"},
    {AT(bank_ms), NUMBER(0, DAY_MS), .groups = TAKES_BOTS | IS_AMENDED, .value_name = "MS",
     .help = "extra time for each seat in each game (0)"},
    {AT(startup_ms), NUMBER(1, DAY_MS), .groups = TAKES_BOTS | IS_AMENDED, .value_name = "MS",
     .help = "time to answer the greeting (10000)"},
    {AT(build_ms), NUMBER(1, DAY_MS), .groups = TAKES_BOTS, .value_name = "MS",
     .help = "time for a bot folder's build (300000)"},
    {AT(no_clock), SWITCH, .groups = TAKES_BOTS | IS_AMENDED,
     .help = "no timeouts, for a debugger"},
    {AT(max_seconds), .type = &OPTION_SECONDS, .groups = TAKES_TIME, .value_name = "S",
     .help = "stop after playing this long"},
    {AT(out), .type = &OPTION_PATH, .groups = TAKES_OUT, .value_name = "FILE",
     .help = "the results file (for a run, a new one under flip7-results/)"},
    {AT(resume), .type = &OPTION_PATH, .groups = TAKES_RESUME, .value_name = "FILE",
     .help = "play what this results file lacks; --games extends it"},
    {AT(force), SWITCH, .groups = TAKES_RESUME,
     .help = "resume even though a bot has changed"},
    {AT(shard), .type = &OPTION_SHARD, .groups = TAKES_SCHEDULE | SHAPES_RUN, .value_name = "I/N",
     .help = "play share I of N of the run; needs --seed"},
    {AT(logs), .type = &OPTION_PATH, .groups = TAKES_LOGS, .value_name = "DIR",
     .help = "keep each bot's standard error in DIR/NAME.log"},
    {AT(transcript), SWITCH, .groups = TAKES_LOGS,
     .help = "log every line both ways too, timed (in flip7-logs/)"},
    {AT(strict), SWITCH, .groups = TAKES_SCHEDULE,
     .help = "stop at the first fault"},
    {AT(skip_broken), SWITCH, .groups = TAKES_SCHEDULE,
     .help = "leave out a bot that cannot start"},
    {AT(sandbox), SWITCH, .groups = TAKES_BOTS | IS_AMENDED,
     .help = "confine bots that you do not trust"},
    {AT(memory_mb), NUMBER(1, 1 << 24), .groups = TAKES_BOTS | IS_AMENDED, .value_name = "MB",
     .help = "memory for each bot (no limit; 1024 in the sandbox)"},
    {AT(sandbox_read), .type = &OPTION_PATHS, .groups = TAKES_BOTS | IS_AMENDED, .value_name = "DIR",
     .help = "let sandboxed bots read this too; repeatable"},
    {AT(subtract_luck), SWITCH, .groups = TAKES_LUCK | IS_AMENDED,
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
                      .deck = rules_default(RULES_CLASSIC).deck,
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

void settings_set_rules(Settings *settings, const Rules *rules) {
    settings->rules = rules->set;
    settings->target = rules->target;
    settings->deck = rules->deck;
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

cJSON *settings_in_groups(const Settings *settings, unsigned groups) {
    cJSON *values = options_write(SETTINGS, settings);
    for (const Option *option = SETTINGS; option->key; option++)
        if (!(option->groups & groups))
            cJSON_DeleteItemFromObjectCaseSensitive(values, option->key);
    return values;
}

cJSON *settings_changes(const Settings *before, const Settings *after, unsigned groups) {
    cJSON *changes = cJSON_CreateObject();
    for (const Option *option = SETTINGS; option->key; option++) {
        if (!(option->groups & groups))
            continue;
        SCOPED_JSON old_value = option->type->write(option, (const char *)before + option->offset);
        cJSON *new_value = option->type->write(option, (const char *)after + option->offset);
        if (cJSON_Compare(old_value, new_value, true))
            cJSON_Delete(new_value);
        else
            cJSON_AddItemToObject(changes, option->key, new_value);
    }
    return changes;
}

char *settings_difference(const Settings *left, const Settings *right, unsigned groups) {
    SCOPED_JSON left_values = settings_changes(right, left, groups);
    SCOPED_JSON right_values = settings_changes(left, right, groups);
    if (!left_values->child)
        return NULL;
    SCOPED char *left_text = cJSON_PrintUnformatted(left_values->child);
    SCOPED char *right_text = cJSON_PrintUnformatted(right_values->child);
    return format_string("%s %s, not %s", left_values->child->string, left_text, right_text);
}

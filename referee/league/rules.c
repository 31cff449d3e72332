#include "referee/league/rules.h"

#include "referee/base/dates.h"
#include "referee/base/digest.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/numbers.h"
#include "referee/roster/tournament_file.h"
#include "referee/settings/typed_json.h"

#include <unistd.h>

#define HOLDS_THE_SCALE "counter"
enum { DEFAULT_MARGIN = 15, SCALE_ELO = 1500 };
static const char *const HOUSE_BOTS[] = {HOLDS_THE_SCALE, "racer", "champion"};

static bool read_date(const Option *option, const cJSON *value, const char *folder, void *field,
                      Problem *problem) {
    (void)option;
    (void)folder;
    return (cJSON_IsString(value) && date_parse(value->valuestring, field)) ||
           option_refuse(value, "a time in ISO 8601, as in 2031-05-30T17:00 or 2031-05-30T17:00+02:00",
                         problem);
}

static cJSON *write_date(const Option *option, const void *field) {
    (void)option;
    return cJSON_CreateString(date_text(*(const double *)field).text);
}

static const OptionType OPTION_DATE = {.read = read_date, .write = write_date};

#define AT(field) #field, .offset = offsetof(LeagueRules, field)
const Option LEAGUE_OPTIONS[] = {
    {AT(serve), .type = &OPTION_TEXT, .value_name = "[HOST:]PORT",
     .help = "serve the pages and take uploads (the host is loopback)"},
    {AT(tls_cert), .type = &OPTION_PATH, .value_name = "FILE",
     .help = "serve HTTPS with this certificate, in PEM"},
    {AT(tls_key), .type = &OPTION_PATH, .value_name = "FILE",
     .help = "the certificate's private key, in PEM"},
    {AT(plain_http), .type = &OPTION_SWITCH, .help = "serve without TLS even beyond loopback"},
    {AT(once), .type = &OPTION_SWITCH, .help = "do what is due, print the table, and exit"},
    {AT(margin), .type = &OPTION_SECONDS, .value_name = "ELO",
     .help = "rest when every margin is within this (15)"},
    {AT(deadline), .type = &OPTION_DATE, .value_name = "TIME",
     .help = "keep later submissions, but do not play them"},
    {AT(title), .type = &OPTION_TEXT, .value_name = "TEXT", .help = "the pages' title"},
    {AT(no_sandbox), .type = &OPTION_SWITCH, .help = "trust the bots; uploads are then refused"},
    {0},
};

static bool check_keys(const cJSON *root, Problem *problem) {
    Words keys = {0};
    words_add(&keys, "bots");
    for (const Option *option = LEAGUE_OPTIONS; option->key; option++)
        words_add(&keys, option->key);
    for (const Option *option = SETTINGS; option->key; option++)
        if (option->groups & LEAGUE_GROUPS)
            words_add(&keys, option->key);
    bool ok = option_check_keys(root, &keys, "", problem);
    words_free(&keys);
    return ok;
}

static bool read_file(LeagueRules *rules, const char *path, bool *names_bots, Problem *problem) {
    cJSON *root = typed_json_read(path, problem);
    if (!root)
        return false;
    char *folder = path_parent(path);
    bool ok = check_keys(root, problem) && options_read(LEAGUE_OPTIONS, root, folder, rules, problem);
    for (const Option *option = LEAGUE_OPTIONS; option->key; option++)
        cJSON_DeleteItemFromObjectCaseSensitive(root, option->key);
    *names_bots = cJSON_IsArray(json_field(root, "bots"));
    ok = (ok && tournament_file_read(root, folder, &rules->settings, &rules->house, problem)) ||
         PROBLEM_IN(problem, "%s: ", path);
    if (ok && rules->serve)
        notice("warning: %s: \"serve\" is passed over, since only --serve opens a port", path);
    free(rules->serve);
    rules->serve = NULL;
    cJSON_Delete(root);
    free(folder);
    return ok;
}

static bool add_default_bots(Field *house, Problem *problem) {
    for (int index = 0; index < COUNT_OF(HOUSE_BOTS); index++) {
        Bot *entrant = field_add(house, problem);
        entrant->is_bundled = true;
        if (!bot_from_text(entrant, HOUSE_BOTS[index], "/", problem))
            return false;
    }
    return true;
}

static bool settle_anchor(LeagueRules *rules, Problem *problem) {
    Anchor *anchor = &rules->settings.anchor;
    if (!anchor->name && field_find(&rules->house, HOLDS_THE_SCALE) >= 0)
        *anchor = (Anchor){copy_string(HOLDS_THE_SCALE), SCALE_ELO};
    return !anchor->name || field_find(&rules->house, anchor->name) >= 0 ||
           BAD_INPUT(problem, "--anchor: %s is not a house bot; add it to \"bots\" in league.json",
                     anchor->name);
}

static bool settle(LeagueRules *rules, Problem *problem) {
    Settings *settings = &rules->settings;
    if ((settings->json || settings->csv) && !rules->once && !settings->max_seconds)
        return BAD_INPUT(problem, "--%s prints the grade sheet when the league ends, so add --once",
                         settings->json ? "json" : "csv");
    settings->sandbox &= !rules->no_sandbox;
    if (!settings->sandbox)
        words_free(&settings->sandbox_read);
    for (int index = 0; index < settings->sandbox_read.count; index++) {
        char *real = path_real(settings->sandbox_read.at[index]);
        free(settings->sandbox_read.at[index]);
        settings->sandbox_read.at[index] = real;
    }
    settings->jobs = settings->jobs ? settings->jobs : least_of(platform_processors(), MAX_JOBS);
    bool ok = field_name_all(&rules->house, problem) && settle_anchor(rules, problem) &&
              settings_finish(settings, problem);
    free(settings->seed);
    settings->seed = NULL;
    return ok;
}

bool league_rules_read(LeagueRules *rules, const char *path, LeagueCommandLine typed, Problem *problem) {
    *rules = (LeagueRules){.margin = DEFAULT_MARGIN, .settings = settings_default()};
    rules->settings.seats = DEFAULT_SEATS;
    rules->settings.sandbox = rules->settings.subtract_luck = true;
    bool names_bots = false;
    if (access(path, F_OK) == 0 && !read_file(rules, path, &names_bots, problem))
        return false;
    rules->no_sandbox &= !json_field(typed.settings, "sandbox");
    return options_read(SETTINGS, typed.settings, NULL, &rules->settings, problem) &&
           options_read(LEAGUE_OPTIONS, typed.options, NULL, rules, problem) &&
           (names_bots || add_default_bots(&rules->house, problem)) && settle(rules, problem);
}

void league_rules_free(LeagueRules *rules) {
    options_release(LEAGUE_OPTIONS, rules);
    settings_free(&rules->settings);
    field_free(&rules->house);
}

char *league_rules_terms(const LeagueRules *rules) {
    const Settings *settings = &rules->settings;
    const int64_t numbers[] = {settings->move_ms,  settings->bank_ms,  settings->startup_ms,
                               settings->build_ms, settings->no_clock, settings->sandbox,
                               settings->memory_mb};
    Digest digest;
    digest_start(&digest);
    for (int index = 0; index < COUNT_OF(numbers); index++)
        digest_add_number(&digest, numbers[index]);
    for (int index = 0; index < settings->sandbox_read.count; index++)
        digest_add(&digest, settings->sandbox_read.at[index]);
    return digest_finish(&digest);
}

#include "referee/league/config.h"

#include "referee/base/dates.h"
#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/numbers.h"
#include "referee/base/unicode.h"
#include "referee/intake/language.h"
#include "referee/process/platform.h"
#include "referee/roster/tournament_file.h"
#include "referee/settings/points.h"
#include "referee/settings/typed_json.h"

#include <unistd.h>

enum { DEFAULT_MARGIN = 15 };

static bool read_deadline(const Option *option, const cJSON *value, const char *folder, void *field,
                          Problem *problem) {
    (void)option, (void)folder;
    return (cJSON_IsString(value) && deadline_parse(value->valuestring, field)) ||
           option_refuse(value,
                         "a time in ISO 8601, as in 2031-05-30T17:00 or 2031-05-30T17:00+02:00, or none",
                         problem);
}

static cJSON *write_deadline(const Option *option, const void *field) {
    (void)option;
    const Deadline *deadline = field;
    return deadline->at          ? cJSON_CreateString(date_text(deadline->at).text)
           : deadline->is_lifted ? cJSON_CreateString("none")
                                 : cJSON_CreateNull();
}

static const OptionType OPTION_DEADLINE = {.read = read_deadline, .write = write_deadline};

#define AT(field) #field, .offset = offsetof(LeagueConfig, field)
#define AT_PORT(field) #field, .offset = offsetof(LeagueConfig, port.field)
const Option LEAGUE_OPTIONS[] = {
    {AT_PORT(serve), .type = &OPTION_TEXT, .value_name = "[HOST:]PORT",
     .help = "serve the pages and take uploads (the host is loopback)"},
    {AT_PORT(tls_cert), .type = &OPTION_PATH, .value_name = "FILE",
     .help = "serve HTTPS with this certificate, in PEM"},
    {AT_PORT(tls_key), .type = &OPTION_PATH, .value_name = "FILE",
     .help = "the certificate's private key, in PEM"},
    {AT_PORT(plain_http), .type = &OPTION_SWITCH, .help = "serve without TLS even beyond loopback"},
    {AT(url), .type = &OPTION_TEXT, .value_name = "ADDRESS",
     .help = "where entrants reach it, for links.csv"},
    {AT(once), .type = &OPTION_SWITCH, .help = "do what is due, print the grade sheet, and exit"},
    {AT(import), .type = &OPTION_PATH, .value_name = "DOWNLOAD",
     .help = "take in a class's zip or folder as on time"},
    {AT(margin), .type = &OPTION_SECONDS, .value_name = "ELO",
     .help = "rest when every margin is within this (15)"},
    {AT(deadline), .type = &OPTION_DEADLINE, .value_name = "TIME",
     .help = "keep later entries, but do not play them; or none"},
    {AT(title), .type = &OPTION_TEXT, .value_name = "TEXT", .help = "the pages' title"},
    {AT(points), .type = &OPTION_TEXT, .value_name = "SCALE",
     .help = "the scale for `flip7 grade`, which entrants see"},
    {AT(no_sandbox), .type = &OPTION_SWITCH, .help = "trust the bots; uploads are then refused"},
    {0},
};

static bool check_keys(const cJSON *root, Problem *problem) {
    SCOPED_WORDS keys = {0};
    words_add(&keys, "bots");
    for (const Option *option = LEAGUE_OPTIONS; option->key; option++)
        words_add(&keys, option->key);
    for (const Option *option = SETTINGS; option->key; option++)
        if (option->groups & LEAGUE_GROUPS)
            words_add(&keys, option->key);
    return option_check_keys(root, &keys, "", problem);
}

/* A scale may also be written as an object, such as {"counter": 70}. */
static void flatten_points(cJSON *root) {
    const cJSON *points = json_field(root, "points");
    if (!cJSON_IsObject(points))
        return;
    SCOPED_TEXT scale = {0};
    for (const cJSON *mark = points->child; mark; mark = mark->next)
        text_printf(&scale, "%s%s=%s", scale.length ? "," : "", mark->string,
                    mark->valuestring ? mark->valuestring : "");
    cJSON_ReplaceItemInObjectCaseSensitive(root, "points", cJSON_CreateString(text_string(&scale)));
}

static bool take_file(LeagueConfig *config, const cJSON *file, const LeagueFolder *folder, Problem *problem) {
    static const char *const only_flags[] = {"serve", "import"};
    SCOPED_JSON root = cJSON_Duplicate(file, true);
    flatten_points(root);
    bool ok = check_keys(root, problem);
    for (int index = 0; ok && index < COUNT_OF(only_flags); index++)
        if (json_field(root, only_flags[index])) {
            notice("warning: %s: \"%s\" is passed over, since it is only a flag; give --%s", folder->config,
                   only_flags[index], only_flags[index]);
            cJSON_DeleteItemFromObjectCaseSensitive(root, only_flags[index]);
        }
    ok = ok && options_read(LEAGUE_OPTIONS, root, folder->top, config, problem);
    for (const Option *option = LEAGUE_OPTIONS; option->key; option++)
        cJSON_DeleteItemFromObjectCaseSensitive(root, option->key);
    ok = (ok && tournament_file_read(root, folder->top, &config->settings, &config->house, problem)) ||
         PROBLEM_IN(problem, "%s: ", folder->config);
    return ok;
}

bool house_add_bundled(Field *house, const char *name, Problem *problem) {
    Bot *bot = field_add(house, problem);
    if (bot)
        bot->is_bundled = true;
    return bot && bot_from_text(bot, name, "/", problem);
}

bool house_add_usual(Field *house, Problem *problem) {
    return house_add_bundled(house, USUAL_ANCHOR, problem) && house_add_bundled(house, "racer", problem) &&
           house_add_bundled(house, "champion", problem);
}

static bool settle_anchor(LeagueConfig *config, Problem *problem) {
    Anchor *anchor = &config->settings.anchor;
    if (!anchor->name && field_find(&config->house, USUAL_ANCHOR) >= 0)
        *anchor = (Anchor){copy_string(USUAL_ANCHOR), USUAL_ANCHOR_ELO};
    return !anchor->name || field_find(&config->house, anchor->name) >= 0 ||
           BAD_INPUT(problem, "--anchor: %s is not a house bot; add it to \"bots\" in league.json",
                     anchor->name);
}

bool house_read_scale(const Field *house, const char *text, PointsScale *scale, Problem *problem) {
    bool ok = !text || points_parse(scale, text, problem);
    for (int index = 0, bot = 0; ok && index < scale->count; index++)
        ok = !scale->marks[index].bot || field_require(house, scale->marks[index].bot, &bot, problem) ||
             PROBLEM_IN(problem, "a mark is a rating or a house bot, and of those ");
    return ok || PROBLEM_IN(problem, "--points: ");
}

static bool settle(LeagueConfig *config, Problem *problem) {
    Settings *settings = &config->settings;
    config->once |= config->import && !config->port.serve;
    settings->logs_verdicts = true;
    if ((settings->json || settings->csv) && !config->once && !settings->max_seconds)
        return BAD_INPUT(problem, "--%s prints the grade sheet when the league ends, so add --once",
                         settings->json ? "json" : "csv");
    if (config->url && ((!starts_with(config->url, "http://") && !starts_with(config->url, "https://")) ||
                        strpbrk(config->url, " ?#") || unicode_has_control(config->url)))
        return BAD_INPUT(problem, "--url: must be an address such as https://example.edu/cs101/, not %s",
                         config->url);
    settings->sandbox &= !config->no_sandbox;
    if (!settings->sandbox)
        words_free(&settings->sandbox_read);
    for (int index = 0; index < settings->sandbox_read.count; index++) {
        SCOPED char *real = path_real(settings->sandbox_read.at[index]);
        replace_string(&settings->sandbox_read.at[index], real);
    }
    settings->jobs = settings->jobs ? settings->jobs : least_of(platform_processors(), MAX_JOBS);
    bool ok = field_name_all(&config->house, problem) && settle_anchor(config, problem) &&
              house_read_scale(&config->house, config->points, &config->scale, problem) &&
              settings_finish(settings, problem);
    replace_string(&settings->seed, NULL);
    return ok;
}

static bool is_in_groups(const char *key, unsigned groups) {
    for (const Option *option = SETTINGS; option->key; option++)
        if (same_string(option->key, key))
            return option->groups & groups;
    return false;
}

static bool is_remembered(const char *key) {
    return same_string(key, "deadline") || same_string(key, "url") || same_string(key, "points") ||
           is_in_groups(key, SHAPES_GAME);
}

/* What a final or a grading takes over from the league. */
static bool is_passed_on(const char *key) {
    return is_remembered(key) || same_string(key, "no_sandbox") ||
           is_in_groups(key, TAKES_BOTS | TAKES_ANCHOR);
}

static cJSON *copy_or_null(const cJSON *value) {
    return value ? cJSON_Duplicate(value, true) : cJSON_CreateNull();
}

static void set_flag(cJSON *flags, const char *key, const cJSON *value, const cJSON *in_file) {
    cJSON_DeleteItemFromObjectCaseSensitive(flags, key);
    cJSON *flag = cJSON_AddObjectToObject(flags, key);
    cJSON_AddItemToObject(flag, "value", copy_or_null(value));
    cJSON_AddItemToObject(flag, "file", copy_or_null(in_file));
}

static bool is_edited(const cJSON *flag, const cJSON *file) {
    SCOPED_JSON present = copy_or_null(json_field(file, flag->string));
    return !cJSON_Compare(present, json_field(flag, "file"), true);
}

static void add_typed(cJSON *flags, const cJSON *typed, const cJSON *file) {
    for (const cJSON *value = typed ? typed->child : NULL; value; value = value->next)
        set_flag(flags, value->string, value, json_field(file, value->string));
}

static bool take_flags(LeagueConfig *config, Problem *problem) {
    SCOPED_JSON values = cJSON_CreateObject();
    for (const cJSON *flag = config->flags->child; flag; flag = flag->next)
        cJSON_AddItemToObject(values, flag->string, copy_or_null(json_field(flag, "value")));
    config->no_sandbox &= !cJSON_IsTrue(json_field(values, "sandbox"));
    return options_read(SETTINGS, values, NULL, &config->settings, problem) &&
           options_read(LEAGUE_OPTIONS, values, NULL, config, problem);
}

typedef enum { TO_START, TO_GO_ON, TO_LOOK } Purpose;

static bool read_all(LeagueConfig *config, const LeagueFolder *folder, const cJSON *earlier, Purpose purpose,
                     const LeagueCommandLine *typed, Problem *problem) {
    config->margin = DEFAULT_MARGIN;
    config->settings = settings_default();
    config->settings.seats = DEFAULT_SEATS;
    config->settings.sandbox = config->settings.subtract_luck = true;
    config->flags = cJSON_CreateObject();
    bool has_file = access(folder->config, F_OK) == 0;
    SCOPED_JSON file = has_file ? typed_json_read(folder->config, problem) : NULL;
    for (const cJSON *flag = cJSON_IsObject(earlier) ? earlier->child : NULL; flag; flag = flag->next)
        if (is_remembered(flag->string)
                ? !is_edited(flag, file)
                : purpose == TO_GO_ON || (purpose == TO_LOOK && !is_edited(flag, file)))
            cJSON_AddItemToObject(config->flags, flag->string, cJSON_Duplicate(flag, true));
    if (typed) {
        add_typed(config->flags, typed->settings, file);
        add_typed(config->flags, typed->options, file);
    }
    return (!has_file || (file && take_file(config, file, folder, problem))) && take_flags(config, problem) &&
           (cJSON_IsArray(json_field(file, "bots")) || house_add_usual(&config->house, problem)) &&
           settle(config, problem);
}

bool config_read(LeagueConfig *config, const LeagueFolder *folder, const LeagueCommandLine *typed,
                 Problem *problem) {
    *config = (LeagueConfig){0};
    bool has_record = access(folder->flags, F_OK) == 0;
    SCOPED_JSON record = has_record ? kept_load(folder->flags, problem) : NULL;
    return (record || !has_record) &&
           read_all(config, folder, json_field(record, "flags"), typed ? TO_START : TO_LOOK, typed, problem);
}

bool config_read_again(LeagueConfig *config, const LeagueFolder *folder, const LeagueConfig *present,
                       Problem *problem) {
    *config = (LeagueConfig){0};
    return read_all(config, folder, present->flags, TO_GO_ON, NULL, problem);
}

/* Values are saved as they were understood, so that no other time zone or current folder can change them. */
bool config_save_flags(const LeagueConfig *config, const LeagueFolder *folder, Problem *problem) {
    SCOPED_JSON shared = options_write(SETTINGS, &config->settings);
    SCOPED_JSON own = options_write(LEAGUE_OPTIONS, config);
    cJSON *record = cJSON_CreateObject();
    cJSON_AddNumberToObject(record, "format", KEPT_FORMAT);
    cJSON *flags = cJSON_AddObjectToObject(record, "flags");
    for (const cJSON *flag = config->flags->child; flag; flag = flag->next)
        if (is_passed_on(flag->string))
            set_flag(flags, flag->string,
                     json_field(json_field(own, flag->string) ? own : shared, flag->string),
                     json_field(flag, "file"));
    return disk_save_json(folder->flags, record, SAVE_FOR_GOOD, problem);
}

void config_free(LeagueConfig *config) {
    options_release(LEAGUE_OPTIONS, config);
    settings_free(&config->settings);
    field_free(&config->house);
    points_free(&config->scale);
    cJSON_Delete(config->flags);
}

bool config_settings_for_games(const LeagueConfig *config, Settings *settings, Problem *problem) {
    SCOPED_JSON values = options_write(SETTINGS, &config->settings);
    *settings = settings_default();
    bool ok = options_read(SETTINGS, values, ".", settings, problem) && settings_finish(settings, problem);
    settings->max_seconds = 0;
    settings->logs_verdicts = true;
    settings->json = settings->csv = false;
    return ok;
}

static void add_tools(Terms *terms, const char *const *tools) {
    for (; *tools; tools++) {
        SCOPED char *path = path_search(*tools, NULL);
        json_add_text(terms, *tools, path);
    }
}

Terms *config_terms(const LeagueConfig *config) {
    static const char *const interpreters[] = {"python3", "node", "java", "ruby", "perl", NULL};
    static const char *const variables[] = {"PYTHONPATH", "PYTHONHOME", "NODE_PATH", "CLASSPATH",
                                            "LD_LIBRARY_PATH"};
    Terms *terms = cJSON_CreateObject();
    add_tools(terms, interpreters);
    add_tools(terms, BUILD_TOOLS);
    for (int index = 0; index < COUNT_OF(variables); index++)
        json_add_text(terms, variables[index], config->settings.sandbox ? NULL : getenv(variables[index]));
    SCOPED_JSON values = settings_in_groups(&config->settings, TAKES_BOTS);
    for (const cJSON *value = values->child; value; value = value->next) {
        SCOPED char *text = cJSON_PrintUnformatted(value);
        json_add_text(terms, option_flag(value->string).text, text);
    }
    return terms;
}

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

#define HOLDS_THE_SCALE "counter"
enum { DEFAULT_MARGIN = 15, SCALE_ELO = 1500 };
static const char *const HOUSE_BOTS[] = {HOLDS_THE_SCALE, "racer", "champion"};

static bool read_deadline(const Option *option, const cJSON *value, const char *folder, void *field,
                          Problem *problem) {
    (void)option;
    (void)folder;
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
const Option LEAGUE_OPTIONS[] = {
    {AT(serve), .type = &OPTION_TEXT, .value_name = "[HOST:]PORT",
     .help = "serve the pages and take uploads (the host is loopback)"},
    {AT(tls_cert), .type = &OPTION_PATH, .value_name = "FILE",
     .help = "serve HTTPS with this certificate, in PEM"},
    {AT(tls_key), .type = &OPTION_PATH, .value_name = "FILE",
     .help = "the certificate's private key, in PEM"},
    {AT(plain_http), .type = &OPTION_SWITCH, .help = "serve without TLS even beyond loopback"},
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

/* A scale may also be written as an object, such as {"counter": 70}. */
static void flatten_points(cJSON *root) {
    const cJSON *points = json_field(root, "points");
    if (!cJSON_IsObject(points))
        return;
    Text scale = {0};
    for (const cJSON *mark = points->child; mark; mark = mark->next)
        text_printf(&scale, "%s%s=%s", scale.length ? "," : "", mark->string,
                    mark->valuestring ? mark->valuestring : "");
    cJSON_ReplaceItemInObjectCaseSensitive(root, "points", cJSON_CreateString(text_string(&scale)));
    text_free(&scale);
}

static bool take_file(LeagueConfig *config, const cJSON *file, const LeagueFolder *folder, Problem *problem) {
    static const char *const only_flags[] = {"serve", "import"};
    cJSON *root = cJSON_Duplicate(file, true);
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
    cJSON_Delete(root);
    return ok;
}

static bool add_default_bots(Field *house, Problem *problem) {
    for (int index = 0; index < COUNT_OF(HOUSE_BOTS); index++) {
        Bot *bot = field_add(house, problem);
        bot->is_bundled = true;
        if (!bot_from_text(bot, HOUSE_BOTS[index], "/", problem))
            return false;
    }
    return true;
}

static bool settle_anchor(LeagueConfig *config, Problem *problem) {
    Anchor *anchor = &config->settings.anchor;
    if (!anchor->name && field_find(&config->house, HOLDS_THE_SCALE) >= 0)
        *anchor = (Anchor){copy_string(HOLDS_THE_SCALE), SCALE_ELO};
    return !anchor->name || field_find(&config->house, anchor->name) >= 0 ||
           BAD_INPUT(problem, "--anchor: %s is not a house bot; add it to \"bots\" in league.json",
                     anchor->name);
}

static bool check_points(const LeagueConfig *config, Problem *problem) {
    PointsScale scale = {0};
    bool ok = !config->points || points_parse(&scale, config->points, problem);
    for (int index = 0; ok && index < scale.count; index++)
        if (scale.marks[index].bot && field_find(&config->house, scale.marks[index].bot) < 0)
            ok = BAD_INPUT(problem, "%s is neither a rating nor a house bot", scale.marks[index].bot);
    points_free(&scale);
    return ok || PROBLEM_IN(problem, "points: ");
}

static bool settle(LeagueConfig *config, Problem *problem) {
    Settings *settings = &config->settings;
    config->once |= config->import && !config->serve;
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
        char *real = path_real(settings->sandbox_read.at[index]);
        free(settings->sandbox_read.at[index]);
        settings->sandbox_read.at[index] = real;
    }
    settings->jobs = settings->jobs ? settings->jobs : least_of(platform_processors(), MAX_JOBS);
    bool ok = field_name_all(&config->house, problem) && settle_anchor(config, problem) &&
              check_points(config, problem) && settings_finish(settings, problem);
    free(settings->seed);
    settings->seed = NULL;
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

static bool is_edited(const cJSON *flag, const cJSON *file) {
    cJSON *present = copy_or_null(json_field(file, flag->string));
    bool is_same = cJSON_Compare(present, json_field(flag, "file"), true);
    cJSON_Delete(present);
    return !is_same;
}

static void add_typed(cJSON *flags, const cJSON *typed, const cJSON *file) {
    for (const cJSON *value = typed ? typed->child : NULL; value; value = value->next) {
        cJSON_DeleteItemFromObjectCaseSensitive(flags, value->string);
        cJSON *flag = cJSON_AddObjectToObject(flags, value->string);
        cJSON_AddItemToObject(flag, "value", cJSON_Duplicate(value, true));
        cJSON_AddItemToObject(flag, "file", copy_or_null(json_field(file, value->string)));
    }
}

static bool take_flags(LeagueConfig *config, Problem *problem) {
    cJSON *values = cJSON_CreateObject();
    for (const cJSON *flag = config->flags->child; flag; flag = flag->next)
        cJSON_AddItemToObject(values, flag->string, copy_or_null(json_field(flag, "value")));
    config->no_sandbox &= !cJSON_IsTrue(json_field(values, "sandbox"));
    bool ok = options_read(SETTINGS, values, NULL, &config->settings, problem) &&
              options_read(LEAGUE_OPTIONS, values, NULL, config, problem);
    cJSON_Delete(values);
    return ok;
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
    cJSON *file = has_file ? typed_json_read(folder->config, problem) : NULL;
    for (const cJSON *flag = cJSON_IsObject(earlier) ? earlier->child : NULL; flag; flag = flag->next)
        if (is_remembered(flag->string)
                ? !is_edited(flag, file)
                : purpose == TO_GO_ON || (purpose == TO_LOOK && !is_edited(flag, file)))
            cJSON_AddItemToObject(config->flags, flag->string, cJSON_Duplicate(flag, true));
    if (typed) {
        add_typed(config->flags, typed->settings, file);
        add_typed(config->flags, typed->options, file);
    }
    bool ok = (!has_file || (file && take_file(config, file, folder, problem))) &&
              take_flags(config, problem) &&
              (cJSON_IsArray(json_field(file, "bots")) || add_default_bots(&config->house, problem)) &&
              settle(config, problem);
    cJSON_Delete(file);
    return ok;
}

bool config_read(LeagueConfig *config, const LeagueFolder *folder, const LeagueCommandLine *typed,
                 Problem *problem) {
    *config = (LeagueConfig){0};
    bool has_record = access(folder->flags, F_OK) == 0;
    cJSON *record = has_record ? kept_load(folder->flags, problem) : NULL;
    bool ok = (record || !has_record) && read_all(config, folder, json_field(record, "flags"),
                                                  typed ? TO_START : TO_LOOK, typed, problem);
    cJSON_Delete(record);
    return ok;
}

bool config_read_again(LeagueConfig *config, const LeagueFolder *folder, const LeagueConfig *present,
                       Problem *problem) {
    *config = (LeagueConfig){0};
    return read_all(config, folder, present->flags, TO_GO_ON, NULL, problem);
}

/* Values are saved as they were understood, so that no other time zone or current folder can change them. */
bool config_save_flags(const LeagueConfig *config, const LeagueFolder *folder, Problem *problem) {
    cJSON *understood[] = {options_write(SETTINGS, &config->settings), options_write(LEAGUE_OPTIONS, config)};
    cJSON *record = cJSON_CreateObject();
    cJSON_AddNumberToObject(record, "format", KEPT_FORMAT);
    cJSON *flags = cJSON_AddObjectToObject(record, "flags");
    for (const cJSON *flag = config->flags->child; flag; flag = flag->next) {
        if (!is_passed_on(flag->string))
            continue;
        const cJSON *value = json_field(understood[!json_field(understood[0], flag->string)], flag->string);
        cJSON *saved = cJSON_AddObjectToObject(flags, flag->string);
        cJSON_AddItemToObject(saved, "value", copy_or_null(value));
        cJSON_AddItemToObject(saved, "file", copy_or_null(json_field(flag, "file")));
    }
    cJSON_Delete(understood[0]);
    cJSON_Delete(understood[1]);
    return disk_save_json(folder->flags, record, SAVE_FOR_GOOD, problem);
}

void config_free(LeagueConfig *config) {
    options_release(LEAGUE_OPTIONS, config);
    settings_free(&config->settings);
    field_free(&config->house);
    cJSON_Delete(config->flags);
}

bool config_settings_for_games(const LeagueConfig *config, Settings *settings, Problem *problem) {
    cJSON *values = options_write(SETTINGS, &config->settings);
    *settings = settings_default();
    bool ok = options_read(SETTINGS, values, ".", settings, problem) && settings_finish(settings, problem);
    cJSON_Delete(values);
    settings->max_seconds = 0;
    settings->logs_verdicts = true;
    settings->json = settings->csv = false;
    return ok;
}

static void add_tools(Terms *terms, const char *const *tools) {
    for (; *tools; tools++) {
        char *path = path_search(*tools, NULL);
        json_add_text(terms, *tools, path);
        free(path);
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
    cJSON *values = options_write(SETTINGS, &config->settings);
    for (const cJSON *value = values->child; value; value = value->next)
        if (is_in_groups(value->string, TAKES_BOTS)) {
            char *text = cJSON_PrintUnformatted(value);
            json_add_text(terms, option_flag(value->string).text, text);
            cJSON_free(text);
        }
    cJSON_Delete(values);
    return terms;
}

#include "referee/results/header.h"

#include "engine/game/edition.h"
#include "referee/base/digest.h"
#include "referee/base/memory.h"
#include "referee/base/unicode.h"
#include "referee/roster/stored.h"

#include <stdlib.h>
#include <time.h>

static int compare_names(const void *left_entry, const void *right_entry) {
    const NameEntry *left = left_entry;
    const NameEntry *right = right_entry;
    if (left->length != right->length)
        return left->length < right->length ? -1 : 1;
    return memcmp(left->name, right->name, left->length);
}

static bool index_names(Header *header, Problem *problem) {
    int count = header->field.count;
    header->names = reallocate(header->names, (size_t)count, sizeof *header->names);
    for (int bot = 0; bot < count; bot++)
        header->names[bot] = (NameEntry){header->field.at[bot].name, strlen(header->field.at[bot].name), bot};
    qsort(header->names, (size_t)count, sizeof *header->names, compare_names);
    for (int index = 1; index < count; index++)
        if (compare_names(&header->names[index - 1], &header->names[index]) == 0)
            return BAD_INPUT(problem, "two bots are named %s", header->names[index].name);
    return true;
}

int header_find_bot(const Header *header, const char *name, size_t length) {
    NameEntry wanted = {name, length, 0};
    const NameEntry *found =
        bsearch(&wanted, header->names, (size_t)header->field.count, sizeof wanted, compare_names);
    return found ? found->bot : -1;
}

int header_find_called(const Header *header, const char *name) {
    int bot = header_find_bot(header, name, strlen(name));
    for (int other = 0; bot < 0 && strchr(name, '@') && other < header->field.count; other++)
        bot = bot_is_called(&header->field.at[other], name) ? other : -1;
    return bot;
}

const char *header_bot_date(const Header *header, int bot) {
    int joined = bot - header->first_joined;
    return joined >= 0 && joined < header->join_times.count ? header->join_times.at[joined] : header->started;
}

static bool read_bots(Header *header, const cJSON *line, Problem *problem) {
    const cJSON *bots = json_field(line, "bots");
    const cJSON *skipped = json_field(line, "skipped");
    if (!bots || !cJSON_IsArray(bots) || (!bots->child && header->kind->is_listed))
        return BAD_INPUT(problem, "the header lists no bots");
    for (const cJSON *bot = bots->child; bot; bot = bot->next) {
        Bot *described = field_add(&header->field, problem);
        if (!described || !stored_bot_read(described, bot, problem))
            return false;
    }
    for (const cJSON *bot = skipped && cJSON_IsArray(skipped) ? skipped->child : NULL; bot; bot = bot->next) {
        if (!json_text(bot, "name") || !json_text(bot, "cause"))
            return BAD_INPUT(problem, "a skipped bot lacks its name or its cause");
        Bot *described = field_add(&header->skipped, problem);
        if (!described || !bot_check_name(json_text(bot, "name"), problem))
            return false;
        described->name = copy_string(json_text(bot, "name"));
        described->broken = copy_string(json_text(bot, "cause"));
    }
    header->first_joined = header->field.count;
    return index_names(header, problem);
}

static void read_time(Header *header, const cJSON *line) {
    free(header->started);
    header->started = copy_string(json_text(line, "started") ? json_text(line, "started") : "");
    json_whole(json_field(line, "started_us"), 0, 999999, &header->started_us);
}

bool header_read(Header *header, const cJSON *line, Problem *problem) {
    *header = (Header){.settings = settings_default()};
    if (!format_read(line, &header->kind, problem))
        return false;
    if (!json_text(line, "run") || !json_whole(json_field(line, "dealing"), 1, INT32_MAX, &header->dealing))
        return BAD_INPUT(problem, "the header lacks \"run\" or \"dealing\"");
    header->run = copy_string(json_text(line, "run"));
    header->options = cJSON_Duplicate(json_field(line, "settings"), true);
    header->notes = cJSON_CreateArray();
    read_time(header, line);
    if (!options_read(SETTINGS, json_field(line, "settings"), ".", &header->settings, problem))
        return PROBLEM_IN(problem, "settings.");
    if (!header->settings.games || !header->settings.seats)
        return BAD_INPUT(problem, "the header's settings lack \"games\" or \"seats\"");
    if (header->settings.seed && unicode_has_control(header->settings.seed))
        return BAD_INPUT(problem, "the header's seed holds control characters");
    return read_bots(header, line, problem);
}

static bool amend_bot(Header *header, const cJSON *bot, Problem *problem) {
    SCOPED_BY(bot_free) Bot changed = {0};
    int index = 0;
    if (!stored_bot_read(&changed, bot, problem) ||
        !field_require(&header->field, changed.name, &index, problem))
        return false;
    stored_bot_amend(&header->field.at[index], &changed);
    return index_names(header, problem);
}

bool header_amend(Header *header, const cJSON *line, Problem *problem) {
    const cJSON *games = json_field(line, "games");
    const cJSON *bots = json_field(line, "bots");
    const cJSON *settings = json_field(line, "settings");
    header->amendments++;
    if (games && !json_whole(games, header->settings.games, MAX_GAMES, &header->settings.games))
        return BAD_INPUT(problem, "an amendment can only raise the number of games");
    for (const Option *option = SETTINGS; option->key; option++)
        if ((option->groups & (SHAPES_GAME | SHAPES_RUN) || same_string(option->key, "games")) &&
            json_field(settings, option->key))
            return BAD_INPUT(problem, "an amendment cannot change settings.%s", option->key);
    if (json_text(line, "started"))
        read_time(header, line);
    for (const cJSON *bot = bots && cJSON_IsArray(bots) ? bots->child : NULL; bot; bot = bot->next)
        if (!amend_bot(header, bot, problem))
            return false;
    return options_read(SETTINGS, settings, ".", &header->settings, problem);
}

bool header_join(Header *header, const cJSON *line, Problem *problem) {
    Field *field = &header->field;
    if (header->kind->is_listed)
        return BAD_INPUT(problem, "no bot can join a run of the kind \"%s\"", header->kind->name);
    if (field->count == MAX_BOTS_IN_FILE)
        return BAD_INPUT(problem, "a results file holds at most %d bots; start a new run", MAX_BOTS_IN_FILE);
    Bot joined = {0};
    bool ok = stored_bot_read(&joined, json_field(line, "bot"), problem) &&
              (header_find_bot(header, joined.name, strlen(joined.name)) < 0 ||
               BAD_INPUT(problem, "two bots are named %s", joined.name));
    if (!ok) {
        bot_free(&joined);
        return false;
    }
    NameEntry entry = {joined.name, strlen(joined.name), field->count};
    int place = field->count;
    APPEND(field->at, field->count, joined);
    header->names = reallocate(header->names, (size_t)field->count, sizeof *header->names);
    for (; place > 0 && compare_names(&header->names[place - 1], &entry) > 0; place--)
        header->names[place] = header->names[place - 1];
    header->names[place] = entry;
    words_add(&header->join_times, json_text(line, "started") ? json_text(line, "started") : header->started);
    return true;
}

int header_compare_starts(const Header *left, const Header *right) {
    int order = strcmp(left->started, right->started);
    return order ? order : (int)(left->started_us - right->started_us);
}

void header_free(Header *header) {
    cJSON_Delete(header->options);
    cJSON_Delete(header->notes);
    words_free(&header->join_times);
    free(header->run);
    free(header->started);
    free(header->names);
    settings_free(&header->settings);
    field_free(&header->field);
    field_free(&header->skipped);
    *header = (Header){0};
}

/* Covers what decides the games and nothing else, so that shards and extensions share it. */
static char *identify_run(const RunKind *kind, const Settings *settings, const cJSON *extra_settings,
                          const Field *field) {
    Digest digest;
    digest_start(&digest);
    digest_add(&digest, kind->name);
    digest_add_number(&digest, DEALING_VERSION);
    digest_add(&digest, settings->seed);
    digest_add(&digest, rules_set_name(settings->rules));
    digest_add_number(&digest, settings->target);
    for (int card = 0; card < RULE_SETS[settings->rules].edition->kinds; card++)
        digest_add_number(&digest, settings->deck.count[card]);
    digest_add_number(&digest, settings->seats);
    for (int bot = 0; bot < field->count; bot++) {
        digest_add(&digest, field->at[bot].name);
        digest_add(&digest, field->at[bot].version);
        digest_add_number(&digest, words_find(&settings->gauntlet, field->at[bot].name) >= 0);
    }
    /* Where games are chosen as the run goes, the command's own options take part in the choice. */
    SCOPED char *options = extra_settings && !kind->is_listed ? cJSON_PrintUnformatted(extra_settings) : NULL;
    if (options)
        digest_add(&digest, options);
    return digest_finish(&digest);
}

static void add_time(cJSON *line) {
    struct timespec time;
    struct tm parts;
    char text[32];
    clock_gettime(CLOCK_REALTIME, &time);
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&time.tv_sec, &parts));
    long microseconds = time.tv_nsec / 1000;
    cJSON_AddStringToObject(line, "started", text);
    cJSON_AddNumberToObject(line, "started_us", (double)microseconds);
}

void header_list_skipped(cJSON *list, const Field *skipped) {
    for (int bot = 0; bot < skipped->count; bot++) {
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "name", skipped->at[bot].name);
        cJSON_AddStringToObject(entry, "cause", skipped->at[bot].broken);
        cJSON_AddItemToArray(list, entry);
    }
}

void header_write(Text *out, const RunKind *kind, const Settings *settings, cJSON *extra_settings,
                  const Field *field, const Field *skipped) {
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "type", "header");
    cJSON_AddNumberToObject(line, "format", format_for(kind, settings->rules));
    cJSON_AddStringToObject(line, "program", PACKAGE_VERSION);
    cJSON_AddStringToObject(line, "command", kind->name);
    cJSON_AddNumberToObject(line, "dealing", DEALING_VERSION);
    json_adopt_text(line, "run", identify_run(kind, settings, extra_settings, field));
    add_time(line);

    cJSON *values = options_write(SETTINGS, settings);
    for (const cJSON *extra = extra_settings ? extra_settings->child : NULL; extra; extra = extra->next) {
        cJSON_DeleteItemFromObjectCaseSensitive(values, extra->string);
        cJSON_AddItemToObject(values, extra->string, cJSON_Duplicate(extra, true));
    }
    cJSON_Delete(extra_settings);
    cJSON_AddItemToObject(line, "settings", values);

    cJSON *bots = cJSON_AddArrayToObject(line, "bots");
    for (int bot = 0; bot < field->count; bot++)
        cJSON_AddItemToArray(bots, stored_bot_write(&field->at[bot]));
    header_list_skipped(cJSON_AddArrayToObject(line, "skipped"), skipped);
    json_finish_line(out, line);
}

void header_write_join(Text *out, const Bot *described) {
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "type", "join");
    cJSON_AddItemToObject(line, "bot", stored_bot_write(described));
    add_time(line);
    json_finish_line(out, line);
}

static bool add_unless_empty(cJSON *line, const char *key, cJSON *value) {
    if (value->child)
        return cJSON_AddItemToObject(line, key, value);
    cJSON_Delete(value);
    return false;
}

void header_write_amendment(Text *out, const Header *header, const Settings *settings, const Field *field) {
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "type", "amend");
    if (settings->games != header->settings.games)
        cJSON_AddNumberToObject(line, "games", (double)settings->games);
    cJSON *bots = cJSON_CreateArray();
    for (int bot = 0; bot < field->count; bot++)
        if (!same_string(field->at[bot].version, header->field.at[bot].version) ||
            !own_clocks_are_same(field->at[bot].clocks, header->field.at[bot].clocks))
            cJSON_AddItemToArray(bots, stored_bot_write(&field->at[bot]));
    if (add_unless_empty(line, "bots", bots))
        add_time(line);
    add_unless_empty(line, "settings", settings_changes(&header->settings, settings, IS_AMENDED));
    if (line->child->next)
        json_finish_line(out, line);
    else
        cJSON_Delete(line);
}

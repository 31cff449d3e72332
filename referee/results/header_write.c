#include "engine/game/edition.h"
#include "referee/base/digest.h"
#include "referee/results/header.h"
#include "referee/results/header_bots.h"

#include <stdlib.h>
#include <time.h>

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
    char *options =
        extra_settings && !run_kind_is_listed(kind) ? cJSON_PrintUnformatted(extra_settings) : NULL;
    if (options)
        digest_add(&digest, options);
    free(options);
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
    char *run = identify_run(kind, settings, extra_settings, field);
    cJSON_AddStringToObject(line, "type", "header");
    cJSON_AddNumberToObject(line, "format", format_for(kind, settings->rules));
    cJSON_AddStringToObject(line, "program", PACKAGE_VERSION);
    cJSON_AddStringToObject(line, "command", kind->name);
    cJSON_AddNumberToObject(line, "dealing", DEALING_VERSION);
    cJSON_AddStringToObject(line, "run", run);
    free(run);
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
        cJSON_AddItemToArray(bots, header_bot_write(&field->at[bot]));
    header_list_skipped(cJSON_AddArrayToObject(line, "skipped"), skipped);
    json_finish_line(out, line);
}

void header_write_join(Text *out, const Bot *entrant) {
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "type", "join");
    cJSON_AddItemToObject(line, "bot", header_bot_write(entrant));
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
        if (!same_string(field->at[bot].version, header->field.at[bot].version))
            cJSON_AddItemToArray(bots, header_bot_write(&field->at[bot]));
    if (add_unless_empty(line, "bots", bots))
        add_time(line);
    add_unless_empty(line, "settings", settings_changes(&header->settings, settings, IS_AMENDED));
    if (line->child->next)
        json_finish_line(out, line);
    else
        cJSON_Delete(line);
}

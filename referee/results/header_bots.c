#include "referee/results/header_bots.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/unicode.h"
#include "referee/results/raw_json.h"
#include "referee/roster/description.h"
#include "referee/roster/load.h"

/* Where a name is not UTF-8, `bytes` repeats these fields exactly, and the fields themselves stay strings. */
static const char *const RAW_LISTS[] = {"command", "arguments", "env", "added_env"};
static const char *const RAW_PATHS[] = {"dir", "entry"};

static void read_bytes(Bot *entrant, const cJSON *bytes) {
    Words *lists[] = {&entrant->command, &entrant->arguments, &entrant->env, &entrant->extra_env};
    char **paths[] = {&entrant->dir, &entrant->origin};
    for (int index = 0; index < COUNT_OF(lists); index++) {
        words_free(lists[index]);
        raw_json_words(lists[index], json_field(bytes, RAW_LISTS[index]));
    }
    for (int index = 0; index < COUNT_OF(paths); index++) {
        char *path = raw_json_string(json_field(bytes, RAW_PATHS[index]));
        free(path ? *paths[index] : NULL);
        *paths[index] = path ? path : *paths[index];
    }
}

static char *copy_if_given(const char *text) {
    return text ? copy_string(text) : NULL;
}

static char *read_digest(const cJSON *bot, const char *key) {
    const char *digest = json_text(bot, key);
    return digest && !unicode_has_control(digest) ? copy_string(digest) : NULL;
}

static bool are_variables(const Words *env) {
    for (int index = 0; index < env->count; index++)
        if (!strchr(env->at[index], '='))
            return false;
    return true;
}

bool header_bot_read(Bot *entrant, const cJSON *bot, Problem *problem) {
    const char *name = json_text(bot, "name");
    entrant->version = read_digest(bot, "version");
    if (!name || !entrant->version)
        return BAD_INPUT(problem, "a bot lacks its name or its version");
    const cJSON *folder = json_field(bot, "folder");
    entrant->name = copy_string(name);
    entrant->program = read_digest(bot, "program");
    entrant->likeness = read_digest(bot, "likeness");
    entrant->dir = copy_string(json_text(bot, "dir") ? json_text(bot, "dir") : ".");
    entrant->origin = copy_if_given(json_text(bot, "entry"));
    entrant->is_bundled = cJSON_IsTrue(json_field(bot, "bundled"));
    entrant->owns_dir = cJSON_IsTrue(json_field(bot, "own_dir"));
    entrant->is_folder = cJSON_IsObject(folder);
    raw_json_words(&entrant->command, json_field(bot, "command"));
    raw_json_words(&entrant->arguments, json_field(folder, "arguments"));
    if (!bot_check_name(name, problem) ||
        (json_field(bot, "env") && !bot_read_env(&entrant->env, json_field(bot, "env"), problem)) ||
        (json_field(folder, "env") && !bot_read_env(&entrant->extra_env, json_field(folder, "env"), problem)))
        return false;
    if (json_field(bot, "bytes"))
        read_bytes(entrant, json_field(bot, "bytes"));
    return (are_variables(&entrant->env) && are_variables(&entrant->extra_env)) ||
           BAD_INPUT(problem, "a variable of the bot %s lacks its value", name);
}

void header_bot_recall(const Bot *stored, Bot *entrant) {
    *entrant = (Bot){.name = copy_string(stored->name),
                     .dir = raw_json_restore_path(NULL, stored->dir),
                     .origin = copy_if_given(stored->origin),
                     .is_bundled = stored->is_bundled && !stored->is_folder,
                     .owns_dir = stored->owns_dir};
    for (int index = 0; index < stored->command.count; index++)
        words_adopt(&entrant->command, raw_json_restore_path(entrant->dir, stored->command.at[index]));
    words_extend(&entrant->env, &stored->env, 0);
    words_extend(&entrant->arguments, &stored->arguments, 0);
    words_extend(&entrant->extra_env, &stored->extra_env, 0);
    if (stored->is_folder)
        bot_load_folder(entrant);
    else if (stored->command.count == 0)
        entrant->broken = copy_string("the results file does not hold its command");
}

static void add_bytes(cJSON *bot, const Bot *entrant, const char *dir) {
    const Words *lists[] = {&entrant->command, &entrant->arguments, &entrant->env, &entrant->extra_env};
    const char *paths[] = {dir, entrant->origin};
    bool is_needed = !raw_json_is_plain(dir) || (entrant->origin && !raw_json_is_plain(entrant->origin));
    for (int list = 0; list < COUNT_OF(lists); list++)
        for (int index = 0; index < lists[list]->count; index++)
            is_needed |= !raw_json_is_plain(lists[list]->at[index]);
    if (!is_needed)
        return;
    cJSON *bytes = cJSON_AddObjectToObject(bot, "bytes");
    for (int index = 0; index < COUNT_OF(lists); index++)
        cJSON_AddItemToObject(bytes, RAW_LISTS[index], raw_json_from_words(lists[index]));
    for (int index = 0; index < COUNT_OF(paths); index++)
        cJSON_AddItemToObject(bytes, RAW_PATHS[index], raw_json_from_string(paths[index]));
}

static void add_if_given(cJSON *bot, const char *key, const char *text) {
    if (text)
        cJSON_AddStringToObject(bot, key, text);
}

static cJSON *describe_env(const Words *env) {
    cJSON *object = cJSON_CreateObject();
    for (int index = 0; index < env->count; index++) {
        const char *value = strchr(env->at[index], '=') + 1;
        char *name = format_string("%.*s", (int)(value - 1 - env->at[index]), env->at[index]);
        cJSON_AddStringToObject(object, name, value);
        free(name);
    }
    return object;
}

cJSON *header_bot_write(const Bot *entrant) {
    cJSON *bot = cJSON_CreateObject();
    cJSON_AddStringToObject(bot, "name", entrant->name);
    cJSON_AddStringToObject(bot, "version", entrant->version);
    cJSON_AddItemToObject(bot, "command", json_from_words(&entrant->command));
    /* A copy in the workspace will be gone, so the file tells where the entry lay. */
    char *dir =
        entrant->is_private && entrant->origin ? path_parent(entrant->origin) : copy_string(entrant->dir);
    cJSON_AddStringToObject(bot, "dir", dir);
    add_if_given(bot, "entry", entrant->origin);
    if (entrant->env.count > 0)
        cJSON_AddItemToObject(bot, "env", describe_env(&entrant->env));
    if (entrant->is_bundled)
        cJSON_AddTrueToObject(bot, "bundled");
    if (entrant->owns_dir)
        cJSON_AddTrueToObject(bot, "own_dir");
    if (entrant->is_folder) {
        cJSON *folder = cJSON_AddObjectToObject(bot, "folder");
        cJSON_AddItemToObject(folder, "arguments", json_from_words(&entrant->arguments));
        cJSON_AddItemToObject(folder, "env", describe_env(&entrant->extra_env));
    }
    add_if_given(bot, "program", entrant->program);
    add_if_given(bot, "likeness", entrant->likeness);
    add_bytes(bot, entrant, dir);
    free(dir);
    return bot;
}

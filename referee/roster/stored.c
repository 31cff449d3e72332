#include "referee/roster/stored.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/unicode.h"
#include "referee/roster/description.h"
#include "referee/roster/load.h"

#include <sodium.h>

#define REPLACEMENT "\xef\xbf\xbd"

/* JSON holds only Unicode, and a file's name may be any bytes. So in `bytes` a string that is not UTF-8 is
 * written as {"hex": "..."}. */
static bool is_utf8(const char *string) {
    return unicode_valid_length(string, strlen(string)) == strlen(string);
}

static cJSON *raw_from_string(const char *string) {
    if (!string)
        return cJSON_CreateNull();
    if (is_utf8(string))
        return cJSON_CreateString(string);
    size_t length = strlen(string);
    SCOPED char *hex = allocate(2 * length + 1, 1);
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "hex",
                            sodium_bin2hex(hex, 2 * length + 1, (const unsigned char *)string, length));
    return object;
}

static cJSON *raw_from_words(const Words *words) {
    cJSON *list = cJSON_CreateArray();
    for (int index = 0; index < words->count; index++)
        cJSON_AddItemToArray(list, raw_from_string(words->at[index]));
    return list;
}

static char *raw_string(const cJSON *value) {
    if (value && cJSON_IsString(value))
        return copy_string(value->valuestring);
    const char *hex = json_text(value, "hex");
    if (!hex)
        return NULL;
    size_t length = strlen(hex);
    char *bytes = allocate(length / 2 + 1, 1);
    if (sodium_hex2bin((unsigned char *)bytes, length / 2, hex, length, NULL, NULL, NULL) == 0)
        return bytes;
    free(bytes);
    return NULL;
}

static void raw_words(Words *words, const cJSON *list) {
    for (const cJSON *item = list && cJSON_IsArray(list) ? list->child : NULL; item; item = item->next) {
        char *word = raw_string(item);
        if (word)
            words_adopt(words, word);
    }
}

/* The first files of format 1 have U+FFFD for each such byte. This gives the one file, as seen from `folder`,
 * that the path can have been; or else a copy of it. */
static char *restore_path(const char *folder, const char *path) {
    if (!strstr(path, REPLACEMENT))
        return copy_string(path);
    SCOPED_TEXT pattern = {0};
    for (const char *next = path; *next; next++) {
        bool is_lost = starts_with(next, REPLACEMENT);
        if (is_lost)
            text_add(&pattern, "[\x80-\xff]");
        else
            text_printf(&pattern, "%s%c", strchr("*?[]\\", *next) ? "\\" : "", *next);
        next += is_lost ? strlen(REPLACEMENT) - 1 : 0;
    }
    SCOPED_WORDS matches = {0};
    path_glob(&matches, folder ? folder : ".", pattern.at);
    return copy_string(matches.count == 1 ? matches.at[0] : path);
}

/* Where a name is not UTF-8, `bytes` repeats these fields exactly, and the fields themselves stay strings. */
static const char *const RAW_LISTS[] = {"command", "arguments", "env", "added_env"};
static const char *const RAW_PATHS[] = {"dir", "entry"};

static void read_bytes(Bot *bot, const cJSON *bytes) {
    Words *lists[] = {&bot->command, &bot->arguments, &bot->env, &bot->extra_env};
    char **paths[] = {&bot->dir, &bot->origin};
    for (int index = 0; index < COUNT_OF(lists); index++) {
        words_free(lists[index]);
        raw_words(lists[index], json_field(bytes, RAW_LISTS[index]));
    }
    for (int index = 0; index < COUNT_OF(paths); index++) {
        char *path = raw_string(json_field(bytes, RAW_PATHS[index]));
        free(path ? *paths[index] : NULL);
        *paths[index] = path ? path : *paths[index];
    }
}

static char *read_digest(const cJSON *json, const char *key) {
    const char *digest = json_text(json, key);
    return digest && !unicode_has_control(digest) ? copy_string(digest) : NULL;
}

static bool are_variables(const Words *env) {
    for (int index = 0; index < env->count; index++)
        if (!strchr(env->at[index], '='))
            return false;
    return true;
}

bool stored_bot_read(Bot *bot, const cJSON *json, Problem *problem) {
    const char *name = json_text(json, "name");
    bot->version = read_digest(json, "version");
    if (!name || !bot->version)
        return BAD_INPUT(problem, "a bot lacks its name or its version");
    const cJSON *folder = json_field(json, "folder");
    bot->name = copy_string(name);
    bot->program = read_digest(json, "program");
    bot->likeness = read_digest(json, "likeness");
    bot->dir = copy_string(json_text(json, "dir") ? json_text(json, "dir") : ".");
    bot->origin = copy_unless_null(json_text(json, "entry"));
    bot->is_bundled = cJSON_IsTrue(json_field(json, "bundled"));
    bot->owns_dir = cJSON_IsTrue(json_field(json, "own_dir"));
    bot->is_folder = cJSON_IsObject(folder);
    raw_words(&bot->command, json_field(json, "command"));
    raw_words(&bot->arguments, json_field(folder, "arguments"));
    if (!bot_check_name(name, problem) || !bot_read_clocks(bot, json, problem) ||
        (json_field(json, "env") && !bot_read_env(&bot->env, json_field(json, "env"), problem)) ||
        (json_field(folder, "env") && !bot_read_env(&bot->extra_env, json_field(folder, "env"), problem)))
        return false;
    if (json_field(json, "bytes"))
        read_bytes(bot, json_field(json, "bytes"));
    return (are_variables(&bot->env) && are_variables(&bot->extra_env)) ||
           BAD_INPUT(problem, "a variable of the bot %s lacks its value", name);
}

void stored_bot_amend(Bot *known, Bot *changed) {
    /* The first files of format 1 give only the new version. */
    if (changed->command.count == 0) {
        free(known->version);
        known->version = copy_string(changed->version);
        return;
    }
    Bot old = *known;
    *known = *changed;
    *changed = old;
}

void stored_bot_recall(const Bot *stored, Bot *bot) {
    *bot = (Bot){.name = copy_string(stored->name),
                 .dir = restore_path(NULL, stored->dir),
                 .origin = copy_unless_null(stored->origin),
                 .is_bundled = stored->is_bundled && !stored->is_folder,
                 .owns_dir = stored->owns_dir};
    for (int index = 0; index < stored->command.count; index++)
        words_adopt(&bot->command, restore_path(bot->dir, stored->command.at[index]));
    words_extend(&bot->env, &stored->env, 0);
    words_extend(&bot->arguments, &stored->arguments, 0);
    words_extend(&bot->extra_env, &stored->extra_env, 0);
    if (stored->is_folder)
        bot_load_folder(bot);
    else if (stored->command.count == 0)
        bot->broken = copy_string("the results file does not hold its command");
    bot->clocks = stored->clocks;
}

static void add_bytes(cJSON *json, const Bot *bot, const char *dir) {
    const Words *lists[] = {&bot->command, &bot->arguments, &bot->env, &bot->extra_env};
    const char *paths[] = {dir, bot->origin};
    bool is_needed = !is_utf8(dir) || (bot->origin && !is_utf8(bot->origin));
    for (int list = 0; list < COUNT_OF(lists); list++)
        for (int index = 0; index < lists[list]->count; index++)
            is_needed |= !is_utf8(lists[list]->at[index]);
    if (!is_needed)
        return;
    cJSON *bytes = cJSON_AddObjectToObject(json, "bytes");
    for (int index = 0; index < COUNT_OF(lists); index++)
        cJSON_AddItemToObject(bytes, RAW_LISTS[index], raw_from_words(lists[index]));
    for (int index = 0; index < COUNT_OF(paths); index++)
        cJSON_AddItemToObject(bytes, RAW_PATHS[index], raw_from_string(paths[index]));
}

static void add_if_given(cJSON *json, const char *key, const char *text) {
    if (text)
        cJSON_AddStringToObject(json, key, text);
}

static cJSON *describe_env(const Words *env) {
    cJSON *object = cJSON_CreateObject();
    for (int index = 0; index < env->count; index++) {
        const char *value = strchr(env->at[index], '=') + 1;
        SCOPED char *name = format_string("%.*s", (int)(value - 1 - env->at[index]), env->at[index]);
        cJSON_AddStringToObject(object, name, value);
    }
    return object;
}

cJSON *stored_bot_write(const Bot *bot) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", bot->name);
    cJSON_AddStringToObject(json, "version", bot->version);
    cJSON_AddItemToObject(json, "command", json_from_words(&bot->command));
    /* A copy in the workspace will be gone, so the file tells where the entry lay. */
    SCOPED char *dir = bot->is_private && bot->origin ? path_parent(bot->origin) : copy_string(bot->dir);
    cJSON_AddStringToObject(json, "dir", dir);
    add_if_given(json, "entry", bot->origin);
    if (bot->env.count > 0)
        cJSON_AddItemToObject(json, "env", describe_env(&bot->env));
    if (bot->is_bundled)
        cJSON_AddTrueToObject(json, "bundled");
    if (bot->owns_dir)
        cJSON_AddTrueToObject(json, "own_dir");
    if (bot->is_folder) {
        cJSON *folder = cJSON_AddObjectToObject(json, "folder");
        cJSON_AddItemToObject(folder, "arguments", json_from_words(&bot->arguments));
        cJSON_AddItemToObject(folder, "env", describe_env(&bot->extra_env));
    }
    if (bot->clocks.has_move)
        cJSON_AddNumberToObject(json, "move_ms", (double)bot->clocks.move_ms);
    if (bot->clocks.has_bank)
        cJSON_AddNumberToObject(json, "bank_ms", (double)bot->clocks.bank_ms);
    add_if_given(json, "program", bot->program);
    add_if_given(json, "likeness", bot->likeness);
    add_bytes(json, bot, dir);
    return json;
}

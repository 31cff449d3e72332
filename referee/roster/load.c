#include "referee/roster/load.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/intake/bot_folder.h"
#include "referee/intake/entry.h"
#include "referee/intake/recognise.h"
#include "referee/roster/bundled.h"
#include "referee/roster/snapshot.h"
#include "referee/settings/option.h"
#include "referee/settings/settings.h"
#include "referee/settings/typed_json.h"

/* A bot described in JSON: a bot.json, and the keys that a tournament file's bots share with it. */

#define KEYS "command env build files"
enum { MOST_VARIABLES = 1000, MOST_WORDS = 4096, MOST_WARNINGS = 10 };

static bool check_count(const Words *words, Problem *problem) {
    return words->count <= MOST_WORDS || BAD_INPUT(problem, "it can have at most %d words", MOST_WORDS);
}

/* Text that as a whole is a file or a folder in `dir` is one word, spaces and all. */
static bool split_command(Words *words, const char *text, const char *dir, Problem *problem) {
    SCOPED char *path = path_join(dir, text);
    bool is_whole = text[0] && (path_is_file(path) || path_is_folder(path));
    if (is_whole)
        words_add(words, text);
    return is_whole || (words_split(words, text, problem) && check_count(words, problem));
}

static bool read_strings(Words *words, const cJSON *list, const char *wanted, Problem *problem) {
    if (!list || !cJSON_IsArray(list))
        return option_refuse(list, wanted, problem);
    for (const cJSON *item = list->child; item; item = item->next) {
        if (!cJSON_IsString(item))
            return option_refuse(list, wanted, problem);
        words_add(words, item->valuestring);
    }
    return check_count(words, problem);
}

static bool read_command(Words *words, const cJSON *value, const char *dir, Problem *problem) {
    const char *wanted = "a command, as text or as a list of words";
    bool ok = cJSON_IsString(value) ? split_command(words, value->valuestring, dir, problem)
                                    : read_strings(words, value, wanted, problem);
    return ok && ((words->count > 0 && words->at[0][0]) || option_refuse(value, wanted, problem));
}

bool bot_read_env(Words *env, const cJSON *object, Problem *problem) {
    if (!cJSON_IsObject(object) || cJSON_GetArraySize(object) > MOST_VARIABLES)
        return option_refuse(object, "an object of at most 1000 variables and their values", problem);
    for (const cJSON *item = object->child; item; item = item->next) {
        if (!item->string[0] || strchr(item->string, '='))
            return BAD_INPUT(problem, "\"%s\" cannot be the name of a variable", item->string);
        if (!cJSON_IsString(item))
            return option_refuse(item, "text", problem) || PROBLEM_IN(problem, "%s: ", item->string);
        SCOPED char *assignment = format_string("%s=%s", item->string, item->valuestring);
        words_set_variable(env, assignment);
    }
    return true;
}

/* `keys` are separated by spaces. */
static bool check_keys(const cJSON *object, const char *keys, const char *path, Problem *problem) {
    SCOPED_WORDS known = {0};
    words_add_parts(&known, keys, " ");
    return option_check_keys(object, &known, path, problem);
}

/* NULL for a key that is missing or null. */
static const cJSON *given(const cJSON *object, const char *key) {
    const cJSON *value = json_field(object, key);
    return cJSON_IsNull(value) ? NULL : value;
}

static bool read_env_key(Bot *bot, const cJSON *object, const char *path, Problem *problem) {
    const cJSON *env = given(object, "env");
    return !env || bot_read_env(&bot->env, env, problem) || PROBLEM_IN(problem, "%senv: ", path);
}

/* `path` goes before a key in messages. */
static bool read_command_and_env(Bot *bot, const cJSON *object, const char *path, Problem *problem) {
    if (!read_command(&bot->command, given(object, "command"), bot->dir, problem))
        return PROBLEM_IN(problem, "%scommand: ", path);
    return read_env_key(bot, object, path, problem);
}

static bool stays_inside(const Words *words, bool may_be_absolute, const char *key, Problem *problem) {
    for (int index = 0; index < words->count; index++)
        if (words->at[index][0] == '/' ? !may_be_absolute : path_climbs_out(words->at[index]))
            return BAD_INPUT(problem, "%s: %s reaches outside the bot's folder; move it inside", key,
                             words->at[index]);
    return true;
}

static bool read_description(Bot *bot, const cJSON *object, Problem *problem) {
    bool has_command = given(object, "command") || given(object, "build");
    if (!check_keys(object, KEYS, "", problem) ||
        !(has_command ? read_command_and_env : read_env_key)(bot, object, "", problem))
        return false;
    if (given(object, "build") && !read_command(&bot->build, given(object, "build"), bot->dir, problem))
        return PROBLEM_IN(problem, "build: ");
    if (json_text(object, "files"))
        words_add(&bot->files, json_text(object, "files"));
    else if (given(object, "files") &&
             !read_strings(&bot->files, given(object, "files"), "a list of globs", problem))
        return PROBLEM_IN(problem, "files: ");
    return stays_inside(&bot->command, true, "command", problem) &&
           stays_inside(&bot->build, true, "build", problem) &&
           stays_inside(&bot->files, false, "files", problem);
}

/* Takes each unknown key out, with a warning. A slip for a command that is otherwise missing stays an error.
 */
static void drop_unknown_keys(Bot *bot, cJSON *object) {
    SCOPED_WORDS known = {0};
    words_add_parts(&known, KEYS, " ");
    for (cJSON *item = object->child, *next = NULL; item; item = next) {
        next = item->next;
        const char *nearest = words_nearest(&known, item->string);
        if (words_find(&known, item->string) >= 0 ||
            (same_string(nearest, "command") && !json_field(object, "command")))
            continue;
        SCOPED char *cure =
            nearest ? format_string("did you mean \"%s\"?", nearest) : copy_string("the keys are " KEYS);
        if (bot->warnings.count < MOST_WARNINGS)
            words_adopt(&bot->warnings,
                        format_string("its bot.json has the unknown key \"%.80s\", which is ignored; %s",
                                      item->string, cure));
        cJSON_Delete(cJSON_DetachItemViaPointer(object, item));
    }
}

/* Reads the bot.json at `path`, which lies in bot->dir. One that has no command leaves that empty. */
static bool read_bot_json(Bot *bot, const char *path, Problem *problem) {
    SCOPED char *real = path_real(path);
    bool is_inside = (path_is_file(real) && path_is_within(real, bot->dir)) ||
                     BAD_INPUT(problem, "%s must be a file inside the bot's folder", path);
    SCOPED_JSON object = is_inside ? typed_json_read(path, problem) : NULL;
    if (object)
        drop_unknown_keys(bot, object);
    if (object && (read_description(bot, object, problem) || PROBLEM_IN(problem, "%s: ", path)))
        return true;
    /* Nobody knows the path of our own copy, and it is not theirs to know. */
    SCOPED char *folder = format_string("%s/", bot->dir);
    string_erase(problem->message, bot->is_private ? folder : NULL);
    return false;
}

/* A bot as it was named. */

/* `file` is the one to run, or NULL to find it out. */
static bool describe(Bot *bot, const char *file, Problem *problem) {
    words_free(&bot->command);
    words_free(&bot->build);
    words_free(&bot->env);
    SCOPED char *description = file ? NULL : entry_description(bot->dir);
    bool ok = !description || read_bot_json(bot, description, problem);
    SCOPED char *found = NULL;
    if (ok && bot->command.count == 0)
        ok = (file || (file = found = recognise_main_file(bot->dir, problem))) &&
             recognise_commands(bot->dir, file, &bot->command, &bot->build, problem);
    return ok;
}

static void finish(Bot *bot, bool ok, const Problem *problem) {
    bot->is_folder = bot->owns_dir = true;
    if (!ok)
        bot_mark_broken(bot, problem);
    words_extend(&bot->command, &bot->arguments, 0);
    for (int index = 0; index < bot->extra_env.count; index++)
        words_set_variable(&bot->env, bot->extra_env.at[index]);
}

/* Makes it the bot in that folder, archive or source file. */
static void load(Bot *bot, const char *path, const Words *withheld) {
    Problem problem;
    BotFolder folder;
    SCOPED char *real = path_real(path);
    snapshots_recover();
    bool is_open = bot_folder_open(&folder, real, withheld, &problem);
    if (is_open || path_is_folder(real)) {
        free(bot->dir);
        bot->dir = is_open ? folder.dir : copy_string(real);
    }
    free(bot->top);
    free(bot->home);
    bot->top = folder.top;
    bot->is_private = folder.is_unpacked;
    bot->home = folder.is_unpacked ? copy_unless_null(folder.home) : NULL;
    free(bot->origin);
    bot->origin = same_string(real, bot->dir) ? NULL : copy_string(real);
    finish(bot, is_open && describe(bot, folder.main_file, &problem), &problem);
    /* A file that could not be unpacked is left in the folder that it was named from, which is not its own.
     */
    bot->owns_dir = is_open || path_is_folder(real);
    free(folder.main_file);
    free(folder.home);
}

void bot_from_unpacked(Bot *bot, const char *folder) {
    Problem problem;
    char *real = path_real(folder);
    bot->is_private = true;
    bot->dir = entry_inner_folder(real);
    bot->top = real;
    finish(bot, describe(bot, NULL, &problem), &problem);
}

void bot_load_folder(Bot *bot) {
    load(bot, bot->origin ? bot->origin : bot->dir, &(Words){0});
}

void bot_withhold(Bot *bot, const Words *paths) {
    if (!bot->broken && bot_is_lone_source(bot))
        load(bot, bot->origin, paths);
}

/* A folder that is only named like a bundled bot or a program does not hide it. */
static bool is_bot_folder(const Bot *bot, const char *word, const char *path) {
    SCOPED char *program = strchr(word, '/') ? NULL : path_search(word, words_variable(&bot->env, "PATH"));
    return path_is_folder(path) && (path_exists_in(path, "bot.json") || !(program || bundled_exists(word)));
}

static void load_if_folder(Bot *bot, bool is_path) {
    const char *word = bot->command.at[0];
    SCOPED char *path = path_join(bot->dir, word);
    if (is_bot_folder(bot, is_path ? path : word, path) || bot_folder_is_needed(path)) {
        words_extend(&bot->arguments, &bot->command, 1);
        words_extend(&bot->extra_env, &bot->env, 0);
        load(bot, path, &(Words){0});
    }
}

bool bot_from_text(Bot *bot, const char *text, const char *folder, Problem *problem) {
    const char *command = text;
    bot->typed = copy_string(text);
    size_t name_length = strcspn(text, "= /");
    if (name_length > 0 && text[name_length] == '=') {
        bot->name = format_string("%.*s", (int)name_length, text);
        command += name_length + 1;
        if (!bot_check_name(bot->name, problem))
            return false;
    }
    bot->dir = path_real(folder);
    if (!split_command(&bot->command, command, bot->dir, problem))
        return false;
    if (bot->command.count == 0 || !bot->command.at[0][0])
        return BAD_INPUT(problem, "the bot '%s' has no command; write it as [NAME=]COMMAND", text);
    load_if_folder(bot, false);
    return true;
}

void bot_from_path(Bot *bot, const char *path, const char *folder) {
    bot->dir = path_real(folder);
    words_add(&bot->command, path);
    load_if_folder(bot, true);
}

bool bot_read_clocks(Bot *bot, const cJSON *object, Problem *problem) {
    static const Option keys[] = {
        {"move_ms", &OPTION_NUMBER, offsetof(OwnClocks, move_ms), .least = 1, .most = DAY_MS},
        {"bank_ms", &OPTION_NUMBER, offsetof(OwnClocks, bank_ms), .least = 0, .most = DAY_MS},
        {0}};
    bot->clocks.has_move = given(object, "move_ms") != NULL;
    bot->clocks.has_bank = given(object, "bank_ms") != NULL;
    return options_read(keys, object, ".", &bot->clocks, problem);
}

bool bot_from_object(Bot *bot, const cJSON *object, const char *folder, const char *path, Problem *problem) {
    if (!check_keys(object, "name command dir env move_ms bank_ms", path, problem))
        return false;
    const char *name = json_text(object, "name");
    if (given(object, "name") &&
        !(name ? bot_check_name(name, problem) : option_refuse(given(object, "name"), "text", problem)))
        return PROBLEM_IN(problem, "%sname: ", path);
    bot->name = copy_unless_null(name);

    const char *dir = json_text(object, "dir");
    if (given(object, "dir") && !dir)
        return option_refuse(given(object, "dir"), "a folder", problem) ||
               PROBLEM_IN(problem, "%sdir: ", path);
    bot->dir = path_real_from(folder, dir ? dir : ".");
    bot->owns_dir = dir != NULL;
    if (!path_is_folder(bot->dir))
        bot->broken = format_string("%sdir: there is no folder %s", path, bot->dir);

    if (!read_command_and_env(bot, object, path, problem))
        return false;
    load_if_folder(bot, false);
    return bot_read_clocks(bot, object, problem) || PROBLEM_IN(problem, "%s", path);
}

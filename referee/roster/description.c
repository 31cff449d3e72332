#include "referee/roster/description.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/settings/option.h"
#include "referee/settings/typed_json.h"

#define KEYS "command env build files"
enum { MOST_VARIABLES = 1000, MOST_WORDS = 4096, MOST_WARNINGS = 10 };

static bool check_count(const Words *words, Problem *problem) {
    return words->count <= MOST_WORDS || BAD_INPUT(problem, "it can have at most %d words", MOST_WORDS);
}

bool description_split_command(Words *words, const char *text, const char *dir, Problem *problem) {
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
    bool ok = cJSON_IsString(value) ? description_split_command(words, value->valuestring, dir, problem)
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

bool description_check_keys(const cJSON *object, const char *keys, const char *path, Problem *problem) {
    SCOPED_WORDS known = {0};
    words_add_parts(&known, keys, " ");
    return option_check_keys(object, &known, path, problem);
}

const cJSON *description_value(const cJSON *object, const char *key) {
    const cJSON *value = json_field(object, key);
    return cJSON_IsNull(value) ? NULL : value;
}

static bool read_env_key(Bot *bot, const cJSON *object, const char *path, Problem *problem) {
    const cJSON *env = description_value(object, "env");
    return !env || bot_read_env(&bot->env, env, problem) || PROBLEM_IN(problem, "%senv: ", path);
}

bool description_read_command(Bot *bot, const cJSON *object, const char *path, Problem *problem) {
    if (!read_command(&bot->command, description_value(object, "command"), bot->dir, problem))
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
    bool has_command = description_value(object, "command") || description_value(object, "build");
    if (!description_check_keys(object, KEYS, "", problem) ||
        !(has_command ? description_read_command : read_env_key)(bot, object, "", problem))
        return false;
    if (description_value(object, "build") &&
        !read_command(&bot->build, description_value(object, "build"), bot->dir, problem))
        return PROBLEM_IN(problem, "build: ");
    if (json_text(object, "files"))
        words_add(&bot->files, json_text(object, "files"));
    else if (description_value(object, "files") &&
             !read_strings(&bot->files, description_value(object, "files"), "a list of globs", problem))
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

bool description_read(Bot *bot, const char *path, Problem *problem) {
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

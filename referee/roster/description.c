#include "referee/roster/entrant.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/unicode.h"
#include "referee/settings/option.h"
#include "referee/settings/typed_json.h"

#include <unistd.h>

enum { MOST_VARIABLES = 1000, MOST_WORDS = 4096 };

void entrant_free(Entrant *entrant) {
    Words *lists[] = {&entrant->command,   &entrant->env,       &entrant->build, &entrant->files,
                      &entrant->arguments, &entrant->extra_env, &entrant->argv,  &entrant->named_files};
    for (int index = 0; index < COUNT_OF(lists); index++)
        words_free(lists[index]);
    free(entrant->name);
    free(entrant->dir);
    free(entrant->broken);
    free(entrant->version);
    free(entrant->log);
    launch_free(&entrant->launch);
    *entrant = (Entrant){0};
}

void entrant_mark_broken(Entrant *entrant, const Problem *problem) {
    if (!entrant->broken)
        entrant->broken = copy_string(problem->message);
}

bool entrant_check_name(const char *name, Problem *problem) {
    if (!name[strspn(name, " ")])
        return BAD_INPUT(problem, "a bot's name cannot be empty");
    if (name[unicode_prefix(name, LONGEST_NAME)])
        return BAD_INPUT(problem, "the name %.*s... is longer than the limit of %d characters",
                         (int)unicode_prefix(name, 20), name, LONGEST_NAME);
    if (unicode_has_control(name))
        return BAD_INPUT(problem, "the name %s must be UTF-8 without control characters", name);
    return true;
}

static bool is_bot_folder(const char *path) {
    char *description = path_join(path, "bot.json");
    bool exists = access(description, F_OK) == 0;
    free(description);
    return exists;
}

static bool check_count(const Words *words, Problem *problem) {
    return words->count <= MOST_WORDS || BAD_INPUT(problem, "it can have at most %d words", MOST_WORDS);
}

/* Text that as a whole is a file or a folder is one word, spaces and all. */
static bool split_command(Words *words, const char *text, const char *dir, Problem *problem) {
    char *path = path_join(dir, text);
    bool is_whole = text[0] && (path_is_file(path) || path_is_folder(path));
    free(path);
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

bool entrant_read_env(Words *env, const cJSON *object, Problem *problem) {
    if (!cJSON_IsObject(object) || cJSON_GetArraySize(object) > MOST_VARIABLES)
        return option_refuse(object, "an object of at most 1000 variables and their values", problem);
    for (const cJSON *item = object->child; item; item = item->next) {
        if (!item->string[0] || strchr(item->string, '='))
            return BAD_INPUT(problem, "\"%s\" cannot be the name of a variable", item->string);
        if (!cJSON_IsString(item))
            return option_refuse(item, "text", problem) || PROBLEM_IN(problem, "%s: ", item->string);
        char *assignment = format_string("%s=%s", item->string, item->valuestring);
        words_set_variable(env, assignment);
        free(assignment);
    }
    return true;
}

static bool check_keys(const cJSON *object, const char *keys, const char *path, Problem *problem) {
    Words known = {0};
    bool ok = words_split(&known, keys, problem) && option_check_keys(object, &known, path, problem);
    words_free(&known);
    return ok;
}

static const cJSON *given(const cJSON *object, const char *key) {
    const cJSON *value = json_field(object, key);
    return cJSON_IsNull(value) ? NULL : value;
}

static bool read_command_and_env(Entrant *entrant, const cJSON *object, const char *path, Problem *problem) {
    if (!read_command(&entrant->command, given(object, "command"), entrant->dir, problem))
        return PROBLEM_IN(problem, "%scommand: ", path);
    if (given(object, "env") && !entrant_read_env(&entrant->env, given(object, "env"), problem))
        return PROBLEM_IN(problem, "%senv: ", path);
    return true;
}

static bool climbs_out(const char *word) {
    int depth = 0;
    for (const char *part = word; *part && depth >= 0; part += strspn(part, "/")) {
        size_t length = strcspn(part, "/");
        depth += strncmp(part, "..", length) != 0 ? 1 : 1 - (int)length;
        part += length;
    }
    return depth < 0;
}

static bool stays_inside(const Words *words, bool may_be_absolute, const char *key, Problem *problem) {
    for (int index = 0; index < words->count; index++)
        if (words->at[index][0] == '/' ? !may_be_absolute : climbs_out(words->at[index]))
            return BAD_INPUT(problem, "%s: %s reaches outside the bot's folder; move it inside", key,
                             words->at[index]);
    return true;
}

static bool read_description(Entrant *entrant, const cJSON *object, Problem *problem) {
    if (!check_keys(object, "command env build files", "", problem) ||
        !read_command_and_env(entrant, object, "", problem))
        return false;
    if (given(object, "build") &&
        !read_command(&entrant->build, given(object, "build"), entrant->dir, problem))
        return PROBLEM_IN(problem, "build: ");
    if (json_text(object, "files"))
        words_add(&entrant->files, json_text(object, "files"));
    else if (given(object, "files") &&
             !read_strings(&entrant->files, given(object, "files"), "a list of globs", problem))
        return PROBLEM_IN(problem, "files: ");
    return stays_inside(&entrant->command, true, "command", problem) &&
           stays_inside(&entrant->build, true, "build", problem) &&
           stays_inside(&entrant->files, false, "files", problem);
}

void entrant_load_folder(Entrant *entrant) {
    entrant->is_folder = entrant->owns_dir = true;
    words_free(&entrant->command);
    words_free(&entrant->env);
    Problem problem;
    char *path = path_join(entrant->dir, "bot.json");
    char *real = path_real(path);
    cJSON *object = NULL;
    bool ok = ((path_is_file(real) && path_is_within(real, entrant->dir)) ||
               BAD_INPUT(&problem, "%s must be a file inside the bot's folder", path)) &&
              (object = typed_json_read(path, &problem)) &&
              (read_description(entrant, object, &problem) || PROBLEM_IN(&problem, "%s: ", path));
    if (!ok)
        entrant_mark_broken(entrant, &problem);
    words_extend(&entrant->command, &entrant->arguments, 0);
    for (int index = 0; index < entrant->extra_env.count; index++)
        words_set_variable(&entrant->env, entrant->extra_env.at[index]);
    cJSON_Delete(object);
    free(real);
    free(path);
}

static void enter_if_folder(Entrant *entrant) {
    char *path = path_join(entrant->dir, entrant->command.at[0]);
    if (is_bot_folder(path)) {
        free(entrant->dir);
        entrant->dir = path_real(path);
        words_extend(&entrant->arguments, &entrant->command, 1);
        words_extend(&entrant->extra_env, &entrant->env, 0);
        entrant_load_folder(entrant);
    }
    free(path);
}

bool entrant_from_text(Entrant *entrant, const char *text, const char *folder, Problem *problem) {
    const char *command = text;
    size_t name_length = strcspn(text, "= /");
    if (name_length > 0 && text[name_length] == '=') {
        entrant->name = format_string("%.*s", (int)name_length, text);
        command += name_length + 1;
        if (!entrant_check_name(entrant->name, problem))
            return false;
    }
    entrant->dir = path_real(folder);
    if (!split_command(&entrant->command, command, entrant->dir, problem))
        return false;
    if (entrant->command.count == 0 || !entrant->command.at[0][0])
        return BAD_INPUT(problem, "the bot '%s' has no command; write it as [NAME=]COMMAND", text);
    enter_if_folder(entrant);
    return true;
}

void entrant_from_path(Entrant *entrant, const char *path, const char *folder) {
    entrant->dir = path_real(folder);
    words_add(&entrant->command, path);
    enter_if_folder(entrant);
}

bool entrant_from_object(Entrant *entrant, const cJSON *object, const char *folder, const char *path,
                         Problem *problem) {
    if (!check_keys(object, "name command dir env", path, problem))
        return false;
    const char *name = json_text(object, "name");
    if (given(object, "name") &&
        !(name ? entrant_check_name(name, problem) : option_refuse(given(object, "name"), "text", problem)))
        return PROBLEM_IN(problem, "%sname: ", path);
    entrant->name = name ? copy_string(name) : NULL;

    const char *dir = json_text(object, "dir");
    if (given(object, "dir") && !dir)
        return option_refuse(given(object, "dir"), "a folder", problem) ||
               PROBLEM_IN(problem, "%sdir: ", path);
    char *joined = path_join(folder, dir ? dir : ".");
    entrant->dir = path_real(joined);
    entrant->owns_dir = dir != NULL;
    free(joined);
    if (!path_is_folder(entrant->dir))
        entrant->broken = format_string("%sdir: there is no folder %s", path, entrant->dir);

    if (!read_command_and_env(entrant, object, path, problem))
        return false;
    enter_if_folder(entrant);
    return true;
}

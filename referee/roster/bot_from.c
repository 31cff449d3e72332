/* From a bot as it was named to an entrant. */
#include "referee/roster/bot.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/roster/bundled.h"
#include "referee/roster/description.h"
#include "referee/roster/submission.h"
#include "referee/settings/option.h"

#include <unistd.h>

void bot_load_folder(Bot *entrant) {
    char *path = copy_string(entrant->origin ? entrant->origin : entrant->dir);
    submission_load(entrant, path);
    free(path);
}

/* A folder that is only named like a bundled bot or a program does not hide it. */
static bool is_bot_folder(const Bot *entrant, const char *word, const char *path) {
    char *description = path_join(path, "bot.json");
    char *program = strchr(word, '/') ? NULL : path_search(word, words_variable(&entrant->env, "PATH"));
    bool is_bot =
        path_is_folder(path) && (access(description, F_OK) == 0 || !(program || bundled_exists(word)));
    free(program);
    free(description);
    return is_bot;
}

static void enter_if_submission(Bot *entrant, bool is_path) {
    const char *word = entrant->command.at[0];
    char *path = path_join(entrant->dir, word);
    if (is_bot_folder(entrant, is_path ? path : word, path) || submission_is_file(path)) {
        words_extend(&entrant->arguments, &entrant->command, 1);
        words_extend(&entrant->extra_env, &entrant->env, 0);
        submission_load(entrant, path);
    }
    free(path);
}

bool bot_from_text(Bot *entrant, const char *text, const char *folder, Problem *problem) {
    const char *command = text;
    size_t name_length = strcspn(text, "= /");
    if (name_length > 0 && text[name_length] == '=') {
        entrant->name = format_string("%.*s", (int)name_length, text);
        command += name_length + 1;
        if (!bot_check_name(entrant->name, problem))
            return false;
    }
    entrant->dir = path_real(folder);
    if (!description_split_command(&entrant->command, command, entrant->dir, problem))
        return false;
    if (entrant->command.count == 0 || !entrant->command.at[0][0])
        return BAD_INPUT(problem, "the bot '%s' has no command; write it as [NAME=]COMMAND", text);
    enter_if_submission(entrant, false);
    return true;
}

void bot_from_path(Bot *entrant, const char *path, const char *folder) {
    entrant->dir = path_real(folder);
    words_add(&entrant->command, path);
    enter_if_submission(entrant, true);
}

bool bot_from_object(Bot *entrant, const cJSON *object, const char *folder, const char *path,
                         Problem *problem) {
    if (!description_check_keys(object, "name command dir env", path, problem))
        return false;
    const char *name = json_text(object, "name");
    if (description_value(object, "name") &&
        !(name ? bot_check_name(name, problem)
               : option_refuse(description_value(object, "name"), "text", problem)))
        return PROBLEM_IN(problem, "%sname: ", path);
    entrant->name = name ? copy_string(name) : NULL;

    const char *dir = json_text(object, "dir");
    if (description_value(object, "dir") && !dir)
        return option_refuse(description_value(object, "dir"), "a folder", problem) ||
               PROBLEM_IN(problem, "%sdir: ", path);
    char *joined = path_join(folder, dir ? dir : ".");
    entrant->dir = path_real(joined);
    entrant->owns_dir = dir != NULL;
    free(joined);
    if (!path_is_folder(entrant->dir))
        entrant->broken = format_string("%sdir: there is no folder %s", path, entrant->dir);

    if (!description_read_command(entrant, object, path, problem))
        return false;
    enter_if_submission(entrant, false);
    return true;
}

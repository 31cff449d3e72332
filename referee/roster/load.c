#include "referee/roster/load.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/intake/bot_folder.h"
#include "referee/intake/entry.h"
#include "referee/intake/recognise.h"
#include "referee/roster/bundled.h"
#include "referee/roster/description.h"
#include "referee/roster/snapshot.h"
#include "referee/settings/option.h"
#include "referee/settings/settings.h"

/* `file` is the one to run, or NULL to find it out. */
static bool describe(Bot *bot, const char *file, Problem *problem) {
    words_free(&bot->command);
    words_free(&bot->build);
    words_free(&bot->env);
    SCOPED char *description = file ? NULL : entry_description(bot->dir);
    if (description && !description_read(bot, description, problem))
        return false;
    if (bot->command.count > 0)
        return true;
    SCOPED char *main_file = file ? copy_string(file) : recognise_main_file(bot->dir, problem);
    return main_file && recognise_commands(bot->dir, main_file, &bot->command, &bot->build, problem);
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
    if (!description_split_command(&bot->command, command, bot->dir, problem))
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
    bot->clocks.has_move = description_value(object, "move_ms") != NULL;
    bot->clocks.has_bank = description_value(object, "bank_ms") != NULL;
    return options_read(keys, object, ".", &bot->clocks, problem);
}

bool bot_from_object(Bot *bot, const cJSON *object, const char *folder, const char *path, Problem *problem) {
    if (!description_check_keys(object, "name command dir env move_ms bank_ms", path, problem))
        return false;
    const char *name = json_text(object, "name");
    if (description_value(object, "name") &&
        !(name ? bot_check_name(name, problem)
               : option_refuse(description_value(object, "name"), "text", problem)))
        return PROBLEM_IN(problem, "%sname: ", path);
    bot->name = copy_unless_null(name);

    const char *dir = json_text(object, "dir");
    if (description_value(object, "dir") && !dir)
        return option_refuse(description_value(object, "dir"), "a folder", problem) ||
               PROBLEM_IN(problem, "%sdir: ", path);
    bot->dir = path_real_from(folder, dir ? dir : ".");
    bot->owns_dir = dir != NULL;
    if (!path_is_folder(bot->dir))
        bot->broken = format_string("%sdir: there is no folder %s", path, bot->dir);

    if (!description_read_command(bot, object, path, problem))
        return false;
    load_if_folder(bot, false);
    return bot_read_clocks(bot, object, problem) || PROBLEM_IN(problem, "%s", path);
}

#include "referee/roster/bot.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/unicode.h"
#include "referee/intake/language.h"
#include "referee/roster/snapshot.h"

void bot_free(Bot *bot) {
    Words *lists[] = {&bot->command,   &bot->env,  &bot->build,       &bot->files,   &bot->arguments,
                      &bot->extra_env, &bot->argv, &bot->named_files, &bot->warnings};
    for (int index = 0; index < COUNT_OF(lists); index++)
        words_free(lists[index]);
    char *strings[] = {bot->name,    bot->typed,    bot->author_id, bot->author, bot->dir,
                       bot->origin,  bot->home,     bot->top,       bot->broken, bot->version,
                       bot->program, bot->likeness, bot->log};
    for (int index = 0; index < COUNT_OF(strings); index++)
        free(strings[index]);
    launch_free(&bot->launch);
    snapshot_release(bot->snapshot);
    *bot = (Bot){0};
}

void bot_mark_broken(Bot *bot, const Problem *problem) {
    if (bot->broken)
        return;
    bot->broken = copy_string(problem->message);
    bot->blame = problem->status == EXIT_HOST        ? BLAME_MACHINE
                 : problem->status == STATUS_NO_TOOL ? BLAME_MISSING_TOOL
                                                     : BLAME_BOT;
}

bool bot_check_name(const char *name, Problem *problem) {
    if (!name[strspn(name, " ")])
        return BAD_INPUT(problem, "a bot's name cannot be empty");
    if (name[unicode_prefix(name, LONGEST_NAME)])
        return BAD_INPUT(problem, "the name %.*s... is longer than the limit of %d characters",
                         (int)unicode_prefix(name, 20), name, LONGEST_NAME);
    if (unicode_has_control(name))
        return BAD_INPUT(problem, "the name %s must be UTF-8 without control characters", name);
    return true;
}

bool bot_is_called(const Bot *bot, const char *text) {
    if (!starts_with(text, bot->name))
        return false;
    const char *rest = text + strlen(bot->name);
    if (rest[0] != '@' || !rest[1])
        return !rest[0];
    return bot->version && starts_with(bot->version, rest + 1);
}

const char *bot_main_file(const Bot *bot) {
    for (int index = 0; index < bot->named_files.count; index++)
        if (is_source_name(bot->named_files.at[index]))
            return bot->named_files.at[index];
    return bot->named_files.count > 0 ? bot->named_files.at[0] : NULL;
}

bool bot_is_interpreter(const Bot *bot, const char *word) {
    return is_interpreter(word) && bot->argv.count != 1;
}

bool bot_is_lone_source(const Bot *bot) {
    return bot->home && bot->origin && path_is_file(bot->origin);
}

/* Where its code came from, going by the words alone, as the files may be long gone. */
static char *source_of(const Bot *bot) {
    if (bot->is_folder)
        return path_real(bot->origin ? bot->origin : bot->dir);
    int word = 0;
    while (word + 1 < bot->command.count &&
           (is_interpreter(bot->command.at[word]) || bot->command.at[word][0] == '-'))
        word++;
    const char *main = word < bot->command.count ? bot->command.at[word] : "";
    SCOPED char *path = path_join(bot->is_bundled ? "/" : bot->dir, main);
    return path_real(path);
}

bool bot_is_twin(const Bot *left, const Bot *right) {
    /* Release 1 gave one version to bots that differ only in what they import. */
    bool is_alike = left->likeness && right->likeness
                        ? same_string(left->likeness, right->likeness)
                        : left->is_bundled && same_string(left->version, right->version);
    if (!is_alike || same_string(left->name, right->name))
        return false;
    SCOPED char *left_source = source_of(left);
    SCOPED char *right_source = source_of(right);
    return !same_string(left_source, right_source);
}

const char *bot_bundled_twin(const Bot *bot) {
    return bot->is_bundled && bot->is_folder && bot->command.count > 0 ? bot->command.at[0] : NULL;
}

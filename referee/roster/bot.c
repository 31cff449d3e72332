#include "referee/roster/bot.h"

#include "referee/base/memory.h"
#include "referee/base/unicode.h"

void bot_free(Bot *entrant) {
    Words *lists[] = {&entrant->command, &entrant->env,         &entrant->build,
                      &entrant->files,   &entrant->arguments,   &entrant->extra_env,
                      &entrant->argv,    &entrant->named_files, &entrant->warnings};
    for (int index = 0; index < COUNT_OF(lists); index++)
        words_free(lists[index]);
    free(entrant->name);
    free(entrant->dir);
    free(entrant->broken);
    free(entrant->version);
    free(entrant->former_version);
    free(entrant->program);
    free(entrant->likeness);
    free(entrant->origin);
    free(entrant->log);
    launch_free(&entrant->launch);
    kept_copy_free(&entrant->kept);
    code_release(entrant->code);
    *entrant = (Bot){0};
}

void bot_mark_broken(Bot *entrant, const Problem *problem) {
    if (!entrant->broken)
        entrant->broken = copy_string(problem->message);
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

bool bot_is_called(const Bot *entrant, const char *text) {
    if (!starts_with(text, entrant->name))
        return false;
    const char *rest = text + strlen(entrant->name);
    if (rest[0] != '@' || !rest[1])
        return !rest[0];
    return (entrant->version && starts_with(entrant->version, rest + 1)) ||
           (entrant->former_version && starts_with(entrant->former_version, rest + 1));
}

#include "referee/roster/secrecy.h"

#include "referee/base/cache.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"

static bool can_read(const Bot *bot, const char *path) {
    return (bot->owns_dir && path_is_within(path, bot->dir)) ||
           (!bot->is_folder && words_find(&bot->named_files, path) >= 0);
}

static bool check_secret(const Sandbox *sandbox, const Field *field, const char *secret, Problem *problem) {
    SCOPED char *path = path_real(secret);
    const char *exposed = sandbox_exposes(sandbox, path);
    bool safe =
        !exposed ||
        BAD_INPUT(problem, "--sandbox: every bot could read %s, since it lies in %s; keep it elsewhere",
                  secret, exposed);
    for (int each = 0; safe && each < field->count; each++)
        if (!field->at[each].broken && can_read(&field->at[each], path))
            safe = BAD_INPUT(problem,
                             "--sandbox: the bot %s could read %s, which is among its own files; keep it "
                             "outside the bot's folder",
                             field->at[each].name, secret);
    return safe;
}

/* Two bots may be the same code with different arguments, and that is no leak. */
static bool is_own_code(const Bot *bot, const char *path) {
    return (bot->owns_dir && same_string(bot->dir, path)) || same_string(bot->origin, path) ||
           (!bot->is_folder && words_find(&bot->named_files, path) >= 0);
}

static bool check_code(const Sandbox *sandbox, const Field *field, const Bot *owner, const char *code,
                       Problem *problem) {
    for (int index = 0; index < sandbox->shared.count; index++)
        if (path_is_within(code, sandbox->shared.at[index]) ||
            path_is_within(sandbox->shared.at[index], code))
            return BAD_INPUT(problem,
                             "--sandbox-read %s would show every bot the code of %s (%s); keep them apart",
                             sandbox->shared.at[index], owner->name, code);
    /* A lone file among the system's is an installed program, and no secret. */
    const char *exposed = path_is_folder(code) ? sandbox_exposes(sandbox, code) : NULL;
    if (exposed)
        return BAD_INPUT(problem,
                         "--sandbox: every bot could read the code of %s, since %s lies in %s; move it",
                         owner->name, code, exposed);
    for (int each = 0; each < field->count; each++) {
        const Bot *reader = &field->at[each];
        if (reader != owner && !reader->broken && can_read(reader, code) && !is_own_code(reader, code))
            return BAD_INPUT(problem,
                             "--sandbox: the folder of the bot %s holds the code of its rival %s (%s); "
                             "give each bot a folder of its own",
                             reader->name, owner->name, code);
    }
    return true;
}

bool secrecy_check(const Sandbox *sandbox, const Field *field, const Words *secrets, const char *logs,
                   Problem *problem) {
    SCOPED char *cache = cache_open(problem) ? cache_path("") : NULL;
    bool safe = cache && check_secret(sandbox, field, cache, problem) &&
                (!logs || check_secret(sandbox, field, logs, problem));
    for (int index = 0; safe && index < secrets->count; index++)
        safe = check_secret(sandbox, field, secrets->at[index], problem);
    for (int each = 0; safe && each < field->count; each++) {
        const Bot *owner = &field->at[each];
        if (owner->owns_dir)
            safe = check_code(sandbox, field, owner, owner->dir, problem);
        if (safe && owner->origin)
            safe = check_code(sandbox, field, owner, owner->origin, problem);
        if (safe && !owner->is_folder && owner->named_files.count > 0)
            safe = check_code(sandbox, field, owner, owner->named_files.at[0], problem);
    }
    return safe;
}

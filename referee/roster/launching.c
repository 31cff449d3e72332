#include "referee/roster/launching.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/process/environment.h"
#include "referee/process/job.h"
#include "referee/roster/resolve.h"
#include "referee/roster/secrecy.h"

/* Compilers need more than the bots that they build. */
enum { BUILD_MEMORY_MB = 4096 };

/* `mirror` is the kept copy to run in, or "" to run in place. */
static void finish_launch(Launch *launch, const Bot *entrant, const Sandbox *sandbox, const char *mirror,
                          bool is_build) {
    launch->dir = format_string("%s%s", mirror, entrant->dir);
    environment_set(launch, &entrant->env, !sandbox);
    if (!sandbox)
        return;
    Words own = {0};
    Words shown = {0};
    secrecy_own_paths(&own, entrant);
    for (int index = 0; index < own.count; index++) {
        char *real = path_real(own.at[index]);
        if (mirror[0])
            words_adopt(&shown, format_string("%s%s", mirror, real));
        /* The links in a copy lead to the folder's other files. */
        if (!mirror[0] || path_is_folder(real))
            words_add(&shown, own.at[index]);
        free(real);
    }
    if (entrant->is_bundled && !is_build)
        words_add(&shown, entrant->argv.at[0]);
    sandbox_wrap(sandbox, launch, &shown, is_build);
    words_free(&shown);
    words_free(&own);
}

bool launching_build(const Bot *entrant, const Settings *settings, const Sandbox *sandbox,
                     Problem *problem) {
    Launch launch = {0};
    Text command = {0};
    Text output = {0};
    if (sandbox)
        launch.memory_mb = settings->memory_mb > BUILD_MEMORY_MB ? settings->memory_mb : BUILD_MEMORY_MB;
    bool ok = bot_resolve_build(entrant, &launch.argv, problem) ||
              PROBLEM_IN(problem, "its build cannot start: ");
    if (ok) {
        finish_launch(&launch, entrant, sandbox, "", true);
        words_join(&command, &entrant->build);
        ok = job_run(&launch, settings->build_ms, &output) ||
             BAD_INPUT(problem, "its build (%s) %s", command.at, text_string(&output));
    }
    launch_free(&launch);
    text_free(&command);
    text_free(&output);
    return ok;
}

static void set_kept(Bot *entrant, const Sandbox *sandbox) {
    const KeptCopy *shared = &entrant->code->kept;
    KeptCopy *kept = &entrant->kept;
    words_extend(&kept->watched, &shared->watched, 0);
    if (!shared->folder)
        return;
    kept->folder = copy_string(shared->folder);
    kept->launch.memory_mb = entrant->launch.memory_mb;
    for (int index = 0; index < entrant->argv.count; index++) {
        char *path = path_join(entrant->dir, entrant->argv.at[index]);
        char *real = path_real(path);
        char *copy = format_string("%s%s", kept->folder, real);
        words_add(&kept->launch.argv, kept_copy_holds(kept, real) ? copy : entrant->argv.at[index]);
        free(copy);
        free(real);
        free(path);
    }
    finish_launch(&kept->launch, entrant, sandbox, kept->folder, false);
}

void launching_set(Bot *entrant, const Settings *settings, const Sandbox *sandbox) {
    entrant->launch.memory_mb = settings->memory_mb;
    words_extend(&entrant->launch.argv, &entrant->argv, 0);
    finish_launch(&entrant->launch, entrant, sandbox, "", false);
    if (entrant->code)
        set_kept(entrant, sandbox);
}

#include "referee/process/sandbox.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/process/job.h"

#include <unistd.h>

enum { MOST_THREADS = 256, TMP_MB = 64, BUILD_TMP_MB = 1024, TRIAL_MS = 30000 };

/* Not all of /usr or /etc: /usr/src often holds a container's own work, and /etc its secrets. */
static const char SYSTEM_PATTERNS[] =
    "/bin /sbin /lib* /usr/bin /usr/sbin /usr/lib* /usr/include /usr/share /usr/local/bin /usr/local/lib* "
    "/usr/local/include /usr/local/share /etc/alternatives /etc/ld.so.* /etc/java* /etc/crypto-policies "
    "/etc/localtime /etc/perl /etc/python3* /etc/ssl/openssl.cnf";

static void add_words(Words *words, ...) __attribute__((sentinel));
static void add_words(Words *words, ...) {
    va_list list;
    va_start(list, words);
    for (const char *word; (word = va_arg(list, const char *));)
        words_add(words, word);
    va_end(list);
}

static void add_mounts(Words *argv, const char *how, const Words *paths) {
    for (int index = 0; index < paths->count; index++)
        add_words(argv, how, paths->at[index], paths->at[index], NULL);
}

static void add_environment(Words *argv, const Sandbox *sandbox, const Launch *launch) {
    Words env = {0};
    Text path = {0};
    text_add(&path, "PATH=");
    for (int index = 0; index < sandbox->toolchains.folders.count; index++)
        text_printf(&path, "%s:", sandbox->toolchains.folders.at[index]);
    text_add(&path, "/usr/local/bin:/usr/bin:/bin");
    words_adopt(&env, text_take(&path));
    add_words(&env, "HOME=/tmp", "TMPDIR=/tmp", "LANG=C.UTF-8", NULL);
    for (int index = 0; index < launch->env.count; index++)
        words_set_variable(&env, launch->env.at[index]);
    for (int index = 0; index < env.count; index++) {
        char *value = strchr(env.at[index], '=');
        *value++ = '\0';
        add_words(argv, "--setenv", env.at[index], value, NULL);
    }
    words_free(&env);
}

void sandbox_wrap(const Sandbox *sandbox, Launch *launch, const Words *own, bool may_write) {
    Words argv = {0};
    add_words(&argv, sandbox->bubblewrap, "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop",
              "ALL", "--hostname", "flip7", "--proc", "/proc", "--dev", "/dev", "--size", NULL);
    words_adopt(&argv, format_string("%lld", (long long)(may_write ? BUILD_TMP_MB : TMP_MB) << 20));
    add_words(&argv, "--tmpfs", "/tmp", NULL);
    if (sandbox->forbids_namespaces)
        add_words(&argv, "--unshare-user", "--disable-userns", NULL);
    add_mounts(&argv, "--ro-bind-try", &sandbox->system);
    add_mounts(&argv, "--ro-bind-try", &sandbox->toolchains.paths);
    add_mounts(&argv, "--ro-bind", &sandbox->shared);
    add_words(&argv, "--dir", launch->dir, NULL);
    add_mounts(&argv, may_write ? "--bind" : "--ro-bind", own);
    add_words(&argv, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", launch->dir, NULL);
    add_environment(&argv, sandbox, launch);

    /* Set inside, the limit counts this sandbox's processes rather than all of the user's. */
    add_words(&argv, "--", sandbox->prlimit, "--core=0", NULL);
    words_adopt(&argv, format_string("--nproc=%d", MOST_THREADS));
    words_add(&argv, "--");
    words_adopt(&argv, toolchains_real_program(&sandbox->toolchains, launch->argv.at[0]));
    words_extend(&argv, &launch->argv, 1);

    words_free(&launch->argv);
    words_free(&launch->env);
    launch->argv = argv;
    words_add(&launch->env, "LANG=C");
    launch->most_threads = MOST_THREADS;
    launch->is_wrapped = true;
}

static bool try_out(const Sandbox *sandbox, Problem *problem) {
    Launch launch = {.dir = copy_string("/tmp")};
    Text output = {0};
    add_words(&launch.argv, "true", NULL);
    sandbox_wrap(sandbox, &launch, &(Words){0}, false);
    bool works = job_run(&launch, TRIAL_MS, &output) ||
                 BAD_INPUT(problem,
                           "--sandbox cannot be had here, since it needs bubblewrap 0.7 or later and "
                           "user namespaces: bwrap %s",
                           text_string(&output));
    text_free(&output);
    launch_free(&launch);
    return works;
}

static void find_system(Words *system) {
    Words patterns = {0};
    Problem problem;
    words_split(&patterns, SYSTEM_PATTERNS, &problem);
    for (int index = 0; index < patterns.count; index++)
        path_glob(system, "/", patterns.at[index]);
    words_free(&patterns);
}

bool sandbox_open(Sandbox *sandbox, const Words *shared, Problem *problem) {
    *sandbox = (Sandbox){.bubblewrap = path_search("bwrap", NULL),
                         .prlimit = path_search("prlimit", "/usr/bin:/bin")};
    if (!platform_can_sandbox())
        return BAD_INPUT(problem,
                         "--sandbox needs Linux, and this flip7 was built without what only Linux has");
    if (!sandbox->bubblewrap)
        return BAD_INPUT(problem, "--sandbox needs bwrap, which is not on PATH; install bubblewrap");
    if (!sandbox->prlimit)
        return BAD_INPUT(problem, "--sandbox needs prlimit; install util-linux");
    for (int index = 0; index < shared->count; index++) {
        if (access(shared->at[index], R_OK) != 0)
            return FILE_FAILED(problem, "read", shared->at[index]) || PROBLEM_IN(problem, "--sandbox-read: ");
        words_adopt(&sandbox->shared, path_real(shared->at[index]));
    }
    find_system(&sandbox->system);
    toolchains_find(&sandbox->toolchains, &sandbox->system);
    sandbox->forbids_namespaces = true;
    if (try_out(sandbox, problem))
        return true;
    sandbox->forbids_namespaces = false;
    return try_out(sandbox, problem);
}

const char *sandbox_exposes(const Sandbox *sandbox, const char *path) {
    const Words *lists[] = {&sandbox->shared, &sandbox->toolchains.paths, &sandbox->system};
    for (int list = 0; list < COUNT_OF(lists); list++)
        for (int index = 0; index < lists[list]->count; index++)
            if (path_is_within(path, lists[list]->at[index]))
                return lists[list]->at[index];
    return NULL;
}

void sandbox_close(Sandbox *sandbox) {
    free(sandbox->bubblewrap);
    free(sandbox->prlimit);
    words_free(&sandbox->system);
    words_free(&sandbox->shared);
    toolchains_free(&sandbox->toolchains);
    *sandbox = (Sandbox){0};
}

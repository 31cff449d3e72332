#include "referee/sandbox/sandbox.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/process/job.h"
#include "referee/sandbox/memory_files.h"

#include <sys/resource.h>
#include <unistd.h>

/* The sandbox itself and a wrapper script take a few processes, which the bot should not miss. */
enum { MOST_THREADS = PROMISED_THREADS + 8, MOST_THREADS_OF_USER = 16384 };
enum { TMP_MB = 64, BUILD_TMP_MB = 1024, TRIAL_MS = 30000 };

#define STATE "/tmp/flip7-state"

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
    SCOPED_WORDS env = {0};
    Text path = {0};
    text_add(&path, "PATH=");
    for (int index = 0; index < sandbox->toolchains.folders.count; index++)
        text_printf(&path, "%s:", sandbox->toolchains.folders.at[index]);
    text_add(&path, "/usr/local/bin:/usr/bin:/bin");
    words_adopt(&env, text_take(&path));
    /* There is no /etc/passwd inside, and libraries that ask who the user is look here first. */
    add_words(&env, "USER=bot", "HOME=/tmp", "TMPDIR=/tmp", "LANG=C.UTF-8", "FLIP7_STATE=" STATE, NULL);
    for (int index = 0; index < launch->env.count; index++)
        words_set_variable(&env, launch->env.at[index]);
    for (int index = 0; index < env.count; index++) {
        char *value = strchr(env.at[index], '=');
        *value++ = '\0';
        add_words(argv, "--setenv", env.at[index], value, NULL);
    }
}

static void add_scratch(Words *argv, const Sandbox *sandbox, const char *folder, int64_t size_mb) {
    if (sandbox->bounds_scratch) {
        words_add(argv, "--size");
        words_adopt(argv, format_string("%lld", (long long)size_mb << 20));
    }
    add_words(argv, "--tmpfs", folder, NULL);
}

/* A backstop against a fork bomb. Set inside, it counts this sandbox's processes alone, except on an old
 * kernel, where it must leave room for all else that the user runs. */
static long long kernel_limit_on_threads(void) {
    int64_t wanted = platform_limits_tasks_by_namespace() ? MOST_THREADS : MOST_THREADS_OF_USER;
    struct rlimit limit;
    bool is_lower = getrlimit(RLIMIT_NPROC, &limit) == 0 && limit.rlim_max < (rlim_t)wanted;
    return is_lower ? (long long)limit.rlim_max : wanted;
}

void sandbox_wrap(const Sandbox *sandbox, Launch *launch, const Words *own, bool may_write) {
    Words argv = {0};
    int64_t scratch_mb = may_write ? BUILD_TMP_MB : TMP_MB;
    add_words(&argv, sandbox->bubblewrap, "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop",
              "ALL", "--hostname", "flip7", "--proc", "/proc", "--dev", "/dev", NULL);
    add_scratch(&argv, sandbox, "/dev/shm", scratch_mb);
    add_scratch(&argv, sandbox, "/tmp", scratch_mb);
    add_words(&argv, "--dir", STATE, NULL);
    memory_files_forbid(&launch->extra_input);
    add_words(&argv, "--seccomp", grouped(EXTRA_INPUT).text, NULL);
    if (sandbox->forbids_namespaces)
        add_words(&argv, "--unshare-user", "--disable-userns", NULL);
    add_mounts(&argv, "--ro-bind-try", &sandbox->system);
    add_mounts(&argv, "--ro-bind-try", &sandbox->toolchains.paths);
    add_mounts(&argv, "--ro-bind", &sandbox->shared);
    add_words(&argv, "--dir", launch->dir, NULL);
    for (int index = 0; index < own->count; index += 2)
        add_words(&argv, may_write ? "--bind" : "--ro-bind", own->at[index], own->at[index + 1], NULL);
    add_words(&argv, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", launch->dir, NULL);
    add_environment(&argv, sandbox, launch);

    add_words(&argv, "--", sandbox->prlimit, "--core=0", NULL);
    words_adopt(&argv, format_string("--nproc=%lld", kernel_limit_on_threads()));
    words_add(&argv, "--");
    words_adopt(&argv, toolchains_real_program(&sandbox->toolchains, launch->argv.at[0]));
    words_extend(&argv, &launch->argv, 1);

    words_free(&launch->argv);
    words_free(&launch->env);
    launch->argv = argv;
    words_add(&launch->env, "LANG=C");
    launch->most_threads = MOST_THREADS;
    launch->scratch_mb = sandbox->bounds_scratch ? 0 : scratch_mb;
    launch->is_wrapped = true;
}

static bool try_out(const Sandbox *sandbox, Text *output) {
    Launch launch = {.dir = copy_string("/tmp")};
    add_words(&launch.argv, "true", NULL);
    sandbox_wrap(sandbox, &launch, &(Words){0}, false);
    launch.is_wrapped = false; /* What fails here is the sandbox itself, and not for a file that it hides. */
    text_clear(output);
    bool works = job_run(&launch, TRIAL_MS, NULL, NULL, output) == JOB_SUCCEEDED;
    launch_free(&launch);
    return works;
}

static void warn_of_scratch(void) {
    static bool has_warned;
    if (!has_warned)
        notice(
            "warning: this bubblewrap cannot bound the size of /tmp or /dev/shm in the sandbox, which needs "
            "0.7 or later. A bot that is found with over %d MB in either is killed instead",
            TMP_MB);
    has_warned = true;
}

#define APPARMOR_SETTING "apparmor_restrict_unprivileged_userns"

/* Ubuntu's own profile gives what bubblewrap starts no rights in the namespace. A plain one would give them
 * to every user, for any program. */
static const char APPARMOR_CURE[] =
    "The likely cause is AppArmor, which denies user namespaces on Ubuntu 24.04 and on GitHub's runners. "
    "Load Ubuntu's restricted profile for bubblewrap:\n"
    "    sudo apt install apparmor-profiles\n"
    "    sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/\n"
    "    sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict\n"
    "On a machine that is thrown away afterwards, you can lift the ban for every program instead:\n"
    "    sudo sysctl -w kernel." APPARMOR_SETTING "=0";

/* Why bubblewrap cannot make a sandbox, from the kernel's settings and from what it `said`. */
static const char *cure_for(const char *said) {
    if (platform_setting("user/max_user_namespaces") == 0)
        return "User namespaces are turned off. Turn them on with `sudo sysctl -w "
               "user.max_user_namespaces=15000`";
    if (platform_setting("kernel/unprivileged_userns_clone") == 0)
        return "Only root may make user namespaces. Allow them to everyone with "
               "`sudo sysctl -w kernel.unprivileged_userns_clone=1`";
    /* AppArmor lets the namespace be made, and then refuses the first thing that is done in it. */
    if (platform_setting("kernel/" APPARMOR_SETTING) == 1 || strstr(said, "RTM_NEWADDR") ||
        strstr(said, "setting up uid map"))
        return APPARMOR_CURE;
    return "It needs user namespaces and a /proc of its own, which containers forbid by default, as AppArmor "
           "may. Run flip7 outside the container, or start Docker's with `--security-opt seccomp=unconfined "
           "--security-opt apparmor=unconfined --security-opt systempaths=unconfined`";
}

/* It tries rather than asks for the version, since distributions patch, and a setuid bubblewrap does less. */
static bool find_strongest(Sandbox *sandbox, Problem *problem) {
    SCOPED_TEXT output = {0};
    for (int features = 2; features >= 0; features--) {
        sandbox->forbids_namespaces = features >= 2;
        sandbox->bounds_scratch = features >= 1;
        if (!try_out(sandbox, &output))
            continue;
        if (!sandbox->bounds_scratch)
            warn_of_scratch();
        return true;
    }
    return BAD_INPUT(problem, "--sandbox cannot be had here: bwrap %s\n%s", text_string(&output),
                     cure_for(text_string(&output)));
}

bool sandbox_open(Sandbox *sandbox, const Words *shared, Problem *problem) {
    *sandbox = (Sandbox){.bubblewrap = path_search("bwrap", NULL),
                         .prlimit = path_search("prlimit", "/usr/bin:/bin")};
    if (!PLATFORM.sandboxes)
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
    SCOPED_WORDS patterns = {0};
    words_add_parts(&patterns, SYSTEM_PATTERNS, " ");
    for (int index = 0; index < patterns.count; index++)
        path_glob(&sandbox->system, "/", patterns.at[index]);
    toolchains_find(&sandbox->toolchains, &sandbox->system);
    return find_strongest(sandbox, problem);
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

#include "referee/http/web_site.h"

#include "referee/base/files.h"
#include "referee/base/notice.h"
#include "referee/base/tree.h"
#include "referee/http/daemon.h"
#include "referee/http/listen.h"
#include "referee/process/platform.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Only this site has a file of this name. */
static const char LANDMARK[] = "flip7-offline.js";

static bool holds_site(const char *folder) {
    char *landmark = path_join(folder, LANDMARK);
    bool holds = path_is_file(landmark);
    free(landmark);
    return holds;
}

/* Beside the program first, which serves a build tree and an installed tree that was moved. */
char *web_site_find(Problem *problem) {
    char *program = platform_own_path();
    char *bin = path_parent(program ? program : ".");
    char *nearby = path_join(bin, "../share/flip7/web");
    const char *folder = program && holds_site(nearby) ? nearby : WEB_SITE_DIR;
    char *found = holds_site(folder) ? path_real(folder) : NULL;
    if (!found)
        problem_format(problem, EXIT_USAGE,
                       "this flip7 was built without its browser site. In its source folder, run "
                       "./quickstart web (and then make install, if you installed it); or build it from a "
                       "release archive, which holds the site");
    free(nearby);
    free(bin);
    free(program);
    return found;
}

bool web_site_is_built(void) {
    Problem ignored;
    char *folder = web_site_find(&ignored);
    bool is_built = folder != NULL;
    free(folder);
    return is_built;
}

HttpReply web_site_reply(struct MHD_Connection *connection, const char *path) {
    Problem problem;
    char *folder = web_site_find(&problem);
    HttpReply reply = !folder ? http_say(MHD_HTTP_NOT_FOUND, "%s", problem.message)
                      : path_climbs_out(path)
                          ? http_not_found()
                          : http_public_file(connection, folder, *path ? path : "index.html");
    free(folder);
    return reply;
}

static enum MHD_Result answer(void *context, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *body,
                              size_t *size, // NOLINT(readability-non-const-parameter): the library's type.
                              void **state) {
    (void)context, (void)version, (void)body, (void)size, (void)state;
    bool only_reads = same_string(method, "GET") || same_string(method, "HEAD");
    return http_send(connection, only_reads
                                     ? web_site_reply(connection, path + (*path == '/'))
                                     : http_say(MHD_HTTP_METHOD_NOT_ALLOWED, "This site can only be read."));
}

bool web_site_serve(const char *where, Problem *problem) {
    char *folder = web_site_find(problem);
    if (!folder)
        return false;
    free(folder);
    Text address = {0};
    int listener = listen_at(where, PLAIN_ANYWHERE, &address, problem);
    if (listener < 0)
        return PROBLEM_IN(problem, "--serve: ");
    puts(address.at);
    fflush(stdout);
    text_free(&address);
    notice("open that address in a browser; Ctrl-C stops the server");
    return http_serve(listener, &(Tls){0}, (HttpHandlers){.answer = answer}, -1) ||
           HOST_FAILED(problem, "the server could not start");
}

typedef struct {
    const char *folder;
    Problem *problem;
} Copy;

static TreeStep check_room(void *context, const char *path, const char *name, const struct stat *status) {
    (void)path, (void)status;
    const Copy *copy = context;
    char *target = path_join(copy->folder, name);
    bool is_taken = lstat(target, &(struct stat){0}) == 0;
    if (is_taken)
        problem_format(copy->problem, EXIT_USAGE, "--out: %s would be overwritten; name a new folder",
                       target);
    free(target);
    return is_taken ? TREE_STOP : TREE_SKIP;
}

static bool copy_file(const char *site, const char *name, const Copy *copy) {
    char *source = path_join(site, name);
    char *target = path_join(copy->folder, name);
    unlink(target);
    bool ok = tree_copy_file(source, target, copy->problem);
    free(target);
    free(source);
    return ok;
}

static TreeStep list_file(void *names, const char *path, const char *name, const struct stat *status) {
    (void)path;
    if (S_ISREG(status->st_mode))
        words_add(names, name);
    return TREE_ENTER;
}

bool web_site_write(const char *folder, Problem *problem) {
    char *site = web_site_find(problem);
    char *real = path_real(folder);
    Copy copy = {folder, problem};
    Words names = {0};
    /* The landmark goes first, so that a copy which was cut short can be made again. */
    words_add(&names, LANDMARK);
    bool ok = site &&
              (!path_is_within(real, site) ||
               BAD_INPUT(problem, "--out: that is the site itself; name a new folder")) &&
              (holds_site(folder) || tree_walk(site, check_room, &copy)) &&
              tree_walk(site, list_file, &names);
    for (int index = 0; ok && index < names.count; index++)
        ok = copy_file(site, names.at[index], &copy);
    words_free(&names);
    free(real);
    free(site);
    return ok;
}

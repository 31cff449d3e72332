#include "referee/http/web_site.h"

#include "referee/base/files.h"
#include "referee/base/notice.h"
#include "referee/base/tree.h"
#include "referee/http/daemon.h"
#include "referee/process/platform.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Only this site has a file of this name. */
static const char LANDMARK[] = "flip7-offline.js";

/* Beside the program first, which serves a build tree and an installed tree that was moved. */
static char *site_folder(void) {
    SCOPED char *program = platform_own_path();
    SCOPED char *bin = path_parent(program ? program : "/");
    SCOPED char *nearby = path_join(bin, "../share/flip7/web");
    return path_real(path_exists_in(nearby, LANDMARK) ? nearby : WEB_SITE_DIR);
}

bool web_site_is_built(void) {
    SCOPED char *site = site_folder();
    return path_exists_in(site, LANDMARK);
}

HttpReply web_site_reply(struct MHD_Connection *connection, const char *path) {
    SCOPED char *site = site_folder();
    return path_climbs_out(path) ? http_not_found()
                                 : http_public_file(connection, site, *path ? path : "index.html");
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
    static Listener listener;
    if (!web_site_is_built())
        return BAD_INPUT(problem, WEB_SITE_IS_MISSING);
    if (!listener_open(&listener, &(ListenOptions){(char *)where, .plain_http = true}, problem))
        return false;
    puts(listener.address.at);
    fflush(stdout);
    notice("open that address in a browser; Ctrl-C stops the server");
    return http_serve(&listener, answer, NULL, NULL, -1) ||
           HOST_FAILED(problem, "the server could not start");
}

typedef struct {
    const char *folder;
    Problem *problem;
} Copy;

static TreeStep check_room(void *context, const char *path, const char *name, const struct stat *status) {
    (void)path, (void)status;
    const Copy *copy = context;
    SCOPED char *target = path_join(copy->folder, name);
    if (lstat(target, &(struct stat){0}) != 0)
        return TREE_SKIP;
    problem_format(copy->problem, EXIT_USAGE, "--out: %s would be overwritten; name a new folder", target);
    return TREE_STOP;
}

static TreeStep copy_file(void *context, const char *path, const char *name, const struct stat *status) {
    const Copy *copy = context;
    SCOPED char *target = path_join(copy->folder, name);
    if (!S_ISREG(status->st_mode))
        return TREE_ENTER;
    unlink(target);
    return tree_copy_file(path, target, copy->problem) ? TREE_ENTER : TREE_STOP;
}

bool web_site_write(const char *folder, Problem *problem) {
    SCOPED char *site = site_folder();
    SCOPED char *real = path_real(folder);
    SCOPED char *landmark = path_join(site, LANDMARK);
    SCOPED char *marked = path_join(folder, LANDMARK);
    Copy copy = {folder, problem};
    if (!path_is_file(landmark))
        return BAD_INPUT(problem, WEB_SITE_IS_MISSING);
    if (path_is_within(real, site))
        return BAD_INPUT(problem, "--out: that is the site itself; name a new folder");
    /* The landmark goes first, so that a copy which was cut short can be made again. */
    return (path_is_file(marked) ||
            (tree_walk(site, check_room, &copy) && tree_copy_file(landmark, marked, problem))) &&
           tree_walk(site, copy_file, &copy);
}

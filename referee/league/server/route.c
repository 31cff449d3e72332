#include "referee/league/server/route.h"

#include "referee/base/memory.h"
#include "referee/base/unicode.h"
#include "referee/league/store/names.h"

static bool stays_within(const char *file) {
    return file[0] != '.' && file[0] != '/' && !strstr(file, "/.") && !strstr(file, "//") &&
           !strchr(file, '\\') && !unicode_has_control(file);
}

/* A path within a folder of files, where a folder stands for its index.html. */
static void find_file(Route *route, RouteKind kind, const char *path) {
    route->file = format_string("%s%s", path, !path[0] || has_extension(path, "/") ? "index.html" : "");
    route->kind = percent_decode(route->file) && stays_within(route->file) ? kind : ROUTE_NOWHERE;
}

static Route find_private(const char *path) {
    static const struct {
        const char *prefix;
        RouteKind kind;
    } places[] = {{"/try/", ROUTE_TRIAL}, {"/starters/", ROUTE_STARTER}, {"/", ROUTE_PRIVATE}};
    Route route = {0};
    if (!starts_with_token(path))
        return route;
    memcpy(route.token, path, TOKEN_LENGTH);
    const char *rest = path + TOKEN_LENGTH;
    if (!rest[0])
        route.kind = ROUTE_LACKS_SLASH;
    else if (starts_with(rest, "/web/"))
        find_file(&route, ROUTE_WEB, rest + strlen("/web/"));
    for (int index = 0; !route.file && index < COUNT_OF(places); index++)
        if (starts_with(rest, places[index].prefix) && !strchr(rest + strlen(places[index].prefix), '/')) {
            route.file = copy_string(rest + strlen(places[index].prefix));
            route.kind = percent_decode(route.file) ? places[index].kind : ROUTE_NOWHERE;
        }
    return route;
}

Route route_find(const char *path) {
    if (starts_with(path, "/u/"))
        return find_private(path + strlen("/u/"));
    Route route = {0};
    if (path[0] == '/')
        find_file(&route, ROUTE_SITE, path + 1);
    return route;
}

#include "referee/league/server/route.h"

#include "referee/base/memory.h"
#include "referee/base/unicode.h"
#include "referee/league/store/names.h"

static Route find_private(const char *path) {
    Route route = {0};
    if (!starts_with_token(path))
        return route;
    memcpy(route.token, path, TOKEN_LENGTH);
    const char *rest = path + TOKEN_LENGTH;
    if (!rest[0]) {
        route.kind = ROUTE_LACKS_SLASH;
    } else if (rest[0] == '/' && !strchr(rest + 1, '/')) {
        route.file = copy_string(rest + 1);
        route.kind = percent_decode(route.file) ? ROUTE_PRIVATE : ROUTE_NOWHERE;
    }
    return route;
}

static bool stays_in_site(const char *file) {
    return file[0] != '.' && file[0] != '/' && !strstr(file, "/.") && !strstr(file, "//") &&
           !strchr(file, '\\') && !unicode_has_control(file);
}

Route route_find(const char *path) {
    if (starts_with(path, "/u/"))
        return find_private(path + strlen("/u/"));
    if (path[0] != '/')
        return (Route){0};
    char *file = format_string("%s%s", path + 1, has_extension(path, "/") || !path[1] ? "index.html" : "");
    return (Route){.kind = percent_decode(file) && stays_in_site(file) ? ROUTE_SITE : ROUTE_NOWHERE,
                   .file = file};
}

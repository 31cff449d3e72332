/* What a request's path asks for. No path that leaves site/ gets past this. */
#ifndef FLIP7_LEAGUE_SERVER_ROUTE_H
#define FLIP7_LEAGUE_SERVER_ROUTE_H

#include "referee/league/store/links.h"

typedef enum {
    ROUTE_NOWHERE,
    ROUTE_SITE,        /* `file` is a path within site/, with no part that starts with a dot. */
    ROUTE_PRIVATE,     /* u/TOKEN/ and then `file`, which may be "" and is not to be trusted. */
    ROUTE_TRIAL,       /* The same after u/TOKEN/try/, */
    ROUTE_STARTER,     /* and after u/TOKEN/starters/. */
    ROUTE_WEB,         /* u/TOKEN/web/ and then `file`, which is as safe as one within site/. */
    ROUTE_LACKS_SLASH, /* u/TOKEN */
} RouteKind;

typedef struct {
    RouteKind kind;
    char token[TOKEN_LENGTH + 1];
    char *file; /* Decoded. The caller frees it. */
} Route;

/* `path` is as the client sent it, less its query. */
Route route_find(const char *path);

#endif

#include "referee/league/server/requests.h"

#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/http/connections.h"
#include "referee/http/daemon.h"
#include "referee/http/response.h"
#include "referee/league/server/route.h"
#include "referee/league/store/upload_place.h"
#include "referee/pages/own.h"
#include "referee/process/guard.h"

#define MOST_BYTES ((int64_t)UPLOAD_MOST_MB << 20)
#define TOO_LARGE                                                                                            \
    "That is too large: the limit for an upload is %d MiB (%lld bytes). Leave out what your bot does not "   \
    "need."
enum { MOST_PAGE_BYTES = 64 << 20 };

/* Stands for any request that has no body, between its headers and its end. */
static char has_no_body;

static const char *header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* Whose token the route holds, or NULL. A row of links.csv counts only while its entrant has a page. */
static const char *find_owner(Desk *desk, const Route *route) {
    if (route->kind != ROUTE_PRIVATE && route->kind != ROUTE_LACKS_SLASH)
        return NULL;
    uint64_t stamp = disk_stamp(desk->folder->links);
    if (stamp != desk->links_stamp) {
        Problem ignored; /* The league reports it. */
        links_free(&desk->links);
        desk->links_stamp = links_read(&desk->links, desk->folder->links, &ignored) ? stamp : 0;
    }
    const char *owner = links_owner(&desk->links, route->token);
    char *status = owner ? league_folder_page(desk->folder, owner, "status.json") : NULL;
    bool has_page = status && path_is_file(status);
    free(status);
    return has_page ? owner : NULL;
}

static HttpReply get_private(const Desk *desk, const char *owner, const char *file) {
    bool is_page = !file[0] || same_string(file, "index.html");
    if (!is_page && !same_string(file, "status.json") && !same_string(file, "own.json"))
        return http_not_found();
    char *path = league_folder_page(desk->folder, owner, is_page ? "own.json" : file);
    Text data = {0};
    Text page = {0};
    Problem ignored;
    bool is_there = file_read(&data, path, MOST_PAGE_BYTES, &ignored);
    if (is_there && is_page)
        own_write_page(&page, text_string(&data));
    HttpReply reply = !is_there ? http_not_found()
                      : is_page ? http_private(".html", &page)
                                : http_private(file, &data);
    text_free(&data);
    free(path);
    return reply;
}

static HttpReply get(Desk *desk, struct MHD_Connection *connection, const Route *route) {
    if (route->kind == ROUTE_SITE)
        return http_public_file(connection, desk->folder->site, route->file);
    const char *owner = find_owner(desk, route);
    if (!owner)
        return http_not_found();
    if (route->kind == ROUTE_PRIVATE)
        return get_private(desk, owner, route->file);
    char *relative = format_string("%s/", route->token); /* So that it holds behind a proxy too. */
    HttpReply reply =
        http_with_header(http_say(MHD_HTTP_FOUND, "The link ends with a slash."), "Location", relative);
    free(relative);
    return reply;
}

/* Sets `upload`, or else gives the refusal. */
static HttpReply begin_upload(Desk *desk, struct MHD_Connection *connection, const char *method,
                              const Route *route, Upload **upload) {
    const char *owner = find_owner(desk, route);
    const char *length = header(connection, "Content-Length");
    if (!owner)
        return http_not_found();
    if (!same_string(method, "PUT"))
        return http_with_header(http_say(MHD_HTTP_METHOD_NOT_ALLOWED, "To submit, use: curl -T bot.zip LINK"),
                                "Allow", "GET, HEAD, PUT");
    if (!desk->takes_uploads)
        return http_say(MHD_HTTP_FORBIDDEN, NO_SANDBOX_REFUSAL);
    if (route->kind != ROUTE_PRIVATE || !route->file[0])
        return http_say(MHD_HTTP_BAD_REQUEST, "Put a slash and the file's name after your link.");
    if (header(connection, "Content-Range") || (length && header(connection, "Transfer-Encoding")))
        return http_say(MHD_HTTP_BAD_REQUEST, "Send the whole file at once, with its length or in chunks.");
    if (length && strtoull(length, NULL, 10) > (uint64_t)MOST_BYTES)
        return http_say(MHD_HTTP_CONTENT_TOO_LARGE, TOO_LARGE, UPLOAD_MOST_MB, (long long)MOST_BYTES);
    int wait = upload_wait(&desk->allowances, owner);
    if (wait > 0)
        return http_with_header(
            http_say(MHD_HTTP_TOO_MANY_REQUESTS,
                     "Too many uploads: the limit is %d in a row, then one every %d seconds, "
                     "and %d at once. Try again in %d second%s.",
                     UPLOADS_IN_A_ROW, SECONDS_AN_UPLOAD, UPLOADS_AT_ONCE, wait, plural(wait)),
            "Retry-After", grouped(wait).text);
    *upload = upload_begin(&desk->allowances, desk->folder, owner, route->file);
    return (HttpReply){0};
}

/* No connection is used again after a body, so that no part of one can be taken for a request. */
static enum MHD_Result send_last(struct MHD_Connection *connection, HttpReply reply) {
    return http_send(connection, http_with_header(reply, "Connection", "close"));
}

/* The library cannot answer in the middle of a body, and one that comes in chunks may never end. */
static enum MHD_Result cut_short(struct MHD_Connection *connection) {
    char *body = format_string(TOO_LARGE "\n", UPLOAD_MOST_MB, (long long)MOST_BYTES);
    char *answer = format_string("HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
                                 "Content-Type: text/plain\r\nContent-Length: %zu\r\n\r\n%s",
                                 strlen(body), body);
    http_interject(connection, answer);
    connection_drain_later(connection);
    free(answer);
    free(body);
    return MHD_NO;
}

static HttpReply finish_upload(Desk *desk, Upload *upload) {
    Problem problem;
    if (upload->bytes == 0)
        return http_say(MHD_HTTP_BAD_REQUEST, "The file is empty, so nothing has changed.");
    if (!upload_hand_in(upload, &desk->allowances, desk->folder, &problem)) {
        notice("warning: an upload from %s was refused: %s", upload->entrant, problem.message);
        return http_say(MHD_HTTP_INSUFFICIENT_STORAGE,
                        "The league could not save your file, so nothing has changed. Tell its organiser.");
    }
    file_write_all(GUARD_REPORTS, "!", 1);
    return http_say(MHD_HTTP_ACCEPTED, "Received %s bytes. Open your link to see how it fares.",
                    grouped(upload->bytes).text);
}

static bool is_plain_read(struct MHD_Connection *connection, const char *method) {
    const char *length = header(connection, "Content-Length");
    return (same_string(method, "GET") || same_string(method, "HEAD")) &&
           !header(connection, "Transfer-Encoding") && (!length || same_string(length, "0"));
}

static enum MHD_Result begin(Desk *desk, struct MHD_Connection *connection, const char *path,
                             const char *method, void **request) {
    if (is_plain_read(connection, method)) {
        *request = &has_no_body;
        return MHD_YES;
    }
    Route route = route_find(path);
    Upload *upload = NULL;
    HttpReply refusal = begin_upload(desk, connection, method, &route, &upload);
    free(route.file);
    *request = upload;
    if (upload)
        return MHD_YES;
    connection_drain_later(connection);
    return send_last(connection, refusal);
}

enum MHD_Result request_answer(void *desk, struct MHD_Connection *connection, const char *path,
                               const char *method, const char *version, const char *piece, size_t *length,
                               void **request) {
    (void)version;
    if (!*request)
        return begin(desk, connection, path, method, request);
    connection_was_useful(connection, *request != &has_no_body);
    if (*request == &has_no_body) {
        Route route = route_find(path);
        HttpReply reply = get(desk, connection, &route);
        free(route.file);
        return http_send(connection, reply);
    }
    Upload *upload = *request;
    if (*length == 0)
        return send_last(connection, finish_upload(desk, upload));
    if (upload->bytes + (int64_t)*length > MOST_BYTES)
        return cut_short(connection);
    upload_add(upload, piece, *length);
    *length = 0;
    return MHD_YES;
}

void request_end(void *desk, struct MHD_Connection *connection, void **request,
                 enum MHD_RequestTerminationCode how) {
    (void)connection;
    (void)how;
    if (*request && *request != &has_no_body)
        upload_end(*request, &((Desk *)desk)->allowances);
    *request = NULL;
}

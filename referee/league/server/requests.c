#include "referee/league/server/requests.h"

#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/http/connections.h"
#include "referee/http/daemon.h"
#include "referee/http/response.h"
#include "referee/http/web_site.h"
#include "referee/intake/entry.h"
#include "referee/league/server/route.h"
#include "referee/league/store/receipts.h"
#include "referee/pages/own.h"
#include "referee/process/guard.h"
#include "referee/starter/starter.h"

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
    const char *owner =
        route->kind > ROUTE_SITE ? links_owner(&desk->links, desk->folder, route->token) : NULL;
    char *status = owner ? league_folder_page(desk->folder, owner, "status.json") : NULL;
    bool has_page = status && path_is_file(status);
    free(status);
    return has_page ? owner : NULL;
}

static bool has_trial_at(const Desk *desk, const char *owner, const char *part) {
    char *path = trial_path(desk->folder, owner, part);
    bool is_there = path_is_folder(path);
    free(path);
    return is_there;
}

/* The parts are tried in the order that a trial passes through them, so that none is missed on its way. */
static cJSON *describe_trial(const Desk *desk, const char *owner) {
    static const char *const keys[] = {"cause", "elo", "margin", "games", "anchor", "file"};
    Problem ignored;
    bool is_pending = has_trial_at(desk, owner, TRIAL_WAITING) || has_trial_at(desk, owner, TRIAL_RUNNING);
    char *path = trial_path(desk->folder, owner, TRIAL_OUTCOME);
    cJSON *trial = is_pending ? cJSON_CreateObject() : disk_load_json(path, &ignored);
    if (is_pending)
        json_add_text(trial, "status", "playing");
    for (int index = 0; trial && index < COUNT_OF(keys); index++)
        if (!json_field(trial, keys[index]))
            cJSON_AddNullToObject(trial, keys[index]);
    free(path);
    return trial ? trial : cJSON_CreateNull();
}

static bool has_newer_upload(const Desk *desk, const char *owner, const cJSON *stamps) {
    char *name = upload_folder_name(owner);
    char *folder = path_join(desk->folder->submissions, name);
    Words names = {0};
    entry_list(&names, folder);
    bool has_newer = false;
    for (int index = 0; index < names.count; index++) {
        char *path = path_join(folder, names.at[index]);
        char *stamp = hand_in_stamp(&(HandIn){.paths = {&path, 1}}, &(int64_t){0});
        has_newer |= stamp && !json_field(stamps, stamp);
        free(stamp);
        free(path);
    }
    words_free(&names);
    free(folder);
    free(name);
    return has_newer;
}

static bool read_status(Text *out, const Desk *desk, const char *owner) {
    Problem ignored;
    char *path = league_folder_page(desk->folder, owner, "status.json");
    cJSON *status = disk_load_json(path, &ignored);
    free(path);
    if (!status)
        return false;
    if (has_newer_upload(desk, owner, json_field(status, "stamps")))
        cJSON_ReplaceItemInObjectCaseSensitive(status, "checking", cJSON_CreateTrue());
    cJSON_DeleteItemFromObjectCaseSensitive(status, "stamps");
    cJSON_AddItemToObject(status, "trial", describe_trial(desk, owner));
    json_finish_line(out, status);
    return true;
}

static bool read_own(Text *out, const Desk *desk, const char *owner, bool as_page) {
    Problem ignored;
    Text data = {0};
    char *path = league_folder_page(desk->folder, owner, "own.json");
    bool is_there = file_read(as_page ? &data : out, path, MOST_PAGE_BYTES, &ignored);
    if (is_there && as_page)
        own_write_page(out, text_string(&data));
    text_free(&data);
    free(path);
    return is_there;
}

static HttpReply get_private(const Desk *desk, struct MHD_Connection *connection, const char *owner,
                             const char *file) {
    static const char *const handed_out[] = {"handout.json", "assignment.md", "rules.md", "protocol.md"};
    for (int index = 0; index < COUNT_OF(handed_out); index++)
        if (same_string(file, handed_out[index]))
            return http_public_file(connection, desk->folder->handout, file);
    bool is_page = !file[0] || same_string(file, "index.html");
    Text body = {0};
    bool is_there = is_page || same_string(file, "own.json")
                        ? read_own(&body, desk, owner, is_page)
                        : same_string(file, "status.json") && read_status(&body, desk, owner);
    HttpReply reply = is_there ? http_private(is_page ? ".html" : file, &body) : http_not_found();
    text_free(&body);
    return reply;
}

static HttpReply get_starter(const char *file) {
    for (const Starter *starter = STARTERS; starter->language; starter++)
        if (starts_with(file, starter->language) && same_string(file + strlen(starter->language), ".zip")) {
            Text zip = {0};
            starter_zip(starter, &zip);
            return http_private(file, &zip);
        }
    return http_not_found();
}

static HttpReply get(Desk *desk, struct MHD_Connection *connection, const Route *route) {
    if (route->kind == ROUTE_SITE && starts_with(route->file, "web/") && desk->has_web)
        return web_site_reply(connection, route->file + strlen("web/"));
    if (route->kind == ROUTE_SITE)
        return http_public_file(connection, desk->folder->site, route->file);
    const char *owner = find_owner(desk, route);
    if (!owner)
        return http_not_found();
    if (route->kind == ROUTE_PRIVATE)
        return get_private(desk, connection, owner, route->file);
    if (route->kind == ROUTE_STARTER)
        return get_starter(route->file);
    if (route->kind == ROUTE_WEB && desk->has_web)
        return web_site_reply(connection, route->file);
    if (route->kind != ROUTE_LACKS_SLASH)
        return http_not_found();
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
    if (!owner || route->kind == ROUTE_STARTER || route->kind == ROUTE_WEB)
        return http_not_found();
    if (!same_string(method, "PUT"))
        return http_with_header(
            http_say(MHD_HTTP_METHOD_NOT_ALLOWED, "To hand in, use: curl -T bot.zip LINK"), "Allow",
            "GET, HEAD, PUT");
    if (!desk->takes_uploads)
        return http_say(MHD_HTTP_FORBIDDEN, NO_SANDBOX_REFUSAL);
    if (route->kind == ROUTE_LACKS_SLASH || !route->file[0])
        return http_say(MHD_HTTP_BAD_REQUEST, "Put a slash and the file's name after your link.");
    if (header(connection, "Content-Range") || (length && header(connection, "Transfer-Encoding")))
        return http_say(MHD_HTTP_BAD_REQUEST, "Send the whole file at once, with its length or in chunks.");
    if (length && strtoull(length, NULL, 10) > (uint64_t)MOST_BYTES)
        return http_say(MHD_HTTP_CONTENT_TOO_LARGE, TOO_LARGE, UPLOAD_MOST_MB, (long long)MOST_BYTES);
    Allowances *allowances = route->kind == ROUTE_TRIAL ? &desk->trials : &desk->entries;
    int wait = upload_wait(allowances, owner);
    if (wait > 0)
        return http_with_header(
            http_say(MHD_HTTP_TOO_MANY_REQUESTS,
                     "Too many uploads: the limit is %d in a row, then one every %d seconds, "
                     "and %d at once. Try again in %d second%s.",
                     UPLOADS_IN_A_ROW, SECONDS_AN_UPLOAD, UPLOADS_AT_ONCE, wait, plural(wait)),
            "Retry-After", grouped(wait).text);
    *upload = upload_begin(allowances, desk->folder, owner, route->file);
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
    if (!upload_hand_in(upload, desk->folder, &problem)) {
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
    (void)desk;
    (void)connection;
    (void)how;
    if (*request && *request != &has_no_body)
        upload_end(*request);
    *request = NULL;
}

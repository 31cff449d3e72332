#include "referee/league/server/requests.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/http/connections.h"
#include "referee/http/daemon.h"
#include "referee/http/response.h"
#include "referee/http/web_site.h"
#include "referee/intake/entry.h"
#include "referee/league/server/route.h"
#include "referee/league/server/uploads.h"
#include "referee/league/store/receipts.h"
#include "referee/pages/own.h"
#include "referee/process/guard.h"
#include "referee/starter/starter.h"

#define MOST_BYTES ((int64_t)UPLOAD_MOST_MB << 20)
#define TOO_LARGE                                                                                            \
    "That is too large: the limit for an upload is %d MiB (%lld bytes). Leave out what your bot does not "   \
    "need."
enum { MOST_PAGE_BYTES = 64 << 20 };

typedef struct {
    const LeagueFolder *folder;
    bool takes_uploads;
    Links links;
    Allowance *allowances;
} Desk;

/* Stands for any request that has no body, between its headers and its end. */
static char has_no_body;

static const char *header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* Whose token the route holds, or NULL. A row of links.csv counts only while its entrant has a page. */
static const char *find_owner(Desk *desk, const Route *route) {
    const char *owner =
        route->kind > ROUTE_SITE ? links_owner(&desk->links, desk->folder, route->token) : NULL;
    return owner && path_is_file(own_path(desk->folder->pages, owner, "status.json").text) ? owner : NULL;
}

/* The parts are tried in the order that a trial passes through them, so that none is missed on its way. */
static cJSON *describe_trial(const char *trials, const char *owner) {
    static const char *const keys[] = {"cause", "elo", "margin", "games", "anchor", "file"};
    bool is_pending = path_is_folder(own_path(trials, owner, TRIAL_WAITING).text) ||
                      path_is_folder(own_path(trials, owner, TRIAL_RUNNING).text);
    cJSON *trial = is_pending ? cJSON_CreateObject() : load_if_whole(own_path(trials, owner, TRIAL_OUTCOME));
    if (is_pending)
        json_add_text(trial, "status", "playing");
    for (int index = 0; trial && index < COUNT_OF(keys); index++)
        if (!json_field(trial, keys[index]))
            cJSON_AddNullToObject(trial, keys[index]);
    return trial ? trial : cJSON_CreateNull();
}

static bool has_newer_upload(const char *uploads, const cJSON *stamps) {
    SCOPED_WORDS names = {0};
    entry_list(&names, uploads);
    bool has_newer = false;
    for (int index = 0; index < names.count; index++) {
        Path path = path_in(uploads, names.at[index]);
        SCOPED char *stamp = hand_in_stamp(&(HandIn){.paths = {(char *[]){path.text}, 1}}, &(int64_t){0});
        has_newer |= stamp && !json_field(stamps, stamp);
    }
    return has_newer;
}

static bool read_status(Text *out, const LeagueFolder *folder, const char *owner) {
    cJSON *status = load_if_whole(own_path(folder->pages, owner, "status.json"));
    if (!status)
        return false;
    if (has_newer_upload(upload_folder(folder, owner).text, json_field(status, "stamps")))
        cJSON_ReplaceItemInObjectCaseSensitive(status, "checking", cJSON_CreateTrue());
    cJSON_DeleteItemFromObjectCaseSensitive(status, "stamps");
    cJSON_AddItemToObject(status, "trial", describe_trial(folder->trials, owner));
    json_finish_line(out, status);
    return true;
}

static HttpReply get_private(const Desk *desk, struct MHD_Connection *connection, const char *owner,
                             const char *file) {
    static const char *const handed_out[] = {"handout.json", "assignment.md", "rules.md", "protocol.md"};
    for (int index = 0; index < COUNT_OF(handed_out); index++)
        if (same_string(file, handed_out[index]))
            return http_public_file(connection, desk->folder->handout, file);
    bool is_page = !file[0] || same_string(file, "index.html");
    Problem ignored;
    SCOPED_TEXT data = {0};
    Text page = {0};
    bool is_there = is_page || same_string(file, "own.json")
                        ? file_read(&data, own_path(desk->folder->pages, owner, "own.json").text,
                                    MOST_PAGE_BYTES, &ignored)
                        : same_string(file, "status.json") && read_status(&data, desk->folder, owner);
    if (is_there && is_page)
        own_write_page(&page, text_string(&data));
    return !is_there ? http_not_found() : is_page ? http_private(".html", &page) : http_private(file, &data);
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
    if (route->kind == ROUTE_SITE && starts_with(route->file, "web/") && web_site_is_built())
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
    if (route->kind == ROUTE_WEB)
        return web_site_reply(connection, route->file);
    if (route->kind != ROUTE_LACKS_SLASH)
        return http_not_found();
    Path relative = path_in(route->token, ""); /* So that it holds behind a proxy too. */
    return http_with_header(http_say(MHD_HTTP_FOUND, "The link ends with a slash."), "Location",
                            relative.text);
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
    Allowance *allowance = allowance_find(&desk->allowances, owner, route->kind == ROUTE_TRIAL);
    int wait = allowance_wait(allowance);
    if (wait > 0)
        return http_with_header(
            http_say(MHD_HTTP_TOO_MANY_REQUESTS,
                     "Too many uploads: the limit is %d in a row, then one every %d seconds, "
                     "and %d at once. Try again in %d second%s.",
                     UPLOADS_IN_A_ROW, SECONDS_AN_UPLOAD, UPLOADS_AT_ONCE, wait, plural(wait)),
            "Retry-After", grouped(wait).text);
    *upload = upload_begin(allowance, desk->folder, route->file);
    return (HttpReply){0};
}

/* No connection is used again after a body, so that no part of one can be taken for a request. */
static enum MHD_Result send_last(struct MHD_Connection *connection, HttpReply reply) {
    return http_send(connection, http_with_header(reply, "Connection", "close"));
}

/* The library cannot answer in the middle of a body, and one that comes in chunks may never end. */
static enum MHD_Result cut_short(struct MHD_Connection *connection) {
    SCOPED char *body = format_string(TOO_LARGE "\n", UPLOAD_MOST_MB, (long long)MOST_BYTES);
    SCOPED char *whole = format_string("HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
                                       "Content-Type: text/plain\r\nContent-Length: %zu\r\n\r\n%s",
                                       strlen(body), body);
    connection_interject(connection, whole);
    connection_drain_later(connection);
    return MHD_NO;
}

static HttpReply finish_upload(Desk *desk, Upload *upload) {
    Problem problem;
    if (upload->bytes == 0)
        return http_say(MHD_HTTP_BAD_REQUEST, "The file is empty, so nothing has changed.");
    if (!upload_hand_in(upload, desk->folder, &problem)) {
        notice("warning: an upload from %s was refused: %s", upload->allowance->key, problem.message);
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

/* Called once with a request's headers, then with each piece of its body, and last with none. */
static enum MHD_Result answer(void *desk, struct MHD_Connection *connection, const char *path,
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

static void end(void *desk, struct MHD_Connection *connection, void **request,
                enum MHD_RequestTerminationCode how) {
    (void)desk, (void)connection, (void)how;
    if (*request && *request != &has_no_body)
        upload_end(*request);
    *request = NULL;
}

bool requests_answer(const Listener *listener, const LeagueFolder *folder, bool takes_uploads) {
    static Desk desk; /* The library's thread outlives this call. */
    desk = (Desk){.folder = folder, .takes_uploads = takes_uploads};
    return http_serve(listener, answer, end, &desk, GUARD_ORDERS);
}

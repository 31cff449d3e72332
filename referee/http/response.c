#include "referee/http/response.h"

#include "referee/base/memory.h"
#include "referee/base/tree.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static const char *type_of(const char *name) {
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".json", "application/json"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".txt", "text/plain; charset=utf-8"},
                                           {".md", "text/plain; charset=utf-8"},
                                           {".svg", "image/svg+xml"},
                                           {".png", "image/png"},
                                           {".pdf", "application/pdf"},
                                           {".wasm", "application/wasm"},
                                           {".mjs", "text/javascript; charset=utf-8"},
                                           {".webmanifest", "application/manifest+json"},
                                           {".zip", "application/zip"}};
    for (int index = 0; index < COUNT_OF(types); index++)
        if (has_extension(name, types[index][0]))
            return types[index][1];
    return "application/octet-stream";
}

HttpReply http_with_header(HttpReply reply, const char *name, const char *value) {
    if (reply.response)
        MHD_add_response_header(reply.response, name, value);
    return reply;
}

HttpReply http_private(const char *name, Text *body) {
    size_t length = body->length;
    HttpReply reply = {MHD_HTTP_OK,
                       MHD_create_response_from_buffer(length, text_take(body), MHD_RESPMEM_MUST_FREE)};
    http_with_header(reply, "Content-Type", type_of(name));
    http_with_header(reply, "X-Robots-Tag", "noindex");
    http_with_header(reply, "X-Frame-Options", "DENY");
    return http_with_header(reply, "Cache-Control", "no-store");
}

HttpReply http_say(unsigned status, const char *format, ...) {
    Text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&line, format, arguments);
    va_end(arguments);
    text_add_char(&line, '\n');
    HttpReply reply = http_private(".txt", &line);
    reply.status = status;
    return reply;
}

HttpReply http_not_found(void) {
    return http_say(MHD_HTTP_NOT_FOUND,
                    "Not found. If this is your private link, check that it is whole; if it is, it has been "
                    "replaced, so ask the organiser for your new one.");
}

static int open_within(const char *folder, const char *file) {
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC | O_DIRECTORY);
    while (descriptor >= 0 && *file) {
        int length = (int)strcspn(file, "/");
        SCOPED char *part = format_string("%.*s", length, file);
        int inner = openat(descriptor, part, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
        close(descriptor);
        descriptor = inner;
        file += length + (file[length] == '/');
    }
    return descriptor;
}

HttpReply http_public_file(struct MHD_Connection *connection, const char *folder, const char *file) {
    int descriptor = open_within(folder, file);
    if (descriptor < 0)
        return http_not_found();
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
        close(descriptor);
        return http_not_found();
    }
    char tag[24];
    snprintf(tag, sizeof tag, "\"%llx\"", (unsigned long long)tree_stamp(&status));
    const char *held = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "If-None-Match");
    fcntl(descriptor, F_SETFL, 0); /* The library wants a file that blocks. */
    HttpReply reply = {held && strstr(held, tag) ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK,
                       MHD_create_response_from_fd64((uint64_t)status.st_size, descriptor)};
    http_with_header(reply, "Content-Type", type_of(file));
    http_with_header(reply, "ETag", tag);
    return http_with_header(reply, "Cache-Control", "no-cache");
}

enum MHD_Result http_send(struct MHD_Connection *connection, HttpReply reply) {
    if (!reply.response)
        return MHD_NO;
    http_with_header(reply, "Referrer-Policy", "no-referrer");
    http_with_header(reply, "X-Content-Type-Options", "nosniff");
    enum MHD_Result result = MHD_queue_response(connection, reply.status, reply.response);
    MHD_destroy_response(reply.response);
    return result;
}

/* Answers to requests. All carry the headers that keep a private link private. */
#ifndef FLIP7_HTTP_RESPONSE_H
#define FLIP7_HTTP_RESPONSE_H

#include "referee/base/text.h"

#include <microhttpd.h>

typedef struct {
    unsigned status;
    struct MHD_Response *response;
} HttpReply;

/* One line of plain text. */
HttpReply http_say(unsigned status, const char *format, ...) PRINTF_LIKE(2);

/* The one answer for all that is not there, so that a wrong token looks like any other wrong path. */
HttpReply http_not_found(void);

/* What no cache may keep. `name` gives its type, and the text is taken over. */
HttpReply http_private(const char *name, Text *body);

/* A file within a folder, reached through no link; or 304 if the client has it already. */
HttpReply http_public_file(struct MHD_Connection *connection, const char *folder, const char *file);

HttpReply http_with_header(HttpReply reply, const char *name, const char *value);

enum MHD_Result http_send(struct MHD_Connection *connection, HttpReply reply);

#endif

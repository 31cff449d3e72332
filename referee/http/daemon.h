/* A web server on a socket that already listens. */
#ifndef FLIP7_HTTP_DAEMON_H
#define FLIP7_HTTP_DAEMON_H

#include "referee/http/listen.h"

#include <microhttpd.h>

/* Answers clients until `stop` can be read, or for ever if it is -1. False if it cannot start. The callbacks
 * run on the library's one thread. `answer` gets each path undecoded, and `end` may be NULL. */
bool http_serve(const Listener *listener, MHD_AccessHandlerCallback answer, MHD_RequestCompletedCallback end,
                void *context, int stop);

/* Sends bytes past the library, which cannot answer in the middle of a body. */
void connection_interject(struct MHD_Connection *connection, const char *answer);

#endif

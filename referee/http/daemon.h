/* A web server on a socket that already listens, which no client can hold up.
 *
 * A client that sends a byte now and then never times out. So when there are too many connections, the one
 * that has gone longest without doing anything useful is closed to make room.
 *
 * Closing a socket with input unread resets it, and the client loses the answer. So after refusing a body,
 * the main thread goes on reading and dropping it for a while, on a copy of the socket. */
#ifndef FLIP7_HTTP_DAEMON_H
#define FLIP7_HTTP_DAEMON_H

#include "referee/http/listen.h"

#include <microhttpd.h>

/* Answers clients until `stop` can be read, or for ever if it is -1. False if it cannot start. The callbacks
 * run on the library's one thread. `answer` gets each path undecoded, and `end` may be NULL. */
bool http_serve(const Listener *listener, MHD_AccessHandlerCallback answer, MHD_RequestCompletedCallback end,
                void *context, int stop);

/* It has sent a whole request, or part of an upload, which costs more to lose. */
void connection_was_useful(struct MHD_Connection *connection, bool is_uploading);

/* Has whatever the client still sends dropped, once the library has closed the connection. */
void connection_drain_later(struct MHD_Connection *connection);

/* Sends bytes past the library, which cannot answer in the middle of a body. */
void connection_interject(struct MHD_Connection *connection, const char *answer);

#endif

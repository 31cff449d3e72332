/* Keeping clients from holding the server up.
 *
 * A client that sends a byte now and then never times out. So when there are too many connections, the one
 * that has gone longest without doing anything useful is closed to make room.
 *
 * Closing a socket with input unread resets it, and the client loses the answer. So after refusing a body,
 * the main thread goes on reading and dropping it for a while, on a copy of the socket. */
#ifndef FLIP7_HTTP_CONNECTIONS_H
#define FLIP7_HTTP_CONNECTIONS_H

#include <microhttpd.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Client Client;

typedef struct {
    int most;
    Client **clients;
    int count;
    int handover[2]; /* A pipe, which carries sockets to drain from the library's thread to the main one. */
} Connections;

/* Raises the limit on descriptors as far as is useful, and sets `most` by it. */
void connections_open(Connections *connections);

/* The library's callback for a connection that starts or ends. */
void connections_notice(void *context, struct MHD_Connection *connection, void **client,
                        enum MHD_ConnectionNotificationCode code);

/* It has sent a whole request, or part of an upload, which costs more to lose. */
void connection_was_useful(struct MHD_Connection *connection, bool is_uploading);

/* Has whatever the client still sends dropped, once the library has closed the connection. */
void connection_drain_later(struct MHD_Connection *connection);

int connection_socket(struct MHD_Connection *connection);

/* The main thread's work, until `orders` can be read. */
void connections_drain_until(const Connections *connections, int orders);

#endif

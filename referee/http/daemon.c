#include "referee/http/daemon.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/process/child.h"

#include <fcntl.h>
#include <gnutls/gnutls.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#define DRAIN_TIME (20 * SECOND)
#define UPLOAD_HEAD_START (10 * SECOND)
enum { MOST_CLIENTS = 2000, MOST_DRAINED = 64, DESCRIPTORS_A_CLIENT = 4, FIRST_DRAINED = 2 };

enum { IDLE_SECONDS = 30 };

typedef struct {
    int socket;
    int64_t useful_at;
    bool is_dropped, needs_draining;
} Client;

typedef struct {
    int most;
    Client **clients;
    int count;
    int handover[2]; /* A pipe, which carries sockets to drain from the library's thread to the main one. */
} Connections;

/* Raises the limit on descriptors as far as is useful, and sets `most` by it. */
static void connections_open(Connections *connections) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    rlim_t wanted = (rlim_t)DESCRIPTORS_A_CLIENT * MOST_CLIENTS;
    limit.rlim_cur = limit.rlim_max < wanted ? limit.rlim_max : wanted;
    setrlimit(RLIMIT_NOFILE, &limit);
    getrlimit(RLIMIT_NOFILE, &limit);
    *connections = (Connections){.most = (int)(limit.rlim_cur / DESCRIPTORS_A_CLIENT)};
    connections->clients = allocate(2 * (size_t)connections->most + 1, sizeof(Client *));
    pipe_open(connections->handover);
    fcntl(connections->handover[1], F_SETFL, O_NONBLOCK);
}

static Client *client_of(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

void connection_was_useful(struct MHD_Connection *connection, bool is_uploading) {
    client_of(connection)->useful_at = now() + (is_uploading ? UPLOAD_HEAD_START : 0);
}

void connection_drain_later(struct MHD_Connection *connection) {
    client_of(connection)->needs_draining = true;
}

static void drop_least_useful(Connections *connections) {
    Client *least = NULL;
    for (int index = 0; index < connections->count; index++) {
        Client *client = connections->clients[index];
        if (!client->is_dropped && (!least || client->useful_at < least->useful_at))
            least = client;
    }
    if (least) {
        least->is_dropped = true;
        shutdown(least->socket, SHUT_RDWR);
    }
}

static void forget(Connections *connections, Client *client) {
    for (int index = 0; index < connections->count; index++)
        if (connections->clients[index] == client)
            connections->clients[index] = connections->clients[--connections->count];
    int copy = client->needs_draining ? dup(client->socket) : -1;
    if (copy >= 0 && write(connections->handover[1], &copy, sizeof copy) < 0)
        close(copy);
    free(client);
}

static void notice_connection(void *context, struct MHD_Connection *connection, void **client,
                              enum MHD_ConnectionNotificationCode code) {
    Connections *connections = context;
    if (code != MHD_CONNECTION_NOTIFY_STARTED) {
        forget(connections, *client);
        return;
    }
    if (connections->count >= connections->most)
        drop_least_useful(connections);
    Client *added = allocate(1, sizeof *added);
    added->socket = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    added->useful_at = now();
    *client = connections->clients[connections->count++] = added;
}

static void drain_until(const Connections *connections, int orders) {
    static char dropped[1 << 16];
    struct pollfd watched[FIRST_DRAINED + MOST_DRAINED] = {{orders, POLLIN, 0},
                                                           {connections->handover[0], POLLIN, 0}};
    int64_t until[COUNT_OF(watched)];
    int count = FIRST_DRAINED;
    while (poll(watched, (nfds_t)count, count > FIRST_DRAINED ? 1000 : -1) < 0 || !watched[0].revents) {
        for (int index = count - 1; index >= FIRST_DRAINED; index--) {
            bool has_ended = watched[index].revents && read(watched[index].fd, dropped, sizeof dropped) <= 0;
            if (has_ended || now() > until[index]) {
                close(watched[index].fd);
                watched[index] = watched[--count];
                until[index] = until[count];
            }
        }
        int socket = -1;
        if (!watched[1].revents || read(watched[1].fd, &socket, sizeof socket) != sizeof socket)
            continue;
        if (count == COUNT_OF(watched)) {
            close(socket);
        } else {
            until[count] = now() + DRAIN_TIME;
            watched[count++] = (struct pollfd){socket, POLLIN, 0};
        }
    }
}

/* Paths are decoded later, and strictly: the library's way would cut one short at %00. */
static size_t keep_escapes(void *context, struct MHD_Connection *connection, char *text) {
    (void)context;
    (void)connection;
    return strlen(text);
}

/* The library's thread uses poll, since select takes few descriptors, and with epoll the library misses a
 * client that hangs up in the middle of a body. */
bool http_serve(const Listener *listener, MHD_AccessHandlerCallback answer, MHD_RequestCompletedCallback end,
                void *context, int stop) {
    static Connections connections; /* That thread outlives this call. */
    connections_open(&connections);
    struct MHD_OptionItem secure[] = {
        {listener->key.at ? MHD_OPTION_HTTPS_MEM_KEY : MHD_OPTION_END, 0, listener->key.at},
        {MHD_OPTION_HTTPS_MEM_CERT, 0, listener->certificate.at},
        {MHD_OPTION_END, 0, NULL}};
    unsigned flags = MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC | (listener->key.at ? MHD_USE_TLS : 0);
    if (!MHD_start_daemon(flags, 0, NULL, NULL, answer, context,                         //
                          MHD_OPTION_LISTEN_SOCKET, listener->socket,                    //
                          MHD_OPTION_CONNECTION_LIMIT, (unsigned)(2 * connections.most), //
                          MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,         //
                          MHD_OPTION_NOTIFY_CONNECTION, notice_connection, &connections, //
                          MHD_OPTION_NOTIFY_COMPLETED, end, context,                     //
                          MHD_OPTION_UNESCAPE_CALLBACK, keep_escapes, NULL,              //
                          MHD_OPTION_ARRAY, secure, MHD_OPTION_END))
        return false;
    drain_until(&connections, stop);
    return true;
}

void connection_interject(struct MHD_Connection *connection, const char *answer) {
    const union MHD_ConnectionInfo *info =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_GNUTLS_SESSION);
    if (info)
        gnutls_record_send(info->tls_session, answer, strlen(answer));
    else
        file_write_all(client_of(connection)->socket, answer, strlen(answer));
}

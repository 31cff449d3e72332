#include "referee/http/connections.h"

#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/process/child.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#define DRAIN_TIME (20 * SECOND)
#define UPLOAD_HEAD_START (10 * SECOND)
enum { MOST_CLIENTS = 2000, MOST_DRAINED = 64, DESCRIPTORS_A_CLIENT = 4, FIRST_DRAINED = 2 };

struct Client {
    int socket;
    int64_t useful_at;
    bool is_dropped, needs_draining;
};

void connections_open(Connections *connections) {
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

int connection_socket(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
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

void connections_notice(void *context, struct MHD_Connection *connection, void **client,
                        enum MHD_ConnectionNotificationCode code) {
    Connections *connections = context;
    if (code != MHD_CONNECTION_NOTIFY_STARTED) {
        forget(connections, *client);
        return;
    }
    if (connections->count >= connections->most)
        drop_least_useful(connections);
    Client *added = allocate(1, sizeof *added);
    *added = (Client){.socket = connection_socket(connection), .useful_at = now()};
    *client = connections->clients[connections->count++] = added;
}

void connections_drain_until(const Connections *connections, int orders) {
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

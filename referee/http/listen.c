#include "referee/http/listen.h"

#include "referee/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

/* The server of a league that was just killed holds the port for a moment longer. */
enum { BIND_TRIES = 20, BIND_PAUSE_MS = 100 };

static int bind_to(const struct addrinfo *place) {
    int listener = socket(place->ai_family, SOCK_STREAM, 0);
    if (listener < 0)
        return -1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    int failed = 0;
    for (int tries = 1; (failed = bind(listener, place->ai_addr, place->ai_addrlen)) != 0; tries++) {
        if (errno != EADDRINUSE || tries == BIND_TRIES)
            break;
        poll(NULL, 0, BIND_PAUSE_MS);
    }
    if (!failed && listen(listener, SOMAXCONN) == 0 && fcntl(listener, F_SETFL, O_NONBLOCK) == 0)
        return listener;
    int error = errno;
    close(listener);
    errno = error;
    return -1;
}

static void describe(int listener, const char *scheme, Text *address) {
    struct sockaddr_storage bound = {0};
    socklen_t size = sizeof bound;
    char host[NI_MAXHOST] = "";
    char port[NI_MAXSERV] = "";
    getsockname(listener, (struct sockaddr *)&bound, &size);
    getnameinfo((struct sockaddr *)&bound, size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    text_printf(address, strchr(host, ':') ? "%s://[%s]:%s/" : "%s://%s:%s/", scheme, host, port);
}

static bool is_loopback(const struct addrinfo *place) {
    if (place->ai_family == AF_INET6)
        return IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)place->ai_addr)->sin6_addr);
    return ntohl(((const struct sockaddr_in *)place->ai_addr)->sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
}

static char *host_of(const char *where, const char *colon) {
    int length = colon ? (int)(colon - where) : 0;
    int bracket = length >= 2 && where[0] == '[' && where[length - 1] == ']';
    char *host = format_string("%.*s", length - 2 * bracket, where + bracket);
    if (host[0] && !same_string(host, "localhost"))
        return host;
    free(host);
    return copy_string("127.0.0.1");
}

int listen_at(const char *where, Exposure exposure, Text *address, Problem *problem) {
    const char *colon = strrchr(where, ':');
    const char *port = colon ? colon + 1 : where;
    if (!port[0] || port[strspn(port, "0123456789")] || strlen(port) > 5 || strtol(port, NULL, 10) > 65535) {
        problem_format(problem, EXIT_USAGE,
                       "must be [HOST:]PORT with a port from 0 to 65535, as in 8080 or 0.0.0.0:8080, not %s",
                       where);
        return -1;
    }
    char *host = host_of(where, colon);
    struct addrinfo *places = NULL;
    int error = getaddrinfo(host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &places);
    bool would_leak = !error && exposure == PLAIN_ON_LOOPBACK && !is_loopback(places);
    int listener = error || would_leak ? -1 : bind_to(places);
    if (listener >= 0)
        describe(listener, exposure == ENCRYPTED ? "https" : "http", address);
    else if (would_leak)
        problem_format(problem, EXIT_USAGE,
                       "at %s, anybody on the network could overhear the private links. Serve HTTPS with "
                       "--tls-cert FILE and --tls-key FILE, or add --plain-http if you trust the network",
                       where);
    else
        problem_format(problem, EXIT_USAGE, "cannot listen at %s: %s; choose another %s", where,
                       error ? gai_strerror(error) : strerror(errno),
                       error || errno == EADDRNOTAVAIL ? "host" : "port, or 0 for any that is free");
    if (!error)
        freeaddrinfo(places);
    free(host);
    return listener;
}

#include "referee/http/listen.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <gnutls/gnutls.h>
#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

/* The server of a league that was just killed holds the port for a moment longer. */
enum { BIND_TRIES = 20, BIND_PAUSE_MS = 100 };
enum { MOST_PEM_BYTES = 1 << 20 };

/* The library would only say that it cannot start, so the pair is tried here first. */
static bool read_tls(Listener *listener, const ListenOptions *options, Problem *problem) {
    if (!options->tls_cert || !options->tls_key)
        return BAD_INPUT(problem, "--tls-cert and --tls-key go together; give both");
    if (!file_read_text(&listener->certificate, options->tls_cert, MOST_PEM_BYTES, problem) ||
        !file_read_text(&listener->key, options->tls_key, MOST_PEM_BYTES, problem))
        return false;
    gnutls_certificate_credentials_t trial = NULL;
    gnutls_datum_t certificate = {(unsigned char *)listener->certificate.at,
                                  (unsigned)listener->certificate.length};
    gnutls_datum_t key = {(unsigned char *)listener->key.at, (unsigned)listener->key.length};
    int error = gnutls_certificate_allocate_credentials(&trial);
    if (!error) {
        error = gnutls_certificate_set_x509_key_mem(trial, &certificate, &key, GNUTLS_X509_FMT_PEM);
        gnutls_certificate_free_credentials(trial);
    }
    return error >= 0 ||
           BAD_INPUT(problem,
                     "%s and %s cannot be used: %s Give the certificate to --tls-cert and its private key to "
                     "--tls-key, both in PEM, and the key without a passphrase",
                     options->tls_cert, options->tls_key, gnutls_strerror(error));
}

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

static void find_address(Listener *listener) {
    struct sockaddr_storage bound = {0};
    socklen_t size = sizeof bound;
    char host[NI_MAXHOST] = "";
    char port[NI_MAXSERV] = "";
    getsockname(listener->socket, (struct sockaddr *)&bound, &size);
    getnameinfo((struct sockaddr *)&bound, size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    text_printf(&listener->address, strchr(host, ':') ? "%s://[%s]:%s/" : "%s://%s:%s/",
                listener->key.at ? "https" : "http", host, port);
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
    if (!host[0] || same_string(host, "localhost"))
        replace_string(&host, "127.0.0.1");
    return host;
}

bool listener_open(Listener *listener, const ListenOptions *options, Problem *problem) {
    const char *where = options->serve;
    const char *colon = strrchr(where, ':');
    const char *port = colon ? colon + 1 : where;
    if ((options->tls_cert || options->tls_key) && !read_tls(listener, options, problem))
        return false;
    if (!port[0] || port[strspn(port, "0123456789")] || strlen(port) > 5 || strtol(port, NULL, 10) > 65535)
        return BAD_INPUT(
            problem,
            "--serve: must be [HOST:]PORT with a port from 0 to 65535, as in 8080 or 0.0.0.0:8080, not %s",
            where);
    SCOPED char *host = host_of(where, colon);
    struct addrinfo *places = NULL;
    int error = getaddrinfo(host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &places);
    bool would_leak = !error && !options->tls_key && !options->plain_http && !is_loopback(places);
    listener->socket = error || would_leak ? -1 : bind_to(places);
    if (listener->socket >= 0)
        find_address(listener);
    else if (would_leak)
        problem_format(
            problem, EXIT_USAGE,
            "--serve: at %s, anybody on the network could overhear the private links. Serve HTTPS "
            "with --tls-cert FILE and --tls-key FILE, or add --plain-http if you trust the network",
            where);
    else
        problem_format(problem, EXIT_USAGE, "--serve: cannot listen at %s: %s; choose another %s", where,
                       error ? gai_strerror(error) : strerror(errno),
                       error || errno == EADDRNOTAVAIL ? "host" : "port, or 0 for any that is free");
    if (!error)
        freeaddrinfo(places);
    return listener->socket >= 0;
}

#include "referee/http/daemon.h"

#include "referee/base/files.h"
#include "referee/http/connections.h"

#include <gnutls/gnutls.h>

enum { IDLE_SECONDS = 30 };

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
    if (!MHD_start_daemon(flags, 0, NULL, NULL, answer, context,                          //
                          MHD_OPTION_LISTEN_SOCKET, listener->socket,                     //
                          MHD_OPTION_CONNECTION_LIMIT, (unsigned)(2 * connections.most),  //
                          MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,          //
                          MHD_OPTION_NOTIFY_CONNECTION, connections_notice, &connections, //
                          MHD_OPTION_NOTIFY_COMPLETED, end, context,                      //
                          MHD_OPTION_UNESCAPE_CALLBACK, keep_escapes, NULL,               //
                          MHD_OPTION_ARRAY, secure, MHD_OPTION_END))
        return false;
    connections_drain_until(&connections, stop);
    return true;
}

void connection_interject(struct MHD_Connection *connection, const char *answer) {
    const union MHD_ConnectionInfo *info =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_GNUTLS_SESSION);
    if (info)
        gnutls_record_send(info->tls_session, answer, strlen(answer));
    else
        file_write_all(connection_socket(connection), answer, strlen(answer));
}

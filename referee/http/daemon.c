#include "referee/http/daemon.h"

#include "referee/base/files.h"
#include "referee/http/connections.h"

#include <gnutls/gnutls.h>

enum { IDLE_SECONDS = 30, MOST_PEM_BYTES = 1 << 20 };

static gnutls_datum_t datum_of(const Text *text) {
    return (gnutls_datum_t){(unsigned char *)text->at, (unsigned)text->length};
}

bool tls_read(Tls *tls, const char *certificate_path, const char *key_path, Problem *problem) {
    if (!file_read_text(&tls->certificate, certificate_path, MOST_PEM_BYTES, problem) ||
        !file_read_text(&tls->key, key_path, MOST_PEM_BYTES, problem))
        return false;
    gnutls_certificate_credentials_t trial = NULL;
    gnutls_datum_t certificate = datum_of(&tls->certificate);
    gnutls_datum_t key = datum_of(&tls->key);
    int error = gnutls_certificate_allocate_credentials(&trial);
    if (!error) {
        error = gnutls_certificate_set_x509_key_mem(trial, &certificate, &key, GNUTLS_X509_FMT_PEM);
        gnutls_certificate_free_credentials(trial);
    }
    return error >= 0 ||
           BAD_INPUT(problem,
                     "%s and %s cannot be used: %s Give the certificate to --tls-cert and its private key to "
                     "--tls-key, both in PEM, and the key without a passphrase",
                     certificate_path, key_path, gnutls_strerror(error));
}

/* Paths are decoded later, and strictly: the library's way would cut one short at %00. */
static size_t keep_escapes(void *context, struct MHD_Connection *connection, char *text) {
    (void)context;
    (void)connection;
    return strlen(text);
}

/* The library's thread uses poll, since select takes few descriptors, and with epoll the library misses a
 * client that hangs up in the middle of a body. */
bool http_serve(int listener, const Tls *tls, HttpHandlers handlers, int stop) {
    static Connections connections; /* That thread outlives this call. */
    connections_open(&connections);
    struct MHD_OptionItem secure[] = {
        {tls->key.at ? MHD_OPTION_HTTPS_MEM_KEY : MHD_OPTION_END, 0, tls->key.at},
        {MHD_OPTION_HTTPS_MEM_CERT, 0, tls->certificate.at},
        {MHD_OPTION_END, 0, NULL}};
    unsigned flags = MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC | (tls->key.at ? MHD_USE_TLS : 0);
    if (!MHD_start_daemon(flags, 0, NULL, NULL, handlers.answer, handlers.context,        //
                          MHD_OPTION_LISTEN_SOCKET, listener,                             //
                          MHD_OPTION_CONNECTION_LIMIT, (unsigned)(2 * connections.most),  //
                          MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,          //
                          MHD_OPTION_NOTIFY_CONNECTION, connections_notice, &connections, //
                          MHD_OPTION_NOTIFY_COMPLETED, handlers.end, handlers.context,    //
                          MHD_OPTION_UNESCAPE_CALLBACK, keep_escapes, NULL,               //
                          MHD_OPTION_ARRAY, secure, MHD_OPTION_END))
        return false;
    connections_drain_until(&connections, stop);
    return true;
}

void http_interject(struct MHD_Connection *connection, const char *answer) {
    const union MHD_ConnectionInfo *info =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_GNUTLS_SESSION);
    if (info)
        gnutls_record_send(info->tls_session, answer, strlen(answer));
    else
        file_write_all(connection_socket(connection), answer, strlen(answer));
}

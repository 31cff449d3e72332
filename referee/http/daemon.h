/* A web server on a socket that already listens, with or without TLS. */
#ifndef FLIP7_HTTP_DAEMON_H
#define FLIP7_HTTP_DAEMON_H

#include "referee/base/text.h"

#include <microhttpd.h>

/* In PEM. Zero is plain HTTP. */
typedef struct {
    Text certificate, key;
} Tls;

/* Reads both files, and checks that they make a pair. */
bool tls_read(Tls *tls, const char *certificate_path, const char *key_path, Problem *problem);

/* libmicrohttpd's callbacks, which all run on one thread. `end` may be NULL. */
typedef struct {
    MHD_AccessHandlerCallback answer; /* It gets each path undecoded. */
    MHD_RequestCompletedCallback end;
    void *context;
} HttpHandlers;

/* Answers clients until `stop` can be read, or for ever if it is -1. False if it cannot start. */
bool http_serve(int listener, const Tls *tls, HttpHandlers handlers, int stop);

/* Sends bytes past the library, which cannot answer in the middle of a body. */
void http_interject(struct MHD_Connection *connection, const char *answer);

#endif

/* Opening the port that --serve names, with what it takes to serve TLS there. */
#ifndef FLIP7_HTTP_LISTEN_H
#define FLIP7_HTTP_LISTEN_H

#include "referee/base/text.h"

typedef struct {
    char *serve; /* [HOST:]PORT */
    char *tls_cert, *tls_key;
    bool plain_http; /* Without it or a key, the host must be loopback. */
} ListenOptions;

/* It lasts as long as its process. */
typedef struct {
    int socket;
    Text address;          /* As a URL. */
    Text certificate, key; /* In PEM; empty for plain HTTP. */
} Listener;

/* Fills in a zeroed listener. */
bool listener_open(Listener *listener, const ListenOptions *options, Problem *problem);

#endif

#ifndef FLIP7_HTTP_LISTEN_H
#define FLIP7_HTTP_LISTEN_H

#include "referee/base/text.h"

typedef enum { PLAIN_ON_LOOPBACK, PLAIN_ANYWHERE, ENCRYPTED } Exposure;

/* A socket that listens at [HOST:]PORT, whose address is appended as a URL; or -1. */
int listen_at(const char *where, Exposure exposure, Text *address, Problem *problem);

#endif

#ifndef FLIP7_HTTP_LISTEN_H
#define FLIP7_HTTP_LISTEN_H

#include "referee/base/text.h"

/* A socket that listens at [HOST:]PORT, whose address is appended as a URL; or -1. */
int listen_at(const char *where, Text *address, Problem *problem);

#endif

/* A league's public pages, as files for any static host.
 *
 * index.html holds everything, so it works by itself. An open page then loads stamp.js, of a few bytes, every
 * few seconds. When that changes it loads table.js, with the ratings, and far less often the larger
 * detail.js. They are scripts because a page opened from a disk may load nothing else. Each address has a
 * query, which only defeats caches. */
#ifndef FLIP7_PAGES_SITE_H
#define FLIP7_PAGES_SITE_H

#include "referee/pages/publication.h"

/* Replaces each file whole. The folder must exist. */
bool site_write(const char *folder, const Publication *publication, Problem *problem);

#endif

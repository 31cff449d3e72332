/* The browser site that web/ builds. A build of flip7 may lack it. */
#ifndef FLIP7_HTTP_WEB_SITE_H
#define FLIP7_HTTP_WEB_SITE_H

#include "referee/http/response.h"

#define WEB_SITE_IS_MISSING                                                                                  \
    "this flip7 was built without its browser site. In its source folder, run ./quickstart web (and then "   \
    "make install, if you installed it); or build it from a release archive, which holds the site"
bool web_site_is_built(void);

/* The answer for a path within the site, with no slash before it. The empty path is the home page. */
HttpReply web_site_reply(struct MHD_Connection *connection, const char *path);

/* Serves only the site, for ever, and prints its address. False if it cannot start. */
bool web_site_serve(const char *where, Problem *problem);

/* Copies the site into a folder. It replaces the files of an earlier copy, and no others. */
bool web_site_write(const char *folder, Problem *problem);

#endif

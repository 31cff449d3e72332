/* The browser site that web/ builds. A build of flip7 may lack it. */
#ifndef FLIP7_HTTP_WEB_SITE_H
#define FLIP7_HTTP_WEB_SITE_H

#include "referee/http/response.h"

/* The site's folder, which the caller frees; or NULL, with a problem that says how to get it. */
char *web_site_find(Problem *problem);
bool web_site_is_built(void);

/* The answer for a path within the site, with no slash before it. The empty path is the home page. */
HttpReply web_site_reply(struct MHD_Connection *connection, const char *path);

/* Serves only the site, for ever, and prints its address. False if it cannot start. */
bool web_site_serve(const char *where, Problem *problem);

/* Copies the site into a folder. It replaces the files of an earlier copy, and no others. */
bool web_site_write(const char *folder, Problem *problem);

#endif

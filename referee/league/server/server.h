/* The league's web server, in a guarded process of its own.
 *
 * It is started before the league reads or makes any seed, it starts no bot, and it shares nothing with the
 * league but the folder: it reads site/, links.csv and the private pages, and writes uploads into
 * submissions/. So whatever a client does to it, the games go on; and if it dies, it is started again. */
#ifndef FLIP7_LEAGUE_SERVER_SERVER_H
#define FLIP7_LEAGUE_SERVER_SERVER_H

#include "referee/http/listen.h"
#include "referee/league/store/folder.h"
#include "referee/process/guard.h"

/* Zero is not running. */
typedef struct {
    Guard guard; /* A byte arrives on its reports after each upload. */
    char *address;
} Server;

/* Clients are kept waiting until server_open. Stop it even if this fails. */
bool server_start(Server *server, const LeagueFolder *folder, const ListenOptions *options,
                  bool takes_uploads, Problem *problem);
void server_open(Server *server);

/* Sets whether there has been an upload since the last call. Fails if the server has gone for good. */
bool server_poll(Server *server, bool *has_upload, Problem *problem);

void server_stop(Server *server);

#endif

/* --import: a class's download, put among the submissions with receipts. It takes no lock, so it works while
 * the league runs. */
#ifndef FLIP7_LEAGUE_INTAKE_IMPORT_H
#define FLIP7_LEAGUE_INTAKE_IMPORT_H

#include "referee/league/store/folder.h"

/* Each person's entry takes the place of any that was imported for them before. */
bool import_download(LeagueFolder *folder, const char *download, Problem *problem);

#endif

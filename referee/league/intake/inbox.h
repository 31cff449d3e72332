/* Watching submissions/: what it holds for each entrant, and whether that has stopped changing. It looks
 * rather than being told, since no system tells of changes on a network disk; the more there is, the more
 * seldom. */
#ifndef FLIP7_LEAGUE_INTAKE_INBOX_H
#define FLIP7_LEAGUE_INTAKE_INBOX_H

#include "referee/league/store/entrants.h"

/* Zero it before the first look. */
typedef struct {
    int64_t next_look;
    uint64_t folder_stamp;
    bool has_looked;
    bool has_failed;  /* The machine kept a download from being unpacked. */
    bool is_silent;   /* It prints no warning, and removes nothing. */
    Words plain_zips; /* The stamps of those that are known to be no download. */
    Words warnings;   /* Those that hold now. Each was printed when it arose. */
} Inbox;

/* Brings every entrant's sources up to date, and adds entrants, if a look is due or `at_once`. Says whether
 * anything changed. */
bool inbox_look(Inbox *inbox, const LeagueFolder *folder, Entrants *entrants, bool at_once);
void inbox_free(Inbox *inbox);

#endif

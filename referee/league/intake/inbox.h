/* Watching submissions/: whose each entry is, and whether it has stopped changing. It looks rather than being
 * told, since no system tells of changes on a network disk; the more there is to look at, the more seldom. */
#ifndef FLIP7_LEAGUE_INTAKE_INBOX_H
#define FLIP7_LEAGUE_INTAKE_INBOX_H

#include "referee/league/store/member.h"

/* Zero it before the first look. */
typedef struct {
    int64_t next_look;
    uint64_t folder_stamp;
    bool has_looked;
    Words warnings; /* Those that hold now. Each was printed when it arose. */
} Inbox;

/* Brings every member's `handed` and `has_entry` up to date, and adds members, if a look is due or `at_once`.
 * Says whether anything changed. */
bool inbox_look(Inbox *inbox, const char *submissions, Members *members, bool at_once);

#endif

/* Receiving an upload. It goes into a draft, which takes the place of the entrant's last upload only once it
 * is whole and on the disk. */
#ifndef FLIP7_LEAGUE_SERVER_UPLOADS_H
#define FLIP7_LEAGUE_SERVER_UPLOADS_H

#include "referee/base/files.h"
#include "referee/league/store/folder.h"

/* An entrant may make so many uploads in a row, and earns one more every so many seconds. */
enum { UPLOADS_IN_A_ROW = 30, SECONDS_AN_UPLOAD = 60, UPLOADS_AT_ONCE = 64 };

typedef struct Allowance {
    char *key;
    bool is_for_trials; /* Which have their own, so that none costs an entrant a real upload. */
    int64_t repaid_at;  /* When the whole allowance will be there again. */
    int open;
    struct Allowance *next;
} Allowance;

/* It is added to the list if need be. */
Allowance *allowance_find(Allowance **list, const char *key, bool is_for_trials);

/* Seconds until another upload may begin; 0 for now. */
int allowance_wait(const Allowance *allowance);

typedef struct {
    Allowance *allowance;
    char *file_name;
    Path draft;
    int descriptor;
    int64_t bytes;
    int error; /* The errno of the first write that failed. */
} Upload;

Upload *upload_begin(Allowance *allowance, const LeagueFolder *folder, const char *asked_name);
void upload_add(Upload *upload, const char *bytes, size_t length);

/* Makes it the entrant's entry or next trial, and spends one of their allowance. */
bool upload_hand_in(Upload *upload, const LeagueFolder *folder, Problem *problem);

/* Frees it, and its draft if it was not handed in. */
void upload_end(Upload *upload);

#endif

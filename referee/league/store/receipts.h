/* How the server and --import hand entries to a league, which may be running or not.
 *
 * An upload lies at submissions/KEY.upload/FILENAME, so that the file keeps the name that its author gave it,
 * and a download in submissions/imported-HASH/. Others may be able to write there too, so when and how an
 * entry came is said by a receipt in kept/, under the digest of its files. Every `char *` is the caller's. */
#ifndef FLIP7_LEAGUE_STORE_RECEIPTS_H
#define FLIP7_LEAGUE_STORE_RECEIPTS_H

#include "referee/league/store/folder.h"

enum { UPLOAD_MOST_MB = 32 };

#define IMPORT_PREFIX "imported-"
#define NO_SANDBOX_REFUSAL                                                                                   \
    "Uploads are refused, because this league runs with --no-sandbox. Send your bot to its organiser."

/* Where an entrant's upload lies. */
Path upload_folder(const LeagueFolder *folder, const char *key);

/* The key that such a folder is named after, unless that was too long to fit; NULL for other names. */
char *upload_folder_owner(const char *folder_name);

/* A harmless file name with the same extension as the one that a client asked for. */
char *upload_file_name(const char *asked);

/* The parts of an entrant's trial, which intake/trial.h describes. */
#define TRIAL_WAITING "waiting"
#define TRIAL_RUNNING "running"
#define TRIAL_OUTCOME "trial.json"

typedef enum { NO_RECEIPT, RECEIPT_OF_UPLOAD, RECEIPT_OF_IMPORT } ReceiptKind;

typedef struct {
    ReceiptKind kind;
    double time; /* In seconds since 1970. */
} Receipt;

/* `digest` is from hand_in_digest. Save the receipt before the files appear. */
bool receipt_save(const LeagueFolder *folder, const char *digest, ReceiptKind kind, Problem *problem);
Receipt receipt_find(const LeagueFolder *folder, const char *digest);

#endif

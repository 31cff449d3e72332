/* Where uploads lie among the submissions: submissions/NAME.upload/FILENAME. The folder says whose it is, so
 * the file keeps the name that its author gave it, which some languages need. Every `char *` is the caller's.
 */
#ifndef FLIP7_LEAGUE_STORE_UPLOAD_PLACE_H
#define FLIP7_LEAGUE_STORE_UPLOAD_PLACE_H

#include <stdbool.h>

enum { UPLOAD_MOST_MB = 32 };

#define NO_SANDBOX_REFUSAL                                                                                   \
    "Uploads are refused, because this league runs with --no-sandbox. Send your bot to its organiser."

/* The name of an entrant's folder of uploads. */
char *upload_folder_name(const char *entrant);

/* The entrant that such a folder is named after, unless the name was too long to fit; NULL for other names.
 */
char *upload_folder_owner(const char *folder_name);

/* The path of the upload in that folder, or NULL. A kill can leave two there, and then it is the newer. */
char *upload_in(const char *folder);

/* A harmless file name with the same extension as the one that a client asked for. */
char *upload_file_name(const char *asked);

#endif

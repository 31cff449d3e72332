/* From what was named as a bot (a folder, an archive, or a source file that cannot run as it is) to a folder
 * that is fit to build and play. What was named is never changed. */
#ifndef FLIP7_INTAKE_BOT_FOLDER_H
#define FLIP7_INTAKE_BOT_FOLDER_H

#include "referee/intake/hand_in.h"

/* The caller frees the strings. */
typedef struct {
    char *top;        /* All that was handed in, */
    char *dir;        /* and where in that the bot lies. */
    char *home;       /* Its author's own folder, where what it writes belongs. NULL for an archive. */
    char *main_file;  /* NULL unless a source file was named. */
    bool is_unpacked; /* `dir` lies in flip7's cache. */
} BotFolder;

/* Whether it is a file that must be unpacked, built or mended before it can play. */
bool bot_folder_is_needed(const char *path);

/* The entries of a folder or of a zipped download, by its real path. */
bool bot_folder_list_download(HandIns *all, const char *download, Problem *problem);

/* `entry` is a real path, or that of a download with the label of one of its entries after it. A source file
 * takes none of the real paths in `withheld` along. */
bool bot_folder_open(BotFolder *folder, const char *entry, const Words *withheld, Problem *problem);

#endif

/* Putting what has been written on the disk, by its path. */
#ifndef FLIP7_PROCESS_SYNC_H
#define FLIP7_PROCESS_SYNC_H

/* A file's bytes, or a folder's list of names. Some file systems cannot, so a failure is passed over. */
void sync_path(const char *path);

#endif

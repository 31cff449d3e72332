/* Appending to a results file, which is locked meanwhile. Zero is closed. */
#ifndef FLIP7_RESULTS_WRITER_H
#define FLIP7_RESULTS_WRITER_H

#include "referee/base/text.h"

#include <stdint.h>

typedef struct {
    char *path;
    char *saved_path; /* Where the games went once `path` was replaced, or NULL. */
    int descriptor;
    Text pending; /* Append whole lines here. */
    int64_t size; /* What the file should hold. */
    int64_t synced_at;
    bool is_dirty;
    bool has_moved; /* It has been renamed, and is still written to. */
    bool is_lost;   /* Something else has replaced or changed it, so nothing more is written. */
} Writer;

/* Where results go unless --out says otherwise. */
#define RESULTS_FOLDER "flip7-results"

/* A path there for a run that starts now, which the caller frees. `copy` counts from 1. */
char *writer_dated_path(int copy);

/* Refuses a path that exists, so that the user hears of it before any bot is built. */
bool writer_check_new(const char *path, Problem *problem);

/* Creates the file with its first line; for a NULL path, a new one in RESULTS_FOLDER. */
bool writer_create(Writer *writer, const char *path, const Text *header, Problem *problem);

/* Locks an existing file, and changes nothing in it yet. */
bool writer_reopen(Writer *writer, const char *path, Problem *problem);

/* Cuts off whatever follows the first `size` bytes. */
bool writer_cut(Writer *writer, int64_t size, Problem *problem);

/* Writes the pending lines, and syncs if the last sync is half a second old or `always_sync`. After a
 * failure the file ends with a whole line. It fails too if another program has replaced, removed or changed
 * the file, and then saves what it can beside it. */
bool writer_flush(Writer *writer, bool always_sync, Problem *problem);

void writer_close(Writer *writer);

#endif

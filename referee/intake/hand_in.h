/* What one person handed in. A learning platform (an LMS) puts the person first in the name of each file of a
 * download, and all the files that bear one id are one entry:
 *
 *     Canvas       ashkim_4101_880011_bot.py, with LATE_ before the numbers if it came late
 *     Moodle       Kim Ash_7002_assignsubmission_file_bot.py, or a folder that ends with _file or _file_
 *     Blackboard   Homework 3_kash_attempt_2026-03-01-12-00-00_bot.py
 *
 * Any other file or folder is an entry by itself, under its own name. */
#ifndef FLIP7_INTAKE_HAND_IN_H
#define FLIP7_INTAKE_HAND_IN_H

#include "referee/base/words.h"

#include <stdint.h>

typedef enum { LMS_NONE, LMS_CANVAS, LMS_MOODLE, LMS_BLACKBOARD } Lms;

/* "Canvas" and so on. They are part of a league's stored format. */
extern const char *const LMS_NAMES[];

/* Owns all that it points to. */
typedef struct {
    Lms lms;
    char *name;  /* Fit to be a bot's. */
    char *id;    /* NULL without a platform. Blackboard's may start with the end of the assignment's title. */
    char *label; /* Tells it from the other entries of its folder. */
    double time; /* When the platform says that it came, in seconds since 1970; else 0. */
    bool is_marked_late;
    Words paths;     /* One or more, */
    Words own_names; /* and what their author called them; "" for a folder or a comment. */
    bool is_comment; /* It is only text that was typed into the platform, or the platform's receipt. */
} HandIn;

/* Zero is empty. */
typedef struct {
    HandIn *at;
    int count;
} HandIns;

/* These go by the path's last part alone. */
bool hand_in_is_from_platform(const char *path);
HandIn hand_in_named(const char *path, bool is_folder);

/* The same for a file or a folder whose name is not to be taken for a platform's. */
HandIn hand_in_plain(const char *path, bool is_folder);
void hand_in_free(HandIn *hand_in);

/* Adds a path to the entry that it belongs to, or as a new one. A comment gives way to its author's files. */
void hand_ins_add(HandIns *all, const char *path);

/* The same for all that a folder holds, less litter and what a repository says about itself. */
void hand_ins_list(HandIns *all, const char *folder);
void hand_ins_free(HandIns *all);

/* As entry_unpack, with each file under its own name. */
bool hand_in_unpack(const HandIn *hand_in, const char *folder, Problem *problem);

/* As entry_stamp. */
char *hand_in_stamp(const HandIn *hand_in, int64_t *modified);

/* A digest of its names and bytes as they lie, which the caller frees; NULL if they cannot be read. */
char *hand_in_digest(const HandIn *hand_in);

#endif

/* Entrants' names. The class list may say "Zoë" where a Mac's file is called "zoë.py", in other bytes, so
 * names are compared by a key. Every `char *` returned is the caller's to free. */
#ifndef FLIP7_LEAGUE_STORE_NAMES_H
#define FLIP7_LEAGUE_STORE_NAMES_H

#include <stdbool.h>

/* Each run of blanks becomes one space, and those at the ends go. So does the apostrophe that keeps a
 * spreadsheet from running a cell as a formula. */
char *name_tidy(const char *name);

/* The same for names that differ only in tidiness, in letter case or in how their accents are encoded. */
char *name_key(const char *name);
bool same_name(const char *left, const char *right);

/* A file name that stands for the key. It is part of the stored format. */
char *name_folder(const char *name);

/* Turns each %XX into its byte, in place. False if one is malformed or stands for NUL. */
bool percent_decode(char *text);

#endif

/* Entrants' names. The class list may say "Zoë" where a Mac's file is called "zoë.py", in other bytes, so
 * names are compared by a key. Every `char *` returned is the caller's to free. */
#ifndef FLIP7_LEAGUE_STORE_NAMES_H
#define FLIP7_LEAGUE_STORE_NAMES_H

#include "referee/base/words.h"

/* Each run of blanks becomes one space, and those at the ends go. So does the apostrophe that keeps a
 * spreadsheet from running a cell as a formula. */
char *name_tidy(const char *name);

/* The same for names that differ only in tidiness, in letter case or in how their accents are encoded. */
char *name_key(const char *name);
bool same_name(const char *left, const char *right);

/* A name's keys, from the strictest to the loosest: as it is, with "Ash, Kim" turned into "Kim Ash", and the
 * letters and digits of that alone. */
enum { NAME_AS_IT_IS, NAME_IN_ORDER, NAME_LETTERS, NAME_KEYS };
Words name_keys(const char *name);

/* "Wei Zhang (1002)", cut short where need be so that it is fit to be a bot's name. `tag` may be NULL. */
char *name_tagged(const char *name, const char *tag);

/* Turns each %XX into its byte, in place. False if one is malformed or stands for NUL. */
bool percent_decode(char *text);

#endif

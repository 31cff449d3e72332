/* links.csv: each entrant's private link. The file is the only place where tokens are kept, so deleting a row
 * replaces that token. */
#ifndef FLIP7_LEAGUE_STORE_LINKS_H
#define FLIP7_LEAGUE_STORE_LINKS_H

#include "referee/base/words.h"

enum { TOKEN_LENGTH = 32 }; /* In hex digits, so 128 bits. */

/* Zero is empty. */
typedef struct {
    Words names, tokens;
} Links;

/* Leaves out a row whose path is not one that links_provide could have written, or repeats another row's.
 * Free the links even on failure. */
bool links_read(Links *links, const char *path, Problem *problem);

/* Gives each of these names a link if it has none. Other rows stay, for entrants who may come back. */
bool links_provide(const char *path, const Words *names, Problem *problem);

/* The name that a token belongs to, or NULL. How long it takes says nothing about the tokens. */
const char *links_owner(const Links *links, const char token[TOKEN_LENGTH]);

/* Whether the text starts with what could be a token. */
bool starts_with_token(const char *text);

void links_free(Links *links);

#endif

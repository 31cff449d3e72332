/* links.csv: each entrant's private link. The file is the only place where tokens are kept, so deleting a row
 * replaces that token. An entrant's record has the digests of theirs, so a link outlasts a change of name. */
#ifndef FLIP7_LEAGUE_STORE_LINKS_H
#define FLIP7_LEAGUE_STORE_LINKS_H

#include "referee/league/store/entrants.h"

enum { TOKEN_LENGTH = 32 }; /* In hex digits, so 128 bits. */

/* Gives a link to each entrant who has a page and none yet, and saves every record. Other rows stay, for
 * entrants who may come back. `url` is the league's address, or NULL. */
bool links_provide(const LeagueFolder *folder, Entrants *entrants, const char *url, Problem *problem);

/* The links as the server knows them. Zero is empty. */
typedef struct {
    Words names, tokens;
    cJSON *owners; /* Each entrant's key, by the digest of their token. */
    uint64_t stamps[2];
} Links;

/* The key of a token's entrant as the files stand now, or NULL. It lasts until the next call. How long this
 * takes says nothing about the tokens. */
const char *links_owner(Links *links, const LeagueFolder *folder, const char token[TOKEN_LENGTH]);

/* Whether the text starts with what could be a token. */
bool starts_with_token(const char *text);

/* Saves a sheet for the organiser alone. One that is not plain ASCII gets the mark by which Excel knows
 * UTF-8. */
bool sheet_save(const char *path, const Text *sheet, bool is_for_good, Problem *problem);

#endif

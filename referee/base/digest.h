/* A hash of a sequence of strings and files, in which no two sequences read alike. */
#ifndef FLIP7_BASE_DIGEST_H
#define FLIP7_BASE_DIGEST_H

#include "referee/base/problem.h"

#include <sodium.h>

typedef struct {
    crypto_generichash_state state;
} Digest;

void digest_start(Digest *digest);
void digest_add(Digest *digest, const char *string);
void digest_add_number(Digest *digest, long long number);
bool digest_add_file(Digest *digest, const char *path, Problem *problem);

/* Sixteen hex digits, which the caller frees. */
char *digest_finish(Digest *digest);

#endif

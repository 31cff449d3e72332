/* A hash of a sequence of strings and files, in which no two sequences read alike. */
#ifndef FLIP7_BASE_DIGEST_H
#define FLIP7_BASE_DIGEST_H

#include "referee/base/words.h"

#include <sodium.h>

typedef struct {
    crypto_generichash_state state;
} Digest;

void digest_start(Digest *digest);
void digest_add(Digest *digest, const char *string);
void digest_add_number(Digest *digest, long long number);
void digest_add_words(Digest *digest, const Words *words);
bool digest_add_file(Digest *digest, const char *path, Problem *problem);

/* Sixteen hex digits, which the caller frees. */
char *digest_finish(Digest *digest);

/* The same digits for one string, or for a file's bytes. */
char *digest_of(const char *string);
bool file_hash(char hash[17], const char *path, Problem *problem);

#endif

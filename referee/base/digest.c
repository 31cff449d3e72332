#include "referee/base/digest.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"

#include <stdio.h>

enum { HASH_BYTES = 32, SHOWN_BYTES = 8 };

void digest_start(Digest *digest) {
    crypto_generichash_init(&digest->state, NULL, 0, HASH_BYTES);
}

void digest_add(Digest *digest, const char *string) {
    crypto_generichash_update(&digest->state, (const unsigned char *)string, strlen(string) + 1);
}

void digest_add_number(Digest *digest, long long number) {
    char text[24];
    snprintf(text, sizeof text, "%lld", number);
    digest_add(digest, text);
}

char *digest_finish(Digest *digest) {
    unsigned char hash[HASH_BYTES];
    char hex[2 * SHOWN_BYTES + 1];
    crypto_generichash_final(&digest->state, hash, sizeof hash);
    return copy_string(sodium_bin2hex(hex, sizeof hex, hash, SHOWN_BYTES));
}

bool digest_add_file(Digest *digest, const char *path, Problem *problem) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return FILE_FAILED(problem, "read", path);
    Digest contents;
    digest_start(&contents);
    unsigned char chunk[1 << 15];
    for (size_t count; (count = fread(chunk, 1, sizeof chunk, file)) > 0;)
        crypto_generichash_update(&contents.state, chunk, count);
    bool complete = !ferror(file) || FILE_FAILED(problem, "read", path);
    fclose(file);
    SCOPED char *hex = digest_finish(&contents);
    digest_add(digest, hex);
    return complete;
}

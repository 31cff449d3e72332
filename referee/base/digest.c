#include "referee/base/digest.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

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

void digest_add_words(Digest *digest, const Words *words) {
    for (int index = 0; index < words->count; index++)
        digest_add(digest, words->at[index]);
}

char *digest_finish(Digest *digest) {
    unsigned char hash[HASH_BYTES];
    char hex[2 * SHOWN_BYTES + 1];
    crypto_generichash_final(&digest->state, hash, sizeof hash);
    return copy_string(sodium_bin2hex(hex, sizeof hex, hash, SHOWN_BYTES));
}

char *digest_of(const char *string) {
    Digest digest;
    digest_start(&digest);
    digest_add(&digest, string);
    return digest_finish(&digest);
}

bool file_hash(char hash[17], const char *path, Problem *problem) {
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return FILE_FAILED(problem, "read", path);
    unsigned char chunk[1 << 16];
    Digest digest;
    digest_start(&digest);
    ssize_t count = 0;
    while ((count = read(file, chunk, sizeof chunk)) > 0)
        crypto_generichash_update(&digest.state, chunk, (size_t)count);
    bool ok = count == 0 || FILE_FAILED(problem, "read", path);
    close(file);
    SCOPED char *hex = digest_finish(&digest);
    memcpy(hash, hex, 2 * SHOWN_BYTES + 1);
    return ok;
}

bool digest_add_file(Digest *digest, const char *path, Problem *problem) {
    char hash[17] = "";
    bool ok = file_hash(hash, path, problem);
    digest_add(digest, hash);
    return ok;
}

#include "referee/pages/packing.h"

#include "referee/base/notice.h"

#include <archive.h>
#include <archive_entry.h>

/* Not base64's. Without vowels, megabytes of these cannot spell a word by chance, so a teacher who searches a
 * page for a student's name finds it only if it is there. */
static const char DIGITS[] = "0123456789bcdfghjklmnpqrstvwxzBCDFGHJKLMNPQRSTVWXZ!#$%()*+,;=?^~";
_Static_assert(sizeof DIGITS == 64 + 1, "six bits to a character");

static la_ssize_t collect(struct archive *archive, void *text, const void *bytes, size_t length) {
    (void)archive;
    text_add_bytes(text, bytes, length);
    return (la_ssize_t)length;
}

static Text gzip(const Text *plain) {
    Text zipped = {0};
    struct archive *archive = archive_write_new();
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_filetype(entry, AE_IFREG);
    bool ok = archive_write_add_filter_gzip(archive) >= ARCHIVE_WARN &&
              archive_write_set_filter_option(archive, "gzip", "timestamp", NULL) == ARCHIVE_OK &&
              archive_write_set_format_raw(archive) == ARCHIVE_OK &&
              archive_write_set_bytes_in_last_block(archive, 1) == ARCHIVE_OK &&
              archive_write_open(archive, &zipped, NULL, collect, NULL) == ARCHIVE_OK &&
              archive_write_header(archive, entry) == ARCHIVE_OK &&
              archive_write_data(archive, plain->at, plain->length) == (la_ssize_t)plain->length &&
              archive_write_close(archive) == ARCHIVE_OK;
    if (!ok)
        host_abort("cannot compress a page's data: %s", archive_error_string(archive));
    archive_entry_free(entry);
    archive_write_free(archive);
    return zipped;
}

char *pack(const Text *json) {
    Text zipped = gzip(json);
    Text packed = {0};
    unsigned bits = 0;
    int count = 0;
    for (size_t index = 0; index < zipped.length; index++) {
        bits = (bits & 63) << 8 | (unsigned char)zipped.at[index];
        for (count += 8; count >= 6; count -= 6)
            text_add_char(&packed, DIGITS[bits >> (count - 6) & 63]);
    }
    if (count > 0)
        text_add_char(&packed, DIGITS[bits << (6 - count) & 63]);
    text_free(&zipped);
    return text_take(&packed);
}

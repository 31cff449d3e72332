#include "referee/pages/page.h"

#include "engine/embedded.h"
#include "referee/base/memory.h"

#include <archive.h>
#include <archive_entry.h>
#include <assert.h>
#include <sodium.h>

extern const EmbeddedFile REPORT_ASSETS[];

typedef struct {
    const char *mark; /* As it stands in page.html. */
    Text text;
} Slot;

static Text join_assets(const char *extension) {
    Text joined = {0};
    for (const EmbeddedFile *file = REPORT_ASSETS; file->path; file++)
        if (has_extension(file->path, extension))
            text_add_bytes(&joined, (const char *)file->bytes, file->size);
    return joined;
}

/* The page has one script, so the modules among its files lose their imports, which take a line each, and the
 * word `export`. */
static Text join_scripts(void) {
    SCOPED_TEXT joined = join_assets(".js");
    Text script = {0};
    for (const char *line = text_string(&joined), *end = NULL; (end = strchr(line, '\n')); line = end + 1) {
        line += starts_with(line, "export ") ? strlen("export ") : 0;
        if (!starts_with(line, "import "))
            text_add_bytes(&script, line, (size_t)(end + 1 - line));
    }
    return script;
}

/* Without a "<", nothing can end the element that the text stands in, or open a comment there. */
static Text escape(const char *text, const char *less_than, const char *ampersand) {
    Text safe = {0};
    for (; *text; text++)
        if (*text == '<' || *text == '&')
            text_add(&safe, *text == '<' ? less_than : ampersand);
        else
            text_add_char(&safe, *text);
    return safe;
}

static Text base64(const void *bytes, size_t length) {
    Text text = {0};
    size_t room = sodium_base64_ENCODED_LEN(length, sodium_base64_VARIANT_ORIGINAL);
    char *digits = text_room(&text, room);
    sodium_bin2base64(digits, room, bytes, length, sodium_base64_VARIANT_ORIGINAL);
    text_end_at(&text, digits + room - 1);
    return text;
}

/* The page's content security policy names its one script and its one style sheet by their hashes. */
static Text hash_of(const Text *source) {
    unsigned char hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, (const unsigned char *)text_string(source), source->length);
    return base64(hash, sizeof hash);
}

/* What the policy adds to the page's own script. */
static Text sources_for(bool is_live) {
    Text sources = {0};
    text_add(&sources, is_live ? " 'self' file:; connect-src 'self'" : "");
    return sources;
}

void page_write(Text *out, const char *title, bool is_live, const char *json) {
    SCOPED_TEXT template = join_assets(".html");
    Text style = join_assets(".css");
    Text script = join_scripts();
    /* In the template's order. What is put in is never searched for marks. */
    Slot slots[] = {
        {"{{style_hash}}", hash_of(&style)},
        {"{{script_hash}}", hash_of(&script)},
        {"{{sources}}", sources_for(is_live)},
        {"{{title}}", escape(title, "&lt;", "&amp;")},
        {"{{style}}", style},
        {"{{data}}", escape(json, "\\u003c", "&")},
        {"{{script}}", script},
    };
    const char *rest = text_string(&template);
    FOR_EACH (Slot, slot, slots, COUNT_OF(slots)) {
        const char *mark = strstr(rest, slot->mark);
        assert(mark);
        text_add_bytes(out, rest, (size_t)(mark - rest));
        text_add(out, text_string(&slot->text));
        rest = mark + strlen(slot->mark);
        text_free(&slot->text);
    }
    text_add(out, rest);
}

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

/* Gzip, then base64 with signs for its vowels. Megabytes of that cannot spell a word by chance, so a teacher
 * who searches a page for a student's name finds it only if it is there. */
char *page_pack(Text *json) {
    static const char vowels[] = "aeiouyAEIOUY";
    static const char signs[] = "!#$%()*,;?^~";
    SCOPED_TEXT zipped = gzip(json);
    Text packed = base64(zipped.at, zipped.length);
    for (char *vowel = packed.at; (vowel = strpbrk(vowel, vowels));)
        *vowel = signs[strchr(vowels, *vowel) - vowels];
    text_free(json);
    return text_take(&packed);
}

bool page_is_ours(const char *start) {
    /* Before pages named their generator, they all had this title. */
    return starts_with(start, "<!DOCTYPE html>\n") &&
           (strstr(start, "<meta name=\"generator\" content=\"flip7\">") ||
            strstr(start, "'\">\n<title>Flip 7 tournament</title>\n<link rel=\"icon\" href=\"data:,\">"));
}

#include "referee/pages/page.h"

#include "engine/embedded.h"
#include "referee/base/memory.h"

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

/* Without a "<", nothing in the JSON can end its <script> element or open a comment there. */
static Text escape_json(const char *json) {
    Text safe = {0};
    for (const char *next = json; *next; next++) {
        if (*next == '<')
            text_add(&safe, "\\u003c");
        else
            text_add_char(&safe, *next);
    }
    return safe;
}

static Text escape_title(const char *title) {
    Text safe = {0};
    for (const char *next = title; *next; next++) {
        if (*next == '<' || *next == '&')
            text_add(&safe, *next == '<' ? "&lt;" : "&amp;");
        else
            text_add_char(&safe, *next);
    }
    return safe;
}

/* The page's content security policy names its one script and its one style sheet by their hashes. */
static Text hash_of(const Text *source) {
    unsigned char hash[crypto_hash_sha256_BYTES];
    char digits[sodium_base64_ENCODED_LEN(crypto_hash_sha256_BYTES, sodium_base64_VARIANT_ORIGINAL)];
    crypto_hash_sha256(hash, (const unsigned char *)text_string(source), source->length);
    Text text = {0};
    text_add(&text,
             sodium_bin2base64(digits, sizeof digits, hash, sizeof hash, sodium_base64_VARIANT_ORIGINAL));
    return text;
}

/* What the policy adds to the page's own script. */
static Text sources_for(bool is_live) {
    Text sources = {0};
    text_add(&sources, is_live ? " 'self' file:; connect-src 'self'" : "");
    return sources;
}

void page_write(Text *out, const char *title, bool is_live, const char *json) {
    Text template = join_assets(".html");
    Text style = join_assets(".css");
    Text script = join_assets(".js");
    /* In the template's order. What is put in is never searched for marks. */
    Slot slots[] = {
        {"{{style_hash}}", hash_of(&style)},
        {"{{script_hash}}", hash_of(&script)},
        {"{{sources}}", sources_for(is_live)},
        {"{{title}}", escape_title(title)},
        {"{{style}}", style},
        {"{{data}}", escape_json(json)},
        {"{{script}}", script},
    };
    const char *rest = text_string(&template);
    for (Slot *slot = slots; slot < slots + COUNT_OF(slots); slot++) {
        const char *mark = strstr(rest, slot->mark);
        assert(mark);
        text_add_bytes(out, rest, (size_t)(mark - rest));
        text_add(out, text_string(&slot->text));
        rest = mark + strlen(slot->mark);
        text_free(&slot->text);
    }
    text_add(out, rest);
    text_free(&template);
}

bool page_is_ours(const char *start) {
    /* Before pages named their generator, they all had this title. */
    return starts_with(start, "<!DOCTYPE html>\n") &&
           (strstr(start, "<meta name=\"generator\" content=\"flip7\">") ||
            strstr(start, "'\">\n<title>Flip 7 tournament</title>\n<link rel=\"icon\" href=\"data:,\">"));
}

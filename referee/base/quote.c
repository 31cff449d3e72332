#include "referee/base/quote.h"

#include "referee/base/unicode.h"

#include <ctype.h>
#include <sodium.h>

enum { LONGEST_FILE_NAME = 200 };

void quote_json(Text *out, const char *string) {
    text_add_char(out, '"');
    for (const char *end = string + strlen(string); string < end;) {
        int32_t character = 0;
        size_t used = unicode_next(string, (size_t)(end - string), &character);
        if (character == '"' || character == '\\')
            text_printf(out, "\\%c", character);
        else if (character == '\n')
            text_add(out, "\\n");
        else if (unicode_is_control(character))
            text_printf(out, "\\u%04x", character == NOT_UTF8 ? 0xfffd : character);
        else
            text_add_bytes(out, string, used);
        string += used;
    }
    text_add_char(out, '"');
}

static bool is_plain(char byte, const char *also) {
    return isalnum((unsigned char)byte) || strchr(also, byte);
}

void quote_shell(Text *out, const char *word) {
    const char *special = word;
    while (*special && is_plain(*special, "-_./:,@%+="))
        special++;
    if (word[0] && word[0] != '=' && !*special) {
        text_add(out, word);
        return;
    }
    text_add_char(out, '\'');
    for (; *word; word++)
        if (*word == '\'')
            text_add(out, "'\\''");
        else
            text_add_char(out, *word);
    text_add_char(out, '\'');
}

void quote_csv(Text *out, const char *field) {
    char first = field[strspn(field, " ")];
    bool needs_quotes = strpbrk(field, ",;\"\r\n") != NULL;
    text_add(out, needs_quotes ? "\"" : "");
    text_add(out, first && strchr("=+-@", first) ? "'" : "");
    for (; *field; field++) {
        text_add(out, *field == '"' ? "\"" : "");
        text_add_char(out, *field);
    }
    text_add(out, needs_quotes ? "\"" : "");
}

void quote_file_name(Text *out, const char *string) {
    SCOPED_TEXT name = {0};
    for (const char *next = string; *next; next++)
        if ((unsigned char)*next >= 0x80 || is_plain(*next, next == string ? "_" : "_-.#@+"))
            text_add_char(&name, *next);
        else
            text_printf(&name, "%%%02X", (unsigned char)*next);
    if (name.length > LONGEST_FILE_NAME) {
        unsigned char hash[crypto_generichash_BYTES_MIN];
        char hex[2 * sizeof hash + 1];
        crypto_generichash(hash, sizeof hash, (const unsigned char *)string, strlen(string), NULL, 0);
        text_end_at(&name, name.at + unicode_valid_length(name.at, LONGEST_FILE_NAME));
        text_printf(&name, "~%s", sodium_bin2hex(hex, sizeof hex, hash, sizeof hash));
    }
    text_add(out, text_string(&name));
}

static size_t show_character(Text *out, const char *bytes, size_t length) {
    int32_t character = 0;
    size_t used = unicode_next(bytes, length, &character);
    if (character == '\t')
        text_add_char(out, ' ');
    else if (!unicode_is_control(character))
        text_add_bytes(out, bytes, used);
    else
        for (size_t index = 0; index < used; index++)
            text_printf(out, "\\x%02x", (unsigned char)bytes[index]);
    return used;
}

void quote_excerpt(Text *out, const char *bytes, size_t length, size_t most) {
    size_t used = 0;
    for (size_t start = out->length; used < length && out->length - start < most;)
        used += show_character(out, bytes + used, length - used);
    text_add(out, used < length ? "..." : "");
}

void quote_lines(Text *out, const char *bytes, size_t length, const char *indent) {
    while (length > 0 && (bytes[length - 1] == '\n' || bytes[length - 1] == '\r'))
        length--;
    for (size_t used = 0; used < length;) {
        used += bytes[used] == '\r' && bytes[used + 1] == '\n';
        if (bytes[used] == '\n') {
            text_printf(out, "\n%s", indent);
            used++;
        } else {
            used += show_character(out, bytes + used, length - used);
        }
    }
}

void quote_csv_line(Text *out, const char *lines) {
    SCOPED_TEXT line = {0};
    SCOPED_TEXT shown = {0};
    for (const char *next = lines; *next; next++) {
        bool is_break = *next == '\n';
        next += is_break ? strspn(next + 1, " \n") : 0;
        text_add(&line, !is_break ? (char[]){*next, '\0'} : next[1] ? " / " : "");
    }
    quote_lines(&shown, text_string(&line), line.length, "");
    quote_csv(out, text_string(&shown));
}

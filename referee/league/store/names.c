#include "referee/league/store/names.h"

#include "referee/base/memory.h"
#include "referee/base/unicode.h"
#include "referee/roster/bot.h"

#include <ctype.h>
#include <utf8proc.h>

static bool is_blank(int32_t character) {
    return character == '\t' || character == '\n' || character == 0x200b || character == 0xfeff ||
           (character != NOT_UTF8 && utf8proc_category(character) == UTF8PROC_CATEGORY_ZS);
}

char *name_tidy(const char *name) {
    Text out = {0};
    bool owes_space = false;
    for (size_t at = 0, used = 0, length = strlen(name); at < length; at += used) {
        int32_t character = 0;
        used = unicode_next(name + at, length - at, &character);
        if (!is_blank(character)) {
            text_add(&out, owes_space ? " " : "");
            text_add_bytes(&out, name + at, used);
        }
        owes_space = is_blank(character) && out.length > 0;
    }
    if (out.length > 1 && out.at[0] == '\'' && strchr("=+-@", out.at[1]))
        text_drop_front(&out, 1);
    return text_take(&out);
}

char *name_key(const char *name) {
    SCOPED char *tidy = name_tidy(name);
    utf8proc_uint8_t *key = NULL;
    utf8proc_ssize_t length =
        utf8proc_map((const utf8proc_uint8_t *)(tidy[0] ? tidy : name), 0, &key,
                     UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
    return length < 0 ? copy_string(name) : (char *)key;
}

bool same_name(const char *left, const char *right) {
    SCOPED char *left_key = name_key(left);
    SCOPED char *right_key = name_key(right);
    return same_string(left_key, right_key);
}

static char *letters_of(const char *key) {
    Text letters = {0};
    for (size_t at = 0, used = 0, length = strlen(key); at < length; at += used) {
        int32_t character = 0;
        used = unicode_next(key + at, length - at, &character);
        if (character == NOT_UTF8 || strchr("LMN", utf8proc_category_string(character)[0]))
            text_add_bytes(&letters, key + at, used);
    }
    return text_take(&letters);
}

Words name_keys(const char *name) {
    Words keys = {0};
    const char *comma = strchr(name, ',');
    SCOPED char *in_order =
        comma ? format_string("%s %.*s", comma + 1, (int)(comma - name), name) : copy_string(name);
    words_adopt(&keys, name_key(name));
    words_adopt(&keys, name_key(in_order));
    words_adopt(&keys, letters_of(keys.at[NAME_IN_ORDER]));
    return keys;
}

char *name_tagged(const char *name, const char *tag) {
    enum { LONGEST_TAG = LONGEST_NAME / 2 };
    if (!tag)
        return format_string("%.*s", (int)unicode_prefix(name, LONGEST_NAME), name);
    size_t tag_length = unicode_prefix(tag, LONGEST_TAG);
    size_t room = LONGEST_NAME - strlen(" ()") - (tag_length < LONGEST_TAG ? tag_length : LONGEST_TAG);
    return format_string("%.*s (%.*s)", (int)unicode_prefix(name, room), name, (int)tag_length, tag);
}

bool percent_decode(char *text) {
    char *out = text;
    for (const char *next = text; *next; next++) {
        char byte = *next;
        if (byte == '%') {
            if (!isxdigit((unsigned char)next[1]) || !isxdigit((unsigned char)next[2]))
                return false;
            byte = (char)strtol((char[]){next[1], next[2], '\0'}, NULL, 16);
            next += 2;
        }
        if (!byte)
            return false;
        *out++ = byte;
    }
    *out = '\0';
    return true;
}

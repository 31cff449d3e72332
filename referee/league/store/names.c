#include "referee/league/store/names.h"

#include "referee/base/memory.h"
#include "referee/base/quote.h"
#include "referee/base/unicode.h"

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
    char *tidy = name_tidy(name);
    utf8proc_uint8_t *key = NULL;
    utf8proc_ssize_t length =
        utf8proc_map((const utf8proc_uint8_t *)(tidy[0] ? tidy : name), 0, &key,
                     UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
    free(tidy);
    return length < 0 ? copy_string(name) : (char *)key;
}

bool same_name(const char *left, const char *right) {
    char *left_key = name_key(left);
    char *right_key = name_key(right);
    bool same = same_string(left_key, right_key);
    free(left_key);
    free(right_key);
    return same;
}

char *name_folder(const char *name) {
    Text folder = {0};
    char *key = name_key(name);
    quote_file_name(&folder, key);
    free(key);
    return text_take(&folder);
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

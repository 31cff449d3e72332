#include "referee/league/store/links.h"

#include "referee/base/disk.h"
#include "referee/base/memory.h"
#include "referee/base/quote.h"
#include "referee/league/spreadsheet.h"
#include "referee/league/store/names.h"

#include <sodium.h>

static const char *const TITLES[] = {"name", "path"};

bool starts_with_token(const char *text) {
    return strspn(text, "0123456789abcdef") == TOKEN_LENGTH;
}

bool links_read(Links *links, const char *path, Problem *problem) {
    *links = (Links){0};
    Spreadsheet sheet;
    bool ok = spreadsheet_read(&sheet, path, TITLES, problem);
    for (int row = 0; ok && row < sheet.count; row++) {
        const char *name = sheet.rows[row].cells[0];
        /* The organiser may have put the server's address in front. */
        const char *token = strstr(sheet.rows[row].cells[1], "u/");
        while (token && !starts_with_token(token + 2))
            token = strstr(token + 2, "u/");
        if (name[0] && token && !links_owner(links, token + 2)) {
            words_add(&links->names, name);
            words_adopt(&links->tokens, format_string("%.*s", TOKEN_LENGTH, token + 2));
        }
    }
    spreadsheet_free(&sheet);
    return ok;
}

static void add_missing(Links *links, const Words *names) {
    Words keys = {0};
    for (int index = 0; index < links->names.count; index++)
        words_adopt(&keys, name_key(links->names.at[index]));
    for (int index = 0; index < names->count; index++) {
        char *key = name_key(names->at[index]);
        if (words_find(&keys, key) < 0) {
            unsigned char bytes[TOKEN_LENGTH / 2];
            char token[TOKEN_LENGTH + 1];
            randombytes_buf(bytes, sizeof bytes);
            words_add(&links->names, names->at[index]);
            words_add(&links->tokens, sodium_bin2hex(token, sizeof token, bytes, sizeof bytes));
        }
        free(key);
    }
    words_free(&keys);
}

bool links_provide(const char *path, const Words *names, Problem *problem) {
    Links links;
    bool ok = links_read(&links, path, problem);
    int before = links.names.count;
    add_missing(&links, names);
    Text file = {0};
    text_printf(&file, "%s,%s\n", TITLES[0], TITLES[1]);
    for (int index = 0; index < links.names.count; index++) {
        quote_csv(&file, links.names.at[index]);
        text_printf(&file, ",u/%s/\n", links.tokens.at[index]);
    }
    /* An editor saves a file for all to read. */
    if (ok && (links.names.count > before || !disk_is_private(path)))
        ok = disk_save(path, &file, SAVE_FOR_GOOD, problem);
    text_free(&file);
    links_free(&links);
    return ok;
}

const char *links_owner(const Links *links, const char token[TOKEN_LENGTH]) {
    const char *owner = NULL;
    for (int index = 0; index < links->tokens.count; index++)
        if (sodium_memcmp(links->tokens.at[index], token, TOKEN_LENGTH) == 0)
            owner = links->names.at[index];
    return owner;
}

void links_free(Links *links) {
    words_free(&links->names);
    words_free(&links->tokens);
}

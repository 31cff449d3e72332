#include "referee/league/store/links.h"

#include "referee/base/digest.h"
#include "referee/base/disk.h"
#include "referee/base/encoding.h"
#include "referee/base/memory.h"
#include "referee/base/quote.h"
#include "referee/league/store/names.h"

#include <errno.h>
#include <unistd.h>

bool starts_with_token(const char *text) {
    return strspn(text, "0123456789abcdef") == TOKEN_LENGTH;
}

bool sheet_save(const char *path, const Text *sheet, bool is_for_good, Problem *problem) {
    bool is_ascii = true;
    for (size_t at = 0; at < sheet->length; at++)
        is_ascii &= (unsigned char)sheet->at[at] < 0x80;
    SCOPED_TEXT marked = {0};
    text_printf(&marked, "%s%s", is_ascii ? "" : BYTE_ORDER_MARK, text_string(sheet));
    return disk_save(path, &marked, is_for_good ? SAVE_FOR_GOOD : SAVE_PRIVATE, problem);
}

static int find_column(const Words *cells, const char *title) {
    for (int index = 0; index < cells->count; index++)
        if (same_name(cells->at[index], title))
            return index;
    return -1;
}

static int score_heading(const Words *cells, const void *context) {
    (void)context;
    return find_column(cells, "name") >= 0 && find_column(cells, "path") >= 0;
}

static void add_tokens(Links *links, const char *name, const char *paths) {
    /* The organiser may have put the server's address in front. */
    for (const char *found = paths; (found = strstr(found, "u/")); found += 2) {
        SCOPED char *token = format_string("%.*s", TOKEN_LENGTH, found + 2);
        if (starts_with_token(token) && name[0] && words_find(&links->tokens, token) < 0) {
            words_adopt(&links->names, name_tidy(name));
            words_add(&links->tokens, token);
        }
    }
}

static bool read_links(Links *links, const char *path, Problem *problem) {
    if (access(path, F_OK) != 0 && errno == ENOENT)
        return true;
    Csv csv;
    bool ok = csv_read(&csv, path, score_heading, NULL, problem) &&
              (csv.count > 0 || csv.is_blank ||
               BAD_INPUT(problem, "%s: its heading is gone; make the first line: name,path", path));
    for (int row = 1; ok && row < csv.count; row++) {
        const Words *titles = &csv.rows[0].cells;
        const char *name = csv_cell(&csv.rows[row], find_column(titles, "name"));
        add_tokens(links, name, csv_cell(&csv.rows[row], find_column(titles, "path")));
        add_tokens(links, name, csv_cell(&csv.rows[row], find_column(titles, "other_paths")));
    }
    csv_free(&csv);
    return ok;
}

static void links_free(Links *links) {
    words_free(&links->names);
    words_free(&links->tokens);
    cJSON_Delete(links->owners);
    *links = (Links){0};
}

const char *links_owner(Links *links, const LeagueFolder *folder, const char token[TOKEN_LENGTH]) {
    uint64_t stamps[] = {disk_stamp(folder->links), disk_stamp(folder->owners)};
    if (memcmp(stamps, links->stamps, sizeof stamps) != 0) {
        Problem ignored; /* The league reports it. */
        links_free(links);
        links->owners = disk_load_json(folder->owners, &ignored);
        if (links->owners && read_links(links, folder->links, &ignored))
            memcpy(links->stamps, stamps, sizeof stamps);
    }
    const char *known = NULL;
    for (int index = 0; index < links->tokens.count; index++)
        if (sodium_memcmp(links->tokens.at[index], token, TOKEN_LENGTH) == 0)
            known = links->tokens.at[index];
    SCOPED char *digest = known ? digest_of(known) : NULL;
    const char *owner = digest ? json_text(links->owners, digest) : NULL;
    return owner;
}

static bool may_be_called(const Entrant *entrant, const char *name) {
    SCOPED char *tagged = format_string("%s (", name);
    bool is_called = same_name(entrant->key, name) || same_name(entrant_name(entrant), name) ||
                     starts_with(entrant->key, tagged);
    return is_called && !entrant->is_house;
}

/* How many entrants a row could belong to, and one of them. A token that no record has goes by its name. */
static int find_holder(const Entrants *entrants, const char *name, const char *digest, Entrant **holder) {
    for (int index = 0; index < entrants->count; index++)
        if (words_find(&entrants->at[index]->links, digest) >= 0) {
            *holder = entrants->at[index];
            return 1;
        }
    int count = 0;
    for (int index = 0; index < entrants->count; index++)
        if (may_be_called(entrants->at[index], name)) {
            count += count == 0 || entrant_as_joined(entrants->at[index]) != entrant_as_joined(*holder);
            *holder = entrants->at[index];
        }
    return count;
}

typedef struct {
    const char *name; /* For a row that is nobody's. */
    char token[TOKEN_LENGTH + 1];
    Entrant *holder;
} LinkRow;

/* A link that two people may have been sent is dropped, and each of them gets a new one. */
static LinkRow *lay_out_rows(const Links *old, Entrants *entrants, int *count) {
    LinkRow *rows = allocate((size_t)old->tokens.count + (size_t)entrants->count + 1, sizeof *rows);
    for (int index = 0; index < old->tokens.count; index++) {
        LinkRow row = {.name = old->names.at[index]};
        memcpy(row.token, old->tokens.at[index], sizeof row.token);
        SCOPED char *digest = digest_of(row.token);
        if (find_holder(entrants, row.name, digest, &row.holder) < 2)
            rows[(*count)++] = row;
    }
    for (int index = 0; index < entrants->count; index++) {
        Entrant *entrant = entrants->at[index];
        bool is_due = entrant->has_page;
        for (int row = 0; is_due && row < *count; row++)
            is_due = !rows[row].holder || entrant_as_joined(rows[row].holder) != entrant;
        words_free(&entrant->links);
        if (!is_due)
            continue;
        unsigned char bytes[TOKEN_LENGTH / 2];
        randombytes_buf(bytes, sizeof bytes);
        sodium_bin2hex(rows[*count].token, sizeof rows->token, bytes, sizeof bytes);
        rows[(*count)++].holder = entrant;
    }
    return rows;
}

static void add_cell(Text *out, bool is_wanted, const char *text) {
    if (is_wanted) {
        text_add_char(out, ',');
        quote_csv(out, text ? text : "");
    }
}

/* Two entrants who are joined keep both links, since either may be in use, but share the first one's row. */
static int row_shown_in(const LinkRow *rows, int row) {
    Entrant *holder = rows[row].holder;
    for (int first = 0; holder && first < row; first++)
        if (rows[first].holder && entrant_as_joined(rows[first].holder) == entrant_as_joined(holder))
            return rows[first].holder == holder ? row : first;
    return row;
}

static void write_rows(Text *out, const LinkRow *rows, int count, const Entrants *entrants, const char *url) {
    bool has_ids = false;
    bool has_emails = false;
    for (int index = 0; index < entrants->count; index++) {
        has_ids |= entrant_id(entrants->at[index]) != NULL;
        has_emails |= entrants->at[index]->listing && entrants->at[index]->listing->email;
    }
    bool has_others = false;
    SCOPED Text *others = allocate((size_t)count + 1, sizeof *others);
    for (int row = 0; row < count; row++) {
        Text *cell = &others[row_shown_in(rows, row)];
        if (cell != &others[row])
            text_printf(cell, "%su/%s/", cell->length ? " " : "", rows[row].token);
        has_others |= cell->length > 0;
    }
    text_printf(out, "name,path%s%s%s%s\n", url ? ",link" : "", has_ids ? ",id" : "",
                has_emails ? ",email" : "", has_others ? ",other_paths" : "");
    for (int row = 0; row < count; row++) {
        if (row_shown_in(rows, row) != row)
            continue;
        const Entrant *owner = rows[row].holder ? entrant_as_joined(rows[row].holder) : NULL;
        SCOPED char *link = format_string("%s%su/%s/", url ? url : "",
                                          url && has_extension(url, "/") ? "" : "/", rows[row].token);
        quote_csv(out, owner ? owner->sheet_name : rows[row].name);
        text_printf(out, ",u/%s/", rows[row].token);
        add_cell(out, url, link);
        add_cell(out, has_ids, owner ? entrant_id(owner) : NULL);
        add_cell(out, has_emails, owner && owner->listing ? owner->listing->email : NULL);
        add_cell(out, has_others, others[row].at);
        text_add_char(out, '\n');
        text_free(&others[row]);
    }
}

bool links_provide(const LeagueFolder *folder, Entrants *entrants, const char *url, Problem *problem) {
    Links old = {0};
    if (!read_links(&old, folder->links, problem)) {
        links_free(&old);
        return false;
    }
    int count = 0;
    SCOPED LinkRow *rows = lay_out_rows(&old, entrants, &count);
    cJSON *owners = cJSON_CreateObject();
    for (int row = 0; row < count; row++) {
        Entrant *holder = rows[row].holder;
        if (holder) {
            words_adopt(&holder->links, digest_of(rows[row].token));
            json_add_text(owners, holder->links.at[holder->links.count - 1], entrant_as_joined(holder)->key);
        }
    }
    SCOPED_TEXT sheet = {0};
    entrants_name_all(entrants);
    write_rows(&sheet, rows, count, entrants, url);
    bool ok = disk_save_json(folder->owners, owners, SAVE_PRIVATE, problem) &&
              entrants_save(entrants, folder->kept, problem) &&
              sheet_save(folder->links, &sheet, true, problem);
    links_free(&old);
    return ok;
}

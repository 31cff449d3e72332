#include "referee/roster/written.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"

#include <stdio.h>
#include <unistd.h>

enum { MOST_BYTES = 16 << 20 };

static bool hides_something(const Part *part) {
    return !same_hash(&part->hash, &part->stands_for);
}

static void set_down(Part *part, FileHash stands_for, bool is_built) {
    part->stands_for = stands_for;
    part->is_built = is_built;
    if (!hides_something(part))
        return;
    bool is_run = part->is_runnable || part->is_named || part->is_only_read;
    part->kind = is_built && is_run ? PART_PRODUCT : PART_DATA;
}

static bool could_write(const Part *part, const Part *before, Writer writer) {
    /* This is known for the build's by its look, and needs no ledger. */
    if (part->kind == PART_PRODUCT)
        return false;
    if (writer == BY_BUILD)
        return true;
    if (part->is_only_read || (before && before->is_built && part->kind != PART_DATA))
        return false;
    return part->kind == PART_DATA || (before ? hides_something(before) : writer == BY_BOT);
}

void written_settle(Parts *parts, const Parts *before, Writer writer, Words *relearned) {
    for (int index = 0; index < parts->count; index++) {
        Part *part = &parts->at[index];
        const Part *old = parts_find(before, part->path);
        if (old && same_hash(&old->hash, &part->hash)) {
            if (hides_something(old))
                set_down(part, old->stands_for, old->is_built);
        } else if (!hides_something(part) && could_write(part, old, writer)) {
            set_down(part, old ? old->stands_for : (FileHash){NO_FILE}, writer == BY_BUILD);
            if (relearned && old && !hides_something(old) && part->counts && !part_is_written(part))
                words_add(relearned, part->name);
        }
    }
}

void written_recall(Parts *parts, const Parts *ledger) {
    for (int index = 0; index < ledger->count; index++) {
        const Part *entry = &ledger->at[index];
        Part *part = parts_find(parts, entry->path);
        if (part && same_hash(&part->hash, &entry->hash))
            set_down(part, entry->stands_for, entry->is_built);
    }
}

static bool take_hash(FileHash *hash, char **line) {
    const char *word = strsep(line, " ");
    bool is_hash = word && (same_string(word, NO_FILE) ||
                            (strlen(word) == 16 && !word[strspn(word, "0123456789abcdef")]));
    if (is_hash)
        snprintf(hash->text, sizeof hash->text, "%s", word);
    return is_hash;
}

void ledger_parse(Parts *ledger, const char *text, const char *root) {
    char *lines = copy_string(text);
    char *rest = lines;
    for (char *line; (line = strsep(&rest, "\n"));) {
        Part entry = {0};
        if (!take_hash(&entry.hash, &line) || !take_hash(&entry.stands_for, &line))
            continue;
        entry.is_built = same_string(strsep(&line, " "), "build");
        if (!line || !line[0])
            continue;
        char *path = path_join(root, line);
        entry.name = copy_string(line);
        entry.path = path_real(path);
        free(path);
        APPEND(ledger->at, ledger->count, entry);
    }
    parts_sort(ledger);
    free(lines);
}

void ledger_read(Parts *ledger, const char *path, const char *root) {
    Text text = {0};
    tree_read_start(&text, path, MOST_BYTES);
    ledger_parse(ledger, text_string(&text), root);
    text_free(&text);
}

static void add_line(Text *out, const Part *part) {
    if (!strchr(part->name, '\n'))
        text_printf(out, "%s %s %s %s\n", part->hash.text, part->stands_for.text,
                    part->is_built ? "build" : "bot", part->name);
}

static void replace_file(const char *path, const Text *text) {
    char *folder = path_parent(path);
    char *fresh = path_join(folder, ".flip7-XXXXXX");
    int file = mkstemp(fresh);
    if (file >= 0) {
        bool is_whole = fchmod(file, 0644) == 0 && file_write_all(file, text->at, text->length);
        if (close(file) != 0 || !is_whole || rename(fresh, path) != 0)
            unlink(fresh);
    }
    free(fresh);
    free(folder);
}

void ledger_write(const Parts *ledger, const char *path) {
    Text text = {0};
    for (int index = 0; index < ledger->count; index++)
        add_line(&text, &ledger->at[index]);
    replace_file(path, &text);
    text_free(&text);
}

void ledger_update(const Parts *parts, const char *root) {
    char *path = path_join(root, WRITTEN_LEDGER);
    Parts ledger = {0};
    Text text = {0};
    ledger_read(&ledger, path, root);
    bool has_news = false;
    for (int index = 0; index < parts->count; index++) {
        const Part *part = &parts->at[index];
        const Part *entry = parts_find(&ledger, part->path);
        if (!hides_something(part))
            continue;
        has_news |= !entry || !same_hash(&entry->hash, &part->hash) ||
                    !same_hash(&entry->stands_for, &part->stands_for);
        add_line(&text, part);
    }
    for (int index = 0; index < ledger.count; index++)
        if (!parts_find(parts, ledger.at[index].path) && path_is_file(ledger.at[index].path))
            add_line(&text, &ledger.at[index]);
    if (has_news)
        replace_file(path, &text);
    text_free(&text);
    parts_free(&ledger);
    free(path);
}

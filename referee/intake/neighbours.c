#include "referee/intake/neighbours.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/intake/entry.h"
#include "referee/intake/language.h"

#include <ctype.h>

/* A word as common as "data" may be the name of a huge folder. Past these sizes, only the files in it that
 * are themselves mentioned are taken. */
enum { MOST_WHOLE_FILES = 1000, MOST_WHOLE_BYTES = 256 << 20 };

/* How much of a file is searched: a named one may be a compiled program, and a large neighbour is data. */
enum { NAMED_SEARCHED = 16 << 20, OTHER_SEARCHED = 1 << 20, LONGEST_PATH = 1024 };

static void add_once(Words *words, const char *path) {
    if (words->count <= MOST_NEIGHBOURS && words_find(words, path) < 0)
        words_add(words, path);
}

static void add_place(Neighbours *neighbours, const char *folder) {
    if (neighbours->needs_paths || words_find(&neighbours->places, folder) >= 0)
        return;
    words_add(&neighbours->places, folder);
    Words names = {0};
    tree_list(&names, folder);
    for (int index = 0; index < names.count; index++)
        words_adopt(&neighbours->candidates, path_join(folder, names.at[index]));
    words_free(&names);
}

typedef struct {
    Words paths;
    int64_t count, bytes;
} Whole;

static TreeStep add_to_whole(void *context, const char *path, const char *name, const struct stat *status) {
    (void)name;
    Whole *whole = context;
    if (entry_is_litter_on_disk(path))
        return TREE_SKIP;
    if (S_ISREG(status->st_mode) || S_ISLNK(status->st_mode))
        words_add(&whole->paths, path);
    whole->bytes += status->st_size;
    return ++whole->count <= MOST_WHOLE_FILES && whole->bytes <= MOST_WHOLE_BYTES ? TREE_ENTER : TREE_STOP;
}

static bool holds_a_bot(const Neighbours *neighbours, const char *folder) {
    bool holds = path_is_within(neighbours->dir, folder);
    for (int index = 0; !holds && index < neighbours->rivals->count; index++)
        holds = path_is_within(neighbours->rivals->at[index], folder);
    return holds;
}

static void take_folder(Neighbours *neighbours, const char *path, const char *real) {
    Whole whole = {0};
    if (!holds_a_bot(neighbours, real) && tree_walk(real, add_to_whole, &whole)) {
        if (!same_string(path, real))
            add_once(&neighbours->found, path);
        for (int index = 0; index < whole.paths.count; index++)
            add_once(&neighbours->found, whole.paths.at[index]);
    } else {
        add_place(neighbours, real);
    }
    words_free(&whole.paths);
}

/* All but the last part of `path` is real. */
static void take(Neighbours *neighbours, const char *path) {
    /* A script that runs in / mentions these as soon as it has a #! line. */
    static const char *const system[] = {"bin", "sbin", "lib*", "usr", "etc", "var",
                                         "run", "dev",  "proc", "sys", NULL};
    if (entry_is_litter_on_disk(path) || (!strchr(path + 1, '/') && name_matches(path, system)))
        return;
    char *real = path_real(path);
    bool is_rival = words_find(neighbours->rivals, real) >= 0;
    if (path_is_file(real))
        add_once(is_rival ? &neighbours->spared : &neighbours->found, path);
    else if (path_is_folder(real) && !is_rival)
        take_folder(neighbours, path, real);
    free(real);
}

static void take_path(Neighbours *neighbours, const char *folder, const char *written, size_t length) {
    char *relative = format_string("%.*s", (int)length, written);
    char *path = path_join(folder, relative);
    char *real = path_real(path);
    take(neighbours, real);
    free(real);
    free(path);
    free(relative);
}

static bool is_in_name(char byte) {
    return isalnum((unsigned char)byte) || byte & 0x80;
}

/* Takes each path in the text that starts with "..", as seen from `folder`, if it climbs out of `top`. */
static void take_climbing_paths(Neighbours *neighbours, const Text *text, const char *folder,
                                const char *top) {
    const char *start = text_string(text);
    const char *end = start + text->length;
    int depth = 0;
    for (const char *slash = top ? folder + strlen(top) : ""; *slash; slash++)
        depth += *slash == '/';
    for (const char *at = start; (at = memmem(at, (size_t)(end - at), "..", 2));) {
        size_t length = 0;
        while (at[length] && (is_in_name(at[length]) || strchr("./_-+", at[length])))
            length++;
        bool is_quoted = at > start && length == 2 && (at[2] == '"' || at[2] == '\'') && at[-1] == at[2];
        int climbs = is_quoted;
        while (starts_with(at + 3 * (size_t)climbs, "../"))
            climbs++;
        if (climbs > depth && length < LONGEST_PATH)
            take_path(neighbours, folder, at, length);
        at += length;
    }
}

static bool holds_word(const Text *text, const char *word, size_t length) {
    const char *start = text_string(text);
    const char *end = start + text->length;
    for (const char *at = start; (at = memmem(at, (size_t)(end - at), word, length)); at++)
        if ((at == start || !is_in_name(at[-1])) && !is_in_name(at[length]))
            return true;
    return false;
}

/* A compiled program may hold a name with nothing between it and the next. */
static bool holds_name(const Text *text, const char *name) {
    return strchr(name, '.') ? memmem(text_string(text), text->length, name, strlen(name)) != NULL
                             : holds_word(text, name, strlen(name));
}

static bool shares_stem(const char *name, const char *own_name) {
    const char *dot = strrchr(own_name + 1, '.');
    size_t length = dot ? (size_t)(dot - own_name) : strlen(own_name);
    return strncmp(name, own_name, length) == 0 && (name[length] == '.' || !name[length]);
}

/* `file` holds the text, and is NULL for a word of the command. A bare stem means the file beside it, if
 * there is one, and not one of that name elsewhere. */
static bool is_mentioned(const char *candidate, const Text *text, const char *file) {
    const char *name = strrchr(candidate, '/') + 1;
    const char *own_name = file ? strrchr(file, '/') + 1 : NULL;
    if (!(file && shares_stem(name, own_name)) && !holds_word(text, name, 1 + strcspn(name + 1, ".")))
        return holds_name(text, name);
    char *beside = file ? format_string("%.*s%s", (int)(own_name - file), file, name) : NULL;
    bool is_meant =
        !beside || same_string(beside, candidate) || !path_is_file(beside) || holds_name(text, name);
    free(beside);
    return is_meant;
}

/* Returns how many candidates there now are, all of which have been tried. */
static int take_mentioned(Neighbours *neighbours, int first, const Text *text, const char *file) {
    int index = first;
    for (; index < neighbours->candidates.count; index++)
        if (is_mentioned(neighbours->candidates.at[index], text, file))
            take(neighbours, neighbours->candidates.at[index]);
    return index;
}

void neighbours_add_named(Neighbours *neighbours, const char *path) {
    add_once(&neighbours->found, path);
}

void neighbours_add_word(Neighbours *neighbours, const char *word) {
    Text text = {0};
    text_add(&text, word);
    const char *value = strchr(word, '=') ? strchr(word, '=') + 1 : word;
    if (value[0] == '/')
        take_path(neighbours, NULL, value, strlen(value));
    take_climbing_paths(neighbours, &text, neighbours->dir, NULL);
    add_place(neighbours, neighbours->dir);
    take_mentioned(neighbours, 0, &text, NULL);
    text_free(&text);
}

void neighbours_add_outside(Neighbours *neighbours, const char *path, const char *top) {
    Text text = {0};
    char *folder = path_parent(path);
    tree_read_start(&text, path, OTHER_SEARCHED);
    take_climbing_paths(neighbours, &text, folder, top);
    text_free(&text);
    free(folder);
}

static int search(Neighbours *neighbours, const char *path, int tried) {
    Text text = {0};
    char *real = path_real(path);
    char *folder = path_parent(real);
    tree_read_start(&text, real, words_find(neighbours->rivals, real) >= 0 ? NAMED_SEARCHED : OTHER_SEARCHED);
    if (tried < 0 && text.length > 0) {
        add_place(neighbours, folder);
        take_climbing_paths(neighbours, &text, folder, NULL);
        take_climbing_paths(neighbours, &text, neighbours->dir, NULL);
    }
    tried = take_mentioned(neighbours, tried < 0 ? 0 : tried, &text, real);
    text_free(&text);
    free(folder);
    free(real);
    return tried;
}

/* A file is searched again whenever another has brought new candidates. */
void neighbours_follow(Neighbours *neighbours) {
    int *tried = allocate(MOST_NEIGHBOURS + 1, sizeof *tried);
    memset(tried, -1, (MOST_NEIGHBOURS + 1) * sizeof *tried);
    add_place(neighbours, neighbours->dir);
    for (bool has_searched = true; has_searched && neighbours->found.count <= MOST_NEIGHBOURS;) {
        has_searched = false;
        for (int index = 0; index < neighbours->found.count; index++)
            if (tried[index] < neighbours->candidates.count) {
                tried[index] = search(neighbours, neighbours->found.at[index], tried[index]);
                has_searched = true;
            }
    }
    free(tried);
}

void neighbours_free(Neighbours *neighbours) {
    words_free(&neighbours->found);
    words_free(&neighbours->spared);
    words_free(&neighbours->places);
    words_free(&neighbours->candidates);
}

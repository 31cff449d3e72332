#include "referee/intake/neighbours.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/intake/entry.h"
#include "referee/intake/language.h"

#include <ctype.h>
#include <stdint.h>

/* A word as common as "data" may be the name of a huge folder. Past these sizes, only the files in it that
 * are themselves mentioned are taken. */
enum { MOST_WHOLE_FILES = 1000, MOST_WHOLE_BYTES = 256 << 20 };

/* How much of a file is searched: a named one may be a compiled program, and a large neighbour is data. */
enum { NAMED_SEARCHED = 16 << 20, OTHER_SEARCHED = 1 << 20, LONGEST_PATH = 1024 };

static void add_once(Words *words, const char *path) {
    if (words->count <= MOST_NEIGHBOURS)
        words_add_once(words, path);
}

static void add_found(Neighbours *neighbours, const char *path) {
    add_once(&neighbours->found, path);
    /* One compiled class loads the next, but no other binary or data runs what it mentions. */
    if ((neighbours->leading && has_extension(path, neighbours->leading)) || has_extension(path, ".class"))
        add_once(&neighbours->leads, path);
}

typedef struct Candidate {
    char *path;
    bool is_far; /* Its folder is not beside the bot's code, so a bare stem does not find it. */
    bool is_taken;
} Candidate;

static void add_place(Neighbours *neighbours, const char *folder, bool is_far) {
    SCOPED char *key = format_string("%d%s", is_far, folder);
    SCOPED_WORDS names = {0};
    if (neighbours->needs_paths || words_find(&neighbours->places, key) >= 0)
        return;
    words_add(&neighbours->places, key);
    tree_list(&names, folder);
    for (int index = 0; index < names.count; index++)
        APPEND(neighbours->candidates, neighbours->candidate_count,
               ((Candidate){path_join(folder, names.at[index]), is_far, false}));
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

static void take_folder(Neighbours *neighbours, const char *path, const char *real, bool is_whole) {
    Whole whole = {0};
    if (words_find(&neighbours->wholes, path) >= 0)
        return;
    if (is_whole)
        words_add(&neighbours->wholes, path);
    if (is_whole && !holds_a_bot(neighbours, real) && tree_walk(real, add_to_whole, &whole)) {
        if (!same_string(path, real))
            add_once(&neighbours->found, path);
        for (int index = 0; index < whole.paths.count; index++)
            add_found(neighbours, whole.paths.at[index]);
    } else {
        add_place(neighbours, real, true);
    }
    words_free(&whole.paths);
}

/* All but the last part of `path` is real. */
static void take(Neighbours *neighbours, const char *path, bool is_whole) {
    /* A script that runs in / mentions these as soon as it has a #! line. */
    static const char *const system[] = {"bin", "sbin", "lib*", "usr", "etc", "var",
                                         "run", "dev",  "proc", "sys", NULL};
    if (entry_is_litter_on_disk(path) || (!strchr(path + 1, '/') && name_matches(path, system)))
        return;
    SCOPED char *real = path_real(path);
    bool is_rival = words_find(neighbours->rivals, real) >= 0;
    if (path_is_file(real) && is_rival)
        add_once(&neighbours->spared, path);
    else if (path_is_file(real))
        add_found(neighbours, path);
    else if (path_is_folder(real) && !is_rival)
        take_folder(neighbours, path, real, is_whole);
}

static void take_path(Neighbours *neighbours, const char *folder, const char *written, size_t length) {
    SCOPED char *relative = format_string("%.*s", (int)length, written);
    SCOPED char *real = path_real_from(folder, relative);
    /* A script may reach the folder above it so, and go on from there by name. */
    if (!path_is_folder(real) || !holds_a_bot(neighbours, real))
        take(neighbours, real, true);
    else if (neighbours->may_climb)
        add_place(neighbours, real, false);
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

enum { FILTER_BITS = 1 << 18 };

/* A file that is being searched, or a word of the command. */
typedef struct {
    Text text;
    const char *path; /* NULL for a word. */
    bool is_named, is_code, is_binary;
    uint8_t words[FILTER_BITS / 8]; /* A Bloom filter, which spares most candidates a pass over the text. */
} Searched;

/* Hashes the word that starts here, and moves past it. */
static uint32_t hash_word(const char **next) {
    uint32_t hash = 2166136261U;
    for (; is_in_name(**next); ++*next)
        hash = (hash ^ (unsigned char)**next) * 16777619U;
    return hash % FILTER_BITS;
}

static void index_words(Searched *searched) {
    const char *start = text_string(&searched->text);
    FOR_EACH (const char, next, start, searched->text.length) {
        uint32_t bit = hash_word(&next);
        searched->words[bit / 8] |= (uint8_t)(1U << bit % 8);
    }
    searched->is_binary = strlen(start) < searched->text.length;
    searched->is_code = !searched->path || (is_source_name(searched->path) && !searched->is_binary) ||
                        starts_with(start, "#!");
}

static bool may_hold(const Searched *searched, const char *name) {
    while (*name && !is_in_name(*name))
        name++;
    uint32_t bit = hash_word(&name);
    return searched->words[bit / 8] >> bit % 8 & 1;
}

static bool holds_word(const Searched *searched, const char *word, size_t length) {
    const char *start = text_string(&searched->text);
    const char *end = start + searched->text.length;
    for (const char *at = may_hold(searched, word) ? start : end;
         (at = memmem(at, (size_t)(end - at), word, length)); at++)
        if ((at == start || !is_in_name(at[-1])) && !is_in_name(at[length]))
            return true;
    return false;
}

/* A compiled program may hold a name with nothing between it and the next. */
static bool holds_between(const Searched *searched, const char *before, const char *name, const char *after) {
    SCOPED char *wanted =
        searched->is_binary || may_hold(searched, name) ? format_string("%s%s%s", before, name, after) : NULL;
    return wanted && memmem(text_string(&searched->text), searched->text.length, wanted, strlen(wanted));
}

static bool holds_name(const Searched *searched, const char *name) {
    return strchr(name, '.') ? holds_between(searched, "", name, "")
                             : holds_word(searched, name, strlen(name));
}

static bool is_quoted(const Searched *searched, const char *name) {
    return holds_between(searched, "'", name, "'") || holds_between(searched, "\"", name, "\"");
}

static bool shares_stem(const char *name, const char *own_name) {
    const char *dot = strrchr(own_name + 1, '.');
    size_t length = dot ? (size_t)(dot - own_name) : strlen(own_name);
    return strncmp(name, own_name, length) == 0 && (name[length] == '.' || !name[length]);
}

static bool is_beside(const char *path, const char *other) {
    size_t length = (size_t)(strrchr(other, '/') - other) + 1;
    return strncmp(path, other, length) == 0 && !strchr(path + length, '/');
}

/* A bare stem means the file beside the one that is searched, if there is one, and not one of that name
 * elsewhere. */
static bool is_mentioned(const Candidate *candidate, const Searched *searched) {
    const char *name = strrchr(candidate->path, '/') + 1;
    const char *own_name = searched->path ? strrchr(searched->path, '/') + 1 : NULL;
    size_t stem_length = 1 + strcspn(name + 1, ".");
    if (holds_name(searched, name) || (searched->is_binary && holds_between(searched, "", name, "/")))
        return true;
    if (!(own_name && !candidate->is_far && shares_stem(name, own_name)) &&
        !holds_word(searched, name, stem_length))
        return false;
    SCOPED char *other = candidate->is_far ? format_string("/%.*s", (int)stem_length, name)
                         : own_name
                             ? format_string("%.*s%s", (int)(own_name - searched->path), searched->path, name)
                             : NULL;
    return candidate->is_far ? holds_between(searched, "/", other + 1, "")
                             : !other || same_string(other, candidate->path) || !path_is_file(other);
}

/* Its extension, or "" if it has none. */
static const char *kind_of(const Searched *searched) {
    const char *dot = searched->path ? strrchr(strrchr(searched->path, '/'), '.') : NULL;
    return dot ? dot : "";
}

/* Whether it holds code of that kind, or the code goes on to name something in it, as in `import nets.small`.
 */
static bool is_package(const char *folder, const Searched *searched) {
    SCOPED_WORDS names = {0};
    tree_list(&names, folder);
    bool is_package = false;
    for (int index = 0; !is_package && index < names.count; index++) {
        SCOPED char *member = format_string(".%s", names.at[index]);
        is_package = has_extension(member, kind_of(searched)) ||
                     holds_between(searched, "", strrchr(folder, '/') + 1, member);
    }
    return is_package;
}

/* In a project's folder nearly every word is the name of something, and one mention would lead to all the
 * rest. So a folder is taken whole only by code that quotes its name or could import it. And a bare stem
 * leads on only to nearby code of the same kind. */
static void consider(Neighbours *neighbours, int index, const Searched *searched) {
    Candidate candidate = neighbours->candidates[index];
    const char *name = strrchr(candidate.path, '/') + 1;
    if (candidate.is_taken || !is_mentioned(&candidate, searched))
        return;
    bool is_near = !candidate.is_far && (!searched->path || is_beside(candidate.path, searched->path));
    for (int bot = 0; !candidate.is_far && bot < neighbours->named_count; bot++)
        is_near |= is_beside(candidate.path, neighbours->found.at[bot]);
    bool is_folder = path_is_folder(candidate.path);
    bool is_spelled_out =
        is_quoted(searched, name) ||
        (is_folder ? holds_between(searched, "'", name, "/") || holds_between(searched, "\"", name, "/")
                   : strchr(name, '.') && holds_name(searched, name));
    SCOPED char *here = path_join(neighbours->dir, name);
    bool may_import = is_near || (!candidate.is_far && !same_string(here, candidate.path));
    bool is_imported = may_import && (!is_folder || is_package(candidate.path, searched));
    bool is_whole = !is_folder || (searched->is_code && (is_spelled_out || is_imported));
    bool leads_on = searched->is_code &&
                    (is_imported || (is_spelled_out && (searched->is_named || (may_import && !is_folder))));
    neighbours->leading = !leads_on ? NULL : is_spelled_out && !is_folder ? "" : kind_of(searched);
    neighbours->candidates[index].is_taken =
        is_whole && neighbours->leading && (is_folder || has_extension(name, neighbours->leading));
    if (is_whole || holds_between(searched, "", name, "/"))
        take(neighbours, candidate.path, is_whole);
}

void neighbours_add_named(Neighbours *neighbours, const char *path) {
    neighbours->leading = "";
    add_found(neighbours, path);
    neighbours->named_count = neighbours->found.count;
}

void neighbours_add_word(Neighbours *neighbours, const char *word) {
    Searched searched = {.is_named = true};
    text_add(&searched.text, word);
    index_words(&searched);
    neighbours->leading = "";
    const char *value = strchr(word, '=') ? strchr(word, '=') + 1 : word;
    if (value[0] == '/')
        take_path(neighbours, NULL, value, strlen(value));
    take_climbing_paths(neighbours, &searched.text, neighbours->dir, NULL);
    add_place(neighbours, neighbours->dir, false);
    for (int index = 0; index < neighbours->candidate_count; index++)
        consider(neighbours, index, &searched);
    text_free(&searched.text);
}

void neighbours_add_outside(Neighbours *neighbours, const char *path, const char *top) {
    SCOPED_TEXT text = {0};
    SCOPED char *folder = path_parent(path);
    tree_read_start(&text, path, OTHER_SEARCHED);
    take_climbing_paths(neighbours, &text, folder, top);
}

/* Goes on from candidate number `tried`, which is -1 the first time. Returns how many there now are. */
static int search(Neighbours *neighbours, int file, int tried) {
    SCOPED char *real = path_real(neighbours->leads.at[file]);
    SCOPED char *folder = path_parent(real);
    bool is_named = file < neighbours->named_count;
    Searched searched = {.path = real, .is_named = is_named};
    tree_read_start(&searched.text, real, is_named ? NAMED_SEARCHED : OTHER_SEARCHED);
    index_words(&searched);
    neighbours->leading = searched.is_code ? kind_of(&searched) : NULL;
    neighbours->may_climb = is_named && searched.is_code;
    if (tried < 0 && (is_named || searched.is_code || has_extension(real, ".class")))
        add_place(neighbours, folder, false);
    if (tried < 0)
        take_climbing_paths(neighbours, &searched.text, folder, NULL);
    if (tried < 0 && is_named)
        take_climbing_paths(neighbours, &searched.text, neighbours->dir, NULL);
    for (int index = tried < 0 ? 0 : tried; index < neighbours->candidate_count; index++)
        consider(neighbours, index, &searched);
    text_free(&searched.text);
    return neighbours->candidate_count;
}

/* A file is searched again whenever another has brought new candidates. */
void neighbours_follow(Neighbours *neighbours) {
    SCOPED int *tried = allocate(MOST_NEIGHBOURS + 1, sizeof *tried);
    memset(tried, -1, (MOST_NEIGHBOURS + 1) * sizeof *tried);
    add_place(neighbours, neighbours->dir, false);
    for (bool has_searched = true; has_searched && neighbours->found.count <= MOST_NEIGHBOURS;) {
        has_searched = false;
        for (int index = 0; index < neighbours->leads.count && neighbours->found.count <= MOST_NEIGHBOURS;
             index++)
            if (tried[index] < neighbours->candidate_count) {
                tried[index] = search(neighbours, index, tried[index]);
                has_searched = true;
            }
    }
}

void neighbours_free(Neighbours *neighbours) {
    words_free(&neighbours->found);
    words_free(&neighbours->spared);
    words_free(&neighbours->places);
    words_free(&neighbours->wholes);
    words_free(&neighbours->leads);
    for (int index = 0; index < neighbours->candidate_count; index++)
        free(neighbours->candidates[index].path);
    free(neighbours->candidates);
}

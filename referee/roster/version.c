/* A version covers a bot's arguments, its env and its files, but no path: a moved bot stays the same.
 *
 * Resumes and pooled standings compare versions across releases, so what is hashed here must never change.
 * Release 1 hashed the files that the command names, or else all that `files` matches, as they then were.
 * That is the former version. Today's hashes the same things in the same way, less what was written and plus
 * what release 1 missed, so for most bots the two are equal. */
#include "referee/roster/version.h"

#include "referee/base/digest.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/intake/language.h"
#include "referee/roster/bundled.h"
#include "referee/roster/file_role.h"

typedef enum { FORMER, CURRENT, LIKENESS } Scheme;

static const Part *find_part(const Bot *entrant, const char *word) {
    char *path = path_join(entrant->dir, word);
    char *real = path_real(path);
    const Part *part = parts_find(&entrant->code->parts, real);
    free(real);
    free(path);
    return part;
}

/* What the part adds to a version, or NULL for nothing. */
static const char *counted_hash(const Part *part) {
    if (part->kind == PART_PRODUCT)
        return part->is_pinned ? part->hash.text : NULL;
    return part->counts && !part_is_written(part) ? part->stands_for.text : NULL;
}

static bool add_argument(Digest *digest, const Bot *entrant, const char *word, Scheme scheme,
                         Problem *problem) {
    char *path = path_join(entrant->dir, word);
    const Part *part = word[0] ? find_part(entrant, word) : NULL;
    bool is_file = part || path_is_file(path);
    bool is_made = part && scheme != FORMER && (part->kind == PART_PRODUCT || part_is_written(part));
    bool ok = true;
    if (is_file && !is_made && (entrant->files.count == 0 || scheme == LIKENESS)) {
        FileHash hash = !part ? (FileHash){NO_FILE} : scheme == FORMER ? part->hash : part->stands_for;
        ok = part || file_hash(&hash, path, false, problem);
        digest_add(digest, "file");
        digest_add(digest, hash.text);
    } else {
        /* A bot's notes count as they did before they were there: as the word that was given. */
        bool is_path = word[0] && (is_file || path_is_folder(path)) && !(is_made && part->kind == PART_DATA);
        char *base = path_base(word);
        digest_add(digest, "word");
        digest_add(digest, is_path ? base : word);
        free(base);
    }
    free(path);
    return ok;
}

static void add_sorted(Digest *digest, const char *label, Words *words) {
    words_sort(words);
    for (int index = 0; index < words->count; index++) {
        digest_add(digest, label);
        digest_add(digest, words->at[index]);
    }
    words_free(words);
}

static void add_listed(Digest *digest, const Bot *entrant, Scheme scheme) {
    const Code *code = entrant->code;
    for (int index = 0; index < code->listed.count; index++) {
        const Part *part = find_part(entrant, code->listed.at[index]);
        const char *hash = scheme == FORMER ? code->listed_hashes.at[index]
                           : part           ? counted_hash(part)
                                            : NULL;
        if (hash) {
            digest_add(digest, code->listed.at[index]);
            digest_add(digest, hash);
        }
    }
}

/* The files that the command does not name, and how they are built. */
static void add_unnamed(Digest *digest, const Bot *entrant, Scheme scheme) {
    const Parts *parts = &entrant->code->parts;
    Words lines = {0};
    for (int index = 0; index < parts->count; index++) {
        const Part *part = &parts->at[index];
        const char *hash =
            scheme == LIKENESS && part->kind == PART_CODE ? part->hash.text : counted_hash(part);
        const char *name = part->name[0] == '/' ? strrchr(part->name, '/') : part->name;
        if (hash && !part->is_named && !(scheme == LIKENESS && same_string(name, "bot.json")))
            words_adopt(&lines, format_string("%s %s", hash, scheme == LIKENESS ? "" : name));
    }
    add_sorted(digest, "part", &lines);
    for (int index = 0; index < entrant->build.count; index++) {
        const char *word = entrant->build.at[index];
        digest_add(digest, "build");
        digest_add(digest, scheme == LIKENESS && find_part(entrant, word) ? "" : word);
    }
}

/* The caller frees it. NULL if a file cannot be read. */
static char *find_digest(const Bot *entrant, Scheme scheme, Problem *problem) {
    Digest digest;
    digest_start(&digest);
    if (entrant->is_bundled) {
        char *play = format_string("bundled %s", bundled_find(entrant->command.at[0])->play_since);
        digest_add(&digest, play);
        digest_add(&digest, entrant->command.at[0]);
        free(play);
    }
    bool ok = true;
    int first = entrant->is_bundled || is_interpreter(entrant->argv.at[0]);
    for (int index = first; ok && index < entrant->argv.count; index++)
        ok = add_argument(&digest, entrant, entrant->argv.at[index], scheme, problem);
    Words env = {0};
    words_extend(&env, &entrant->env, 0);
    add_sorted(&digest, "env", &env);
    if (entrant->files.count > 0 && scheme != LIKENESS)
        add_listed(&digest, entrant, scheme);
    else if (scheme != FORMER && !entrant->is_bundled)
        add_unnamed(&digest, entrant, scheme);
    return ok ? digest_finish(&digest) : NULL;
}

static bool holds_text(const char *path, const char *text) {
    Text bytes = {0};
    tree_read_start(&bytes, path, (size_t)KEPT_MOST_MB << 20);
    bool holds = memmem(text_string(&bytes), bytes.length, text, strlen(text)) != NULL;
    text_free(&bytes);
    return holds;
}

/* A native program stands alone but for its libraries. Under an interpreter, all that was built may be run.
 */
static char *find_program(const Bot *entrant) {
    const Parts *parts = &entrant->code->parts;
    const Part *main = find_part(entrant, entrant->argv.at[0]);
    bool is_native = main && file_role(main->path) == ROLE_PROGRAM;
    /* A compiler may write the folder's path into it, and that of our own copy is never the same twice. */
    if (is_native && entrant->is_private && holds_text(main->path, entrant->dir))
        return NULL;
    Words hashes = {0};
    for (int index = 0; index < parts->count; index++) {
        const Part *part = &parts->at[index];
        bool is_run = part->is_named ||
                      (part->kind == PART_PRODUCT && (!is_native || file_role(part->path) == ROLE_LIBRARY));
        if (is_run && part->kind != PART_DATA && !counted_hash(part))
            words_add(&hashes, part->hash.text);
    }
    if (hashes.count == 0)
        return NULL;
    Digest digest;
    digest_start(&digest);
    add_sorted(&digest, "program", &hashes);
    return digest_finish(&digest);
}

/* Where no source is in sight, what the build made is all there is to go by. */
static bool has_only_products(const Parts *parts) {
    bool has_product = false;
    for (int index = 0; index < parts->count; index++) {
        if (parts->at[index].is_runnable && counted_hash(&parts->at[index]))
            return false;
        has_product |= parts->at[index].kind == PART_PRODUCT;
    }
    return has_product;
}

bool bot_find_version(Bot *entrant, Problem *problem) {
    char **digests[] = {&entrant->former_version, &entrant->version, &entrant->likeness};
    bool is_opaque = has_only_products(&entrant->code->parts);
    for (int scheme = FORMER; scheme <= LIKENESS; scheme++) {
        free(*digests[scheme]);
        *digests[scheme] = find_digest(entrant, is_opaque ? FORMER : (Scheme)scheme, problem);
        if (!*digests[scheme])
            return false;
    }
    if (same_string(entrant->former_version, entrant->version)) {
        free(entrant->former_version);
        entrant->former_version = NULL;
    }
    free(entrant->program);
    entrant->program = find_program(entrant);
    return true;
}

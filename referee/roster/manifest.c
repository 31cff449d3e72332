#include "referee/roster/manifest.h"

#include "referee/base/digest.h"
#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/base/tree.h"
#include "referee/intake/entry.h"
#include "referee/intake/neighbours.h"

#include <inttypes.h>
#include <unistd.h>

enum { MOST_ITEMS = 100000, MOST_SAVED_BYTES = 256 << 20 };

/* With what the command leads to, before any file is searched. */
static Neighbours start_neighbours(const Scope *scope) {
    Neighbours neighbours = {.dir = scope->dir, .rivals = &scope->rivals, .needs_paths = scope->is_folder};
    for (int index = 0; index < scope->named.count; index++)
        neighbours_add_named(&neighbours, scope->named.at[index]);
    for (int index = 0; index < scope->words.count && !scope->is_confined; index++)
        neighbours_add_word(&neighbours, scope->words.at[index]);
    return neighbours;
}

char *scope_key(const Scope *scope) {
    Neighbours neighbours = start_neighbours(scope);
    Digest digest;
    digest_start(&digest);
    digest_add(&digest, scope->dir);
    digest_add_number(&digest, scope->is_folder + 2 * scope->is_sandboxed);
    digest_add_words(&digest, &neighbours.found);
    bool has_files = scope->is_folder || neighbours.found.count > 0;
    neighbours_free(&neighbours);
    return has_files ? digest_finish(&digest) : NULL;
}

void scope_free(Scope *scope) {
    free(scope->dir);
    free(scope->root);
    free(scope->home);
    free(scope->source);
    free(scope->top);
    words_free(&scope->named);
    words_free(&scope->words);
    words_free(&scope->globs);
    words_free(&scope->rivals);
    *scope = (Scope){0};
}

void manifest_add(Manifest *manifest, Item item) {
    APPEND(manifest->at, manifest->count, item);
}

static void item_free(Item *item) {
    free(item->path);
    free(item->source);
    free(item->label);
}

static int compare_paths(const void *left, const void *right) {
    return strcmp(((const Item *)left)->path, ((const Item *)right)->path);
}

static int compare_places(const void *left, const void *right) {
    const Item *first = *(const Item *const *)left;
    const Item *second = *(const Item *const *)right;
    int order = compare_paths(first, second);
    return order ? order : first < second ? -1 : 1;
}

void manifest_sort(Manifest *manifest) {
    Manifest sorted = {.listed = manifest->listed};
    SCOPED Item **order = allocate((size_t)manifest->count + 1, sizeof(Item *));
    for (int index = 0; index < manifest->count; index++)
        order[index] = &manifest->at[index];
    qsort(order, (size_t)manifest->count, sizeof(Item *), compare_places);
    for (int index = 0; index < manifest->count; index++)
        if (index + 1 < manifest->count && compare_paths(order[index], order[index + 1]) == 0)
            item_free(order[index]);
        else
            manifest_add(&sorted, *order[index]);
    free(manifest->at);
    *manifest = sorted;
}

Item *manifest_find(const Manifest *manifest, const char *path) {
    Item wanted = {.path = (char *)path};
    return manifest->count
               ? bsearch(&wanted, manifest->at, (size_t)manifest->count, sizeof wanted, compare_paths)
               : NULL;
}

const Item *manifest_find_word(const Manifest *manifest, const char *dir, const char *word) {
    SCOPED char *real = path_real_from(dir, word);
    return word[0] ? manifest_find(manifest, real) : NULL;
}

void manifest_free(Manifest *manifest) {
    for (int index = 0; index < manifest->count; index++)
        item_free(&manifest->at[index]);
    free(manifest->at);
    words_free(&manifest->listed);
    *manifest = (Manifest){0};
}

static bool add_matches(Words *matches, const char *folder, const char *pattern, Problem *problem) {
    int before = matches->count;
    bool is_bounded = path_glob(matches, folder, pattern);
    for (int index = before; is_bounded && index < matches->count; index++) {
        SCOPED char *real = path_real_from(folder, matches->at[index]);
        bool is_inside = path_is_within(real, folder);
        if (is_inside && path_is_folder(real)) {
            SCOPED_WORDS inner = {0};
            is_bounded = path_glob(&inner, real, "*");
            for (int each = 0; each < inner.count; each++)
                words_adopt(matches, path_join(matches->at[index], inner.at[each]));
        }
        if (!is_inside)
            return BAD_INPUT(problem, "files: %s leads outside the bot's folder; move it inside",
                             matches->at[index]);
        is_bounded &= matches->count <= MOST_GLOBBED;
    }
    return is_bounded ||
           BAD_INPUT(problem, "files: more than %d files match; narrow %s", MOST_GLOBBED, pattern);
}

/* A wildcard takes no litter, though a pattern may ask for it by name. */
static bool is_wanted(const char *name, const Scope *scope) {
    SCOPED char *path = path_join(scope->dir, name);
    const char *relative = path + strlen(path) - strlen(name);
    bool is_wanted = path_is_file(path);
    for (char *slash = path + strlen(path); slash > relative; slash = strrchr(path, '/')) {
        *slash = '\0';
        bool is_asked = false;
        for (int index = 0; index < scope->globs.count; index++)
            is_asked |= starts_with(scope->globs.at[index], relative);
        is_wanted &= is_asked || !entry_is_litter_on_disk(path);
    }
    return is_wanted;
}

static bool find_listed(Words *names, const Scope *scope, Problem *problem) {
    SCOPED_WORDS matches = {0};
    bool ok = true;
    for (int index = 0; ok && index < scope->globs.count; index++)
        ok = add_matches(&matches, scope->dir, scope->globs.at[index], problem);
    words_sort(&matches);
    for (int index = 0; ok && index < matches.count; index++)
        if (is_wanted(matches.at[index], scope) &&
            (index == 0 || !same_string(matches.at[index], matches.at[index - 1])))
            words_add(names, matches.at[index]);
    return ok;
}

typedef struct {
    Manifest *manifest;
    const Scope *scope;
    bool counts;        /* Whether what is being added does. */
    const char *prefix; /* The label of the link that led outside, or NULL. */
    Words walked;
    Words at_home; /* The neighbours of a lone source file, where it lies. */
} Listing;

static void add_path(Listing *listing, const char *path, const char *outside_label);

static TreeStep add_walked(void *context, const char *path, const char *name, const struct stat *status) {
    Listing *listing = context;
    if (entry_is_litter_on_disk(path))
        return TREE_SKIP;
    SCOPED char *label = listing->prefix ? path_join(listing->prefix, name) : NULL;
    if (S_ISDIR(status->st_mode))
        manifest_add(listing->manifest, (Item){ITEM_FOLDER, .path = copy_string(path)});
    else
        add_path(listing, path, label);
    return listing->manifest->count <= MOST_ITEMS ? TREE_ENTER : TREE_STOP;
}

/* A lone source file is unpacked with its neighbours before the run's other bots are known. */
static bool came_by_a_rival(const Listing *listing, const char *name) {
    SCOPED char *path = listing->scope->source ? path_join(listing->scope->home, name) : NULL;
    return path && path_is_file(path) && words_find(&listing->at_home, path) < 0;
}

static void find_neighbours_at_home(Listing *listing) {
    Neighbours neighbours = {.dir = listing->scope->home, .rivals = &listing->scope->rivals};
    neighbours_add_named(&neighbours, listing->scope->source);
    neighbours_follow(&neighbours);
    words_extend(&listing->at_home, &neighbours.found, 0);
    neighbours_free(&neighbours);
}

/* A file outside all that was handed in is known by the link that leads to it, or else by its last name. */
static char *label_of(const Listing *listing, const char *path, const char *outside_label) {
    const Scope *scope = listing->scope;
    if (!listing->counts)
        return NULL;
    if (!path_is_within(path, scope->top))
        return copy_string(outside_label ? outside_label : strrchr(path, '/'));
    if (!path_is_within(path, scope->root))
        return format_string("..%s", path + strlen(scope->top));
    const char *name = path + strlen(scope->root);
    name += name[0] == '/';
    return came_by_a_rival(listing, name) ? NULL : copy_string(name);
}

static void add_link(Listing *listing, const char *path, const char *real, const char *outside_label) {
    const Scope *scope = listing->scope;
    bool is_inside = path_is_within(real, scope->top);
    SCOPED char *label = label_of(listing, path, outside_label);
    Item link = {ITEM_LINK, .path = copy_string(path), .source = copy_string(real)};
    /* Inside the folder its target counts anyway, and what matters is which that is. */
    if (is_inside && label) {
        SCOPED char *hash = digest_of(real + strlen(scope->top));
        memcpy(link.hash, hash, sizeof link.hash);
        link.label = copy_string(label);
    }
    manifest_add(listing->manifest, link);
    bool may_follow = is_inside || !scope->is_confined;
    if (may_follow && path_is_file(real)) {
        add_path(listing, real, label);
    } else if (may_follow && !is_inside && !path_is_within(scope->root, real) &&
               words_find(&listing->walked, real) < 0) {
        const char *prefix = listing->prefix;
        words_add(&listing->walked, real);
        listing->prefix = label;
        manifest_add(listing->manifest, (Item){ITEM_FOLDER, .path = copy_string(real)});
        tree_walk(real, add_walked, listing);
        listing->prefix = prefix;
    }
}

/* A file that cannot be read here cannot be read by the bot either. */
static void add_path(Listing *listing, const char *path, const char *outside_label) {
    struct stat status;
    SCOPED char *real = access(path, R_OK) == 0 ? path_real(path) : NULL;
    if (real && !same_string(real, path))
        add_link(listing, path, real, outside_label);
    else if (real && stat(path, &status) == 0 && S_ISREG(status.st_mode))
        manifest_add(listing->manifest, (Item){ITEM_FILE, .path = copy_string(path),
                                               .label = label_of(listing, path, outside_label)});
}

static void add_paths(Listing *listing, const Words *paths, bool counts) {
    listing->counts = counts;
    for (int index = 0; index < paths->count; index++)
        add_path(listing, paths->at[index], NULL);
}

static void add_folder(Listing *listing, Neighbours *neighbours) {
    const Scope *scope = listing->scope;
    Manifest *manifest = listing->manifest;
    listing->counts = scope->globs.count == 0;
    /* What the command names is copied in any case, since Python looks for modules beside a script's real
     * self. */
    for (int index = 0; index < scope->named.count && !scope->has_build; index++)
        if (path_is_within(scope->named.at[index], scope->root))
            add_path(listing, scope->named.at[index], NULL);
    if (listing->counts || scope->has_build)
        tree_walk(scope->top, add_walked, listing);
    listing->counts = true;
    for (int index = 0; index < manifest->listed.count; index++) {
        SCOPED char *real = path_real_from(scope->root, manifest->listed.at[index]);
        add_path(listing, real, NULL);
    }
    if (scope->is_confined)
        return;
    for (int index = 0; index < manifest->count; index++)
        if (manifest->at[index].kind == ITEM_FILE && manifest->at[index].label &&
            path_is_within(manifest->at[index].path, scope->root))
            neighbours_add_outside(neighbours, manifest->at[index].path, scope->top);
    for (int index = 0; index < neighbours->found.count; index++)
        if (!path_is_within(neighbours->found.at[index], scope->top))
            add_path(listing, neighbours->found.at[index], NULL);
}

static void add_parents(Manifest *manifest, const char *dir) {
    manifest_add(manifest, (Item){ITEM_FOLDER, .path = copy_string(dir)});
    manifest_sort(manifest);
    for (int index = 0, sorted = manifest->count; index < manifest->count; index++) {
        SCOPED char *parent = path_parent(manifest->at[index].path);
        if (!same_string(manifest->at[index].path, "/") &&
            !manifest_find(&(Manifest){manifest->at, .count = sorted}, parent))
            manifest_add(manifest, (Item){ITEM_FOLDER, .path = copy_string(parent)});
    }
    manifest_sort(manifest);
}

static bool measure(Item *item, const Manifest *known, Problem *problem) {
    struct stat status;
    if (stat(item->path, &status) != 0)
        return FILE_FAILED(problem, "read", item->path);
    item->stamp = tree_stamp(&status);
    /* Some file systems keep dates only to the second or two. */
    item->is_fresh = tree_changed(&status) % SECOND == 0 && time(NULL) - status.st_ctime <= 2;
    const Item *before = manifest_find(known, item->path);
    if (!before || before->stamp != item->stamp || before->is_fresh || !before->hash[0])
        return file_hash(item->hash, item->path, problem);
    memcpy(item->hash, before->hash, sizeof item->hash);
    return true;
}

bool manifest_make(Manifest *manifest, const Scope *scope, const Manifest *known, Problem *problem) {
    Listing listing = {.manifest = manifest, .scope = scope};
    Neighbours neighbours = start_neighbours(scope);
    if (scope->source)
        find_neighbours_at_home(&listing);
    bool ok = find_listed(&manifest->listed, scope, problem);
    if (ok && scope->is_folder) {
        add_folder(&listing, &neighbours);
    } else if (ok) {
        neighbours_follow(&neighbours);
        add_paths(&listing, &neighbours.spared, false);
        add_paths(&listing, &neighbours.found, true);
    }
    if (ok && neighbours.found.count > MOST_NEIGHBOURS)
        ok = BAD_INPUT(problem, "it mentions more than %d files around it; give it a folder of its own",
                       MOST_NEIGHBOURS);
    if (ok && manifest->count > MOST_ITEMS)
        ok = BAD_INPUT(problem, "its folder holds more than %d files; give it a folder of its own",
                       MOST_ITEMS);
    neighbours_free(&neighbours);
    words_free(&listing.walked);
    words_free(&listing.at_home);
    add_parents(manifest, scope->dir);
    for (Item *item = manifest->at; ok && item < manifest->at + manifest->count; item++)
        if (item->kind == ITEM_FILE)
            ok = measure(item, known, problem);
    return ok;
}

static const char *find_changed(const Manifest *one, const Manifest *other) {
    FOR_EACH (const Item, item, one->at, one->count) {
        const Item *twin = item->label ? manifest_find(other, item->path) : item;
        if (!twin || !same_string(twin->hash, item->hash) || !same_string(twin->source, item->source))
            return item->path;
    }
    return NULL;
}

const char *manifest_difference(const Manifest *before, const Manifest *after) {
    const char *path = find_changed(before, after);
    return path ? path : find_changed(after, before);
}

/* A record is "STAMP COPY_STAMP HASH PATH" and a NUL. */
bool manifest_save(const Manifest *manifest, const char *path, Problem *problem) {
    SCOPED_TEXT text = {0};
    FOR_EACH (const Item, item, manifest->at, manifest->count)
        if (item->kind != ITEM_LINK) {
            text_printf(&text, "%" PRIx64 " %" PRIx64 " %s %s", item->is_fresh ? 0 : item->stamp,
                        item->copy_stamp, item->hash[0] ? item->hash : "-", item->path);
            text_add_char(&text, '\0');
        }
    return disk_save(path, &text, SAVE_PRIVATE, problem);
}

void manifest_load(Manifest *manifest, const char *path) {
    SCOPED_TEXT text = {0};
    tree_read_start(&text, path, MOST_SAVED_BYTES);
    for (size_t at = 0; at < text.length; at += strlen(text.at + at) + 1) {
        char *next = text.at + at;
        Item item = {ITEM_FILE, .stamp = strtoull(next, &next, 16)};
        item.copy_stamp = strtoull(next, &next, 16);
        const char *name = strchr(next, '/');
        if (name && name - next == sizeof item.hash + 1)
            memcpy(item.hash, next + 1, sizeof item.hash - 1);
        item.path = copy_string(name ? name : "");
        manifest_add(manifest, item);
    }
    manifest_sort(manifest);
}

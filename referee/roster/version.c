/* A version covers a bot's arguments, its env, its build command and its files, but no path: a moved bot
 * stays the same. Resumes and pooled standings compare versions across releases, so the way in which these
 * are hashed must never change. */
#include "referee/roster/version.h"

#include "referee/base/digest.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/intake/entry.h"
#include "referee/intake/language.h"
#include "referee/roster/bundled.h"

enum { LARGEST_PROGRAM = 64 << 20 };

typedef struct {
    const Bot *bot;
    const Manifest *sources;
    const char *mirror;
    char *dir;      /* Where `argv` was resolved. */
    bool has_names; /* False for the likeness. */
    Digest digest;
    Words programs; /* The hashes of what the command names and the build made. */
    Problem *problem;
} Hashing;

/* Where the word leads among the bot's real files. The caller frees it. */
static char *real_path(const Hashing *hashing, const char *word) {
    char *real = path_real_from(hashing->dir, word);
    string_erase(real, hashing->mirror);
    return real;
}

/* A path is known by its last name, unless the bot has another file or folder of that name. */
static void add_path_name(Hashing *hashing, const char *real) {
    const char *dir = hashing->bot->dir;
    const char *ending = strrchr(real, '/');
    bool has_namesake = false;
    for (int index = 0; index < hashing->sources->count && path_is_within(real, dir); index++) {
        const char *path = hashing->sources->at[index].path;
        has_namesake |=
            strlen(path) > strlen(dir) && same_string(strrchr(path, '/'), ending) && !same_string(path, real);
    }
    digest_add(&hashing->digest, has_namesake ? real + strlen(dir) : ending + 1);
}

/* A compiler may write its folder's path into a program, which then tells nothing. */
static void note_program(Hashing *hashing, const char *path) {
    SCOPED_TEXT bytes = {0};
    Problem ignored;
    char hash[17];
    tree_read_start(&bytes, path, LARGEST_PROGRAM);
    const char *place = hashing->bot->dir;
    if (!memmem(text_string(&bytes), bytes.length, place, strlen(place)) && file_hash(hash, path, &ignored))
        words_add(&hashing->programs, hash);
}

static bool add_argument(Hashing *hashing, const char *word) {
    SCOPED char *path = path_join(hashing->dir, word);
    SCOPED char *real = real_path(hashing, word);
    const Item *item = manifest_find(hashing->sources, real);
    bool is_own = hashing->bot->is_folder && path_is_within(real, hashing->bot->dir);
    bool is_file = path_is_file(path) && !entry_is_output(path);
    bool is_counted =
        is_own ? item && item->label && (hashing->bot->files.count == 0 || !hashing->has_names) : true;
    bool ok = true;
    if (is_file && is_counted) {
        char hash[17] = "";
        ok = item || file_hash(hash, path, hashing->problem);
        digest_add(&hashing->digest, "file");
        digest_add(&hashing->digest, item ? item->hash : hash);
    } else {
        digest_add(&hashing->digest, "word");
        if (word[0] && word[strspn(word, "./")] && (is_file || path_is_folder(path)))
            add_path_name(hashing, real);
        else
            digest_add(&hashing->digest, word);
        if (is_file && hashing->has_names && hashing->bot->build.count > 0)
            note_program(hashing, path);
    }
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

/* What `files` matches. A build's output counts only where `files` gives its very name. */
static bool add_listed(Hashing *hashing) {
    const Bot *bot = hashing->bot;
    SCOPED_WORDS names = {0};
    words_extend(&names, &hashing->sources->listed, 0);
    for (int index = 0; index < bot->files.count; index++) {
        SCOPED char *path = path_join(hashing->dir, bot->files.at[index]);
        SCOPED char *real = real_path(hashing, bot->files.at[index]);
        if (path_is_file(path) && path_is_within(real, bot->dir))
            words_add_once(&names, bot->files.at[index]);
    }
    words_sort(&names);
    bool ok = names.count > 0 ||
              BAD_INPUT(hashing->problem,
                        "files: nothing in the bot's folder matches; mend the globs in its bot.json");
    for (int index = 0; ok && index < names.count; index++) {
        const Item *item = manifest_find_word(hashing->sources, bot->dir, names.at[index]);
        bool may_be_built = bot->build.count > 0 && words_find(&bot->files, names.at[index]) >= 0;
        SCOPED char *path = path_join(hashing->dir, names.at[index]);
        char hash[17] = "";
        item = may_be_built ? NULL : item;
        ok = item || file_hash(hash, path, hashing->problem);
        digest_add(&hashing->digest, names.at[index]);
        digest_add(&hashing->digest, item ? item->hash : hash);
    }
    return ok;
}

static bool is_named(const Hashing *hashing, const Words *named, const Item *item) {
    /* A bot.json counts by what it says, unless it also holds keys of the bot's own. */
    if (hashing->bot->is_folder && !strchr(item->label, '/') && entry_is_description(item->label))
        return hashing->bot->warnings.count == 0 || !hashing->has_names;
    return words_find(named, item->source ? item->source : item->path) >= 0;
}

/* The files that the command does not name, of which `files` has dealt with those in the bot's folder. */
static void add_unnamed(Hashing *hashing, bool has_list) {
    const Bot *bot = hashing->bot;
    SCOPED_WORDS named = {0};
    Words lines = {0};
    for (int index = bot_is_interpreter(bot, bot->argv.at[0]); index < bot->argv.count - bot->arguments.count;
         index++)
        words_adopt(&named, real_path(hashing, bot->argv.at[index]));
    for (int index = 0; index < hashing->sources->count; index++) {
        const Item *item = &hashing->sources->at[index];
        if (!item->label || is_named(hashing, &named, item) ||
            (has_list && path_is_within(item->path, bot->top)))
            continue;
        words_adopt(&lines, format_string("%s %s", item->hash, hashing->has_names ? item->label : ""));
    }
    add_sorted(&hashing->digest, "part", &lines);
}

static bool find_digest(char **found, Hashing *hashing, bool has_names) {
    const Bot *bot = hashing->bot;
    Digest *digest = &hashing->digest;
    hashing->has_names = has_names;
    digest_start(digest);
    if (bot->is_bundled) {
        SCOPED char *play = format_string("bundled %s", bundled_find(bot->command.at[0])->play_since);
        digest_add(digest, play);
        digest_add(digest, bot->command.at[0]);
    }
    bool ok = true;
    for (int index = bot->is_bundled || bot_is_interpreter(bot, bot->argv.at[0]);
         ok && index < bot->argv.count; index++)
        ok = add_argument(hashing, bot->argv.at[index]);
    Words env = {0};
    words_extend(&env, &bot->env, 0);
    add_sorted(digest, "env", &env);
    bool has_list = bot->files.count > 0 && has_names;
    ok = ok && (!has_list || add_listed(hashing));
    if (!bot->is_bundled)
        add_unnamed(hashing, has_list);
    for (int index = 0; index < bot->build.count; index++) {
        const char *word = bot->build.at[index];
        const Item *item = has_names ? NULL : manifest_find_word(hashing->sources, bot->dir, word);
        digest_add(digest, "build");
        digest_add(digest, item && item->kind == ITEM_FILE ? "" : word);
    }
    free(*found);
    *found = ok ? digest_finish(digest) : NULL;
    return ok;
}

bool version_find(Bot *bot, const Manifest *sources, const char *mirror, Problem *problem) {
    Hashing hashing = {bot, sources, mirror, format_string("%s%s", bot->is_folder ? mirror : "", bot->dir),
                       .problem = problem};
    bool ok = find_digest(&bot->version, &hashing, true) && find_digest(&bot->likeness, &hashing, false);
    if (hashing.programs.count > 0) {
        digest_start(&hashing.digest);
        add_sorted(&hashing.digest, "program", &hashing.programs);
        bot->program = digest_finish(&hashing.digest);
    }
    free(hashing.dir);
    return ok;
}

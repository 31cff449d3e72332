/* A bot's version covers its arguments, its env and its files, but no path: a moved bot stays the same.
 * Resumes and leagues compare versions across releases, so what is hashed here must never change. */
#include "referee/base/digest.h"
#include "referee/base/files.h"
#include "referee/roster/resolve.h"

#include <stdlib.h>

static bool add_argument(Digest *digest, const Entrant *entrant, const char *word, Problem *problem) {
    char *path = path_join(entrant->dir, word);
    bool ok = true;
    if (path_is_file(path) && entrant->files.count == 0) {
        digest_add(digest, "file");
        ok = digest_add_file(digest, path, problem);
    } else {
        char *base = path_base(word);
        digest_add(digest, "word");
        digest_add(digest, word[0] && (path_is_file(path) || path_is_folder(path)) ? base : word);
        free(base);
    }
    free(path);
    return ok;
}

static bool add_matches(Words *matches, const Entrant *entrant, const char *pattern, Problem *problem) {
    int before = matches->count;
    bool is_bounded = path_glob(matches, entrant->dir, pattern);
    /* A matched folder stands for all that it holds. */
    for (int index = before; is_bounded && index < matches->count; index++) {
        char *path = path_join(entrant->dir, matches->at[index]);
        char *real = path_real(path);
        bool is_inside = path_is_within(real, entrant->dir);
        if (is_inside && path_is_folder(real)) {
            Words inner = {0};
            is_bounded = path_glob(&inner, real, "*");
            for (int each = 0; each < inner.count; each++)
                words_adopt(matches, path_join(matches->at[index], inner.at[each]));
            words_free(&inner);
        }
        free(real);
        free(path);
        if (!is_inside)
            return BAD_INPUT(problem, "files: %s leads outside the bot's folder; move it inside",
                             matches->at[index]);
        is_bounded &= matches->count <= MOST_GLOBBED;
    }
    return is_bounded ||
           BAD_INPUT(problem, "files: more than %d files match; narrow %s", MOST_GLOBBED, pattern);
}

static bool add_listed_files(Digest *digest, const Entrant *entrant, Problem *problem) {
    Words matches = {0};
    bool ok = true;
    for (int index = 0; ok && index < entrant->files.count; index++)
        ok = add_matches(&matches, entrant, entrant->files.at[index], problem);
    if (ok && entrant->files.count > 0 && matches.count == 0)
        ok = BAD_INPUT(problem, "files: nothing in %s matches; mend the globs in its bot.json", entrant->dir);
    words_sort(&matches);
    for (int index = 0; ok && index < matches.count; index++) {
        char *path = path_join(entrant->dir, matches.at[index]);
        if (path_is_file(path) && (index == 0 || !same_string(matches.at[index], matches.at[index - 1]))) {
            digest_add(digest, matches.at[index]);
            ok = digest_add_file(digest, path, problem);
        }
        free(path);
    }
    words_free(&matches);
    return ok;
}

bool entrant_find_version(Entrant *entrant, Problem *problem) {
    Digest digest;
    digest_start(&digest);
    if (entrant->is_bundled) {
        digest_add(&digest, "bundled " PACKAGE_VERSION);
        digest_add(&digest, entrant->command.at[0]);
    }
    bool ok = true;
    int first = entrant->is_bundled || is_interpreter(entrant->argv.at[0]);
    for (int index = first; ok && index < entrant->argv.count; index++)
        ok = add_argument(&digest, entrant, entrant->argv.at[index], problem);

    Words env = {0};
    words_extend(&env, &entrant->env, 0);
    words_sort(&env);
    for (int index = 0; index < env.count; index++) {
        digest_add(&digest, "env");
        digest_add(&digest, env.at[index]);
    }
    words_free(&env);

    ok = ok && add_listed_files(&digest, entrant, problem);
    free(entrant->version);
    entrant->version = digest_finish(&digest);
    return ok;
}

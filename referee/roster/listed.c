#include "referee/roster/listed.h"

#include "referee/base/files.h"

#include <stdlib.h>

static bool add_matches(Words *matches, const char *folder, const char *pattern, Problem *problem) {
    int before = matches->count;
    bool is_bounded = path_glob(matches, folder, pattern);
    for (int index = before; is_bounded && index < matches->count; index++) {
        char *path = path_join(folder, matches->at[index]);
        char *real = path_real(path);
        bool is_inside = path_is_within(real, folder);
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

bool listed_files(Words *names, const char *folder, const Words *patterns, Problem *problem) {
    Words matches = {0};
    bool ok = true;
    for (int index = 0; ok && index < patterns->count; index++)
        ok = add_matches(&matches, folder, patterns->at[index], problem);
    if (ok && patterns->count > 0 && matches.count == 0)
        ok = BAD_INPUT(problem, "files: nothing in the bot's folder matches; mend the globs in its bot.json");
    words_sort(&matches);
    for (int index = 0; ok && index < matches.count; index++) {
        char *path = path_join(folder, matches.at[index]);
        if (path_is_file(path) && (index == 0 || !same_string(matches.at[index], matches.at[index - 1])))
            words_add(names, matches.at[index]);
        free(path);
    }
    words_free(&matches);
    return ok;
}

#include "referee/roster/twins.h"

#include "referee/base/files.h"
#include "referee/intake/language.h"

#include <stdlib.h>

/* Where its code came from, going by the words alone, as the files may be long gone. */
static char *source_of(const Bot *entrant) {
    if (entrant->is_folder)
        return path_real(entrant->origin ? entrant->origin : entrant->dir);
    int word = 0;
    while (word + 1 < entrant->command.count &&
           (is_interpreter(entrant->command.at[word]) || entrant->command.at[word][0] == '-'))
        word++;
    const char *main = word < entrant->command.count ? entrant->command.at[word] : "";
    char *path = path_join(entrant->is_bundled ? "/" : entrant->dir, main);
    char *real = path_real(path);
    free(path);
    return real;
}

bool bot_is_twin(const Bot *left, const Bot *right) {
    /* Release 1 gave one version to bots that differ only in what they import. */
    bool is_alike = left->likeness && right->likeness
                        ? same_string(left->likeness, right->likeness)
                        : left->is_bundled && same_string(left->version, right->version);
    if (!is_alike || same_string(left->name, right->name))
        return false;
    char *left_source = source_of(left);
    char *right_source = source_of(right);
    bool is_twin = !same_string(left_source, right_source);
    free(left_source);
    free(right_source);
    return is_twin;
}

const char *bot_bundled_twin(const Bot *entrant) {
    return entrant->is_bundled && entrant->is_folder && entrant->command.count > 0 ? entrant->command.at[0]
                                                                                   : NULL;
}

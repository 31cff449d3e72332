#include "referee/roster/bytecode.h"

#include "referee/base/files.h"
#include "referee/base/tree.h"

#include <stdlib.h>
#include <unistd.h>

void bytecode_drop_stale(const char *source) {
    char *folder = path_parent(source);
    char *cache = path_join(folder, "__pycache__");
    const char *base = strrchr(source, '/') + 1;
    struct stat status;
    Words names = {0};
    if (lstat(cache, &status) == 0 && S_ISDIR(status.st_mode) && stat(source, &status) == 0)
        tree_list(&names, cache);
    for (int index = 0; index < names.count; index++) {
        char *path = path_join(cache, names.at[index]);
        struct stat cached;
        if (strncmp(names.at[index], base, strlen(base) - strlen("py")) == 0 && has_extension(path, ".pyc") &&
            lstat(path, &cached) == 0 && tree_modified(&cached) <= tree_changed(&status))
            unlink(path);
        free(path);
    }
    words_free(&names);
    free(cache);
    free(folder);
}

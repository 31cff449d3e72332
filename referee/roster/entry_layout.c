/* Where in an entry the bot lies. */
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/roster/entry.h"
#include "referee/roster/language.h"
#include "referee/roster/tree.h"

void entry_list(Words *names, const char *folder) {
    Words all = {0};
    tree_list(&all, folder);
    for (int index = 0; index < all.count; index++)
        if (all.at[index][0] != '.' && !entry_is_litter(all.at[index]))
            words_add(names, all.at[index]);
    words_free(&all);
}

char *entry_description(const char *folder) {
    struct stat status;
    char *path = path_join(folder, "bot.json");
    if (lstat(path, &status) == 0)
        return path;
    free(path);
    path = NULL;
    Words names = {0};
    tree_list(&names, folder);
    for (int index = 0; !path && index < names.count; index++)
        if (name_matches(names.at[index], (const char *const[]){"bot.json", "bot.json.txt", NULL}))
            path = path_join(folder, names.at[index]);
    words_free(&names);
    return path;
}

/* Notes may lie beside the folder that holds the bot, and a project keeps its code in src. */
static char *next_folder_in(const char *folder) {
    Words names = {0};
    Words folders = {0};
    entry_list(&names, folder);
    char *description = entry_description(folder);
    bool holds_bot = description != NULL;
    for (int index = 0; index < names.count; index++) {
        char *path = path_join(folder, names.at[index]);
        struct stat status;
        if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
            words_add(&folders, names.at[index]);
        else
            holds_bot |= language_handed_in(path) != NULL;
        free(path);
    }
    int choice = folders.count == 1 ? 0 : words_find(&folders, "src");
    choice = choice < 0 && has_extension(folder, "/src") ? words_find(&folders, "main") : choice;
    char *next = holds_bot || choice < 0 || !folders.at ? NULL : path_join(folder, folders.at[choice]);
    free(description);
    words_free(&folders);
    words_free(&names);
    return next;
}

char *entry_inner_folder(const char *folder) {
    char *inner = copy_string(folder);
    char *next = NULL;
    for (int depth = 0; depth < ENTRY_MOST_DEPTH && (next = next_folder_in(inner)); depth++) {
        free(inner);
        inner = next;
    }
    return inner;
}

char *entry_sole_archive(const char *folder) {
    char *inner = entry_inner_folder(folder);
    char *description = entry_description(inner);
    Words names = {0};
    entry_list(&names, inner);
    int archives = 0;
    int last = 0;
    bool holds_bot = description != NULL;
    for (int index = 0; index < names.count; index++) {
        holds_bot |= language_handed_in(names.at[index]) != NULL;
        archives += entry_is_archive(names.at[index]);
        last = entry_is_archive(names.at[index]) ? index : last;
    }
    char *path = archives == 1 && !holds_bot ? path_join(inner, names.at[last]) : NULL;
    struct stat status;
    if (path && (lstat(path, &status) != 0 || !S_ISREG(status.st_mode))) {
        free(path);
        path = NULL;
    }
    words_free(&names);
    free(description);
    free(inner);
    return path;
}

#include "referee/league/store/upload_place.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/quote.h"
#include "referee/base/tree.h"
#include "referee/intake/entry.h"
#include "referee/league/store/names.h"

#include <ctype.h>

#define SUFFIX ".upload"
enum { LONGEST_FILE_NAME = 100 };

char *upload_folder_name(const char *entrant) {
    Text name = {0};
    quote_file_name(&name, entrant);
    text_add(&name, SUFFIX);
    return text_take(&name);
}

char *upload_folder_owner(const char *folder_name) {
    if (!has_extension(folder_name, SUFFIX))
        return NULL;
    char *owner = format_string("%.*s", (int)(strlen(folder_name) - strlen(SUFFIX)), folder_name);
    if (percent_decode(owner))
        return owner;
    free(owner);
    return NULL;
}

char *upload_in(const char *folder) {
    Words names = {0};
    char *newest = NULL;
    int64_t newest_time = INT64_MIN;
    tree_list(&names, folder);
    for (int index = 0; index < names.count; index++) {
        char *path = path_join(folder, names.at[index]);
        struct stat status;
        if (!entry_is_litter(path) && lstat(path, &status) == 0 && tree_modified(&status) >= newest_time) {
            free(newest);
            newest = copy_string(path);
            newest_time = tree_modified(&status);
        }
        free(path);
    }
    words_free(&names);
    return newest;
}

char *upload_file_name(const char *asked) {
    const char *start = asked;
    for (const char *next = asked; *next; next++)
        if (*next == '/' || *next == '\\')
            start = next + 1;
    if (strlen(start) > LONGEST_FILE_NAME)
        start += strlen(start) - LONGEST_FILE_NAME;
    Text name = {0};
    text_add(&name, isalnum((unsigned char)*start) ? "" : "bot");
    for (; *start; start++) {
        bool is_plain =
            (unsigned char)*start < 0x80 && (isalnum((unsigned char)*start) || strchr(".-", *start));
        text_add(&name, is_plain ? (char[]){*start, '\0'} : "_");
    }
    /* Litter is passed over in silence, and the author is owed an answer. */
    text_add(&name, entry_is_litter(text_string(&name)) ? "_" : "");
    if (entry_is_litter(text_string(&name))) {
        text_clear(&name);
        text_add(&name, "bot");
    }
    return text_take(&name);
}

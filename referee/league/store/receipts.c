#include "referee/league/store/receipts.h"

#include "referee/base/dates.h"
#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/quote.h"
#include "referee/intake/entry.h"
#include "referee/league/store/names.h"

#include <ctype.h>
#include <unistd.h>

#define SUFFIX ".upload"
enum { LONGEST_FILE_NAME = 100 };

char *upload_folder_name(const char *key) {
    Text name = {0};
    quote_file_name(&name, key);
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

char *trial_path(const LeagueFolder *folder, const char *key, const char *part) {
    char *own = name_folder(key);
    char *path = format_string("%s/%s/%s", folder->trials, own, part);
    free(own);
    return path;
}

bool receipt_save(const LeagueFolder *folder, const char *digest, ReceiptKind kind, Problem *problem) {
    char *path = path_join(folder->receipts, digest);
    cJSON *receipt = cJSON_CreateObject();
    json_add_text(receipt, "by", kind == RECEIPT_OF_IMPORT ? "import" : "upload");
    json_add_rounded(receipt, "time", date_now(), 3);
    bool ok = disk_save_json(path, receipt, SAVE_FOR_GOOD, problem);
    free(path);
    return ok;
}

Receipt receipt_find(const LeagueFolder *folder, const char *digest) {
    Problem ignored;
    char *path = path_join(folder->receipts, digest ? digest : "none");
    cJSON *stored = disk_load_json(path, &ignored);
    const cJSON *time = json_field(stored, "time");
    Receipt receipt = {NO_RECEIPT, 0};
    if (cJSON_IsNumber(time))
        receipt =
            (Receipt){same_string(json_text(stored, "by"), "import") ? RECEIPT_OF_IMPORT : RECEIPT_OF_UPLOAD,
                      time->valuedouble};
    cJSON_Delete(stored);
    free(path);
    return receipt;
}

void receipt_remove(const LeagueFolder *folder, const char *digest) {
    char *path = path_join(folder->receipts, digest);
    unlink(path);
    free(path);
}

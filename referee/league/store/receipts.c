#include "referee/league/store/receipts.h"

#include "referee/base/dates.h"
#include "referee/base/disk.h"
#include "referee/base/quote.h"
#include "referee/intake/entry.h"
#include "referee/league/store/names.h"

#include <ctype.h>
#include <unistd.h>

#define SUFFIX ".upload"
enum { LONGEST_FILE_NAME = 100 };

Path upload_folder(const LeagueFolder *folder, const char *key) {
    SCOPED_TEXT name = {0};
    quote_file_name(&name, key);
    text_add(&name, SUFFIX);
    return path_in(folder->submissions, name.at);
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

bool receipt_save(const LeagueFolder *folder, const char *digest, ReceiptKind kind, Problem *problem) {
    cJSON *receipt = cJSON_CreateObject();
    json_add_text(receipt, "by", kind == RECEIPT_OF_IMPORT ? "import" : "upload");
    json_add_rounded(receipt, "time", date_now(), 3);
    return disk_save_json(path_in(folder->receipts, digest).text, receipt, SAVE_FOR_GOOD, problem);
}

Receipt receipt_find(const LeagueFolder *folder, const char *digest) {
    SCOPED_JSON stored = digest ? load_if_whole(path_in(folder->receipts, digest)) : NULL;
    const cJSON *time = json_field(stored, "time");
    Receipt receipt = {NO_RECEIPT, 0};
    if (cJSON_IsNumber(time))
        receipt =
            (Receipt){same_string(json_text(stored, "by"), "import") ? RECEIPT_OF_IMPORT : RECEIPT_OF_UPLOAD,
                      time->valuedouble};
    return receipt;
}

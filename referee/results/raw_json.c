#include "referee/results/raw_json.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/unicode.h"

#include <sodium.h>

#define REPLACEMENT "\xef\xbf\xbd"

bool raw_json_is_plain(const char *string) {
    return unicode_valid_length(string, strlen(string)) == strlen(string);
}

cJSON *raw_json_from_string(const char *string) {
    if (!string)
        return cJSON_CreateNull();
    if (raw_json_is_plain(string))
        return cJSON_CreateString(string);
    size_t length = strlen(string);
    char *hex = allocate(2 * length + 1, 1);
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "hex",
                            sodium_bin2hex(hex, 2 * length + 1, (const unsigned char *)string, length));
    free(hex);
    return object;
}

cJSON *raw_json_from_words(const Words *words) {
    cJSON *list = cJSON_CreateArray();
    for (int index = 0; index < words->count; index++)
        cJSON_AddItemToArray(list, raw_json_from_string(words->at[index]));
    return list;
}

char *raw_json_string(const cJSON *value) {
    if (value && cJSON_IsString(value))
        return copy_string(value->valuestring);
    const char *hex = json_text(value, "hex");
    if (!hex)
        return NULL;
    size_t length = strlen(hex);
    char *bytes = allocate(length / 2 + 1, 1);
    if (sodium_hex2bin((unsigned char *)bytes, length / 2, hex, length, NULL, NULL, NULL) == 0)
        return bytes;
    free(bytes);
    return NULL;
}

void raw_json_words(Words *words, const cJSON *list) {
    for (const cJSON *item = list && cJSON_IsArray(list) ? list->child : NULL; item; item = item->next) {
        char *word = raw_json_string(item);
        if (word)
            words_adopt(words, word);
    }
}

char *raw_json_restore_path(const char *folder, const char *path) {
    if (!strstr(path, REPLACEMENT))
        return copy_string(path);
    Text pattern = {0};
    for (const char *next = path; *next; next++) {
        bool is_lost = starts_with(next, REPLACEMENT);
        if (is_lost)
            text_add(&pattern, "[\x80-\xff]");
        else
            text_printf(&pattern, "%s%c", strchr("*?[]\\", *next) ? "\\" : "", *next);
        next += is_lost ? strlen(REPLACEMENT) - 1 : 0;
    }
    Words matches = {0};
    path_glob(&matches, folder ? folder : ".", pattern.at);
    char *restored = copy_string(matches.count == 1 ? matches.at[0] : path);
    words_free(&matches);
    text_free(&pattern);
    return restored;
}

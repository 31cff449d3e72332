#include "referee/base/json.h"

#include "referee/base/unicode.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Returns the offset of the first control character or bad \u escape, or the length. */
static size_t defuse(Text *text) {
    for (char *next = text->at; next < text->at + text->length; next++) {
        if ((unsigned char)*next < ' ' && *next != '\n' && *next != '\r' && *next != '\t')
            return (size_t)(next - text->at);
        if (*next != '\\' || !next[1] || *++next != 'u')
            continue;
        for (int digit = 1; digit <= 4; digit++)
            if (!next[digit] || !strchr("0123456789abcdefABCDEF", next[digit]))
                return (size_t)(next - text->at);
        if (starts_with(next, "u0000"))
            for (int digit = 1; digit <= 4; digit++)
                next[digit] = "ufffd"[digit];
    }
    return text->length;
}

cJSON *json_parse(const char *bytes, size_t length, size_t *bad_at) {
    Text copy = {0};
    text_add_bytes(&copy, bytes, length);
    size_t clean = unicode_valid_length(bytes, defuse(&copy));
    const char *end = copy.at + clean;
    cJSON *value = clean == length ? cJSON_ParseWithLengthOpts(copy.at, length + 1, &end, true) : NULL;
    if (bad_at)
        *bad_at = (size_t)(end - copy.at);
    text_free(&copy);
    return value;
}

cJSON *json_field(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const char *json_text(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(json_field(object, key));
}

static bool is_whole(double number, int64_t least, int64_t most, int64_t *value) {
    if (!(number >= (double)least && number <= (double)most) || number != floor(number))
        return false;
    *value = (int64_t)number;
    return true;
}

bool json_whole(const cJSON *item, int64_t least, int64_t most, int64_t *value) {
    return item && cJSON_IsNumber(item) && is_whole(item->valuedouble, least, most, value);
}

bool json_loose_whole(const cJSON *item, int64_t least, int64_t most, int64_t *value) {
    if (!item || !cJSON_IsString(item))
        return json_whole(item, least, most, value);
    double number = 0;
    const char *point = strchr(item->valuestring, '.');
    bool may_mean_thousands = point && strspn(point + 1, "0123456789") == 3;
    return !may_mean_thousands && parse_decimal(item->valuestring, &number) &&
           is_whole(number, least, most, value);
}

bool parse_decimal(const char *text, double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    return end != text && end[strspn(end, " ")] == '\0' && text[strspn(text, " +-.0123456789eE")] == '\0' &&
           isfinite(*value);
}

cJSON *json_from_words(const Words *words) {
    cJSON *array = cJSON_CreateArray();
    for (int index = 0; index < words->count; index++)
        cJSON_AddItemToArray(array, cJSON_CreateString(words->at[index]));
    return array;
}

void json_add_text(cJSON *object, const char *key, const char *text) {
    cJSON_AddItemToObject(object, key, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

void json_add_rounded(cJSON *object, const char *key, double value, int decimals) {
    double scale = pow(10, decimals);
    /* Adding zero turns a negative zero into a plain one. */
    cJSON_AddItemToObject(object, key,
                          isfinite(value) ? cJSON_CreateNumber(round(value * scale) / scale + 0.0)
                                          : cJSON_CreateNull());
}

void json_finish_line(Text *out, cJSON *value) {
    char *printed = cJSON_PrintUnformatted(value);
    if (!printed)
        host_abort("out of memory");
    for (const char *next = printed, *end = printed + strlen(printed); next < end;) {
        size_t valid = unicode_valid_length(next, (size_t)(end - next));
        text_add_bytes(out, next, valid);
        next += valid;
        if (next < end) {
            text_add(out, "\\ufffd");
            next++;
        }
    }
    text_add_char(out, '\n');
    free(printed);
    cJSON_Delete(value);
}

void json_print_line(cJSON *value) {
    Text line = {0};
    json_finish_line(&line, value);
    fputs(line.at, stdout);
    text_free(&line);
}

#include "referee/base/json.h"

#include "referee/base/memory.h"
#include "referee/base/unicode.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Before 1.7.19, cJSON reads only this much of a number. */
enum { LONGEST_NUMBER = 63, ESCAPE_LENGTH = 6 };

/* The value of a \uXXXX escape, or -1 if there is none at `at`. */
static long escaped_unit(const char *at) {
    char digits[5] = "";
    if (at[0] != '\\' || at[1] != 'u' || strspn(at + 2, "0123456789abcdefABCDEF") < 4)
        return -1;
    memcpy(digits, at + 2, 4);
    return strtol(digits, NULL, 16);
}

static bool is_surrogate(long unit, long first) {
    return unit >= first && unit < first + 0x400;
}

/* Returns the escape's length, or 0 if it is a bad \u. A NUL or half a surrogate pair becomes U+FFFD. */
static size_t defuse_escape(char *at) {
    long unit = escaped_unit(at);
    if (unit < 0)
        return at[1] == 'u' ? 0 : 1 + (at[1] == '"' || at[1] == '\\');
    if (is_surrogate(unit, 0xd800) && is_surrogate(escaped_unit(at + ESCAPE_LENGTH), 0xdc00))
        return 2 * ESCAPE_LENGTH;
    if (unit == 0 || is_surrogate(unit, 0xd800) || is_surrogate(unit, 0xdc00))
        for (int digit = 2; digit < ESCAPE_LENGTH; digit++)
            at[digit] = "\\ufffd"[digit];
    return ESCAPE_LENGTH;
}

/* Returns the number's length. A long one is rewritten as the nearest double, and padded with spaces. */
static size_t defuse_number(char *at) {
    size_t length = strspn(at, "0123456789+-.eE");
    char *end = at;
    double value = length > LONGEST_NUMBER ? strtod(at, &end) : 0;
    if (end == at + length) {
        memset(at, ' ', length);
        at[snprintf(at, length, "%.17g", fmax(-DBL_MAX, fmin(value, DBL_MAX)))] = ' ';
    }
    return length;
}

/* Rewrites, at the same length, the valid JSON that some cJSON would refuse or misread. Returns the offset of
 * the first control character or bad \u escape, or the length. */
static size_t defuse(Text *text) {
    bool in_string = false;
    size_t offset = 0;
    for (size_t step = 1; step > 0 && offset < text->length; offset += step) {
        char *next = text->at + offset;
        in_string ^= *next == '"';
        if (*next == '\\')
            step = defuse_escape(next);
        else if (!in_string && (*next == '-' || (*next >= '0' && *next <= '9')))
            step = defuse_number(next);
        else
            step = (unsigned char)*next >= ' ' || *next == '\n' || *next == '\r' || *next == '\t';
    }
    return offset;
}

/* Checks each list or object at a multiple of half cJSON's greatest depth by itself, and puts a 0 in its
 * place. */
static void flatten(Text *text) {
    enum { SLICE = CJSON_NESTING_LIMIT / 2 };
    SCOPED char **starts = allocate(text->length / SLICE + 1, sizeof *starts);
    size_t depth = 0;
    bool in_string = false;
    for (char *next = text->at; *next; next++) {
        in_string ^= *next == '"';
        if (in_string) {
            next += *next == '\\' && next[1];
        } else if (*next == '[' || *next == '{') {
            if (++depth % SLICE == 0)
                starts[depth / SLICE] = next;
        } else if ((*next == ']' || *next == '}') && depth > 0 && depth-- % SLICE == 0) {
            char *start = starts[depth / SLICE + 1];
            size_t length = (size_t)(next + 1 - start);
            SCOPED_JSON slice = json_parse(start, length, NULL);
            if (slice) {
                memset(start, ' ', length);
                start[1] = '0';
            }
        }
    }
}

cJSON *json_parse_shallow(const char *bytes, size_t length) {
    cJSON *value = json_parse(bytes, length, NULL);
    if (value || length < CJSON_NESTING_LIMIT)
        return value;
    SCOPED_TEXT copy = {0};
    text_add_bytes(&copy, bytes, length);
    flatten(&copy);
    return json_parse(copy.at, length, NULL);
}

cJSON *json_parse(const char *bytes, size_t length, size_t *bad_at) {
    SCOPED_TEXT copy = {0};
    text_add_bytes(&copy, bytes, length);
    size_t clean = unicode_valid_length(bytes, defuse(&copy));
    const char *end = copy.at + clean;
    cJSON *value = clean == length ? cJSON_ParseWithLengthOpts(copy.at, length + 1, &end, true) : NULL;
    if (bad_at)
        *bad_at = (size_t)(end - copy.at);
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

void json_adopt_text(cJSON *object, const char *key, char *text) {
    json_add_text(object, key, text);
    free(text);
}

void json_add_rounded(cJSON *object, const char *key, double value, int decimals) {
    double scale = pow(10, decimals);
    /* Adding zero turns a negative zero into a plain one. */
    cJSON_AddItemToObject(object, key,
                          isfinite(value) ? cJSON_CreateNumber(round(value * scale) / scale + 0.0)
                                          : cJSON_CreateNull());
}

void json_finish_line(Text *out, cJSON *value) {
    SCOPED char *printed = cJSON_PrintUnformatted(value);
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
    cJSON_Delete(value);
}

void json_print_line(cJSON *value) {
    SCOPED_TEXT line = {0};
    json_finish_line(&line, value);
    fputs(line.at, stdout);
}

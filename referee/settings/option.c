#include "referee/settings/option.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/quote.h"

#include <math.h>
#include <stdio.h>
#include <strings.h>

bool option_refuse(const cJSON *value, const char *wanted, Problem *problem) {
    SCOPED_TEXT shown = {0};
    SCOPED char *printed = value ? cJSON_PrintUnformatted(value) : NULL;
    quote_excerpt(&shown, printed, printed ? strlen(printed) : 0, 80);
    return BAD_INPUT(problem, "must be %s%s%s", wanted, printed ? ", not " : "", text_string(&shown));
}

static bool read_switch(const Option *option, const cJSON *value, const char *folder, void *field,
                        Problem *problem) {
    (void)option, (void)folder;
    const char *text = cJSON_IsString(value) ? value->valuestring : "";
    bool on = cJSON_IsTrue(value) || strcasecmp(text, "true") == 0;
    if (!on && !cJSON_IsFalse(value) && strcasecmp(text, "false") != 0)
        return option_refuse(value, "true or false", problem);
    *(bool *)field = on;
    return true;
}

static cJSON *write_switch(const Option *option, const void *field) {
    (void)option;
    return cJSON_CreateBool(*(const bool *)field);
}

static bool read_number(const Option *option, const cJSON *value, const char *folder, void *field,
                        Problem *problem) {
    (void)folder;
    if (json_loose_whole(value, option->least, option->most, field))
        return true;
    SCOPED char *wanted =
        format_string("a whole number from %lld to %lld", (long long)option->least, (long long)option->most);
    return option_refuse(value, wanted, problem);
}

static cJSON *write_number(const Option *option, const void *field) {
    int64_t number = *(const int64_t *)field;
    return number < option->least ? cJSON_CreateNull() : cJSON_CreateNumber((double)number);
}

static bool read_seconds(const Option *option, const cJSON *value, const char *folder, void *field,
                         Problem *problem) {
    (void)option, (void)folder;
    double seconds = cJSON_IsNumber(value) ? value->valuedouble : 0;
    if ((cJSON_IsString(value) && !parse_decimal(value->valuestring, &seconds)) || !(seconds > 0) ||
        isinf(seconds))
        return option_refuse(value, "a number above 0", problem);
    *(double *)field = seconds;
    return true;
}

static cJSON *write_seconds(const Option *option, const void *field) {
    (void)option;
    double seconds = *(const double *)field;
    return seconds > 0 ? cJSON_CreateNumber(seconds) : cJSON_CreateNull();
}

static char *read_string(const Option *option, const cJSON *value, const char *folder, Problem *problem) {
    if (!cJSON_IsString(value) || !value->valuestring[0]) {
        option_refuse(value, "text that is not empty", problem);
        return NULL;
    }
    bool is_path = option->type == &OPTION_PATH || option->type == &OPTION_PATHS;
    return path_join(is_path ? folder : NULL, value->valuestring);
}

static void release_text(void *field) {
    free(*(char **)field);
    *(char **)field = NULL;
}

static bool read_text(const Option *option, const cJSON *value, const char *folder, void *field,
                      Problem *problem) {
    release_text(field);
    *(char **)field = read_string(option, value, folder, problem);
    return *(char **)field != NULL;
}

static cJSON *write_text(const Option *option, const void *field) {
    (void)option;
    const char *text = *(char *const *)field;
    return text ? cJSON_CreateString(text) : cJSON_CreateNull();
}

static void release_list(void *field) {
    words_free(field);
}

static bool read_list(const Option *option, const cJSON *value, const char *folder, void *field,
                      Problem *problem) {
    words_free(field);
    bool is_list = cJSON_IsArray(value);
    for (const cJSON *item = is_list ? value->child : value; item; item = is_list ? item->next : NULL) {
        char *text = read_string(option, item, folder, problem);
        if (!text)
            return false;
        words_adopt(field, text);
    }
    return true;
}

static bool read_items(const Option *option, const cJSON *value, const char *folder, void *field,
                       Problem *problem) {
    SCOPED_WORDS lists = {0};
    Text joined = {0};
    bool ok = read_list(option, value, folder, &lists, problem);
    for (int index = 0; index < lists.count; index++)
        text_printf(&joined, "%s%s", index ? "," : "", lists.at[index]);
    release_text(field);
    *(char **)field = text_take(&joined);
    return ok;
}

static cJSON *write_list(const Option *option, const void *field) {
    (void)option;
    return json_from_words(field);
}

const OptionType OPTION_SWITCH = {read_switch, write_switch, NULL, false};
const OptionType OPTION_NUMBER = {read_number, write_number, NULL, false};
const OptionType OPTION_SECONDS = {read_seconds, write_seconds, NULL, false};
const OptionType OPTION_TEXT = {read_text, write_text, release_text, false};
const OptionType OPTION_PATH = {read_text, write_text, release_text, false};
const OptionType OPTION_ITEMS = {read_items, write_text, release_text, true};
const OptionType OPTION_TEXTS = {read_list, write_list, release_list, true};
const OptionType OPTION_PATHS = {read_list, write_list, release_list, true};

Flag option_flag(const char *key) {
    Flag flag;
    snprintf(flag.text, sizeof flag.text, "--%s", key);
    for (char *underscore; (underscore = strchr(flag.text, '_'));)
        *underscore = '-';
    return flag;
}

bool options_read(const Option *table, const cJSON *values, const char *folder, void *target,
                  Problem *problem) {
    for (const Option *option = table; option->key; option++) {
        const cJSON *value = json_field(values, option->key);
        if (value && !cJSON_IsNull(value) &&
            !option->type->read(option, value, folder, (char *)target + option->offset, problem))
            return PROBLEM_IN(problem, "%s: ", folder ? option->key : option_flag(option->key).text);
    }
    return true;
}

cJSON *options_write(const Option *table, const void *source) {
    cJSON *values = cJSON_CreateObject();
    for (const Option *option = table; option->key; option++)
        cJSON_AddItemToObject(values, option->key,
                              option->type->write(option, (const char *)source + option->offset));
    return values;
}

void options_release(const Option *table, void *target) {
    for (const Option *option = table; option->key; option++)
        if (option->type->release)
            option->type->release((char *)target + option->offset);
}

bool option_check_keys(const cJSON *object, const Words *known, const char *path, Problem *problem) {
    for (const cJSON *item = object->child; item; item = item->next) {
        if (words_find(known, item->string) >= 0) {
            if (json_field(object, item->string) != item)
                return BAD_INPUT(problem, "%s%s: this key is given twice; keep one", path, item->string);
            continue;
        }
        const char *nearest = words_nearest(known, item->string);
        if (nearest)
            return BAD_INPUT(problem, "%s%.80s: unknown key; did you mean \"%s\"?", path, item->string,
                             nearest);
        SCOPED_TEXT list = {0};
        words_join(&list, known);
        return BAD_INPUT(problem, "%s%.80s: unknown key; the keys are: %s", path, item->string, list.at);
    }
    return true;
}

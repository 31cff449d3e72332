/* Options as data. The command line, a tournament file and a results header all arrive as a JSON object,
 * and are read into a struct through a table of these. */
#ifndef FLIP7_SETTINGS_OPTION_H
#define FLIP7_SETTINGS_OPTION_H

#include "referee/base/json.h"

typedef struct Option Option;

typedef struct {
    /* On failure the message says what the value must be. `folder` is what paths are relative to. */
    bool (*read)(const Option *option, const cJSON *value, const char *folder, void *field, Problem *problem);
    cJSON *(*write)(const Option *option, const void *field);
    void (*release)(void *field); /* NULL if there is nothing to free. */
    bool repeatable;              /* Its values come as a list. */
} OptionType;

extern const OptionType OPTION_SWITCH;  /* bool */
extern const OptionType OPTION_NUMBER;  /* int64_t from `least` to `most`; below `least` means unset. */
extern const OptionType OPTION_SECONDS; /* double above 0; 0 means unset. */
extern const OptionType OPTION_TEXT;    /* char * */
extern const OptionType OPTION_PATH;    /* char * */
extern const OptionType OPTION_ITEMS;   /* char *: a list with commas, to which a repeat adds. */
extern const OptionType OPTION_TEXTS;   /* Words */
extern const OptionType OPTION_PATHS;   /* Words */

/* A table ends with a NULL key. */
struct Option {
    const char *key; /* With underscores; the flag has dashes. */
    const OptionType *type;
    size_t offset;
    const char *value_name; /* NULL for a switch. */
    const char *help;
    int64_t least, most;
    unsigned groups; /* For the shared settings: which commands take it. */
};

/* "--move-ms" for move_ms. */
typedef struct {
    char text[40];
} Flag;
Flag option_flag(const char *key);

/* Reads the table's keys that `values` holds; nulls and other keys are passed over. `folder` is that of
 * the file the values came from, and NULL for the command line, whose errors name flags instead of keys. */
bool options_read(const Option *table, const cJSON *values, const char *folder, void *target,
                  Problem *problem);
cJSON *options_write(const Option *table, const void *source);
void options_release(const Option *table, void *target);

/* Says what a value must be, quoting what it is. Always false. */
bool option_refuse(const cJSON *value, const char *wanted, Problem *problem);

/* Refuses a repeated key, or one not in `known`, with the nearest that is. `path` goes before the key. */
bool option_check_keys(const cJSON *object, const Words *known, const char *path, Problem *problem);

#endif

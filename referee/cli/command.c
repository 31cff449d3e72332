#include "referee/cli/command.h"

#include "referee/standings/result_files.h"

#include <stdio.h>

/* `*values` is set to the object that the option's value belongs in. */
static const Option *find_flag(const Invocation *call, const char *flag, cJSON **values) {
    const Option *tables[] = {call->command->options, SETTINGS};
    for (int table = 0; table < 2; table++)
        for (const Option *option = tables[table]; option && option->key; option++)
            if (same_string(option_flag(option->key).text, flag) &&
                (table == 0 || option->groups & call->command->groups)) {
                *values = table == 0 ? call->options : call->settings;
                return option;
            }
    return NULL;
}

static bool refuse_flag(const Invocation *call, const char *flag, Problem *problem) {
    const Command *command = call->command;
    SCOPED_WORDS flags = {0};
    for (const Option *option = command->options; option && option->key; option++)
        words_add(&flags, option_flag(option->key).text);
    for (const Option *option = SETTINGS; option->key; option++)
        if (option->groups & command->groups)
            words_add(&flags, option_flag(option->key).text);
    const char *nearest = words_nearest(&flags, flag);
    if (nearest)
        problem_format(problem, EXIT_USAGE, "%s has no option %s; did you mean %s?", command->name, flag,
                       nearest);
    else
        problem_format(problem, EXIT_USAGE, "%s has no option %s; see `flip7 %s --help`%s", command->name,
                       flag, command->name,
                       command->groups & TAKES_BOTS
                           ? ". A bot's own options go in quotes with it, as in 'mine.py --deep'"
                           : "");
    return false;
}

/* Scripts put an amount or a seed after their defaults to override them. Any other value names a thing, and
 * whoever names two may want both. */
static void warn_of_dropped_value(const Option *option, const char *earlier, const char *later) {
    bool is_amount = option->type == &OPTION_SECONDS ||
                     (option->type == &OPTION_NUMBER && !same_string(option->key, "game"));
    bool overrides = is_amount || option->type == &OPTION_RULE_SET || same_string(option->key, "seed");
    if (earlier && !same_string(earlier, later) && !overrides)
        notice("warning: %s takes one value, so only the last counts: %s, and not %s",
               option_flag(option->key).text, later, earlier);
}

static void store(cJSON *values, const Option *option, const char *value) {
    cJSON *item = value ? cJSON_CreateString(value) : cJSON_CreateTrue();
    if (option->type->repeatable) {
        cJSON *list = json_field(values, option->key);
        cJSON_AddItemToArray(list ? list : cJSON_AddArrayToObject(values, option->key), item);
    } else {
        warn_of_dropped_value(option, json_text(values, option->key), value);
        cJSON_DeleteItemFromObjectCaseSensitive(values, option->key);
        cJSON_AddItemToObject(values, option->key, item);
    }
}

/* Takes the option that `*next` points at, and its value. */
static bool take_option(Invocation *call, char ***next, Problem *problem) {
    const char *word = **next;
    bool is_jobs = starts_with(word, "-j");
    const char *equals = strchr(word, '=');
    const char *value = is_jobs ? (word[2] ? word + 2 : NULL) : equals ? equals + 1 : NULL;
    char flag[80];
    snprintf(flag, sizeof flag, "%.*s", (int)strcspn(is_jobs ? "--jobs" : word, "="),
             is_jobs ? "--jobs" : word);
    cJSON *values = NULL;
    const Option *option = find_flag(call, flag, &values);
    if (!option)
        return refuse_flag(call, flag, problem);
    if (!option->value_name && value)
        return BAD_INPUT(problem, "%s is a switch, and takes no value", flag);
    if (option->value_name && !value) {
        if (!(*next)[1])
            return BAD_INPUT(problem, "%s needs a value: %s %s", flag, flag, option->value_name);
        value = *++*next;
    }
    store(values, option, value);
    return true;
}

bool invocation_parse(Invocation *call, const Command *command, char **words, Problem *problem) {
    *call =
        (Invocation){.command = command, .settings = cJSON_CreateObject(), .options = cJSON_CreateObject()};
    for (bool options_end = false; *words; words++) {
        const char *word = *words;
        if (options_end || word[0] != '-' || !word[1])
            words_add(&call->arguments, word);
        else if (same_string(word, "--"))
            options_end = true;
        else if (same_string(word, "--help") || same_string(word, "-h"))
            call->wants_help = true;
        else if (same_string(word, "--version"))
            call->wants_version = true;
        else if (!take_option(call, &words, problem))
            return false;
    }
    return true;
}

void invocation_free(Invocation *call) {
    cJSON_Delete(call->settings);
    cJSON_Delete(call->options);
    words_free(&call->arguments);
}

bool invocation_read(const Invocation *call, Settings *settings, void *options, Problem *problem) {
    /* The command line's choice of output replaces a file's, rather than clashing with it. */
    if (json_field(call->settings, "json") || json_field(call->settings, "csv"))
        settings->json = settings->csv = false;
    if (!options_read(SETTINGS, call->settings, NULL, settings, problem))
        return false;
    const char *out = json_text(call->settings, "out");
    if (out && settings->resume && !same_string(out, settings->resume))
        return BAD_INPUT(problem, "--resume adds to the file that it names, so leave out --out");
    if (settings->json && settings->csv)
        return BAD_INPUT(problem, "--json and --csv exclude each other; give one");
    return !options || options_read(call->command->options, call->options, NULL, options, problem);
}

bool invocation_expect(const Invocation *call, int least, int most, Problem *problem) {
    const Command *command = call->command;
    int count = call->arguments.count;
    return (count >= least && count <= most) ||
           BAD_INPUT(problem, "too %s arguments; the usage is: flip7 %s %s\nFor example:\n%s",
                     count < least ? "few" : "many", command->name, command->arguments, command->examples);
}

bool command_find_results(const Words *paths, Words *files, Problem *problem) {
    SCOPED_WORDS warnings = {0};
    bool ok = result_files_find(paths, files, &warnings, problem);
    for (int index = 0; index < warnings.count; index++)
        notice("warning: %s", warnings.at[index]);
    return ok;
}

static void print_option(const Option *option) {
    char usage[80];
    snprintf(usage, sizeof usage, "%s%s %s", same_string(option->key, "jobs") ? "-j, " : "",
             option_flag(option->key).text, option->value_name ? option->value_name : "");
    printf("  %-21s %s\n", usage, option->help);
}

void command_print_help(const Command *command) {
    printf("Usage: flip7 %s [OPTION...] %s\n\n%s\nOptions:\n", command->name, command->arguments,
           command->description);
    for (const Option *option = command->options; option && option->key; option++)
        print_option(option);
    for (const Option *option = SETTINGS; option->key; option++)
        if (option->groups & command->groups)
            print_option(option);
    print_option(&(Option){.key = "help", .help = "show this"});
    printf("\nExamples:\n%s", command->examples);
}

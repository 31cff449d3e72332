#include "referee/roster/field.h"

#include "referee/base/memory.h"
#include "referee/intake/entry.h"
#include "referee/intake/language.h"
#include "referee/settings/settings.h"

#include <unistd.h>

Bot *field_add(Field *field, Problem *problem) {
    if (field->count == MAX_BOTS) {
        problem_format(problem, EXIT_USAGE, "a run holds at most %d bots; split the field into several runs",
                       MAX_BOTS);
        return NULL;
    }
    APPEND(field->at, field->count, (Bot){0});
    return &field->at[field->count - 1];
}

bool field_add_text(Field *field, const char *text, Problem *problem) {
    Bot *entrant = field_add(field, problem);
    return entrant && bot_from_text(entrant, text, ".", problem);
}

bool field_add_texts(Field *field, const Words *texts, Problem *problem) {
    for (int index = 0; index < texts->count; index++)
        if (!field_add_text(field, texts->at[index], problem))
            return false;
    return true;
}

bool field_add_unless_litter(Field *field, const char *text, Problem *problem) {
    bool is_litter = entry_is_litter(text) && access(text, F_OK) == 0;
    char *description = is_litter ? entry_description(text) : NULL;
    is_litter &= !description && !language_of(text);
    free(description);
    return is_litter || field_add_text(field, text, problem);
}

int field_find(const Field *field, const char *name) {
    for (int index = 0; index < field->count; index++)
        if (same_string(field->at[index].name, name))
            return index;
    return -1;
}

bool field_require(const Field *field, const char *name, int *index, Problem *problem) {
    *index = field_find(field, name);
    for (int bot = 0; *index < 0 && bot < field->count; bot++)
        *index = bot_is_called(&field->at[bot], name) ? bot : -1;
    if (*index >= 0)
        return true;
    enum { MOST_LISTED = 20 };
    Words names = {0};
    Text list = {0};
    for (int bot = 0; bot < field->count; bot++) {
        words_add(&names, field->at[bot].name);
        if (bot <= MOST_LISTED)
            text_printf(&list, "%s%s", bot ? ", " : "", bot < MOST_LISTED ? field->at[bot].name : "...");
    }
    const char *nearest = words_nearest(&names, name);
    if (nearest)
        problem_format(problem, EXIT_USAGE, "no bot is named %s; did you mean %s?", name, nearest);
    else
        problem_format(problem, EXIT_USAGE, "no bot is named %s; the bots are %s", name, text_string(&list));
    words_free(&names);
    text_free(&list);
    return false;
}

bool field_require_playing(const Field *field, const Field *skipped, const char *name, int *index,
                           Problem *problem) {
    if (field_require(field, name, index, problem))
        return true;
    for (int bot = 0; bot < skipped->count; bot++)
        if (bot_is_called(&skipped->at[bot], name))
            return BAD_INPUT(problem, "the bot %s cannot start: %s", name, skipped->at[bot].broken);
    return false;
}

void field_move_broken(Field *field, Field *broken) {
    int kept = 0;
    for (int index = 0; index < field->count; index++)
        if (field->at[index].broken)
            APPEND(broken->at, broken->count, field->at[index]);
        else
            field->at[kept++] = field->at[index];
    field->count = kept;
}

void field_free(Field *field) {
    for (int index = 0; index < field->count; index++)
        bot_free(&field->at[index]);
    free(field->at);
    *field = (Field){0};
}

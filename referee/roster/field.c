#include "referee/roster/field.h"

#include "referee/base/memory.h"
#include "referee/settings/settings.h"

Entrant *field_add(Field *field, Problem *problem) {
    if (field->count == MAX_BOTS) {
        problem_format(problem, EXIT_USAGE, "a run holds at most %d bots; split the field into several runs",
                       MAX_BOTS);
        return NULL;
    }
    APPEND(field->at, field->count, (Entrant){0});
    return &field->at[field->count - 1];
}

bool field_add_text(Field *field, const char *text, Problem *problem) {
    Entrant *entrant = field_add(field, problem);
    return entrant && entrant_from_text(entrant, text, ".", problem);
}

int field_find(const Field *field, const char *name) {
    for (int index = 0; index < field->count; index++)
        if (same_string(field->at[index].name, name))
            return index;
    return -1;
}

bool field_require(const Field *field, const char *name, int *index, Problem *problem) {
    *index = field_find(field, name);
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
        entrant_free(&field->at[index]);
    free(field->at);
    *field = (Field){0};
}

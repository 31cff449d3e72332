#include "referee/league/store/class_list.h"

#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/league/store/names.h"
#include "referee/league/spreadsheet.h"
#include "referee/roster/bot.h"

static const char *const TITLES[] = {"name", "alias"};

/* Names and aliases share one space: the public must be able to tell everybody apart, and an alias that is
 * somebody's name would show that name. `taken` holds their keys, the reserved ones first. */
static bool claim(Words *taken, int reserved, const char *name, Problem *problem) {
    if (!bot_check_name(name, problem))
        return false;
    words_adopt(taken, name_key(name));
    int first = words_find(taken, taken->at[taken->count - 1]);
    if (first < reserved)
        return BAD_INPUT(problem, "%s is the name of a house bot, which is reserved; choose another", name);
    return first == taken->count - 1 ||
           BAD_INPUT(problem, "%s is a name or an alias on an earlier line too; give each entrant their own",
                     name);
}

static bool is_repeat(const ClassList *list, const char *name, const char *alias) {
    int earlier = words_find(&list->names, name);
    return earlier >= 0 && same_string(list->aliases.at[earlier], alias);
}

static bool add_row(ClassList *list, const SheetRow *row, Words *taken, int reserved, Problem *problem) {
    const char *name = row->cells[0];
    const char *alias = same_string(name, row->cells[1]) ? "" : row->cells[1];
    if (!name[0])
        return BAD_INPUT(problem, "the alias %s has no name beside it; add one", alias);
    /* Where two lists were pasted together, the heading comes again. */
    if (is_repeat(list, name, alias) || (same_name(name, TITLES[0]) && same_name(alias, TITLES[1])))
        return true;
    if (!claim(taken, reserved, name, problem) ||
        (alias[0] && !same_name(name, alias) && !claim(taken, reserved, alias, problem)))
        return false;
    words_add(&list->names, name);
    words_add(&list->aliases, alias);
    return true;
}

bool class_list_read(ClassList *list, const char *path, const Words *reserved, Problem *problem) {
    *list = (ClassList){0};
    Words taken = {0};
    for (int index = 0; index < reserved->count; index++)
        words_adopt(&taken, name_key(reserved->at[index]));
    Spreadsheet sheet;
    bool ok = spreadsheet_read(&sheet, path, TITLES, problem);
    if (ok && sheet.was_windows_1252)
        notice("warning: %s is not UTF-8, so it is read as Windows-1252. If a name looks wrong, save it as "
               "\"CSV UTF-8\"",
               path);
    for (int row = 0; ok && row < sheet.count; row++)
        ok = add_row(list, &sheet.rows[row], &taken, reserved->count, problem) ||
             PROBLEM_IN(problem, "%s: line %d: ", path, sheet.rows[row].line);
    spreadsheet_free(&sheet);
    words_free(&taken);
    return ok;
}

void class_list_free(ClassList *list) {
    words_free(&list->names);
    words_free(&list->aliases);
}

#include "referee/standings/result_files.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/intake/language.h"

enum { DEEPEST_LOOK = 3 };

static bool is_results_name(const char *name) {
    return name[0] != '.' && (has_extension(name, ".jsonl") || has_extension(name, ".jsonl.gz"));
}

static bool might_hold_results(const char *folder, int depth) {
    SCOPED_WORDS names = {0};
    bool might = !tree_list(&names, folder);
    for (int index = 0; !might && index < names.count; index++) {
        SCOPED char *path = path_join(folder, names.at[index]);
        might = path_is_folder(path) ? depth < DEEPEST_LOOK && might_hold_results(path, depth + 1)
                                     : strcasestr(names.at[index], ".jsonl") != NULL;
    }
    return might;
}

static bool is_part_of_league(const char *name) {
    static const char *const parts[] = {"submissions", "site",       "league.json",  "entrants.csv",
                                        "links.csv",   "grades.csv", "assignment.md"};
    for (int index = 0; index < COUNT_OF(parts); index++)
        if (same_string(name, parts[index]))
            return true;
    return false;
}

static bool is_league(const char *folder, const Words *names) {
    bool has_part = false;
    bool has_own_results = false;
    for (int index = 0; index < names->count; index++) {
        has_part |= is_part_of_league(names->at[index]);
        has_own_results |= is_results_name(names->at[index]);
    }
    SCOPED char *results = path_join(folder, "results");
    return path_is_folder(results) && (has_part || !has_own_results);
}

/* Nobody expects logs, hidden files or a league's own parts to be read. */
static bool is_worth_naming(const char *name, const char *path, bool in_league) {
    static const char *const written[] = {"results", "kept", "work", NULL};
    if (in_league && (is_part_of_league(name) || name_matches(name, written)))
        return false;
    if (path_is_folder(path))
        return name[0] != '.' && might_hold_results(path, 1);
    return name[0] != '.' || strcasestr(name, ".jsonl") != NULL;
}

static bool search_folder(const char *folder, bool may_be_league, Words *files, Text *passed,
                          Problem *problem) {
    SCOPED_WORDS names = {0};
    if (!tree_list(&names, folder))
        return FILE_FAILED(problem, "read", folder);
    bool in_league = may_be_league && is_league(folder, &names);
    for (int index = 0; index < names.count; index++) {
        SCOPED char *path = path_join(folder, names.at[index]);
        if (is_results_name(names.at[index]) && !path_is_folder(path))
            words_add(files, path);
        else if (is_worth_naming(names.at[index], path, in_league))
            text_printf(passed, "%s%s%s", passed->length ? ", " : "", path, path_is_folder(path) ? "/" : "");
    }
    SCOPED char *results = path_join(folder, "results");
    return !in_league || search_folder(results, false, files, passed, problem);
}

bool result_files_list(const char *folder, Words *files, Text *passed, Problem *problem) {
    return search_folder(folder, false, files, passed, problem);
}

bool result_files_find(const Words *paths, Words *files, Words *warnings, Problem *problem) {
    bool ok = true;
    for (int index = 0; ok && index < paths->count; index++) {
        const char *path = paths->at[index];
        if (!path_is_folder(path)) {
            words_add(files, path);
            continue;
        }
        int before = files->count;
        SCOPED_TEXT passed = {0};
        ok = search_folder(path, true, files, &passed, problem);
        if (ok && files->count == before)
            ok = BAD_INPUT(problem, "the folder %s holds no .jsonl file%s%s", path,
                           passed.length ? "; if one of these holds results, give it by name: " : "",
                           text_string(&passed));
        if (ok && passed.length > 0)
            words_adopt(warnings, format_string("passed over %s: only a folder's own .jsonl and .jsonl.gz "
                                                "files are read, so give any other results by name",
                                                passed.at));
    }
    return ok;
}

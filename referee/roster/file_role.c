#include "referee/roster/file_role.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/intake/language.h"

#include <unistd.h>

static bool is_executable_format(const char *start) {
    return starts_with(start, "\177ELF") || starts_with(start, "\xcf\xfa\xed\xfe") ||
           starts_with(start, "\xca\xfe\xba\xbe");
}

FileRole file_role(const char *path) {
    static const char *const libraries[] = {"*.so",   "*.so.[0-9]*", "*.dylib", "*.dll", "*.pyd",
                                            "*.node", "*.jar",       "*.wasm",  NULL};
    static const char *const leftovers[] = {"*.o",     "*.obj", "*.gch", "*.gcda",      "*.gcno", "*.rlib",
                                            "*.rmeta", "*.pdb", "core",  "core.[0-9]*", NULL};
    // clang-format off
    static const char *const paperwork[] = {
        "bot.json", "bot.json.txt", ".*", "README*", "LICEN[CS]E*", "COPYING*", "TODO*", "NOTES", "*.md", "*.rst",
        "*.txt", "*.rtf", "*.tex", "*.doc", "*.docx", "*.odt", "*.pdf", "*.html", "*.ipynb", "*.log", "*.out",
        "*.err", "*.csv", "*.jsonl", "*.png", "*.jpg", "*.jpeg", "*.gif", "*.svg", "*.zip", "*.tar", "*.gz",
        "*.tgz", "*.lock", "*.d", NULL};
    // clang-format on
    if (is_source_name(path))
        return ROLE_SOURCE;
    if (name_matches(path, libraries))
        return ROLE_LIBRARY;
    Text text = {0};
    tree_read_start(&text, path, 32);
    const char *start = text_string(&text);
    FileRole role = ROLE_DATA;
    if (starts_with(start, "#!"))
        role = ROLE_SOURCE;
    else if (name_matches(path, leftovers) || starts_with(start, "{\"type\":\"header\",\"format\""))
        role = ROLE_LEFTOVER;
    else if (is_executable_format(start))
        role = ROLE_PROGRAM;
    else if (name_matches(path, paperwork) || starts_with(start, "{\"games\":"))
        role = ROLE_PAPERWORK;
    text_free(&text);
    return role;
}

bool is_tool_folder(const char *path) {
    static const char *const signs[] = {"pyvenv.cfg", "CACHEDIR.TAG", "conda-meta", "CMakeCache.txt"};
    bool is_tools = name_matches(path, (const char *const[]){"node_modules", ".*", NULL});
    for (int index = 0; !is_tools && index < COUNT_OF(signs); index++) {
        char *sign = path_join(path, signs[index]);
        is_tools = access(sign, F_OK) == 0;
        free(sign);
    }
    return is_tools;
}

bool is_in_build_folder(const char *name) {
    static const char *const folders[] = {"build/", "target/", "dist/", "out/", "obj/"};
    for (int index = 0; index < COUNT_OF(folders); index++)
        if (starts_with(name, folders[index]))
            return true;
    return false;
}

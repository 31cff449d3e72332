#include "referee/roster/reach.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/intake/entry.h"

enum { MOST_REACHED = 5000, MOST_FOLDERS = 16, MOST_LOOKED_FOR = 100000 };

void reach_add(Reach *reach, const char *path, Use use) {
    char *real = path_real(path);
    int index = words_find(&reach->paths, real);
    if (index >= 0) {
        reach->uses[index] |= use;
    } else if (reach->paths.count < MOST_REACHED) {
        int count = reach->paths.count;
        APPEND(reach->uses, count, use);
        words_add(&reach->paths, real);
    }
    free(real);
}

static void add_if_file(Reach *reach, const char *path, const char *ending, Use use) {
    char *whole = format_string("%s%s", path, ending);
    if (path_is_file(whole) && !is_interpreter(whole))
        reach_add(reach, whole, use);
    free(whole);
}

static void add_folder(Reach *reach, const char *path) {
    char *real = path_real(path);
    if (reach->folders.count < MOST_FOLDERS && words_find(&reach->folders, real) < 0) {
        words_add(&reach->folders, real);
        /* A file already read may import from it, as after sys.path.insert. */
        reach->followed = 0;
    }
    free(real);
}

void reach_start(Reach *reach, const char *dir, const char *root, const Words *env) {
    add_folder(reach, dir);
    add_folder(reach, root);
    reach->is_elsewhere = !same_string(dir, root);
    const char *list = words_variable(env, "PYTHONPATH");
    for (const char *item = list ? list : ""; *item; item += *item == ':') {
        int length = (int)strcspn(item, ":");
        char *name = format_string("%.*s", length, item);
        char *path = path_join(dir, name);
        add_folder(reach, path);
        reach->is_elsewhere &= !same_string(name, ".");
        free(path);
        free(name);
        item += length;
    }
}

static void look_in(Reach *reach, const char *folder, const char *name, Use use) {
    static const char *const endings[] = {".py", "/__init__.py", ".js",       ".mjs", ".cjs",
                                          ".ts", ".json",        "/index.js", ".rs",  "/mod.rs",
                                          ".rb", ".lua",         NULL};
    char *path = path_join(folder, name);
    add_if_file(reach, path, "", use == USE_IMPORTS && !is_source_name(path) ? USE_READS : use);
    for (const char *const *ending = endings; use == USE_IMPORTS && *ending; ending++) {
        bool is_python = has_extension(*ending, ".py");
        if (!reach->importer || is_python == (reach->importer->id == LANGUAGE_PYTHON))
            add_if_file(reach, path, *ending, use);
    }
    /* A lone dot or two is as likely to be punctuation. */
    if (name[strspn(name, "./")] ? path_is_folder(path) && !entry_is_litter(path)
                                 : starts_with(name, "..") && path_is_folder(path) && !strstr(name, "..."))
        add_folder(reach, path);
    free(path);
}

/* What lies at a full path belongs to the machine, not to the bot. */
static void on_reference(void *context, const char *name, Use use) {
    Reach *reach = context;
    if (name[0] == '/' || ++reach->visited > MOST_LOOKED_FOR)
        return;
    int first = use == USE_IMPORTS && reach->importer && reach->is_elsewhere;
    if (reach->beside && words_find(&reach->folders, reach->beside) < first)
        look_in(reach, reach->beside, name, use);
    for (int index = first; index < reach->folders.count; index++)
        look_in(reach, reach->folders.at[index], name, use);
}

static TreeStep add_class(void *context, const char *path, const char *name, const struct stat *status) {
    Reach *reach = context;
    if (entry_is_litter(name))
        return TREE_SKIP;
    if (S_ISREG(status->st_mode) && has_extension(name, ".class"))
        reach_add(reach, path, USE_IMPORTS);
    return ++reach->visited < MOST_LOOKED_FOR ? TREE_ENTER : TREE_STOP;
}

static void add_class_path(Reach *reach, const char *list) {
    for (const char *item = list; *item; item += *item == ':') {
        int length = (int)strcspn(item, ":");
        char *pattern = format_string("%.*s", length, item);
        Words matches = {0};
        path_glob(&matches, reach->folders.at[0], pattern);
        for (int index = 0; index < matches.count; index++) {
            char *path = path_join(reach->folders.at[0], matches.at[index]);
            add_if_file(reach, path, "", USE_IMPORTS);
            tree_walk(path, add_class, reach);
            free(path);
        }
        words_free(&matches);
        free(pattern);
        item += length;
    }
}

/* As in `python3 folder` and `node bot`. */
static void add_entry_point(Reach *reach, const char *word) {
    static const char *const endings[] = {"/__main__.py", "/index.js", ".js", NULL};
    char *path = path_join(reach->folders.at[0], word);
    int before = reach->paths.count;
    for (const char *const *ending = endings; *ending && !path_is_file(path); ending++)
        add_if_file(reach, path, *ending, USE_IMPORTS);
    if (reach->paths.count > before && path_is_folder(path))
        add_folder(reach, path);
    free(path);
}

void reach_add_command(Reach *reach, const Words *command) {
    Text line = {0};
    bool is_java = has_extension(command->at[0], "java");
    bool has_class_path = false;
    for (int index = 1; index < command->count; index++) {
        const char *word = command->at[index];
        const char *before = command->at[index - 1];
        text_printf(&line, " %s", word);
        if (same_string(before, "-c") || same_string(before, "-e"))
            references_scan(word, strlen(word), LANGUAGE_PYTHON, on_reference, reach);
        if (index == 1 && is_interpreter(before) && !is_java)
            add_entry_point(reach, word);
        if (same_string(before, "-cp") || same_string(before, "-classpath") ||
            same_string(before, "--class-path"))
            add_class_path(reach, word);
        has_class_path |= same_string(before, "-cp") || strstr(before, "-class") || language_of(word);
    }
    if (is_java && !has_class_path)
        add_class_path(reach, "*.class");
    references_scan(text_string(&line), line.length, LANGUAGE_SHELL, on_reference, reach);
    text_free(&line);
}

void reach_follow(Reach *reach) {
    while (reach->followed < reach->paths.count && reach->visited <= MOST_LOOKED_FOR) {
        char *path = copy_string(reach->paths.at[reach->followed++]);
        char *folder = path_parent(path);
        const Language *language = language_handed_in(path);
        reach->beside = folder;
        reach->importer = language && language->id != LANGUAGE_SHELL ? language : NULL;
        references_scan_file(path, on_reference, reach);
        reach->beside = NULL;
        reach->importer = NULL;
        free(folder);
        free(path);
    }
}

unsigned reach_uses(const Reach *reach, const char *path) {
    int index = words_find(&reach->paths, path);
    return index < 0 ? 0 : reach->uses[index];
}

void reach_free(Reach *reach) {
    words_free(&reach->folders);
    words_free(&reach->paths);
    free(reach->uses);
    *reach = (Reach){0};
}

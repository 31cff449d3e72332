#include "referee/intake/recognise.h"

#include "referee/base/files.h"
#include "referee/base/json.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/intake/entry.h"
#include "referee/intake/language.h"

#include <strings.h>
#include <unistd.h>

#define BUILT "flip7-built"
enum { MOST_LISTED = 12, MOST_READ = 4 << 20 };

typedef enum { RANK_NONE, RANK_PROGRAM, RANK_TOOL_SCRIPT, RANK_SOURCE, RANK_NAMED } Rank;

static Rank rank_of(const char *folder, const char *name) {
    SCOPED char *path = path_join(folder, name);
    SCOPED char *stem = entry_stem(name, false);
    const Language *language = language_handed_in(name);
    FileStart start = file_start(path);
    if (!language || !path_is_file(path))
        return starts_with(start.text, "\177ELF") || starts_with(start.text, "#!") ? RANK_PROGRAM : RANK_NONE;
    bool is_named = !strcasecmp(stem, "bot") || !strcasecmp(stem, "main") || !strcmp(stem, "__main__");
    return language->id >= LANGUAGE_RUBY ? RANK_TOOL_SCRIPT : is_named ? RANK_NAMED : RANK_SOURCE;
}

static bool file_holds(const char *folder, const char *name, const char *words) {
    SCOPED char *path = path_join(folder, name);
    SCOPED_TEXT text = {0};
    tree_read_start(&text, path, MOST_READ);
    for (const char *found = text_string(&text); (found = strstr(found, words)); found++)
        if (found == text.at || strchr(" \t\n(", found[-1]))
            return true;
    return false;
}

static bool has_main(const char *folder, const char *name) {
    return file_holds(folder, name, "main(") || file_holds(folder, name, "main (");
}

/* Whether it imports or includes the other file, in the words that the languages above use for that. */
static bool uses_file(const char *folder, const char *user, const char *used) {
    static const char *const forms[][2] = {{"import ", ""}, {"from ", " "}, {"'./", ""}, {"\"./", ""}};
    SCOPED char *stem = entry_stem(used, false);
    SCOPED char *quoted = format_string("\"%s\"", used);
    bool uses = file_holds(folder, user, quoted);
    for (int form = 0; !uses && form < COUNT_OF(forms); form++) {
        SCOPED char *words = format_string("%s%s%s", forms[form][0], stem, forms[form][1]);
        uses = file_holds(folder, user, words);
    }
    return uses;
}

/* Whether `part` only serves `whole`: it is imported by it, or is compiled with it and has no main. */
static bool is_part_of(const char *folder, const char *part, const char *whole) {
    const Language *language = language_handed_in(whole);
    const Language *other = language_handed_in(part);
    if (!language || !other || language->id != other->id)
        return false;
    if (language->is_compiled || language->id == LANGUAGE_JAVA)
        return has_main(folder, whole) && !has_main(folder, part);
    return uses_file(folder, whole, part) && !uses_file(folder, part, whole);
}

static void list_names(Text *out, const Words *names) {
    for (int index = 0; index < names->count && index < MOST_LISTED; index++)
        text_printf(out, "%s%s", list_separator(index, names->count, " and "), names->at[index]);
    if (names->count > MOST_LISTED)
        text_printf(out, " and %d more", names->count - MOST_LISTED);
}

static void add_key(cJSON *object, const char *key, const Words *words) {
    SCOPED_TEXT line = {0};
    words_join(&line, words);
    if (words->count > 0)
        cJSON_AddStringToObject(object, key, line.at);
}

static void show_description(Text *out, const char *folder, const char *file) {
    SCOPED_WORDS command = {0};
    SCOPED_WORDS build = {0};
    Problem ignored;
    recognise_commands(folder, file, &command, &build, &ignored);
    cJSON *object = cJSON_CreateObject();
    add_key(object, "command", &command);
    add_key(object, "build", &build);
    json_finish_line(out, object);
    text_end_at(out, out->at + out->length - 1);
}

static const char *advice_for(const Words *names) {
    for (int index = 0; index < names->count; index++) {
        if (name_matches(names->at[index],
                         (const char *const[]){"*.rar", "*.7z", "*.xz", "*.bz2", "*.zst", NULL}))
            return "Pack it as a zip, a tar or a gzipped tar";
        if (has_extension(names->at[index], ".ipynb"))
            return "Export the notebook as bot.py";
    }
    return "Hand in a source file in Python, JavaScript, C, C++, Go, Rust or Java";
}

static void refuse(const char *folder, const Words *names, const Words *candidates, Problem *problem) {
    SCOPED_TEXT found = {0};
    SCOPED_TEXT example = {0};
    list_names(&found, candidates->count ? candidates : names);
    show_description(&example, folder, candidates->count ? candidates->at[0] : "bot.py");
    if (candidates->count)
        problem_format(problem, EXIT_USAGE,
                       "it is not clear which to run of %s. Call just one of them bot or main, or add a "
                       "bot.json such as %s",
                       found.at, example.at);
    else
        problem_format(problem, EXIT_USAGE,
                       "it holds no program, %s%s. %s; a folder without a bot.json needs one such as %s for "
                       "anything else",
                       names->count ? "only " : "nor any other file", text_string(&found), advice_for(names),
                       example.at);
}

char *recognise_main_file(const char *folder, Problem *problem) {
    SCOPED_WORDS names = {0};
    SCOPED_WORDS candidates = {0};
    entry_list(&names, folder);
    Rank best = RANK_PROGRAM;
    for (int index = 0; index < names.count; index++) {
        Rank rank = rank_of(folder, names.at[index]);
        if (rank > best)
            words_free(&candidates);
        best = rank > best ? rank : best;
        if (rank == best)
            words_add(&candidates, names.at[index]);
    }
    int choice = candidates.count == 1 ? 0 : -1;
    for (int index = 0; best == RANK_NAMED && candidates.count == 2 && index < 2; index++)
        choice = is_part_of(folder, candidates.at[1 - index], candidates.at[index]) ? index : choice;
    char *file = choice < 0 ? NULL : copy_string(candidates.at[choice]);
    if (!file)
        refuse(folder, &names, &candidates, problem);
    return file;
}

/* So that no name is taken for an option. */
static void add_file(Words *words, const char *name) {
    words_adopt(words, format_string("%s%s", strchr("-@", name[0]) ? "./" : "", name));
}

static void add_sources(Words *build, const char *folder, const char *file) {
    SCOPED_WORDS names = {0};
    entry_list(&names, folder);
    add_file(build, file);
    for (int index = 0; index < names.count; index++) {
        const char *name = names.at[index];
        if (language_of(name) && is_part_of(folder, name, file) && !has_extension(name, "_test.go") &&
            !uses_file(folder, file, name))
            add_file(build, name);
    }
}

/* A course site renames the file, and javac minds that; java, given the source itself, does not. */
static void plan_java(const char *folder, const char *file, Words *command, Words *build) {
    SCOPED char *path = path_join(folder, file);
    SCOPED char *stem = entry_stem(file, false);
    SCOPED char *declaration = format_string("class %s", stem);
    SCOPED_TEXT text = {0};
    tree_read_start(&text, path, MOST_READ);
    const char *source = text_string(&text);
    const char *package = starts_with(source, "package ") ? source : strstr(source, "\npackage ");
    package = package ? strchr(package, ' ') + 1 : "";
    if (file_holds(folder, file, declaration)) {
        words_add_parts(build, "javac -encoding UTF-8 -d " BUILT, " ");
        add_sources(build, folder, file);
        words_add_parts(command, "java -cp " BUILT, " ");
        words_adopt(command, format_string("%.*s%s%s", (int)strcspn(package, " ;\r\n"), package,
                                           package[0] ? "." : "", stem));
    } else {
        add_file(command, file);
    }
}

static void plan_build(const char *folder, const char *file, LanguageId language, Words *build) {
    if (language == LANGUAGE_RUST) {
        words_add_parts(build, "rustc --edition 2021 -O --crate-name bot -o " BUILT, " ");
        add_file(build, file);
        return;
    }
    words_add_parts(build,
                    language == LANGUAGE_GO  ? "go build -o " BUILT
                    : language == LANGUAGE_C ? "cc -O2 -pthread -o " BUILT
                                             : "c++ -std=gnu++2a -O2 -pthread -o " BUILT,
                    " ");
    add_sources(build, folder, file);
    if (language == LANGUAGE_C)
        words_add(build, "-lm");
}

bool recognise_commands(const char *folder, const char *file, Words *command, Words *build,
                        Problem *problem) {
    const Language *language = language_handed_in(file);
    if (language && language->id == LANGUAGE_JAVA) {
        plan_java(folder, file, command, build);
    } else if (language && language->is_compiled) {
        plan_build(folder, file, language->id, build);
        words_add(command, "./" BUILT);
    } else {
        add_file(command, file);
    }
    SCOPED char *tool = build->count ? path_search(build->at[0], NULL) : NULL;
    return !build->count || tool ||
           NO_TOOL(problem, "%s needs %s, which is not on PATH; install it", file, build->at[0]);
}

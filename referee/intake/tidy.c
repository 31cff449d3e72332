#include "referee/intake/tidy.h"

#include "referee/base/encoding.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/intake/entry.h"
#include "referee/intake/language.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_RECODED = 16 << 20 };

typedef struct {
    bool may_rename;
    Problem *problem;
} Tidying;

char *tidy_name(const char *path) {
    const Language *language = language_handed_in(path);
    char *name = copy_string(path);
    while (language && !has_extension(name, language->extension))
        name[strlen(name) - strlen(".txt")] = '\0';
    if (language)
        memcpy(name + strlen(name) - strlen(language->extension), language->extension,
               strlen(language->extension));
    return name;
}

static bool is_script(const char *start) {
    return starts_with(start, "#!") || starts_with(start, BYTE_ORDER_MARK "#!");
}

/* Most interpreters take a byte-order mark and CRLF as they are, and a file left alone keeps its version. */
static bool needs_recoding(const char *path, const char *start) {
    const Language *language = language_handed_in(path);
    LanguageId id = language ? language->id : LANGUAGE_NONE;
    if (!(language ? id != LANGUAGE_JAR : is_source_name(path) || is_script(start)))
        return false;
    if (starts_with(start, "\xff\xfe") || starts_with(start, "\xfe\xff"))
        return true;
    if (id == LANGUAGE_PYTHON || id == LANGUAGE_JAVASCRIPT || id == LANGUAGE_RUBY || id == LANGUAGE_PERL)
        return false;
    bool minds_line_ends = id == LANGUAGE_SHELL || is_script(start) || has_extension(path, "makefile");
    return starts_with(start, BYTE_ORDER_MARK) || (minds_line_ends && strchr(start, '\r'));
}

bool tidy_is_needed(const char *path) {
    return (language_handed_in(path) && !language_of(path)) || needs_recoding(path, file_start(path).text);
}

static bool recode(const char *path, const char *name, Problem *problem) {
    SCOPED_TEXT bytes = {0};
    SCOPED_TEXT text = {0};
    tree_read_start(&bytes, path, MOST_RECODED);
    encoding_to_utf8(&text, text_string(&bytes), bytes.length);
    int file = open(path, O_WRONLY | O_TRUNC | O_NOFOLLOW | O_CLOEXEC);
    bool ok =
        (file >= 0 && file_write_all(file, text.at, text.length)) || FILE_FAILED(problem, "write", name);
    if (file >= 0)
        close(file);
    return ok;
}

static TreeStep tidy_file(void *context, const char *path, const char *name, const struct stat *status) {
    const Tidying *tidying = context;
    if (!S_ISREG(status->st_mode))
        return TREE_ENTER;
    /* Litter does not count towards a version, so the bot must not find it either. */
    if (entry_is_output(path) && unlink(path) == 0)
        return TREE_SKIP;
    FileStart start = file_start(path);
    bool ok = status->st_size > MOST_RECODED || !needs_recoding(path, start.text) ||
              recode(path, name, tidying->problem);
    /* A script in a language that we know runs through our interpreter, not the one on its author's machine.
     */
    if (language_handed_in(path) && tidying->may_rename)
        chmod(path, status->st_mode & 0666);
    else if (starts_with(start.text, "\177ELF") || is_script(start.text))
        chmod(path, (status->st_mode & 0777) | 0100);
    SCOPED char *proper = tidy_name(path);
    struct stat in_the_way;
    if (tidying->may_rename && lstat(proper, &in_the_way) != 0)
        rename(path, proper);
    return ok ? TREE_SKIP : TREE_STOP;
}

bool tidy_folder(const char *folder, Problem *problem) {
    /* A bot.json names files as they are. */
    SCOPED char *inner = entry_inner_folder(folder);
    SCOPED char *description = entry_description(inner);
    Tidying tidying = {.may_rename = !description, .problem = problem};
    return tree_walk(folder, tidy_file, &tidying);
}

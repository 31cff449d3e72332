#include "referee/starter/starter.h"

#include "engine/embedded.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"

#include <fcntl.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

extern const EmbeddedFile STARTER_FILES[], STARTER_ENGINE_FILES[];

static const Starter STARTERS[] = {
    {"python", "bot.py", "Python 3.9 or later", false, NULL},
    {"javascript", "bot.js", "Node.js 16 or later", false, NULL},
    {"c", "bot.c", "a C compiler, make and cJSON", true, NULL},
    {"java", "Bot.java", "a JDK, 17 or later, and make", false, NULL},
    {"go", "bot.go", "Go 1.18 or later, and make", false, NULL},
    {"rust", "bot.rs", "Rust 1.63 or later, and make", false, NULL},
    {"learner", "ppo.py",
     "Python 3.9 or later, and the flip7 package (`pip install .` in flip7's source folder)", false,
     "ppo.py"},
};

typedef struct {
    char *path;
    const EmbeddedFile *source;
} Copy;

typedef struct {
    Copy *at;
    int count;
} Copies;

const Starter *starter_find(const char *language, Problem *problem) {
    for (int index = 0; index < COUNT_OF(STARTERS); index++)
        if (strcasecmp(STARTERS[index].language, language) == 0)
            return &STARTERS[index];
    Text known = {0};
    for (int index = 0; index < COUNT_OF(STARTERS); index++)
        text_printf(&known, "%s%s", index ? ", " : "", STARTERS[index].language);
    problem_format(problem, EXIT_USAGE, "there is no starter for %s; the languages are %s", language,
                   text_string(&known));
    text_free(&known);
    return NULL;
}

/* Adds the files whose paths start with `prefix`, to go into `folder` without it. */
static void plan_copies(Copies *copies, const EmbeddedFile *files, const char *prefix, const char *folder) {
    for (const EmbeddedFile *file = files; file->path; file++)
        if (starts_with(file->path, prefix))
            APPEND(copies->at, copies->count, ((Copy){path_join(folder, file->path + strlen(prefix)), file}));
}

static bool check_nothing_in_the_way(const Copies *copies, Problem *problem) {
    struct stat status;
    for (int index = 0; index < copies->count; index++)
        if (lstat(copies->at[index].path, &status) == 0)
            return BAD_INPUT(problem, "%s exists already, and nothing is overwritten; choose another folder",
                             copies->at[index].path);
    return true;
}

static bool write_copy(const Copy *copy, Problem *problem) {
    char *parent = path_parent(copy->path);
    bool has_folder = folder_make(parent, problem);
    free(parent);
    if (!has_folder)
        return false;
    int file = open(copy->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0)
        return FILE_FAILED(problem, "create", copy->path);
    bool ok = file_write_all(file, (const char *)copy->source->bytes, copy->source->size) ||
              FILE_FAILED(problem, "write", copy->path);
    if (close(file) != 0 && ok)
        ok = FILE_FAILED(problem, "write", copy->path);
    if (!ok)
        unlink(copy->path);
    return ok;
}

static bool write_all_or_none(const Copies *copies, Problem *problem) {
    for (int index = 0; index < copies->count; index++)
        if (!write_copy(&copies->at[index], problem)) {
            while (index-- > 0)
                unlink(copies->at[index].path);
            return false;
        }
    return true;
}

bool starter_write(const Starter *starter, const char *folder, Problem *problem) {
    Copies copies = {0};
    char *prefix = format_string("bots/starters/%s/", starter->language);
    plan_copies(&copies, STARTER_FILES, prefix, folder);
    if (starter->has_engine)
        plan_copies(&copies, STARTER_ENGINE_FILES, "", folder);
    bool ok = check_nothing_in_the_way(&copies, problem) && write_all_or_none(&copies, problem);
    for (int index = 0; index < copies.count; index++)
        free(copies.at[index].path);
    free(copies.at);
    free(prefix);
    return ok;
}

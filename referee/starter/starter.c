#include "referee/starter/starter.h"

#include "engine/embedded.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <strings.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

extern const EmbeddedFile STARTER_FILES[], STARTER_ENGINE_FILES[];

const Starter STARTERS[] = {
    {"python", "bot.py", "Python 3.9 or later", false, NULL},
    {"javascript", "bot.js", "Node.js 16 or later", false, NULL},
    {"c", "bot.c", "a C compiler, make and cJSON", true, NULL},
    {"java", "Bot.java", "a JDK, 17 or later, and make", false, NULL},
    {"go", "bot.go", "Go 1.18 or later, and make", false, NULL},
    {"rust", "bot.rs", "Rust 1.63 or later, and make", false, NULL},
    {"learner", "ppo.py",
     "Python 3.9 or later, and the flip7 package (`pip install .` in flip7's source folder)", false,
     "ppo.py"},
    {0},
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
    for (int index = 0; STARTERS[index].language; index++)
        if (strcasecmp(STARTERS[index].language, language) == 0)
            return &STARTERS[index];
    SCOPED_TEXT known = {0};
    for (int index = 0; STARTERS[index].language; index++)
        text_printf(&known, "%s%s", index ? ", " : "", STARTERS[index].language);
    problem_format(problem, EXIT_USAGE, "there is no starter for %s; the languages are %s", language,
                   text_string(&known));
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
    SCOPED char *parent = path_parent(copy->path);
    bool has_folder = folder_make(parent, problem);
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

static Copies plan_starter(const Starter *starter, const char *folder) {
    Copies copies = {0};
    SCOPED char *prefix = format_string("bots/starters/%s/", starter->language);
    plan_copies(&copies, STARTER_FILES, prefix, folder);
    if (starter->has_engine)
        plan_copies(&copies, STARTER_ENGINE_FILES, "", folder);
    return copies;
}

static void copies_free(Copies *copies) {
    for (int index = 0; index < copies->count; index++)
        free(copies->at[index].path);
    free(copies->at);
}

bool starter_write(const Starter *starter, const char *folder, Problem *problem) {
    SCOPED_BY(copies_free) Copies copies = plan_starter(starter, folder);
    return check_nothing_in_the_way(&copies, problem) && write_all_or_none(&copies, problem);
}

static la_ssize_t append_packed(struct archive *zip, void *out, const void *bytes, size_t length) {
    (void)zip;
    text_add_bytes(out, bytes, length);
    return (la_ssize_t)length;
}

void starter_zip(const Starter *starter, Text *out) {
    SCOPED char *folder = format_string("%s-bot", starter->language);
    SCOPED_BY(copies_free) Copies copies = plan_starter(starter, folder);
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_set_bytes_in_last_block(zip, 1);
    archive_write_open(zip, out, NULL, append_packed, NULL);
    for (int index = 0; index < copies.count; index++) {
        const EmbeddedFile *file = copies.at[index].source;
        struct archive_entry *member = archive_entry_new();
        archive_entry_set_pathname(member, copies.at[index].path);
        archive_entry_set_mode(member, AE_IFREG | 0644);
        archive_entry_set_size(member, (la_int64_t)file->size);
        archive_entry_set_mtime(member, time(NULL), 0);
        archive_write_header(zip, member);
        archive_write_data(zip, file->bytes, file->size);
        archive_entry_free(member);
    }
    archive_write_free(zip);
}

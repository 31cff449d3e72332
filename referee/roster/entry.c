#include "referee/roster/entry.h"

#include "referee/base/digest.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/roster/language.h"
#include "referee/roster/tree.h"

#include <unistd.h>

bool entry_is_litter(const char *path) {
    // clang-format off
    static const char *const litter[] = {
        /* macOS, and the drives that it writes to */
        "__MACOSX", ".DS_Store", "._*", ".AppleDouble", ".localized", "Icon\r", ".Spotlight-V100", ".Trash*",
        ".fseventsd", ".TemporaryItems", "*.dSYM", "PaxHeader*",
        /* Windows, Linux and file servers */
        "Thumbs.db", "ehthumbs.db", "desktop.ini", "$RECYCLE.BIN", "System Volume Information",
        "*:Zone.Identifier", "*.lnk", "lost+found", ".directory", ".nfs*", "@eaDir", ".dropbox*", ".stfolder",
        /* Downloads that have not finished */
        "*.crdownload", "*.part", "*.partial", "*.download", "*.filepart", "*.tmp",
        /* Editors */
        "*~", ".*.sw?", "*.swp", "#*#", ".#*", "~$*", ".~lock.*", "*.bak", "*.orig", ".vscode", ".vs", ".idea",
        "*.iml", ".history", ".settings", ".project", ".classpath", ".ipynb_checkpoints", ".editorconfig",
        ".replit", "*.code-workspace", "*.sublime-*",
        /* Tools */
        ".git", ".gitignore", ".gitattributes", ".gitmodules", ".gitkeep", ".github", ".hg", ".svn",
        "__pycache__", ".*_cache", ".cache", ".venv", "venv", ".tox", ".gradle",
        ".flip7-*", "flip7-results", "flip7-logs", NULL};
    // clang-format on
    char *base = path_base(path);
    bool is_litter = name_matches(base, litter);
    free(base);
    return is_litter;
}

/* A course site numbers a second upload as bot.tar-1.gz, so any .gz is tried. */
bool entry_is_archive(const char *path) {
    return name_matches(path, (const char *const[]){"*.zip", "*.tar", "*.tgz", "*.gz", NULL});
}

typedef struct {
    Digest digest;
    int64_t modified;
    int count;
    Problem *problem;
} Summary;

static TreeStep add_stamp(void *context, const char *path, const char *name, const struct stat *status) {
    Summary *summary = context;
    if (entry_is_litter(path))
        return TREE_SKIP;
    digest_add(&summary->digest, name);
    /* A folder's own date moves when litter comes or goes. */
    if (!S_ISDIR(status->st_mode)) {
        digest_add_number(&summary->digest, (long long)tree_stamp(status));
        if (tree_modified(status) > summary->modified)
            summary->modified = tree_modified(status);
    }
    /* An entry with more will be refused, whatever the rest holds. */
    return ++summary->count > ENTRY_MOST_FILES ? TREE_STOP : TREE_ENTER;
}

char *entry_stamp(const char *path, int64_t *modified) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return NULL;
    Summary summary = {0};
    digest_start(&summary.digest);
    if (S_ISDIR(status.st_mode))
        tree_walk(path, add_stamp, &summary);
    else
        add_stamp(&summary, "", "", &status);
    if (modified)
        *modified = summary.modified ? summary.modified : tree_modified(&status);
    return digest_finish(&summary.digest);
}

static TreeStep add_contents(void *context, const char *path, const char *name, const struct stat *status) {
    Summary *summary = context;
    if (entry_is_litter(path))
        return TREE_SKIP;
    if (S_ISDIR(status->st_mode))
        return TREE_ENTER;
    digest_add(&summary->digest, name);
    if (S_ISREG(status->st_mode))
        return digest_add_file(&summary->digest, path, summary->problem) ? TREE_SKIP : TREE_STOP;
    char target[4096];
    ssize_t length = readlink(path, target, sizeof target - 1);
    target[length > 0 ? length : 0] = '\0';
    digest_add(&summary->digest, target);
    return TREE_SKIP;
}

char *entry_digest(const char *folder, Problem *problem) {
    Summary summary = {.problem = problem};
    digest_start(&summary.digest);
    return tree_walk(folder, add_contents, &summary) ? digest_finish(&summary.digest) : NULL;
}

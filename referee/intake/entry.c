#include "referee/intake/entry.h"

#include "referee/base/digest.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/intake/language.h"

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
        /* Logs, and flip7's own */
        "*.log", "*.flip7-*", "flip7-results", "flip7-logs", NULL};
    // clang-format on
    SCOPED char *base = path_base(path);
    return name_matches(base, litter);
}

const char *const ENVIRONMENT_SIGNS[] = {"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", NULL};

bool entry_marks_a_bot(const char *path) {
    return language_handed_in(path) || name_matches(path, (const char *const[]){"bot.json*", NULL});
}

bool entry_is_environment(const char *folder) {
    const char *const *sign = ENVIRONMENT_SIGNS;
    while (*sign && !path_exists_in(folder, *sign))
        sign++;
    SCOPED_WORDS names = {0};
    if (*sign)
        tree_list(&names, folder);
    for (int index = 0; index < names.count; index++)
        if (entry_marks_a_bot(names.at[index]))
            return false;
    return *sign != NULL;
}

bool entry_is_output(const char *path) {
    FileStart start = path_is_file(path) ? file_start(path) : (FileStart){""};
    return has_extension(path, ".log") || starts_with(start.text, "{\"type\":\"header\",\"format\"") ||
           (starts_with(start.text, "<!DOCTYPE") && strstr(start.text, "\"generator\" content=\"flip7\""));
}

bool entry_is_litter_on_disk(const char *path) {
    return entry_is_litter(path) ||
           (path_is_folder(path) ? entry_is_environment(path) : entry_is_output(path));
}

/* A course site numbers a second upload as bot.tar-1.gz, so any .gz is tried. */
bool entry_is_archive(const char *path) {
    return name_matches(path, (const char *const[]){"*.zip", "*.tar", "*.tgz", "*.gz", NULL});
}

static bool cut_extension(char *name) {
    char *dot = strrchr(name, '.');
    if (!dot || dot == name || strchr("0123456789", dot[1]))
        return false;
    *dot = '\0';
    return true;
}

char *entry_stem(const char *path, bool is_folder) {
    char *name = path_base(path);
    bool is_wrapped = !is_folder;
    while (is_wrapped) {
        bool is_zipped = has_extension(name, ".gz");
        is_wrapped = has_extension(name, ".txt") && language_handed_in(name);
        is_wrapped |= entry_is_archive(name);
        if (!cut_extension(name))
            break;
        is_wrapped &=
            language_handed_in(name) || entry_is_archive(name) || (is_zipped && strstr(name, ".tar"));
    }
    return name;
}

void entry_list(Words *names, const char *folder) {
    SCOPED_WORDS all = {0};
    tree_list(&all, folder);
    for (int index = 0; index < all.count; index++) {
        SCOPED char *path = path_join(folder, all.at[index]);
        if (all.at[index][0] != '.' && !entry_is_litter_on_disk(path))
            words_add(names, all.at[index]);
    }
}

bool entry_is_description(const char *path) {
    return name_matches(path, (const char *const[]){"bot.json", "bot.json.txt", NULL});
}

char *entry_description(const char *folder) {
    SCOPED char *path = path_join(folder, "bot.json");
    SCOPED_WORDS names = {0};
    if (lstat(path, &(struct stat){0}) == 0)
        return copy_string(path);
    tree_list(&names, folder);
    for (int index = 0; index < names.count; index++)
        if (entry_is_description(names.at[index]))
            return path_join(folder, names.at[index]);
    return NULL;
}

/* Notes may lie beside the folder that holds the bot, and a project keeps its code in src. */
static char *next_folder_in(const char *folder) {
    SCOPED_WORDS names = {0};
    SCOPED_WORDS folders = {0};
    entry_list(&names, folder);
    SCOPED char *description = entry_description(folder);
    bool holds_bot = description != NULL;
    for (int index = 0; index < names.count; index++) {
        SCOPED char *path = path_join(folder, names.at[index]);
        struct stat status;
        if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
            words_add(&folders, names.at[index]);
        else
            holds_bot |= language_handed_in(path) != NULL;
    }
    int choice = folders.count == 1 ? 0 : words_find(&folders, "src");
    choice = choice < 0 && has_extension(folder, "/src") ? words_find(&folders, "main") : choice;
    return holds_bot || choice < 0 || !folders.at ? NULL : path_join(folder, folders.at[choice]);
}

char *entry_inner_folder(const char *folder) {
    char *inner = copy_string(folder);
    char *next = NULL;
    for (int depth = 0; depth < ENTRY_MOST_DEPTH && (next = next_folder_in(inner)); depth++) {
        free(inner);
        inner = next;
    }
    return inner;
}

char *entry_sole_archive(const char *folder) {
    SCOPED char *inner = entry_inner_folder(folder);
    SCOPED char *description = entry_description(inner);
    SCOPED_WORDS names = {0};
    SCOPED_WORDS archives = {0};
    entry_list(&names, inner);
    for (int index = 0; index < names.count; index++)
        if (language_handed_in(names.at[index]))
            return NULL;
        else if (entry_is_archive(names.at[index]))
            words_adopt(&archives, path_join(inner, names.at[index]));
    struct stat status;
    bool is_sole =
        !description && archives.count == 1 && lstat(archives.at[0], &status) == 0 && S_ISREG(status.st_mode);
    return is_sole ? copy_string(archives.at[0]) : NULL;
}

typedef struct {
    Digest digest;
    int64_t modified;
    int count;
    Problem *problem;
} Summary;

static TreeStep add_stamp(void *context, const char *path, const char *name, const struct stat *status) {
    Summary *summary = context;
    if (entry_is_litter(path) || (S_ISDIR(status->st_mode) && entry_is_environment(path)))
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
    if (entry_is_litter_on_disk(path))
        return TREE_SKIP;
    if (S_ISDIR(status->st_mode))
        return TREE_ENTER;
    digest_add(&summary->digest, name);
    if (S_ISREG(status->st_mode))
        return digest_add_file(&summary->digest, path, summary->problem) ? TREE_SKIP : TREE_STOP;
    SCOPED char *target = link_target(path);
    digest_add(&summary->digest, target);
    return TREE_SKIP;
}

char *entry_digest(const char *folder, Problem *problem) {
    Summary summary = {.problem = problem};
    digest_start(&summary.digest);
    return tree_walk(folder, add_contents, &summary) ? digest_finish(&summary.digest) : NULL;
}

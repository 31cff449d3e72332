#include "referee/intake/download.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/intake/hand_in.h"
#include "referee/intake/language.h"
#include "referee/intake/unpack.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

/* The parts of a member's name; none if it is litter, or would lie outside. */
static Words split_name(struct archive *source, const char *stored) {
    SCOPED char *name = entry_spelled(source, stored ? stored : "");
    SCOPED_WORDS all = {0};
    Words parts = {0};
    words_add_parts(&all, name, "/\\");
    for (int index = 0; index < all.count; index++)
        if (same_string(all.at[index], "..") || entry_is_litter(all.at[index]))
            return parts;
    for (int index = 0; index < all.count; index++)
        if (!same_string(all.at[index], "."))
            words_add(&parts, all.at[index]);
    return parts;
}

static bool next_member(struct archive *source, struct archive_entry **member, bool *has_failed) {
    int result = archive_read_next_header(source, member);
    *has_failed = result != ARCHIVE_OK && result != ARCHIVE_WARN && result != ARCHIVE_EOF;
    return result != ARCHIVE_EOF && !*has_failed;
}

/* By what one file or folder at its top is called. */
static bool shows_a_bot(const char *name) {
    return name_matches(name, (const char *const[]){"bot.*", NULL});
}

typedef struct {
    bool goes_by_name; /* It is called a download, so only a bot at its top speaks against that. */
    bool is_download;
} Signs;

/* The entries may lie in one more folder. */
static bool note_names(struct archive *source, void *context, Problem *problem) {
    (void)problem;
    Signs *signs = context;
    bool is_against = false;
    for (struct archive_entry *member = NULL; !is_against && next_member(source, &member, &is_against);) {
        SCOPED_WORDS parts = split_name(source, archive_entry_pathname(member));
        if (parts.count > 0 && archive_entry_filetype(member) != AE_IFDIR) {
            is_against = signs->goes_by_name
                             ? shows_a_bot(parts.at[0])
                             : !hand_in_is_from_platform(parts.at[0]) &&
                                   !(parts.count > 1 && hand_in_is_from_platform(parts.at[1]));
            signs->is_download = true;
        }
    }
    signs->is_download &= !is_against;
    return true;
}

static bool holds_entries(const char *folder, const char *name) {
    HandIns all = {0};
    hand_ins_list(&all, folder);
    size_t shared = has_extension(name, "-submissions") ? strlen(name) - strlen("submissions") : 0;
    bool holds = all.count > 0;
    for (int index = 0; index < all.count; index++) {
        const char *label = all.at[index].label;
        holds &= all.at[index].lms || (same_string(name, "submissions") && !shows_a_bot(label)) ||
                 (shared && strncmp(label, name, shared) == 0);
    }
    hand_ins_free(&all);
    return holds;
}

bool is_download(const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0 || hand_in_is_from_platform(path))
        return false;
    SCOPED char *name = entry_stem(path, S_ISDIR(status.st_mode));
    Signs signs = {.goes_by_name = same_string(name, "submissions")};
    Problem ignored;
    if (S_ISDIR(status.st_mode))
        signs.is_download = holds_entries(path, name);
    else if (S_ISREG(status.st_mode) && has_extension(path, ".zip"))
        entry_read(path, note_names, &signs, &ignored);
    return signs.is_download;
}

/* What has been copied of one entry. */
typedef struct {
    int64_t bytes, files;
} Share;

typedef struct {
    const char *download, *folder;
    size_t prefix_length; /* Of a name on disk: the part that is not the download's. */
    int depth;            /* How many folders merely wrap the entries. */
    Words entries;
    Share *shares;
} Copying;

static Share *share_of(Copying *copying, const char *entry) {
    int place = words_find(&copying->entries, entry);
    if (place >= 0)
        return &copying->shares[place];
    int count = copying->entries.count;
    APPEND(copying->shares, count, (Share){0});
    words_add(&copying->entries, entry);
    return &copying->shares[count - 1];
}

static bool refuse_unreadable(struct archive *source, const Copying *copying, Problem *problem) {
    const char *cause = archive_error_string(source);
    return BAD_INPUT(problem, "%s cannot be read to its end (%s); download it again", copying->download,
                     cause ? cause : "it is damaged");
}

/* A file that takes its entry past the limit is left as a hole, of a size that is past it too. */
static bool copy_file(struct archive *source, struct archive_entry *member, const char *path, Share *share,
                      const Copying *copying, Problem *problem) {
    int file =
        open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, archive_entry_perm(member) & 0111 ? 0777 : 0666);
    /* A name that its own entry has spoilt, as by using it for a folder too, must not stop the others. */
    if (file < 0)
        return (file_problem(problem, "write", path), problem->status != EXIT_HOST);
    bool ok = true;
    char chunk[1 << 15];
    bool fits = archive_entry_size(member) <= ENTRY_MOST_BYTES - share->bytes;
    for (la_ssize_t count; ok && fits && (count = archive_read_data(source, chunk, sizeof chunk)) != 0;) {
        ok = count > 0 ? file_write_all(file, chunk, (size_t)count) || FILE_FAILED(problem, "write", path)
                       : refuse_unreadable(source, copying, problem);
        fits = (share->bytes += count) <= ENTRY_MOST_BYTES;
    }
    if (ok && !fits) {
        share->bytes = ENTRY_MOST_BYTES + 1;
        ok = (ftruncate(file, 0) == 0 && ftruncate(file, share->bytes) == 0) ||
             FILE_FAILED(problem, "write", path);
    }
    return (close(file) == 0 || !ok || FILE_FAILED(problem, "write", path)) && ok;
}

/* A link is left out: no platform makes one, and it could lead a later member outside. */
static bool copy_member(struct archive *source, struct archive_entry *member, const Words *parts,
                        Copying *copying, Problem *problem) {
    Share *share = share_of(copying, parts->at[copying->depth]);
    if (share->bytes > ENTRY_MOST_BYTES || share->files++ > ENTRY_MOST_FILES)
        return true;
    SCOPED_TEXT path = {0};
    text_add(&path, copying->folder);
    for (int index = copying->depth; index < parts->count; index++) {
        mkdir(path.at, 0777);
        text_printf(&path, "/%s", parts->at[index]);
    }
    return copy_file(source, member, path.at, share, copying, problem);
}

static bool copy_members(struct archive *source, void *context, Problem *problem) {
    Copying *copying = context;
    bool ok = true;
    bool has_failed = false;
    for (struct archive_entry *member = NULL; ok && next_member(source, &member, &has_failed);) {
        const char *name = archive_entry_pathname(member);
        SCOPED_WORDS parts = split_name(source, name ? name + strnlen(name, copying->prefix_length) : NULL);
        if (archive_entry_filetype(member) == AE_IFDIR && copying->prefix_length && name &&
            (strlen(name) < copying->prefix_length || !entry_is_litter_on_disk(name)))
            archive_read_disk_descend(source);
        if (archive_entry_filetype(member) == AE_IFREG && parts.count > copying->depth)
            ok = copy_member(source, member, &parts, copying, problem);
    }
    return ok && (!has_failed || refuse_unreadable(source, copying, problem));
}

/* Sets `depth` to 1 if all lies in one folder that is no entry itself: a download, or named as its zip is. */
static bool find_wrapper(struct archive *source, void *context, Problem *problem) {
    (void)problem;
    Copying *copying = context;
    SCOPED_WORDS tops = {0};
    bool has_failed = false;
    bool wraps = false;
    SCOPED char *stem = entry_stem(copying->download, false);
    for (struct archive_entry *member = NULL; tops.count < 2 && next_member(source, &member, &has_failed);) {
        SCOPED_WORDS parts = split_name(source, archive_entry_pathname(member));
        if (parts.count > 0)
            words_add_once(&tops, parts.at[0]);
        wraps |= parts.count > 1 && !hand_in_is_from_platform(parts.at[0]) &&
                 (hand_in_is_from_platform(parts.at[1]) || same_string(parts.at[0], stem) ||
                  has_extension(parts.at[0], "submissions"));
    }
    copying->depth = tops.count == 1 && wraps;
    return true;
}

bool download_copy(const char *download, const char *folder, Problem *problem) {
    SCOPED char *real = path_real(download);
    bool is_folder = path_is_folder(real);
    Copying copying = {
        .download = download, .folder = folder, .prefix_length = is_folder ? strlen(real) + 1 : 0};
    bool ok = (is_folder || (path_is_file(real) && entry_is_archive(real)) ||
               BAD_INPUT(problem, "%s is %s; name the zip that was downloaded, or a folder of entries",
                         download, path_is_file(real) ? "neither an archive nor a folder" : "not there")) &&
              (mkdir(folder, 0777) == 0 || FILE_FAILED(problem, "make the folder", folder)) &&
              (is_folder || entry_read(real, find_wrapper, &copying, problem) ||
               PROBLEM_IN(problem, "%s: ", download)) &&
              entry_read(real, copy_members, &copying, problem);
    if (!ok)
        tree_remove(folder);
    words_free(&copying.entries);
    free(copying.shares);
    return ok;
}

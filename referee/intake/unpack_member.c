/* Nothing can be written outside, because a name may not climb and no link exists while files are written:
 * links are made last, in folders that are real, and then followed to see where they lead. Sizes are counted
 * as the bytes come, since a header can lie. */
#include "referee/intake/unpack_member.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/intake/entry.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#define MOST_BYTES ((int64_t)ENTRY_MOST_MB << 20)

/* Litter is not kept, but passing over it in an archive takes time. */
enum { LITTER_ALLOWANCE = 8, LONGEST_PATH = 1024 };

static bool refuse_size(Problem *problem) {
    return BAD_INPUT(problem, "it holds more than the limit of %d MB; leave out what the bot does not need",
                     ENTRY_MOST_MB);
}

static bool refuse_count(Problem *problem) {
    return BAD_INPUT(problem,
                     "it holds more than the limit of %d files; leave out what the bot does not need",
                     ENTRY_MOST_FILES);
}

static bool refuse_link(const char *name, Problem *problem) {
    return BAD_INPUT(problem, "%s is a link that leads outside its folder; put the file itself there", name);
}

bool unpacking_refuse_unreadable(const Unpacking *unpacking) {
    const char *cause = archive_error_string(unpacking->source);
    int error = archive_errno(unpacking->source); /* The library's own errors are below zero. */
    if (unpacking->is_on_disk)
        return BAD_INPUT(unpacking->problem, "a file of it cannot be read (%s); hand it in again",
                         error > 0 ? strerror(error) : "its folder cannot be opened");
    return BAD_INPUT(unpacking->problem, "it is not a whole zip, tar or gzipped tar (%s); pack it again",
                     cause ? cause : "it is damaged");
}

static bool refuse_write(const Unpacking *unpacking, const char *name) {
    if (errno == EEXIST || errno == ENOTDIR || errno == EISDIR)
        return BAD_INPUT(unpacking->problem, "it holds %s both as a folder and as a file; pack it again",
                         name);
    return FILE_FAILED(unpacking->problem, "unpack", name);
}

/* Sets `clean` to the name with plain slashes between its parts; Windows tools write backslashes. */
static bool clean_name(Text *clean, bool *is_litter, const char *name, Problem *problem) {
    if (strchr("/\\", name[0] ? name[0] : '.') || (name[0] && name[1] == ':' && strchr("/\\", name[2])))
        return BAD_INPUT(problem, "%.200s would be written outside its folder; pack it with relative paths",
                         name);
    int depth = 0;
    for (const char *part = name; *part; part += strspn(part, "/\\")) {
        size_t length = strcspn(part, "/\\");
        if (length == 2 && starts_with(part, ".."))
            return BAD_INPUT(problem, "%.200s would be written outside its folder; pack the folder itself",
                             name);
        if (length > 1 || part[0] != '.') {
            text_printf(clean, "%s%.*s", depth++ ? "/" : "", (int)length, part);
            if (depth > ENTRY_MOST_DEPTH || clean->length > LONGEST_PATH)
                return *is_litter ||
                       BAD_INPUT(problem, "%.80s... passes the limit of %d folders deep or %d bytes", name,
                                 ENTRY_MOST_DEPTH, LONGEST_PATH);
            *is_litter |= entry_is_litter(clean->at);
        }
        part += length;
    }
    return true;
}

/* Makes the folders in `name` up to its last slash. */
static bool make_folders(Unpacking *unpacking, const char *name) {
    bool ok = true;
    for (const char *slash = name; ok && (slash = strchr(slash, '/')); slash++) {
        char *path = format_string("%s/%.*s", unpacking->folder, (int)(slash - name), name);
        if (mkdir(path, 0777) == 0)
            ok = ++unpacking->files <= ENTRY_MOST_FILES || refuse_count(unpacking->problem);
        else
            ok = (errno == EEXIST && path_is_folder(path)) || refuse_write(unpacking, name);
        free(path);
    }
    return ok;
}

static bool write_file(Unpacking *unpacking, struct archive_entry *member, const char *name,
                       const char *path) {
    if (archive_entry_size(member) > MOST_BYTES - unpacking->bytes)
        return refuse_size(unpacking->problem);
    mode_t mode = archive_entry_perm(member) & 0111 ? 0777 : 0666;
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, mode);
    if (file < 0)
        return refuse_write(unpacking, name);
    bool ok = true;
    char chunk[1 << 15];
    for (la_ssize_t count; ok && (count = archive_read_data(unpacking->source, chunk, sizeof chunk)) != 0;)
        ok = (count > 0 || unpacking_refuse_unreadable(unpacking)) &&
             ((unpacking->bytes += count) <= MOST_BYTES || refuse_size(unpacking->problem)) &&
             (file_write_all(file, chunk, (size_t)count) || refuse_write(unpacking, name));
    return (close(file) == 0 || !ok || refuse_write(unpacking, name)) && ok;
}

/* A tar holds a file that has two names once. */
static bool write_again(Unpacking *unpacking, const char *earlier, const char *name, const char *path) {
    Text clean = {0};
    bool is_litter = false;
    bool is_inside = clean_name(&clean, &is_litter, earlier, unpacking->problem);
    char *original = path_join(unpacking->folder, text_string(&clean));
    struct stat status;
    bool ok = ((is_inside && lstat(original, &status) == 0 && S_ISREG(status.st_mode)) ||
               refuse_link(name, unpacking->problem)) &&
              ((unpacking->bytes += status.st_size) <= MOST_BYTES || refuse_size(unpacking->problem)) &&
              (same_string(original, path) || link(original, path) == 0 || refuse_write(unpacking, name));
    free(original);
    text_free(&clean);
    return ok;
}

static bool write_member(Unpacking *unpacking, struct archive_entry *member, const char *name) {
    if (!make_folders(unpacking, name))
        return false;
    if (++unpacking->files > ENTRY_MOST_FILES)
        return refuse_count(unpacking->problem);
    char *path = path_join(unpacking->folder, name);
    bool ok = true;
    if (archive_entry_hardlink(member)) {
        ok = write_again(unpacking, archive_entry_hardlink(member), name, path);
    } else if (archive_entry_filetype(member) == AE_IFREG) {
        ok = write_file(unpacking, member, name, path);
    } else if (archive_entry_filetype(member) == AE_IFDIR) {
        ok = mkdir(path, 0777) == 0 || path_is_folder(path) || refuse_write(unpacking, name);
    } else if (archive_entry_filetype(member) == AE_IFLNK && archive_entry_symlink(member)) {
        words_add(&unpacking->links, name);
        words_add(&unpacking->targets, archive_entry_symlink(member));
    } else {
        ok = BAD_INPUT(unpacking->problem, "%s is a special file, such as a pipe or a device; leave it out",
                       name);
    }
    free(path);
    return ok;
}

static bool count_member(Unpacking *unpacking, struct archive_entry *member) {
    int64_t size = archive_entry_filetype(member) == AE_IFREG ? archive_entry_size(member) : 0;
    if (size < 0 || size > MOST_BYTES - unpacking->bytes)
        return refuse_size(unpacking->problem);
    unpacking->bytes += size;
    return ++unpacking->files <= ENTRY_MOST_FILES || refuse_count(unpacking->problem);
}

static bool pass_over(Unpacking *unpacking, struct archive_entry *member) {
    int64_t size = unpacking->is_on_disk ? 0 : archive_entry_size(member);
    if (size < 0 || size > LITTER_ALLOWANCE * MOST_BYTES - unpacking->litter_bytes)
        return refuse_size(unpacking->problem);
    unpacking->litter_bytes += size;
    return ++unpacking->litter_files <= (int64_t)LITTER_ALLOWANCE * ENTRY_MOST_FILES ||
           refuse_count(unpacking->problem);
}

bool unpacking_take(Unpacking *unpacking, struct archive_entry *member) {
    const char *name = archive_entry_pathname(member);
    if (!name)
        return BAD_INPUT(unpacking->problem, "the name of a file in it cannot be read; use plain letters");
    /* Not archive_read_has_encrypted_entries, which reads out of bounds after an open that failed. */
    if (archive_entry_is_encrypted(member))
        return BAD_INPUT(unpacking->problem, "the archive needs a password; pack it again without one");
    name += strnlen(name, unpacking->prefix_length);
    Text clean = {0};
    bool is_litter = false;
    bool ok = clean_name(&clean, &is_litter, name, unpacking->problem);
    if (ok && !is_litter && unpacking->is_on_disk && archive_entry_filetype(member) == AE_IFDIR)
        archive_read_disk_descend(unpacking->source);
    /* Some Windows tools mark a folder only by the backslash that ends its name. */
    bool is_kept = !is_litter && clean.length > 0 && !has_extension(name, "\\");
    ok = ok && (!is_kept                  ? pass_over(unpacking, member)
                : unpacking->is_rehearsal ? count_member(unpacking, member)
                                          : write_member(unpacking, member, clean.at));
    text_free(&clean);
    return ok;
}

bool unpacking_make_links(Unpacking *unpacking) {
    const Words *links = &unpacking->links;
    bool ok = true;
    for (int index = 0; ok && index < links->count; index++) {
        char *path = path_join(unpacking->folder, links->at[index]);
        const char *target = unpacking->targets.at[index];
        char *parent = path_parent(links->at[index]);
        char *route = path_join(parent, target);
        ok = ((target[0] != '/' && !path_climbs_out(route)) ||
              refuse_link(links->at[index], unpacking->problem)) &&
             (symlink(target, path) == 0 || refuse_write(unpacking, links->at[index]));
        free(route);
        free(parent);
        free(path);
    }
    for (int index = 0; ok && index < links->count; index++) {
        char *path = path_join(unpacking->folder, links->at[index]);
        char *real = realpath(path, NULL);
        if (real)
            ok = path_is_within(real, unpacking->folder) || refuse_link(links->at[index], unpacking->problem);
        else
            unlink(path); /* It leads nowhere now, but might lead anywhere later. */
        free(real);
        free(path);
    }
    return ok;
}

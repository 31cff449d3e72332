/* libarchive reads archives and folders alike as a stream of members. They are first gone through without
 * writing, so that most bad entries are refused before they have cost anything.
 *
 * Nothing can be written outside, because a name may not climb and no link exists while files are written:
 * links are made last, in folders that are real, and then followed to see where they lead. Sizes are counted
 * as the bytes come, since a header can lie. */
#include "referee/intake/unpack.h"

#include "referee/base/encoding.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/base/unicode.h"
#include "referee/intake/language.h"
#include "referee/intake/tidy.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <unistd.h>
#include <utf8proc.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

/* Litter is not kept, but passing over it in an archive takes time. */
enum { LITTER_ALLOWANCE = 8, LONGEST_PATH = 1024, MOST_ENVIRONMENTS = 100 };

typedef enum {
    PASS_SURVEY, /* Finds an archive's virtual environments, whose sign may come after their other files. */
    PASS_REHEARSAL, /* Counts what would be written, taking sizes on trust. */
    PASS_WRITE,
} Pass;

typedef struct {
    struct archive *source;
    const char *folder;
    bool is_on_disk;
    Pass pass;
    size_t prefix_length; /* Of a name on disk: the part that is not the entry's. */
    int64_t bytes, files, litter_bytes, litter_files;
    Words *environments;
    Words bot_folders, links, targets;
    Problem *problem;
} Unpacking;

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

static bool refuse_unreadable(const Unpacking *unpacking) {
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

/* Windows writes a zip's names in the DOS code page, and macOS keeps accents apart from their letters. */
char *entry_spelled(struct archive *source, const char *name) {
    int format = archive_format(source) & ARCHIVE_FORMAT_BASE_MASK;
    if (format == ARCHIVE_FORMAT_ZIP && unicode_valid_length(name, strlen(name)) < strlen(name)) {
        Text text = {0};
        encoding_convert(&text, name, strlen(name), "ibm-850");
        return text_take(&text);
    }
    char *composed = !format ? NULL : (char *)utf8proc_NFC((const utf8proc_uint8_t *)name);
    return composed ? composed : copy_string(name);
}

bool unpack_clean_name(Text *clean, bool *is_litter, const char *name, Problem *problem) {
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
        SCOPED char *path = format_string("%s/%.*s", unpacking->folder, (int)(slash - name), name);
        if (mkdir(path, 0777) == 0)
            ok = ++unpacking->files <= ENTRY_MOST_FILES || refuse_count(unpacking->problem);
        else
            ok = (errno == EEXIST && path_is_folder(path)) || refuse_write(unpacking, name);
    }
    return ok;
}

static bool write_file(Unpacking *unpacking, struct archive_entry *member, const char *name,
                       const char *path) {
    if (archive_entry_size(member) > ENTRY_MOST_BYTES - unpacking->bytes)
        return refuse_size(unpacking->problem);
    mode_t mode = archive_entry_perm(member) & 0111 ? 0777 : 0666;
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, mode);
    if (file < 0)
        return refuse_write(unpacking, name);
    bool ok = true;
    char chunk[1 << 15];
    for (la_ssize_t count; ok && (count = archive_read_data(unpacking->source, chunk, sizeof chunk)) != 0;)
        ok = (count > 0 || refuse_unreadable(unpacking)) &&
             ((unpacking->bytes += count) <= ENTRY_MOST_BYTES || refuse_size(unpacking->problem)) &&
             (file_write_all(file, chunk, (size_t)count) || refuse_write(unpacking, name));
    return (close(file) == 0 || !ok || refuse_write(unpacking, name)) && ok;
}

/* A tar holds a file that has two names once. */
static bool write_again(Unpacking *unpacking, const char *earlier, const char *name, const char *path) {
    SCOPED_TEXT clean = {0};
    bool is_litter = false;
    bool is_inside = unpack_clean_name(&clean, &is_litter, earlier, unpacking->problem);
    SCOPED char *original = path_join(unpacking->folder, text_string(&clean));
    struct stat status;
    return ((is_inside && lstat(original, &status) == 0 && S_ISREG(status.st_mode)) ||
            refuse_link(name, unpacking->problem)) &&
           ((unpacking->bytes += status.st_size) <= ENTRY_MOST_BYTES || refuse_size(unpacking->problem)) &&
           (same_string(original, path) || link(original, path) == 0 || refuse_write(unpacking, name));
}

static bool write_member(Unpacking *unpacking, struct archive_entry *member, const char *name) {
    if (!make_folders(unpacking, name))
        return false;
    if (++unpacking->files > ENTRY_MOST_FILES)
        return refuse_count(unpacking->problem);
    SCOPED char *path = path_join(unpacking->folder, name);
    bool ok = true;
    if (archive_entry_hardlink(member)) {
        SCOPED char *earlier = entry_spelled(unpacking->source, archive_entry_hardlink(member));
        ok = write_again(unpacking, earlier, name, path);
    } else if (archive_entry_filetype(member) == AE_IFREG) {
        ok = write_file(unpacking, member, name, path);
    } else if (archive_entry_filetype(member) == AE_IFDIR) {
        ok = mkdir(path, 0777) == 0 || path_is_folder(path) || refuse_write(unpacking, name);
    } else if (archive_entry_filetype(member) == AE_IFLNK && archive_entry_symlink(member)) {
        words_add(&unpacking->links, name);
        words_adopt(&unpacking->targets, entry_spelled(unpacking->source, archive_entry_symlink(member)));
    } else {
        ok = BAD_INPUT(unpacking->problem, "%s is a special file, such as a pipe or a device; leave it out",
                       name);
    }
    return ok;
}

static bool count_member(Unpacking *unpacking, struct archive_entry *member) {
    int64_t size = archive_entry_filetype(member) == AE_IFREG ? archive_entry_size(member) : 0;
    if (size < 0 || size > ENTRY_MOST_BYTES - unpacking->bytes)
        return refuse_size(unpacking->problem);
    unpacking->bytes += size;
    return ++unpacking->files <= ENTRY_MOST_FILES || refuse_count(unpacking->problem);
}

static bool pass_over(Unpacking *unpacking, struct archive_entry *member) {
    int64_t size = unpacking->is_on_disk ? 0 : archive_entry_size(member);
    if (size < 0 || size > LITTER_ALLOWANCE * ENTRY_MOST_BYTES - unpacking->litter_bytes)
        return refuse_size(unpacking->problem);
    unpacking->litter_bytes += size;
    return ++unpacking->litter_files <= (int64_t)LITTER_ALLOWANCE * ENTRY_MOST_FILES ||
           refuse_count(unpacking->problem);
}

static void survey(Unpacking *unpacking, const char *name) {
    SCOPED char *folder = path_parent(name);
    Words *found = unpacking->environments;
    if (entry_marks_a_bot(name))
        words_add(&unpacking->bot_folders, folder);
    /* A sign that is a folder need not be a member itself. */
    if (name_matches(folder, ENVIRONMENT_SIGNS))
        survey(unpacking, folder);
    if (name_matches(name, ENVIRONMENT_SIGNS) && found->count < MOST_ENVIRONMENTS)
        words_add_once(found, folder);
}

static void finish_survey(Unpacking *unpacking) {
    SCOPED_WORDS signed_folders = *unpacking->environments;
    *unpacking->environments = (Words){0};
    for (int index = 0; index < signed_folders.count; index++)
        if (words_find(&unpacking->bot_folders, signed_folders.at[index]) < 0)
            words_add(unpacking->environments, signed_folders.at[index]);
}

static bool is_in_environment(const Unpacking *unpacking, struct archive_entry *member, const char *name) {
    bool is_inside = unpacking->is_on_disk && name[0] && archive_entry_filetype(member) == AE_IFDIR &&
                     entry_is_environment(archive_entry_pathname(member));
    for (int index = 0; index < unpacking->environments->count; index++)
        is_inside |= path_is_within(name, unpacking->environments->at[index]);
    return is_inside;
}

static bool take_member(Unpacking *unpacking, struct archive_entry *member) {
    const char *name = archive_entry_pathname(member);
    if (!name)
        return BAD_INPUT(unpacking->problem, "the name of a file in it cannot be read; use plain letters");
    /* Not archive_read_has_encrypted_entries, which reads out of bounds after an open that failed. */
    if (archive_entry_is_encrypted(member))
        return BAD_INPUT(unpacking->problem, "the archive needs a password; pack it again without one");
    SCOPED char *proper = entry_spelled(unpacking->source, name + strnlen(name, unpacking->prefix_length));
    SCOPED_TEXT clean = {0};
    bool is_litter = false;
    bool ok = unpack_clean_name(&clean, &is_litter, proper, unpacking->problem);
    if (ok && !is_litter && unpacking->pass == PASS_SURVEY)
        survey(unpacking, text_string(&clean));
    is_litter |= unpacking->pass == PASS_SURVEY || is_in_environment(unpacking, member, text_string(&clean));
    if (ok && !is_litter && unpacking->is_on_disk && archive_entry_filetype(member) == AE_IFDIR)
        archive_read_disk_descend(unpacking->source);
    /* Some Windows tools mark a folder only by the backslash that ends its name. */
    bool is_kept = !is_litter && clean.length > 0 && !has_extension(name, "\\");
    ok = ok && (!is_kept                            ? pass_over(unpacking, member)
                : unpacking->pass == PASS_REHEARSAL ? count_member(unpacking, member)
                                                    : write_member(unpacking, member, clean.at));
    return ok;
}

static bool make_links(Unpacking *unpacking) {
    const Words *links = &unpacking->links;
    bool ok = true;
    for (int index = 0; ok && index < links->count; index++) {
        SCOPED char *path = path_join(unpacking->folder, links->at[index]);
        const char *target = unpacking->targets.at[index];
        SCOPED char *parent = path_parent(links->at[index]);
        SCOPED char *route = path_join(parent, target);
        ok = ((target[0] != '/' && !path_climbs_out(route)) ||
              refuse_link(links->at[index], unpacking->problem)) &&
             (symlink(target, path) == 0 || refuse_write(unpacking, links->at[index]));
    }
    for (int index = 0; ok && index < links->count; index++) {
        SCOPED char *path = path_join(unpacking->folder, links->at[index]);
        SCOPED char *real = realpath(path, NULL);
        if (real)
            ok = path_is_within(real, unpacking->folder) || refuse_link(links->at[index], unpacking->problem);
        else
            unlink(path); /* It leads nowhere now, but might lead anywhere later. */
    }
    return ok;
}

static bool open_source(Unpacking *opening, const char *path) {
    if (!opening->is_on_disk) {
        opening->source = archive_read_new();
        archive_read_support_format_zip(opening->source);
        archive_read_support_format_tar(opening->source);
        archive_read_support_filter_gzip(opening->source);
        /* A zip's __MACOSX folder would be folded into its members. */
        archive_read_set_format_option(opening->source, "zip", "mac-ext", NULL);
        return archive_read_open_filename(opening->source, path, 1 << 16) == ARCHIVE_OK;
    }
    opening->source = archive_read_disk_new();
    archive_read_disk_set_symlink_physical(opening->source);
    archive_read_disk_set_behavior(opening->source, ARCHIVE_READDISK_NO_XATTR | ARCHIVE_READDISK_NO_ACL |
                                                        ARCHIVE_READDISK_NO_FFLAGS);
    return archive_read_disk_open(opening->source, path) == ARCHIVE_OK;
}

static bool lies_on_disk(const char *path) {
    return path_is_folder(path) || !entry_is_archive(path);
}

/* libarchive gives names in the locale's encoding, and none that it cannot write. */
bool entry_read(const char *path, EntryReader *read, void *context, Problem *problem) {
    Unpacking opening = {.is_on_disk = lies_on_disk(path), .problem = problem};
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    unicode = unicode ? unicode : newlocale(LC_CTYPE_MASK, "en_US.UTF-8", (locale_t)0);
    locale_t before = uselocale(unicode);
    bool ok = (open_source(&opening, path) || refuse_unreadable(&opening)) &&
              read(opening.source, context, problem);
    archive_read_free(opening.source);
    uselocale(before);
    if (unicode)
        freelocale(unicode);
    return ok;
}

static bool take_members(struct archive *source, void *context, Problem *problem) {
    Unpacking *unpacking = context;
    struct archive_entry *member = NULL;
    unpacking->source = source;
    unpacking->problem = problem;
    for (int result; (result = archive_read_next_header(source, &member)) != ARCHIVE_EOF;) {
        if (result != ARCHIVE_OK && result != ARCHIVE_WARN)
            return refuse_unreadable(unpacking);
        if (!take_member(unpacking, member))
            return false;
    }
    return make_links(unpacking);
}

/* Both paths are real. */
static bool fill(const char *entry, const char *folder, Problem *problem) {
    SCOPED_WORDS environments = {0};
    bool is_on_disk = lies_on_disk(entry);
    size_t prefix_length = !is_on_disk             ? 0
                           : path_is_folder(entry) ? strlen(entry) + 1
                                                   : (size_t)(strrchr(entry, '/') + 1 - entry);
    bool ok = true;
    for (int pass = is_on_disk ? PASS_REHEARSAL : PASS_SURVEY; ok && pass <= PASS_WRITE; pass++) {
        Unpacking unpacking = {.folder = folder,
                               .is_on_disk = is_on_disk,
                               .pass = (Pass)pass,
                               .prefix_length = prefix_length,
                               .environments = &environments};
        ok = entry_read(entry, take_members, &unpacking, problem);
        if (pass == PASS_SURVEY)
            finish_survey(&unpacking);
        words_free(&unpacking.bot_folders);
        words_free(&unpacking.links);
        words_free(&unpacking.targets);
    }
    return ok;
}

/* A course site wraps the student's archive in a folder or an archive of its own. */
static bool unwrap(const char *folder, Problem *problem) {
    SCOPED char *inner = entry_sole_archive(folder);
    if (!inner)
        return true;
    SCOPED char *aside = format_string("%s.flip7-outer", folder);
    SCOPED char *moved = format_string("%s%s", aside, inner + strlen(folder));
    tree_remove(aside);
    bool ok =
        ((rename(folder, aside) == 0 && mkdir(folder, 0777) == 0) || FILE_FAILED(problem, "unpack", "it")) &&
        fill(moved, folder, problem);
    tree_remove(aside);
    return ok;
}

static bool check_entry(const char *entry, struct stat *status, Problem *problem) {
    if (lstat(entry, status) != 0)
        return FILE_FAILED(problem, "read", "it");
    if (S_ISLNK(status->st_mode))
        return BAD_INPUT(problem, "it is a link that leads outside its folder; hand in the bot itself");
    if (!S_ISDIR(status->st_mode) && !S_ISREG(status->st_mode))
        return BAD_INPUT(problem, "it is a special file, such as a pipe or a device; hand in the bot itself");
    return S_ISDIR(status->st_mode) || access(entry, R_OK) == 0 || FILE_FAILED(problem, "read", "it");
}

bool entry_unpack(const char *entry, const char *folder, Problem *problem) {
    struct stat status;
    if (!check_entry(entry, &status, problem))
        return false;
    SCOPED char *parent = path_parent(folder);
    bool is_made = folder_make(parent, problem) && mkdir(folder, 0777) == 0;
    if (!is_made)
        return HOST_FAILED(problem, "cannot make a folder to unpack it in: %s", strerror(errno));
    SCOPED char *source = path_real(entry);
    SCOPED char *real = path_real(folder);
    bool ok = fill(source, real, problem) && unwrap(real, problem) && tidy_folder(real, problem);
    if (!ok)
        tree_remove(real);
    return ok;
}

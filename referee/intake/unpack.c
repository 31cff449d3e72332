/* libarchive reads archives and folders alike as a stream of members. They are gone through twice, first
 * without writing, so that most bad entries are refused before they have cost anything. */
#include "referee/intake/unpack.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/intake/tidy.h"
#include "referee/intake/unpack_member.h"

#include <errno.h>
#include <locale.h>
#include <unistd.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

static bool take_members(Unpacking *unpacking) {
    struct archive_entry *member = NULL;
    for (int result; (result = archive_read_next_header(unpacking->source, &member)) != ARCHIVE_EOF;) {
        if (result != ARCHIVE_OK && result != ARCHIVE_WARN)
            return unpacking_refuse_unreadable(unpacking);
        if (!unpacking_take(unpacking, member))
            return false;
    }
    return true;
}

static bool open_source(Unpacking *unpacking, const char *entry, bool is_folder) {
    if (!unpacking->is_on_disk) {
        unpacking->source = archive_read_new();
        archive_read_support_format_zip(unpacking->source);
        archive_read_support_format_tar(unpacking->source);
        archive_read_support_filter_gzip(unpacking->source);
        /* A zip's __MACOSX folder would be folded into its members. */
        archive_read_set_format_option(unpacking->source, "zip", "mac-ext", NULL);
        return archive_read_open_filename(unpacking->source, entry, 1 << 16) == ARCHIVE_OK;
    }
    const char *slash = strrchr(entry, '/');
    unpacking->prefix_length = is_folder ? strlen(entry) + 1 : (size_t)(slash + 1 - entry);
    unpacking->source = archive_read_disk_new();
    archive_read_disk_set_symlink_physical(unpacking->source);
    archive_read_disk_set_behavior(unpacking->source, ARCHIVE_READDISK_NO_XATTR | ARCHIVE_READDISK_NO_ACL |
                                                          ARCHIVE_READDISK_NO_FFLAGS);
    return archive_read_disk_open(unpacking->source, entry) == ARCHIVE_OK;
}

static bool go_through(Unpacking unpacking, const char *entry, bool is_folder) {
    bool ok = (open_source(&unpacking, entry, is_folder) || unpacking_refuse_unreadable(&unpacking)) &&
              take_members(&unpacking) && unpacking_make_links(&unpacking);
    archive_read_free(unpacking.source);
    words_free(&unpacking.links);
    words_free(&unpacking.targets);
    return ok;
}

/* Both paths are real. libarchive gives names in the locale's encoding, and none that it cannot write. */
static bool fill(const char *entry, bool is_folder, const char *folder, Problem *problem) {
    Unpacking real = {
        .folder = folder, .is_on_disk = is_folder || !entry_is_archive(entry), .problem = problem};
    Unpacking rehearsal = real;
    rehearsal.is_rehearsal = true;
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    unicode = unicode ? unicode : newlocale(LC_CTYPE_MASK, "en_US.UTF-8", (locale_t)0);
    locale_t before = uselocale(unicode);
    bool ok = go_through(rehearsal, entry, is_folder) && go_through(real, entry, is_folder);
    uselocale(before);
    if (unicode)
        freelocale(unicode);
    return ok;
}

/* A course site wraps the student's archive in a folder or an archive of its own. */
static bool unwrap(const char *folder, Problem *problem) {
    char *inner = entry_sole_archive(folder);
    if (!inner)
        return true;
    char *aside = format_string("%s.flip7-outer", folder);
    char *moved = format_string("%s%s", aside, inner + strlen(folder));
    tree_remove(aside);
    bool ok =
        ((rename(folder, aside) == 0 && mkdir(folder, 0777) == 0) || FILE_FAILED(problem, "unpack", "it")) &&
        fill(moved, false, folder, problem);
    tree_remove(aside);
    free(moved);
    free(aside);
    free(inner);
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
    char *parent = path_parent(folder);
    bool is_made = folder_make(parent, problem) && mkdir(folder, 0777) == 0;
    free(parent);
    if (!is_made)
        return HOST_FAILED(problem, "cannot make a folder to unpack it in: %s", strerror(errno));
    char *source = path_real(entry);
    char *real = path_real(folder);
    bool ok = fill(source, S_ISDIR(status.st_mode), real, problem) && unwrap(real, problem) &&
              tidy_folder(real, problem);
    if (!ok)
        tree_remove(real);
    free(real);
    free(source);
    return ok;
}

#include "referee/intake/hand_in.h"

#include "referee/base/dates.h"
#include "referee/base/digest.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/base/unicode.h"
#include "referee/intake/language.h"
#include "referee/intake/unpack.h"

#include <ctype.h>
#include <regex.h>
#include <unistd.h>
#include <utf8proc.h>

enum { LONGEST_PERSON = 64, MOST_GROUPS = 8, MOST_SEARCHED = 1 << 20 };

const char *const LMS_NAMES[] = {"", "Canvas", "Moodle", "Blackboard"};

/* The numbers are groups of the pattern, or 0 for what a form lacks. A form with no `own` is a comment's. */
static const struct {
    Lms lms;
    const char *pattern;
    int name, id, own, late, time;
} FORMS[] = {
    {LMS_MOODLE, "^(.+)_([0-9]+)_assignsubmission_file(_(.*))?$", 1, 2, 4, 0, 0},
    {LMS_MOODLE, "^(.+)_([0-9]+)_assignsubmission_", 1, 2, 0, 0, 0},
    {LMS_BLACKBOARD, "^[^_]+_((.*_)?([^_]+))_attempt_([0-9]{4}(-[0-9]{2}){5})_(.+)$", 3, 1, 6, 0, 4},
    {LMS_BLACKBOARD, "^[^_]+_((.*_)?([^_]+))_attempt_([0-9]{4}(-[0-9]{2}){5})", 3, 1, 0, 0, 4},
    {LMS_CANVAS, "^(LATE_)?(anon_[0-9A-Za-z]{5})_[0-9]+_(.+)$", 2, 2, 3, 1, 0},
    {LMS_CANVAS, "^([^_]+)_(LATE|late)_([0-9]+)_[0-9]+_(.+)$", 1, 3, 4, 2, 0},
    {LMS_CANVAS, "^([^_]+)_([0-9]{3,})_[0-9]{3,}_(.+)$", 1, 2, 3, 0, 0},
    {LMS_CANVAS, "^([^_]+)_(LATE_|late_)?([0-9]+)_(text|link)\\.html$", 1, 3, 0, 2, 0},
};

/* A stray byte is read as Latin-1, so that names which differ only in such bytes stay apart. Accents are
 * composed, since macOS keeps them apart from their letters and a spreadsheet does not. */
static char *as_valid_name(const char *raw) {
    SCOPED_TEXT name = {0};
    for (const char *next = raw + strspn(raw, " "), *end = raw + strlen(raw); next < end;) {
        int32_t character = 0;
        size_t used = unicode_next(next, (size_t)(end - next), &character);
        character = character == NOT_UTF8 ? (unsigned char)*next : character;
        char *room = text_room(&name, 4);
        text_end_at(&name, room + utf8proc_encode_char(unicode_is_control(character) ? '_' : character,
                                                       (utf8proc_uint8_t *)room));
        next += used;
    }
    SCOPED char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)text_string(&name));
    size_t length = composed ? unicode_prefix(composed, LONGEST_PERSON) : 0;
    while (length > 0 && composed[length - 1] == ' ')
        length--;
    return length > 0 ? format_string("%.*s", (int)length, composed) : copy_string("bot");
}

static int find_form(const char *name, regmatch_t found[MOST_GROUPS]) {
    static regex_t compiled[COUNT_OF(FORMS)];
    static int ready;
    for (; ready < COUNT_OF(FORMS); ready++)
        if (regcomp(&compiled[ready], FORMS[ready].pattern, REG_EXTENDED) != 0)
            host_abort("out of memory");
    for (int form = 0; form < COUNT_OF(FORMS); form++)
        if (regexec(&compiled[form], name, MOST_GROUPS, found, 0) == 0)
            return form;
    return -1;
}

bool hand_in_is_from_platform(const char *path) {
    SCOPED char *base = path_base(path);
    return find_form(base, (regmatch_t[MOST_GROUPS]){0}) >= 0;
}

static char *group(const char *name, const regmatch_t *found, int number) {
    regmatch_t span = found[number];
    return number && span.rm_so >= 0
               ? format_string("%.*s", (int)(span.rm_eo - span.rm_so), name + span.rm_so)
               : copy_string("");
}

/* From 2026-03-01-12-00-00, which is taken for local time. */
static double attempt_time(const char *text) {
    SCOPED char *iso = format_string("%.10sT%.2s:%.2s:%.2s", text, text + 11, text + 14, text + 17);
    double time = 0;
    date_parse(iso, &time);
    return time;
}

HandIn hand_in_plain(const char *path, bool is_folder) {
    SCOPED char *stem = entry_stem(path, is_folder);
    HandIn hand_in = {.name = as_valid_name(stem), .label = path_base(path)};
    words_add(&hand_in.paths, path);
    words_add(&hand_in.own_names, is_folder ? "" : hand_in.label);
    return hand_in;
}

HandIn hand_in_named(const char *path, bool is_folder) {
    SCOPED char *base = path_base(path);
    regmatch_t found[MOST_GROUPS];
    int form = find_form(base, found);
    if (form < 0)
        return hand_in_plain(path, is_folder);
    SCOPED char *name = group(base, found, FORMS[form].name);
    SCOPED char *id = group(base, found, FORMS[form].id);
    SCOPED char *time = group(base, found, FORMS[form].time);
    HandIn hand_in = {.lms = FORMS[form].lms,
                      .name = as_valid_name(name),
                      .id = as_valid_name(id),
                      .time = time[0] ? attempt_time(time) : 0,
                      .is_marked_late = FORMS[form].late && found[FORMS[form].late].rm_so >= 0,
                      .is_comment = !FORMS[form].own};
    hand_in.label =
        is_folder ? copy_string(base)
                  : format_string("%s:%s%s%s", LMS_NAMES[hand_in.lms], hand_in.id, time[0] ? ":" : "", time);
    words_add(&hand_in.paths, path);
    words_adopt(&hand_in.own_names, group(base, found, is_folder ? 0 : FORMS[form].own));
    return hand_in;
}

void hand_in_free(HandIn *hand_in) {
    free(hand_in->name);
    free(hand_in->id);
    free(hand_in->label);
    words_free(&hand_in->paths);
    words_free(&hand_in->own_names);
    *hand_in = (HandIn){0};
}

static bool belongs_with(const HandIn *added, const HandIn *known) {
    SCOPED char *folder = path_parent(added->paths.at[0]);
    SCOPED char *known_folder = path_parent(known->paths.at[0]);
    return added->lms == known->lms && same_string(added->id, known->id) &&
           (added->is_comment || known->is_comment || same_string(added->label, known->label)) &&
           same_string(folder, known_folder);
}

void hand_ins_add(HandIns *all, const char *path) {
    struct stat status;
    HandIn added = hand_in_named(path, lstat(path, &status) == 0 && S_ISDIR(status.st_mode));
    for (int index = 0; added.lms && index < all->count; index++) {
        HandIn *known = &all->at[index];
        if (!belongs_with(&added, known))
            continue;
        if (known->is_comment && !added.is_comment) {
            hand_in_free(known);
            *known = added;
            return;
        }
        if (!added.is_comment && words_find(&known->paths, path) < 0) {
            words_add(&known->paths, path);
            words_extend(&known->own_names, &added.own_names, 0);
            known->is_marked_late |= added.is_marked_late;
        }
        hand_in_free(&added);
        return;
    }
    APPEND(all->at, all->count, added);
}

void hand_ins_list(HandIns *all, const char *folder) {
    static const char *const papers[] = {"README",        "README.md",      "README.txt", "LICEN[CS]E",
                                         "LICEN[CS]E.md", "LICEN[CS]E.txt", NULL};
    SCOPED_WORDS names = {0};
    tree_list(&names, folder);
    for (int index = 0; index < names.count; index++) {
        SCOPED char *path = path_join(folder, names.at[index]);
        if (!entry_is_litter_on_disk(path) && !name_matches(path, papers))
            hand_ins_add(all, path);
    }
}

void hand_ins_free(HandIns *all) {
    for (int index = 0; index < all->count; index++)
        hand_in_free(&all->at[index]);
    free(all->at);
    *all = (HandIns){0};
}

/* Canvas calls a second bot.py bot-1.py. Gives the name without that number, or NULL if it has none. */
static char *without_number(const char *name) {
    const char *dot = strrchr(name, '.');
    const char *end = dot ? dot : name + strlen(name);
    const char *start = end;
    while (start > name && end - start < 2 && isdigit((unsigned char)start[-1]))
        start--;
    return start < end && start - name > 1 && start[-1] == '-'
               ? format_string("%.*s%s", (int)(start - 1 - name), name, end)
               : NULL;
}

static bool is_mentioned(const HandIn *hand_in, int file) {
    SCOPED char *stem = entry_stem(hand_in->own_names.at[file], false);
    for (int other = 0; other < hand_in->paths.count; other++) {
        SCOPED_TEXT text = {0};
        if (other != file && language_handed_in(hand_in->own_names.at[other]))
            tree_read_start(&text, hand_in->paths.at[other], MOST_SEARCHED);
        if (strstr(text_string(&text), stem))
            return true;
    }
    return false;
}

/* A program has one name, so that it is not taken for two. Data keeps its numbered name as well, since a bot
 * may compute that. */
static void list_names(Words *names, const HandIn *hand_in, int file) {
    const char *own = hand_in->own_names.at[file];
    SCOPED char *plain = hand_in->lms == LMS_CANVAS ? without_number(own) : NULL;
    if (plain && !is_mentioned(hand_in, file))
        words_add(names, plain);
    if (names->count == 0 || !(language_handed_in(own) || is_source_name(own) || entry_is_archive(own)))
        words_add(names, own[strspn(own, ".")] ? own : "bot");
}

/* The number before the file's own name, which Canvas makes higher for later files. */
static long long file_number(const HandIn *hand_in, int file) {
    const char *path = hand_in->paths.at[file];
    const char *start = path + strlen(path) - strlen(hand_in->own_names.at[file]) - 1;
    while (start > path && isdigit((unsigned char)start[-1]))
        start--;
    return strtoll(start, NULL, 10);
}

static bool check_files(const HandIn *hand_in, Problem *problem) {
    int64_t bytes = 0;
    for (int file = 0; file < hand_in->paths.count; file++) {
        struct stat status;
        const char *path = hand_in->paths.at[file];
        if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode) || access(path, R_OK) != 0)
            return BAD_INPUT(problem, "%s is not an ordinary file that can be read; hand in the bot itself",
                             hand_in->own_names.at[file]);
        bytes += status.st_size;
    }
    return bytes <= ENTRY_MOST_BYTES ||
           BAD_INPUT(problem, "its files pass the limit of %d MB; leave out what the bot does not need",
                     ENTRY_MOST_MB);
}

/* They are copied oldest first, so of two that come to one name the later stays. */
static bool gather(const HandIn *hand_in, const char *folder, Problem *problem) {
    int count = hand_in->paths.count;
    SCOPED bool *is_copied = allocate((size_t)count, sizeof *is_copied);
    bool ok = true;
    for (int copied = 0; ok && copied < count; copied++) {
        int oldest = -1;
        for (int file = 0; file < count; file++)
            if (!is_copied[file] && (oldest < 0 || file_number(hand_in, file) < file_number(hand_in, oldest)))
                oldest = file;
        is_copied[oldest] = true;
        SCOPED_WORDS names = {0};
        list_names(&names, hand_in, oldest);
        for (int index = 0; ok && index < names.count; index++) {
            SCOPED char *path = path_join(folder, names.at[index]);
            unlink(path);
            ok = tree_copy_file(hand_in->paths.at[oldest], path, problem);
        }
    }
    return ok;
}

bool hand_in_unpack(const HandIn *hand_in, const char *folder, Problem *problem) {
    if (hand_in->is_comment)
        return BAD_INPUT(problem, "it is only a comment or a link on %s; hand in the bot as a file",
                         LMS_NAMES[hand_in->lms]);
    if (!hand_in->lms || path_is_folder(hand_in->paths.at[0]))
        return entry_unpack(hand_in->paths.at[0], folder, problem);
    SCOPED char *gathered = format_string("%s.flip7-gathered", folder);
    bool ok = check_files(hand_in, problem) && gather(hand_in, gathered, problem) &&
              entry_unpack(gathered, folder, problem);
    tree_remove(gathered);
    return ok;
}

char *hand_in_stamp(const HandIn *hand_in, int64_t *modified) {
    Digest digest;
    digest_start(&digest);
    *modified = 0;
    for (int file = 0; file < hand_in->paths.count; file++) {
        int64_t time = 0;
        SCOPED char *stamp = entry_stamp(hand_in->paths.at[file], &time);
        if (!stamp)
            return NULL;
        digest_add(&digest, stamp);
        *modified = time > *modified ? time : *modified;
    }
    return digest_finish(&digest);
}

char *hand_in_digest(const HandIn *hand_in) {
    Problem ignored;
    Digest digest;
    digest_start(&digest);
    digest_add(&digest, hand_in->name);
    digest_add(&digest, hand_in->label);
    bool ok = true;
    for (int file = 0; ok && file < hand_in->paths.count; file++) {
        const char *path = hand_in->paths.at[file];
        struct stat status;
        digest_add(&digest, hand_in->own_names.at[file]);
        ok = lstat(path, &status) == 0;
        SCOPED char *inner = ok && S_ISDIR(status.st_mode) ? entry_digest(path, &ignored) : NULL;
        digest_add(&digest, inner ? inner : "");
        ok = ok && (inner || (S_ISREG(status.st_mode) && digest_add_file(&digest, path, &ignored)));
    }
    return ok ? digest_finish(&digest) : NULL;
}

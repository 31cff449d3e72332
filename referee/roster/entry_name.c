/* What an entry is called. Course sites put the student first in a download's name:
 *
 *     Moodle       Ida Example_104432_assignsubmission_file_bot.py, or a folder that ends with _file_
 *     Canvas       examplejo_5512_90817_bot-2.py, with LATE_ before the numbers if it was late
 *     Blackboard   Homework 3_iexample_attempt_2026-03-01-12-00-00_bot.py */
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/unicode.h"
#include "referee/roster/bot.h"
#include "referee/intake/entry.h"
#include "referee/intake/language.h"

#include <regex.h>
#include <utf8proc.h>

static char *student_in(const char *name) {
    static const char *const downloads[] = {
        "^(.+)_[0-9]+_assignsubmission_",
        "^.+_([^_]+)_attempt_[0-9]{4}(-[0-9]{2}){5}",
        "^([^_]+)_(LATE_|late_)?[0-9]{3,}_[0-9]{3,}_.",
        "^([^_]+)_(LATE|late)_[0-9]+_[0-9]+_.",
    };
    char *student = NULL;
    for (int index = 0; !student && index < COUNT_OF(downloads); index++) {
        regex_t pattern;
        regmatch_t found[2];
        if (regcomp(&pattern, downloads[index], REG_EXTENDED) != 0)
            continue;
        if (regexec(&pattern, name, 2, found, 0) == 0)
            student = format_string("%.*s", (int)(found[1].rm_eo - found[1].rm_so), name + found[1].rm_so);
        regfree(&pattern);
    }
    return student;
}

/* A stray byte is read as Latin-1, so that names which differ only in such bytes stay apart. Accents are
 * composed, since macOS keeps them apart from their letters and a spreadsheet does not. */
static char *as_valid_name(const char *raw) {
    Text name = {0};
    for (const char *next = raw + strspn(raw, " "), *end = raw + strlen(raw); next < end;) {
        int32_t character = 0;
        size_t used = unicode_next(next, (size_t)(end - next), &character);
        character = character == NOT_UTF8 ? (unsigned char)*next : character;
        char *room = text_room(&name, 4);
        text_end_at(&name, room + utf8proc_encode_char(unicode_is_control(character) ? '_' : character,
                                                       (utf8proc_uint8_t *)room));
        next += used;
    }
    char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)text_string(&name));
    size_t length = composed ? unicode_prefix(composed, LONGEST_NAME) : 0;
    while (length > 0 && composed[length - 1] == ' ')
        length--;
    char *valid = length > 0 ? format_string("%.*s", (int)length, composed) : copy_string("bot");
    free(composed);
    text_free(&name);
    return valid;
}

char *entry_student(const char *path, bool is_folder) {
    char *base = path_base(path);
    char *student = student_in(base);
    if (!student)
        student = entry_stem(path, is_folder);
    char *name = as_valid_name(student);
    free(student);
    free(base);
    return name;
}

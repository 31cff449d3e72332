/* What is read of a bot that nobody has vouched for: its names, its source and its ledger. And the file of
 * questions that `check` reads. */
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/check/question_file.h"
#include "referee/intake/unpack.h"
#include "referee/intake/unpack_member.h"
#include "referee/roster/bot.h"
#include "referee/roster/references.h"
#include "referee/roster/written.h"
#include "tests/fuzz/probes.h"

static void check_reference(void *context, const char *name, Use use) {
    (void)context;
    HOLDS(name[0] && !strchr(name, '\n') && use != 0);
}

static void check_name(const char *name) {
    Problem problem;
    char *student = entry_student(name, false);
    HOLDS(bot_check_name(student, &problem));
    free(student);

    Unpacking rehearsal = {.is_rehearsal = true, .problem = &problem};
    struct archive_entry *member = archive_entry_new();
    archive_entry_copy_pathname(member, name);
    HOLDS(!unpacking_take(&rehearsal, member) || (name[0] != '/' && !path_climbs_out(name)));
    archive_entry_free(member);
}

/* The bytes are accepted if they are a ledger of one line, whose name may be anything. */
bool probe_entry(char *bytes, size_t length) {
    static const LanguageId languages[] = {LANGUAGE_PYTHON, LANGUAGE_RUST, LANGUAGE_SHELL};
    for (int index = 0; index < COUNT_OF(languages); index++)
        references_scan(bytes, length, languages[index], check_reference, NULL);
    Parts ledger = {0};
    ledger_parse(&ledger, bytes, "/no-such-folder");
    bool accepted = ledger.count == 1;
    check_name(accepted ? ledger.at[0].name : bytes);
    parts_free(&ledger);
    return accepted;
}

bool probe_asked(char *bytes, size_t length) {
    (void)length;
    Problem problem = {0};
    Questions questions = {0};
    bool accepted = questions_parse(&questions, bytes, &problem);
    HOLDS(accepted ? questions.count > 0 : problem.status == EXIT_USAGE && problem.message[0]);
    free(questions.at);
    return accepted;
}

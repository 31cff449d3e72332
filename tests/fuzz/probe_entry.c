/* What is read of a bot that nobody has vouched for: the names of its files. And the file of questions that
 * `check` reads. */
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/check/question_file.h"
#include "referee/intake/hand_in.h"
#include "referee/intake/unpack.h"
#include "referee/roster/bot.h"
#include "tests/fuzz/probes.h"

/* The bytes are accepted if a member of an archive may have them as its name. */
bool probe_entry(char *bytes, size_t length) {
    (void)length;
    Problem problem;
    HandIn named = hand_in_named(bytes, false);
    HOLDS(bot_check_name(named.name, &problem));
    hand_in_free(&named);

    Text clean = {0};
    bool is_litter = false;
    bool accepted = unpack_clean_name(&clean, &is_litter, bytes, &problem);
    HOLDS(!accepted || (text_string(&clean)[0] != '/' && !path_climbs_out(text_string(&clean))));
    text_free(&clean);
    return accepted;
}

bool probe_asked(char *bytes, size_t length) {
    (void)length;
    Problem problem = {0};
    Questions questions = {0};
    bool accepted = questions_parse(&questions, bytes, &problem);
    HOLDS(accepted ? questions.count > 0 : problem.status == EXIT_USAGE && problem.message[0]);
    questions_free(&questions);
    return accepted;
}

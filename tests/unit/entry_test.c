#include "referee/base/memory.h"
#include "referee/intake/entry.h"
#include "referee/intake/hand_in.h"
#include "tests/unit/suite.h"

static const struct {
    const char *file;
    bool is_folder;
    const char *student;
} NAMES[] = {
    {"in/Ida Example_104432_assignsubmission_file_bot (1).py", false, "Ida Example"},
    {"Ida B. Example_104432_assignsubmission_file_", true, "Ida B. Example"},
    {"Ida Example_104432_assignsubmission_file", true, "Ida Example"},
    {"examplejo_LATE_5512_90817_bot-2.py", false, "examplejo"},
    {"examplejo_5512_90817_bot_100_200_v2.tar-1.gz", false, "examplejo"},
    {"Homework 3_iexample_attempt_2026-03-01-12-00-00_bot.zip", false, "iexample"},
    {"team_1_2_final.py", false, "team_1_2_final"},
    {"eli.py.txt", false, "eli"},
    {"hal.TAR.GZ", false, "hal"},
    {"hal.py.zip", false, "hal"},
    {"ada.lovelace.zip", false, "ada.lovelace"},
    {"ada.lovelace/", true, "ada.lovelace"},
    {"bot-1.2", false, "bot-1.2"},
    {"zoe\xcc\x88.py", false, "zo\xc3\xab"},
    {"zo\xeb.py", false, "zo\xc3\xab"},
    {"a\033[2Jb.py", false, "a_[2Jb"},
    {" .py", false, "bot"},
};

START_TEST(an_entry_is_named_after_its_student) {
    HandIn named = hand_in_named(NAMES[_i].file, NAMES[_i].is_folder);
    ck_assert_str_eq(named.name, NAMES[_i].student);
    hand_in_free(&named);
}
END_TEST

START_TEST(litter_is_known_in_any_letter_case_and_nothing_else_is) {
    const char *litter[] = {"in/__macosx/", "THUMBS.DB", "._ada.py",
                            ".ada.py.swp",  "ada.py~",   "ada.zip.crdownload"};
    const char *entries[] = {"ada.py", "__MACOSX/ada.py", "_ada", "thumbs", "git"};
    for (int index = 0; index < COUNT_OF(litter); index++)
        ck_assert_msg(entry_is_litter(litter[index]), "%s", litter[index]);
    for (int index = 0; index < COUNT_OF(entries); index++)
        ck_assert_msg(!entry_is_litter(entries[index]), "%s", entries[index]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_entry_is_named_after_its_student, 0, COUNT_OF(NAMES));
    tcase_add_test(tests, litter_is_known_in_any_letter_case_and_nothing_else_is);
}

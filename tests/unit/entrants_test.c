/* Who is who: class lists and downloads in the platforms' own forms. */
#include "referee/base/memory.h"
#include "referee/league/store/entrants.h"
#include "tests/unit/suite.h"

#define CANVAS                                                                                               \
    "Student,ID,SIS User ID,SIS Login ID,Section,Bot (77)\n,,,,,Manual Posting\n    Points "                 \
    "Possible,,,,,100\n"                                                                                     \
    "\"Ash, Kim\",4101,4102,kash,A,\n\"Lee, Jo\",4102,900,jlee,A,\n\"Student, Test\",4999,,8f3a,A,\n"
#define WORKSHEET                                                                                            \
    "Identifier,\"Full name\",\"Email address\",Status,Grade\n\"Participant 7002\",\"Sam Birch\",s@x,,\n"    \
    "\"Participant 7003\",\"Sam Birch\",t@x,,\n\"Participant 7004\",\"Ida Roe\",i@x,,\n"
#define MOODLE(name, id) name "_" #id "_assignsubmission_file_bot.py"
#define ATTEMPT(user, day) "HW_3_" user "_attempt_2026-03-0" #day "-12-00-00"

/* A step is a class list, or a download with | between its files. The sheet gives how many each row owns. */
static const struct {
    const char *steps[4];
    const char *sheet;
} CASES[] = {
    {{"name;id\nWei Zhang;1001\nWei Zhang;1002\n", "1002.py"}, "Wei Zhang (1001):0 Wei Zhang (1002):1"},
    {{"name;id\nWei Zhang;1001\nWei Zhang;1002\n", "wei zhang.py|Wei Zhang (1001).py"},
     "wei zhang?:1 Wei Zhang (1001):1 Wei Zhang (1002):0"},
    {{MOODLE("Sam Birch", 7002) "|" MOODLE("Sam Birch", 7003)}, "Sam Birch (7002)?:1 Sam Birch (7003)?:1"},
    {{MOODLE("Sam Birch", 7002), MOODLE("Sam Birch", 7003)}, "Sam Birch (7002)?:1 Sam Birch (7003)?:1"},
    {{"ashkim_4101_880011_bot.py|ashkim_4101_880012_report.pdf|ashkim_4101_text.html|ashkim_LATE_4107_880013_"
      "a.py"},
     "ashkim (4101)?:1 ashkim (4107)?:1"},
    {{"anon_Ab3xZ_880011_bot.py|LATE_anon_9bcde_880012_bot.py"}, "anon_9bcde?:1 anon_Ab3xZ?:1"},
    {{CANVAS, "ashkim_4101_880011_bot.py|renamed_4102_880012_bot.py"}, "Ash, Kim:1 Lee, Jo:1"},
    {{"ashkim_4101_880011_bot.py", CANVAS}, "Ash, Kim:1 Lee, Jo:0"},
    {{CANVAS, "ashkim_4555_880011_bot.py|leejo_4102_880012_bot.py"}, "Ash, Kim:0 ashkim?:1 Lee, Jo:1"},
    {{CANVAS, "ashkim_4555_880011_bot.py", CANVAS}, "Ash, Kim:0 ashkim?:1 Lee, Jo:0"},
    {{"name,id\nWei,1\nWei,2\n", "1.py|wei.py", "name,id,also\nWei,1,\nWei,2,wei\n"}, "Wei (1):1 Wei (2):1"},
    {{"name,id\nKim,4101.0\n", "ashkim_4101_880011_bot.py"}, "Kim:1"},
    {{CANVAS, "Kim Ash.py|jlee.zip"}, "Ash, Kim:1 Lee, Jo:1"},
    {{"LastName,FirstName,ID,SIS Login ID\n    Points Possible,,,\nAsh,Kim,4101,k\n",
      "ashkim_4101_880011_a.py"},
     "Kim Ash:1"},
    {{"name\nKim van Ash\nJo Lee\n", "vanashkim_4101_880011_bot.py"}, "Jo Lee:0 Kim van Ash:1"},
    {{WORKSHEET, MOODLE("Sam Birch", 7003) "|Sam Birch_7003_assignsubmission_onlinetext_onlinetext.html"},
     "Ida Roe:0 Sam Birch (7002):0 Sam Birch (7003):1"},
    /* Moodle's gradebook has other ids than its downloads, and each assignment has its own. */
    {{"\"First name\",Surname,\"ID number\",Institution,\"Email "
      "address\"\nIda,Roe,7002,,i@x\nSam,Birch,55,,s@x\n",
      MOODLE("Sam Birch", 7002), MOODLE("Sam Birch", 8002) "|" MOODLE("Ida Roe", 8001)},
     "Ida Roe:1 Sam Birch:2"},
    {{"name,id\nIda Roe,1\nSam Birch,2\n",
      MOODLE("Sam Birch", 1) "|" MOODLE("Ida Roe", 2) "|" MOODLE("Al", 3)},
     "Al?:1 Ida Roe:1 Sam Birch:1"},
    {{"name\nSam Birch\n", MOODLE("Sam Birch", 7002) "|" MOODLE("Sam Birch", 7003), "name\nSam Birch\n"},
     "Sam Birch:0 Sam Birch (7002)?:1 Sam Birch (7003)?:1"},
    {{"name\nSam Birch\n", MOODLE("Sam Birch", 7002) "|" MOODLE("Sam Birch", 7003),
      "name,also\nSam Birch,7003\n"},
     "Sam Birch (7002)?:1 Sam Birch (7003):1"},
    {{"name,alias\n\"Garc\xc3\xad"
      "a, Jos\xc3\xa9\",Falcon\n",
      MOODLE("Jose\xcc\x81 Garc\xc3\xad"
             "a",
             104432)},
     "Garc\xc3\xad"
     "a, Jos\xc3\xa9:1"},
    {{"\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Student "
      "ID\"\nAsh\tKim\tk_ash\t1\nAsh\tJo\tash\t2\nAsh\tAl\tj_ash\t3\n",
      ATTEMPT("k_ash", 1) ".txt|" ATTEMPT("k_ash", 1) "_bot.py|" ATTEMPT("k_ash", 1) "_a.csv|" ATTEMPT(
          "k_ash", 2) "_bot.py|" ATTEMPT("ash", 1) "_b.py"},
     "Al Ash:0 Jo Ash:1 Kim Ash:2"},
    {{"\"identifier\",\"github_username\",\"github_id\",\"name\"\n\"Kim "
      "Ash\",\"ash\",\"1\",\"xX\"\n\"j@x\",\"jo-ash\",\"2\",\"Jo\"\n"
      "\"s3\",\"\",\"\",\"\"\n",
      "hw1-jo-ash|Ash"},
     "Jo:1 Kim Ash:1 s3:0"},
    {{"Course,Name\nCS101,Intro to AI\n\nname,alias\nada,Ace\n"}, "ada:0"},
    /* A name or an id is corrected. */
    {{"name,id\nJon,1\nAl,2\n", "jon.py", "name,id\nJohn,1\nAl,2\n"}, "Al:0 John:1"},
    {{"name\nJon\n", "jon.py", "name\nJohn\n"}, "John:0 Jon?:1"},
    {{"name\nJon\n", "jon.py", "name\nJohn\n", "name,also\nJohn,jon\n"}, "John:1"},
    {{"name\nJon\n", "jon.py", "name,also\nAl,Jon\n", "name\nAl\nJon\n"}, "Al:0 Jon:1"},
    {{"name,email\nJon,j@x\nAl,a@x\n", "jon.py", "name,email\nJon,jon@y\nAl,a@x\n"}, "Al:0 Jon:1"},
    {{"name,id\nWei,1\nAl,3\n", "1.py", "name,id\nWei,2\nAl,3\n"}, "Al:0 Wei (1)?:1 Wei (2):0"},
    {{"name,id\nKim Ash,17\nJo Lee,18\n", "17.py", CANVAS}, "Ash, Kim:1 Lee, Jo:0"},
};

static void hand_in(Entrants *entrants, const char *names) {
    HandIns all = {0};
    for (size_t length = 0; *(names += strspn(names, "|")); names += length) {
        length = strcspn(names, "|");
        char *path = format_string("/nowhere/%.*s", (int)length, names);
        hand_ins_add(&all, path);
        free(path);
    }
    EntrySource sources[8];
    for (int index = 0; index < all.count; index++)
        sources[index] = (EntrySource){.files = all.at[index], .place = all.at[index].label};
    entrants_find_owners(entrants, sources, all.count);
    for (int index = 0; index < all.count; index++) {
        Entrant *owner = sources[index].owner;
        APPEND(owner->entries, owner->entry_count, (Entry){.arrival.seen = 1});
        owner->has_entry = true;
    }
    hand_ins_free(&all);
}

static void take_list(Entrants *entrants, const char *text) {
    Problem problem;
    ClassList list;
    ck_assert_msg(class_list_parse(&list, text, strlen(text), &problem), "%s", problem.message);
    entrants_take_list(entrants, &list);
}

START_TEST(two_people_are_never_one_row_and_one_is_never_two) {
    Entrants entrants = {0};
    for (int step = 0; step < COUNT_OF(CASES->steps) && CASES[_i].steps[step]; step++)
        (strchr(CASES[_i].steps[step], '\n') ? take_list : hand_in)(&entrants, CASES[_i].steps[step]);
    entrants_name_all(&entrants);
    Words rows = {0};
    for (int index = 0; index < entrants.count; index++) {
        const Entrant *entrant = entrants.at[index];
        if (entrant_takes_part(entrant))
            words_adopt(&rows, format_string("%s%s:%d", entrant->sheet_name, entrant->listing ? "" : "?",
                                             entrant->entry_count));
    }
    Text all = {0};
    for (int row = 0; row < rows.count; row++)
        text_printf(&all, "%s ", rows.at[row]);
    ck_assert_msg(all.length == strlen(CASES[_i].sheet) + 1, "%s", all.at);
    for (int row = 0; row < rows.count; row++)
        ck_assert_msg(strstr(CASES[_i].sheet, rows.at[row]), "%s", all.at);
    text_free(&all);
    words_free(&rows);
    entrants_free(&entrants);
}

START_TEST(a_gradebooks_row_is_matched_by_any_id_and_never_by_a_name_that_two_have) {
    Entrants entrants = {0};
    take_list(&entrants, "name,username\nKim,kash\nJo Lee,\nAl,a1\nAl,a2\n");
    Problem problem;
    ClassList sheet;
    const char *text = CANVAS "Al,4103,,,A,\nEve,4104,,,A,\n";
    ck_assert(class_list_parse(&sheet, text, strlen(text), &problem));
    const Entrant *found[4];
    entrants_match(&entrants, &sheet, found);
    ck_assert_str_eq(found[0]->name, "Kim");
    ck_assert_str_eq(found[1]->name, "Jo Lee");
    ck_assert(!found[2] && !found[3]);
    class_list_free(&sheet);
    entrants_free(&entrants);
}

START_TEST(a_list_that_could_be_misread_is_refused_with_its_line) {
    static const char *const cases[][2] = {
        {"Course,Name\nCS101,Intro to AI\nname\nada\n", "line 3: it is a heading, and so is line 1"},
        {"name,section\nWei,A\nWei,B\n", "line 3: Wei is on line 2 too"},
        {"name,id\nada,1\nbob,1\n", "line 3: 1 is on line 2 too"},
        {"name,id\n,1\n", "line 2: the id 1 has no name"},
        {"name,deadline\nada,5/6/2031\n", "line 2: the deadline 5/6/2031 must be in ISO 8601"},
        {"name,dedline\nada,2031-05-06\n", "head it deadline"},
        {"name,ID,id\nada,1,2\n", "two columns are headed id"},
    };
    for (int index = 0; index < COUNT_OF(cases); index++) {
        Problem problem;
        ClassList list;
        ck_assert(!class_list_parse(&list, cases[index][0], strlen(cases[index][0]), &problem));
        ck_assert_msg(strstr(problem.message, cases[index][1]), "%s", problem.message);
        class_list_free(&list);
    }
}

START_TEST(a_platforms_mark_holds_until_the_organiser_overrules_it) {
    Arrival marked = {.seen = 200, MARKED_LATE, .deadline = 100};
    ck_assert(arrival_is_late(marked, (Deadline){.at = 100}) &&
              arrival_is_late(marked, (Deadline){.at = 150}));
    ck_assert(arrival_is_late(marked, (Deadline){0}));
    ck_assert(!arrival_is_late(marked, (Deadline){.at = 300}));
    ck_assert(!arrival_is_late(marked, (Deadline){.at = 150, .is_own = true}));
    ck_assert(!arrival_is_late(marked, (Deadline){.is_lifted = true}));
    ck_assert(arrival_is_late((Arrival){200, MARKED_LATE, 300}, (Deadline){.at = 300}));
    ck_assert(!arrival_is_late((Arrival){200, IMPORTED_ON_TIME, 100}, (Deadline){.at = 100}));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, two_people_are_never_one_row_and_one_is_never_two, 0, COUNT_OF(CASES));
    tcase_add_test(tests, a_gradebooks_row_is_matched_by_any_id_and_never_by_a_name_that_two_have);
    tcase_add_test(tests, a_list_that_could_be_misread_is_refused_with_its_line);
    tcase_add_test(tests, a_platforms_mark_holds_until_the_organiser_overrules_it);
}

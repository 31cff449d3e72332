#include "referee/report/questions.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/check/checks.h"
#include "referee/check/exam.h"
#include "referee/report/position.h"

enum { MOST_BYTES = 64 << 20 };

static const char *question_in(const char *line) {
    const char *reported = strstr(line, "The question: {");
    line += strspn(line, " \t");
    return line[0] == '{' ? line : reported ? strchr(reported, '{') : NULL;
}

static bool read_lines(Questions *questions, Text *text, Problem *problem) {
    char cause[CAUSE_SIZE];
    Question question;
    if (question_read(text_string(text), text->length, &question, cause)) {
        APPEND(questions->at, questions->count, question);
        return true;
    }
    bool is_report = strstr(text_string(text), "The question: {") != NULL;
    char *rest = text->at;
    for (int number = 1; rest; number++) {
        const char *line = strsep(&rest, "\n");
        const char *json = question_in(line);
        /* A report also quotes what the bot printed, which may look like anything. */
        if (!json || (is_report && !strstr(line, "The question: {")))
            continue;
        if (!question_read(json, strlen(json), &question, cause))
            return BAD_INPUT(problem, "line %d: %s", number, cause);
        APPEND(questions->at, questions->count, question);
    }
    return questions->count > 0 ||
           BAD_INPUT(problem, "it holds no question; `flip7 replay --questions` prints some");
}

bool questions_read(Questions *questions, const char *path, Problem *problem) {
    Text text = {0};
    bool ok = file_read_text(&text, path, MOST_BYTES, problem) &&
              (read_lines(questions, &text, problem) ||
               PROBLEM_IN(problem, "%s: ", same_string(path, "-") ? "standard input" : path));
    text_free(&text);
    return ok;
}

static void put_question(Exam *exam, const Question *question, int number) {
    const Game *game = &question->position;
    Asking asking = {.game = game, .envelope = question->envelope};
    bool answered = exam_greet(exam, &game->rules, game->seats);
    if (answered) {
        exam_ask(exam, &asking, 0);
        answered = exam_hear(exam, &asking, 1);
    }
    Text name = {0};
    text_printf(&name, "question %d (game %lld, round %d, seat %d)", number,
                (long long)question->envelope.game, game->round, game->actor);
    if (answered) {
        text_add(&name, ": ");
        describe_move(&name, game, asking.move);
    }
    cJSON *check = exam_record(exam, name.at, answered, NULL);
    cJSON_AddItemToObject(check, "move", json_from_move(answered ? asking.move : MOVE_NONE));
    text_free(&name);
}

int check_questions(const Field *field, const Settings *settings, const Questions *questions) {
    Exam exam;
    exam_open(&exam, field, settings, true);
    for (int index = 0; index < questions->count; index++) {
        put_question(&exam, &questions->at[index], index + 1);
        bool cannot_start = !exam.bot.is_ready && exam.bot.questions_sent == 0;
        if (cannot_start)
            break;
    }
    if (exam.bot.wishes.events)
        exam_note(&exam, "it asks for events, but got only the questions");
    return exam_close(&exam);
}

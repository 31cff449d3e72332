#include "referee/check/question_file.h"

#include "referee/base/files.h"
#include "referee/base/json.h"
#include "referee/base/memory.h"

#define REPORTED "The question: {"
enum { MOST_BYTES = 64 << 20 };

/* Where an object that we are to read starts in the rest of this line, or NULL. */
static const char *object_in(const char *line, bool is_report) {
    size_t length = strcspn(line, "\n");
    if (is_report) {
        /* A report also quotes what the bot printed, which may look like anything. */
        const char *found = memmem(line, length, REPORTED, strlen(REPORTED));
        return found ? found + strlen(REPORTED) - 1 : NULL;
    }
    const char *after_stamp = line + strspn(line, "0123456789:. ");
    if (starts_with(after_stamp, "> {"))
        return after_stamp + 2;
    line += strspn(line, " \t[,");
    return line[0] == '{' ? line : NULL;
}

/* Up to its closing brace, or all that is left. */
static size_t object_length(const char *start) {
    const char *next = start;
    bool in_string = false;
    for (int depth = 0; *next && (depth > 0 || next == start); next++) {
        if (in_string && *next == '\\' && next[1])
            next++;
        else if (*next == '"')
            in_string = !in_string;
        else if (!in_string)
            depth += (*next == '{') - (*next == '}');
    }
    return (size_t)(next - start);
}

static bool is_other_message(const char *start, size_t length) {
    cJSON *message = json_parse(start, length, NULL);
    const char *type = json_text(message, "type");
    bool is_other =
        type && !same_string(type, "turn") && !same_string(type, "target") && !json_field(message, "legal");
    cJSON_Delete(message);
    return is_other;
}

static int line_number(const char *text, const char *place) {
    int number = 1;
    for (; text < place; text++)
        number += *text == '\n';
    return number;
}

bool questions_parse(Questions *questions, const char *text, Problem *problem) {
    bool is_report = strstr(text, REPORTED) != NULL;
    for (const char *next = text; *next;) {
        const char *start = object_in(next, is_report);
        if (!start) {
            next += strcspn(next, "\n");
            next += *next == '\n';
            continue;
        }
        char cause[CAUSE_SIZE];
        Question question;
        size_t length = object_length(start);
        char *object = format_string("%.*s", (int)length, start);
        bool is_question = question_read(object, length, &question, cause);
        bool is_bad = !is_question && !is_other_message(object, length);
        free(object);
        if (is_bad)
            return BAD_INPUT(problem, "line %d: %s", line_number(text, start), cause);
        if (is_question)
            APPEND(questions->at, questions->count, question);
        next = start + length;
    }
    return questions->count > 0 ||
           BAD_INPUT(problem, "it holds no question; `flip7 replay --questions` prints some");
}

bool questions_read(Questions *questions, const char *path, Problem *problem) {
    Text text = {0};
    bool ok = file_read_text(&text, path, MOST_BYTES, problem) &&
              (questions_parse(questions, text_string(&text), problem) ||
               PROBLEM_IN(problem, "%s: ", same_string(path, "-") ? "standard input" : path));
    text_free(&text);
    return ok;
}

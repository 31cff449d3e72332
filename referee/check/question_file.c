#include "referee/check/question_file.h"

#include "referee/base/encoding.h"
#include "referee/base/files.h"
#include "referee/base/json.h"
#include "referee/base/memory.h"
#include "referee/narrate/position.h"
#include "referee/settings/option.h"
#include "referee/worker/reply.h"

#define REPORTED "The question: {"
#define STAMP "0123456789:. "

/* Where an object that we are to read starts in the rest of this line, or NULL. */
static const char *object_in(const char *line, bool is_report) {
    if (is_report) {
        /* A report also quotes what the bot printed, which may look like anything. */
        const char *found = memmem(line, strcspn(line, "\n"), REPORTED, strlen(REPORTED));
        return found ? found + strlen(REPORTED) - 1 : NULL;
    }
    const char *after_stamp = line + strspn(line, STAMP);
    if (starts_with(after_stamp, "> {"))
        return after_stamp + 2;
    line += strspn(line, " \t[," BYTE_ORDER_MARK); /* Each file that `cat` joined may have had one. */
    return line[0] == '{' ? line : NULL;
}

/* Whether the rest of this line has labels, and is neither a comment nor what a bot printed. */
static bool has_labels(const char *line, size_t length) {
    return !strchr("#/<!", line[strspn(line, STAMP "\t")]) &&
           (memmem(line, length, "\"best\":", 7) || memmem(line, length, "\"costs\":", 8));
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

static bool is_other_message(const cJSON *message) {
    const char *type = json_text(message, "type");
    return type && !same_string(type, "turn") && !same_string(type, "target") &&
           !json_field(message, "legal");
}

/* The place among the legal moves of the one that the value names. */
static bool find_move(const Game *game, const cJSON *value, int *index, Problem *problem) {
    *index = game_legal_index(game, reply_read_move(value, game));
    if (*index >= 0)
        return true;
    SCOPED_TEXT wanted = {0};
    text_add(&wanted, "a legal move (");
    reply_list_legal(&wanted, game);
    text_add_char(&wanted, ')');
    return option_refuse(value, wanted.at, problem);
}

static bool read_best(const Game *game, const cJSON *best, Label *labels, Problem *problem) {
    bool is_list = cJSON_IsArray(best);
    if (is_list && !best->child)
        return option_refuse(best, "a move, or a list of at least one", problem);
    int index = 0;
    for (const cJSON *move = is_list ? best->child : best; move; move = is_list ? move->next : NULL) {
        if (!find_move(game, move, &index, problem))
            return false;
        labels[index].is_best = true;
    }
    return true;
}

static bool read_costs(const Game *game, const cJSON *costs, Label *labels, Problem *problem) {
    if (!cJSON_IsObject(costs))
        return option_refuse(costs, "an object with a number for each legal move", problem);
    bool is_given[MAX_LEGAL] = {false};
    int index = 0;
    for (const cJSON *cost = costs->child; cost; cost = cost->next) {
        SCOPED_JSON key = cJSON_CreateString(cost->string);
        if (!find_move(game, key, &index, problem))
            return PROBLEM_IN(problem, "each key ");
        if (is_given[index])
            return BAD_INPUT(problem, "the move %.40s is given twice; keep one", cost->string);
        if (!cJSON_IsNumber(cost) || !(cost->valuedouble >= 0 && cost->valuedouble <= 1))
            return option_refuse(cost, "a chance from 0 to 1", problem) ||
                   PROBLEM_IN(problem, "%.40s: ", cost->string);
        is_given[index] = true;
        labels[index].cost = cost->valuedouble;
    }
    Move legal[MAX_LEGAL];
    int count = game_legal(game, legal);
    for (index = 0; index < count; index++)
        if (!is_given[index])
            return BAD_INPUT(problem, "the legal move %s has none; give one for each",
                             move_key(game, legal[index]).text);
    return true;
}

/* Without `best`, the cheapest moves are the best. */
static bool read_labels(TestPosition *position, const cJSON *object, Problem *problem) {
    const Game *game = &position->question.position;
    const cJSON *best = json_field(object, "best");
    const cJSON *costs = json_field(object, "costs");
    bool has_best = best && !cJSON_IsNull(best);
    position->has_costs = costs && !cJSON_IsNull(costs);
    if (!has_best && !position->has_costs)
        return true;
    Move legal[MAX_LEGAL];
    int count = game_legal(game, legal);
    Label *labels = position->labels = allocate((size_t)count, sizeof *labels);
    if (position->has_costs && !read_costs(game, costs, labels, problem))
        return PROBLEM_IN(problem, "costs: ");
    if (has_best)
        return read_best(game, best, labels, problem) || PROBLEM_IN(problem, "best: ");
    double least = 1;
    for (int index = 0; index < count; index++)
        least = labels[index].cost < least ? labels[index].cost : least;
    for (int index = 0; index < count; index++)
        labels[index].is_best = labels[index].cost == least;
    return true;
}

static bool add_object(Questions *questions, const char *start, size_t length, int line, Problem *problem) {
    SCOPED char *text = format_string("%.*s", (int)length, start);
    char cause[CAUSE_SIZE];
    TestPosition position = {.line = line};
    SCOPED_JSON object = json_parse(text, length, NULL);
    bool ok = true;
    if (question_read(text, length, &position.question, cause)) {
        ok = read_labels(&position, object, problem);
        APPEND(questions->at, questions->count, position);
    } else if (!is_other_message(object)) {
        ok = BAD_INPUT(problem, "%s", cause);
    }
    return ok || PROBLEM_IN(problem, "line %d: ", line);
}

bool questions_parse(Questions *questions, const char *text, Problem *problem) {
    bool is_report = strstr(text, REPORTED) != NULL;
    for (int line = 1; *text;) {
        const char *start = object_in(text, is_report);
        const char *end = start ? start + object_length(start) : text + strcspn(text, "\n");
        if (!start && !is_report && has_labels(text, (size_t)(end - text)))
            return BAD_INPUT(problem,
                             "line %d: \"best\" and \"costs\" belong inside a question's braces, and the "
                             "question at the start of a line",
                             line);
        if (start && !add_object(questions, start, (size_t)(end - start), line, problem))
            return false;
        for (end += *end == '\n'; text < end; text++)
            line += *text == '\n';
    }
    return questions->count > 0 ||
           BAD_INPUT(
               problem,
               "it holds no question; each is one JSON object, and `flip7 replay --questions` prints some");
}

bool questions_read(Questions *questions, const char *path, size_t most_bytes, Problem *problem) {
    const char *name = same_string(path, "-") ? "standard input" : path;
    SCOPED_TEXT text = {0};
    bool ok = file_read_text(&text, path, most_bytes, problem);
    const char *all = text_string(&text);
    if (ok && strspn(all, " \t\n") == text.length)
        ok = BAD_INPUT(problem,
                       "%s is empty, so it holds no question; `flip7 replay --questions` prints some", name);
    else if (ok && strlen(all) < text.length)
        ok = BAD_INPUT(
            problem, "%s has a NUL byte, as when files in two encodings are joined; save it as UTF-8", name);
    return ok && (questions_parse(questions, all, problem) || PROBLEM_IN(problem, "%s: ", name));
}

void questions_free(Questions *questions) {
    for (int index = 0; index < questions->count; index++)
        free(questions->at[index].labels);
    free(questions->at);
    *questions = (Questions){0};
}

#include "referee/settings/typed_json.h"

#include "referee/base/encoding.h"
#include "referee/base/files.h"
#include "referee/base/quote.h"
#include "referee/base/unicode.h"

#include <ctype.h>

/* Rewrites typed JSON as strict JSON with the same lines, so that cJSON's offsets give line numbers. */
typedef struct {
    const char *start, *next;
    Text out;
    size_t open_comma; /* Where the last comma is in `out`, while it could prove a trailing one; else 0. */
    char last;         /* The last character that was not space. */
    int depth;
} Rewrite;

static int line_of(const char *start, const char *at) {
    int line = 1;
    for (; start < at; start++)
        line += *start == '\n';
    return line;
}

static bool refuse(const Rewrite *rewrite, const char *cause, Problem *problem) {
    return BAD_INPUT(problem, "line %d: %s", line_of(rewrite->start, rewrite->next), cause);
}

/* JSON also has \b and \f, but in a typed file those are a Windows path, as in bots\first.py. */
static bool is_escape(const char *after_backslash) {
    if (*after_backslash == 'u')
        return strspn(after_backslash + 1, "0123456789abcdefABCDEF") >= 4;
    return *after_backslash && strchr("\"\\/nrt", *after_backslash);
}

static bool copy_string_token(Rewrite *rewrite, Problem *problem) {
    const char *end = rewrite->next + 1;
    for (; *end != '"'; end++) {
        if (*end == '\0' || *end == '\n')
            return refuse(rewrite, "a string has no closing quote", problem);
        if (*end != '\\')
            continue;
        if (starts_with(end, "\\u0000"))
            return refuse(rewrite, "a string cannot hold \\u0000", problem);
        if (!is_escape(++end))
            return refuse(rewrite, "a backslash in a string must be doubled; in a path, use /", problem);
    }
    text_add_bytes(&rewrite->out, rewrite->next, (size_t)(end + 1 - rewrite->next));
    rewrite->next = end + 1;
    return true;
}

static bool copy_token(Rewrite *rewrite, Problem *problem) {
    char first = *rewrite->next;
    if (first == '}' || first == ']') {
        rewrite->depth--;
        if (rewrite->open_comma)
            rewrite->out.at[rewrite->open_comma] = ' ';
    }
    if ((first == '{' || first == '[') && ++rewrite->depth > TYPED_JSON_DEPTH)
        return refuse(rewrite, "lists and objects are nested past the limit of 32 deep", problem);
    if (first == '\'' || starts_with(rewrite->next, "\u201c") || starts_with(rewrite->next, "\u201d"))
        return refuse(rewrite, "JSON needs straight double quotes (\") around keys and text", problem);
    rewrite->open_comma = first == ',' && !strchr("[{,", rewrite->last) ? rewrite->out.length : 0;
    rewrite->last = first;
    if (first == '"')
        return copy_string_token(rewrite, problem);
    bool is_number = isdigit((unsigned char)first) || first == '-';
    int length = is_number ? (int)strspn(rewrite->next, "0123456789+-.eE") : 1;
    text_add(&rewrite->out, is_number ? "\"" : "");
    text_add_bytes(&rewrite->out, rewrite->next, (size_t)length);
    text_add(&rewrite->out, is_number ? "\"" : "");
    rewrite->next += length;
    return true;
}

static bool skip_block_comment(Rewrite *rewrite, Problem *problem) {
    const char *end = strstr(rewrite->next + 2, "*/");
    if (!end)
        return refuse(rewrite, "a comment is never closed", problem);
    for (; rewrite->next < end + 2; rewrite->next++)
        text_add_char(&rewrite->out, *rewrite->next == '\n' ? '\n' : ' ');
    return true;
}

static bool rewrite_all(Rewrite *rewrite, Problem *problem) {
    bool ok = true;
    while (ok && *rewrite->next) {
        if (starts_with(rewrite->next, "//"))
            rewrite->next += strcspn(rewrite->next, "\n");
        else if (starts_with(rewrite->next, "/*"))
            ok = skip_block_comment(rewrite, problem);
        else if (starts_with(rewrite->next, "\u00a0"))
            rewrite->next += strlen("\u00a0");
        else if (isspace((unsigned char)*rewrite->next))
            text_add_char(&rewrite->out, *rewrite->next++ == '\n' ? '\n' : ' ');
        else
            ok = copy_token(rewrite, problem);
    }
    return ok;
}

static bool refuse_syntax(const Rewrite *rewrite, size_t bad_at, Problem *problem) {
    const char *strict = text_string(&rewrite->out);
    if (!rewrite->last)
        return BAD_INPUT(problem, "it is empty; it must hold one JSON object, in braces");
    int line = line_of(strict, strict + bad_at);
    if (bad_at >= rewrite->out.length)
        return BAD_INPUT(problem, "line %d: the file ends early; a closing bracket or brace is missing",
                         line);
    const char *text = rewrite->start;
    for (int skipped = 1; skipped < line; skipped++)
        text += strcspn(text, "\n") + 1;
    text += strspn(text, " \t");
    SCOPED_TEXT shown = {0};
    quote_excerpt(&shown, text, strcspn(text, "\n"), 100);
    return BAD_INPUT(
        problem, "line %d: not valid JSON; look for a missing comma, colon or quote here or just before: %s",
        line, text_string(&shown));
}

cJSON *typed_json_parse(const char *bytes, size_t length, Problem *problem) {
    SCOPED_TEXT text = {0};
    encoding_to_utf8(&text, bytes, length);
    Rewrite rewrite = {.start = text_string(&text), .next = text_string(&text)};
    size_t valid = unicode_valid_length(rewrite.start, strlen(rewrite.start));
    if (valid < text.length) {
        rewrite.next += valid;
        refuse(&rewrite, "this is not UTF-8 text; save the file as UTF-8", problem);
        return NULL;
    }
    cJSON *root = NULL;
    size_t bad_at = 0;
    if (rewrite_all(&rewrite, problem) &&
        !(root = json_parse(text_string(&rewrite.out), rewrite.out.length, &bad_at)))
        refuse_syntax(&rewrite, bad_at, problem);
    text_free(&rewrite.out);
    if (!root || cJSON_IsObject(root))
        return root;
    problem_format(problem, EXIT_USAGE, "line 1: it must hold one JSON object, in braces");
    cJSON_Delete(root);
    return NULL;
}

cJSON *typed_json_read(const char *path, Problem *problem) {
    SCOPED_TEXT bytes = {0};
    cJSON *root = NULL;
    if (file_read(&bytes, path, TYPED_JSON_BYTES, problem) &&
        !(root = typed_json_parse(bytes.at, bytes.length, problem)))
        problem_prefix(problem, "%s: ", path);
    return root;
}

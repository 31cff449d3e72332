#include "referee/roster/references.h"

#include "referee/base/encoding.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/base/words.h"

enum { MOST_READ = 4 << 20, LONGEST_REFERENCE = 200 };

#define BLANKS " \t\r"
#define NOT_IN_A_MODULE BLANKS ",;()#\\*"

typedef struct {
    LanguageId language;
    ReferenceFound found;
    void *context;
    char *package; /* Of a Python `from` whose list of names goes on in the next line. */
} Scan;

static void report(const Scan *scan, const char *name, size_t length, Use use) {
    if (length == 0 || length > LONGEST_REFERENCE)
        return;
    char *copy = format_string("%.*s", (int)length, name);
    scan->found(scan->context, copy, use);
    free(copy);
}

static bool has_any(const char *line, const char *const *signs) {
    for (; *signs; signs++)
        if (strcasestr(line, *signs))
            return true;
    return false;
}

static bool has_writing_mode(const char *line) {
    for (const char *quote = line; (quote = strpbrk(quote, "\"'")); quote++) {
        size_t length = strspn(quote + 1, "rwaxbt+");
        if (length > 0 && length <= 3 && quote[length + 1] == *quote && strcspn(quote + 1, "wax+") < length)
            return true;
    }
    return false;
}

/* Reading is claimed only where the line leaves no doubt. 0 is for a line that only asks whether it is there.
 */
static Use use_in(const char *line) {
    // clang-format off
    static const char *const imports[] = {"import", "require", "include", " from ", "dofile", NULL};
    static const char *const reads[] = {
        "open(", "read_text(", "read_bytes(", "readFile", "read_to_string(", "np.load(", "numpy.load(",
        "torch.load(", "loadtxt(", "read_csv(", "ifstream", "FileReader(", "readString(", "include_", NULL};
    static const char *const writes[] = {"write", "save", "dump(", "append", "ofstream", "create", NULL};
    static const char *const doubts[] = {
        "shelve", "dbm", "sqlite", "mmap", "memmap", "mode=", "mode)", "O_RDWR", "O_WRONLY", "OpenOptions", "+\"",
        "+'", NULL};
    static const char *const asks[] = {"exists", "isfile", "is_file", NULL};
    // clang-format on
    size_t length = strlen(line);
    while (length > 0 && strchr(BLANKS, line[length - 1]))
        length--;
    if (strstr(line, "#include"))
        return USE_IMPORTS;
    if (has_any(line, doubts))
        return USE_UNKNOWN;
    if (has_any(line, writes) || has_writing_mode(line))
        return strcasestr(line, "read") || strcasestr(line, "load") ? USE_WRITES | USE_READS : USE_WRITES;
    if (has_any(line, reads))
        return length > 0 && line[length - 1] == ',' ? USE_UNKNOWN : USE_READS;
    return has_any(line, imports) ? USE_IMPORTS : has_any(line, asks) ? 0 : USE_UNKNOWN;
}

/* Every quote is tried as an opening one, so that an apostrophe cannot hide a name. */
static void scan_quoted(const Scan *scan, const char *line) {
    if (!strpbrk(line, "\"'`"))
        return;
    Use use = use_in(line);
    bool imports = strstr(line, "import") || strstr(line, "require") || strstr(line, "include");
    for (const char *quote = line; (quote = strpbrk(quote, "\"'`")); quote++) {
        const char *end = memchr(quote + 1, *quote, strnlen(quote + 1, LONGEST_REFERENCE + 1));
        if (!end)
            continue;
        /* Both folder + "/name" and f"{folder}/name" end in the name. */
        const char *after_folder = memmem(quote, (size_t)(end - quote), "}/", 2);
        const char *name = after_folder ? after_folder + 2 : quote + 1 + (quote[1] == '/');
        if (use)
            report(scan, name, (size_t)(end - name), use);
        if (imports && use != USE_IMPORTS)
            report(scan, name, (size_t)(end - name), USE_IMPORTS);
    }
}

/* Reports a.b.c as a, a/b and a/b/c. One leading dot is this folder, and each further one a folder up. */
static void report_module(const Scan *scan, const char *module) {
    Text path = {0};
    size_t dots = strspn(module, ".");
    for (size_t dot = 0; dot < dots; dot++)
        text_add(&path, dot ? "../" : "./");
    for (const char *part = module + dots; *part && path.length <= LONGEST_REFERENCE; part += *part == '.') {
        size_t length = strcspn(part, ".");
        text_add_bytes(&path, part, length);
        report(scan, path.at, path.length, USE_IMPORTS);
        text_add_char(&path, '/');
        part += length;
    }
    text_free(&path);
}

static void report_modules(const Scan *scan, const char *package, const char *list) {
    bool is_alias = false;
    for (const char *next = list; *(next += strspn(next, BLANKS ",(\\*")) && !strchr("#;)", *next);) {
        int length = (int)strcspn(next, NOT_IN_A_MODULE);
        bool is_as = length == 2 && starts_with(next, "as");
        char *module = format_string("%s%s%.*s", package,
                                     package[0] && !has_extension(package, ".") ? "." : "", length, next);
        if (!is_as && !is_alias)
            report_module(scan, module);
        free(module);
        is_alias = is_as;
        next += length;
    }
}

static const char *after_keyword(const char *statement, const char *keyword) {
    statement += strspn(statement, BLANKS);
    if (!starts_with(statement, keyword))
        return NULL;
    statement += strlen(keyword);
    return *statement && strchr(BLANKS "(.*", *statement) ? statement + strspn(statement, BLANKS) : NULL;
}

static void scan_python_statement(Scan *scan, const char *statement) {
    const char *list = after_keyword(statement, "import");
    const char *from = after_keyword(statement, "from");
    if (list)
        report_modules(scan, "", list);
    size_t length = from ? strcspn(from, NOT_IN_A_MODULE) : 0;
    if (!from || length > LONGEST_REFERENCE || !(list = after_keyword(from + length, "import")))
        return;
    char *package = format_string("%.*s", (int)length, from);
    report_module(scan, package);
    report_modules(scan, package, list);
    bool goes_on = strpbrk(list, "(\\") && !strchr(list, ')');
    free(goes_on ? scan->package : package);
    scan->package = goes_on ? package : scan->package;
}

static void scan_python(Scan *scan, const char *line) {
    /* The usual way to reach a shared module, however the parent folder is spelt. */
    if (strstr(line, "sys.path") && (strstr(line, "parent") || strstr(line, "dirname(os.path.dirname")))
        report(scan, "..", 2, USE_IMPORTS);
    if (scan->package) {
        report_modules(scan, scan->package, line);
        if (strchr(line, ')') || !line[strspn(line, BLANKS)]) {
            free(scan->package);
            scan->package = NULL;
        }
    }
    for (const char *statement = line; statement; statement = strpbrk(statement, ";:")) {
        statement += *statement == ';' || *statement == ':';
        scan_python_statement(scan, statement);
    }
}

static void scan_rust(const Scan *scan, const char *line) {
    const char *public = after_keyword(line, "pub");
    const char *module = after_keyword(public ? public : line, "mod");
    if (module)
        report(scan, module, strcspn(module, BLANKS ";"), USE_IMPORTS);
}

/* A shell needs no quotes, and "$(dirname "$0")/bot.py" ends in the name. */
static void scan_words(const Scan *scan, const char *line) {
    static const char separators[] = BLANKS "\"'`;&|<>()={}:";
    bool is_module = false;
    for (const char *word = line; *(word += strspn(word, separators));) {
        size_t length = strcspn(word, separators);
        size_t skipped = word[0] == '$' ? strcspn(word, "/") + 1
                                        : word[0] == '/' && word > line && strchr("\")}", word[-1]);
        if (skipped < length)
            report(scan, word + skipped, length - skipped, USE_UNKNOWN);
        if (is_module && length <= LONGEST_REFERENCE) {
            char *module = format_string("%.*s.__main__", (int)length, word);
            report_module(scan, module);
            free(module);
        }
        is_module = length == 2 && starts_with(word, "-m");
        word += length;
    }
}

void references_scan(const char *text, size_t length, LanguageId language, ReferenceFound found,
                     void *context) {
    Scan scan = {.language = language, .found = found, .context = context};
    Text decoded = {0};
    encoding_to_utf8(&decoded, text, length);
    char *rest = decoded.at;
    for (const char *line; (line = strsep(&rest, "\n"));) {
        scan_quoted(&scan, line);
        if (language == LANGUAGE_PYTHON)
            scan_python(&scan, line);
        else if (language == LANGUAGE_RUST)
            scan_rust(&scan, line);
        else if (language == LANGUAGE_SHELL)
            scan_words(&scan, line);
    }
    free(scan.package);
    text_free(&decoded);
}

static LanguageId language_in(const char *path, const char *text) {
    const Language *language = language_handed_in(path);
    if (language)
        return language->id;
    if (!starts_with(text, "#!"))
        return has_extension(path, "makefile") || has_extension(path, ".bash") ? LANGUAGE_SHELL
                                                                               : LANGUAGE_NONE;
    char *line = format_string("%.*s", (int)strcspn(text, "\n"), text);
    LanguageId id = strstr(line, "py")     ? LANGUAGE_PYTHON
                    : strstr(line, "node") ? LANGUAGE_JAVASCRIPT
                    : strstr(line, "sh")   ? LANGUAGE_SHELL
                                           : LANGUAGE_NONE;
    free(line);
    return id;
}

void references_scan_file(const char *path, ReferenceFound found, void *context) {
    Text text = {0};
    tree_read_start(&text, path, 2);
    bool is_text = is_source_name(path) || language_handed_in(path) || same_string(text.at, "#!");
    text_clear(&text);
    if (is_text && !has_extension(path, ".jar")) {
        tree_read_start(&text, path, MOST_READ);
        references_scan(text_string(&text), text.length, language_in(path, text_string(&text)), found,
                        context);
    }
    text_free(&text);
}

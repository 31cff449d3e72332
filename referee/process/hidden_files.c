/* Every language words the complaint differently, but nearly all name the file. So each word and each
 * quotation on a line that complains is tried as a path: if it exists outside and is not shown inside, that
 * is the cause. Nothing is opened but a file that the sandbox shows, to see which interpreter it names. */
#include "referee/process/hidden_files.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/quote.h"
#include "referee/base/tree.h"

#include <unistd.h>

enum { LONGEST_SHOWN = 400 };

static const char *const MISSING_FILE[] = {
    "no such file", "nosuchfile", "not found",   "notfound",  "enoent",         "cannot find",
    "not find",     "can't open", "cannot open", "unable to", "does not exist", "no module named",
};
static const char *const MISSING_LIBRARY[] = {"cannot open shared object", "no module named",
                                              "cannot find module"};

static bool mentions(const char *text, const char *const *phrases, int count) {
    for (int index = 0; index < count; index++)
        if (strcasestr(text, phrases[index]))
            return true;
    return false;
}

static void add_candidates(Words *names, const char *line) {
    for (const char *open = line, *close; (open = strpbrk(open, "'\"")) && (close = strchr(open + 1, *open));
         open = close + 1) {
        int length = (int)(close - open - 1);
        words_adopt(names, format_string("%.*s", length, open + 1));
        if (strstr(line, "No module named"))
            words_adopt(names, format_string("%.*s.py", length, open + 1));
        if (strstr(line, "Cannot find module"))
            words_adopt(names, format_string("%.*s.js", length, open + 1));
    }
    const char *const breaks = " \t\r'\"`:,()[]";
    for (size_t length; *(line += strspn(line, breaks)); line += length) {
        length = strcspn(line, breaks);
        /* A plain word of the message must not be taken for a file that happens to have that name. */
        if (strcspn(line, "/.") + 1 < length)
            words_adopt(names, format_string("%.*s", (int)length, line));
    }
}

/* A script whose interpreter is missing is itself reported as missing. */
static char *interpreter_of(const char *script) {
    FileStart start = path_is_file(script) ? file_start(script) : (FileStart){""};
    const char *name = start.text + 2 + strspn(start.text + 2, " \t");
    return starts_with(start.text, "#!") ? format_string("%.*s", (int)strcspn(name, " \t\r\n"), name) : NULL;
}

/* What the kernel makes up is no file to show, would tell of the referee, and may block a reader. */
static bool is_kernels(const char *path) {
    return path_is_within(path, "/proc") || path_is_within(path, "/dev") || path_is_within(path, "/sys");
}

/* From bubblewrap's arguments. The folders on the way to what it binds are there too, though empty. */
static bool is_shown(const Launch *launch, const char *real) {
    bool shown = same_string(real, "/tmp") || path_is_within(launch->dir, real);
    char *const *word = launch->argv.at;
    for (; !shown && word[0] && word[1] && word[2] && !same_string(*word, "--"); word++) {
        if (!starts_with(*word, "--ro-bind") && !same_string(*word, "--bind"))
            continue;
        SCOPED char *bound = path_real(word[2]);
        shown = path_is_within(real, bound) || path_is_within(bound, real);
    }
    return shown;
}

/* The real path of what `name` stands for, if the sandbox hides that; else NULL. */
static char *hidden_path(const Launch *launch, const char *name) {
    SCOPED char *path = path_join(launch->dir, name);
    SCOPED char *real = path_real(path);
    bool is_hidden =
        !is_kernels(path) && !is_kernels(real) && access(real, F_OK) == 0 && !is_shown(launch, real);
    return is_hidden ? copy_string(real) : NULL;
}

static char *find_hidden(const Launch *launch, const Words *names) {
    char *hidden = NULL;
    for (int index = 0; !hidden && index < names->count; index++)
        hidden = hidden_path(launch, names->at[index]);
    for (int index = 0; !hidden && index < names->count; index++) {
        SCOPED char *script = path_real_from(launch->dir, names->at[index]);
        SCOPED char *interpreter =
            !is_kernels(script) && is_shown(launch, script) ? interpreter_of(script) : NULL;
        hidden = interpreter ? hidden_path(launch, interpreter) : NULL;
    }
    return hidden;
}

/* A program in PREFIX/bin mostly needs the rest of PREFIX too. */
static char *what_to_show(const char *hidden) {
    SCOPED char *folder = path_parent(hidden);
    SCOPED char *prefix = path_parent(folder);
    const char *home = getenv("HOME");
    bool is_installed = has_extension(folder, "/bin") && !path_is_within(home ? home : "/", prefix);
    return copy_string(is_installed ? prefix : hidden);
}

static void add_cure(Text *out, const char *hidden) {
    SCOPED char *shown = what_to_show(hidden);
    SCOPED_TEXT word = {0};
    quote_shell(&word, shown);
    text_add(out, ". The sandbox hides ");
    quote_excerpt(out, hidden, strlen(hidden), LONGEST_SHOWN);
    text_add(out, ", which does exist: make the bot a folder that holds it, or show it to every bot with "
                  "--sandbox-read ");
    quote_excerpt(out, word.at, word.length, LONGEST_SHOWN);
}

void hidden_files_explain(Text *out, const Launch *launch, const char *said) {
    if (!launch->is_wrapped)
        return;
    SCOPED_WORDS names = {0};
    SCOPED_WORDS lines = {0};
    words_add_parts(&lines, said, "\n");
    for (int index = 0; index < lines.count; index++)
        if (mentions(lines.at[index], MISSING_FILE, COUNT_OF(MISSING_FILE)))
            add_candidates(&names, lines.at[index]);
    SCOPED char *hidden = find_hidden(launch, &names);
    if (hidden)
        add_cure(out, hidden);
    else if (mentions(said, MISSING_LIBRARY, COUNT_OF(MISSING_LIBRARY)))
        text_add(out,
                 ". If that library is installed outside the system's folders, the sandbox hides it: show "
                 "its folder with --sandbox-read DIR");
}

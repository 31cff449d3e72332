/* Names for bots that were given none: the shortest of a few forms that no other bot would get. */
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/unicode.h"
#include "referee/intake/entry.h"
#include "referee/roster/field.h"
#include "referee/roster/resolve.h"

enum { FORM_SHORT, FORM_WITH_FOLDER, FORM_WITH_EXTENSION, FORMS };
enum { SUFFIX_ROOM = 5 };

/* The word that says what the bot is: in `java -cp build Bot --deep`, Bot. */
static int main_word(const Bot *entrant) {
    const Words *command = &entrant->command;
    if (!is_interpreter(command->at[0]))
        return 0;
    for (int index = 1; index < command->count; index++) {
        const char *word = command->at[index];
        const char *before = command->at[index - 1];
        if (same_string(word, "-c") || same_string(word, "-e"))
            return -1;
        if (word[0] != '-' && !is_interpreter(word) && !same_string(before, "-cp") &&
            !same_string(before, "-classpath"))
            return index;
    }
    return 0;
}

static void add_part(Text *name, const char *part) {
    part += strspn(part, "-");
    if (name->length > 0 && part[0])
        text_add_char(name, '-');
    for (const char *end = part + strlen(part); part < end;) {
        int32_t character = 0;
        size_t used = unicode_next(part, (size_t)(end - part), &character);
        if (unicode_is_control(character))
            text_add_char(name, '_');
        else
            text_add_bytes(name, part, used);
        part += used;
    }
}

static void add_base(Text *name, const char *path, bool keep_extension) {
    char *base = path_base(path);
    char *dot = strrchr(base, '.');
    if (!keep_extension && dot && dot != base && !strchr("0123456789", dot[1]))
        *dot = '\0';
    add_part(name, base);
    free(base);
}

static char *make_name(const Bot *entrant, int form) {
    Text name = {0};
    int word = entrant->is_folder ? 0 : main_word(entrant);
    char *path = entrant->is_folder ? copy_string(entrant->origin ? entrant->origin : entrant->dir)
                                    : path_join(entrant->dir, entrant->command.at[word < 0 ? 0 : word]);
    if (form == FORM_WITH_FOLDER) {
        char *parent = path_parent(path);
        char *real = path_real(parent);
        add_base(&name, real, true);
        free(real);
        free(parent);
    }
    bool is_submitted_file = entrant->is_folder && path_is_file(path);
    if (is_submitted_file && form != FORM_WITH_EXTENSION) {
        char *stem = entry_stem(path, false);
        add_part(&name, stem);
        free(stem);
    } else {
        add_base(&name, path, entrant->is_folder || form == FORM_WITH_EXTENSION);
    }
    free(path);
    const Words *rest = entrant->is_folder ? &entrant->arguments : &entrant->command;
    for (int index = entrant->is_folder ? 0 : word + 1; word >= 0 && index < rest->count; index++)
        add_base(&name, rest->at[index], true);
    if (!text_string(&name)[strspn(text_string(&name), " ")])
        text_add(&name, "bot");
    char *made = text_take(&name);
    made[unicode_prefix(made, LONGEST_NAME - SUFFIX_ROOM)] = '\0';
    return made;
}

/* The first form in which the bot differs from every other that would share its short name, copies of
 * itself aside. */
static int pick_form(const Words forms[FORMS], int bot) {
    for (int form = 0; form < FORMS; form++) {
        bool clashes = false;
        for (int other = 0; other < forms[form].count && !clashes; other++) {
            bool is_copy = true;
            if (!same_string(forms[form].at[bot], forms[form].at[other]))
                continue;
            for (int each = 0; each < FORMS; each++)
                is_copy &= same_string(forms[each].at[bot], forms[each].at[other]);
            clashes = !is_copy;
        }
        if (!clashes)
            return form;
    }
    return FORM_SHORT;
}

/* `first` is a number below which every suffix is known to be taken. */
static char *unused_name(const Field *field, const char *wanted, int first) {
    for (int copy = first;; copy++) {
        char *name = copy == 1 ? copy_string(wanted) : format_string("%s#%d", wanted, copy);
        if (field_find(field, name) < 0)
            return name;
        free(name);
    }
}

bool field_name_all(Field *field, Problem *problem) {
    for (int bot = 0; bot < field->count; bot++)
        if (field->at[bot].name && field_find(field, field->at[bot].name) != bot)
            return BAD_INPUT(problem, "two bots are named %s; give each its own name", field->at[bot].name);
    Words forms[FORMS] = {{0}};
    Words wanted = {0};
    for (int bot = 0; bot < field->count; bot++)
        for (int form = 0; form < FORMS && !field->at[bot].name; form++)
            words_adopt(&forms[form], make_name(&field->at[bot], form));
    for (int bot = 0; bot < field->count; bot++) {
        if (field->at[bot].name)
            continue;
        const char *name = forms[pick_form(forms, wanted.count)].at[wanted.count];
        int copy = 1;
        for (int earlier = 0; earlier < wanted.count; earlier++)
            copy += same_string(wanted.at[earlier], name);
        field->at[bot].name = unused_name(field, name, copy);
        words_add(&wanted, name);
    }
    for (int form = 0; form < FORMS; form++)
        words_free(&forms[form]);
    words_free(&wanted);
    return true;
}

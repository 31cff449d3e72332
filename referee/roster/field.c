#include "referee/roster/field.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/unicode.h"
#include "referee/intake/entry.h"
#include "referee/intake/language.h"
#include "referee/roster/bundled.h"
#include "referee/settings/settings.h"

#include <unistd.h>

Bot *field_add(Field *field, Problem *problem) {
    if (field->count == MAX_BOTS) {
        problem_format(problem, EXIT_USAGE, "a run holds at most %d bots; split the field into several runs",
                       MAX_BOTS);
        return NULL;
    }
    APPEND(field->at, field->count, (Bot){0});
    return &field->at[field->count - 1];
}

bool field_add_text(Field *field, const char *text, Problem *problem) {
    Bot *bot = field_add(field, problem);
    return bot && bot_from_text(bot, text, ".", problem);
}

bool field_add_texts(Field *field, const Words *texts, Problem *problem) {
    for (int index = 0; index < texts->count; index++)
        if (!field_add_text(field, texts->at[index], problem))
            return false;
    return true;
}

bool field_add_unless_litter(Field *field, const char *text, Problem *problem) {
    bool is_litter = entry_is_litter(text) && access(text, F_OK) == 0;
    char *description = is_litter ? entry_description(text) : NULL;
    is_litter &= !description && !language_of(text);
    free(description);
    return is_litter || field_add_text(field, text, problem);
}

bool field_add_bundled(Field *field, Problem *problem) {
    for (const BundledBot *each = BUNDLED_BOTS; each->name; each++) {
        Bot *bot = field_add(field, problem);
        if (!bot || !words_split(&bot->command, each->opponent, problem))
            return false;
        bot->dir = path_real(".");
        bot->is_bundled = true;
    }
    return true;
}

int field_find(const Field *field, const char *name) {
    for (int index = 0; index < field->count; index++)
        if (same_string(field->at[index].name, name))
            return index;
    return -1;
}

bool field_require(const Field *field, const char *name, int *index, Problem *problem) {
    *index = field_find(field, name);
    for (int each = 0; *index < 0 && each < field->count; each++)
        *index = bot_is_called(&field->at[each], name) ? each : -1;
    if (*index >= 0)
        return true;
    enum { MOST_LISTED = 20 };
    Words names = {0};
    Text list = {0};
    for (int each = 0; each < field->count; each++) {
        words_add(&names, field->at[each].name);
        if (each <= MOST_LISTED)
            text_printf(&list, "%s%s", each ? ", " : "", each < MOST_LISTED ? field->at[each].name : "...");
    }
    const char *nearest = words_nearest(&names, name);
    if (nearest)
        problem_format(problem, EXIT_USAGE, "no bot is named %s; did you mean %s?", name, nearest);
    else
        problem_format(problem, EXIT_USAGE, "no bot is named %s; the bots are %s", name, text_string(&list));
    words_free(&names);
    text_free(&list);
    return false;
}

bool field_require_playing(const Field *field, const Field *skipped, const char *name, int *index,
                           Problem *problem) {
    if (field_require(field, name, index, problem))
        return true;
    for (int each = 0; each < skipped->count; each++)
        if (bot_is_called(&skipped->at[each], name))
            return BAD_INPUT(problem, "the bot %s cannot start: %s", name, skipped->at[each].broken);
    return false;
}

void field_move_broken(Field *field, Field *broken) {
    int kept = 0;
    for (int index = 0; index < field->count; index++)
        if (field->at[index].broken)
            APPEND(broken->at, broken->count, field->at[index]);
        else
            field->at[kept++] = field->at[index];
    field->count = kept;
}

void field_free(Field *field) {
    for (int index = 0; index < field->count; index++)
        bot_free(&field->at[index]);
    free(field->at);
    *field = (Field){0};
}

/* A bot that was given no name gets the shortest of these forms that no other bot would get. */
enum { FORM_SHORT, FORM_WITH_FOLDER, FORM_WITH_EXTENSION, FORMS };
enum { SUFFIX_ROOM = 5 };

/* The word that says what the bot is: in `java -cp build Bot --deep`, Bot. */
static int main_word(const Bot *bot) {
    const Words *command = &bot->command;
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

static char *make_name(const Bot *bot, int form) {
    Text name = {0};
    int word = bot->is_folder ? 0 : main_word(bot);
    char *path = bot->is_folder ? copy_string(bot->origin ? bot->origin : bot->dir)
                                : path_join(bot->dir, bot->command.at[word < 0 ? 0 : word]);
    if (form == FORM_WITH_FOLDER) {
        char *parent = path_parent(path);
        char *real = path_real(parent);
        add_base(&name, real, true);
        free(real);
        free(parent);
    }
    bool is_unpacked_file = bot->is_folder && path_is_file(path);
    if (is_unpacked_file && form != FORM_WITH_EXTENSION) {
        char *stem = entry_stem(path, false);
        add_part(&name, stem);
        free(stem);
    } else {
        add_base(&name, path, bot->is_folder || form == FORM_WITH_EXTENSION);
    }
    free(path);
    const Words *rest = bot->is_folder ? &bot->arguments : &bot->command;
    for (int index = bot->is_folder ? 0 : word + 1; word >= 0 && index < rest->count; index++)
        add_base(&name, rest->at[index], true);
    if (!text_string(&name)[strspn(text_string(&name), " ")])
        text_add(&name, "bot");
    char *made = text_take(&name);
    made[unicode_prefix(made, LONGEST_NAME - SUFFIX_ROOM)] = '\0';
    return made;
}

/* The first form in which the bot differs from every other that would share its short name, copies of
 * itself aside. */
static int pick_form(const Words forms[FORMS], int index) {
    for (int form = 0; form < FORMS; form++) {
        bool clashes = false;
        for (int other = 0; other < forms[form].count && !clashes; other++) {
            bool is_copy = true;
            if (!same_string(forms[form].at[index], forms[form].at[other]))
                continue;
            for (int kind = 0; kind < FORMS; kind++)
                is_copy &= same_string(forms[kind].at[index], forms[kind].at[other]);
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
    for (int each = 0; each < field->count; each++)
        if (field->at[each].name && field_find(field, field->at[each].name) != each)
            return BAD_INPUT(problem, "two bots are named %s; give each its own name", field->at[each].name);
    Words forms[FORMS] = {{0}};
    Words wanted = {0};
    for (int each = 0; each < field->count; each++)
        for (int form = 0; form < FORMS && !field->at[each].name; form++)
            words_adopt(&forms[form], make_name(&field->at[each], form));
    for (int each = 0; each < field->count; each++) {
        if (field->at[each].name)
            continue;
        const char *name = forms[pick_form(forms, wanted.count)].at[wanted.count];
        int copy = 1;
        for (int earlier = 0; earlier < wanted.count; earlier++)
            copy += same_string(wanted.at[earlier], name);
        field->at[each].name = unused_name(field, name, copy);
        words_add(&wanted, name);
    }
    for (int form = 0; form < FORMS; form++)
        words_free(&forms[form]);
    words_free(&wanted);
    return true;
}

#include "referee/roster/field.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/unicode.h"
#include "referee/intake/bot_folder.h"
#include "referee/intake/download.h"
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

static bool is_only_litter(const char *path) {
    if (!entry_is_litter(path) || access(path, F_OK) != 0)
        return false;
    SCOPED char *description = entry_description(path);
    return !description && !language_of(path);
}

/* It is named after its author, with their id if two have one name. */
static bool add_hand_in(Field *field, const HandIns *all, int index, const char *download, Problem *problem) {
    const HandIn *files = &all->at[index];
    bool is_shared = false;
    for (int other = 0; other < all->count; other++) {
        const HandIn *rival = &all->at[other];
        if (files->lms && same_string(rival->id, files->id) && rival->time > files->time)
            return true; /* A later attempt. */
        is_shared |= other != index && same_string(rival->name, files->name) &&
                     !(files->lms && same_string(rival->id, files->id));
    }
    Bot *bot = field_add(field, problem);
    if (!bot)
        return false;
    SCOPED char *name = is_shared ? format_string("%.*s (%.20s)", (int)unicode_prefix(files->name, 32),
                                                  files->name, files->id ? files->id : files->label)
                                  : copy_string(files->name);
    Problem ignored;
    bot->name = bot_check_name(name, &ignored) && field_find(field, name) < 0 ? copy_string(name) : NULL;
    bot->author_id = files->lms ? format_string("%s:%s", LMS_NAMES[files->lms], files->id) : NULL;
    bot->author = files->lms ? copy_string(files->name) : NULL;
    bot->dir = path_parent(download);
    bot->origin = path_join(download, files->label);
    bot_load_folder(bot);
    return true;
}

static bool add_download(Field *field, const char *path, Problem *problem) {
    HandIns all = {0};
    SCOPED char *real = path_real(path);
    bool ok = bot_folder_list_download(&all, real, problem);
    for (int index = 0; ok && index < all.count; index++)
        ok = add_hand_in(field, &all, index, real, problem);
    hand_ins_free(&all);
    return ok;
}

static bool is_from_platform(const char *path) {
    return hand_in_is_from_platform(path) && access(path, F_OK) == 0;
}

/* Adds the entry whose first file this is, if there is one. */
static bool add_if_first(Field *field, const HandIns *all, const char *path, Problem *problem) {
    SCOPED char *parent = path_parent(path);
    SCOPED char *real = path_real(parent);
    for (int index = 0; index < all->count; index++)
        if (same_string(all->at[index].paths.at[0], path))
            return add_hand_in(field, all, index, real, problem);
    return true;
}

bool field_add_entries(Field *field, const Words *texts, const char *folder, Problem *problem) {
    SCOPED_WORDS paths = {0};
    HandIns all = {0};
    int named = 0;
    for (int index = 0; index < texts->count; index++) {
        words_adopt(&paths, path_join(folder, texts->at[index]));
        if (is_from_platform(paths.at[index]) && ++named)
            hand_ins_add(&all, paths.at[index]);
    }
    if (named > all.count)
        notice("%d files are named as in a download from %s, so each student's are one bot. To play such a "
               "file by itself, write NAME=FILE",
               named, LMS_NAMES[all.at[0].lms]);
    bool ok = true;
    for (int index = 0; ok && index < texts->count; index++) {
        const char *path = paths.at[index];
        Bot *bot = NULL;
        if (named > 1 && is_from_platform(path))
            ok = add_if_first(field, &all, path, problem);
        else if (is_download(path))
            ok = add_download(field, path, problem);
        else if (!folder)
            ok = is_only_litter(path) || field_add_text(field, texts->at[index], problem);
        else if (!entry_is_litter(path) && (ok = (bot = field_add(field, problem)) != NULL))
            bot_from_path(bot, texts->at[index], folder);
    }
    hand_ins_free(&all);
    return ok;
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
    SCOPED_WORDS names = {0};
    SCOPED_TEXT list = {0};
    for (int each = 0; each < field->count; each++) {
        words_add(&names, field->at[each].name);
        if (each <= MOST_LISTED)
            text_printf(&list, "%s%s", each ? ", " : "", each < MOST_LISTED ? field->at[each].name : "...");
    }
    const char *nearest = words_nearest(&names, name);
    return nearest ? BAD_INPUT(problem, "no bot is named %s; did you mean %s?", name, nearest)
                   : BAD_INPUT(problem, "no bot is named %s; the bots are %s", name, text_string(&list));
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
    SCOPED char *base = path_base(path);
    char *dot = strrchr(base, '.');
    if (!keep_extension && dot && dot != base && !strchr("0123456789", dot[1]))
        *dot = '\0';
    add_part(name, base);
}

static char *make_name(const Bot *bot, int form) {
    Text name = {0};
    int word = bot->is_folder ? 0 : main_word(bot);
    SCOPED char *path = bot->is_folder ? copy_string(bot->origin ? bot->origin : bot->dir)
                                       : path_join(bot->dir, bot->command.at[word < 0 ? 0 : word]);
    if (form == FORM_WITH_FOLDER) {
        SCOPED char *parent = path_parent(path);
        SCOPED char *real = path_real(parent);
        add_base(&name, real, true);
    }
    bool is_unpacked_file = bot->is_folder && path_is_file(path);
    if (is_unpacked_file && form != FORM_WITH_EXTENSION) {
        SCOPED char *stem = entry_stem(path, false);
        add_part(&name, stem);
    } else {
        add_base(&name, path, bot->is_folder || form == FORM_WITH_EXTENSION);
    }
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
    SCOPED_WORDS wanted = {0};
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
    return true;
}

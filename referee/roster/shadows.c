#include "referee/roster/shadows.h"

#include "referee/base/digest.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/program.h"
#include "referee/base/tree.h"
#include "referee/intake/entry.h"
#include "referee/intake/language.h"
#include "referee/intake/recognise.h"
#include "referee/roster/snapshot.h"

static const Scope *lone_scope(const Bot *bot) {
    return bot->snapshot && !bot->broken && !bot->snapshot->scope.is_folder ? &bot->snapshot->scope : NULL;
}

/* Source code is found beside the script that imports it, unless the script opens it by its full name. */
static bool is_shadowed(const Bot *bot, const char *name) {
    const Scope *scope = &bot->snapshot->scope;
    SCOPED char *beside = path_join(scope->root, name);
    SCOPED char *here = path_join(scope->dir, name);
    const Item *opened = manifest_find_word(&bot->snapshot->sources, scope->dir, name);
    char hashes[2][17];
    Problem ignored;
    return path_is_file(beside) && path_is_file(here) && words_find(&scope->named, beside) < 0 &&
           !same_string(name, "bot.json") && (!is_source_name(name) || (opened && opened->label)) &&
           file_hash(hashes[0], beside, &ignored) && file_hash(hashes[1], here, &ignored) &&
           !same_string(hashes[0], hashes[1]);
}

/* If the same script also plays from the current folder, the two can differ only by files whose names they
 * compute. */
static bool has_twin_here(const Field *field, const Bot *bot) {
    FOR_EACH (const Bot, other, field->at, field->count)
        if (lone_scope(other) && same_string(lone_scope(other)->root, bot->dir) &&
            same_string(other->version, bot->version))
            return true;
    return false;
}

/* The name of such a file, which the caller frees; or NULL. */
static char *find_shadowed(const Field *field, const Bot *bot) {
    const Scope *scope = lone_scope(bot);
    if (!scope || same_string(scope->root, scope->dir))
        return NULL;
    SCOPED_WORDS names = {0};
    const Manifest *sources = &bot->snapshot->sources;
    FOR_EACH (const Item, item, sources->at, sources->count)
        if (item->label && path_is_within(item->path, scope->root))
            words_add(&names, item->label);
    if (has_twin_here(field, bot))
        entry_list(&names, scope->root);
    for (int index = 0; index < names.count; index++)
        if (is_shadowed(bot, names.at[index]))
            return copy_string(names.at[index]);
    return NULL;
}

/* The argument that names the bot by its folder, if that would run the same script; else NULL. */
static char *as_folder(const Bot *bot) {
    const Scope *scope = lone_scope(bot);
    if (!scope || !bot->typed || scope->named.count == 0)
        return NULL;
    int script = is_interpreter(bot->command.at[0]);
    Problem ignored;
    SCOPED char *description = entry_description(scope->root);
    SCOPED char *file = description ? NULL : recognise_main_file(scope->root, &ignored);
    const Item *item = script < bot->command.count
                           ? manifest_find_word(&bot->snapshot->sources, bot->dir, bot->command.at[script])
                           : NULL;
    bool is_same = item && (description || same_string(file, strrchr(item->path, '/') + 1));
    if (!is_same)
        return NULL;
    SCOPED char *folder = path_parent(bot->command.at[script]);
    SCOPED_WORDS command = {0};
    Text text = {0};
    words_adopt(&command, format_string("%s%s/", folder[0] == '-' ? "./" : "", folder));
    words_extend(&command, &bot->command, script + 1);
    size_t name_length = strcspn(bot->typed, "= /");
    text_printf(&text, "%.*s", bot->typed[name_length] == '=' ? (int)name_length + 1 : 0, bot->typed);
    words_join(&text, &command);
    return text_take(&text);
}

/* The command as it was typed, with each script that can be replaced by its folder. False if `needed` is not.
 */
static bool add_right_command(Text *out, const Field *field, const Bot *needed) {
    bool is_mended = false;
    program_command(out, NULL);
    for (char *const *word = program_arguments(); *word; word++) {
        const Bot *bot = field->at;
        while (bot < field->at + field->count && !same_string(bot->typed, *word))
            bot++;
        SCOPED char *folder = bot < field->at + field->count ? as_folder(bot) : NULL;
        is_mended |= folder && bot == needed;
        program_add_word(out, folder ? folder : *word);
    }
    return is_mended;
}

bool shadows_check(const Field *field, Problem *problem) {
    FOR_EACH (const Bot, bot, field->at, field->count) {
        SCOPED char *name = find_shadowed(field, bot);
        if (!name)
            continue;
        SCOPED_TEXT command = {0};
        bool has_command = add_right_command(&command, field, bot);
        return BAD_INPUT(
            problem,
            "%s would run in the current folder, so if it opens %s it would read the one here, and not the "
            "different one in %s. A bot that is named by its folder runs there%s%s",
            bot->name, name, lone_scope(bot)->root,
            has_command ? ":\n  "
                        : ". Name that folder, with a bot.json in it such as {\"command\": \"bot.py\"}",
            has_command ? command.at : "");
    }
    return true;
}

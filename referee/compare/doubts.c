#include "referee/compare/doubts.h"

#include "referee/base/files.h"
#include "referee/base/notice.h"
#include "referee/base/program.h"
#include "referee/results/run_kind.h"
#include "referee/intake/language.h"

#include <stdlib.h>

enum { LONGEST_SOURCE = 1 << 20, WIDEST_MODELLED_ELO = 150 };

/* The folder of the file that a bot was named by, if it runs in the current folder; else where it runs. */
static char *home_of(const Bot *bot) {
    return !bot->owns_dir && bot->named_files.count > 0 ? path_parent(bot->named_files.at[0])
                                                        : path_real(bot->dir);
}

static bool read_whole(const char *folder, const char *name, Text *text) {
    Problem ignored;
    char *path = path_join(folder, name);
    bool ok = path_is_file(path) && file_read(text, path, LONGEST_SOURCE, &ignored);
    free(path);
    return ok;
}

/* A file beside the bot that its source names, and that is another file in the folder where the bot runs. */
static char *find_shadowed_file(const Bot *bot, const char *home) {
    Text source = {0};
    Words names = {0};
    char *found = NULL;
    char *own_name = bot->named_files.count > 0 ? path_base(bot->named_files.at[0]) : NULL;
    if (own_name && !same_string(home, bot->dir) && read_whole(home, own_name, &source))
        path_glob(&names, home, "*");
    for (int index = 0; index < names.count && !found; index++) {
        const char *name = names.at[index];
        Text beside = {0};
        Text opened = {0};
        if (!same_string(name, own_name) && strstr(text_string(&source), name) &&
            read_whole(home, name, &beside) && read_whole(bot->dir, name, &opened) &&
            (beside.length != opened.length ||
             memcmp(text_string(&beside), text_string(&opened), beside.length) != 0))
            found = format_string("%s", name);
        text_free(&beside);
        text_free(&opened);
    }
    free(own_name);
    words_free(&names);
    text_free(&source);
    return found;
}

static void add_cure(Text *out, const Bot *bots, char *const homes[2]) {
    if (same_string(homes[BOT_NEW], homes[BOT_OLD])) {
        text_add(out, ". Run compare from that folder");
        return;
    }
    text_add(
        out,
        ". A bot that is named by its folder runs in that folder, where a bot.json can give its command");
    /* Only bots that are named by a file alone can be named by their folders instead. */
    for (int bot = BOT_NEW; bot <= BOT_OLD; bot++)
        if (bots[bot].is_bundled ||
            bots[bot].command.count > bots[bot].named_files.count + is_interpreter(bots[bot].command.at[0]))
            return;
    text_add(out, ":\n  ");
    program_command(out, "compare", NULL);
    program_add_path(out, homes[BOT_NEW]);
    program_add_path(out, homes[BOT_OLD]);
}

static void doubt_folders(const Comparison *comparison, const Bot *bots) {
    char *homes[] = {home_of(&bots[BOT_NEW]), home_of(&bots[BOT_OLD])};
    Text cause = {0};
    for (int bot = BOT_NEW; bot <= BOT_OLD && cause.length == 0; bot++) {
        char *name = find_shadowed_file(&bots[bot], homes[bot]);
        if (name)
            text_printf(&cause,
                        "%s runs in the current folder, so if it opens %s it reads the one here, and not the "
                        "different one in %s",
                        bots[bot].name, name, homes[bot]);
        free(name);
    }
    if (cause.length == 0 && comparison->blocks_differing == 0 && comparison->test.blocks > 0 &&
        !bots[BOT_NEW].is_bundled && !bots[BOT_OLD].is_bundled &&
        same_string(bots[BOT_NEW].dir, bots[BOT_OLD].dir) && !same_string(homes[BOT_NEW], homes[BOT_OLD]))
        text_printf(&cause,
                    "%s and %s both run in the current folder, so they read the same files from it, and not "
                    "those beside their code",
                    bots[BOT_NEW].name, bots[BOT_OLD].name);
    if (cause.length > 0) {
        add_cure(&cause, bots, homes);
        notice("warning: %s", cause.at);
    }
    text_free(&cause);
    free(homes[BOT_NEW]);
    free(homes[BOT_OLD]);
}

static void doubt_luck(const Comparison *comparison, const Bot *bots) {
    if (!comparison_luck_is_suspect(comparison))
        return;
    const char *lucky = bots[comparison->luck > 0 ? BOT_NEW : BOT_OLD].name;
    notice("warning: the luck of the cards favoured %s far more than chance allows, so do not trust this "
           "result. compare plays each deal twice, and a bot that remembers deals or knows the seed can see "
           "the cards coming. Rate such a bot by `flip7 run` without --seed, which never repeats a deal",
           lucky);
}

static void doubt_model(const Comparison *comparison) {
    Estimate estimate = sequential_estimate(&comparison->test);
    if (comparison->is_by_round &&
        (estimate.low > WIDEST_MODELLED_ELO || estimate.high < -WIDEST_MODELLED_ELO))
        notice("warning: --by-round suits bots within %d Elo of each other; to measure a gain this large, "
               "leave it out",
               WIDEST_MODELLED_ELO);
}

void doubts_print(const Comparison *comparison, const Field *field) {
    if (comparison->blocks_left_out > 0)
        notice("warning: %s pair%s of games left out, since a bot other than %s faulted",
               grouped(comparison->blocks_left_out).text, plural(comparison->blocks_left_out),
               field->at[BOT_NEW].name);
    doubt_folders(comparison, field->at);
    doubt_luck(comparison, field->at);
    doubt_model(comparison);
}

#include "referee/compare/verdict.h"

#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/program.h"
#include "referee/base/terminal.h"
#include "referee/narrate/position.h"
#include "referee/narrate/questions.h"
#include "referee/results/run_kind.h"

#include <math.h>

static const char *const VERDICTS[] = {"undecided", "pass", "fail", "fault", "measured", "undecided"};

static const char *name_of(const Reader *results, int bot) {
    return results->header.field.at[bot].name;
}

/* Adding zero keeps "-0.0" out. */
static double tenths(double elo) {
    return round(10 * elo) / 10 + 0.0;
}

static void add_gain(Text *out, const Sequential *test) {
    Estimate estimate = sequential_estimate(test);
    text_printf(out, "Elo %+.1f (95%%: %+.1f to %+.1f) after %s games", tenths(estimate.elo),
                tenths(estimate.low), tenths(estimate.high), grouped(2 * test->blocks).text);
}

static void add_examples(Text *out, const Comparison *comparison, const Reader *results) {
    const Sequential *test = &comparison->test;
    const char *blocks = comparison->is_by_round ? "replayed games" : "pairs of games";
    if (comparison->blocks_differing == 0) {
        text_printf(out, "\nNo decision differed in %s %s.\n", grouped(test->blocks).text, blocks);
        return;
    }
    text_printf(out, "\nPlay differed in %s of %s %s.%s\n", grouped(comparison->blocks_differing).text,
                grouped(test->blocks).text, blocks,
                comparison->example_count ? " Where they first chose differently:" : "");
    for (int index = 0; index < comparison->example_count; index++) {
        const Divergence *example = &comparison->examples[index];
        text_add(out, "\n");
        describe_position(out, &example->position, "  ");
        for (int bot = BOT_NEW; bot <= BOT_OLD; bot++) {
            text_printf(out, "  %s: ", name_of(results, bot));
            describe_move(out, &example->position, example->moves[bot]);
            text_add(out, "\n    ");
            program_replay_command(out, results->path, example->games[bot]);
            text_add(out, "\n");
        }
    }
}

void verdict_print(const Comparison *comparison, const Reader *results) {
    const Palette *palette = terminal_palette(stdout);
    const Sequential *test = &comparison->test;
    const char *colours[] = {palette->yellow, palette->green, palette->red, palette->red, "",
                             palette->yellow};
    SCOPED_TEXT conclusion = {0};
    SCOPED_TEXT rest = {0};
    SCOPED const char **names = allocate((size_t)results->header.field.count, sizeof *names);
    for (int bot = 0; bot < results->header.field.count; bot++)
        names[bot] = name_of(results, bot);
    comparison_conclude(&conclusion, comparison, names);
    if (test->blocks > 0) {
        add_gain(&rest, test);
        if (test->blocks + comparison->blocks_left_out < comparison->blocks_to_measure)
            text_printf(&rest, ", of %s planned", grouped(2 * comparison->blocks_to_measure).text);
        if (comparison->blocks_to_measure == 0)
            text_printf(&rest, "; LLR %.2f, against \u00b1%.2f", sequential_llr(test), LLR_BOUND);
        text_add(&rest, ".\n");
        if (comparison->verdict == VERDICT_PASS || comparison->verdict == VERDICT_FAIL)
            text_add(&rest,
                     "The test stopped as soon as it was sure, so that interval is a little optimistic.\n");
        add_examples(&rest, comparison, results);
    }
    text_printf(&rest, "\nMethod:  %s",
                comparison->is_by_round
                    ? "by round, which leans on a model; a game with its replayed rounds counts as two"
                    : "mirror pairs, with luck subtracted");
    text_printf(&rest, "\nSeed:    %s\nResults: %s", results->header.settings.seed, results->path);
    printf("%s%s%s\n", colours[comparison->verdict], conclusion.at, palette->reset);
    print_safely(stdout, "%s", rest.at);
}

static cJSON *describe_example(const Divergence *example, const Reader *results) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddNumberToObject(object, "round", example->position.round);
    cJSON_AddNumberToObject(object, "seat", example->position.actor);
    for (int bot = BOT_NEW; bot <= BOT_OLD; bot++) {
        cJSON *side = cJSON_AddObjectToObject(object, bot == BOT_NEW ? "new" : "old");
        Text command = {0};
        program_replay_command(&command, results->path, example->games[bot]);
        cJSON_AddNumberToObject(side, "game", (double)example->games[bot]);
        cJSON_AddItemToObject(side, "move", json_from_move(&example->position, example->moves[bot]));
        json_adopt_text(side, "replay", text_take(&command));
    }
    return object;
}

void verdict_print_json(const Comparison *comparison, const Reader *results) {
    const Sequential *test = &comparison->test;
    Estimate estimate = sequential_estimate(test);
    cJSON *root = cJSON_CreateObject();
    json_add_text(root, "verdict", VERDICTS[comparison->verdict]);
    cJSON_AddNumberToObject(root, "games", 2 * (double)test->blocks);
    json_add_rounded(root, "elo", estimate.elo, 1);
    json_add_rounded(root, "elo_low", estimate.low, 1);
    json_add_rounded(root, "elo_high", estimate.high, 1);
    if (comparison->blocks_to_measure == 0) {
        json_add_rounded(root, "llr", sequential_llr(test), 3);
        cJSON_AddItemToObject(root, "bounds", cJSON_CreateDoubleArray((double[]){test->low, test->high}, 2));
    } else {
        cJSON_AddNullToObject(root, "llr");
        cJSON_AddNullToObject(root, "bounds");
    }
    json_add_text(root, "new", name_of(results, BOT_NEW));
    json_add_text(root, "old", name_of(results, BOT_OLD));
    cJSON_AddNumberToObject(root, "pairs_differing", (double)comparison->blocks_differing);
    cJSON_AddNumberToObject(root, "pairs_left_out", (double)comparison->blocks_left_out);
    cJSON *examples = cJSON_AddArrayToObject(root, "differences");
    for (int index = 0; index < comparison->example_count; index++)
        cJSON_AddItemToArray(examples, describe_example(&comparison->examples[index], results));
    json_add_text(root, "seed", results->header.settings.seed);
    json_add_text(root, "results", results->path);
    json_add_text(root, "method", comparison->is_by_round ? "by-round" : "mirror-pairs");
    cJSON_AddBoolToObject(root, "luck_is_suspect", comparison_luck_is_suspect(comparison));
    json_print_line(root);
}

static void add_gauge(Text *line, const Sequential *test) {
    enum { HALF_WIDTH = 10 };
    long mark = lround(HALF_WIDTH * fmax(-1, fmin(1, sequential_llr(test) / LLR_BOUND)));
    text_add(line, "fail [");
    for (int place = -HALF_WIDTH; place <= HALF_WIDTH; place++)
        text_add(line, place == mark ? "O" : place == 0 ? "|" : "-");
    text_add(line, "] pass  ");
}

void verdict_show_progress(const Comparison *comparison, double games_a_second) {
    const Sequential *test = &comparison->test;
    Estimate estimate = sequential_estimate(test);
    SCOPED_TEXT line = {0};
    if (comparison->blocks_to_measure == 0)
        add_gauge(&line, test);
    text_add(&line, grouped(2 * test->blocks).text);
    if (comparison->blocks_to_measure > 0)
        text_printf(&line, " of %s", grouped(2 * comparison->blocks_to_measure).text);
    text_printf(&line, " games, %s/s", grouped(llround(games_a_second)).text);
    if (isfinite(estimate.high - estimate.low))
        text_printf(&line, ", Elo %+.1f \u00b1%.1f", tenths(estimate.elo),
                    (estimate.high - estimate.low) / 2);
    terminal_show_status(line.at);
}

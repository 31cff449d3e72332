#include "referee/results/run_kind.h"

#include "engine/game/edition.h"

const RunKind RUN_ROUND_ROBIN = {"run", "run", .is_listed = true, .games_per_deal = 1};
const RunKind RUN_MIRROR_PAIRS = {"compare", "compare", .is_listed = true, .games_per_deal = 2,
                                  .repeats_deals = true};
const RunKind RUN_BY_ROUND = {.name = "compare-by-round", .command = "compare"};
const RunKind RUN_TUNING = {"tune", "tune", .repeats_deals = true, .is_unrated = true};
const RunKind RUN_LEAGUE = {.name = "league", .command = "league"};
const RunKind RUN_KNOCKOUT = {.name = "knockout", .command = "knockout"};
const RunKind RUN_GRADING = {"grade", "grade", .is_unrated = true};
const RunKind RUN_PLAY = {"play", "play", .is_unrated = true};

static const RunKind *run_kind_named(const char *name) {
    static const RunKind *const kinds[] = {&RUN_ROUND_ROBIN, &RUN_MIRROR_PAIRS, &RUN_BY_ROUND, &RUN_TUNING,
                                           &RUN_LEAGUE,      &RUN_KNOCKOUT,     &RUN_GRADING,  &RUN_PLAY};
    for (size_t index = 0; index < sizeof kinds / sizeof(const RunKind *); index++)
        if (same_string(kinds[index]->name, name))
            return kinds[index];
    return NULL;
}

/* Each format is the oldest that can hold the run, so that older releases read all that they can, and refuse
 * the rest by its number. */
enum {
    FORMAT_LISTED = 1,   /* The first game, in a listed run. Its first files do not name their kind. */
    FORMAT_CHOSEN = 2,   /* The first game, in any other run. */
    FORMAT_EDITIONS = 3, /* Any other edition: a record can hold picks, and a total can be negative. */
    LATEST_FORMAT = FORMAT_EDITIONS,
};

int format_for(const RunKind *kind, RuleSet rules) {
    return RULE_SETS[rules].edition != EDITIONS[0] ? FORMAT_EDITIONS
           : kind->is_listed                       ? FORMAT_LISTED
                                                   : FORMAT_CHOSEN;
}

bool format_read(const cJSON *header, const RunKind **kind, Problem *problem) {
    int64_t format = 0;
    if (!same_string(json_text(header, "type"), "header") ||
        !json_whole(json_field(header, "format"), 1, INT32_MAX, &format))
        return BAD_INPUT(problem, "this is not a results file, since it does not start with a whole header");
    if (format > LATEST_FORMAT)
        return BAD_INPUT(
            problem, "it has format %lld, from a later release; this one reads up to %d, so upgrade flip7",
            (long long)format, LATEST_FORMAT);
    const char *command = json_text(header, "command");
    *kind = command ? run_kind_named(command) : &RUN_ROUND_ROBIN;
    if (!*kind)
        return BAD_INPUT(
            problem, "it holds a run of the kind \"%.80s\", which this release does not know; upgrade flip7",
            command);
    const char *name = json_text(json_field(header, "settings"), "rules");
    RuleSet rules = name ? rules_set_named(name) : RULES_CLASSIC;
    if (rules == RULE_SET_COUNT)
        return BAD_INPUT(problem,
                         "it has the rules \"%.80s\", which this release does not know; upgrade flip7", name);
    return format == format_for(*kind, rules) || BAD_INPUT(problem,
                                                           "it has a run of the kind \"%s\" in format %lld, "
                                                           "which this release does not know; upgrade flip7",
                                                           (*kind)->name, (long long)format);
}

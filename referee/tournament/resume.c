#include "referee/tournament/resume.h"

#include "referee/base/memory.h"

bool resume_open(Contest *contest, const char *path, Problem *problem) {
    /* These belonged to the command that started the run, and to its machine. */
    static const char *const passing[] = {"jobs", "out", "resume", "force", "json", "csv"};
    if (!writer_reopen(&contest->writer, path, problem) ||
        !league_read(&contest->league, contest->writer.path, problem))
        return false;
    const Header *header = league_header(&contest->league, 0);
    path = contest->writer.path;
    if (header->is_comparison)
        return BAD_INPUT(problem, "%s is from `compare`, which cannot be resumed; run it again", path);
    if (header->dealing != DEALING_VERSION)
        return BAD_INPUT(problem, "%s was dealt by a later release; upgrade flip7 to resume it", path);
    if (!header->settings.seed)
        return BAD_INPUT(problem, "%s has had its seed taken out, so it cannot be resumed", path);
    cJSON *stored = options_write(SETTINGS, &header->settings);
    for (int index = 0; index < COUNT_OF(passing); index++)
        cJSON_DeleteItemFromObjectCaseSensitive(stored, passing[index]);
    settings_free(&contest->settings);
    contest->settings = settings_default();
    bool ok = options_read(SETTINGS, stored, ".", &contest->settings, problem);
    cJSON_Delete(stored);
    return ok;
}

static bool check_settings(const Contest *contest, const Header *header, Problem *problem) {
    static const char *const fixed[] = {"seed",  "rules",    "target", "deck",
                                        "seats", "gauntlet", "shard",  NULL};
    const Settings *settings = &contest->settings;
    const char *path = contest->writer.path;
    char *difference = settings_difference(&header->settings, settings, fixed);
    if (difference) {
        problem_format(problem, EXIT_USAGE,
                       "%s was played with %s; leave that setting out, or start a new run", path, difference);
        free(difference);
        return false;
    }
    if (whole_blocks(settings->games, header_block_size(header)) < header->settings.games)
        return BAD_INPUT(problem, "%s is a run of %lld games, and --games can only extend it", path,
                         (long long)header->settings.games);
    if (header->settings.sandbox && !settings->sandbox)
        return BAD_INPUT(problem, "%s was played in the sandbox, so it must go on there", path);
    return true;
}

bool resume_reconcile(Contest *contest, Problem *problem) {
    const Header *header = league_header(&contest->league, 0);
    Field *given = &contest->field;
    if (!check_settings(contest, header, problem))
        return false;
    for (int bot = 0; bot < given->count; bot++) {
        const char *name = given->at[bot].name;
        int index = 0;
        if (field_find(&header->skipped, name) < 0 && !field_require(&header->field, name, &index, problem))
            return PROBLEM_IN(problem, "a resume cannot add a bot (a new run with --gauntlet can); in %s ",
                              contest->writer.path);
    }
    Field field = {0};
    for (int bot = 0; bot < header->field.count; bot++) {
        int index = field_find(given, header->field.at[bot].name);
        APPEND(field.at, field.count, index < 0 ? (Entrant){0} : given->at[index]);
        if (index < 0)
            header_recall_bot(header, bot, &field.at[bot]);
        else
            given->at[index] = (Entrant){0};
    }
    field_free(given);
    *given = field;
    /* The field is fixed now. */
    contest->settings.skip_broken = false;
    return true;
}

bool resume_check_versions(const Contest *contest, Problem *problem) {
    const Field *before = &league_header(&contest->league, 0)->field;
    for (int bot = 0; bot < before->count && !contest->settings.force; bot++)
        if (!same_string(before->at[bot].version, contest->field.at[bot].version))
            return BAD_INPUT(problem,
                             "the bot %s has changed since %s was played: its version was %s, and is %s. Put "
                             "it back, or add --force to go on with it as one bot",
                             before->at[bot].name, contest->writer.path, before->at[bot].version,
                             contest->field.at[bot].version);
    return true;
}

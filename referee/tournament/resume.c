#include "referee/tournament/resume.h"

#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/roster/stored.h"

bool resume_open(Tournament *tournament, const cJSON *given, Problem *problem) {
    /* These belonged to the command that started the run, and to its machine. */
    static const char *const passing[] = {"jobs", "out", "resume", "force", "json", "csv", "max_seconds"};
    if (!writer_reopen(&tournament->writer, tournament->settings.resume, problem) ||
        !result_set_read(&tournament->results, tournament->writer.path, problem))
        return false;
    const Header *header = result_set_header(&tournament->results, 0);
    const char *path = tournament->writer.path;
    if (tournament->results.source_count > 1)
        return BAD_INPUT(problem, "%s joins several results files; resume the one that the run wrote", path);
    if (tournament_reader(tournament)->is_converted)
        return BAD_INPUT(problem,
                         "%s has been packed or converted, so no game can be added to it; first turn it "
                         "back into lines of UTF-8, as `gunzip` or `jq -c` does",
                         path);
    if (!same_string(header->kind->command, tournament->kind->command))
        return BAD_INPUT(problem, "%s is from `%s`; go on with it by `flip7 %s%s`", path,
                         header->kind->command, header->kind->command,
                         header->kind == &RUN_LEAGUE ? " DIR" : " --resume FILE");
    tournament->kind = header->kind;
    if (header->dealing != DEALING_VERSION)
        return BAD_INPUT(problem, "%s was dealt by a later release; upgrade flip7 to resume it", path);
    if (!header->settings.seed)
        return BAD_INPUT(problem, "%s has had its seed taken out, so it cannot be resumed", path);
    SCOPED_JSON stored = options_write(SETTINGS, &header->settings);
    for (int index = 0; index < COUNT_OF(passing); index++)
        cJSON_DeleteItemFromObjectCaseSensitive(stored, passing[index]);
    settings_free(&tournament->settings);
    tournament->settings = settings_default();
    return options_read(SETTINGS, stored, ".", &tournament->settings, problem) &&
           (!given || options_read(SETTINGS, given, NULL, &tournament->settings, problem));
}

bool resume_check_settings(const Tournament *tournament, Problem *problem) {
    const Header *header = result_set_header(&tournament->results, 0);
    const Settings *settings = &tournament->settings;
    const char *path = tournament->writer.path;
    SCOPED char *difference = settings_difference(&header->settings, settings, SHAPES_GAME | SHAPES_RUN);
    if (difference)
        return BAD_INPUT(problem, "%s was played with %s; leave that setting out, or start a new run", path,
                         difference);
    if (whole_blocks(settings->games, header_block_size(header)) < header->settings.games)
        return BAD_INPUT(problem, "%s is a run of %lld games, and --games can only extend it", path,
                         (long long)header->settings.games);
    if (header->settings.sandbox && !settings->sandbox)
        return BAD_INPUT(problem, "%s was played in the sandbox, so it must go on there", path);
    return true;
}

static bool reconcile(Tournament *tournament, Problem *problem) {
    const Header *header = result_set_header(&tournament->results, 0);
    Field *given = &tournament->field;
    if (!resume_check_settings(tournament, problem))
        return false;
    for (int bot = 0; bot < given->count; bot++) {
        const char *name = given->at[bot].name;
        int index = 0;
        if (field_find(&header->skipped, name) < 0 && !field_require(&header->field, name, &index, problem))
            return PROBLEM_IN(problem, "a resume cannot add a bot (a new run with --gauntlet can); in %s ",
                              tournament->writer.path);
    }
    Field field = {0};
    for (int bot = 0; bot < header->first_joined; bot++) {
        int index = field_find(given, header->field.at[bot].name);
        APPEND(field.at, field.count, index < 0 ? (Bot){0} : given->at[index]);
        if (index < 0)
            stored_bot_recall(&header->field.at[bot], &field.at[bot]);
        else
            given->at[index] = (Bot){0};
    }
    field_free(given);
    *given = field;
    /* The field is fixed now. */
    tournament->settings.skip_broken = false;
    return true;
}

static bool check_versions(const Tournament *tournament, Problem *problem) {
    const Header *header = result_set_header(&tournament->results, 0);
    const char *path = tournament->writer.path;
    for (int index = 0; index < tournament->field.count; index++) {
        const Bot *before = &header->field.at[index];
        const Bot *bot = &tournament->field.at[index];
        bool is_same = same_string(before->version, bot->version);
        if (!is_same && !tournament->settings.force)
            return BAD_INPUT(problem,
                             "the bot %s has changed since %s was played: its version was %s, and is %s. Put "
                             "it back, or add --force to go on with it as one bot",
                             before->name, path, before->version, bot->version);
        if (is_same && before->program && bot->program && !same_string(before->program, bot->program))
            notice(
                "warning: the built program of %s differs from the one that played %s, though its version is "
                "the same; if it plays differently, start a new run",
                before->name, path);
    }
    return true;
}

bool resume_prepare(Tournament *tournament, Problem *problem) {
    return reconcile(tournament, problem) && tournament_prepare(tournament, problem) &&
           check_versions(tournament, problem);
}

#include "referee/tournament/resume_versions.h"

#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/tree.h"

#include <time.h>

/* A file of the bot that release 1 took no note of, and that is newer than the run; or NULL. */
static const char *find_unchecked_edit(const Bot *entrant, const char *started) {
    for (int index = 0; entrant->files.count == 0 && index < entrant->code->parts.count; index++) {
        const Part *part = &entrant->code->parts.at[index];
        struct stat status;
        struct tm parts;
        char modified[32] = "";
        if (stat(part->path, &status) == 0 && gmtime_r(&status.st_mtime, &parts))
            strftime(modified, sizeof modified, "%Y-%m-%dT%H:%M:%SZ", &parts);
        if (part->kind == PART_CODE && !part->is_named && !entrant->program && strcmp(modified, started) > 0)
            return part->path;
    }
    return NULL;
}

/* The file keeps the name that it has for the bot, so that it still agrees with its other shards. */
static void adopt_former_version(Bot *entrant, const Header *header, const char *path) {
    const char *edited = find_unchecked_edit(entrant, header->started);
    if (edited)
        notice("warning: %s is newer than %s, whose release kept no record of that file; if %s now plays "
               "differently, start a new run",
               edited, path, entrant->name);
    free(entrant->version);
    entrant->version = entrant->former_version;
    entrant->former_version = NULL;
}

bool resume_check_versions(Tournament *tournament, Problem *problem) {
    const Header *header = result_set_header(&tournament->results, 0);
    const char *path = tournament->writer.path;
    for (int bot = 0; bot < tournament->field.count; bot++) {
        const Bot *before = &header->field.at[bot];
        Bot *entrant = &tournament->field.at[bot];
        if (!before->likeness && entrant->code && same_string(before->version, entrant->former_version))
            adopt_former_version(entrant, header, path);
        bool is_same = same_string(before->version, entrant->version);
        if (!is_same && !tournament->settings.force)
            return BAD_INPUT(problem,
                             "the bot %s has changed since %s was played: its version was %s, and is %s. Put "
                             "it back, or add --force to go on with it as one bot",
                             before->name, path, before->version, entrant->version);
        if (is_same && before->program && entrant->program && !same_string(before->program, entrant->program))
            notice(
                "warning: the built program of %s differs from the one that played %s, though its version is "
                "the same; if it plays differently, start a new run",
                before->name, path);
    }
    return true;
}

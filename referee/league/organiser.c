#include "referee/league/organiser.h"

#include "referee/base/disk.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/now.h"
#include "referee/league/store/links.h"

#define READING_PAUSE (500 * MILLISECOND)

static void note_read(Watched *file, const char *path) {
    file->read = file->glimpsed = disk_stamp(path);
}

/* A file that is being saved may be empty for a moment. */
static bool has_changed_and_settled(Watched *file, const char *path) {
    uint64_t before = file->glimpsed;
    file->glimpsed = disk_stamp(path);
    return file->glimpsed == before && before != file->read;
}

bool organiser_read_class_list(League *league, Problem *problem) {
    Words reserved = {0};
    for (int bot = 0; bot < league->rules.house.count; bot++)
        words_add(&reserved, league->rules.house.at[bot].name);
    note_read(&league->class_list_file, league->folder.class_list);
    ClassList list;
    bool ok = class_list_read(&list, league->folder.class_list, &reserved, problem) &&
              members_list(&league->members, &list, league->folder.kept, problem);
    league->publishing.members_changed = true;
    class_list_free(&list);
    words_free(&reserved);
    return ok;
}

bool organiser_write_links(League *league, Problem *problem) {
    bool ok = links_provide(league->folder.links, &league->publishing.with_pages, problem);
    note_read(&league->links_file, league->folder.links);
    league->publishing.links_are_due = false;
    return ok;
}

static bool same_house(const Field *left, const Field *right) {
    bool same = left->count == right->count;
    for (int bot = 0; same && bot < left->count; bot++)
        same = same_string(left->at[bot].name, right->at[bot].name);
    return same;
}

static void take_rules(League *league, LeagueRules *fresh) {
    LeagueRules *rules = &league->rules;
    cJSON *before = options_write(SETTINGS, &rules->settings);
    cJSON *after = options_write(SETTINGS, &fresh->settings);
    if (!cJSON_Compare(before, after, true) || !same_house(&rules->house, &fresh->house))
        notice("warning: %s has changed. Its title, margin and deadline hold at once; for the rest, stop the "
               "league and start it again",
               league->folder.rules);
    cJSON_Delete(before);
    cJSON_Delete(after);
    free(rules->title);
    rules->title = fresh->title ? copy_string(fresh->title) : NULL;
    rules->deadline = fresh->deadline;
    rules->margin = league->matchmaker.goal.margin = fresh->margin;
    league->publishing.members_changed = true;
}

static bool read_rules_again(League *league, Problem *problem) {
    note_read(&league->rules_file, league->folder.rules);
    LeagueRules fresh;
    bool ok = league_rules_read(&fresh, league->folder.rules, league->typed, problem);
    if (ok)
        take_rules(league, &fresh);
    league_rules_free(&fresh);
    return ok;
}

static void attempt(bool (*action)(League *, Problem *), League *league) {
    Problem problem;
    if (!action(league, &problem))
        notice("warning: %s. Until that is mended, the league goes on as it was", problem.message);
}

void organiser_step(League *league) {
    const LeagueFolder *folder = &league->folder;
    if (league->publishing.links_are_due && disk_stamp(folder->links) == league->links_file.read)
        attempt(organiser_write_links, league);
    if (now() < league->next_reading)
        return;
    league->next_reading = now() + READING_PAUSE;
    if (has_changed_and_settled(&league->rules_file, folder->rules))
        attempt(read_rules_again, league);
    if (has_changed_and_settled(&league->class_list_file, folder->class_list))
        attempt(organiser_read_class_list, league);
    if (league->publishing.has_published && has_changed_and_settled(&league->links_file, folder->links))
        attempt(organiser_write_links, league);
}

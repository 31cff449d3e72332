#include "referee/league/organiser.h"

#include "referee/base/dates.h"
#include "referee/base/disk.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/now.h"
#include "referee/league/format1.h"
#include "referee/league/games.h"
#include "referee/league/store/links.h"
#include "referee/league/store/names.h"

#include <sodium.h>

#define READING_PAUSE (500 * MILLISECOND)

static void note_read(Watched *file, const char *path) {
    file->read = file->glimpsed = disk_stamp(path);
}

/* A file that is being saved may be empty for a moment. One that it is true of counts as read. */
static bool has_changed_and_settled(Watched *file, const char *path) {
    uint64_t before = file->glimpsed;
    file->glimpsed = disk_stamp(path);
    bool is_due = file->glimpsed == before && before != file->read;
    file->read = is_due ? before : file->read;
    return is_due;
}

static bool read_class_list(League *league, Problem *problem) {
    const char *path = league->folder.class_list;
    note_read(&league->class_list_file, path);
    ClassList list;
    bool ok =
        class_list_read(&list, path, problem) &&
        (class_list_check_names(&list, &league->config.house, problem) || PROBLEM_IN(problem, "%s: ", path));
    if (ok && list.csv.was_windows_1252)
        notice("warning: %s is not UTF-8, so it is read as Windows-1252. If a name looks wrong, save it as "
               "\"CSV UTF-8\"",
               path);
    if (ok) {
        entrants_take_list(&league->entrants, &list);
        inbox_look(&league->inbox, &league->folder, &league->entrants, true);
        league->publishing.entrants_changed = true;
    }
    class_list_free(&list);
    return ok;
}

bool organiser_gather(League *league, Problem *problem) {
    const LeagueConfig *config = &league->config;
    for (int bot = 0; bot < config->house.count; bot++)
        for (int earlier = 0; earlier < bot; earlier++)
            if (same_name(config->house.at[bot].name, config->house.at[earlier].name))
                return BAD_INPUT(problem,
                                 "the house bots %s and %s have the same name in a league; rename one",
                                 config->house.at[earlier].name, config->house.at[bot].name);
    league->matchmaker = (Matchmaker){.goal = {config->margin, (int)config->settings.seats},
                                      .workers = (int)config->settings.jobs};
    randombytes_buf(&league->matchmaker.rng, sizeof league->matchmaker.rng);
    entrants_set_deadline(&league->entrants, config->deadline);
    games_seat_house(league);
    bool ok = format1_split_people(&league->folder, problem) &&
              entrants_load(&league->entrants, league->folder.kept, league->terms, problem);
    if (ok)
        format1_find_ids(&league->entrants);
    if (!ok || !read_class_list(league, problem) || !format1_adopt_sources(league, problem))
        return false;
    games_seat_entrants(league);
    entrants_name_all(&league->entrants);
    return true;
}

bool organiser_write_links(League *league, Problem *problem) {
    bool ok = links_provide(&league->folder, &league->entrants, league->config.url, problem);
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

static void take_config(League *league, LeagueConfig *fresh) {
    LeagueConfig *config = &league->config;
    SCOPED_JSON before = options_write(SETTINGS, &config->settings);
    SCOPED_JSON after = options_write(SETTINGS, &fresh->settings);
    if (!cJSON_Compare(before, after, true) || !same_house(&config->house, &fresh->house))
        notice("warning: %s has changed. Its title, margin, deadline, url and points hold at once; for the "
               "rest, stop the league and start it again",
               league->folder.config);
    replace_string(&config->title, fresh->title);
    replace_string(&config->url, fresh->url);
    points_free(&config->scale);
    config->scale = fresh->scale;
    fresh->scale = (PointsScale){0};
    cJSON_Delete(config->flags);
    config->flags = cJSON_Duplicate(fresh->flags, true);
    league->matchmaker.goal.margin = fresh->margin;
    entrants_set_deadline(&league->entrants, fresh->deadline);
    league->publishing.entrants_changed = true;
}

static bool read_config_again(League *league, Problem *problem) {
    LeagueConfig fresh;
    bool ok = config_read_again(&fresh, &league->folder, &league->config, problem) &&
              config_save_flags(&fresh, &league->folder, problem);
    if (ok)
        take_config(league, &fresh);
    config_free(&fresh);
    return ok;
}

/* A private page says whether its entrant's deadline has passed. */
static bool has_a_deadline_passed(const League *league, double since) {
    double until = date_now();
    for (int index = 0; index < league->entrants.count; index++) {
        double deadline = league->entrants.at[index]->deadline.at;
        if (deadline >= since && deadline < until)
            return true;
    }
    return false;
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
    double today = date_now();
    league->publishing.entrants_changed |= has_a_deadline_passed(league, league->last_reading);
    league->last_reading = today;
    league->publishing.entrants_changed |=
        has_changed_and_settled(&league->assignment_file, folder->assignment);
    if (has_changed_and_settled(&league->config_file, folder->config))
        attempt(read_config_again, league);
    if (has_changed_and_settled(&league->class_list_file, folder->class_list))
        attempt(read_class_list, league);
    if (has_changed_and_settled(&league->links_file, folder->links))
        attempt(organiser_write_links, league);
}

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

/* A file that is being saved may be empty for a moment. */
static bool has_changed_and_settled(Watched *file, const char *path) {
    uint64_t before = file->glimpsed;
    file->glimpsed = disk_stamp(path);
    return file->glimpsed == before && before != file->read;
}

static bool read_class_list(League *league, Problem *problem) {
    const char *path = league->folder.class_list;
    Words reserved = {0};
    for (int bot = 0; bot < league->config.house.count; bot++)
        words_add(&reserved, league->config.house.at[bot].name);
    note_read(&league->class_list_file, path);
    ClassList list;
    bool ok = class_list_read(&list, path, problem) &&
              (class_list_check_names(&list, &reserved, problem) || PROBLEM_IN(problem, "%s: ", path));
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
    words_free(&reserved);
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

static void swap_texts(char **left, char **right) {
    char *held = *left;
    *left = *right;
    *right = held;
}

static void take_config(League *league, LeagueConfig *fresh) {
    LeagueConfig *config = &league->config;
    cJSON *before = options_write(SETTINGS, &config->settings);
    cJSON *after = options_write(SETTINGS, &fresh->settings);
    if (!cJSON_Compare(before, after, true) || !same_house(&config->house, &fresh->house))
        notice("warning: %s has changed. Its title, margin, deadline, url and points hold at once; for the "
               "rest, "
               "stop the league and start it again",
               league->folder.config);
    cJSON_Delete(before);
    cJSON_Delete(after);
    swap_texts(&config->title, &fresh->title);
    swap_texts(&config->url, &fresh->url);
    swap_texts(&config->points, &fresh->points);
    cJSON_Delete(config->flags);
    config->flags = cJSON_Duplicate(fresh->flags, true);
    config->deadline = fresh->deadline;
    config->margin = league->matchmaker.goal.margin = fresh->margin;
    entrants_set_deadline(&league->entrants, config->deadline);
    league->publishing.entrants_changed = true;
}

static bool read_config_again(League *league, Problem *problem) {
    note_read(&league->config_file, league->folder.config);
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
    if (has_changed_and_settled(&league->assignment_file, folder->assignment)) {
        note_read(&league->assignment_file, folder->assignment);
        league->publishing.entrants_changed = true;
    }
    if (has_changed_and_settled(&league->config_file, folder->config))
        attempt(read_config_again, league);
    if (has_changed_and_settled(&league->class_list_file, folder->class_list))
        attempt(read_class_list, league);
    if (league->publishing.has_published && has_changed_and_settled(&league->links_file, folder->links))
        attempt(organiser_write_links, league);
}

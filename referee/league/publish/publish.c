#include "referee/league/publish/publish.h"

#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"
#include "referee/league/publish/finalists.h"
#include "referee/league/publish/private_pages.h"
#include "referee/league/publish/sheet.h"
#include "referee/league/store/status.h"
#include "referee/pages/site.h"

#define SHORTEST_PAUSE (2 * SECOND)
#define LONGEST_PAUSE (10 * SECOND)
enum { PAUSES_A_PUBLICATION = 9 };

static bool write_site(const League *league, const Publication *publication, const Standings *standings,
                       Problem *problem) {
    char *path = path_join(league->folder.site, "standings.json");
    bool ok = folder_make(league->folder.site, problem) &&
              site_write(league->folder.site, publication, problem) &&
              disk_save_json(path, sheet_public_json(league, standings), SAVE_PUBLIC, problem);
    free(path);
    return ok;
}

static bool write_for_organiser(const League *league, const Standings *standings, Problem *problem) {
    Text grades = {0};
    sheet_csv(&grades, league, standings);
    bool ok = disk_save(league->folder.grades, &grades, SAVE_PRIVATE, problem) &&
              finalists_save(league, standings, problem);
    text_free(&grades);
    return ok;
}

static bool is_house(void *league, const char *name) {
    const Member *member = members_find(&((League *)league)->members, name);
    return member && member->is_house;
}

static cJSON *write_all(League *league, const Standings *standings, Problem *problem) {
    Publication publication = {.title = league->rules.title,
                               .settings = &league->rules.settings,
                               .standings = standings,
                               .statistics = &league->history.cache.statistics,
                               .is_house = is_house,
                               .context = league,
                               .is_live = true};
    Words with_pages = {0};
    for (int index = 0; index < league->members.count; index++) {
        const Member *member = league->members.at[index];
        if (same_string(member_status(member, league->matchmaker.goal, league->rules.deadline), "playing"))
            words_add(&publication.being_rated, member->public_name);
        if (!member->is_house && member_takes_part(member))
            words_add(&with_pages, member_own_name(member));
    }
    bool has_more = false;
    cJSON *result = NULL;
    if (write_for_organiser(league, standings, problem) &&
        write_site(league, &publication, standings, problem) &&
        private_pages_write(league, &publication, &has_more, problem)) {
        result = cJSON_CreateObject();
        cJSON_AddItemToObject(result, "with_pages", json_from_words(&with_pages));
        cJSON_AddBoolToObject(result, "has_more", has_more);
    }
    words_free(&with_pages);
    words_free(&publication.being_rated);
    return result;
}

static cJSON *publish(void *context, Problem *problem) {
    League *league = context;
    Standings standings;
    cJSON *result = NULL;
    if (table_make(&standings, league, problem)) {
        task_send_news(table_news(league));
        result = write_all(league, &standings, problem);
    }
    standings_free(&standings);
    return result;
}

static void take_result(Publishing *publishing, const cJSON *result) {
    Words names = {0};
    for (const cJSON *name = json_field(result, "with_pages")->child; name; name = name->next) {
        publishing->links_are_due |= names.count >= publishing->with_pages.count ||
                                     !same_string(name->valuestring, publishing->with_pages.at[names.count]);
        words_add(&names, name->valuestring);
    }
    words_free(&publishing->with_pages);
    publishing->with_pages = names;
    publishing->has_more_pages = cJSON_IsTrue(json_field(result, "has_more"));
    publishing->has_published = true;
}

static bool collect(League *league, Problem *problem) {
    Publishing *publishing = &league->publishing;
    int64_t started = publishing->task.started;
    cJSON *value = NULL;
    TaskState state = TASK_BUSY;
    while ((state = task_poll(&publishing->task, &value, problem)) == TASK_NEWS) {
        table_take_news(league, value);
        cJSON_Delete(value);
    }
    if (state == TASK_DONE) {
        take_result(publishing, value);
        cJSON_Delete(value);
        publishing->ended = now();
        publishing->took = publishing->ended - started;
    }
    return state != TASK_FAILED || PROBLEM_IN(problem, "the table cannot be published: ");
}

/* The pauses are in proportion to what a publication takes, so a small league hardly has any. */
static bool is_due(const Publishing *publishing, Bustle bustle) {
    int64_t pause = most_of(SHORTEST_PAUSE, least_of(PAUSES_A_PUBLICATION * publishing->took, LONGEST_PAUSE));
    bool are_games_due = !bustle.workers_are_busy || now() - publishing->ended >= pause;
    bool are_members_due = !bustle.more_is_coming ||
                           now() - publishing->waiting_since >= least_of(2 * publishing->took, LONGEST_PAUSE);
    return (publishing->members_changed && are_members_due) || (publishing->games_changed && are_games_due) ||
           (publishing->has_more_pages && are_games_due && are_members_due);
}

bool publish_step(League *league, Bustle bustle, Problem *problem) {
    Publishing *publishing = &league->publishing;
    if (publishing->task.is_running || !publishing->members_changed)
        publishing->waiting_since = now();
    if (publishing->task.is_running)
        return collect(league, problem);
    if (!is_due(publishing, bustle))
        return true;
    if (!history_catch_up(&league->history, problem))
        return false;
    task_start(&publishing->task, &league->folder, publish, league);
    publishing->members_changed = publishing->games_changed = false;
    return true;
}

bool publish_is_current(const League *league) {
    const Publishing *publishing = &league->publishing;
    return !publishing->task.is_running && !publishing->members_changed && !publishing->games_changed;
}

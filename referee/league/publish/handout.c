#include "referee/league/publish/handout.h"

#include "engine/embedded.h"
#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/http/web_site.h"
#include "referee/pages/markdown.h"
#include "referee/settings/points.h"
#include "referee/starter/starter.h"

#include <math.h>
#include <unistd.h>

enum { MOST_ASSIGNMENT_BYTES = 1 << 20 };

extern const EmbeddedFile HANDOUT_FILES[]; /* The rules, and then the protocol. */

/* Each text is also kept as it was written, for whoever prefers that. `text` is NULL for none. */
static bool add_text(cJSON *handout, const League *league, const char *name, const Text *text,
                     Problem *problem) {
    SCOPED char *path = format_string("%s/%s.md", league->folder.handout, name);
    cJSON_AddItemToObject(handout, name, markdown_tree(text ? text_string(text) : NULL));
    if (!text)
        unlink(path);
    return !text || disk_save(path, text, SAVE_PRIVATE, problem);
}

static bool add_texts(cJSON *handout, const League *league, Problem *problem) {
    static const char *const names[] = {"rules", "protocol"};
    SCOPED_TEXT text = {0};
    bool has_assignment = path_is_file(league->folder.assignment);
    if (has_assignment && !file_read_text(&text, league->folder.assignment, MOST_ASSIGNMENT_BYTES, problem)) {
        text_clear(&text);
        text_printf(&text,
                    "The organiser's assignment.md cannot be read, or is larger than 1 MiB. Tell them.");
    }
    bool ok = add_text(handout, league, "assignment", has_assignment ? &text : NULL, problem);
    for (int index = 0; ok && index < COUNT_OF(names); index++) {
        text_clear(&text);
        text_add_bytes(&text, (const char *)HANDOUT_FILES[index].bytes, HANDOUT_FILES[index].size);
        ok = add_text(handout, league, names[index], &text, problem);
    }
    return ok;
}

/* A house bot's command may hold a secret, so only a bundled bot is said to be what it is. */
static cJSON *describe_settings(const LeagueConfig *config) {
    cJSON *settings = settings_in_groups(&config->settings, SHAPES_GAME);
    cJSON_AddNumberToObject(settings, "move_ms", (double)config->settings.move_ms);
    cJSON *bots = cJSON_AddArrayToObject(settings, "bots");
    FOR_EACH (const Bot, bot, config->house.at, config->house.count) {
        SCOPED_TEXT command = {0};
        words_join(&command, &bot->command);
        if (bot->is_bundled)
            cJSON_AddItemToArray(bots, cJSON_CreateString(text_string(&command)));
    }
    return settings;
}

static cJSON *describe_points(const PointsScale *scale, const Standings *standings) {
    cJSON *marks = cJSON_CreateArray();
    for (int index = 0; index < scale->count; index++) {
        const Mark *mark = &scale->marks[index];
        int row = mark->bot ? standings_find(standings, mark->bot) : NO_ROW;
        cJSON *item = cJSON_CreateObject();
        SCOPED char *rating = format_string("%g", mark->elo);
        json_add_text(item, "mark", mark->bot ? mark->bot : rating);
        json_add_rounded(
            item, "elo",
            row != NO_ROW && standings->rows[row].tally.games ? standings->rows[row].elo : mark->elo, 0);
        cJSON_AddNumberToObject(item, "points", mark->points);
        cJSON_AddItemToArray(marks, item);
    }
    return marks;
}

static cJSON *describe_starters(void) {
    cJSON *starters = cJSON_CreateArray();
    for (const Starter *starter = STARTERS; starter->language; starter++) {
        if (starter->trainer)
            continue; /* It needs flip7's own package. */
        cJSON *item = cJSON_CreateObject();
        SCOPED char *url = format_string("starters/%s.zip", starter->language);
        json_add_text(item, "language", starter->language);
        json_add_text(item, "url", url);
        cJSON_AddItemToArray(starters, item);
    }
    return starters;
}

bool handout_write(const League *league, const Standings *standings, Problem *problem) {
    cJSON *handout = cJSON_CreateObject();
    if (!folder_make(league->folder.handout, problem) || !add_texts(handout, league, problem)) {
        cJSON_Delete(handout);
        return false;
    }
    cJSON_AddItemToObject(handout, "starters", describe_starters());
    json_add_text(handout, "web", web_site_is_built() ? "web/" : NULL);
    cJSON_AddItemToObject(handout, "points", describe_points(&league->config.scale, standings));
    cJSON_AddItemToObject(handout, "settings", describe_settings(&league->config));
    return disk_save_json(path_in(league->folder.handout, "handout.json").text, handout, SAVE_PRIVATE,
                          problem);
}

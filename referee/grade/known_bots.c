#include "referee/grade/known_bots.h"

#include "engine/embedded.h"
#include "referee/base/cache.h"
#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/roster/launch.h"
#include "referee/roster/resolve.h"
#include "referee/starter/starter.h"

extern const EmbeddedFile COURSE_FILES[];

static const char *const BUNDLED[][2] = {
    {"stay-at-25", "stay-at 25"}, {"counter", "counter"}, {"racer", "racer"},
    {"champion", "champion"},     {"random", "random"},   {"champion-depth-2", "champion --depth 2"},
};

static bool add(Field *field, const char *name, const Words *command, const char *dir, Problem *problem) {
    Bot *bot = field_add(field, problem);
    if (!bot)
        return false;
    *bot = (Bot){.name = copy_string(name), .dir = copy_string(dir)};
    words_extend(&bot->command, command, 0);
    return bot_resolve(bot, dir, problem) && bot_set_launch(bot, 0, NULL, NULL, problem);
}

static bool write_course(const char *folder, cJSON **lessons, Problem *problem) {
    bool ok = true;
    for (const EmbeddedFile *file = COURSE_FILES; ok && file->path; file++) {
        SCOPED char *path = format_string("%s%s", folder, strrchr(file->path, '/'));
        Text bytes = {(char *)file->bytes, file->size, 0};
        ok = disk_save(path, &bytes, SAVE_PRIVATE, problem);
        if (has_extension(path, "/lessons.json"))
            *lessons = json_parse(bytes.at, bytes.length, NULL);
    }
    return ok;
}

/* A lesson's start is a file, and its answer a list of words. */
static bool add_from_lesson(Field *field, const cJSON *words, const char *folder, Problem *problem) {
    SCOPED_WORDS command = {0};
    if (cJSON_IsString(words))
        words_add(&command, words->valuestring);
    for (const cJSON *word = words->child; word; word = word->next)
        words_add(&command, word->valuestring);
    const char *file = command.count > 0 ? command.at[0] : "";
    SCOPED char *name =
        format_string("course/%.*s%s", (int)strcspn(file, "."), file, command.count > 1 ? "-answer" : "");
    return field_find(field, name) >= 0 || add(field, name, &command, folder, problem);
}

static bool add_python_bots(Field *field, const char *folder, Problem *problem) {
    SCOPED_JSON course = NULL;
    const cJSON *lesson = NULL;
    bool ok = write_course(folder, &course, problem);
    cJSON_ArrayForEach(lesson, json_field(course, "lessons")) {
        ok = ok && add_from_lesson(field, json_field(lesson, "start"), folder, problem) &&
             add_from_lesson(field, json_field(lesson, "answer"), folder, problem);
    }
    const Starter *starter = starter_find("python", problem);
    SCOPED char *own_folder = path_join(folder, "starter");
    ok = ok && starter_write(starter, own_folder, problem) &&
         add(field, STARTER_NAME, &(Words){(char *[]){(char *)starter->strategy, NULL}, 1}, own_folder,
             problem);
    return ok;
}

bool known_bots_add(Field *field, Problem *problem) {
    SCOPED char *folder = cache_scratch(problem);
    bool ok = folder != NULL;
    for (int index = 0; ok && index < COUNT_OF(BUNDLED); index++) {
        SCOPED_WORDS command = {0};
        ok = words_split(&command, BUNDLED[index][1], problem) &&
             add(field, BUNDLED[index][0], &command, folder, problem);
    }
    SCOPED char *python = path_search("python3", NULL);
    if (!python)
        notice("warning: python3 is not on PATH, so copies of the course's bots are not looked for");
    ok = ok && (!python || add_python_bots(field, folder, problem));
    return ok;
}

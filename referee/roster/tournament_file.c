#include "referee/roster/tournament_file.h"

#include "referee/base/files.h"

static bool add_text(const char *text, const char *folder, Field *field, Problem *problem) {
    SCOPED_WORDS matches = {0};
    bool ok = true;
    if (strpbrk(text, "*?[") && !path_exists_in(folder, text)) {
        ok = path_glob(&matches, folder, text) ||
             BAD_INPUT(problem, "more than %d files match; narrow %s", MOST_GLOBBED, text);
        /* With a space or a name it may be a command whose argument holds such a character. */
        if (ok && matches.count == 0 && !strpbrk(text, " ="))
            ok = BAD_INPUT(problem, "%s matches nothing in %s", text, folder);
    }
    Bot *bot = NULL;
    if (ok && matches.count == 0)
        ok = (bot = field_add(field, problem)) && bot_from_text(bot, text, folder, problem);
    ok = ok && field_add_entries(field, &matches, folder, problem);
    return ok;
}

static bool add_bot(const cJSON *item, int index, const char *folder, Field *field, Problem *problem) {
    if (cJSON_IsObject(item)) {
        SCOPED char *path = format_string("bots[%d].", index);
        Bot *bot = field_add(field, problem);
        return bot && bot_from_object(bot, item, folder, path, problem);
    }
    bool ok = cJSON_IsString(item)
                  ? add_text(item->valuestring, folder, field, problem)
                  : option_refuse(item, "a bot's command, or an object with a \"command\"", problem);
    return ok || PROBLEM_IN(problem, "bots[%d]: ", index);
}

bool tournament_file_read(const cJSON *root, const char *folder, Settings *settings, Field *field,
                          Problem *problem) {
    const cJSON *bots = json_field(root, "bots");
    if (!bots && json_field(root, "command"))
        return BAD_INPUT(problem,
                         "this describes a bot, not a tournament; to play that bot, name its folder");
    SCOPED_WORDS keys = {0};
    words_add(&keys, "bots");
    for (const Option *option = SETTINGS; option->key; option++)
        words_add(&keys, option->key);
    bool ok = option_check_keys(root, &keys, "", problem) &&
              options_read(SETTINGS, root, folder, settings, problem);
    if (!ok || !bots || cJSON_IsNull(bots))
        return ok;
    if (!cJSON_IsArray(bots))
        return option_refuse(bots, "a list of bots", problem) || PROBLEM_IN(problem, "bots: ");
    int index = 0;
    for (const cJSON *item = bots->child; ok && item; item = item->next)
        ok = add_bot(item, index++, folder, field, problem);
    return ok;
}

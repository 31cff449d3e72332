#include "referee/results/header.h"

#include "referee/base/memory.h"
#include "referee/base/unicode.h"

static void read_words(Words *words, const cJSON *list) {
    for (const cJSON *item = list && cJSON_IsArray(list) ? list->child : NULL; item; item = item->next)
        if (cJSON_IsString(item))
            words_add(words, item->valuestring);
}

static bool read_bot(Entrant *entrant, const cJSON *bot, Problem *problem) {
    const char *name = json_text(bot, "name");
    const char *version = json_text(bot, "version");
    if (!name || !version || unicode_has_control(version))
        return BAD_INPUT(problem, "a bot lacks its name or its version");
    const cJSON *folder = json_field(bot, "folder");
    entrant->name = copy_string(name);
    entrant->version = copy_string(version);
    entrant->dir = copy_string(json_text(bot, "dir") ? json_text(bot, "dir") : ".");
    entrant->is_bundled = cJSON_IsTrue(json_field(bot, "bundled"));
    entrant->owns_dir = cJSON_IsTrue(json_field(bot, "own_dir"));
    entrant->is_folder = cJSON_IsObject(folder);
    read_words(&entrant->command, json_field(bot, "command"));
    read_words(&entrant->arguments, json_field(folder, "arguments"));
    return entrant_check_name(name, problem) &&
           (!json_field(bot, "env") || entrant_read_env(&entrant->env, json_field(bot, "env"), problem)) &&
           (!json_field(folder, "env") ||
            entrant_read_env(&entrant->extra_env, json_field(folder, "env"), problem));
}

void header_recall_bot(const Header *header, int bot, Entrant *entrant) {
    const Entrant *stored = &header->field.at[bot];
    *entrant = (Entrant){.name = copy_string(stored->name),
                         .dir = copy_string(stored->dir),
                         .is_bundled = stored->is_bundled,
                         .owns_dir = stored->owns_dir};
    words_extend(&entrant->command, &stored->command, 0);
    words_extend(&entrant->env, &stored->env, 0);
    words_extend(&entrant->arguments, &stored->arguments, 0);
    words_extend(&entrant->extra_env, &stored->extra_env, 0);
    if (stored->is_folder)
        entrant_load_folder(entrant);
    else if (stored->command.count == 0)
        entrant->broken = copy_string("the results file does not hold its command");
}

static int compare_names(const void *left_entry, const void *right_entry) {
    const NameEntry *left = left_entry;
    const NameEntry *right = right_entry;
    if (left->length != right->length)
        return left->length < right->length ? -1 : 1;
    return memcmp(left->name, right->name, left->length);
}

static bool index_names(Header *header, Problem *problem) {
    int count = header->field.count;
    header->names = reallocate(header->names, (size_t)count, sizeof *header->names);
    for (int bot = 0; bot < count; bot++)
        header->names[bot] = (NameEntry){header->field.at[bot].name, strlen(header->field.at[bot].name), bot};
    qsort(header->names, (size_t)count, sizeof *header->names, compare_names);
    for (int index = 1; index < count; index++)
        if (compare_names(&header->names[index - 1], &header->names[index]) == 0)
            return BAD_INPUT(problem, "two bots are named %s", header->names[index].name);
    return true;
}

int header_find_bot(const Header *header, const char *name, size_t length) {
    NameEntry wanted = {name, length, 0};
    const NameEntry *found =
        bsearch(&wanted, header->names, (size_t)header->field.count, sizeof wanted, compare_names);
    return found ? found->bot : -1;
}

static bool read_bots(Header *header, const cJSON *line, Problem *problem) {
    const cJSON *bots = json_field(line, "bots");
    const cJSON *skipped = json_field(line, "skipped");
    if (!bots || !cJSON_IsArray(bots) || !bots->child)
        return BAD_INPUT(problem, "the header lists no bots");
    for (const cJSON *bot = bots->child; bot; bot = bot->next) {
        Entrant *entrant = field_add(&header->field, problem);
        if (!entrant || !read_bot(entrant, bot, problem))
            return false;
    }
    for (const cJSON *bot = skipped && cJSON_IsArray(skipped) ? skipped->child : NULL; bot; bot = bot->next) {
        if (!json_text(bot, "name") || !json_text(bot, "cause"))
            return BAD_INPUT(problem, "a skipped bot lacks its name or its cause");
        Entrant *entrant = field_add(&header->skipped, problem);
        if (!entrant || !entrant_check_name(json_text(bot, "name"), problem))
            return false;
        entrant->name = copy_string(json_text(bot, "name"));
        entrant->broken = copy_string(json_text(bot, "cause"));
    }
    return index_names(header, problem);
}

static void read_time(Header *header, const cJSON *line) {
    free(header->started);
    header->started = copy_string(json_text(line, "started") ? json_text(line, "started") : "");
    json_whole(json_field(line, "started_us"), 0, 999999, &header->started_us);
}

bool header_read(Header *header, const cJSON *line, Problem *problem) {
    *header = (Header){.settings = settings_default()};
    int64_t format = 0;
    if (!same_string(json_text(line, "type"), "header") ||
        !json_whole(json_field(line, "format"), 1, INT32_MAX, &format))
        return BAD_INPUT(problem, "this is not a results file, since it does not start with a whole header");
    if (format > RESULTS_FORMAT)
        return BAD_INPUT(
            problem, "it has format %lld, from a later release; this one reads up to %d, so upgrade flip7",
            (long long)format, RESULTS_FORMAT);
    if (!json_text(line, "run") || !json_whole(json_field(line, "dealing"), 1, INT32_MAX, &header->dealing))
        return BAD_INPUT(problem, "the header lacks \"run\" or \"dealing\"");
    header->run = copy_string(json_text(line, "run"));
    header->is_comparison = same_string(json_text(line, "command"), "compare");
    read_time(header, line);
    if (!options_read(SETTINGS, json_field(line, "settings"), ".", &header->settings, problem))
        return PROBLEM_IN(problem, "settings.");
    if (!header->settings.games || !header->settings.seats)
        return BAD_INPUT(problem, "the header's settings lack \"games\" or \"seats\"");
    if (header->settings.seed && unicode_has_control(header->settings.seed))
        return BAD_INPUT(problem, "the header's seed holds control characters");
    return read_bots(header, line, problem);
}

static bool amend_bot(Header *header, const cJSON *bot, Problem *problem) {
    Entrant changed = {0};
    int index = 0;
    bool ok =
        read_bot(&changed, bot, problem) && field_require(&header->field, changed.name, &index, problem);
    if (ok && changed.command.count > 0) {
        Entrant old = header->field.at[index];
        header->field.at[index] = changed;
        changed = old;
    } else if (ok) {
        free(header->field.at[index].version);
        header->field.at[index].version = copy_string(changed.version);
    }
    entrant_free(&changed);
    return ok && index_names(header, problem);
}

bool header_amend(Header *header, const cJSON *line, Problem *problem) {
    static const char *const fixed[] = {"games", "seats", "rules",    "target", "deck",
                                        "seed",  "shard", "gauntlet", NULL};
    const cJSON *games = json_field(line, "games");
    const cJSON *bots = json_field(line, "bots");
    const cJSON *settings = json_field(line, "settings");
    header->amendments++;
    if (games && !json_whole(games, header->settings.games, MAX_GAMES, &header->settings.games))
        return BAD_INPUT(problem, "an amendment can only raise the number of games");
    for (const char *const *key = fixed; *key; key++)
        if (json_field(settings, *key))
            return BAD_INPUT(problem, "an amendment cannot change settings.%s", *key);
    if (json_text(line, "started"))
        read_time(header, line);
    for (const cJSON *bot = bots && cJSON_IsArray(bots) ? bots->child : NULL; bot; bot = bot->next)
        if (!amend_bot(header, bot, problem))
            return false;
    return options_read(SETTINGS, settings, ".", &header->settings, problem);
}

void header_free(Header *header) {
    free(header->run);
    free(header->started);
    free(header->names);
    settings_free(&header->settings);
    field_free(&header->field);
    field_free(&header->skipped);
    *header = (Header){0};
}

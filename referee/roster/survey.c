/* Candidates come from three places: all of a bot's own folder, whatever its code reaches, and what `files`
 * lists. Each is then judged by what kind of file it is and by how the code uses it. In doubt a file counts,
 * since a version too many is seen and one too few is not. */
#include "referee/roster/survey.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/intake/entry.h"
#include "referee/roster/file_role.h"
#include "referee/roster/reach.h"

enum { MOST_WALKED = 20000 };

typedef struct {
    const Subject *subject;
    Parts *parts;
    Words named, listed, pinned; /* Real paths, sorted. What `files` gives by its very name is pinned. */
    Reach played;                /* From the command alone. */
    Reach all;                   /* From every source file of the folder too. */
    int walked;
} Survey;

static int compare_words(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static bool is_among(const Words *sorted, const char *path) {
    return sorted->count > 0 && bsearch(&path, sorted->at, (size_t)sorted->count, sizeof path, compare_words);
}

static void add_candidate(Survey *survey, const char *path) {
    const Subject *subject = survey->subject;
    char *real = path_real(path);
    const char *seen_as = path_is_within(real, subject->root) ? real : path;
    const char *name = path_is_within(seen_as, subject->root) ? seen_as + strlen(subject->root) : NULL;
    Part part = {.path = real, .name = copy_string(name ? name + (name[0] == '/') : real)};
    if (subject->is_private && !path_is_within(real, subject->root)) {
        free(part.name);
        free(real);
        return;
    }
    APPEND(survey->parts->at, survey->parts->count, part);
}

static TreeStep add_walked(void *context, const char *path, const char *name, const struct stat *status) {
    Survey *survey = context;
    if (entry_is_litter(name) || (S_ISDIR(status->st_mode) && is_tool_folder(path)))
        return TREE_SKIP;
    if (path_is_file(path))
        add_candidate(survey, path);
    if (is_source_name(path) && path_is_file(path))
        reach_add(&survey->all, path, USE_IMPORTS);
    return ++survey->walked < MOST_WALKED ? TREE_ENTER : TREE_STOP;
}

static void add_real_files(Words *paths, const char *folder, const Words *names) {
    for (int index = 0; index < names->count; index++) {
        char *path = path_join(folder, names->at[index]);
        if (path_is_file(path) && !is_interpreter(path))
            words_adopt(paths, path_real(path));
        free(path);
    }
    words_sort(paths);
}

/* A wildcard takes no litter, though a pattern may ask for it by name. */
static bool is_wanted(const char *name, const Words *patterns) {
    char *path = copy_string(name);
    bool is_wanted = true;
    for (char *slash = path + strlen(path); slash; slash = strrchr(path, '/')) {
        *slash = '\0';
        bool is_asked = false;
        for (int index = 0; index < patterns->count && entry_is_litter(path); index++)
            is_asked |= starts_with(patterns->at[index], path);
        is_wanted &= is_asked || !entry_is_litter(path);
    }
    free(path);
    return is_wanted;
}

static void start_reach(Reach *reach, const Survey *survey) {
    const Subject *subject = survey->subject;
    reach_start(reach, subject->dir, subject->root, &subject->env);
    for (int index = 0; index < survey->named.count; index++)
        reach_add(reach, survey->named.at[index], USE_IMPORTS);
    reach_add_command(reach, &subject->command);
}

static void gather(Survey *survey, const Words *listed) {
    const Subject *subject = survey->subject;
    Words wanted = {0};
    for (int index = 0; index < listed->count; index++)
        if (is_wanted(listed->at[index], &subject->files))
            words_add(&wanted, listed->at[index]);
    add_real_files(&survey->listed, subject->dir, &wanted);
    add_real_files(&survey->pinned, subject->dir, &subject->files);
    add_real_files(&survey->named, subject->dir, subject->is_folder ? &subject->command : &subject->named);
    words_free(&wanted);
    start_reach(&survey->played, survey);
    reach_follow(&survey->played);
    if (subject->is_folder) {
        start_reach(&survey->all, survey);
        if (subject->build.count > 0)
            reach_add_command(&survey->all, &subject->build);
        survey->parts->is_cut_short = !tree_walk(subject->dir, add_walked, survey);
        reach_follow(&survey->all);
    }
    const Words *lists[] = {&survey->listed, &survey->played.paths, &survey->all.paths};
    for (int list = 0; list < COUNT_OF(lists); list++)
        for (int index = 0; index < lists[list]->count; index++)
            add_candidate(survey, lists[list]->at[index]);
    parts_sort(survey->parts);
}

/* Data belongs to a bot that has a folder by lying in it; paperwork, or a neighbour of a lone script, only by
 * being named in the code for something besides writing. */
static bool is_bots_data(const Survey *survey, const Part *part, FileRole role, unsigned uses) {
    bool is_inside = survey->subject->is_folder && part->name[0] != '/';
    if (part->is_named || (is_inside && role == ROLE_DATA))
        return true;
    char *folder = path_parent(part->path);
    bool is_in_named_folder =
        is_inside && words_find(&survey->all.folders, folder) > 0 &&
        name_matches(part->name, (const char *const[]){"*.txt", "*.csv", "*.jsonl", "*.gz", NULL});
    free(folder);
    bool looks_like_a_file = is_inside || strchr(strrchr(part->path, '/'), '.');
    return is_in_named_folder || uses & (USE_READS | USE_IMPORTS) ||
           (uses & USE_UNKNOWN && looks_like_a_file);
}

/* False if the file is no part of the bot. */
static bool judge(const Survey *survey, Part *part) {
    const Subject *subject = survey->subject;
    FileRole role = file_role(part->path);
    unsigned played = reach_uses(&survey->played, part->path);
    unsigned uses = played | reach_uses(&survey->all, part->path);
    bool has_list = subject->files.count > 0;
    bool is_listed = is_among(&survey->listed, part->path);
    part->is_named = is_among(&survey->named, part->path);
    part->is_reached = played != 0;
    part->is_runnable = role <= ROLE_PROGRAM;
    part->is_only_read = ((played ? played : uses) & ~USE_IMPORTS) == USE_READS;
    part->is_pinned = is_among(&survey->pinned, part->path);
    if (role == ROLE_LEFTOVER && !part->is_pinned && !part->is_named)
        return false;
    if (subject->build.count > 0 &&
        (role == ROLE_PROGRAM || (is_in_build_folder(part->name) && !is_listed))) {
        part->kind = PART_PRODUCT;
        part->counts = part->is_pinned;
        return part->is_runnable || part->is_named || part->is_only_read;
    }
    bool rewrites_it = played & USE_WRITES && !part->is_named;
    part->kind = (part->is_runnable && !rewrites_it) || part->is_only_read ? PART_CODE : PART_DATA;
    bool belongs = part->is_runnable || is_bots_data(survey, part, role, uses);
    part->counts = has_list ? is_listed : belongs;
    return part->counts || (belongs && part->kind == PART_CODE);
}

/* A file that cannot be read here cannot be read by the bot either. */
static bool measure(const Survey *survey, Part *part, const Parts *earlier) {
    struct stat status;
    Problem ignored;
    if (stat(part->path, &status) != 0)
        return false;
    part->stamp = tree_stamp(&status);
    const Part *known = parts_find(earlier, part->path);
    bool is_exact = part->is_named || part->is_runnable || survey->subject->files.count > 0;
    if (known && known->stamp == part->stamp)
        part->hash = known->hash;
    else if (status.st_size == 0 && !is_exact)
        part->hash = (FileHash){NO_FILE}; /* A flag or a lock. */
    else if (!file_hash(&part->hash, part->path, !is_exact, &ignored))
        return false;
    part->stands_for = part->hash;
    return true;
}

void survey_parts(Parts *parts, const Subject *subject, const Words *listed, const Parts *earlier) {
    Survey survey = {.subject = subject, .parts = parts};
    gather(&survey, listed);
    int kept = 0;
    for (int index = 0; index < parts->count; index++) {
        Part *part = &parts->at[index];
        if (judge(&survey, part) && measure(&survey, part, earlier)) {
            parts->at[kept++] = *part;
        } else {
            free(part->path);
            free(part->name);
        }
    }
    parts->count = kept;
    words_free(&survey.named);
    words_free(&survey.listed);
    words_free(&survey.pinned);
    reach_free(&survey.played);
    reach_free(&survey.all);
}

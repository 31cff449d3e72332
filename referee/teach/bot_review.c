#include "referee/teach/bot_review.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/terminal.h"

enum { GAMES_BETWEEN_STATUSES = 250 };

static void show_status(const Review *review) {
    if (review->games % GAMES_BETWEEN_STATUSES != 0 || !terminal_is_live(stderr))
        return;
    char *line = format_string("%s games judged", grouped(review->games).text);
    terminal_show_status(line);
    free(line);
}

static bool can_be_read_twice(const Words *paths) {
    bool can = true;
    for (int index = 0; index < paths->count; index++)
        can &= !same_string(paths->at[index], "-") && path_is_file(paths->at[index]);
    return can;
}

static void settle_on(BotReview *judged, const Bot *entrant) {
    judged->name = copy_string(entrant->name);
    judged->version = copy_string(entrant->version);
}

static bool choose_version(BotReview *judged, const char *name, Problem *problem) {
    GameWalk *headers = &judged->headers;
    *headers = (GameWalk){.paths = judged->walk.paths, .run = judged->walk.run, .skips_games = true};
    if (game_walk_next(headers, problem) == READ_FAILED)
        return false;
    const Field *first = &headers->parts[0]->header.field;
    if (!name)
        return BAD_INPUT(problem, "say which bot to review, as in --bot %s",
                         first->count ? first->at[0].name : "NAME");
    const Header *newest = NULL;
    if (!game_walk_require_bot(headers, name, &newest, problem))
        return PROBLEM_IN(problem, "--bot: ");
    settle_on(judged, &newest->field.at[header_find_called(newest, name)]);
    return true;
}

/* A part's header is best known from its end, since a bot may be changed by a resume that is forced. */
static const Header *latest_header(const BotReview *judged) {
    int part = judged->walk.part_count - 1;
    return &(part < judged->headers.part_count ? judged->headers.parts : judged->walk.parts)[part]->header;
}

static void warn_of_other_versions(const BotReview *judged, const char *name) {
    const GameWalk *walk = judged->headers.part_count > 0 ? &judged->headers : &judged->walk;
    for (int part = 0; part < walk->part_count; part++) {
        const Header *header = &walk->parts[part]->header;
        int bot = header_find_called(header, name);
        if (bot < 0 || same_string(judged->version, header->field.at[bot].version))
            continue;
        notice(
            "warning: %s has several versions here, and only %s@%.8s is judged; --bot %s@%.8s picks another",
            name, name, judged->version, name, header->field.at[bot].version);
        return;
    }
}

static bool judge_if_played(BotReview *judged, const char *name, Problem *problem) {
    Review *review = &judged->review;
    const Header *header = latest_header(judged);
    Reader *reader = game_walk_reader(&judged->walk);
    review->source = judged->walk.part_count - 1;
    review->bot = header_find_called(header, name);
    if (review->bot >= 0 && !judged->version)
        settle_on(judged, &header->field.at[review->bot]);
    if (review->bot < 0 || !same_string(judged->version, header->field.at[review->bot].version)) {
        reader->skips_games = header != &reader->header;
        return true;
    }
    Rules rules = settings_rules(&reader->header.settings);
    if (judged->edition && judged->edition != rules_edition(&rules))
        return BAD_INPUT(
            problem, "%s holds games of %s, and those before it are of %s; review each game's results apart",
            reader->path, rules_edition(&rules)->title, judged->edition->title);
    judged->edition = rules_edition(&rules);
    review_add(review, &rules, &reader->outcome);
    show_status(review);
    return true;
}

bool bot_review_read(BotReview *judged, const char *name, Problem *problem) {
    Review *review = &judged->review;
    if ((!name || can_be_read_twice(judged->walk.paths)) && !choose_version(judged, name, problem))
        return false;
    review_start(review);
    ReadResult result = READ_GAME;
    while (result == READ_GAME && !review->has_more_games)
        if ((result = game_walk_next(&judged->walk, problem)) == READ_GAME &&
            !judge_if_played(judged, name, problem))
            result = READ_FAILED;
    terminal_clear_status();
    review_finish(review);
    const Header *newest = NULL;
    if (result == READ_FAILED)
        return false;
    if (!game_walk_require_bot(&judged->walk, name, &newest, problem))
        return PROBLEM_IN(problem, "--bot: ");
    if (review->games == 0)
        return BAD_INPUT(problem, "%s holds no game that %s played",
                         judged->walk.part_count == 1 ? judged->walk.parts[0]->path : "the result set", name);
    warn_of_other_versions(judged, name);
    return true;
}

void bot_review_free(BotReview *judged) {
    review_free(&judged->review);
    game_walk_free(&judged->walk);
    game_walk_free(&judged->headers);
    free(judged->name);
    free(judged->version);
}

#include "referee/teach/bot_review.h"

#include "engine/model/advice.h"
#include "referee/base/files.h"
#include "referee/base/grid.h"
#include "referee/base/interrupt.h"
#include "referee/base/json.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/program.h"
#include "referee/base/terminal.h"
#include "referee/base/units.h"
#include "referee/narrate/position.h"
#include "referee/narrate/questions.h"
#include "referee/teach/rolling.h"

#include <math.h>

enum { GAMES_BETWEEN_STATUSES = 250 };

static void show_status(const Review *review) {
    if (review->games % GAMES_BETWEEN_STATUSES != 0 || !terminal_is_live(stderr))
        return;
    SCOPED char *line = format_string("%s games judged", grouped(review->games).text);
    terminal_show_status(line);
}

static bool can_be_read_twice(const Words *paths) {
    bool can = true;
    for (int index = 0; index < paths->count; index++)
        can &= !same_string(paths->at[index], "-") && path_is_file(paths->at[index]);
    return can;
}

static void settle_on(BotReview *judged, const Bot *chosen) {
    judged->name = copy_string(chosen->name);
    judged->version = copy_string(chosen->version);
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

static void add_question(Text *out, const BotReview *judged, const Mistake *mistake) {
    Asker asker;
    asker_init(&asker, &judged->walk.parts[mistake->source]->header);
    asker_write(&asker, &mistake->outcome, &mistake->replay, out);
}

/* A move is among the best unless it is surely behind. `rollouts` may be NULL. */
static void add_position(Text *out, const BotReview *judged, const Mistake *mistake,
                         const Rollouts *rollouts) {
    const Game *game = &mistake->replay.game;
    Advice advice;
    advice_for(game, &advice);
    for (int index = 0; rollouts && index < advice.count; index++)
        advice.win[index] = rollouts_win(rollouts, index);
    for (int index = 0; index < advice.count; index++)
        advice.best = advice.win[index] > advice.win[advice.best] ? index : advice.best;
    cJSON *labels = cJSON_CreateObject();
    cJSON *best = cJSON_AddArrayToObject(labels, "best");
    cJSON *costs = cJSON_AddObjectToObject(labels, "costs");
    for (int index = 0; index < advice.count; index++) {
        double cost = fmin(1, advice.win[advice.best] - advice.win[index]);
        if (cost == 0 || (rollouts && !(cost > rollouts_gap_margin(rollouts, advice.best, index))))
            cJSON_AddItemToArray(best, json_from_move(game, advice.move[index]));
        json_add_rounded(costs, move_key(game, advice.move[index]).text, cost, 6);
    }
    /* The labels go inside the question's braces. */
    add_question(out, judged, mistake);
    size_t joint = out->length - 1;
    text_end_at(out, out->at + joint);
    json_finish_line(out, labels);
    out->at[joint] = ',';
}

static void take_rollouts(Review *review, Mistake *mistake, const Rollouts *rollouts) {
    int played = game_legal_index(&mistake->replay.game, mistake->played);
    int better = game_legal_index(&mistake->replay.game, mistake->better);
    review_correct(review, mistake, fmin(1, fmax(0, rollouts_win(rollouts, played))),
                   fmin(1, fmax(0, rollouts_win(rollouts, better))));
    mistake->margin = rollouts_gap_margin(rollouts, better, played);
    mistake->rollouts = rollouts->trials;
}

void bot_review_examine(BotReview *judged, int64_t trials, const Settings *settings, Text *positions) {
    Review *review = &judged->review;
    judged->seed = trials > 0 ? settings->seed : NULL;
    for (int index = 0; index < review->listed_count; index++) {
        Mistake *mistake = &review->listed[index];
        SCOPED char *what = format_string("decision %d of %d", index + 1, review->listed_count);
        SCOPED Rollouts *rollouts = trials > 0 && !interrupt_signal()
                                        ? rolling_run(&mistake->replay.game, trials, settings, what)
                                        : NULL;
        if (rollouts && rollouts->trials > 0)
            take_rollouts(review, mistake, rollouts);
        add_position(positions, judged, mistake, mistake->rollouts ? rollouts : NULL);
    }
    review_finish(review);
}

void bot_review_free(BotReview *judged) {
    review_free(&judged->review);
    game_walk_free(&judged->walk);
    game_walk_free(&judged->headers);
    free(judged->name);
    free(judged->version);
}

/* In wins in 100. Any less would show as 0.0. */
static const double LEAST_SHOWN = 0.05;

static char *replay_command(const BotReview *judged, const Mistake *mistake) {
    const Reader *reader = judged->walk.parts[mistake->source];
    const GameWalk *whole = mistake->source < judged->headers.part_count ? &judged->headers : &judged->walk;
    Text command = {0};
    program_replay_command(&command, reader->path, mistake->outcome.game);
    if (game_walk_shares_file(whole, mistake->source)) {
        program_add_word(&command, "--run");
        program_add_word(&command, reader->header.run);
    }
    return text_take(&command);
}

static void print_summary(const Review *review, const char *name) {
    const Palette *palette = terminal_palette(stdout);
    printf("%s%s%s: %s decision%s in %s%s game%s%s.\n", palette->bold, name, palette->reset,
           grouped(review->decisions).text, plural(review->decisions),
           review->has_more_games ? "its first " : "", grouped(review->games).text, plural(review->games),
           review->has_more_games ? " (--games judges more)" : "");
    if (review->mistakes == 0)
        puts("The champion finds no better move in any of them.");
    else
        printf("The champion finds a better move in %s (%s), worth %.1f wins in 100 games.\n",
               grouped(review->mistakes).text,
               show_share((double)review->mistakes / (double)review->decisions).text,
               review_in_hundred(review, review->cost));
    puts("These are a model's estimates; `flip7 compare` measures what a change gains.");
}

static void print_habits(const Review *review) {
    Grid grid = {.align = "lrr"};
    grid_add(&grid, "Habit");
    grid_add(&grid, "Wins lost in 100");
    grid_add(&grid, "How often");
    double rest = 0;
    for (int index = 0; index < COUNT_OF(review->habits); index++) {
        const HabitTally *tally = &review->habits[index];
        double cost = review_in_hundred(review, tally->cost);
        if (cost < LEAST_SHOWN && (index > 0 || tally->occasions == 0)) {
            rest += cost;
            continue;
        }
        grid_add(&grid, "%s", tally->words);
        grid_add(&grid, "%.1f", cost);
        grid_add(&grid, "%s of %s", show_share((double)tally->mistakes / (double)tally->occasions).text,
                 grouped(tally->occasions).text);
    }
    putchar('\n');
    grid_print(&grid, stdout);
    if (rest >= LEAST_SHOWN)
        printf("Smaller habits lose %.1f together.\n", rest);
}

static void print_move(const char *label, const Game *game, Move move, double win, const Words *names) {
    SCOPED_TEXT words = {0};
    describe_named_move(&words, game, move, names);
    printf("  %s: %s (chance to win %s", label, words.at, show_share(win).text);
    if (move == MOVE_HIT)
        printf(", to bust %s", show_share(game_bust_odds(game, game->actor)).text);
    puts(")");
}

static void print_mistake(const BotReview *judged, const Mistake *mistake, int rank) {
    const Reader *reader = judged->walk.parts[mistake->source];
    const Palette *palette = terminal_palette(stdout);
    const Game *game = &mistake->replay.game;
    SCOPED_WORDS names = {0};
    for (int seat = 0; seat < game->seats; seat++)
        words_add(&names, reader->header.field.at[mistake->outcome.bots[seat]].name);
    double cost = mistake_cost(mistake);
    printf("\n%s%d. Game %lld, round %d: %s ", palette->bold, rank, (long long)mistake->outcome.game,
           game->round, cost < 0 ? "gained" : "cost");
    if (mistake->rollouts > 1)
        printf("%.3f ± %.3f of a win, by %s rollouts%s\n", fabs(cost), mistake->margin,
               grouped(mistake->rollouts).text, palette->reset);
    else
        printf("%.2f of a win%s\n", fabs(cost), palette->reset);
    print_position(stdout, game, &names);
    print_move("Played", game, mistake->played, mistake->played_win, &names);
    print_move(cost > 0 ? "Better" : "The champion's", game, mistake->better, mistake->better_win, &names);
    SCOPED char *command = replay_command(judged, mistake);
    print_safely(stdout, "  %s", command);
}

void bot_review_print(const BotReview *judged) {
    const Review *review = &judged->review;
    print_summary(review, judged->name);
    if (review->mistakes > 0)
        print_habits(review);
    if (review->listed_count > 0)
        printf("\nThe costliest decision%s:\n", plural(review->listed_count));
    for (int index = 0; index < review->listed_count; index++)
        print_mistake(judged, &review->listed[index], index + 1);
    if (judged->seed)
        print_seed_hint(stdout,
                        "\nThe sums count these decisions as the rollouts found them. To repeat those",
                        judged->seed);
}

static cJSON *habit_to_json(const Review *review, const HabitTally *tally) {
    cJSON *item = cJSON_CreateObject();
    json_add_text(item, "kind", tally->kind);
    json_add_text(item, "situation", tally->situation);
    cJSON_AddNumberToObject(item, "occasions", (double)tally->occasions);
    cJSON_AddNumberToObject(item, "mistakes", (double)tally->mistakes);
    json_add_rounded(item, "wins_lost_in_100", review_in_hundred(review, tally->cost), 4);
    return item;
}

static cJSON *mistake_to_json(const BotReview *judged, const Mistake *mistake) {
    cJSON *item = cJSON_CreateObject();
    cJSON_AddNumberToObject(item, "game", (double)mistake->outcome.game);
    cJSON_AddNumberToObject(item, "round", mistake->replay.game.round);
    cJSON_AddNumberToObject(item, "seat", mistake->replay.game.actor);
    cJSON_AddItemToObject(item, "move", json_from_move(&mistake->replay.game, mistake->played));
    json_add_rounded(item, "win", mistake->played_win, 6);
    cJSON_AddItemToObject(item, "best", json_from_move(&mistake->replay.game, mistake->better));
    json_add_rounded(item, "best_win", mistake->better_win, 6);
    json_add_rounded(item, "cost", mistake_cost(mistake), 6);
    json_add_rounded(item, "margin", mistake->rollouts ? mistake->margin : NAN, 6);
    cJSON_AddNumberToObject(item, "rollouts", (double)mistake->rollouts);
    json_adopt_text(item, "replay", replay_command(judged, mistake));
    SCOPED_TEXT question = {0};
    add_question(&question, judged, mistake);
    cJSON_AddRawToObject(item, "question", question.at);
    return item;
}

cJSON *bot_review_to_json(const BotReview *judged) {
    const Review *review = &judged->review;
    cJSON *root = cJSON_CreateObject();
    json_add_text(root, "bot", judged->name);
    cJSON_AddNumberToObject(root, "games", (double)review->games);
    cJSON_AddBoolToObject(root, "more_games", review->has_more_games);
    cJSON_AddNumberToObject(root, "decisions", (double)review->decisions);
    cJSON_AddNumberToObject(root, "mistakes", (double)review->mistakes);
    json_add_rounded(root, "wins_lost_in_100", review_in_hundred(review, review->cost), 4);
    if (judged->seed)
        json_add_text(root, "seed", judged->seed);
    cJSON *habits = cJSON_AddArrayToObject(root, "habits");
    for (int index = 0; index < COUNT_OF(review->habits); index++)
        if (review->habits[index].mistakes > 0 || review->habits[index].cost != 0)
            cJSON_AddItemToArray(habits, habit_to_json(review, &review->habits[index]));
    cJSON *costliest = cJSON_AddArrayToObject(root, "costliest");
    for (int index = 0; index < review->listed_count; index++)
        cJSON_AddItemToArray(costliest, mistake_to_json(judged, &review->listed[index]));
    return root;
}

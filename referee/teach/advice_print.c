#include "referee/teach/advice_print.h"

#include "engine/model/judge.h"
#include "engine/model/model.h"
#include "referee/base/grid.h"
#include "referee/base/units.h"
#include "referee/narrate/position.h"

#include <math.h>

/* Keeps the moves from number `first` on in falling order. */
static void insert(AdviceSheet *sheet, int first, WeighedMove move) {
    int place = sheet->count++;
    for (; place > first && sheet->moves[place - 1].win < move.win; place--)
        sheet->moves[place] = sheet->moves[place - 1];
    sheet->moves[place] = move;
}

void advice_sheet_weigh(AdviceSheet *sheet, const Game *game) {
    Judgement judged;
    const Advice *advice = &judged.advice;
    double stay = 0;
    double hit = 0;
    if (!judge_position(game, JUDGE_BUDGET, &judged) || !model_solo_points(game, &stay, &hit))
        host_abort("out of memory");
    *sheet = (AdviceSheet){.game = game, .count = 1};
    for (int index = 0; index < advice->count; index++) {
        Move move = advice->move[index];
        WeighedMove weighed = {.move = move,
                               .win = advice->win[index],
                               .margin = judged.margin[index],
                               .points = move == MOVE_HIT ? hit : stay};
        if (index == advice->best)
            sheet->moves[0] = weighed;
        else
            insert(sheet, 1, weighed);
    }
}

void advice_sheet_take_rollouts(AdviceSheet *sheet, const Rollouts *rollouts, const char *seed) {
    if (rollouts->trials == 0)
        return;
    AdviceSheet estimated = *sheet;
    *sheet = (AdviceSheet){.game = estimated.game, .rollouts = rollouts->trials, .seed = seed};
    FOR_EACH (const WeighedMove, weighed, estimated.moves, estimated.count) {
        WeighedMove rolled = *weighed;
        rolled.win = rollouts_win(rollouts, game_legal_index(sheet->game, weighed->move));
        insert(sheet, 0, rolled);
    }
    int best = game_legal_index(sheet->game, sheet->moves[0].move);
    FOR_EACH (WeighedMove, weighed, sheet->moves, sheet->count) {
        int index = game_legal_index(sheet->game, weighed->move);
        weighed->gap = rollouts_win(rollouts, best) - weighed->win;
        weighed->gap_margin = rollouts_gap_margin(rollouts, best, index);
        weighed->margin = rollouts_margin(rollouts, index);
        weighed->win = fmin(1, fmax(0, weighed->win));
    }
}

static void print_bust_odds(FILE *out, const Game *game) {
    double bust = game_bust_odds(game, game->actor);
    Card shield = game_shield(game, game->actor);
    if (shield != CARD_NONE)
        fprintf(out, "  The next card cannot bust you: you hold a %s.\n", game_card(game, shield)->title);
    else
        fprintf(out, "  The next card busts you %s of the time: %ld of the %d in the pile.\n",
                show_share(bust).text, lround(bust * game->deck.size), game->deck.size);
}

static bool aims_card(const Game *game) {
    return game->need == NEED_TARGET && !game->picks_card && !game_asks_about_topic(game);
}

static void add_with_margin(Grid *grid, double share, double margin) {
    if (isnan(margin))
        grid_add(grid, "%s", show_share(share).text);
    else
        grid_add(grid, "%.2f%% ± %.2f", 100 * share, 100 * margin);
}

static void add_row(Grid *grid, const AdviceSheet *sheet, const WeighedMove *weighed, const Words *names) {
    const Game *game = sheet->game;
    Text move = {0};
    describe_named_move(&move, game, weighed->move, names);
    words_adopt(&grid->cells, text_take(&move));
    if (sheet->rollouts || weighed->margin != 0)
        add_with_margin(grid, weighed->win, weighed->margin);
    else
        grid_add(grid, "exactly %s", show_share(weighed->win).text);
    if (sheet->rollouts && weighed == sheet->moves)
        grid_add(grid, "-");
    else if (sheet->rollouts)
        add_with_margin(grid, weighed->gap, weighed->gap_margin);
    if (!isnan(weighed->points))
        grid_add(grid, "%.1f", weighed->points);
    else if (aims_card(game))
        grid_add(grid, "%s", show_share(game_bust_odds(game, weighed->move)).text);
}

static void print_rollout_verdict(FILE *out, const AdviceSheet *sheet, const char *best) {
    bool is_sure = true;
    for (int index = 1; index < sheet->count; index++)
        is_sure &= sheet->moves[index].gap >= sheet->moves[index].gap_margin;
    fprintf(out, "  Best: %s%s.\n", best,
            is_sure ? "" : ", but its lead is within the margin; more --rollouts may settle it");
    fprintf(out, "  The champion played each move out %s time%s. ", grouped(sheet->rollouts).text,
            plural(sheet->rollouts));
    print_seed_hint(out, "The margins are 95%. To repeat it", sheet->seed);
}

static const char *describe_certainty(const AdviceSheet *sheet) {
    bool is_exact = true;
    FOR_EACH (const WeighedMove, weighed, sheet->moves, sheet->count) {
        if (isnan(weighed->margin))
            return "This is too large to solve, so the chances to win are a model's estimates.";
        is_exact &= weighed->margin == 0;
    }
    return is_exact ? "This is solved exactly." : "This is solved, to within the margins.";
}

void advice_sheet_print(FILE *out, const AdviceSheet *sheet, const Words *names) {
    const Game *game = sheet->game;
    static const char *const aligns[] = {"lr", "lrr", "lrrr"};
    const char *third = !isnan(sheet->moves[0].points) ? "Expected points"
                        : aims_card(game)              ? "Their bust odds"
                                                       : NULL;
    Grid grid = {.align = aligns[(third != NULL) + (sheet->rollouts > 0)], .indent = 2};
    grid_add(&grid, "Move");
    grid_add(&grid, "Chance to win");
    if (sheet->rollouts)
        grid_add(&grid, "Behind the best");
    if (third)
        grid_add(&grid, "%s", third);
    for (int index = 0; index < sheet->count; index++)
        add_row(&grid, sheet, &sheet->moves[index], names);
    grid_print(&grid, out);
    if (game->need == NEED_TURN)
        print_bust_odds(out, game);
    SCOPED_TEXT best = {0};
    describe_named_move(&best, game, sheet->moves[0].move, names);
    if (sheet->rollouts)
        print_rollout_verdict(out, sheet, best.at);
    else
        fprintf(out, "  Best: %s. %s\n", best.at, describe_certainty(sheet));
}

cJSON *advice_sheet_to_json(const AdviceSheet *sheet) {
    const Game *game = sheet->game;
    cJSON *root = cJSON_CreateObject();
    cJSON_AddItemToObject(root, "best", json_from_move(game, sheet->moves[0].move));
    cJSON *moves = cJSON_AddArrayToObject(root, "moves");
    FOR_EACH (const WeighedMove, weighed, sheet->moves, sheet->count) {
        cJSON *item = cJSON_CreateObject();
        cJSON_AddItemToObject(item, "move", json_from_move(game, weighed->move));
        json_add_rounded(item, "win", weighed->win, 6);
        json_add_rounded(item, "margin", weighed->margin, 6);
        if (sheet->rollouts) {
            json_add_rounded(item, "gap", weighed->gap, 6);
            json_add_rounded(item, "gap_margin", weighed->gap_margin, 6);
        }
        if (game->need == NEED_TURN)
            json_add_rounded(item, "points", weighed->points, 4);
        else if (aims_card(game))
            json_add_rounded(item, "bust", game_bust_odds(game, weighed->move), 6);
        cJSON_AddItemToArray(moves, item);
    }
    json_add_rounded(root, "bust",
                     game_is_active(game, game->actor) ? game_bust_odds(game, game->actor) : NAN, 6);
    if (sheet->rollouts) {
        cJSON_AddNumberToObject(root, "rollouts", (double)sheet->rollouts);
        json_add_text(root, "seed", sheet->seed);
    }
    return root;
}

#include "referee/teach/advice_print.h"

#include "engine/model/advice.h"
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
    Advice advice;
    advice_for(game, &advice);
    double stay = 0;
    double hit = 0;
    if (!model_solo_points(game, &stay, &hit))
        host_abort("out of memory");
    *sheet = (AdviceSheet){.game = game, .count = 1};
    for (int index = 0; index < advice.count; index++) {
        Move move = advice.move[index];
        WeighedMove weighed = {move, advice.win[index], move == MOVE_HIT ? hit : stay};
        if (index == advice.best)
            sheet->moves[0] = weighed;
        else
            insert(sheet, 1, weighed);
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

static void add_row(Grid *grid, const Game *game, const WeighedMove *weighed, const Words *names) {
    Text move = {0};
    describe_named_move(&move, game, weighed->move, names);
    words_adopt(&grid->cells, text_take(&move));
    grid_add(grid, "%s", show_share(weighed->win).text);
    if (!isnan(weighed->points))
        grid_add(grid, "%.1f", weighed->points);
    else if (aims_card(game))
        grid_add(grid, "%s", show_share(game_bust_odds(game, weighed->move)).text);
}

void advice_sheet_print(FILE *out, const AdviceSheet *sheet, const Words *names) {
    const Game *game = sheet->game;
    const char *third = !isnan(sheet->moves[0].points) ? "Expected points"
                        : aims_card(game)              ? "Their bust odds"
                                                       : NULL;
    Grid grid = {.align = third ? "lrr" : "lr", .indent = 2};
    grid_add(&grid, "Move");
    grid_add(&grid, "Chance to win");
    if (third)
        grid_add(&grid, "%s", third);
    for (int index = 0; index < sheet->count; index++)
        add_row(&grid, game, &sheet->moves[index], names);
    grid_print(&grid, out);
    if (game->need == NEED_TURN)
        print_bust_odds(out, game);
    Text best = {0};
    describe_named_move(&best, game, sheet->moves[0].move, names);
    fprintf(out, "  Best: %s. The chances to win are a model's estimates.\n", best.at);
    text_free(&best);
}

cJSON *advice_sheet_to_json(const AdviceSheet *sheet) {
    const Game *game = sheet->game;
    cJSON *root = cJSON_CreateObject();
    cJSON_AddItemToObject(root, "best", json_from_move(game, sheet->moves[0].move));
    cJSON *moves = cJSON_AddArrayToObject(root, "moves");
    for (const WeighedMove *weighed = sheet->moves; weighed < sheet->moves + sheet->count; weighed++) {
        cJSON *item = cJSON_CreateObject();
        cJSON_AddItemToObject(item, "move", json_from_move(game, weighed->move));
        json_add_rounded(item, "win", weighed->win, 6);
        if (game->need == NEED_TURN)
            json_add_rounded(item, "points", weighed->points, 4);
        else if (aims_card(game))
            json_add_rounded(item, "bust", game_bust_odds(game, weighed->move), 6);
        cJSON_AddItemToArray(moves, item);
    }
    json_add_rounded(root, "bust",
                     game_is_active(game, game->actor) ? game_bust_odds(game, game->actor) : NAN, 6);
    return root;
}

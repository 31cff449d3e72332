#include "referee/teach/advice_print.h"

#include "engine/model/advice.h"
#include "engine/original/odds.h"
#include "engine/original/solo.h"
#include "referee/base/grid.h"
#include "referee/base/units.h"
#include "referee/narrate/position.h"
#include "referee/teach/table_view.h"

#include <math.h>

static Solo expected_points(const Game *game) {
    Solo solo = {.stay = NAN, .hit = NAN};
    if (game->need == NEED_TURN &&
        solo_solve(&game->players[game->actor], &game->deck, &solo) == SOLO_NO_MEMORY)
        host_abort("out of memory");
    return solo;
}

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
    Solo solo = expected_points(game);
    *sheet = (AdviceSheet){.game = game, .count = 1};
    for (int index = 0; index < advice.count; index++) {
        Move move = advice.move[index];
        WeighedMove weighed = {move, advice.win[index], move == MOVE_HIT ? solo.hit : solo.stay};
        if (index == advice.best)
            sheet->moves[0] = weighed;
        else
            insert(sheet, 1, weighed);
    }
}

static void print_bust_odds(FILE *out, const Game *game) {
    double bust = odds_bust(game, game->actor);
    if (player_holds(&game->players[game->actor], CARD_SECOND_CHANCE))
        fputs("  The next card cannot bust you: you hold a Second Chance.\n", out);
    else
        fprintf(out, "  The next card busts you %s of the time: %ld of the %d in the pile.\n",
                show_share(bust).text, lround(bust * game->deck.size), game->deck.size);
}

static void add_row(Grid *grid, const Game *game, const WeighedMove *weighed, const Words *names) {
    Text move = {0};
    table_view_move(&move, game, weighed->move, names);
    words_adopt(&grid->cells, text_take(&move));
    grid_add(grid, "%s", show_share(weighed->win).text);
    if (game->need == NEED_TURN)
        grid_add(grid, "%.1f", weighed->points);
    else
        grid_add(grid, "%s", show_share(odds_bust(game, weighed->move)).text);
}

void advice_sheet_print(FILE *out, const AdviceSheet *sheet, const Words *names) {
    const Game *game = sheet->game;
    Grid grid = {.align = "lrr", .indent = 2};
    grid_add(&grid, "Move");
    grid_add(&grid, "Chance to win");
    grid_add(&grid, "%s", game->need == NEED_TURN ? "Expected points" : "Their bust odds");
    for (int index = 0; index < sheet->count; index++)
        add_row(&grid, game, &sheet->moves[index], names);
    grid_print(&grid, out);
    if (game->need == NEED_TURN)
        print_bust_odds(out, game);
    Text best = {0};
    table_view_move(&best, game, sheet->moves[0].move, names);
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
        else
            json_add_rounded(item, "bust", odds_bust(game, weighed->move), 6);
        cJSON_AddItemToArray(moves, item);
    }
    json_add_rounded(root, "bust", game_is_active(game, game->actor) ? odds_bust(game, game->actor) : NAN, 6);
    return root;
}

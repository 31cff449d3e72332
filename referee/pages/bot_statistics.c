#include "referee/pages/bot_statistics.h"

#include "engine/original/cards.h"
#include "referee/base/memory.h"

#include <string.h>

int banked_lead(const Game *game, int seat) {
    int best = 0;
    for (int other = 0; other < game->seats; other++)
        if (other != seat && game->players[other].total > best)
            best = game->players[other].total;
    return game->players[seat].total - best;
}

void style_note_turn(Style *style, const Game *game, Move move) {
    const Player *player = &game->players[game->actor];
    if (game_has_forfeited(game, game->actor) || player_holds(player, CARD_SECOND_CHANCE))
        return;
    int points = player_points(player);
    int column = points < MOST_POINTS ? points : MOST_POINTS;
    style->turns[column]++;
    style->hits[column] += move == MOVE_HIT;
    if (move == MOVE_STAY) {
        int lead = banked_lead(game, game->actor);
        Place place = lead < -LEVEL_MARGIN ? PLACE_BEHIND : lead > LEVEL_MARGIN ? PLACE_AHEAD : PLACE_LEVEL;
        style->stays[place]++;
        style->stay_points[place] += points;
    }
}

void style_add(Style *sum, const Style *more) {
    for (int points = 0; points <= MOST_POINTS; points++) {
        sum->turns[points] += more->turns[points];
        sum->hits[points] += more->hits[points];
    }
    for (Place place = 0; place < PLACE_KINDS; place++) {
        sum->stays[place] += more->stays[place];
        sum->stay_points[place] += more->stay_points[place];
    }
    sum->flip7s += more->flip7s;
}

void bot_statistics_note_beaten(BotStatistics *winner, int rival, uint32_t games) {
    int place = 0;
    for (int end = winner->beaten_count; place < end;) {
        int middle = (place + end) / 2;
        if (winner->beaten[middle].rival < rival)
            place = middle + 1;
        else
            end = middle;
    }
    if (place == winner->beaten_count || winner->beaten[place].rival != rival) {
        winner->beaten = grow_array(winner->beaten, (size_t)winner->beaten_count, sizeof(Beaten));
        memmove(&winner->beaten[place + 1], &winner->beaten[place],
                (size_t)(winner->beaten_count++ - place) * sizeof(Beaten));
        winner->beaten[place] = (Beaten){rival, 0};
    }
    winner->beaten[place].games += games;
}

void bot_statistics_free(BotStatistics *bot) {
    free(bot->name);
    free(bot->version);
    free(bot->beaten);
    kept_game_hold(&bot->win, NULL);
    kept_game_hold(&bot->loss, NULL);
    for (FaultKind kind = 0; kind < FAULT_RETIRED; kind++) {
        kept_game_hold(&bot->faults[kind].game, NULL);
        free(bot->faults[kind].detail);
        free(bot->faults[kind].question);
    }
    kept_games_free(&bot->for_review);
}

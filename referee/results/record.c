#include "referee/results/record.h"

#include "engine/original/cards.h"

static bool check_forfeit(Game *game, const Outcome *outcome, int index, char seat_mark) {
    if (index == outcome->fault_count)
        return false;
    const SeatFault *fault = &outcome->faults[index];
    bool was_asked = game_asks(game) && game->actor == fault->seat;
    if (seat_mark != record_move(fault->seat) || game_has_forfeited(game, fault->seat) ||
        !(was_asked || fault->kind == FAULT_RETIRED))
        return false;
    game_forfeit(game, fault->seat);
    return true;
}

static const char *check_ending(const Game *game, const Outcome *outcome, int forfeits) {
    if (game->need != NEED_NOTHING && !outcome->is_round_only)
        return "its record stops before the game ends";
    if (outcome->from > outcome->record_length)
        return "it starts past the end of its record";
    if (forfeits != outcome->fault_count)
        return "its faults disagree with its record";
    for (int seat = 0; seat < game->seats; seat++)
        if (game->players[seat].total != outcome->totals[seat])
            return "its totals disagree with its record";
    int winner = game->need == NEED_NOTHING ? game_winner(game) : NO_SEAT;
    return winner == outcome->winner ? NULL : "its winner disagrees with its record";
}

/* Reading a results file spends most of its time here, so this has a loop of its own, without events. */
const char *record_check(const Rules *rules, const Outcome *outcome, GameFacts *facts) {
    *facts = (GameFacts){0};
    Game game;
    game_start(&game, rules, outcome->seats, NULL);
    int forfeits = 0;
    uint32_t fingerprint = 0;
    for (const char *next = outcome->record, *end = next + outcome->record_length; next < end; next++) {
        unsigned card = (unsigned)(*next - record_card(0));
        Move move = *next - record_move(0);
        fingerprint = fingerprint * 31 + (unsigned char)*next;
        if (game.need == NEED_CARD && card < CARD_KINDS && game.deck.count[card] > 0) {
            const Player *player = &game.players[game.actor];
            facts->busts[game.actor] += (int)(player_numbers(player) >> card & 1U) &
                                        !player_holds(player, CARD_SECOND_CHANCE) &
                                        (player->status != STATUS_BUSTED);
            game_draw(&game, (Card)card, NULL);
        } else if (game_is_legal(&game, move)) {
            facts->decisions[game.actor] += !game_has_forfeited(&game, game.actor);
            game_move(&game, move, NULL);
        } else if (*next != RECORD_FORFEIT || ++next == end || game.need == NEED_NOTHING) {
            return "its record is not a legal game under the header's rules";
        } else if (!check_forfeit(&game, outcome, forfeits++, *next)) {
            return "its faults disagree with its record";
        }
    }
    for (int seat = 0; seat < outcome->seats; seat++)
        fingerprint = fingerprint * 1031 + (uint32_t)outcome->bots[seat];
    facts->fingerprint = fingerprint;
    facts->rounds = game.round;
    return check_ending(&game, outcome, forfeits);
}

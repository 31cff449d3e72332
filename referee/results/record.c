#include "referee/results/record.h"

#include "engine/game/edition.h"

static bool check_forfeit(Game *game, const Outcome *outcome, int index, int seat) {
    if (index == outcome->fault_count)
        return false;
    const SeatFault *fault = &outcome->faults[index];
    bool was_asked = game_asks(game) && game->actor == fault->seat;
    if (seat != fault->seat || game_has_forfeited(game, fault->seat) ||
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

/* Reading a results file spends most of its time here, so this has a loop of its own. */
const char *record_check(const Rules *rules, const Outcome *outcome, GameFacts *facts) {
    *facts = (GameFacts){0};
    const Edition *edition = rules_edition(rules);
    Game game;
    Events events;
    game_start(&game, rules, outcome->seats, NULL);
    int forfeits = 0;
    uint32_t fingerprint = 0;
    for (size_t at = 0; at < outcome->record_length;) {
        Step step = record_step(outcome->record, outcome->record_length, at, &game);
        fingerprint = fingerprint * 31 + (unsigned char)outcome->record[at];
        at += step_length(step);
        if (step.kind == STEP_DRAW && (unsigned)step.value < MAX_KINDS && game.deck.count[step.value] > 0) {
            edition->draw(&game, (Card)step.value, &events);
        } else if (step.kind == STEP_MOVE && game_is_legal(&game, step.value)) {
            fingerprint += move_is_pick(step.value) ? move_card(step.value) : 0;
            facts->decisions[game.actor] += !game_has_forfeited(&game, game.actor);
            edition->move(&game, step.value, &events);
        } else if (step.kind != STEP_FORFEIT || at > outcome->record_length || game.need == NEED_NOTHING) {
            return "its record is not a legal game under the header's rules";
        } else if (check_forfeit(&game, outcome, forfeits++, step.value)) {
            continue;
        } else {
            return "its faults disagree with its record";
        }
        /* The first event is the step itself. */
        for (int index = 1; index < events.count; index++)
            if (events.list[index].kind == EVENT_BUST)
                facts->busts[events.list[index].seat]++;
    }
    for (int seat = 0; seat < outcome->seats; seat++)
        fingerprint = fingerprint * 1031 + (uint32_t)outcome->bots[seat];
    facts->fingerprint = fingerprint;
    facts->rounds = game.round;
    return check_ending(&game, outcome, forfeits);
}

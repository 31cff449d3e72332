#include "engine/vengeance/tactics.h"

#include "engine/vengeance/rules.h"

static inline float worth_of(const Tactics *tactics, const Prospect *prospect) {
    const Draws *draws = &tactics->prospects->draws;
    if (tactics->rule == AIMS_AT_LEADER)
        return (float)hand_points(&prospect->player, draws->is_brutal);
    return prospect_outlook(prospect, draws);
}

static void weigh_threats(Tactics *tactics) {
    const Game *game = tactics->game;
    float outlook[MAX_SEATS];
    float best = -INFINITY;
    for (int seat = 0; seat < game->seats; seat++) {
        outlook[seat] = (float)game->players[seat].total + tactics->worth[seat];
        best = game_has_forfeited(game, seat) ? best : larger(best, outlook[seat]);
    }
    float per_spread = 1 / spread_when_lacking((float)game->rules.target - best);
    for (int seat = 0; seat < game->seats; seat++) {
        float behind = game_has_forfeited(game, seat) ? 20 : smaller(20, (best - outlook[seat]) * per_spread);
        tactics->threat[seat] = 1 / (1 + behind * (1 + behind * (0.5F + behind * 0.2F)));
    }
}

void tactics_start(Tactics *tactics, const Game *game, const Prospects *prospects, AimRule rule) {
    tactics->game = game;
    tactics->prospects = prospects;
    tactics->rule = rule;
    for (int seat = 0; seat < game->seats; seat++) {
        tactics->worth[seat] = worth_of(tactics, &prospects->seats[seat]);
        tactics->threat[seat] = 1;
    }
    if (rule == AIMS_LIKE_RACER)
        weigh_threats(tactics);
    tactics->threats = 0;
    for (int seat = 0; seat < game->seats; seat++)
        tactics->threats += tactics->threat[seat];
}

static inline Change *change_for(int seat, const Prospects *prospects, Change *change) {
    *change = (Change){seat, prospects->seats[seat]};
    return change;
}

static inline int find_changes(const Play *play, const Prospects *prospects, Change changes[2]) {
    const Draws *draws = &prospects->draws;
    if (play->receiver == NO_SEAT)
        return 0;
    if (!play->first) {
        prospect_receive(&change_for(play->receiver, prospects, changes)->prospect, draws, play->card);
        return 1;
    }
    Prospect *owner = &change_for(move_seat(play->first), prospects, changes)->prospect;
    prospect_lose(owner, draws, move_card(play->first));
    if (play->card == CARD_DISCARD)
        return 1;
    int taker_seat = play->second ? move_seat(play->second) : play->receiver;
    Prospect *taker = &change_for(taker_seat, prospects, changes + 1)->prospect;
    if (play->second) {
        prospect_lose(taker, draws, move_card(play->second));
        prospect_receive(owner, draws, move_card(play->second));
    }
    prospect_receive(taker, draws, move_card(play->first));
    return 2;
}

int play_changes(const Play *play, const Prospects *prospects, Change changes[2]) {
    return find_changes(play, prospects, changes);
}

/* What the play does for `judge`, against a weighted mean of its rivals. It is not divided by the sum of the
 * weights, so that whole points compare exactly. */
static inline float benefit(const Tactics *tactics, const Play *play, int judge) {
    Change changes[2];
    float own_weight = larger(1e-4F, tactics->threats - tactics->threat[judge]);
    float sum = 0;
    for (int index = find_changes(play, tactics->prospects, changes); index-- > 0;) {
        int seat = changes[index].seat;
        float gain = worth_of(tactics, &changes[index].prospect) - tactics->worth[seat];
        /* Each card that it is made to draw may be one to aim. */
        if (card_forces_draws(play->card))
            gain +=
                (play->card == CARD_FLIP_FOUR ? 2.5F : 1) * tactics->prospects->draws.aimed * WORTH_OF_AIMING;
        sum += gain * (seat == judge ? own_weight : -tactics->threat[seat]);
    }
    return sum;
}

/* The best play of those offered so far. */
typedef struct {
    Play play;
    float benefit;
} Choice;

static inline void offer(Choice *choice, const Tactics *tactics, Play play, int judge) {
    float value = tactics->rule == AIMS_AT_FIRST ? 0 : benefit(tactics, &play, judge);
    if (value > choice->benefit)
        *choice = (Choice){play, value};
}

/* The receiver's picks. `picked` is a Swap's first, if that has been made, or 0. */
static Play choose_picks(const Tactics *tactics, int receiver, Card card, Move picked) {
    Move picks[MAX_LEGAL];
    int count = vengeance_picks(tactics->game, receiver, card, picked, picks);
    Choice choice = {.benefit = -INFINITY};
    for (int one = 0; one < count; one++) {
        if (picked)
            offer(&choice, tactics, (Play){card, receiver, picked, picks[one]}, receiver);
        else if (card != CARD_SWAP)
            offer(&choice, tactics, (Play){card, receiver, picks[one], 0}, receiver);
        else
            for (int other = one + 1; other < count; other++)
                if (move_seat(picks[other]) != move_seat(picks[one]))
                    offer(&choice, tactics, (Play){card, receiver, picks[one], picks[other]}, receiver);
    }
    return choice.play;
}

/* `receivers` lists `seat` last, if at all, and at least one rival before it. */
static int leading_rival(const Game *game, int seat, const Move *receivers, int count) {
    int leader = receivers[0];
    for (int index = 1; index < count && receivers[index] != seat; index++)
        if (game_standing(game, receivers[index]) > game_standing(game, leader))
            leader = receivers[index];
    return leader;
}

/* Whether the rule takes the first receiver on offer without weighing the rest. A Swap or a Discard can do
 * nothing in another's hands that it cannot do in one's own. */
static bool takes_first(AimRule rule, int seat, Card card, int first) {
    if (rule == AIMS_AT_FIRST || card == CARD_BONUS)
        return true;
    return card_picks_cards(card) && (rule == AIMS_AT_LEADER || (first == seat && card != CARD_STEAL));
}

static Play play_for(const Tactics *tactics, int receiver, Card card) {
    return card_picks_cards(card) ? choose_picks(tactics, receiver, card, 0) : (Play){card, receiver, 0, 0};
}

Play tactics_play(const Tactics *tactics, int seat, Card card) {
    Move receivers[MAX_SEATS];
    int count = vengeance_receivers(tactics->game, seat, card, receivers);
    if (count == 0)
        return (Play){card, NO_SEAT, 0, 0};
    if (count == 1 || takes_first(tactics->rule, seat, card, receivers[0]))
        return play_for(tactics, receivers[0], card);
    if (tactics->rule == AIMS_AT_LEADER)
        return play_for(tactics, leading_rival(tactics->game, seat, receivers, count), card);
    Choice choice = {.benefit = -INFINITY};
    for (int index = 0; index < count; index++) {
        offer(&choice, tactics, play_for(tactics, receivers[index], card), seat);
        /* A Steal that pays is kept, which saves working out what each rival would do with it. */
        if (card == CARD_STEAL && choice.play.receiver == seat && choice.benefit > 0)
            break;
    }
    return choice.play;
}

Move tactics_aim(const Game *game, AimRule rule) {
    if (!game->picks_card) {
        Move legal[MAX_LEGAL];
        vengeance_legal(game, legal);
        if (takes_first(rule, game->actor, game->card, legal[0]))
            return legal[0];
    }
    Prospects prospects;
    Tactics tactics;
    prospects_of(&prospects, game);
    tactics_start(&tactics, game, &prospects, rule);
    if (!game->picks_card)
        return tactics_play(&tactics, game->actor, game->card).receiver;
    Play play = choose_picks(&tactics, game->actor, game->card, game->picked);
    return game->picked ? play.second : play.first;
}

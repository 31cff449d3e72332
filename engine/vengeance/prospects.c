#include "engine/vengeance/prospects.h"

/* How many average cards are counted with the pile. */
static const float AVERAGE_CARDS = 2;

/* Where one more card gains g points, drawing on for as long as it pays gains about g (1 + GROWTH g). */
static const float GROWTH = 0.16F;

static void find_draws(Draws *draws, const Game *game) {
    float per_card = 1 / ((float)game->deck.size + AVERAGE_CARDS);
    float per_copy = AVERAGE_CARDS / (float)game->rules.deck.size;
    *draws = (Draws){.is_brutal = game_is_brutal(game)};
    for (int card = 0; card < VENGEANCE_KINDS; card++)
        draws->chance[card] =
            ((float)game->deck.count[card] + (float)game->rules.deck.count[card] * per_copy) * per_card;
    draws->numbers = draws->chance[CARD_LUCKY_13];
    draws->step = 13 * draws->chance[CARD_LUCKY_13];
    for (int card = 1; card < PLAIN_KINDS; card++) {
        float chance = draws->risk[card] = draws->chance[card];
        draws->numbers += chance;
        draws->step += chance * (float)card;
        draws->twins += chance * larger(0, chance - per_card);
    }
    draws->risk[CARD_UNLUCKY_7] = draws->chance[7];
    draws->aimed = 1 - draws->numbers - draws->chance[CARD_ZERO] - draws->chance[CARD_UNLUCKY_7];
}

void prospects_of(Prospects *prospects, const Game *game) {
    const Draws *draws = &prospects->draws;
    find_draws(&prospects->draws, game);
    for (int seat = 0; seat < game->seats; seat++) {
        Prospect prospect = {.player = game->players[seat]};
        for (uint32_t held = hand_repeats(&prospect.player); held; held &= held - 1) {
            int number = __builtin_ctz(held);
            prospect.risk += draws->risk[number];
            prospect.step_lost += draws->risk[number] * (float)number;
        }
        prospects->seats[seat] = prospect;
    }
    for (const Pending *pending = game->pending; pending < game->pending + game->depth; pending++) {
        prospects->seats[pending->seat].owed += pending->draws;
        prospects->seats[pending->seat].must_stay |= pending->card == CARD_JUST_ONE_MORE;
    }
}

static inline float halving(const Player *player) {
    return player_holds(player, CARD_HALF) ? 0.5F : 1;
}

static inline float points_if_busted(const Player *player, const Draws *draws) {
    return draws->is_brutal ? -(float)player->modifier_sum : 0;
}

static inline float floored(float balance, const Draws *draws) {
    return draws->is_brutal ? balance : larger(0, balance);
}

/* It leaves out the floor at 0, and the Zero in the hand, since further cards may make up for either. */
float prospect_gain(const Prospect *prospect, const Draws *draws) {
    const Player *player = &prospect->player;
    float points = floored((float)hand_balance(player), draws);
    float bonus = player->number_count == FLIP7_NUMBERS - 1 ? FLIP7_BONUS : 0;
    return halving(player) * (draws->step - prospect->step_lost) + bonus * (draws->numbers - prospect->risk) -
           prospect->risk * (points - points_if_busted(player, draws)) +
           draws->chance[CARD_ZERO] * (bonus > 0 ? bonus : -0.6F * points) +
           draws->chance[CARD_UNLUCKY_7] * (7 - points);
}

/* The chance to live through so many draws, where each adds `twins` to the risk of the next. */
static float survival(float risk, float twins, int draws) {
    float alive = 1;
    for (; draws > 0; draws--) {
        alive *= larger(0, 1 - risk);
        risk += twins;
    }
    return alive;
}

static float outlook_after_owed(const Prospect *prospect, const Draws *draws) {
    const Player *player = &prospect->player;
    int room = FLIP7_NUMBERS - player->number_count;
    int count = prospect->owed < room ? prospect->owed : room;
    float fresh = (draws->numbers - prospect->risk) / (1.001F - prospect->risk);
    float step = halving(player) * (draws->step - prospect->step_lost) / (1.001F - prospect->risk);
    float flips7 = prospect->owed < room ? 0 : prospect->owed > room ? 0.9F : survival(1 - fresh, 0, room);
    float points = floored((float)hand_balance(player) + (float)count * step, draws);
    if (player_holds(player, CARD_ZERO))
        points *= flips7;
    else if (prospect_plays_on(prospect) && prospect->owed < FLIP_FOUR_DRAWS)
        points += larger(0, prospect_gain(prospect, draws) - 2.5F * (float)count);
    float alive = survival(prospect->risk + draws->chance[CARD_ZERO], draws->twins, count);
    return alive * (points + flips7 * FLIP7_BONUS) + (1 - alive) * points_if_busted(player, draws);
}

/* It draws until it flips 7 or busts, unless a card takes the Zero away first. */
static float outlook_with_zero(const Prospect *prospect, const Draws *draws) {
    const Player *player = &prospect->player;
    int room = FLIP7_NUMBERS - player->number_count;
    float per_number = 1 / (draws->numbers + 0.001F);
    float alive = survival(prospect->risk * per_number, draws->twins * per_number * per_number, room);
    float balance = (float)hand_balance(player);
    float points = floored(balance + 8 * halving(player) * (float)room, draws) + FLIP7_BONUS;
    return alive * points +
           (1 - alive) * (points_if_busted(player, draws) + 0.5F * (float)room + 0.05F * balance);
}

float prospect_outlook(const Prospect *prospect, const Draws *draws) {
    const Player *player = &prospect->player;
    bool plays_on = prospect_plays_on(prospect);
    if (player->status == STATUS_BUSTED || player->number_count == FLIP7_NUMBERS ||
        (!plays_on && prospect->owed == 0))
        return (float)hand_points(player, draws->is_brutal);
    if (plays_on && player_holds(player, CARD_ZERO))
        return outlook_with_zero(prospect, draws);
    if (prospect->owed > 0)
        return outlook_after_owed(prospect, draws);
    float gain = larger(0, prospect_gain(prospect, draws));
    float hope = gain * (1 + GROWTH * gain / halving(player));
    float balance = (float)hand_balance(player);
    /* A hand that is below 0 has nothing to lose, so it draws on for longer. */
    return draws->is_brutal ? balance + hope : larger(balance + hope, 0.35F * hope);
}

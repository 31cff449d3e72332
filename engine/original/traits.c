/* Each loop here runs over the kinds of card without a branch, so that the compiler puts it in vectors. */
#include "engine/original/traits.h"

#include "engine/model/squash.h"
#include "engine/original/odds.h"

#include <string.h>

/* CARD_KINDS and CARD_NUMBERS, rounded up to whole vectors. */
enum { COLUMNS_USED = 24, NUMBER_COLUMNS = 16 };

typedef float Column[COLUMNS_USED];
typedef float Rows[MOST_TRAITS][TRAIT_COLUMNS];

/* The actor's hand after each card. */
typedef struct {
    Column lives, added;
    Column risk, loss; /* Of one card more. */
    Column stops;      /* By points. */
} Hands;

static const int BIT[COLUMNS_USED] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096};
static const Column IS_NUMBER = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
static const Column NUMBER = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
static const Column PLUS = {[CARD_PLUS_2] = 2, 4, 6, 8, 10};
static const Column IS_X2 = {[CARD_X2] = 1};

static const float FIXED_TRAITS[EARLY_TRAITS][TRAIT_COLUMNS] = {
    [TRAIT_ANY] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1},
    [TRAIT_MODIFIER] = {[CARD_PLUS_2] = 1, 1, 1, 1, 1, 1},
    [TRAIT_FREEZE] = {[CARD_FREEZE] = 1},
    [TRAIT_FLIP_THREE] = {[CARD_FLIP_THREE] = 1},
    [TRAIT_SECOND_CHANCE] = {[CARD_SECOND_CHANCE] = 1},
};

static void describe_hands(const Game *game, const Habits *habits, Hands *restrict hands, Rows traits) {
    const Player *player = &game->players[game->actor];
    PileSums pile = odds_pile_sums(&game->deck);
    HandSums sums = odds_hand_sums(&game->deck, &pile, player);
    Column is_held = {0};
    Column copies = {0};
    int held = (int)player_numbers(player);
    for (int card = 0; card < NUMBER_COLUMNS; card++) {
        is_held[card] = held & BIT[card] ? 1 : 0;
        copies[card] = IS_NUMBER[card] * (float)(game->deck.count[card] - 1);
    }
    float safe = player_holds(player, CARD_SECOND_CHANCE);
    float factor = player_holds(player, CARD_X2) ? 2 : 1;
    float bonus = player->number_count == FLIP7_NUMBERS - 1 ? FLIP7_BONUS : 0;
    float points = (float)player_points(player);
    float number_sum = player->number_sum;
    float repeats = (float)sums.repeats;
    float on_offer = (float)sums.gain + (1 - safe) * repeats * points;
    float per_card = 1 / larger(8, (float)game->deck.size - 1);
    Threshold threshold = habits_points_threshold(habits);
    for (int card = 0; card < COLUMNS_USED; card++) {
        float fresh = IS_NUMBER[card] - is_held[card];
        float lives = 1 - is_held[card] * (1 - safe);
        float added = fresh * (factor * NUMBER[card] + bonus) + PLUS[card] + IS_X2[card] * number_sum;
        float exposed = 1 - safe * (1 - is_held[card]);
        float risk = lives * exposed * (repeats + fresh * copies[card]) * per_card;
        float loss = risk * (points + added) - (on_offer - (copies[card] + 1) * added) * per_card;
        float stops = lives * soft_step(points + added - threshold.at, threshold.doubt);
        hands->lives[card] = lives;
        hands->added[card] = added;
        hands->risk[card] = risk;
        hands->loss[card] = loss;
        hands->stops[card] = stops;
        traits[TRAIT_BUSTS][card] = 1 - lives;
        traits[TRAIT_IS_SAVED][card] = is_held[card] * safe;
        traits[TRAIT_POINTS][card] = added * 0.1F;
        traits[TRAIT_GAIN_LEFT][card] = (0.1F * lives) * (fabsf(loss) - loss);
        traits[TRAIT_LOSS_LEFT][card] = 0.1F * (lives - stops) * (fabsf(loss) + loss);
    }
}

static void describe_race(const Game *game, const Habits *habits, const Hands *restrict hands, Rows traits) {
    int rival = 0;
    for (int seat = 0; seat < game->seats; seat++) {
        int standing = game->players[seat].total + player_points(&game->players[seat]);
        rival = seat != game->actor && standing > rival ? standing : rival;
    }
    const Player *player = &game->players[game->actor];
    int standing = player->total + player_points(player);
    float to_target = (float)(game->rules.target - standing);
    float to_lead = (float)(rival - standing);
    float is_last_number = (float)(player->number_count == FLIP7_NUMBERS - 1);
    Threshold threshold = habits_loss_threshold(habits);
    for (int card = 0; card < COLUMNS_USED; card++) {
        float lives = hands->lives[card];
        float margin = hands->added[card] - to_lead;
        float reaches = hands->added[card] >= to_target ? lives : 0;
        float leads = lives * soft_step(margin, 0.01F);
        traits[TRAIT_STOPS_BY_POINTS][card] = hands->stops[card];
        traits[TRAIT_STOPS_BY_LOSS][card] =
            lives * soft_step(hands->loss[card] - threshold.at, threshold.doubt);
        traits[TRAIT_RISK][card] = 3 * hands->risk[card];
        traits[TRAIT_REACHES_TARGET][card] = reaches;
        traits[TRAIT_LEADS][card] = leads;
        traits[TRAIT_LEADS_AT_TARGET][card] = leads * reaches;
        traits[TRAIT_MARGIN][card] = lives * squash(margin, 8);
        traits[TRAIT_FINAL_MARGIN][card] = reaches * squash(margin, 8);
        traits[TRAIT_STOPS_IN_TIME][card] = leads * reaches * hands->stops[card];
        traits[TRAIT_FLIPS_7][card] =
            is_last_number * IS_NUMBER[card] * (lives - traits[TRAIT_IS_SAVED][card]);
    }
}

static void describe_sparing(const Game *game, Traits *traits) {
    float sparing = 10 / ((float)game->deck.size + 4);
    for (int seat = 0; seat < game->seats; seat++) {
        bool is_spared = seat != game->actor && game_is_active(game, seat);
        int held = is_spared ? (int)player_numbers(&game->players[seat]) : 0;
        for (int card = 0; card < COLUMNS_USED; card++)
            traits->own[seat][0][card] = held & BIT[card] ? sparing : 0;
    }
}

static void write_traits(const Game *game, const Habits *habits, Stage stage, Traits *traits) {
    traits->shared_count = stage == STAGE_LATE ? LATE_TRAITS : EARLY_TRAITS;
    traits->first_own = TRAIT_SPARES;
    traits->own_count = 1;
    describe_sparing(game, traits);
    memcpy(traits->shared, FIXED_TRAITS, sizeof FIXED_TRAITS);
    if (stage == STAGE_LATE)
        memset(traits->shared[EARLY_TRAITS], 0, (LATE_TRAITS - EARLY_TRAITS) * sizeof *traits->shared);
    if (!game_is_active(game, game->actor))
        return;
    Hands hands;
    describe_hands(game, habits, &hands, traits->shared);
    if (stage == STAGE_LATE)
        describe_race(game, habits, &hands, traits->shared);
}

WIDE_COPY static void write_traits_wide(const Game *game, const Habits *habits, Stage stage, Traits *traits) {
    write_traits(game, habits, stage, traits);
}

void traits_write(const Game *game, const Habits *habits, Stage stage, Traits *traits) {
    (matrix_widest_vectors() >= VECTORS_AVX2 ? write_traits_wide : write_traits)(game, habits, stage, traits);
}

#include "python/native/observation.h"

#include "engine/original/odds.h"

#include <stddef.h>
#include <string.h>

/* Scores count in hundreds, and small counts in tens. */
static const float HUNDREDTH = 0.01F;
static const float TENTH = 0.1F;
static const float PER_SEAT = 1.0F / MAX_SEATS;

/* Hidden from the compiler, whose own version for a known size is slower than the C library's. */
static void *(*const volatile clear)(void *, int, size_t) = memset;

static inline int places_after(const Game *game, int viewer, int seat) {
    return seat - viewer + (seat < viewer ? game->seats : 0);
}

static inline void write_pile(const Pile *restrict pile, float unit, float *restrict out) {
    for (int card = 0; card < CARD_KINDS; card++)
        out[card] = (float)pile->count[card] * unit;
}

static void write_pending(const Game *game, int viewer, PendingView *out) {
    for (int level = game->depth - 1; level >= 0; level--, out++) {
        const Pending *pending = &game->pending[level];
        out->seat = (float)(places_after(game, viewer, pending->seat) + 1) * PER_SEAT;
        out->draws = (float)pending->draws / FLIP_THREE_DRAWS;
        for (int index = 0; index < pending->held; index++)
            out->cards[index] = (float)(pending->cards[index] - CARD_FREEZE + 1) / 3;
    }
}

static void write_table(const Game *game, int viewer, float per_card, Observation *out) {
    if (game_asks(game)) {
        out->asked[game->need == NEED_TURN ? 0 : 1 + game->card - CARD_FREEZE] = 1;
        out->mover = (float)places_after(game, viewer, game->actor) * PER_SEAT;
        out->turn = (float)places_after(game, viewer, game->turn) * PER_SEAT;
        out->dealing = (float)(game->phase == PHASE_DEAL);
    }
    out->round = (float)game->round * TENTH;
    out->seat_count = (float)game->seats * PER_SEAT;
    out->revised = (float)(game->rules.set == RULES_REVISED);
    out->target = (float)game->rules.target * HUNDREDTH;
    out->deck_size = (float)game->deck.size * HUNDREDTH;
    for (uint32_t held = game->players[viewer].hand & ((1U << CARD_X2) - 1); held; held &= held - 1)
        out->hand[__builtin_ctz(held)] = 1;
    write_pile(&game->deck, per_card, out->deck);
    write_pile(&game->discard, TENTH, out->discard);
    write_pile(&game->spent, TENTH, out->spent);
    write_pending(game, viewer, out->pending);
}

/* The two highest standings among the seats that can win. A standing is the total if the round ended now. */
typedef struct {
    int first, second;
} Leaders;

static Leaders find_leaders(const Game *game) {
    Leaders leaders = {0, 0};
    for (int seat = 0; seat < game->seats; seat++) {
        const Player *player = &game->players[seat];
        int standing = game_has_forfeited(game, seat) ? 0 : player->total + player_points(player);
        int beaten = standing < leaders.first ? standing : leaders.first;
        leaders.second = beaten > leaders.second ? beaten : leaders.second;
        leaders.first = standing > leaders.first ? standing : leaders.first;
    }
    return leaders;
}

/* Seats are most of the work, so their entries are converted four at a time. */
typedef int32_t FourWholes __attribute__((vector_size(16)));
typedef float FourFloats __attribute__((vector_size(16)));

static inline void put_four(SeatView *out, size_t offset, FourWholes values, FourFloats units) {
    FourFloats scaled = __builtin_convertvector(values, FourFloats) * units;
    memcpy((char *)out + offset, &scaled, sizeof scaled);
}

static void write_seat(const Game *game, int seat, Leaders leaders, SeatView *out) {
    static const float flag[2] = {0, 1};
    static const float status_flags[STATUS_KINDS][3] = {
        [STATUS_ACTIVE] = {1, 0, 0}, [STATUS_FROZEN] = {0, 1, 0}, [STATUS_BUSTED] = {0, 0, 1}};
    const Player player = game->players[seat];
    int points = player_points(&player);
    int standing = player.total + points;
    int is_first = (standing == leaders.first) & !game_has_forfeited(game, seat);
    int lead = standing - leaders.first + is_first * (leaders.first - leaders.second);
    int hand = (int)player.hand;
    out->present = 1;
    out->dealer = flag[seat == game->dealer];
    memcpy((char *)out + offsetof(SeatView, active), status_flags[player.status], sizeof status_flags[0]);
    out->forfeited = flag[game_has_forfeited(game, seat)];
    put_four(out, offsetof(SeatView, total),
             (FourWholes){player.total, points, game->rules.target - standing, lead},
             (FourFloats){HUNDREDTH, HUNDREDTH, HUNDREDTH, HUNDREDTH});
    /* The hand's bits for its numbers, plus cards, x2 and Second Chance, each scaled to at most 1. */
    put_four(out, offsetof(SeatView, numbers),
             hand & (FourWholes){(1 << CARD_PLUS_2) - 1, (1 << CARD_X2) - (1 << CARD_PLUS_2), 1 << CARD_X2,
                                 1 << CARD_SECOND_CHANCE},
             1 / (FourFloats){1 << CARD_PLUS_2, 1 << CARD_X2, 1 << CARD_X2, 1 << CARD_SECOND_CHANCE});
    out->number_count = (float)player.number_count * TENTH;
}

static void write_odds(const Game *game, int viewer, float per_card, SeatView *seats) {
    PileSums pile = odds_pile_sums(&game->deck);
    for (uint32_t active = game_asks(game) ? game->active : 0; active; active &= active - 1) {
        int seat = __builtin_ctz(active);
        const Player *player = &game->players[seat];
        HandSums hand = odds_hand_sums(&game->deck, &pile, player);
        SeatView *out = &seats[places_after(game, viewer, seat)];
        out->bust_chance = (float)(hand.repeats * !player_holds(player, CARD_SECOND_CHANCE)) * per_card;
        out->gain = (float)hand.gain * per_card * TENTH;
    }
}

static void write_mask(const Game *game, int viewer, Mask *mask) {
    memset(mask, 0, sizeof *mask);
    if (game->need == NEED_NOTHING) {
        mask->allows[ACTION_STAY] = 1;
    } else if (viewer == game->actor && game->need == NEED_TURN) {
        mask->allows[ACTION_STAY] = mask->allows[ACTION_HIT] = 1;
    } else if (viewer == game->actor) {
        Move legal[MAX_SEATS];
        for (int count = game_legal(game, legal); count > 0; count--)
            mask->allows[action_from_move(game, legal[count - 1])] = 1;
    }
}

void observation_write(const Game *game, int viewer, Observation *observation, Mask *mask) {
    float per_card = game->deck.size ? 1 / (float)game->deck.size : 0;
    Leaders leaders = find_leaders(game);
    clear(observation, 0, sizeof *observation);
    write_table(game, viewer, per_card, observation);
    for (int seat = 0; seat < game->seats; seat++)
        write_seat(game, seat, leaders, &observation->seats[places_after(game, viewer, seat)]);
    write_odds(game, viewer, per_card, observation->seats);
    write_mask(game, viewer, mask);
}

Move move_from_action(const Game *game, int64_t action) {
    if (action < 0 || action >= ACTION_AIM + game->seats)
        return MOVE_NONE;
    Move move = action == ACTION_HIT ? MOVE_HIT : MOVE_STAY;
    if (action >= ACTION_AIM)
        move = (game->actor + (int)action - ACTION_AIM) % game->seats;
    return game_is_legal(game, move) ? move : MOVE_NONE;
}

int action_from_move(const Game *game, Move move) {
    if (move == MOVE_STAY || move == MOVE_HIT)
        return move == MOVE_HIT ? ACTION_HIT : ACTION_STAY;
    return ACTION_AIM + places_after(game, game->actor, move);
}

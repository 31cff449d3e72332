/* A memoised recursion over hands. Which repeats a Second Chance has removed from the pile does not matter,
 * only how many: every card of a number in hand is the same bust. That cuts the states tenfold. */
#include "engine/original/solo.h"

#include <stdlib.h>

enum { NUMBER_SETS = 1 << (CARD_NUMBERS - 1), MODIFIER_SETS = 1 << (CARD_X2 - CARD_PLUS_2 + 1) };
enum { SPARE_COUNTS = 4, MEMO_SIZE = SPARE_COUNTS * SPARE_COUNTS * 2 * NUMBER_SETS * MODIFIER_SETS };
_Static_assert(MEMO_SIZE * sizeof(double) == (size_t)SOLO_MOST_MEGABYTES << 20, "the bound is as promised");

typedef struct {
    Player player;
    int size;    /* Of the pile. */
    int repeats; /* Cards in the pile that repeat a number in hand. */
    int spares;  /* Second Chances in the pile. */
    int saves;   /* Second Chances used so far. */
} State;

typedef struct {
    const Pile *pile;
    uint32_t offered; /* A bit for each number and modifier in the pile. */
    double *memo;     /* 0 until solved. Most of it is never touched. */
    int states;
} Solver;

static size_t memo_index(const State *state) {
    /* A hand has at most six numbers. One that holds a 12 takes its complement's place, which has seven. */
    size_t numbers = player_numbers(&state->player);
    numbers = (numbers >= NUMBER_SETS ? ~numbers : numbers) % NUMBER_SETS;
    size_t modifiers = (state->player.hand >> CARD_PLUS_2) % MODIFIER_SETS;
    size_t chances = ((size_t)state->spares * SPARE_COUNTS + (size_t)state->saves) * 2 +
                     player_holds(&state->player, CARD_SECOND_CHANCE);
    return (chances * NUMBER_SETS + numbers) * MODIFIER_SETS + modifiers;
}

static double value_of_hit(Solver *solver, const State *state);

static inline double best_value(Solver *solver, const State *state) {
    double stay = player_points(&state->player);
    if (state->player.number_count == FLIP7_NUMBERS || state->size == 0)
        return stay;
    double *best = &solver->memo[memo_index(state)];
    if (*best == 0) {
        double hit = value_of_hit(solver, state);
        *best = hit > stay ? hit : stay;
        solver->states++;
    }
    return *best;
}

static double value_of_hit(Solver *solver, const State *state) {
    State drawn = *state;
    drawn.size--;
    double sum = 0;
    for (uint32_t fresh = solver->offered & ~state->player.hand; fresh; fresh &= fresh - 1) {
        Card card = (Card)__builtin_ctz(fresh);
        State next = drawn;
        player_take(&next.player, card);
        next.repeats += solver->pile->count[card] - 1;
        sum += solver->pile->count[card] * best_value(solver, &next);
    }
    if (state->spares > 0) {
        State next = drawn;
        next.player.hand |= 1U << CARD_SECOND_CHANCE;
        next.spares--;
        sum += state->spares * best_value(solver, &next);
    }
    if (state->repeats > 0 && player_holds(&state->player, CARD_SECOND_CHANCE)) {
        State next = drawn;
        next.player.hand &= ~(1U << CARD_SECOND_CHANCE);
        next.repeats--;
        next.saves++;
        sum += state->repeats * best_value(solver, &next);
    }
    return sum / state->size;
}

static bool is_possible(const Player *player, const Pile *pile) {
    for (Card card = 0; card < CARD_KINDS; card++)
        if (pile->count[card] + player_holds(player, card) > FULL_DECK.count[card])
            return false;
    return player->status != STATUS_BUSTED && player->number_count < FLIP7_NUMBERS;
}

SoloStatus solo_solve(const Player *player, const Pile *pile, Solo *solo) {
    if (!is_possible(player, pile))
        return SOLO_IMPOSSIBLE;
    Solver solver = {.pile = pile, .memo = calloc(MEMO_SIZE, sizeof(double))};
    if (!solver.memo)
        return SOLO_NO_MEMORY;
    State state = {.player = *player, .spares = pile->count[CARD_SECOND_CHANCE]};
    state.size = state.spares;
    for (Card card = 0; card <= CARD_X2; card++) {
        solver.offered |= (uint32_t)(pile->count[card] > 0) << card;
        state.size += pile->count[card];
        state.repeats += player_holds(player, card) * pile->count[card];
    }
    solo->stay = player_points(player);
    solo->hit = state.size > 0 ? value_of_hit(&solver, &state) : solo->stay;
    solo->states = solver.states;
    free(solver.memo);
    return SOLO_SOLVED;
}

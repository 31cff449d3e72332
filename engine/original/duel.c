/* Expectimax on bounds, by iterative deepening. A line is followed while its `weight`, which is in proportion
 * to its chance, is at least 1, and counts as anything from a loss to a win beyond that. Each pass raises the
 * root's weight. Of two moves, only the one with the better best case is followed. */
#include "engine/original/duel.h"

#include "engine/model/game_hash.h"

#include <stdlib.h>

enum { FIRST_WEIGHT = 64, WEIGHT_STEP = 3, MOST_PASSES = 60 };

/* Bounds here are for the seat that acts. A draw uses only the first of each pair. */
typedef struct {
    uint64_t key;
    float low[2], high[2];
    float weight;   /* The most that it has been searched with. */
    uint32_t solve; /* The slot is free unless this is the present one. */
} State;

struct DuelSolver {
    uint32_t solve;
    int count, most;
    int32_t round;
    double next_round[2]; /* By seat. */
    size_t slot_mask;
    State states[];
};

/* How a position was reached. */
typedef struct {
    double weight;
    uint8_t draws[2]; /* By seat. */
    uint8_t shuffles;
} Line;

static Bounds search(DuelSolver *solver, Game *game, Line line, int seat);

static int standing_of(const Player *player) {
    return player->total + player_points(player);
}

/* The actor's chance if the round ends on these totals. */
static double ending(const DuelSolver *solver, const Game *game, int own, int rivals) {
    if (own == rivals || (own < game->rules.target && rivals < game->rules.target))
        return solver->next_round[game->actor];
    return own > rivals;
}

/* Half of a Game is seats that a duel never uses. The third is copied since the hash reads whole words. */
static inline void copy_duel(Game *to, const Game *from) {
    memcpy(to, from, offsetof(Game, players) + 3 * sizeof(Player));
}

/* Sets of cards have a bit for each kind. */
enum { NUMBERS = (1 << CARD_NUMBERS) - 1, PLUSES = ((1 << PLUS_KINDS) - 1) << CARD_PLUS_2 };

static inline uint32_t kinds_from(int first) {
    return first <= 0 ? ~0U : first < CARD_KINDS ? ~0U << first : 0;
}

static inline uint32_t numbers_adding_over(const Player *player, int points) {
    return NUMBERS & kinds_from(points < 0 ? 0 : (points >> player_holds(player, CARD_X2)) + 1);
}

static inline uint32_t modifiers_adding_over(const Player *player, int points) {
    return (PLUSES & kinds_from(CARD_PLUS_2 + points / 2)) | (uint32_t)(player->number_sum > points)
                                                                 << CARD_X2;
}

/* Cards that plainly win or lose the game for the seat that draws. This only saves playing them. */
typedef struct {
    uint32_t wins, losses;
} Decisive;

static inline Decisive decisive_cards(const Game *game) {
    const Player *own = &game->players[game->actor];
    const Player *rival = &game->players[!game->actor];
    Decisive cards = {0, 0};
    if (own->status == STATUS_BUSTED || game->phase == PHASE_DEAL)
        return cards;
    int rivals = standing_of(rival);
    int behind = rivals - standing_of(own);
    bool is_alone = rival->status != STATUS_ACTIVE;
    bool is_shielded = player_holds(own, CARD_SECOND_CHANCE);
    bool is_last_draw =
        game->depth == 0 || (game->depth == 1 && game->pending[0].draws == 1 && game->pending[0].held == 0);
    if (own->number_count == FLIP7_NUMBERS - 1)
        cards.wins = numbers_adding_over(own, behind - FLIP7_BONUS);
    if (is_alone && is_last_draw)
        cards.wins |= numbers_adding_over(own, behind) | modifiers_adding_over(own, behind);
    cards.wins &= ~own->hand;
    if (is_alone && is_last_draw && behind < 0)
        cards.wins |= 1U << CARD_SECOND_CHANCE | (is_shielded ? NUMBERS : 0);
    if (is_last_draw && behind < 0 && own->hand)
        cards.wins |= 1U << CARD_FREEZE;
    if (is_last_draw && behind > 0 && is_alone)
        cards.losses = 1U << CARD_FREEZE;
    bool bust_loses =
        rivals > own->total && rivals >= game->rules.target && (is_alone || (is_last_draw && rival->hand));
    if (bust_loses && !is_shielded)
        cards.losses |= player_numbers(own);
    return cards;
}

static inline int copies_of(const Pile *pile, uint32_t cards) {
    int copies = 0;
    for (; cards; cards &= cards - 1)
        copies += pile->count[__builtin_ctz(cards)];
    return copies;
}

static Bounds search_draw(DuelSolver *solver, const Game *game, Line line) {
    Decisive cards = decisive_cards(game);
    Bounds sum = {copies_of(&game->deck, cards.wins), game->deck.size - copies_of(&game->deck, cards.losses)};
    uint32_t open = line.weight >= 1 ? ~(cards.wins | cards.losses | ~0U << CARD_KINDS) : 0;
    /* A seat's cards lead to the same state in any order, so a state is likelier than any one line to it. */
    double per_copy = line.weight * (1 + 0.5 * line.draws[game->actor]++) / game->deck.size;
    line.shuffles += game->deck.size == 1;
    for (; open; open &= open - 1) {
        Card card = (Card)__builtin_ctz(open);
        int copies = game->deck.count[card];
        if (copies == 0)
            continue;
        Game drawn;
        copy_duel(&drawn, game);
        drawn.need = NEED_CARD; /* All that a hit changes. */
        game_draw(&drawn, card, NULL);
        line.weight = per_copy * copies;
        Bounds bounds = search(solver, &drawn, line, game->actor);
        sum.low += copies * bounds.low;
        sum.high -= copies * (1 - bounds.high);
    }
    return (Bounds){sum.low / game->deck.size, sum.high / game->deck.size};
}

static Bounds search_move(DuelSolver *solver, const Game *game, Line line, Move move) {
    if (move == MOVE_HIT)
        return search_draw(solver, game, line);
    int own = standing_of(&game->players[game->actor]);
    int rivals = standing_of(&game->players[!game->actor]);
    if (move == MOVE_STAY && !game_is_active(game, !game->actor))
        return (Bounds){ending(solver, game, own, rivals), ending(solver, game, own, rivals)};
    Game moved;
    copy_duel(&moved, game);
    game_move(&moved, move, NULL);
    return search(solver, &moved, line, game->actor);
}

/* To the last seat in the round all its repeats are alike, so they become copies of one card. */
static void merge_repeats(Game *game) {
    unsigned numbers = player_numbers(&game->players[__builtin_ctz(game->active)]);
    Pile *piles[] = {&game->deck, &game->discard};
    for (unsigned rest = numbers & (numbers - 1); rest; rest &= rest - 1)
        for (int pile = 0; pile < 2; pile++) {
            piles[pile]->count[__builtin_ctz(numbers)] += piles[pile]->count[__builtin_ctz(rest)];
            piles[pile]->count[__builtin_ctz(rest)] = 0;
        }
}

/* NULL if it is new and the memory is full. */
static State *find_state(DuelSolver *solver, Game *game, Line line, const State *glance) {
    if (game->active == 1 || game->active == 2)
        merge_repeats(game);
    uint64_t key = game_hash(game, line.shuffles);
    size_t slot = key & solver->slot_mask;
    for (; solver->states[slot].solve == solver->solve; slot = (slot + 1) & solver->slot_mask)
        if (solver->states[slot].key == key)
            return &solver->states[slot];
    if (solver->count == solver->most)
        return NULL;
    solver->count++;
    solver->states[slot] = *glance;
    solver->states[slot].key = key;
    solver->states[slot].solve = solver->solve;
    return &solver->states[slot];
}

static inline float higher(float one, float other) {
    return one > other ? one : other;
}

static inline Bounds best_of(const State *state) {
    return (Bounds){higher(state->low[0], state->low[1]), higher(state->high[0], state->high[1])};
}

static void narrow(State *state, int index, Bounds bounds) {
    state->low[index] = higher(state->low[index], (float)bounds.low);
    state->high[index] = -higher(-state->high[index], (float)-bounds.high);
}

static void improve(DuelSolver *solver, const Game *game, Line line, State *state) {
    if (game->need == NEED_CARD) {
        if (state->low[0] < state->high[0])
            narrow(state, 0, search_draw(solver, game, line));
        return;
    }
    Move legal[MAX_LEGAL];
    game_legal(game, legal);
    int first = state->high[1] > state->high[0];
    if (state->low[first] < state->high[first])
        narrow(state, first, search_move(solver, game, line, legal[first]));
    if (state->high[!first] > state->high[first] && state->low[!first] < state->high[!first])
        narrow(state, !first, search_move(solver, game, line, legal[!first]));
}

/* The seat's chance. It may change `game` into one that is worth the same. */
static Bounds search(DuelSolver *solver, Game *game, Line line, int seat) {
    if (game->need == NEED_NOTHING)
        return game_winner(game) == seat ? (Bounds){1, 1} : (Bounds){0, 0};
    if (game->round != solver->round)
        return (Bounds){solver->next_round[seat], solver->next_round[seat]};
    /* Only a pile of a few cards is shuffled twice in a round, and then play may go round in circles. */
    if (line.shuffles > 1)
        return (Bounds){0, 1};
    /* A glance, at no weight, often leaves too little doubt to be worth a slot. */
    State glance = {.high = {1, (float)(game->need != NEED_CARD)}};
    improve(solver, game, (Line){.shuffles = line.shuffles}, &glance);
    Bounds best = best_of(&glance);
    State *state = line.weight * (best.high - best.low) >= 1 ? find_state(solver, game, line, &glance) : NULL;
    if (state && line.weight > 2 * state->weight) {
        improve(solver, game, line, state);
        state->weight = (float)line.weight;
    }
    best = state ? best_of(state) : best;
    return seat == game->actor ? best : (Bounds){1 - best.high, 1 - best.low};
}

DuelSolver *duel_solver_new(int most_states) {
    size_t slots = 2;
    while (slots * 3 < (size_t)most_states * 4)
        slots *= 2;
    DuelSolver *solver = calloc(1, sizeof(DuelSolver) + slots * sizeof(State));
    if (solver) {
        solver->most = most_states;
        solver->slot_mask = slots - 1;
    }
    return solver;
}

bool duel_is_in_last_round(const Game *game) {
    if (game_edition(game) != &ORIGINAL || game->seats != 2 || game->forfeited || !game_asks(game))
        return false;
    uint32_t at_target = 0;
    for (int seat = 0; seat < 2; seat++)
        at_target |= (uint32_t)(game_standing(game, seat) >= game->rules.target) << seat;
    return at_target == 3 || (at_target & ~game->active);
}

bool duel_solve(DuelSolver *solver, const Game *game, double next_round, double tolerance, Bounds after[2]) {
    solver->solve++;
    solver->count = 0;
    solver->round = game->round;
    solver->next_round[game->actor] = next_round;
    solver->next_round[!game->actor] = 1 - next_round;
    Move legal[MAX_LEGAL];
    game_legal(game, legal);
    State root = {.high = {1, 1}};
    bool is_solved = false;
    Line line = {.weight = FIRST_WEIGHT};
    for (int pass = 0; pass < MOST_PASSES && !is_solved && solver->count < solver->most; pass++) {
        is_solved = true;
        for (int index = 0; index < 2; index++) {
            if (root.high[index] - root.low[index] > tolerance)
                narrow(&root, index, search_move(solver, game, line, legal[index]));
            after[index] = (Bounds){root.low[index], root.high[index]};
            is_solved &= root.high[index] - root.low[index] <= tolerance;
        }
        line.weight *= WEIGHT_STEP;
    }
    return is_solved;
}

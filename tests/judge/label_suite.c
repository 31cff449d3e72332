/* Writes a suite of test positions, the plainest first:  label_suite EDITION THEME
 *
 * They come from the second half of games between champions. The judge picks out those where a rule-of-thumb
 * bot, drawn at random, goes wrong. In the endgame that bot is often the champion.
 * The solver or rollouts then label them, and only sure answers are kept.
 */
#include "bots/trainer/style.h"
#include "engine/game/parts.h"
#include "engine/game/question.h"
#include "engine/model/judge.h"
#include "engine/model/rollout.h"
#include "engine/original/duel.h"
#include "tests/judge/decisions.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { POSITIONS = 40, MOST_MOVES = 8, TRIALS = 48, SOLVER_STATES = 100000 };
static const double LEAST_COST = 0.007, SOLVER_TOLERANCE = 0.001;

/* A gap is sure at this many 95% margins, which is three standard errors. */
static const double SURE_MARGINS = 1.5;

typedef enum { COUNTING, ENDGAME, AIMING, PICKING, NO_THEME } Theme;
static const char *const THEME_NAMES[NO_THEME] = {"counting", "endgame", "aiming", "picking"};

typedef struct {
    Game game;
    int count;
    Move moves[MAX_LEGAL];
    double costs[MAX_LEGAL];
} Labelled;

/* Whether the champion would move otherwise if it did not know the discards. */
static bool needs_counting(const Game *game, const Advice *advice) {
    Game forgotten = *game;
    for (Card card = 0; card < MAX_KINDS; card++)
        pile_set(&forgotten.deck, card, game->deck.count[card] + game->discard.count[card]);
    forgotten.discard = (Pile){0};
    Advice blind;
    advice_for(&forgotten, &blind);
    return blind.best != advice->best;
}

static Theme theme_of(const Game *game, const Advice *advice) {
    int highest = 0;
    for (int seat = 0; seat < game->seats; seat++)
        highest = game_standing(game, seat) > highest ? game_standing(game, seat) : highest;
    if (2 * highest < game->rules.target || advice->count > MOST_MOVES)
        return NO_THEME;
    if (game->need == NEED_TARGET)
        return game->picks_card ? PICKING : AIMING;
    return highest >= game->rules.target ? ENDGAME : needs_counting(game, advice) ? COUNTING : NO_THEME;
}

static bool label_by_solver(DuelSolver *solver, Labelled *position) {
    Bounds after[2];
    if (!duel_is_in_last_round(&position->game) ||
        !duel_solve(solver, &position->game, 0.5, SOLVER_TOLERANCE, after))
        return false;
    double lead = (after[0].low + after[0].high - after[1].low - after[1].high) / 2;
    position->costs[0] = fmax(0, -lead);
    position->costs[1] = fmax(0, lead);
    return fabs(lead) > SOLVER_TOLERANCE;
}

/* Each move must be surely behind the best, or have played out just like it. */
static bool label_by_rollouts(uint64_t seed, Labelled *position) {
    static Rollouts rollouts;
    rollouts = (Rollouts){.moves = position->count};
    for (int number = 0; number < TRIALS; number++) {
        Trial trial;
        rollout_trial(&position->game, seed, number, &trial);
        rollouts_add(&rollouts, &trial);
    }
    int best = 0;
    for (int move = 1; move < position->count; move++)
        best = rollouts.sums[move] > rollouts.sums[best] ? move : best;
    bool is_sure = true;
    for (int move = 0; move < position->count; move++) {
        position->costs[move] = fmin(1, rollouts_win(&rollouts, best) - rollouts_win(&rollouts, move));
        is_sure &= position->costs[move] >= SURE_MARGINS * rollouts_gap_margin(&rollouts, best, move);
    }
    return is_sure;
}

static bool try_position(const Decisions *games, Theme theme, DuelSolver *solver, Rng *rng,
                         Labelled *position) {
    const Game *game = &games->game;
    Style style;
    styles_pick(&style, 1, rng);
    int guess = game_legal_index(game, style_move(&style, game, (int64_t)(rng_next(rng) >> 1)));
    /* Only in the endgame does the champion itself go far wrong. Elsewhere it can save the judge's time. */
    if (theme != ENDGAME && guess == games->advice.best)
        return false;
    if (theme == ENDGAME && rng_below(rng, 4) > 0)
        guess = games->advice.best;
    Judgement judgement;
    if (!judge_position(game, JUDGE_BUDGET / 8, &judgement))
        abort();
    const Advice *judged = &judgement.advice;
    if (judged->win[judged->best] - judged->win[guess] < LEAST_COST)
        return false;
    position->game = *game;
    position->count = game_legal(game, position->moves);
    return (label_by_solver(solver, position) || label_by_rollouts(rng_next(rng), position)) &&
           position->costs[judged->best] == 0 && position->costs[guess] > 0;
}

static double least_cost(const Labelled *position) {
    double least = 1;
    for (int move = 0; move < position->count; move++)
        least = position->costs[move] > 0 ? fmin(least, position->costs[move]) : least;
    return least;
}

static void print_move(const Game *game, Move move, bool as_key) {
    char text[2 * PUT_SLACK];
    int length = (int)(put_move(text, game_edition(game), move) - text);
    printf(as_key && text[0] != '"' ? "\"%.*s\"" : "%.*s", length, text);
}

static void print_position(const Labelled *position) {
    char line[WIRE_LINE_SIZE];
    char *end = question_write(line, &(Envelope){.id = ABSENT, .rand = ABSENT}, &position->game);
    printf("%.*s,\"best\":", (int)(end - line - 2), line);
    for (int move = 0, listed = 0; move < position->count; move++)
        if (position->costs[move] == 0) {
            putchar(listed++ ? ',' : '[');
            print_move(&position->game, position->moves[move], false);
        }
    fputs("],\"costs\":", stdout);
    for (int move = 0; move < position->count; move++) {
        putchar(move ? ',' : '{');
        print_move(&position->game, position->moves[move], true);
        printf(":%.3g", position->costs[move]);
    }
    puts("}}");
}

static void write_suite(const Edition *edition, Theme theme) {
    static Labelled suite[POSITIONS];
    Decisions games = {.edition = edition, .fewest_seats = 2, .most_seats = 4, .rng = {100 + theme}};
    Rng rng = {200 + theme};
    DuelSolver *solver = duel_solver_new(SOLVER_STATES);
    if (!solver)
        abort();
    long last_game = 0;
    for (int count = 0; count < POSITIONS;) {
        decisions_next(&games);
        Labelled position;
        if (games.games == last_game || theme_of(&games.game, &games.advice) != theme ||
            !try_position(&games, theme, solver, &rng, &position))
            continue;
        last_game = games.games;
        int place = count++;
        for (; place > 0 && least_cost(&suite[place - 1]) < least_cost(&position); place--)
            suite[place] = suite[place - 1];
        suite[place] = position;
        fprintf(stderr, "%s %s: %d of %d%c", edition->name, THEME_NAMES[theme], count, POSITIONS,
                count < POSITIONS ? '\r' : '\n');
    }
    free(solver);
    for (int index = 0; index < POSITIONS; index++)
        print_position(&suite[index]);
}

int main(int argc, char **argv) {
    for (const Edition *const *edition = EDITIONS; *edition && argc == 3; edition++)
        for (Theme theme = 0; theme < ((*edition)->has_picks ? NO_THEME : PICKING); theme++)
            if (strcmp(argv[1], (*edition)->name) == 0 && strcmp(argv[2], THEME_NAMES[theme]) == 0) {
                write_suite(*edition, theme);
                return fflush(stdout) != 0;
            }
    fputs("usage: label_suite original|vengeance counting|endgame|aiming, or label_suite vengeance picking\n",
          stderr);
    return 2;
}

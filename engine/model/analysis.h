/* What an edition supplies so that it can be played well and judged: its odds, its rules of thumb, what its
 * networks see, and their weights. The rest of engine/model is written once, against this. */
#ifndef FLIP7_MODEL_ANALYSIS_H
#define FLIP7_MODEL_ANALYSIS_H

#include "engine/game/edition.h"
#include "engine/model/habits.h"
#include "engine/model/network.h"

/* Rules of thumb for answering a target question. */
typedef enum {
    AIMS_AT_FIRST,     /* The first legal move. */
    AIMS_AT_LEADER,    /* Attacks the leader, and goes by the points in each hand now. */
    AIMS_LIKE_COUNTER, /* Goes by the odds, and counts all rivals alike. */
    AIMS_LIKE_RACER,   /* Goes by the odds, and counts a rival by how near it is to the lead. */
    AIM_RULES,
} AimRule;

/* A formula's estimate of a position: each seat's chance is in proportion to exp(outlook / spread). */
typedef struct {
    int seats;
    uint32_t forfeited;
    float spread;             /* In points. It shrinks as the end nears. */
    float outlook[MAX_SEATS]; /* The likely total after this round. Only the differences count. */
} Prior;

/* A network corrects each seat's outlook, and an output of 1 is this many points. */
enum { POINTS_PER_OUTPUT = 16 };

/* Most rounds cannot be the last, and in those a forecaster needs only a few inputs. */
typedef enum { STAGE_EARLY, STAGE_LATE, STAGES } Stage;

typedef struct {
    Network networks[STAGES];
} Forecaster;

/* The cards that could be drawn next, described in tables that have a column for each kind. Trait t of a seat
 * is row t of `shared`, plus row t - first_own of its `own`; a row past either's count is zero. */
enum { TRAIT_COLUMNS = MATRIX_COLUMN_STEP, MOST_TRAITS = 32, MOST_OWN_TRAITS = 12 };
typedef struct {
    size_t shared_count, first_own, own_count;
    _Alignas(64) float shared[MOST_TRAITS][TRAIT_COLUMNS];
    float own[MAX_SEATS][MOST_OWN_TRAITS][TRAIT_COLUMNS];
} Traits;

typedef struct {
    /* Of the seat's next card, where one that is aimed changes nothing: the chance that it busts the hand,
     * and the mean change in the hand's points. */
    double (*bust)(const Game *game, int seat);
    double (*gain)(const Game *game, int seat);

    /* What a hit is worth to the actor in points, by rule of thumb: its gain, and any use of a card to aim.
     */
    double (*hit_worth)(const Game *game);

    /* As model_solo_points in model.h, or NULL. */
    bool (*solo_points)(const Game *game, double *stay, double *hit);

    /* The game must ask for a target, and the rule must not be AIMS_AT_FIRST. */
    Move (*aim)(const Game *game, AimRule rule);

    /* Whether a position that asks for a target is judged by playing on with AIMS_LIKE_RACER. Otherwise each
     * answer is tried, which is better but only affordable where there are few. */
    bool settles_by_aim;

    /* The champion's network, which is run on a row of `inputs` for each seat. The game must have a race.
     * `marked` is a seat to tell from the rest, or NO_SEAT, and only the inputs at `marks` depend on it. */
    const Network *champion;
    size_t inputs, marks[2];
    void (*describe)(const Game *game, int marked, Prior *prior, float *rows);

    /* The forecaster's networks, which say what each trait is worth to each seat. The game must have a race
     * and need a card, and `habits` has one for each seat. */
    const Forecaster *forecaster;
    struct {
        size_t inputs, traits;
    } stages[STAGES];
    void (*describe_draw)(const Game *game, const Habits *habits, Stage stage, Prior *prior, float *rows,
                          Traits *traits);

    /* Learns from the actor's move. */
    void (*note_move)(Habits *habits, const Game *before, Move move);
} Analysis;

/* By RuleSet. */
extern const Analysis *const ANALYSES[RULE_SET_COUNT];

static inline const Analysis *game_analysis(const Game *game) {
    return ANALYSES[game->rules.set];
}

/* The answer that the rule gives to a target question. */
Move game_aim(const Game *game, AimRule rule);

/* Whether the game is unfinished, with two or more seats that can win. */
static inline bool game_has_race(const Game *game) {
    uint32_t contenders = ((1U << game->seats) - 1) & ~game->forfeited;
    return game->need != NEED_NOTHING && (contenders & (contenders - 1)) != 0;
}

#endif

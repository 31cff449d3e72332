/* Most of the sequel's luck comes through cards that are aimed, so their traits say what each would do to
 * every seat. That is a guess, by the rule of thumb that best fits the drawer's earlier moves. */
#include "engine/vengeance/forecast_inputs.h"

#include "engine/vengeance/tactics.h"

#include <string.h>

/* Habits of aiming. A bot may give cards away by one rule and pick cards by another, so each sort of question
 * has its own notes: how many there were, and how often each rule would have answered otherwise. */

typedef enum { SORT_GIVING, SORT_PICKING, SORTS } Sort;
enum { NOTE_ASKED = AIM_RULES, NOTES_PER_SORT };
_Static_assert(SORTS *NOTES_PER_SORT <= HABIT_NOTES, "habits have room for the notes");

static Sort sort_of(Card card) {
    return card_picks_cards(card) ? SORT_PICKING : SORT_GIVING;
}

static AimRule likely_rule(const Habits *habits, Sort sort) {
    const float *misses = habits->notes + sort * NOTES_PER_SORT;
    AimRule likely = AIMS_LIKE_RACER;
    for (AimRule rule = AIMS_LIKE_RACER; rule-- > 0;)
        likely = misses[rule] < misses[likely] ? rule : likely;
    return likely;
}

/* From 0 to 1: how far the likely rule has been borne out. */
static float certainty(const Habits *habits, Sort sort) {
    const float *notes = habits->notes + sort * NOTES_PER_SORT;
    return notes[NOTE_ASKED] / (notes[NOTE_ASKED] + 1) / (1 + notes[likely_rule(habits, sort)]);
}

static void note_aim(Habits *habits, const Game *before, Move move) {
    Sort sort = sort_of(before->card);
    float *notes = habits->notes + sort * NOTES_PER_SORT;
    int misses = 0;
    for (AimRule rule = 0; rule < AIM_RULES; rule++) {
        bool is_missed = game_aim(before, rule) != move;
        notes[rule] += (float)is_missed;
        misses += is_missed;
    }
    notes[NOTE_ASKED] += (float)(misses > 0);
    /* How well it aims: below 0 if it takes the first on offer, and above if it goes by some rule. */
    habits->inputs[HABIT_OWN + sort] = squash(notes[AIMS_AT_FIRST] - 1.5F * notes[AIMS_LIKE_RACER], 2);
}

void vengeance_note_move(Habits *habits, const Game *before, Move move) {
    int points = game_points(before, before->actor);
    if (habits_take_for_granted(move, points) || before->card == CARD_BONUS)
        return;
    if (before->need == NEED_TARGET) {
        note_aim(habits, before, move);
        return;
    }
    Prospects prospects;
    prospects_of(&prospects, before);
    habits_note_turn(habits, before, move == MOVE_HIT, points,
                     prospect_gain(&prospects.seats[before->actor], &prospects.draws));
    habits_update_inputs(habits);
}

/* The table after each card. */

typedef float Column[TRAIT_COLUMNS];

typedef struct {
    Column points, outlook;
    Column plays_on; /* 1 or 0. */
} HandAfter;

typedef struct {
    const Game *game;
    const Habits *habits;
    Survey survey;
    Prospects blank; /* As after a card that does nothing. */
    float blank_outlook[MAX_SEATS];
    float waiting[MAX_SEATS]; /* See PLAN_WAITING_EFFECT. */
    Column flips7;
    HandAfter after[MAX_SEATS];
} Preview;

static inline void fill(Column column, float value) {
    for (int card = 0; card < TRAIT_COLUMNS; card++)
        column[card] = value;
}

static void start_preview(Preview *preview) {
    const Game *game = preview->game;
    Prospect *drawer = &preview->blank.seats[game->actor];
    memcpy(&preview->blank, &preview->survey.prospects,
           offsetof(Prospects, seats) + game->seats * sizeof *drawer);
    memcpy(preview->blank_outlook, preview->survey.outlook, sizeof preview->blank_outlook);
    if (drawer->owed > 0) {
        drawer->owed--;
        preview->blank_outlook[game->actor] = prospect_outlook(drawer, &preview->blank.draws);
    }
    fill(preview->flips7, 0);
    for (int seat = 0; seat < game->seats; seat++) {
        const Prospect *prospect = &preview->blank.seats[seat];
        fill(preview->after[seat].points, preview->survey.points[seat]);
        fill(preview->after[seat].outlook, preview->blank_outlook[seat]);
        fill(preview->after[seat].plays_on, (float)(prospect_plays_on(prospect) || prospect->owed > 0));
        preview->waiting[seat] = 0;
    }
}

static void set_hand(Preview *preview, int seat, Card card, const Prospect *prospect) {
    const Draws *draws = &preview->blank.draws;
    bool lives = prospect->player.status != STATUS_BUSTED;
    HandAfter *after = &preview->after[seat];
    after->points[card] = (float)hand_points(&prospect->player, draws->is_brutal);
    after->outlook[card] = prospect_outlook(prospect, draws);
    after->plays_on[card] = (float)(prospect_plays_on(prospect) || (lives && prospect->owed > 0));
    preview->flips7[card] += (float)(prospect->player.number_count == FLIP7_NUMBERS);
}

static void preview_numbers(Preview *preview, Traits *traits) {
    const Game *game = preview->game;
    const Draws *draws = &preview->blank.draws;
    const HandAfter *after = &preview->after[game->actor];
    Threshold by_points = habits_points_threshold(&preview->habits[game->actor]);
    Threshold by_loss = habits_loss_threshold(&preview->habits[game->actor]);
    for (Card card = 0; card < NUMBER_KINDS; card++) {
        if (game->deck.count[card] == 0)
            continue;
        Prospect prospect = preview->blank.seats[game->actor];
        prospect_receive(&prospect, draws, card);
        set_hand(preview, game->actor, card, &prospect);
        traits->shared[TRAIT_POINTS][card] =
            (after->points[card] - preview->survey.points[game->actor]) * 0.1F;
        traits->shared[TRAIT_OUTLOOK][card] =
            (after->outlook[card] - preview->blank_outlook[game->actor]) * 0.1F;
        traits->shared[TRAIT_BUSTS][card] = (float)(prospect.player.status == STATUS_BUSTED);
        if (!prospect_plays_on(&prospect) || prospect.owed > 0 || hand_must_hit(&prospect.player))
            continue;
        float loss = -prospect_gain(&prospect, draws);
        float stops = soft_step(after->points[card] - by_points.at, by_points.doubt);
        traits->shared[TRAIT_LOSS_LEFT][card] = 0.2F * (1 - stops) * larger(0, loss);
        traits->shared[TRAIT_STOPS_BY_POINTS][card] = stops;
        traits->shared[TRAIT_STOPS_BY_LOSS][card] = soft_step(loss - by_loss.at, by_loss.doubt);
        traits->shared[TRAIT_RISK][card] = 3 * prospect.risk;
    }
}

static void preview_waiting(Preview *preview, const Tactics tactics[SORTS], const Pending *pending) {
    for (int index = 0; index < pending->held; index++) {
        Change changes[2];
        Play play =
            tactics_play(&tactics[sort_of(pending->cards[index])], pending->seat, pending->cards[index]);
        for (int change = play_changes(&play, &preview->blank, changes); change-- > 0;)
            preview->waiting[changes[change].seat] +=
                prospect_outlook(&changes[change].prospect, &preview->blank.draws) -
                preview->blank_outlook[changes[change].seat];
    }
}

static void preview_aimed(Preview *preview) {
    const Game *game = preview->game;
    Tactics tactics[SORTS];
    for (Sort sort = 0; sort < SORTS; sort++)
        tactics_start(&tactics[sort], game, &preview->blank,
                      likely_rule(&preview->habits[game->actor], sort));
    for (Card card = NUMBER_KINDS; card < VENGEANCE_KINDS; card++) {
        if (game->deck.count[card] == 0)
            continue;
        Change changes[2];
        Play play = tactics_play(&tactics[sort_of(card)], game->actor, card);
        for (int change = play_changes(&play, &preview->blank, changes); change-- > 0;)
            set_hand(preview, changes[change].seat, card, &changes[change].prospect);
    }
    if (game->depth > 0)
        preview_waiting(preview, tactics, &game->pending[game->depth - 1]);
}

/* Traits. The loops over the columns have no branch, so that the compiler puts them in vectors. */

static const float FIXED_TRAITS[LATE_SHARED][TRAIT_COLUMNS] = {
    [TRAIT_ANY] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1},
    [TRAIT_IS_ZERO] = {[CARD_ZERO] = 1},
    [TRAIT_IS_UNLUCKY_7] = {[CARD_UNLUCKY_7] = 1},
    [TRAIT_MINUS] = {[CARD_MINUS_2] = 0.2F, 0.4F, 0.6F, 0.8F, 1},
    [TRAIT_IS_HALF] = {[CARD_HALF] = 1},
    {[CARD_JUST_ONE_MORE] = 1},
    {[CARD_FLIP_FOUR] = 1},
    {[CARD_SWAP] = 1},
    {[CARD_STEAL] = 1},
    {[CARD_DISCARD] = 1},
};

static void describe_effects(const Preview *restrict preview, Traits *restrict traits) {
    static const int BIT[TRAIT_COLUMNS] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192};
    static const Column TENTH_IF_AIMED = {
        [NUMBER_KINDS] = 0.1F, 0.1F, 0.1F, 0.1F, 0.1F, 0.1F, 0.1F, 0.1F, 0.1F, 0.1F, 0.1F};
    const Game *game = preview->game;
    float sparing = 10 / ((float)game->deck.size + 4);
    for (int seat = 0; seat < game->seats; seat++) {
        const HandAfter *after = &preview->after[seat];
        bool is_spared = seat != game->actor && game_is_active(game, seat);
        int repeats = is_spared ? (int)hand_repeats(&game->players[seat]) : 0;
        for (int card = 0; card < TRAIT_COLUMNS; card++) {
            float waiting = 0.1F * preview->waiting[seat] * (1 - traits->shared[TRAIT_BUSTS][card]);
            traits->own[seat][OWN_AIMED_POINTS][card] =
                TENTH_IF_AIMED[card] * (after->points[card] - preview->survey.points[seat]);
            traits->own[seat][OWN_AIMED_OUTLOOK][card] =
                TENTH_IF_AIMED[card] * (after->outlook[card] - preview->blank_outlook[seat]) + waiting;
            traits->own[seat][OWN_SPARED][card] = repeats & BIT[card] ? sparing : 0;
        }
    }
}

/* The best two of some score, in each column. */
typedef struct {
    Column first, second;
} Best;

static inline void best_add(Best *best, int card, float score) {
    best->second[card] = larger(best->second[card], smaller(score, best->first[card]));
    best->first[card] = larger(best->first[card], score);
}

static inline float margin_of(const Best *best, int card, float score) {
    float first = best->first[card];
    float second = best->second[card];
    return score - (score >= first ? second : first);
}

static void describe_race(const Preview *restrict preview, Traits *restrict traits) {
    const float far_behind = -1e6F;
    const Game *game = preview->game;
    Best standing, outlook;
    Column bar; /* The best standing of a seat that has stopped. */
    Column playing;
    fill(standing.first, far_behind);
    fill(standing.second, far_behind);
    fill(bar, far_behind);
    fill(playing, 0);
    outlook = standing;
    for (int seat = 0; seat < game->seats; seat++) {
        const HandAfter *after = &preview->after[seat];
        float total = game_has_forfeited(game, seat)
                          ? far_behind
                          : (float)(game->players[seat].total - game->rules.target);
        for (int card = 0; card < TRAIT_COLUMNS; card++) {
            best_add(&standing, card, total + after->points[card]);
            best_add(&outlook, card, total + after->outlook[card]);
            bar[card] = larger(bar[card], total + after->points[card] + after->plays_on[card] * far_behind);
            playing[card] += after->plays_on[card];
        }
    }
    for (int card = 0; card < TRAIT_COLUMNS; card++) {
        traits->shared[TRAIT_ENDS_ROUND][card] =
            smaller(1, preview->flips7[card] + larger(0, 1 - playing[card]));
        traits->shared[TRAIT_TARGET_REACHED][card] = larger(0, sign(standing.first[card] + 1));
    }
    for (int seat = 0; seat < game->seats; seat++) {
        const HandAfter *after = &preview->after[seat];
        float total = (float)(game->players[seat].total - game->rules.target);
        for (int card = 0; card < TRAIT_COLUMNS; card++) {
            float score = total + after->points[card];
            float margin = margin_of(&standing, card, score);
            float reaches = larger(0, sign(score + 1));
            float leads = reaches * (0.5F + 0.5F * sign(margin));
            float trails_bar = larger(0, sign(smaller(bar[card] + 1, bar[card] - score)));
            traits->own[seat][OWN_MARGIN][card] = squash(margin, 10);
            traits->own[seat][OWN_LIKELY_MARGIN][card] =
                squash(margin_of(&outlook, card, total + after->outlook[card]), 15);
            traits->own[seat][OWN_FINAL_MARGIN][card] =
                traits->shared[TRAIT_TARGET_REACHED][card] * squash(margin, 8);
            traits->own[seat][OWN_REACHES_TARGET][card] = reaches;
            traits->own[seat][OWN_LEADS_AT_TARGET][card] = leads;
            traits->own[seat][OWN_WINS_NOW][card] = 3 * leads * traits->shared[TRAIT_ENDS_ROUND][card];
            traits->own[seat][OWN_IS_BEATEN][card] = trails_bar * (1 - after->plays_on[card]);
            traits->own[seat][OWN_MUST_CHASE][card] = trails_bar * after->plays_on[card];
        }
    }
    for (int card = 0; card < TRAIT_COLUMNS; card++)
        traits->shared[TRAIT_STOPS_IN_TIME][card] =
            traits->own[game->actor][OWN_LEADS_AT_TARGET][card] * traits->shared[TRAIT_STOPS_BY_POINTS][card];
}

/* Inputs. */

static void write_hand(const Survey *survey, int seat, float *out) {
    const Game *game = survey->game;
    const Race *race = &survey->race;
    const Prospect *prospect = &survey->prospects.seats[seat];
    float lives = (float)(prospect->player.status != STATUS_BUSTED);
    out[HAND_IS_ACTIVE] = game_is_active(game, seat);
    out[HAND_HAS_STAYED] = (float)(prospect->player.status == STATUS_STAYED);
    out[HAND_POINTS] = survey->points[seat] * 0.04F;
    out[HAND_HOPE] = (survey->outlook[seat] - survey->points[seat]) * 0.07F;
    out[HAND_NUMBERS] = lives * (float)prospect->player.number_count * 0.2F;
    out[HAND_HAS_ZERO] = lives * (float)player_holds(&prospect->player, CARD_ZERO);
    out[HAND_REPEAT_CHANCE] = lives * prospect->risk * 2.5F;
    out[HAND_DRAWS_NOW] = (float)(seat == game->actor);
    out[HAND_DRAWS_OWED] = (float)prospect->owed * 0.3F;
    out[HAND_EDGE] = squash(race->outlook[seat] - race->outlook[race_rival(race, seat)], 2 * race->spread);
    out[HAND_THREAT] = race->threat[seat] / race->threats;
    out[HAND_PLACE] = 1 / (float)(1 + seats_between(game, game->actor, seat));
    out[HAND_AIMED_CHANCE] = survey->prospects.draws.aimed * 3;
    race_write_round(race, out + HAND_ROUND);
}

static void write_plan(const Preview *preview, int seat, float *out) {
    const Survey *survey = &preview->survey;
    const Prospect *prospect = &survey->prospects.seats[seat];
    const Habits *actors = &preview->habits[preview->game->actor];
    out[PLAN_STOPS_BY_POINTS] = out[PLAN_STOPS_BY_LOSS] = 0;
    if (prospect_plays_on(prospect)) {
        Threshold points = habits_points_threshold(&preview->habits[seat]);
        Threshold loss = habits_loss_threshold(&preview->habits[seat]);
        out[PLAN_STOPS_BY_POINTS] = squash(survey->points[seat] - points.at, points.doubt);
        out[PLAN_STOPS_BY_LOSS] =
            squash(-prospect_gain(prospect, &survey->prospects.draws) - loss.at, loss.doubt);
    }
    out[PLAN_WAITING_EFFECT] = squash(preview->waiting[seat], 10);
    out[PLAN_ACTORS_GIVING_IS_KNOWN] = certainty(actors, SORT_GIVING);
    out[PLAN_ACTORS_PICKING_IS_KNOWN] = certainty(actors, SORT_PICKING);
    out[PLAN_ACTOR_IGNORES_POINTS] = actors->inputs[HABIT_IGNORES_POINTS];
    out[PLAN_ACTORS_DARING] = actors->inputs[HABIT_DARING];
}

static void write_inputs(const Preview *preview, Stage stage, float *rows) {
    const Survey *survey = &preview->survey;
    size_t width = stage == STAGE_LATE ? LATE_INPUTS : EARLY_INPUTS;
    size_t plan_at = stage == STAGE_LATE ? INPUTS : HAND_INPUTS;
    size_t habits_size = sizeof preview->habits->inputs;
    if (stage == STAGE_LATE)
        survey_write(survey, preview->game->actor, rows, width);
    for (int seat = 0; seat < preview->game->seats; seat++) {
        float *row = rows + (size_t)seat * width;
        if (stage == STAGE_LATE)
            memcpy(row + width - HABIT_INPUTS, preview->habits[race_rival(&survey->race, seat)].inputs,
                   habits_size);
        else
            write_hand(survey, seat, row);
        write_plan(preview, seat, row + plan_at);
        memcpy(row + plan_at + PLAN_INPUTS, preview->habits[seat].inputs, habits_size);
    }
}

static void write_traits(const Preview *preview, Stage stage, Traits *traits) {
    traits->shared_count = traits->first_own = stage == STAGE_LATE ? LATE_SHARED : EARLY_SHARED;
    traits->own_count = stage == STAGE_LATE ? LATE_OWN : EARLY_OWN;
    describe_effects(preview, traits);
    if (stage == STAGE_LATE)
        describe_race(preview, traits);
}

WIDE_COPY static void write_traits_wide(const Preview *preview, Stage stage, Traits *traits) {
    write_traits(preview, stage, traits);
}

void vengeance_describe_draw(const Game *game, const Habits *habits, Stage stage, Prior *prior, float *rows,
                             Traits *traits) {
    Preview preview;
    preview.game = game;
    preview.habits = habits;
    survey_take(&preview.survey, game, prior);
    memcpy(traits->shared, FIXED_TRAITS, sizeof FIXED_TRAITS);
    start_preview(&preview);
    preview_numbers(&preview, traits);
    preview_aimed(&preview);
    (matrix_widest_vectors() >= VECTORS_AVX2 ? write_traits_wide : write_traits)(&preview, stage, traits);
    write_inputs(&preview, stage, rows);
}

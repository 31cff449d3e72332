#include "referee/pages/game_statistics.h"

#include "referee/base/memory.h"

#include <limits.h>

/* How far a seat's banked total is ahead of the best of the others. */
static int lead_of(const Game *game, int seat) {
    int best = 0;
    for (int other = 0; other < game->seats; other++)
        if (other != seat && game->players[other].total > best)
            best = game->players[other].total;
    return game->players[seat].total - best;
}

static void note_turn(Habits *habits, const Game *game, Move move) {
    const Player *player = &game->players[game->actor];
    if (game_has_forfeited(game, game->actor) || player_holds(player, CARD_SECOND_CHANCE))
        return;
    int points = player_points(player);
    int column = points < MOST_POINTS ? points : MOST_POINTS;
    habits->turns[column]++;
    habits->hits[column] += move == MOVE_HIT;
    if (move == MOVE_STAY) {
        int lead = lead_of(game, game->actor);
        Place place = lead < -LEVEL_MARGIN ? PLACE_BEHIND : lead > LEVEL_MARGIN ? PLACE_AHEAD : PLACE_LEVEL;
        habits->stays[place]++;
        habits->stay_points[place] += points;
    }
}

static void raise_to(int *merit, int value) {
    *merit = value > *merit ? value : *merit;
}

static void note_events(RunSurvey *run, const Replay *replay, const Outcome *outcome, int *merits) {
    for (int index = 0; index < replay->events.count; index++) {
        const Event *event = &replay->events.list[index];
        if (event->kind == EVENT_FLIP7)
            run->bots[outcome->bots[event->seat]].habits.flip7s++;
        if (event->kind != EVENT_ROUND_END || outcome->fault_count > 0)
            continue;
        raise_to(&merits[HIGHLIGHT_COMEBACK], -lead_of(&replay->game, outcome->winner));
        for (int seat = 0; seat < outcome->seats; seat++)
            raise_to(&merits[HIGHLIGHT_BEST_ROUND], replay->events.points[seat]);
    }
}

static void note_ending(const Game *game, const Outcome *outcome, int *merits) {
    if (outcome->fault_count == 0)
        merits[HIGHLIGHT_CLOSEST] = INT_MAX - lead_of(game, outcome->winner);
    for (int index = 0; index < outcome->fault_count; index++)
        if (outcome->faults[index].kind != FAULT_RETIRED)
            merits[HIGHLIGHT_FAULT + outcome->faults[index].kind] = 1;
}

static void note_win(RunSurvey *run, const Outcome *outcome) {
    BotSurvey *winner = &run->bots[outcome->bots[outcome->winner]];
    if (!winner->beat)
        winner->beat = allocate((size_t)run->bot_count, sizeof *winner->beat);
    for (int seat = 0; seat < outcome->seats; seat++) {
        int first_seat = 0;
        while (outcome->bots[first_seat] != outcome->bots[seat])
            first_seat++;
        winner->beat[outcome->bots[seat]] += first_seat == seat;
    }
}

static RunSurvey *find_run(Survey *survey, const Source *source) {
    while (survey->run_count <= source->run)
        APPEND(survey->runs, survey->run_count, (RunSurvey){0});
    RunSurvey *run = &survey->runs[source->run];
    if (!run->bots) {
        run->bot_count = source->reader.header.field.count;
        run->bots = allocate((size_t)run->bot_count, sizeof *run->bots);
    }
    return run;
}

void survey_visit(void *context, const Source *source) {
    Survey *survey = context;
    RunSurvey *run = find_run(survey, source);
    const Outcome *outcome = &source->reader.outcome;
    Rules rules = settings_rules(&source->reader.header.settings);
    int merits[HIGHLIGHT_KINDS] = {0};
    Replay replay;
    replay_start(&replay, &rules, outcome);
    for (Step step; (step = replay_peek(&replay, outcome)).kind != STEP_END;) {
        if (step.kind == STEP_MOVE && replay.game.need == NEED_TURN)
            note_turn(&run->bots[outcome->bots[replay.game.actor]].habits, &replay.game, step.value);
        replay_apply(&replay, step);
        note_events(run, &replay, outcome, merits);
    }
    note_ending(&replay.game, outcome, merits);
    if (outcome->winner != NO_SEAT)
        note_win(run, outcome);
    sample_offer(&survey->sample, source, merits);
}

void survey_free(Survey *survey) {
    for (int run = 0; run < survey->run_count; run++) {
        for (int bot = 0; bot < survey->runs[run].bot_count; bot++)
            free(survey->runs[run].bots[bot].beat);
        free(survey->runs[run].bots);
    }
    free(survey->runs);
    sample_free(&survey->sample);
    *survey = (Survey){0};
}

void habits_add(Habits *sum, const Habits *more) {
    for (int points = 0; points <= MOST_POINTS; points++) {
        sum->turns[points] += more->turns[points];
        sum->hits[points] += more->hits[points];
    }
    for (Place place = 0; place < PLACE_KINDS; place++) {
        sum->stays[place] += more->stays[place];
        sum->stay_points[place] += more->stay_points[place];
    }
    sum->flip7s += more->flip7s;
}

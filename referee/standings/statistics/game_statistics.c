#include "referee/standings/statistics/game_statistics.h"

#include "referee/base/memory.h"
#include "referee/base/numbers.h"

#include <limits.h>

static int find_shared(const GameStatistics *statistics, const Bot *bot) {
    int index = statistics->bot_count - 1;
    while (index >= 0 && !(statistics->bots[index].is_shared &&
                           same_string(statistics->bots[index].version, bot->version) &&
                           same_string(statistics->bots[index].name, bot->name)))
        index--;
    return index;
}

/* `place` is the bot's number in the source's header. */
static int find_or_add_bot(GameStatistics *statistics, const Source *source, int place) {
    while (statistics->run_count <= source->run)
        APPEND(statistics->runs, statistics->run_count, (RunBots){0});
    RunBots *run = &statistics->runs[source->run];
    while (run->count <= place)
        APPEND(run->at, run->count, -1);
    const Bot *bot = &source->reader.header.field.at[place];
    bool is_shared = source->reader.header.kind == &RUN_LEAGUE;
    if (run->at[place] < 0 && is_shared)
        run->at[place] = find_shared(statistics, bot);
    if (run->at[place] < 0) {
        BotStatistics added = {
            .name = copy_string(bot->name), .version = copy_string(bot->version), .is_shared = is_shared};
        run->at[place] = statistics->bot_count;
        APPEND(statistics->bots, statistics->bot_count, added);
    }
    return run->at[place];
}

static Meeting *find_or_add_meeting(BotStatistics *bot, int rival) {
    int place = 0;
    for (int end = bot->meeting_count; place < end;) {
        int middle = (place + end) / 2;
        if (bot->meetings[middle].rival < rival)
            place = middle + 1;
        else
            end = middle;
    }
    if (place == bot->meeting_count || bot->meetings[place].rival != rival) {
        bot->meetings = grow_array(bot->meetings, (size_t)bot->meeting_count, sizeof(Meeting));
        memmove(&bot->meetings[place + 1], &bot->meetings[place],
                (size_t)(bot->meeting_count++ - place) * sizeof(Meeting));
        bot->meetings[place] = (Meeting){.rival = rival};
    }
    return &bot->meetings[place];
}

/* How far a seat's banked total is ahead of the best of the others. */
static int banked_lead(const Game *game, int seat) {
    int best = game->players[seat == 0 && game->seats > 1].total;
    for (int other = 0; other < game->seats; other++)
        if (other != seat && game->players[other].total > best)
            best = game->players[other].total;
    return game->players[seat].total - best;
}

/* One game on its way into the statistics. */
typedef struct {
    BotStatistics *bots;
    const Outcome *outcome;
    KeptGame *game;
    Replay replay;
    int merits[HIGHLIGHT_KINDS];
} Survey;

static BotStatistics *bot_at(const Survey *survey, int seat) {
    return &survey->bots[survey->game->bots[seat]];
}

static void note_turn(const Survey *survey, Move move) {
    const Game *game = &survey->replay.game;
    if (game_has_forfeited(game, game->actor) || game_shield(game, game->actor) != CARD_NONE)
        return;
    Style *style = &bot_at(survey, game->actor)->style;
    int points = game_points(game, game->actor);
    int64_t column = most_of(0, least_of(points, MOST_POINTS));
    style->turns[column]++;
    style->hits[column] += move == MOVE_HIT;
    if (move == MOVE_STAY) {
        int lead = banked_lead(game, game->actor);
        RacePosition position = lead < -LEVEL_MARGIN  ? POSITION_BEHIND
                                : lead > LEVEL_MARGIN ? POSITION_AHEAD
                                                      : POSITION_LEVEL;
        style->stays[position]++;
        style->stay_points[position] += points;
    }
}

static void note_fault(Survey *survey) {
    const SeatFault *fault = &survey->outcome->faults[survey->replay.forfeits];
    if (fault->kind == FAULT_RETIRED)
        return;
    survey->merits[HIGHLIGHT_FAULT + fault->kind] = 1;
    FaultCase *first = &bot_at(survey, fault->seat)->faults[fault->kind];
    if (first->game)
        return;
    first->index = survey->replay.forfeits;
    first->detail = copy_string(fault->detail ? fault->detail : "");
    kept_game_hold(&first->game, survey->game);
}

static void raise_to(int *merit, int value) {
    *merit = value > *merit ? value : *merit;
}

static void note_events(Survey *survey) {
    const Outcome *outcome = survey->outcome;
    const Events *events = &survey->replay.events;
    FOR_EACH (const Event, event, events->list, events->count) {
        if (event->kind == EVENT_FLIP7)
            bot_at(survey, event->seat)->style.flip7s++;
        if (event->kind != EVENT_ROUND_END || outcome->fault_count > 0 || outcome->winner == NO_SEAT)
            continue;
        raise_to(&survey->merits[HIGHLIGHT_COMEBACK], -banked_lead(&survey->replay.game, outcome->winner));
        for (int seat = 0; seat < outcome->seats; seat++)
            raise_to(&survey->merits[HIGHLIGHT_BEST_ROUND], events->points[seat]);
    }
}

static void note_ending(Survey *survey) {
    KeptGame *game = survey->game;
    int winner = game->winner == NO_SEAT ? -1 : game->bots[game->winner];
    if (winner >= 0 && game->fault_count == 0)
        survey->merits[HIGHLIGHT_CLOSEST] = INT_MAX - banked_lead(&survey->replay.game, game->winner);
    int present[MAX_SEATS];
    int count = 0;
    for (int seat = 0; seat < game->seats; seat++)
        if (is_first_seat(game->bots, seat))
            present[count++] = game->bots[seat];
    FOR_EACH (const int, own, present, count) {
        BotStatistics *bot = &survey->bots[*own];
        KeptGame **example = *own == winner ? &bot->win : &bot->loss;
        if (kept_game_is_better(game, *example))
            kept_game_hold(example, game);
        FOR_EACH (const int, rival, present, count) {
            if (*rival >= *own)
                continue;
            Meeting *meeting = find_or_add_meeting(bot, *rival);
            meeting->games++;
            meeting->won += *own == winner;
            meeting->lost += *rival == winner;
        }
    }
}

KeptGame *statistics_add(GameStatistics *statistics, const Source *source) {
    const Outcome *outcome = &source->reader.outcome;
    KeptGame *game = kept_game_new(outcome, source->run, source->reader.facts.fingerprint);
    for (int seat = 0; seat < outcome->seats; seat++)
        game->bots[seat] = find_or_add_bot(statistics, source, outcome->bots[seat]);
    Survey survey = {.bots = statistics->bots, .outcome = outcome, .game = game};
    Replay *replay = &survey.replay;
    Rules rules = settings_rules(&source->reader.header.settings);
    replay_start(replay, &rules, outcome);
    for (Step step; (step = replay_peek(replay, outcome)).kind != STEP_END;) {
        if (step.kind == STEP_MOVE && replay->game.need == NEED_TURN)
            note_turn(&survey, step.value);
        else if (step.kind == STEP_FORFEIT)
            note_fault(&survey);
        replay_apply(replay, step);
        note_events(&survey);
    }
    note_ending(&survey);
    sample_offer(&statistics->sample, game, survey.merits);
    return game;
}

void statistics_keep_for_review(GameStatistics *statistics, KeptGame *game, int seat, int most) {
    KeptGames *kept = &statistics->bots[game->bots[seat]].for_review;
    if (kept->count < most && is_first_seat(game->bots, seat))
        kept_games_add(kept, game);
}

void statistics_free(GameStatistics *statistics) {
    for (int index = 0; index < statistics->bot_count; index++) {
        BotStatistics *bot = &statistics->bots[index];
        free(bot->name);
        free(bot->version);
        free(bot->meetings);
        kept_game_hold(&bot->win, NULL);
        kept_game_hold(&bot->loss, NULL);
        for (FaultKind kind = 0; kind < FAULT_RETIRED; kind++) {
            kept_game_hold(&bot->faults[kind].game, NULL);
            free(bot->faults[kind].detail);
        }
        kept_games_free(&bot->for_review);
    }
    for (int run = 0; run < statistics->run_count; run++)
        free(statistics->runs[run].at);
    free(statistics->bots);
    free(statistics->runs);
    sample_free(&statistics->sample);
    *statistics = (GameStatistics){0};
}

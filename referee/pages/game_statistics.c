#include "referee/pages/game_statistics.h"

#include "engine/game/rng.h"
#include "referee/base/memory.h"
#include "referee/narrate/questions.h"

#include <limits.h>

static int find_run(GameStatistics *statistics, const Header *header) {
    int run = statistics->latest_run;
    if (run < statistics->run_count && same_string(statistics->runs[run].id, header->run))
        return run;
    for (run = 0; run < statistics->run_count && !same_string(statistics->runs[run].id, header->run);)
        run++;
    if (run == statistics->run_count)
        APPEND(statistics->runs, statistics->run_count,
               ((RunStatistics){.id = copy_string(header->run), .started = copy_string(header->started)}));
    return statistics->latest_run = run;
}

int64_t statistics_games_of(GameStatistics *statistics, const Header *header) {
    int run = find_run(statistics, header);
    return statistics->runs[run].games;
}

static int find_version(const GameStatistics *statistics, const Bot *entrant) {
    int bot = statistics->bot_count - 1;
    while (bot >= 0 && !(statistics->bots[bot].is_shared &&
                         same_string(statistics->bots[bot].version, entrant->version) &&
                         same_string(statistics->bots[bot].name, entrant->name)))
        bot--;
    return bot;
}

static int find_bot(GameStatistics *statistics, int run_index, const Header *header, int place) {
    RunStatistics *run = &statistics->runs[run_index];
    while (run->bot_count <= place)
        APPEND(run->bots, run->bot_count, -1);
    const Bot *entrant = &header->field.at[place];
    bool is_shared = header->kind == &RUN_LEAGUE;
    if (run->bots[place] < 0 && is_shared)
        run->bots[place] = find_version(statistics, entrant);
    if (run->bots[place] < 0) {
        BotStatistics bot = {.name = copy_string(entrant->name),
                             .version = copy_string(entrant->version),
                             .is_shared = is_shared};
        run->bots[place] = statistics->bot_count;
        APPEND(statistics->bots, statistics->bot_count, bot);
    }
    return run->bots[place];
}

static KeptGame *keep(GameStatistics *statistics, const Reader *reader) {
    const Outcome *outcome = &reader->outcome;
    Rng mixer = {(uint64_t)outcome->game << 32 | reader->facts.fingerprint};
    GameSummary summary = {.game = outcome->game,
                           .lot = rng_next(&mixer),
                           .run = find_run(statistics, &reader->header),
                           .seats = outcome->seats,
                           .winner = outcome->winner,
                           .fault_count = outcome->fault_count,
                           .record_length = outcome->record_length};
    for (int seat = 0; seat < outcome->seats; seat++)
        summary.bots[seat] = find_bot(statistics, summary.run, &reader->header, outcome->bots[seat]);
    for (int index = 0; index < outcome->fault_count; index++) {
        summary.faults[index].seat = (uint8_t)outcome->faults[index].seat;
        summary.faults[index].kind = (uint8_t)outcome->faults[index].kind;
    }
    return kept_game_new(&summary, outcome->record);
}

/* One game on its way into the statistics. */
typedef struct {
    BotStatistics *bots;
    const Reader *reader;
    KeptGame *game;
    Replay replay;
    int merits[HIGHLIGHT_KINDS];
} Intake;

static BotStatistics *bot_at(const Intake *intake, int seat) {
    return &intake->bots[intake->game->summary.bots[seat]];
}

static void raise_to(int *merit, int value) {
    *merit = value > *merit ? value : *merit;
}

static void note_fault(Intake *intake) {
    const Outcome *outcome = &intake->reader->outcome;
    const SeatFault *fault = &outcome->faults[intake->replay.forfeits];
    if (fault->kind == FAULT_RETIRED)
        return;
    intake->merits[HIGHLIGHT_FAULT + fault->kind] = 1;
    FaultCase *first = &bot_at(intake, fault->seat)->faults[fault->kind];
    if (first->game)
        return;
    Asker asker;
    Text question = {0};
    asker_init(&asker, &intake->reader->header);
    asker_write(&asker, outcome, &intake->replay, &question);
    *first = (FaultCase){.index = intake->replay.forfeits,
                         .detail = copy_string(fault->detail ? fault->detail : ""),
                         .question = text_take(&question)};
    kept_game_hold(&first->game, intake->game);
}

static void note_events(Intake *intake) {
    const Outcome *outcome = &intake->reader->outcome;
    const Events *events = &intake->replay.events;
    for (const Event *event = events->list; event < events->list + events->count; event++) {
        if (event->kind == EVENT_FLIP7)
            bot_at(intake, event->seat)->style.flip7s++;
        if (event->kind != EVENT_ROUND_END || outcome->fault_count > 0 || outcome->winner == NO_SEAT)
            continue;
        raise_to(&intake->merits[HIGHLIGHT_COMEBACK], -banked_lead(&intake->replay.game, outcome->winner));
        for (int seat = 0; seat < outcome->seats; seat++)
            raise_to(&intake->merits[HIGHLIGHT_BEST_ROUND], events->points[seat]);
    }
}

static void note_ending(Intake *intake) {
    const GameSummary *summary = &intake->game->summary;
    BotStatistics *winner = summary->winner == NO_SEAT ? NULL : bot_at(intake, summary->winner);
    if (winner && summary->fault_count == 0)
        intake->merits[HIGHLIGHT_CLOSEST] = INT_MAX - banked_lead(&intake->replay.game, summary->winner);
    for (int seat = 0; seat < summary->seats; seat++) {
        BotStatistics *bot = bot_at(intake, seat);
        KeptGame **example = winner && bot == winner ? &winner->win : &bot->loss;
        if (kept_game_is_better(summary, *example))
            kept_game_hold(example, intake->game);
        if (winner && bot != winner && is_first_seat(summary->bots, seat))
            bot_statistics_note_beaten(winner, summary->bots[seat], 1);
    }
}

KeptGame *statistics_add(GameStatistics *statistics, const Reader *reader) {
    KeptGame *game = keep(statistics, reader);
    statistics->runs[game->summary.run].games++;
    Intake intake = {.bots = statistics->bots, .reader = reader, .game = game};
    Replay *replay = &intake.replay;
    Rules rules = settings_rules(&reader->header.settings);
    replay_start(replay, &rules, &reader->outcome);
    for (Step step; (step = replay_peek(replay, &reader->outcome)).kind != STEP_END;) {
        if (step.kind == STEP_MOVE && replay->game.need == NEED_TURN)
            style_note_turn(&bot_at(&intake, replay->game.actor)->style, &replay->game, step.value);
        else if (step.kind == STEP_FORFEIT)
            note_fault(&intake);
        replay_apply(replay, step);
        note_events(&intake);
    }
    note_ending(&intake);
    sample_offer(&statistics->sample, game, intake.merits);
    return game;
}

void statistics_keep_for_review(GameStatistics *statistics, KeptGame *game, int seat, int most) {
    KeptGames *kept = &statistics->bots[game->summary.bots[seat]].for_review;
    if (kept->count < most && is_first_seat(game->summary.bots, seat))
        kept_games_add(kept, game);
}

void statistics_free(GameStatistics *statistics) {
    for (int bot = 0; bot < statistics->bot_count; bot++)
        bot_statistics_free(&statistics->bots[bot]);
    for (int run = 0; run < statistics->run_count; run++) {
        free(statistics->runs[run].id);
        free(statistics->runs[run].started);
        free(statistics->runs[run].bots);
    }
    for (int file = 0; file < statistics->file_count; file++)
        free(statistics->files[file].path);
    if (statistics->growing)
        reader_close(statistics->growing);
    free(statistics->growing);
    free(statistics->bots);
    free(statistics->runs);
    free(statistics->files);
    sample_free(&statistics->sample);
    *statistics = (GameStatistics){0};
}

#include "referee/league/play.h"

#include "referee/base/interrupt.h"
#include "referee/base/now.h"
#include "referee/league/players.h"
#include "referee/league/publish/publish.h"
#include "referee/league/scheduler.h"
#include "referee/league/upkeep.h"
#include "referee/tournament/tournament.h"

#define UPKEEP_PAUSE (20 * MILLISECOND)
#define CLOSING_PATIENCE                                                                                     \
    (5 * SECOND) /* For the games in play. A slow bot's are dropped, and ordered anew.                       \
                  */

typedef struct {
    League *league;
    LeagueScheduler scheduler;
    int64_t next_upkeep, close_by;
    Problem *problem;
    bool has_failed;
} Spell;

static void lay_out(Tournament *tournament) {
    tournament->scheduler = &((Spell *)tournament->context)->scheduler.scheduler;
    tournament->settings.games = tournament->planned = GAMES_A_LEAGUE_FILE;
}

static const Bot *provide_bot(Tournament *tournament, int bot, Problem *problem) {
    (void)problem;
    return ((const LeaguePlayer *)((Spell *)tournament->context)->scheduler.bots[bot])->entrant;
}

static bool on_game(Tournament *tournament, const Reader *reader) {
    (void)reader;
    ((Spell *)tournament->context)->league->publishing.games_changed = true;
    return true;
}

static bool on_tick(Tournament *tournament) {
    Spell *spell = tournament->context;
    League *league = spell->league;
    LeagueScheduler *scheduler = &spell->scheduler;
    if (now() < spell->next_upkeep)
        return true;
    spell->next_upkeep = now() + UPKEEP_PAUSE;
    bool is_busy = matchmaker_has_games_to_come(&league->matchmaker);
    spell->has_failed = !upkeep_step(league, is_busy, spell->problem);
    bool is_finished = scheduler->open_count == 0 && publish_is_current(league) &&
                       !matchmaker_wants_games(&league->matchmaker);
    scheduler->is_full |= is_finished || upkeep_is_out_of_time(league);
    if (scheduler->is_full && !spell->close_by)
        spell->close_by = now() + CLOSING_PATIENCE;
    return !spell->has_failed && (!spell->close_by || now() < spell->close_by);
}

static bool take_settings(Settings *settings, const League *league, Problem *problem) {
    cJSON *values = options_write(SETTINGS, &league->rules.settings);
    *settings = settings_default();
    bool ok = options_read(SETTINGS, values, ".", settings, problem) && settings_finish(settings, problem);
    cJSON_Delete(values);
    settings->max_seconds = 0;
    settings->logs_verdicts = true;
    settings->json = settings->csv = false;
    settings->out = history_next_path(&league->history, &league->folder);
    return ok;
}

PlayEnd play_a_file(League *league, Problem *problem) {
    Spell spell = {.league = league, .problem = problem};
    league_scheduler_open(&spell.scheduler, &league->matchmaker);
    Tournament tournament = {.kind = &RUN_LEAGUE,
                             .most_bots = 2 * LARGEST_LINEUP, /* Some are on their way out. */
                             .shares_time = true,
                             .hides_faults = true,
                             .lay_out = lay_out,
                             .provide_bot = provide_bot,
                             .on_game = on_game,
                             .on_tick = on_tick,
                             .context = &spell};
    PlayEnd end = PLAY_FAILED;
    if (take_settings(&tournament.settings, league, problem) && tournament_start(&tournament, problem)) {
        history_open_file(&league->history, tournament.writer.path);
        bool has_ended_well = tournament_play(&tournament, problem);
        if (!spell.has_failed && !tournament.has_failed && !interrupt_signal() &&
            history_close_file(&league->history, problem))
            end = has_ended_well ? PLAY_ENDED : PLAY_LOST_A_WORKER;
    }
    tournament_free(&tournament);
    league_scheduler_close(&spell.scheduler);
    matchmaker_rest(&league->matchmaker);
    players_sweep(league);
    return end;
}

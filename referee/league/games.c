#include "referee/league/games.h"

#include "referee/base/files.h"
#include "referee/base/interrupt.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/now.h"
#include "referee/league/intake/examine.h"
#include "referee/league/publish/publish.h"
#include "referee/league/scheduler.h"
#include "referee/process/failure.h"
#include "referee/tournament/tournament.h"

#define UPKEEP_PAUSE (20 * MILLISECOND)
/* For the games in play. A slow bot's are dropped, and ordered anew. */
#define CLOSING_PATIENCE (5 * SECOND)
/* For so long after a second check, every fault is the bot's own. */
#define TRUST (600 * SECOND)
enum { ANSWERS_A_GAME = 30 };

/* A game of `check` is answered one question at a time, which costs a quick bot this much more than play
 * does. */
static const double ROUND_TRIP_MS = 0.5;

static LeagueBot *add_bot(League *league, Entrant *entrant) {
    LeagueBot *bot = entrant->bot = allocate(1, sizeof *bot);
    bot->candidate.name = entrant->key;
    APPEND(league->bots, league->bot_count, bot);
    return bot;
}

static void set_playing(League *league, LeagueBot *bot, bool is_playing) {
    if (is_playing != bot->is_playing)
        (is_playing ? matchmaker_add : matchmaker_remove)(&league->matchmaker, &bot->candidate);
    bot->is_playing = is_playing;
}

void games_seat_house(League *league) {
    for (int index = 0; index < league->config.house.count; index++) {
        const Bot *house = &league->config.house.at[index];
        Entrant *entrant = entrants_add(&league->entrants, house->name, NULL);
        entrant->is_house = true;
        LeagueBot *bot = add_bot(league, entrant);
        bot->bot = house;
        bot->candidate.is_house = true;
        bot->candidate.is_regular = same_string(house->name, league->config.settings.anchor.name);
        set_playing(league, bot, true);
    }
}

static void load(LeagueBot *bot, const Entrant *entrant, const Entry *entry) {
    bot_free(&bot->own);
    examined_bot(&bot->own, entry->folder, entrant->key, entry->version);
    bot->bot = &bot->own;
    bot->entry = entry->number;
    bot->candidate.owes_a_block = entrant->vouched == entry->number && !entrant->vouched_at;
    if (entry->think_ms > ROUND_TRIP_MS)
        bot->candidate.cost_guess = ANSWERS_A_GAME * (entry->think_ms - ROUND_TRIP_MS) / 1000;
}

static void seat(League *league, Entrant *entrant) {
    Entry *entry = entrant_playing(entrant);
    LeagueBot *bot = entrant->bot;
    if (bot && (!entry || entry->number != bot->entry)) {
        set_playing(league, bot, false);
        bot = entrant->bot = NULL;
        if (!entrant->has_entry && !entrant->joined)
            notice("%s is withdrawn, since their entry has gone", entrant_name(entrant));
    }
    if (!entry)
        return;
    bool is_new = !bot;
    bot = is_new ? add_bot(league, entrant) : bot;
    if (is_new || (!bot->is_playing && !entry->is_doubted)) {
        Problem ignored; /* The examination will tell. */
        load(bot, entrant, entry);
        entry->is_doubted = entry->is_doubted ||
                            (!league->is_a_view && !preparer_prepare(&league->preparer, &bot->own, &ignored));
        replace_string(&bot->own.likeness, entry->likeness);
        bot->own.log = path_join(entry->folder, KEPT_LOG);
    }
    set_playing(league, bot, !entry->is_doubted);
}

void games_seat_entrants(League *league) {
    for (int index = 0; index < league->entrants.count; index++)
        if (!league->entrants.at[index]->is_house)
            seat(league, league->entrants.at[index]);
}

static void bot_release(LeagueBot *bot) {
    bot_free(&bot->own);
    free(bot);
}

static void free_replaced(League *league) {
    for (int index = league->bot_count - 1; index >= 0; index--) {
        LeagueBot *bot = league->bots[index];
        if (entrants_find(&league->entrants, bot->candidate.name)->bot != bot) {
            bot_release(bot);
            league->bots[index] = league->bots[--league->bot_count];
        }
    }
}

void games_free(League *league) {
    for (int index = 0; index < league->bot_count; index++)
        bot_release(league->bots[index]);
    free(league->bots);
    matchmaker_free(&league->matchmaker);
}

typedef struct {
    League *league;
    LeagueScheduler scheduler;
    Upkeep *upkeep;
    int64_t next_upkeep, close_by;
    Problem *problem;
    bool has_failed;
    bool is_in_doubt; /* No further game is recorded. */
} Spell;

static void lay_out(Tournament *tournament) {
    tournament->scheduler = &((Spell *)tournament->context)->scheduler.scheduler;
    tournament->settings.games = tournament->planned = GAMES_A_LEAGUE_FILE;
}

static const Bot *provide_bot(Tournament *tournament, int bot, Problem *problem) {
    (void)problem;
    return ((const LeagueBot *)((Spell *)tournament->context)->scheduler.bots[bot])->bot;
}

/* Its files have not changed since it passed, so the machine is the first suspect if it cannot start, lacks a
 * library, or spoils a clean record. The last is excused only once, or a rare crash would never count. */
static void doubt(Spell *spell, const char *name, const char *detail) {
    League *league = spell->league;
    Entrant *entrant = entrants_find(&league->entrants, name);
    LeagueBot *bot = entrant->bot;
    bool cannot_play = failure_is_at_start(detail) || cause_lacks_library(detail);
    if (!bot || !(cannot_play || (!entrant->is_house && !bot->was_excused &&
                                  league_has_clean_record(&bot->candidate.rated))))
        return;
    if (entrant->is_house) {
        problem_format(spell->problem, EXIT_HOST, "the house bot %s cannot play: %s", name, detail);
        spell->has_failed = spell->is_in_doubt = true;
    } else if (!entrant->vouched_at || now() - entrant->vouched_at > TRUST) {
        entrant_entry(entrant, bot->entry)->is_doubted = bot->was_excused = true;
        league->publishing.entrants_changed = spell->is_in_doubt = true;
    }
}

static bool admits(Tournament *tournament, const char *line, size_t length) {
    Spell *spell = tournament->context;
    SCOPED_JSON game = strstr(line, "\"faults\":[{") ? json_parse(line, length, NULL) : NULL;
    const cJSON *fault = NULL;
    cJSON_ArrayForEach(fault, json_field(game, "faults")) {
        const char *detail = json_text(fault, "detail");
        if (detail)
            doubt(spell,
                  cJSON_GetArrayItem(json_field(game, "bots"), json_field(fault, "seat")->valueint)
                      ->valuestring,
                  detail);
    }
    spell->league->publishing.games_changed |= !spell->is_in_doubt;
    return !spell->is_in_doubt;
}

bool league_is_out_of_time(const League *league) {
    double limit = league->config.settings.max_seconds;
    return limit > 0 && in_seconds(now() - league->started) >= limit;
}

static bool on_tick(Tournament *tournament) {
    Spell *spell = tournament->context;
    League *league = spell->league;
    LeagueScheduler *scheduler = &spell->scheduler;
    if (spell->is_in_doubt || now() < spell->next_upkeep)
        return !spell->is_in_doubt;
    spell->next_upkeep = now() + UPKEEP_PAUSE;
    bool is_busy = matchmaker_has_games_to_come(&league->matchmaker);
    spell->has_failed = !spell->upkeep(league, is_busy, spell->problem);
    bool is_finished = scheduler->open_count == 0 && publish_is_current(league) &&
                       !matchmaker_wants_games(&league->matchmaker);
    scheduler->is_full |= is_finished || league_is_out_of_time(league);
    if (scheduler->is_full && !spell->close_by)
        spell->close_by = now() + CLOSING_PATIENCE;
    return !spell->has_failed && (!spell->close_by || now() < spell->close_by);
}

PlayEnd games_play(League *league, Upkeep *upkeep, Problem *problem) {
    Spell spell = {.league = league, .upkeep = upkeep, .problem = problem};
    league_scheduler_open(&spell.scheduler, &league->matchmaker);
    Tournament tournament = {.kind = &RUN_LEAGUE,
                             .most_bots = 2 * LARGEST_LINEUP, /* Some are on their way out. */
                             .shares_time = true,
                             .hides_faults = true,
                             .lay_out = lay_out,
                             .provide_bot = provide_bot,
                             .admits = admits,
                             .on_tick = on_tick,
                             .context = &spell};
    PlayEnd end = PLAY_FAILED;
    bool is_set = config_settings_for_games(&league->config, &tournament.settings, problem);
    tournament.settings.out = history_next_path(&league->history, &league->folder);
    if (is_set && tournament_start(&tournament, problem)) {
        history_open_file(&league->history, tournament.writer.path);
        bool has_ended_well = tournament_play(&tournament, problem);
        if (!spell.has_failed && !tournament.has_failed && !interrupt_signal() &&
            history_close_file(&league->history, problem))
            end = has_ended_well ? PLAY_ENDED : PLAY_LOST_A_WORKER;
    }
    tournament_free(&tournament);
    league_scheduler_close(&spell.scheduler);
    matchmaker_rest(&league->matchmaker);
    free_replaced(league);
    return end;
}

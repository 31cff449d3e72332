#include "tests/league/simulation.h"

#include "referee/base/memory.h"
#include "referee/stats/ratings.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { GAMES_IN_PLAY = 64, GAMES_A_FIT = 1000 };

/* How often the forecaster sees the true cards, which makes subtracting luck worth about what it really is.
 */
static const double INSIGHT = 0.88;

struct SimulatedGames {
    GameCounts counts;
    int64_t games[MOST_IMAGINED];
};

ImaginedBot *imagined_submit(ImaginedLeague *league, int entrant, double elo) {
    ImaginedBot *bot = &league->bots[league->count++];
    *bot = (ImaginedBot){.candidate.name = bot->name, .elo = elo, .is_current = true};
    snprintf(bot->name, sizeof bot->name, "%d", entrant);
    for (ImaginedBot *old = league->bots; old < bot; old++)
        if (old->is_current && strcmp(old->name, bot->name) == 0) {
            old->is_current = false;
            matchmaker_remove(&league->matchmaker, &old->candidate);
        }
    matchmaker_add(&league->matchmaker, &bot->candidate);
    return bot;
}

static double gumbel(Rng *rng) {
    return -log(-log(rng_unit(rng) + 0x1p-54));
}

/* The greatest sum of strength and cards wins, which with Gumbel cards is just the ratings' model. Luck is
 * read off the cards without knowing the strengths, so it averages nothing for every bot, as the real kind
 * does. */
static void play_game(ImaginedLeague *league, LeagueScheduler *scheduler, const Fixture *fixture) {
    Rng *rng = &league->matchmaker.rng;
    int seats = league->matchmaker.goal.seats;
    Outcome outcome = {.game = fixture->number, .block = fixture->block, .seats = seats};
    int numbers[MAX_SEATS] = {0};
    bool sees_cards = rng_unit(rng) < INSIGHT;
    double best = -INFINITY;
    double total = 0;
    for (int seat = 0; seat < seats; seat++) {
        const ImaginedBot *bot = (const ImaginedBot *)scheduler->bots[fixture->bots[seat]];
        double cards = gumbel(rng);
        outcome.bots[seat] = fixture->bots[seat];
        outcome.think_us[seat] = (int64_t)(1e6 * bot->seconds_a_game);
        numbers[seat] = (int)(bot - league->bots);
        league->played->games[numbers[seat]] += is_first_seat(numbers, seat);
        total += outcome.seat_luck[seat] = exp(4 * (sees_cards ? cards : gumbel(rng)));
        if (bot->elo / ELO_PER_UNIT + cards > best) {
            best = bot->elo / ELO_PER_UNIT + cards;
            outcome.winner = seat;
        }
    }
    for (int seat = 0; seat < seats; seat++)
        outcome.seat_luck[seat] = INSIGHT * (outcome.seat_luck[seat] / total - 1.0 / seats);
    counts_add(&league->played->counts, &(CountedGame){numbers, outcome.winner, 0, outcome.seat_luck}, 1);
    scheduler->scheduler.tell(&scheduler->scheduler, &outcome);
    league->games++;
}

static void fit(ImaginedLeague *league) {
    const GameCounts *counts = &league->played->counts;
    int numbers[MOST_IMAGINED];
    bool is_current[MOST_IMAGINED];
    for (int bot = 0; bot < league->count; bot++) {
        numbers[bot] = bot;
        is_current[bot] = league->bots[bot].is_current;
    }
    Ratings ratings;
    ratings_fit(&ratings,
                &(RatingRequest){&(CountedPart){counts, numbers}, 1, league->count, NO_ANCHOR,
                                 .subtract_luck = true, .is_current = is_current, .current_only = true});
    for (int number = 0; number < league->count; number++) {
        ImaginedBot *bot = &league->bots[number];
        int64_t games = league->played->games[number];
        int64_t wins = (size_t)number < counts->bot_count ? counts->wins[number] : 0;
        bot->rated_elo = ratings.of[number].elo;
        matchmaker_inform(
            &league->matchmaker, &bot->candidate,
            &(Evidence){games, wins, .seconds = (double)games * bot->seconds_a_game,
                        .margin = wins > 0 && wins < games ? ratings.of[number].margin : INFINITY});
    }
    ratings_free(&ratings);
}

static void play_file(ImaginedLeague *league, int64_t most_games) {
    LeagueScheduler scheduler;
    league_scheduler_open(&scheduler, &league->matchmaker);
    Fixture in_play[GAMES_IN_PLAY];
    int open = 0;
    int joined = 0;
    while (league->games < most_games) {
        for (Order order; open < GAMES_IN_PLAY &&
                          scheduler.scheduler.next(&scheduler.scheduler, &order) == SCHEDULER_ORDER;) {
            joined += (order.kind == ORDER_JOIN) - (order.kind == ORDER_LEAVE);
            league->most_joined = joined > league->most_joined ? joined : league->most_joined;
            if (order.kind == ORDER_PLAY)
                in_play[open++] = order.fixture;
        }
        if (open == 0)
            break;
        Fixture *finished = &in_play[rng_below(&league->matchmaker.rng, (uint32_t)open)];
        play_game(league, &scheduler, finished);
        *finished = in_play[--open];
        if (league->games % GAMES_A_FIT == 0)
            fit(league);
    }
    league_scheduler_close(&scheduler);
    fit(league);
}

void imagined_play(ImaginedLeague *league, int64_t most_games) {
    if (!league->played) {
        league->played = allocate(1, sizeof *league->played);
        league->played->counts.seats = league->matchmaker.goal.seats;
    }
    while (matchmaker_wants_games(&league->matchmaker) && league->games < most_games)
        play_file(league, most_games);
    matchmaker_rest(&league->matchmaker);
}

void imagined_free(ImaginedLeague *league) {
    if (league->played)
        counts_free(&league->played->counts);
    free(league->played);
    matchmaker_free(&league->matchmaker);
}

static void run_class(ImaginedLeague *league, int entrants, const ImaginedBot **by_strength) {
    for (int wave = 0; wave < 3; wave++) {
        for (int entrant = 0; entrant < entrants; entrant++)
            if (wave == 2 ? entrant % 3 == 1 : entrant % 2 == wave)
                by_strength[entrant] =
                    imagined_submit(league, entrant, 300.0 * entrant / (entrants - 1) - 150);
        imagined_play(league, INT64_MAX);
    }
}

static void add_league(BiasFindings *sums, const ImaginedBot *const *bots, int entrants) {
    double centre = 0;
    double bias[THIRDS] = {0};
    for (int bot = 0; bot < entrants; bot++)
        centre += bots[bot]->rated_elo / entrants;
    for (int bot = 0; bot < entrants; bot++) {
        double error = bots[bot]->rated_elo - bots[bot]->elo;
        double margin = bots[bot]->candidate.rated.margin;
        bias[THIRDS * bot / entrants] += (error - centre) * THIRDS / entrants;
        sums->widest = fmax(sums->widest, margin);
        for (int other = 0; other < bot; other++)
            if (fabs(error - (bots[other]->rated_elo - bots[other]->elo)) <=
                hypot(margin, bots[other]->candidate.rated.margin))
                sums->coverage += 2.0 / entrants / (entrants - 1);
    }
    for (int third = 0; third < THIRDS; third++) {
        sums->bias[third] += bias[third];
        sums->bias_error[third] += bias[third] * bias[third];
    }
}

BiasFindings study_bias(BiasStudy study) {
    BiasFindings found = {0};
    Rng seeds = {study.seed};
    ImaginedLeague *league = allocate(1, sizeof *league);
    for (int round = 0; round < study.leagues; round++) {
        const ImaginedBot *bots[MOST_IMAGINED];
        memset(league, 0, sizeof *league);
        league->matchmaker = (Matchmaker){.goal = {study.margin, 4}, .workers = 2, .rng = {rng_next(&seeds)}};
        run_class(league, study.entrants, bots);
        add_league(&found, bots, study.entrants);
        found.games += (double)league->games / study.leagues;
        imagined_free(league);
    }
    free(league);
    found.coverage /= study.leagues;
    for (int third = 0; third < THIRDS; third++) {
        double mean = found.bias[third] /= study.leagues;
        found.bias_error[third] =
            sqrt((found.bias_error[third] / study.leagues - mean * mean) / study.leagues);
    }
    return found;
}

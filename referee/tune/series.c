#include "referee/tune/series.h"

#include "referee/results/run_kind.h"
#include "referee/stats/ratings.h"

#include <math.h>

/* A short match says little of its own variance, so it starts from that of a few usual pairs. */
enum { PRIOR_PAIRS = 8 };
static const double USUAL_PAIR_VARIANCE = 0.015;

/* A share of the wins that is nearer to 0 or 1 than this is taken as this. */
static const double LEAST_SHARE = 0.05;

void series_start(Series *series, const Generation *players, int64_t first_pair, const Comparison *blank) {
    Generation ring = *players;
    series_free(series);
    int count = generation_matches(&ring);
    *series = (Series){ring, .match_count = count, .first_pair = first_pair};
    for (int player = 0; player < ring.count; player++)
        series->players.at[player].soundness = SETTING_UNTRIED;
    for (int match = 0; match < count; match++)
        series->matches[match] = *blank;
    series->match_games = count ? 2 * ((ring.games + 2LL * count - 1) / (2LL * count)) : 0;
}

void series_free(Series *series) {
    for (int match = 0; match < series->match_count; match++)
        comparison_free(&series->matches[match]);
    series->match_count = 0;
}

int series_player(const Series *series, int64_t game, int role) {
    int match = (int)(game / series->match_games);
    return role == BOT_OLD ? generation_rival(&series->players, match) : match;
}

void series_fixture(const Series *series, MirrorPairs *pairs, int64_t game, Fixture *fixture) {
    bool is_scouting = series->players.varying == VARYING_ONE;
    mirror_pairs_fixture(pairs, is_scouting ? game % series->match_games : 2 * series->first_pair + game,
                         fixture);
}

static void note_soundness(Series *series, int64_t game, const Outcome *outcome) {
    for (int seat = 0; seat < outcome->seats; seat++) {
        if (outcome->bots[seat] >= FIRST_FIELD_BOT)
            continue;
        Setting *player = &series->players.at[series_player(series, game, outcome->bots[seat])];
        if (player->soundness == SETTING_UNTRIED)
            player->soundness = SETTING_SOUND;
    }
    FOR_EACH (const SeatFault, fault, outcome->faults, outcome->fault_count) {
        int bot = outcome->bots[fault->seat];
        if (bot < FIRST_FIELD_BOT)
            series->players.at[series_player(series, game, bot)].soundness = SETTING_FAULTY;
        else if (fault->kind == FAULT_RETIRED)
            series->retired_bot = bot;
    }
}

void series_tell(Series *series, MirrorPairs *pairs, int64_t game, const Outcome *outcome) {
    Fixture fixture;
    series_fixture(series, pairs, game, &fixture);
    Outcome in_match = *outcome;
    in_match.game = game % series->match_games;
    for (int seat = 0; seat < outcome->seats; seat++)
        in_match.bots[seat] = fixture.bots[seat];
    note_soundness(series, game, &in_match);
    comparison_add(&series->matches[game / series->match_games], &in_match);
    series->told++;
}

void series_report_players(const Series *series, Search *search) {
    FOR_EACH (const Setting, player, series->players.at, series->players.count)
        if (player->soundness != SETTING_UNTRIED)
            search_note_setting(search, player, player->soundness);
}

/* The test of a match between two sound players that has any pair to show, else NULL. */
static const Sequential *sound_match(const Series *series, int match) {
    const Setting *players = series->players.at;
    bool is_sound = players[match].soundness == SETTING_SOUND &&
                    players[generation_rival(&series->players, match)].soundness == SETTING_SOUND;
    return is_sound && series->matches[match].test.blocks > 0 ? &series->matches[match].test : NULL;
}

/* How much a pair's D rises for each Elo, between equals. With a field that depends on how often they win,
 * which one match would tell too roughly. */
static double slope_of(const Series *series) {
    Sequential all = series->matches[0].test;
    all.blocks = all.old_wins = 0;
    for (int match = 0; match < series->match_count; match++) {
        const Sequential *test = sound_match(series, match);
        all.blocks += test ? test->blocks : 0;
        all.old_wins += test ? test->old_wins : 0;
    }
    if (series->players.varying == VARYING_ONE)
        all.old_wins = all.blocks / all.seats;
    return (sequential_expected(&all, 1) - sequential_expected(&all, -1)) / 2;
}

/* What a pair's variance is taken to be before its match shows it. Quiet numbers have far less than is usual.
 */
static double prior_variance(const Series *series) {
    double squares = PRIOR_PAIRS * USUAL_PAIR_VARIANCE;
    double pairs = PRIOR_PAIRS;
    for (int match = 0; series->players.varying == VARYING_QUIET && match < series->match_count; match++) {
        squares += series->matches[match].test.squares;
        pairs += (double)series->matches[match].test.blocks;
    }
    return squares / pairs;
}

void series_report_matches(const Series *series, Search *search) {
    const Generation *players = &series->players;
    for (int match = 0; match < series->match_count; match++) {
        const Sequential *test = sound_match(series, match);
        if (!test)
            continue;
        /* As the share of the wins that the same Elo would take in a duel. */
        double scale = 1 / (4 * ELO_PER_UNIT * slope_of(series));
        double pairs = (double)test->blocks;
        double share = fmax(LEAST_SHARE, fmin(1 - LEAST_SHARE, 0.5 + scale * test->mean));
        double variance =
            (test->squares + PRIOR_PAIRS * prior_variance(series)) / (pairs - 1 + PRIOR_PAIRS) / pairs;
        double steepness = scale * ELO_PER_UNIT / (share * (1 - share));
        Evidence evidence = {.first = players->at[match].point,
                             .second = players->at[generation_rival(players, match)].point,
                             .elo = ELO_PER_UNIT * log(share / (1 - share)),
                             .variance = variance * steepness * steepness,
                             .games = 2 * pairs,
                             .noise = 2 * test->squares / pairs * steepness * steepness,
                             .outcome = test->mean,
                             .varying = players->varying};
        search_add_match(search, &evidence);
    }
}

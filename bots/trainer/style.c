#include "bots/trainer/style.h"

enum { MILLION = 1000000 };

static bool hits_as_a_rule(const Style *style, const Game *game) {
    const Player *player = &game->players[game->actor];
    switch (style->hits) {
    case HITS_BY_POINTS:
        return game_points(game, game->actor) < style->limit;
    case HITS_BY_CARDS:
        return player->number_count < style->limit;
    case HITS_BY_RISK:
        return 100 * game_analysis(game)->bust(game, game->actor) < style->limit;
    case HITS_BY_GAIN:
        return game_analysis(game)->hit_worth(game) > style->temper.margin;
    default:
        return racer_hits(game, &style->temper);
    }
}

static bool hits(const Style *style, const Game *game) {
    int mine = game_standing(game, game->actor);
    int rival = 0;
    for (int seat = 0; seat < game->seats; seat++)
        if (seat != game->actor && game_standing(game, seat) > rival)
            rival = game_standing(game, seat);
    if (style->chases && rival >= game->rules.target && rival >= mine)
        return true;
    if (style->banks && mine >= game->rules.target && mine > rival)
        return false;
    return (style->trusts_second_chance && game_shield(game, game->actor) != CARD_NONE) ||
           hits_as_a_rule(style, game);
}

Move style_move(const Style *style, const Game *game, int64_t rand) {
    if (rand % MILLION < style->slips)
        return random_move(game, rand / MILLION);
    if (game->need == NEED_TARGET)
        return game_aim(game, style->aims);
    return hits(style, game) ? MOVE_HIT : MOVE_STAY;
}

static bool one_in(uint32_t count, Rng *rng) {
    return rng_below(rng, count) == 0;
}

/* From -reach to reach, most often near 0. */
static double wobble(double reach, Rng *rng) {
    double first = rng_unit(rng);
    return reach * (first - rng_unit(rng));
}

static void vary(Style *style, Rng *rng) {
    static const double reach[] = {[HITS_BY_POINTS] = 7, 1.5, 8, 0, 0};
    style->limit += (int)wobble(reach[style->hits], rng);
    style->temper.margin += one_in(2, rng) ? wobble(1.2, rng) : 0;
    style->temper.urgency *= 1.15 + wobble(1.1, rng);
    style->temper.safe_lead += (int)wobble(9, rng);
    if (style->hits == HITS_LIKE_RACER)
        return;
    style->trusts_second_chance ^= one_in(5, rng);
    style->banks ^= one_in(16, rng);
    style->chases ^= one_in(30, rng);
    style->aims = one_in(7, rng) ? rng_below(rng, AIM_RULES) : style->aims;
}

static Style pick_style(Rng *rng) {
    static const struct {
        int percent;
        Style style;
    } kinds[] = {
        {23, {.hits = HITS_BY_POINTS, .limit = 25}},
        {10, {.hits = HITS_BY_POINTS, .aims = AIMS_AT_LEADER, .limit = 25, .trusts_second_chance = true}},
        {3, {.hits = HITS_BY_POINTS, .aims = AIMS_AT_LEADER, .limit = 25, .banks = true, .chases = true}},
        {2, {.hits = HITS_BY_CARDS, .limit = 4}},
        {3, {.hits = HITS_BY_RISK, .limit = 25}},
        {19, {.hits = HITS_BY_GAIN, .aims = AIMS_LIKE_COUNTER}},
        {3, {.hits = HITS_BY_GAIN, .aims = AIMS_AT_LEADER, .banks = true, .chases = true}},
        {36, {.hits = HITS_LIKE_RACER, .aims = AIMS_LIKE_RACER, .temper = {0, 3.5, 10}}},
        {1, {.slips = MILLION}},
    };
    size_t kind = 0;
    for (int pick = (int)rng_below(rng, 100); pick >= kinds[kind].percent; kind++)
        pick -= kinds[kind].percent;
    Style style = kinds[kind].style;
    if (!one_in(3, rng))
        vary(&style, rng);
    return style;
}

void styles_pick(Style *styles, int seats, Rng *rng) {
    Style versions[2] = {pick_style(rng)};
    versions[1] = versions[0];
    vary(&versions[1], rng);
    bool is_mixed = one_in(3, rng);
    for (int seat = 0; seat < seats; seat++)
        styles[seat] = is_mixed ? pick_style(rng) : versions[rng_below(rng, 2)];
}

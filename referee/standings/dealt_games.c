#include "referee/standings/dealt_games.h"

#include "referee/base/memory.h"

/* Past the first deals, a sample of them tells well enough how alike their winners are. */
enum { DEALS_ALL_COMPARED = 1 << 14, ONE_DEAL_IN = 17 };

/* Keeps the kinds of key apart. */
enum { KEY_GAME = 1, KEY_SEAT };

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93U;
    return hash ^ hash >> 29;
}

static uint64_t mix_bytes(uint64_t hash, const char *bytes, size_t length) {
    for (size_t at = 0; at < length; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, length - at < sizeof word ? length - at : sizeof word);
        hash = mix(hash, word);
    }
    return mix(hash, length);
}

static uint64_t mix_bot(uint64_t hash, const Bot *bot) {
    return mix_bytes(mix_bytes(hash, bot->name, untagged_length(bot)), bot->version, strlen(bot->version));
}

static size_t find_slot(const DealtGames *dealt, uint64_t key) {
    size_t slot = (key >> 1) & (dealt->slot_count - 1);
    while (dealt->keys[slot] && dealt->keys[slot] != key)
        slot = (slot + 1) & (dealt->slot_count - 1);
    return slot;
}

static void grow(DealtGames *dealt) {
    SCOPED_BY(dealt_games_free) DealtGames old = *dealt;
    dealt->slot_count = old.slot_count ? 2 * old.slot_count : 1024;
    dealt->keys = allocate(dealt->slot_count, sizeof *dealt->keys);
    dealt->sightings = allocate(dealt->slot_count, sizeof *dealt->sightings);
    for (size_t slot = 0; slot < old.slot_count; slot++)
        if (old.keys[slot]) {
            size_t moved = find_slot(dealt, old.keys[slot]);
            dealt->keys[moved] = old.keys[slot];
            dealt->sightings[moved] = old.sightings[slot];
        }
}

static bool has(const DealtGames *dealt, uint64_t hash, int kind) {
    return dealt->count > 0 && dealt->keys[find_slot(dealt, mix(hash, (uint64_t)kind) | 1U)];
}

static Sightings *enter(DealtGames *dealt, uint64_t hash, int kind) {
    if (4 * dealt->count >= 3 * dealt->slot_count)
        grow(dealt);
    uint64_t key = mix(hash, (uint64_t)kind) | 1U;
    size_t slot = find_slot(dealt, key);
    dealt->count += !dealt->keys[slot];
    dealt->keys[slot] = key;
    return &dealt->sightings[slot];
}

static bool enter_game(DealtGames *dealt, uint64_t deal, const Reader *reader) {
    const Outcome *outcome = &reader->outcome;
    uint64_t game = mix_bytes(deal, outcome->record, outcome->record_length);
    for (int seat = 0; seat < outcome->seats; seat++)
        game = mix_bot(game, &reader->header.field.at[outcome->bots[seat]]);
    if (has(dealt, game, KEY_GAME))
        return false;
    enter(dealt, game, KEY_GAME);
    return true;
}

static void pair_seats(DealtGames *dealt, uint64_t deal, Run *run, const Reader *reader) {
    const Outcome *outcome = &reader->outcome;
    double weight = outcome->deal < DEALS_ALL_COMPARED ? 1 : outcome->deal % ONE_DEAL_IN ? 0 : ONE_DEAL_IN;
    for (int seat = 0; weight > 0 && seat < outcome->seats; seat++) {
        uint64_t hash = mix_bot(mix(deal, (uint64_t)seat), &reader->header.field.at[outcome->bots[seat]]);
        Sightings *earlier = enter(dealt, hash, KEY_SEAT);
        SharedDeals *shared = &run->bots[outcome->bots[seat]].shared;
        int won = seat == outcome->winner;
        shared->pairs += weight * earlier->games;
        shared->wins += weight * (earlier->wins + won * earlier->games);
        shared->both_won += weight * won * earlier->wins;
        if (earlier->games < UINT16_MAX)
            *earlier = (Sightings){(uint16_t)(earlier->games + 1), (uint16_t)(earlier->wins + won)};
    }
}

bool dealt_games_add(DealtGames *dealt, Run *run, const Reader *reader) {
    uint64_t deal = mix(mix(1, (uint64_t)run->same_seed_as), (uint64_t)reader->outcome.deal);
    if (!enter_game(dealt, deal, reader))
        return false;
    if (!reader->header.kind->repeats_deals)
        pair_seats(dealt, deal, run, reader);
    return true;
}

void dealt_games_free(DealtGames *dealt) {
    free(dealt->keys);
    free(dealt->sightings);
    *dealt = (DealtGames){0};
}

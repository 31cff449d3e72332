#include "referee/tournament/schedule/dealing.h"

#include "engine/game/edition.h"

#include <sodium.h>
#include <string.h>

static void lay_out_slots(Slot *slots, const Pile *deck) {
    _Static_assert(MAX_DECK_SIZE <= 1 << SLOT_BITS, "every card needs a slot");
    int slot = 0;
    for (Card card = 0; card < MAX_KINDS; card++)
        for (uint8_t copy = 0; copy < deck->count[card]; copy++)
            slots[slot++] = (Slot){card, copy};
    while (slot < 1 << SLOT_BITS)
        slots[slot++] = (Slot){0, UINT8_MAX};
}

void keys_from_seed(Keys *keys, const char *seed) {
    _Static_assert(sizeof keys->key == crypto_shorthash_KEYBYTES, "the key is SipHash's");
    crypto_generichash(keys->key, sizeof keys->key, (const unsigned char *)seed, strlen(seed), NULL, 0);
    for (RuleSet set = 0; set < RULE_SET_COUNT; set++)
        lay_out_slots(keys->slots[set], RULE_SETS[set].edition->deck);
}

static inline uint64_t little_endian(uint64_t word) {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return __builtin_bswap64(word);
#else
    return word;
#endif
}

/* `third` has 48 bits. The message is 15 bytes, since 16 would cost SipHash another round. */
static uint64_t keyed(const Keys *keys, Stream stream, uint32_t first, uint32_t second, uint64_t third) {
    uint64_t message[2] = {little_endian(first | (uint64_t)second << 32), little_endian(stream | third << 8)};
    uint64_t hash = 0;
    crypto_shorthash((unsigned char *)&hash, (const unsigned char *)message, sizeof message - 1, keys->key);
    return little_endian(hash);
}

Rng keys_generator(const Keys *keys, Stream stream, int64_t number, int part) {
    return (Rng){keyed(keys, stream, (uint32_t)number, (uint32_t)part, 0)};
}

int64_t keys_rand(const Keys *keys, int64_t deal, int64_t questions_asked) {
    return (int64_t)(keyed(keys, STREAM_RAND, (uint32_t)deal, (uint32_t)questions_asked, 0) >> 33);
}

int dealer_count_draw(Dealer *dealer, const Game *game) {
    if (dealer->round != game->round) {
        dealer->round = game->round;
        memset(dealer->draws, 0, sizeof dealer->draws);
    }
    return dealer->draws[game->actor]++;
}

Card dealer_next(Dealer *dealer, const Game *game) {
    const Keys *keys = dealer->keys;
    const Slot *slots = keys->slots[game->rules.set];
    uint64_t draw = game->actor | (uint64_t)dealer_count_draw(dealer, game) << 8;
    for (uint64_t attempt = 0;; attempt++) {
        uint64_t bits =
            keyed(keys, STREAM_CARDS, (uint32_t)dealer->deal, (uint32_t)game->round, draw | attempt << 16);
        for (int left = 64 / SLOT_BITS; left > 0; left--, bits >>= SLOT_BITS) {
            unsigned slot = bits & ((1U << SLOT_BITS) - 1);
            if (slots[slot].copy < game->deck.count[slots[slot].card])
                return slots[slot].card;
        }
    }
}

void shuffle(Rng *rng, int *items, int count) {
    for (int index = count - 1; index > 0; index--) {
        uint32_t other = rng_below(rng, (uint32_t)index + 1);
        int item = items[index];
        items[index] = items[other];
        items[other] = item;
    }
}

#include "engine/analysis/luck.h"

#include "engine/analysis/model.h"

double luck_of_draw(const Game *before, Card drawn, uint32_t seats) {
    double luck = 0;
    for (Card card = 0; card < CARD_KINDS; card++) {
        if (before->deck.count[card] == 0)
            continue;
        Game after = *before;
        double chances[MAX_SEATS];
        game_draw(&after, card, NULL);
        model_chances(&after, chances);
        double weight = (card == drawn) - (double)before->deck.count[card] / before->deck.size;
        for (int seat = 0; seat < before->seats; seat++)
            luck += ((seats >> seat) & 1U) * weight * chances[seat];
    }
    return luck;
}

/* Lists as a person types them: "7,11,+4", or "12 X2 flip-three". */
#ifndef FLIP7_TEACH_TYPED_CARDS_H
#define FLIP7_TEACH_TYPED_CARDS_H

#include "engine/game/cards.h"
#include "referee/base/words.h"

/* Adds the items between commas and spaces, in lower case and with dashes as underscores. */
void typed_split(Words *items, const char *list);

/* Reads one such item. Besides the cards' own names it takes "sc" and "flip3". */
bool typed_card(const char *item, Card *card, Problem *problem);

/* Appends to an array that grows through APPEND. The caller frees it, even on failure. */
bool typed_cards(const char *list, Card **cards, int *count, Problem *problem);

/* Moves a card out of `left`, which began as `deck`, or says that the deck has too few. */
bool typed_take(Pile *left, const Pile *deck, Card card, Problem *problem);

#endif

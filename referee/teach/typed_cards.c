#include "referee/teach/typed_cards.h"

#include "engine/original/cards.h"
#include "referee/base/memory.h"

#include <ctype.h>

static const char SEPARATORS[] = ", \t\r\n";

void typed_split(Words *items, const char *list) {
    for (list += strspn(list, SEPARATORS); *list; list += strspn(list, SEPARATORS)) {
        int length = (int)strcspn(list, SEPARATORS);
        char *item = format_string("%.*s", length, list);
        for (int at = 0; at < length; at++)
            item[at] = (char)(at > 0 && item[at] == '-' ? '_' : tolower((unsigned char)item[at]));
        words_adopt(items, item);
        list += length;
    }
}

bool typed_card(const char *item, Card *card, Problem *problem) {
    *card = same_string(item, "sc")      ? CARD_SECOND_CHANCE
            : same_string(item, "flip3") ? CARD_FLIP_THREE
                                         : card_from_name(item, strlen(item));
    return *card != CARD_NONE || BAD_INPUT(problem,
                                           "there is no card %.40s; the cards are 0 to 12, +2, +4, +6, +8, "
                                           "+10, x2, freeze, flip_three and second_chance",
                                           item);
}

bool typed_cards(const char *list, Card **cards, int *count, Problem *problem) {
    Words items = {0};
    typed_split(&items, list);
    bool ok = true;
    for (int index = 0; ok && index < items.count; index++) {
        Card card = CARD_NONE;
        ok = typed_card(items.at[index], &card, problem);
        if (ok)
            APPEND(*cards, *count, card);
    }
    words_free(&items);
    return ok;
}

bool typed_take(Pile *left, const Pile *deck, Card card, Problem *problem) {
    int copies = deck->count[card];
    if (copies == 0)
        return BAD_INPUT(problem, "the deck has no %s, since --deck leaves it out", card_name(card));
    if (left->count[card] == 0)
        return BAD_INPUT(problem, "that makes %d of the card %s, but the deck has only %d", copies + 1,
                         card_name(card), copies);
    pile_remove(left, card);
    return true;
}

/* The kinds of option that are particular to Flip 7. */
#ifndef FLIP7_SETTINGS_VALUES_H
#define FLIP7_SETTINGS_VALUES_H

#include "engine/game/game.h"
#include "referee/settings/option.h"

typedef struct {
    int64_t index, count; /* From 1; both 0 for a whole run. */
} Shard;

typedef struct {
    char *name; /* NULL for none. */
    double elo;
} Anchor;

extern const OptionType OPTION_RULE_SET; /* RuleSet */
extern const OptionType OPTION_DECK;     /* Pile */
extern const OptionType OPTION_SHARD;    /* Shard */
extern const OptionType OPTION_ANCHOR;   /* Anchor */

/* The cards of which the deck has fewer than a full one, as an object of their copies. */
cJSON *json_from_deck_changes(const Pile *deck);

#endif

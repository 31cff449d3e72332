/* The kinds of option that are particular to Flip 7. */
#ifndef FLIP7_SETTINGS_VALUES_H
#define FLIP7_SETTINGS_VALUES_H

#include "referee/settings/option.h"

extern const OptionType OPTION_RULE_SET; /* RuleSet */
extern const OptionType OPTION_DECK;     /* Pile */
extern const OptionType OPTION_SHARD;    /* Shard */
extern const OptionType OPTION_ANCHOR;   /* Anchor */

#endif

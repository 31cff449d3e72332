/* All that the pages know of the editions, their cards and the bots. */
#include "web/engine/house_bots.h"
#include "web/engine/request.h"

static void add_card(cJSON *list, const Rules *rules, Card card) {
    static const char *const classes[] = {"number", "modifier", "action"};
    const CardKind *kind = &rules_edition(rules)->cards[card];
    cJSON *object = json_add_entry(list);
    json_add_text(object, "name", kind->name);
    json_add_text(object, "title", kind->title);
    json_add_text(object, "class", classes[kind->card_class]);
    json_add_text(object, "face", kind->face);
    json_add_text(object, "symbol", kind->symbol);
    json_add_text(object, "help", rules_card_help(rules, card));
    json_add_text(object, "mark", (char[]){record_card(card), '\0'});
    cJSON_AddBoolToObject(object, "isHeld", kind->is_held);
    cJSON_AddNumberToObject(object, "copies", rules->deck.count[card]);
}

static void add_rule_set(cJSON *list, RuleSet set) {
    const RuleSetInfo *info = &RULE_SETS[set];
    cJSON *object = json_add_entry(list);
    json_add_text(object, "name", info->name);
    json_add_text(object, "title", info->title);
    cJSON_AddBoolToObject(object, "isBox", info->edition->box_rules == set);
    cJSON_AddBoolToObject(object, "totalsCanFall", info->totals_can_fall);
    cJSON *cards = cJSON_AddArrayToObject(object, "cards");
    Rules rules = rules_default(set);
    for (int card = 0; card < info->edition->kinds + info->edition->topics; card++)
        add_card(cards, &rules, (Card)card);
}

ANSWERS(catalogue) {
    (void)request;
    cJSON *answer = cJSON_CreateObject();
    cJSON *sets = cJSON_AddArrayToObject(answer, "ruleSets");
    for (RuleSet set = 0; set < RULE_SET_COUNT; set++)
        add_rule_set(sets, set);
    cJSON *bots = cJSON_AddArrayToObject(answer, "bots");
    for (HouseKind kind = 0; kind < HOUSE_NOBODY; kind++)
        cJSON_AddItemToArray(bots, cJSON_CreateString(HOUSE_COMMANDS[kind]));
    cJSON_AddNumberToObject(answer, "mostSeats", MAX_SEATS);
    cJSON_AddNumberToObject(answer, "mostTarget", MAX_TARGET);
    cJSON_AddNumberToObject(answer, "usualTarget", DEFAULT_TARGET);
    cJSON_AddNumberToObject(answer, "flip7Numbers", FLIP7_NUMBERS);
    cJSON_AddNumberToObject(answer, "flip7Bonus", FLIP7_BONUS);
    return answer;
}

#include "referee/settings/values.h"

#include "engine/original/cards.h"
#include "referee/base/memory.h"

#include <math.h>
#include <strings.h>

static bool read_rule_set(const Option *option, const cJSON *value, const char *folder, void *field,
                          Problem *problem) {
    (void)option, (void)folder;
    for (RuleSet set = RULES_CLASSIC; set <= RULES_REVISED; set++)
        if (cJSON_IsString(value) && strcasecmp(value->valuestring, rules_set_name(set)) == 0) {
            *(RuleSet *)field = set;
            return true;
        }
    return option_refuse(value, "classic or revised", problem);
}

static cJSON *write_rule_set(const Option *option, const void *field) {
    (void)option;
    return cJSON_CreateString(rules_set_name(*(const RuleSet *)field));
}

/* "freeze=1,x2=0" as an object; NULL if it is not of that form. */
static cJSON *deck_from_text(const char *text) {
    cJSON *counts = cJSON_CreateObject();
    char *scratch = copy_string(text);
    char *rest = NULL;
    for (char *item = strtok_r(scratch, ", ", &rest); item; item = strtok_r(NULL, ", ", &rest)) {
        char *equals = strchr(item, '=');
        if (!equals) {
            cJSON_Delete(counts);
            counts = NULL;
            break;
        }
        *equals = '\0';
        cJSON_AddStringToObject(counts, item, equals + 1);
    }
    free(scratch);
    return counts;
}

static bool read_copies(const cJSON *counts, Pile *deck, Problem *problem) {
    Words names = {0};
    for (int card = CARD_NUMBERS; card < CARD_KINDS; card++)
        words_add(&names, card_name(card));
    bool ok = true;
    for (const cJSON *item = counts->child; ok && item; item = item->next)
        if (card_is_number(card_from_name(item->string, strlen(item->string))))
            ok = BAD_INPUT(problem, "the number cards cannot be changed, so leave out %s", item->string);
    ok = ok && option_check_keys(counts, &names, "", problem);
    words_free(&names);
    *deck = FULL_DECK;
    for (const cJSON *item = counts->child; ok && item; item = item->next) {
        Card card = card_from_name(item->string, strlen(item->string));
        int64_t copies = 0;
        ok = json_loose_whole(item, 0, FULL_DECK.count[card], &copies) ||
             BAD_INPUT(problem, "%s: must be a whole number from 0 to %d", item->string,
                       FULL_DECK.count[card]);
        pile_set(deck, card, (int)copies);
    }
    return ok;
}

/* The changes of a list of texts, each later one over those before; NULL if one is not of that form. */
static cJSON *deck_from_texts(const cJSON *texts) {
    cJSON *counts = cJSON_CreateObject();
    for (const cJSON *text = texts->child; counts && text; text = text->next) {
        cJSON *more = cJSON_IsString(text) ? deck_from_text(text->valuestring) : NULL;
        for (const cJSON *item = more ? more->child : NULL; item; item = item->next)
            cJSON_DeleteItemFromObjectCaseSensitive(counts, item->string);
        for (const cJSON *item = more ? more->child : NULL; item; item = item->next)
            cJSON_AddStringToObject(counts, item->string, item->valuestring);
        if (!more) {
            cJSON_Delete(counts);
            counts = NULL;
        }
        cJSON_Delete(more);
    }
    return counts;
}

static bool read_deck(const Option *option, const cJSON *value, const char *folder, void *field,
                      Problem *problem) {
    (void)option, (void)folder;
    if (cJSON_IsArray(value) && cJSON_GetArraySize(value) == 1)
        value = value->child;
    cJSON *parsed = cJSON_IsString(value)  ? deck_from_text(value->valuestring)
                    : cJSON_IsArray(value) ? deck_from_texts(value)
                                           : NULL;
    const cJSON *counts = parsed ? parsed : value;
    bool ok = cJSON_IsObject(counts)
                  ? read_copies(counts, field, problem)
                  : option_refuse(value, "cards and their copies, as in freeze=1,x2=0", problem);
    cJSON_Delete(parsed);
    return ok;
}

cJSON *json_from_deck_changes(const Pile *deck) {
    cJSON *counts = cJSON_CreateObject();
    for (int card = CARD_NUMBERS; card < CARD_KINDS; card++)
        if (deck->count[card] != FULL_DECK.count[card])
            cJSON_AddNumberToObject(counts, card_name(card), deck->count[card]);
    return counts;
}

static cJSON *write_deck(const Option *option, const void *field) {
    (void)option;
    return json_from_deck_changes(field);
}

static bool read_shard(const Option *option, const cJSON *value, const char *folder, void *field,
                       Problem *problem) {
    (void)option, (void)folder;
    enum { MAX_SHARDS = 1000000 };
    char *end = NULL;
    Shard shard = {strtoll(cJSON_IsString(value) ? value->valuestring : "", &end, 10), 0};
    if (*end == '/')
        shard.count = strtoll(end + 1, &end, 10);
    if (*end || shard.index < 1 || shard.index > shard.count || shard.count > MAX_SHARDS)
        return option_refuse(value, "I/N, with I from 1 to N and N at most 1000000, as in 2/8", problem);
    *(Shard *)field = shard;
    return true;
}

static cJSON *write_pair(char *text) {
    cJSON *value = cJSON_CreateString(text);
    free(text);
    return value;
}

static cJSON *write_shard(const Option *option, const void *field) {
    (void)option;
    const Shard *shard = field;
    return shard->count
               ? write_pair(format_string("%lld/%lld", (long long)shard->index, (long long)shard->count))
               : cJSON_CreateNull();
}

static void release_anchor(void *field) {
    Anchor *anchor = field;
    free(anchor->name);
    anchor->name = NULL;
}

static bool read_anchor(const Option *option, const cJSON *value, const char *folder, void *field,
                        Problem *problem) {
    (void)option, (void)folder;
    Anchor *anchor = field;
    const char *text = cJSON_IsString(value) ? value->valuestring : "";
    const char *equals = strrchr(text, '=');
    if (!equals || equals == text || !parse_decimal(equals + 1, &anchor->elo) || fabs(anchor->elo) > 1e6)
        return option_refuse(value, "NAME=ELO, as in counter=1500", problem);
    release_anchor(anchor);
    anchor->name = format_string("%.*s", (int)(equals - text), text);
    return true;
}

static cJSON *write_anchor(const Option *option, const void *field) {
    (void)option;
    const Anchor *anchor = field;
    return anchor->name ? write_pair(format_string("%s=%.15g", anchor->name, anchor->elo))
                        : cJSON_CreateNull();
}

const OptionType OPTION_RULE_SET = {read_rule_set, write_rule_set, NULL, false};
const OptionType OPTION_DECK = {read_deck, write_deck, NULL, true};
const OptionType OPTION_SHARD = {read_shard, write_shard, NULL, false};
const OptionType OPTION_ANCHOR = {read_anchor, write_anchor, release_anchor, false};

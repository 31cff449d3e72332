#include "web/engine/walk.h"

#include "engine/game/round.h"

static void begin_step(Walk *walk, Step step) {
    walk->before = walk->replay.game;
    walk->step_before = walk->step;
    walk->step = step;
    walk->replay.events.count = 0;
}

static void end_step(Walk *walk) {
    if (walk->on_events)
        walk->on_events(walk);
}

static bool walk_record(Walk *walk, const char *record) {
    size_t length = strlen(record);
    for (Step step; (step = replay_next(&walk->replay, record, length)).kind != STEP_END;) {
        if (!step_is_legal(&walk->replay.game, step))
            return false;
        begin_step(walk, step);
        replay_apply(&walk->replay, step);
        end_step(walk);
    }
    return true;
}

static bool read_by_seat(const cJSON *list, const Game *game, int *values) {
    if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) != game->seats)
        return false;
    for (const cJSON *item = list->child; item; item = item->next) {
        int64_t value = 0;
        if (!json_whole(item, RULE_SETS[game->rules.set].totals_can_fall ? -MAX_TARGET : 0, MAX_TARGET,
                        &value))
            return false;
        *values++ = (int)value;
    }
    return true;
}

static void shuffle_in_discards(Game *game, Events *events) {
    for (Card card = 0; card < MAX_KINDS; card++)
        pile_set(&game->discard, card, game->discard.count[card] + game->deck.count[card]);
    round_shuffle(game, events);
}

/* Nobody has said which cards went, so any of them may be in the pile. */
static void end_unseen_round(Game *game, const int *points, Events *events) {
    game->deck = game->rules.deck;
    round_end(game, points, false, events);
}

/* The totals are the points of a round before the first, which the seat before `dealer` dealt. */
static bool join_game(Game *game, const cJSON *entry, Events *events) {
    int totals[MAX_SEATS];
    int dealer = request_number(entry, "dealer", NO_SEAT);
    if (!read_by_seat(json_field(entry, "totals"), game, totals) || dealer < 0 || dealer >= game->seats)
        return false;
    game->round = 0;
    game->dealer = (uint8_t)((dealer + game->seats - 1) % game->seats);
    end_unseen_round(game, totals, events);
    return true;
}

static bool walk_entry(Walk *walk, const cJSON *entry) {
    walk->replay.at = 0;
    if (cJSON_IsString(entry))
        return walk_record(walk, entry->valuestring);
    Game *game = &walk->replay.game;
    int points[MAX_SEATS];
    if (game->need == NEED_NOTHING)
        return false;
    begin_step(walk, (Step){STEP_END, 0});
    if (json_field(entry, "shuffle"))
        shuffle_in_discards(game, &walk->replay.events);
    else if (read_by_seat(json_field(entry, "points"), game, points))
        end_unseen_round(game, points, &walk->replay.events);
    else if (!join_game(game, entry, &walk->replay.events))
        return false;
    end_step(walk);
    return true;
}

bool walk_entries(Walk *walk, const cJSON *request, Problem *problem) {
    if (!setup_read(&walk->setup, request, problem))
        return false;
    const cJSON *entries = json_field(request, "entries");
    replay_begin(&walk->replay, &walk->setup.rules, walk->setup.seats);
    walk->before = walk->replay.game;
    walk->step = walk->step_before = (Step){STEP_END, 0};
    walk->is_in_last_entry = cJSON_GetArraySize(entries) <= 1;
    end_step(walk);
    for (const cJSON *entry = entries ? entries->child : NULL; entry; entry = entry->next) {
        walk->is_in_last_entry = !entry->next;
        if (!walk_entry(walk, entry))
            return BAD_INPUT(problem, "that cannot happen in a game under these rules");
    }
    return true;
}

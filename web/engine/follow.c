/* A game as a spectator sees it: a scene for each event, and the position that it has come to. */
#include "engine/game/view.h"
#include "web/engine/walk.h"

static const char *const SCENE_KINDS[] = {[EVENT_ROUND_START] = "round_start",
                                          [EVENT_DRAW] = "draw",
                                          [EVENT_CHOICE] = "stay",
                                          [EVENT_ACTION] = "action",
                                          [EVENT_SAVED] = "saved",
                                          [EVENT_BUST] = "bust",
                                          [EVENT_FLIP7] = "flip7",
                                          [EVENT_SHUFFLE] = "shuffle",
                                          [EVENT_ROUND_END] = "round_end",
                                          [EVENT_GAME_END] = "game_end",
                                          [EVENT_TRANSFER] = "transfer"};

typedef struct {
    int from; /* Negative if no scenes are wanted. */
    cJSON *scenes, *rounds;
    View view;
    int round, pile;
    Event event;              /* The latest that makes a scene, */
    const char *kind, *cause; /* and what to call it. */
} Spectator;

static void add_seat(cJSON *list, const SeatView *seat) {
    int cards[MAX_SHOWN];
    int marks[MAX_SHOWN];
    for (int index = 0; index < seat->count; index++) {
        cards[index] = seat->cards[index].card;
        marks[index] = seat->cards[index].mark;
    }
    cJSON *object = json_add_entry(list);
    cJSON_AddNumberToObject(object, "total", seat->total);
    cJSON_AddNumberToObject(object, "points", seat->points);
    json_add_text(object, "status", status_name(seat->status));
    cJSON_AddBoolToObject(object, "hasForfeited", seat->has_forfeited);
    cJSON_AddNumberToObject(object, "draws", seat->draws);
    json_add_ints(object, "cards", cards, seat->count);
    json_add_ints(object, "marks", marks, seat->count);
}

static cJSON *scene_now(const Walk *walk) {
    const Spectator *spectator = walk->context;
    cJSON *scene = cJSON_CreateObject();
    json_add_text(scene, "kind", spectator->kind);
    json_add_text(scene, "cause", spectator->cause);
    cJSON_AddNumberToObject(scene, "seat", spectator->event.seat);
    json_add_card(scene, "card", spectator->event.card);
    cJSON_AddNumberToObject(scene, "value", spectator->event.value);
    cJSON_AddNumberToObject(scene, "at", (double)walk->replay.at);
    cJSON_AddNumberToObject(scene, "round", spectator->round);
    cJSON_AddNumberToObject(scene, "pile", spectator->pile);
    cJSON *seats = cJSON_AddArrayToObject(scene, "seats");
    for (int seat = 0; seat < walk->setup.seats; seat++)
        add_seat(seats, &spectator->view.seats[seat]);
    return scene;
}

static const char *cause_of_draw(const Walk *walk) {
    bool was_asked_for = walk->step_before.kind == STEP_MOVE && walk->step_before.value == MOVE_HIT;
    return walk->before.depth > 0             ? "owed"
           : walk->before.phase == PHASE_DEAL ? "deal"
           : was_asked_for                    ? "hit"
                                              : "unasked";
}

static void show(const Walk *walk, const Event *event, const char *kind) {
    Spectator *spectator = walk->context;
    spectator->event = *event;
    spectator->kind = kind;
    spectator->cause = cause_of_draw(walk);
    if (walk->is_in_last_entry && spectator->from >= 0 && walk->replay.at >= (size_t)spectator->from)
        cJSON_AddItemToArray(spectator->scenes, scene_now(walk));
}

static void watch_step(Walk *walk) {
    Spectator *spectator = walk->context;
    const Events *events = &walk->replay.events;
    view_sweep(&spectator->view);
    spectator->pile = walk->before.deck.size - (walk->step.kind == STEP_DRAW);
    if (walk->step.kind == STEP_FORFEIT) {
        spectator->view.seats[walk->step.value].has_forfeited = true;
        show(walk, &(Event){.seat = walk->step.value, .card = CARD_NONE}, "forfeit");
        return;
    }
    for (int index = 0; index < events->count; index++) {
        const Event *event = &events->list[index];
        view_follow(&spectator->view, &walk->replay.game, events, index);
        if (event->kind == EVENT_ROUND_START)
            spectator->round = event->value;
        if (event->kind == EVENT_SHUFFLE || walk->step.kind == STEP_END)
            spectator->pile = walk->replay.game.deck.size;
        if (event->kind == EVENT_ROUND_END && event->value > 0)
            cJSON_AddItemToArray(spectator->rounds, cJSON_CreateIntArray(events->points, walk->setup.seats));
        /* A hit shows as its card, and any other choice as what it causes. */
        if (event->kind != EVENT_CHOICE || event->value == MOVE_STAY)
            show(walk, event, SCENE_KINDS[event->kind]);
    }
}

static void add_pile(cJSON *object, const char *key, const Game *game, const Pile *pile) {
    int copies[MAX_KINDS];
    for (Card card = 0; card < MAX_KINDS; card++)
        copies[card] = pile->count[card];
    json_add_ints(object, key, copies, game_edition(game)->kinds);
}

static cJSON *position_of(const Game *game) {
    static const char *const needs[] = {"card", "turn", "target", "nothing"};
    cJSON *position = cJSON_CreateObject();
    json_add_text(position, "need", needs[game->need]);
    cJSON_AddNumberToObject(position, "actor", game->actor);
    json_add_card(position, "card", game->card);
    cJSON_AddItemToObject(position, "picked",
                          game->picked ? json_from_move(game->picked) : cJSON_CreateNull());
    Move legal[MAX_LEGAL];
    int count = game_legal(game, legal);
    cJSON *moves = cJSON_AddArrayToObject(position, "moves");
    for (int index = 0; index < count; index++)
        cJSON_AddItemToArray(moves, json_from_move(legal[index]));
    add_pile(position, "pile", game, &game->deck);
    add_pile(position, "discards", game, &game->discard);
    cJSON_AddNumberToObject(position, "bust",
                            game->need == NEED_NOTHING ? 0 : game_bust_odds(game, game->actor));
    return position;
}

ANSWERS(follow) {
    cJSON *answer = cJSON_CreateObject();
    Spectator spectator = {.from = request_number(request, "from", -1),
                           .scenes = cJSON_AddArrayToObject(answer, "scenes"),
                           .rounds = cJSON_AddArrayToObject(answer, "rounds")};
    Walk walk = {.on_events = watch_step, .context = &spectator};
    Problem problem;
    if (!walk_entries(&walk, request, &problem)) {
        cJSON_Delete(answer);
        return refusal(&problem);
    }
    cJSON_AddItemToObject(answer, "latest", scene_now(&walk));
    cJSON_AddItemToObject(answer, "position", position_of(&walk.replay.game));
    return answer;
}

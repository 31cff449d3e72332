#include "referee/pages/frames.h"

#include "engine/model/model.h"
#include "engine/original/odds.h"
#include "referee/pages/table_state.h"

typedef struct {
    Text *out;
    const Outcome *outcome;
    Replay replay;
    Game before; /* The position before the latest step. */
    bool after_hit;
    double chances[MAX_SEATS]; /* After the latest step. */
    TableState state, written;
    int frames;
} Camera;

static void open_frame(Camera *camera, const char *kind, int seat) {
    text_printf(camera->out, "%s{\"kind\":\"%s\",\"seat\":%d", camera->frames ? "," : "", kind, seat);
}

static void write_spread(Text *out, const Spread *spread, int seat) {
    text_printf(out, "[%d,%d,%d,\"%s\",%d,\"", seat, spread->total, spread->points,
                status_name(spread->status), spread->has_forfeited);
    spread_describe(spread, out);
    text_add(out, "\"]");
}

static void close_frame(Camera *camera) {
    Text *out = camera->out;
    text_add(out, ",\"chances\":[");
    for (int seat = 0; seat < camera->outcome->seats; seat++)
        text_printf(out, "%s%.0f", seat ? "," : "", 100 * camera->chances[seat]);
    text_add(out, "],\"changes\":[");
    for (int seat = 0, changes = 0; seat < camera->outcome->seats; seat++) {
        const Spread *spread = &camera->state.seats[seat];
        if (camera->frames > 0 && memcmp(spread, &camera->written.seats[seat], sizeof *spread) == 0)
            continue;
        text_add(out, changes++ ? "," : "");
        write_spread(out, spread, seat);
    }
    text_add(out, "]}");
    camera->frames++;
    camera->written = camera->state;
    table_state_sweep(&camera->state);
}

static bool has_event(const Events *events, EventKind kind) {
    bool found = false;
    for (int index = 0; index < events->count; index++)
        found |= events->list[index].kind == kind;
    return found;
}

static void write_risk(const Camera *camera, int seat) {
    text_printf(camera->out, ",\"risk\":%.0f", 100 * odds_bust(&camera->before, seat));
}

static void open_draw(Camera *camera, const Event *event) {
    const Events *events = &camera->replay.events;
    camera->state.seats[event->seat].points = has_event(events, EVENT_ROUND_END)
                                                  ? events->points[event->seat]
                                                  : player_points(&camera->replay.game.players[event->seat]);
    const char *kind = camera->before.depth > 0             ? "flip"
                       : camera->before.phase == PHASE_DEAL ? "deal"
                       : camera->after_hit                  ? "hit"
                                                            : "forced";
    open_frame(camera, kind, event->seat);
    text_printf(camera->out, ",\"card\":\"%s\"", card_name(event->card));
    if (camera->after_hit)
        write_risk(camera, event->seat);
}

static void copy_totals(Camera *camera) {
    for (int seat = 0; seat < camera->outcome->seats; seat++) {
        camera->state.seats[seat].total = camera->replay.game.players[seat].total;
        camera->state.seats[seat].has_forfeited = game_has_forfeited(&camera->replay.game, seat);
    }
}

/* What a card did at once shares the frame of its draw. */
static const char *result_of(const Event *event) {
    return event->kind == EVENT_BUST    ? "bust"
           : event->kind == EVENT_SAVED ? "saved"
           : event->kind == EVENT_FLIP7 ? "flip7"
                                        : NULL;
}

/* False for an event that gets no frame: a hit shows as its card, and a target as its action. */
static bool open_event(Camera *camera, const Event *event) {
    if (event->kind == EVENT_DRAW) {
        open_draw(camera, event);
    } else if (event->kind == EVENT_CHOICE && event->value == MOVE_STAY) {
        open_frame(camera, "stay", event->seat);
        write_risk(camera, event->seat);
    } else if (event->kind == EVENT_ACTION) {
        open_frame(camera, "action", event->seat);
        text_printf(camera->out, ",\"card\":\"%s\",\"target\":%d", card_name(event->card), event->value);
    } else if (event->kind == EVENT_ROUND_START) {
        copy_totals(camera);
        open_frame(camera, "round", event->seat);
        text_printf(camera->out, ",\"round\":%d", event->value);
    } else if (event->kind == EVENT_ROUND_END) {
        copy_totals(camera);
        open_frame(camera, "score", NO_SEAT);
    } else if (event->kind == EVENT_SHUFFLE || event->kind == EVENT_GAME_END) {
        open_frame(camera, event->kind == EVENT_SHUFFLE ? "shuffle" : "end", event->seat);
    } else {
        return false;
    }
    return true;
}

static void film_events(Camera *camera, int first) {
    const Events *events = &camera->replay.events;
    for (const Event *event = events->list + first, *end = events->list + events->count; event < end;
         event++) {
        table_state_apply(&camera->state, event);
        if (!open_event(camera, event))
            continue;
        if (event + 1 < end && result_of(event + 1)) {
            table_state_apply(&camera->state, ++event);
            text_printf(camera->out, ",\"result\":\"%s\"", result_of(event));
        }
        close_frame(camera);
    }
}

static void film_step(Camera *camera, Step step) {
    Replay *replay = &camera->replay;
    camera->before = replay->game;
    replay_apply(replay, step);
    model_chances(&replay->game, camera->chances);
    if (step.kind == STEP_FORFEIT) {
        camera->state.seats[step.value].has_forfeited = true;
        open_frame(camera, "forfeit", step.value);
        text_printf(camera->out, ",\"fault\":\"%s\"",
                    fault_name(camera->outcome->faults[replay->forfeits - 1].kind));
        close_frame(camera);
        return;
    }
    film_events(camera, 0);
    camera->after_hit = step.kind == STEP_MOVE && step.value == MOVE_HIT;
}

/* Moves to the first round that leaves few enough steps, or else the last. Gives its first event's index. */
static int skip_early_rounds(Replay *replay, const Outcome *outcome, size_t most_steps) {
    Replay scout = *replay;
    while (outcome->record_length - replay->at > most_steps && scout.at < outcome->record_length) {
        replay_apply(&scout, replay_peek(&scout, outcome));
        if (has_event(&scout.events, EVENT_ROUND_START))
            *replay = scout;
    }
    int index = 0;
    while (replay->events.list[index].kind != EVENT_ROUND_START)
        index++;
    return index;
}

/* Films up to the place `until` in the record, and returns how many frames that made. */
static int film(Text *out, const Rules *rules, const Outcome *outcome, size_t most_steps, size_t until) {
    Camera camera = {.out = out, .outcome = outcome};
    replay_start(&camera.replay, rules, outcome);
    int first_event = skip_early_rounds(&camera.replay, outcome, most_steps);
    model_chances(&camera.replay.game, camera.chances);
    film_events(&camera, first_event);
    while (camera.replay.at < until)
        film_step(&camera, replay_peek(&camera.replay, outcome));
    return camera.frames;
}

void frames_write(Text *out, const Rules *rules, const Outcome *outcome, size_t most_steps) {
    text_add_char(out, '[');
    film(out, rules, outcome, most_steps, outcome->record_length);
    text_add_char(out, ']');
}

int frames_before(const Rules *rules, const Outcome *outcome, size_t at) {
    Text unused = {0};
    int frames = film(&unused, rules, outcome, SIZE_MAX, at);
    text_free(&unused);
    return frames;
}

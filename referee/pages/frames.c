#include "referee/pages/frames.h"

#include "engine/game/edition.h"
#include "engine/game/view.h"
#include "engine/model/model.h"

typedef struct {
    Text *out;
    const Outcome *outcome;
    Replay replay;
    Game before; /* The position before the latest step. */
    bool after_hit;
    double chances[MAX_SEATS]; /* After the latest step. */
    View view, written;
    int frames;
} Camera;

static void open_frame(Camera *camera, const char *kind, int seat) {
    text_printf(camera->out, "%s{\"kind\":\"%s\",\"seat\":%d", camera->frames ? "," : "", kind, seat);
}

static const char *name_of(const Camera *camera, Card card) {
    return game_card(&camera->replay.game, card)->name;
}

static void write_spread(const Camera *camera, int seat) {
    static const char *const marks[] = {[MARK_PLAIN] = "",
                                        [MARK_WAITING] = ":waiting",
                                        [MARK_REPEAT] = ":repeat",
                                        [MARK_LEAVING] = ":leaving"};
    const SeatView *view = &camera->view.seats[seat];
    text_printf(camera->out, "[%d,%d,%d,\"%s\",%d,\"", seat, view->total, view->points,
                status_name(view->status), view->has_forfeited);
    for (int index = 0; index < view->count; index++)
        text_printf(camera->out, "%s%s%s", index ? " " : "", name_of(camera, view->cards[index].card),
                    marks[view->cards[index].mark]);
    text_add(camera->out, "\"]");
}

static void close_frame(Camera *camera) {
    Text *out = camera->out;
    text_add(out, ",\"chances\":[");
    for (int seat = 0; seat < camera->outcome->seats; seat++)
        text_printf(out, "%s%.0f", seat ? "," : "", 100 * camera->chances[seat]);
    text_add(out, "],\"changes\":[");
    for (int seat = 0, changes = 0; seat < camera->outcome->seats; seat++) {
        camera->view.seats[seat].draws = 0; /* A frame does not show them, so they are no change. */
        if (camera->frames > 0 &&
            memcmp(&camera->view.seats[seat], &camera->written.seats[seat], sizeof(SeatView)) == 0)
            continue;
        text_add(out, changes++ ? "," : "");
        write_spread(camera, seat);
    }
    text_add(out, "]}");
    camera->frames++;
    camera->written = camera->view;
    view_sweep(&camera->view);
}

static void write_risk(const Camera *camera, int seat) {
    text_printf(camera->out, ",\"risk\":%.0f", 100 * game_bust_odds(&camera->before, seat));
}

static void write_card(const Camera *camera, Card card) {
    text_printf(camera->out, ",\"card\":\"%s\"", name_of(camera, card));
}

static void write_card_and_target(const Camera *camera, Card card, int target) {
    write_card(camera, card);
    text_printf(camera->out, ",\"target\":%d", target);
}

static void open_draw(Camera *camera, const Event *event) {
    const char *kind = camera->before.depth > 0             ? "flip"
                       : camera->before.phase == PHASE_DEAL ? "deal"
                       : camera->after_hit                  ? "hit"
                                                            : "forced";
    open_frame(camera, kind, event->seat);
    write_card(camera, event->card);
    if (camera->after_hit)
        write_risk(camera, event->seat);
}

/* False for an event that gets no frame: a hit shows as its card, and the choice of a seat as its action. */
static bool open_event(Camera *camera, const Event *event) {
    if (event->kind == EVENT_DRAW) {
        open_draw(camera, event);
    } else if (event->kind == EVENT_CHOICE && event->value == MOVE_STAY) {
        open_frame(camera, "stay", event->seat);
        write_risk(camera, event->seat);
    } else if (event->kind == EVENT_CHOICE && move_is_pick(event->value)) {
        open_frame(camera, "pick", event->seat);
        write_card_and_target(camera, move_card(event->value), move_seat(event->value));
    } else if (event->kind == EVENT_ACTION) {
        open_frame(camera, "action", event->seat);
        write_card_and_target(camera, event->card, event->value);
    } else if (event->kind == EVENT_ROUND_START) {
        open_frame(camera, "round", event->seat);
        text_printf(camera->out, ",\"round\":%d", event->value);
    } else if (event->kind == EVENT_ROUND_END) {
        open_frame(camera, "score", NO_SEAT);
    } else if (event->kind == EVENT_SHUFFLE || event->kind == EVENT_GAME_END) {
        open_frame(camera, event->kind == EVENT_SHUFFLE ? "shuffle" : "end", event->seat);
    } else {
        return false;
    }
    return true;
}

/* What a card or a choice does at once shares its frame. NULL for any other event. */
static const char *effect_name(const Event *event) {
    return event->kind == EVENT_BUST       ? "bust"
           : event->kind == EVENT_SAVED    ? "saved"
           : event->kind == EVENT_FLIP7    ? "flip7"
           : event->kind == EVENT_TRANSFER ? "transfer"
                                           : NULL;
}

static void write_effect(const Camera *camera, const Event *event) {
    text_printf(camera->out, "{\"kind\":\"%s\",\"seat\":%d", effect_name(event), event->seat);
    if (event->kind == EVENT_TRANSFER)
        write_card_and_target(camera, event->card, event->value);
    else if (event->kind == EVENT_SAVED)
        write_card(camera, (Card)event->value);
    text_add_char(camera->out, '}');
}

static void film_events(Camera *camera, int first) {
    const Events *events = &camera->replay.events;
    for (int index = first; index < events->count; index++) {
        view_follow(&camera->view, &camera->replay.game, events, index);
        if (!open_event(camera, &events->list[index]))
            continue;
        int effects = 0;
        while (index + 1 < events->count && effect_name(&events->list[index + 1])) {
            view_follow(&camera->view, &camera->replay.game, events, ++index);
            text_add(camera->out, effects++ ? "," : ",\"effects\":[");
            write_effect(camera, &events->list[index]);
        }
        text_add(camera->out, effects ? "]" : "");
        close_frame(camera);
    }
}

static void film_step(Camera *camera, Step step) {
    Replay *replay = &camera->replay;
    camera->before = replay->game;
    replay_apply(replay, step);
    model_chances(&replay->game, camera->chances);
    if (step.kind == STEP_FORFEIT) {
        camera->view.seats[step.value].has_forfeited = true;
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
        if (events_find(&scout.events, EVENT_ROUND_START) >= 0)
            *replay = scout;
    }
    return events_find(&replay->events, EVENT_ROUND_START);
}

/* Films up to the place `until` in the record, and returns how many frames that made. A game of more than
 * `most_steps` cards and choices gives only its last rounds. */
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

int frames_before(const Rules *rules, const Outcome *outcome, size_t at) {
    SCOPED_TEXT unused = {0};
    return film(&unused, rules, outcome, SIZE_MAX, at);
}

void frames_write(Text *out, const Rules *rules, const Outcome *outcome, size_t most_steps) {
    text_add_char(out, '[');
    film(out, rules, outcome, most_steps, outcome->record_length);
    text_add_char(out, ']');
}

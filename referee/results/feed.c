#include "referee/results/feed.h"

#include "engine/game/messages.h"
#include "engine/game/parts.h"
#include "referee/base/quote.h"

static void add_latest_events(const Feed *feed, const Outcome *outcome, Text *out) {
    const Replay *replay = &feed->replay;
    for (int index = 0; index < replay->events.count; index++)
        text_end_at(out, event_write(text_room(out, WIRE_LINE_SIZE), outcome->game, &replay->events, index,
                                     &replay->game));
}

static void open_game_start(Feed *feed, const Rules *rules, const Outcome *outcome, Text *out) {
    replay_start(&feed->replay, rules, outcome);
    char *end = event_open(text_room(out, WIRE_LINE_SIZE), outcome->game, "game_start");
    end = put_small(PUT(end, ",\"seats\":"), (unsigned)outcome->seats);
    text_end_at(out, put_rules(PUT(end, ",\"rules\":"), rules));
}

void feed_start_for_bot(Feed *feed, const Rules *rules, const Outcome *outcome, uint32_t seats, Text *out) {
    feed->is_for_bot = true;
    open_game_start(feed, rules, outcome, out);
    text_add(out, ",\"you\":[");
    for (; seats; seats &= seats - 1)
        text_printf(out, "%d%s", __builtin_ctz(seats), seats & (seats - 1) ? "," : "");
    text_add(out, "]}\n");
    add_latest_events(feed, outcome, out);
}

void feed_start_for_viewer(Feed *feed, const Rules *rules, const Outcome *outcome, const Field *field,
                           Text *out) {
    feed->is_for_bot = false;
    open_game_start(feed, rules, outcome, out);
    for (int seat = 0; seat < outcome->seats; seat++) {
        text_add(out, seat ? "," : ",\"names\":[");
        quote_json(out, field->at[outcome->bots[seat]].name);
    }
    text_add(out, "]}\n");
    add_latest_events(feed, outcome, out);
}

static void add_forfeit(const Feed *feed, const Outcome *outcome, Text *out) {
    const SeatFault *fault = &outcome->faults[feed->replay.forfeits];
    text_end_at(out, event_open(text_room(out, WIRE_LINE_SIZE), outcome->game, "forfeit"));
    text_printf(out, ",\"seat\":%d,\"fault\":\"%s\"", fault->seat, fault_name(fault->kind));
    if (!feed->is_for_bot) {
        text_add(out, ",\"detail\":");
        quote_json(out, fault->detail);
    }
    text_add(out, "}\n");
}

void feed_catch_up(Feed *feed, const Outcome *outcome, Text *out) {
    for (Step step; (step = replay_peek(&feed->replay, outcome)).kind != STEP_END;) {
        if (step.kind == STEP_FORFEIT)
            add_forfeit(feed, outcome, out);
        replay_apply(&feed->replay, step);
        add_latest_events(feed, outcome, out);
    }
}

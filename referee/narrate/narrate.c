#include "referee/narrate/narrate.h"

#include "engine/original/cards.h"
#include "referee/base/quote.h"
#include "referee/base/terminal.h"
#include "referee/base/unicode.h"
#include "referee/narrate/position.h"

static void say(const Narrator *narrator, int seat, const char *colour, const char *format, ...)
    PRINTF_LIKE(4);
static void say(const Narrator *narrator, int seat, const char *colour, const char *format, ...) {
    const char *name = narrator->names.at[seat];
    fprintf(narrator->out, "  %s%*s  %s", name, narrator->name_width - unicode_width(name), "", colour);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(narrator->out, format, arguments);
    va_end(arguments);
    fprintf(narrator->out, "%s\n", colour[0] ? terminal_palette(narrator->out)->reset : "");
}

static void tell_draw(const Narrator *narrator, const Game *before, const Event *event, bool after_hit) {
    const char *verb = before->depth > 0             ? "must flip"
                       : before->phase == PHASE_DEAL ? "is dealt"
                       : after_hit                   ? "hits, and draws"
                                                     : "must hit, and draws";
    Player player = before->players[event->seat];
    Text hand = {0};
    if (!card_is_action(event->card) && player.status != STATUS_BUSTED &&
        !player_holds(&player, event->card) && player.hand) {
        player_take(&player, event->card);
        text_add(&hand, "  [");
        describe_hand(&hand, &player);
        text_printf(&hand, "] = %d", player_points(&player));
    }
    say(narrator, event->seat, "", "%s %s%s", verb, card_title(event->card), text_string(&hand));
    text_free(&hand);
}

static void tell_action(const Narrator *narrator, const Event *event) {
    const char *colour = terminal_palette(narrator->out)->yellow;
    const char *card = card_title(event->card);
    const char *self = (narrator->people >> event->seat) & 1U ? "themselves" : "itself";
    if (event->value == NO_SEAT)
        say(narrator, event->seat, colour, "discards the %s", card);
    else if (event->card == CARD_SECOND_CHANCE && event->value == event->seat)
        say(narrator, event->seat, colour, "keeps the %s", card);
    else
        say(narrator, event->seat, colour,
            event->card == CARD_SECOND_CHANCE ? "gives the %s to %s" : "plays the %s on %s", card,
            event->value == event->seat ? self : narrator->names.at[event->value]);
}

static void tell_scores(const Narrator *narrator) {
    const Replay *replay = &narrator->replay;
    fputs("  Totals:", narrator->out);
    for (int seat = 0; seat < replay->game.seats; seat++)
        fprintf(narrator->out, "%s %s %d (+%d)", seat ? "," : "", narrator->names.at[seat],
                replay->game.players[seat].total, replay->events.points[seat]);
    fputc('\n', narrator->out);
}

static void tell_event(const Narrator *narrator, const Game *before, const Event *event, bool after_hit) {
    const Palette *palette = terminal_palette(narrator->out);
    switch (event->kind) {
    case EVENT_ROUND_START:
        fprintf(narrator->out, "\n%sRound %d%s, dealt by %s\n", palette->bold, event->value, palette->reset,
                narrator->names.at[event->seat]);
        break;
    case EVENT_DRAW:
        tell_draw(narrator, before, event, after_hit);
        break;
    case EVENT_CHOICE:
        if (event->value == MOVE_STAY)
            say(narrator, event->seat, "",
                game_has_forfeited(before, event->seat) ? "is made to stay on %d by the referee"
                                                        : "stays on %d",
                player_points(&before->players[event->seat]));
        break;
    case EVENT_ACTION:
    case EVENT_TRANSFER:
        tell_action(narrator, event);
        break;
    case EVENT_SAVED:
        say(narrator, event->seat, palette->green, "is saved from a second %s by the Second Chance",
            card_title(event->card));
        break;
    case EVENT_BUST:
        say(narrator, event->seat, palette->red, "busts on a second %s", card_title(event->card));
        break;
    case EVENT_FLIP7:
        say(narrator, event->seat, palette->green, "has seven numbers: Flip 7!");
        break;
    case EVENT_SHUFFLE:
        fprintf(narrator->out, "  The discards are shuffled into a new pile of %d.\n", event->value);
        break;
    case EVENT_ROUND_END:
        tell_scores(narrator);
        break;
    case EVENT_GAME_END:
        if (event->seat == NO_SEAT)
            fputs("\nNobody wins, since everyone forfeited.\n", narrator->out);
        else
            fprintf(narrator->out, "\n%s%s wins with %d.%s\n", palette->bold, narrator->names.at[event->seat],
                    narrator->replay.game.players[event->seat].total, palette->reset);
    }
}

static void tell_events(const Narrator *narrator, const Game *before, bool after_hit) {
    for (int index = 0; index < narrator->replay.events.count; index++)
        tell_event(narrator, before, &narrator->replay.events.list[index], after_hit);
}

void narrator_start(Narrator *narrator, FILE *out, const Rules *rules, const Outcome *outcome,
                    const Field *field) {
    *narrator = (Narrator){.out = out};
    fprintf(out, "Game %lld, %s rules, to %d:", (long long)outcome->game, rules_set_name(rules->set),
            rules->target);
    for (int seat = 0; seat < outcome->seats; seat++) {
        const char *name = field->at[outcome->bots[seat]].name;
        narrator->people |= (uint32_t)field->at[outcome->bots[seat]].is_person << seat;
        int seats_held = 0;
        for (int other = 0; other < outcome->seats; other++)
            seats_held += outcome->bots[other] == outcome->bots[seat];
        words_adopt(&narrator->names,
                    seats_held > 1 ? format_string("%s (%d)", name, seat) : format_string("%s", name));
        int width = unicode_width(narrator->names.at[seat]);
        narrator->name_width = width > narrator->name_width ? width : narrator->name_width;
        fprintf(out, "%s seat %d %s", seat ? "," : "", seat, name);
    }
    fputc('\n', out);
    if (outcome->is_round_only)
        fputs("Only the last round here was played; those before it are another game's.\n", out);
    replay_start(&narrator->replay, rules, outcome);
    tell_events(narrator, &narrator->replay.game, false);
}

static void tell_forfeit(const Narrator *narrator, const SeatFault *fault) {
    Text detail = {0};
    quote_lines(&detail, fault->detail, strlen(fault->detail), "  ");
    say(narrator, fault->seat, terminal_palette(narrator->out)->red, "forfeits (%s): %s",
        fault_name(fault->kind), text_string(&detail));
    text_free(&detail);
}

void narrator_catch_up(Narrator *narrator, const Outcome *outcome) {
    Replay *replay = &narrator->replay;
    for (Step step; (step = replay_peek(replay, outcome)).kind != STEP_END;) {
        Game before = replay->game;
        bool after_hit = replay->at > 0 && outcome->record[replay->at - 1] == record_move(MOVE_HIT);
        if (step.kind == STEP_FORFEIT)
            tell_forfeit(narrator, &outcome->faults[replay->forfeits]);
        replay_apply(replay, step);
        tell_events(narrator, &before, after_hit);
    }
}

void narrator_free(Narrator *narrator) {
    words_free(&narrator->names);
}

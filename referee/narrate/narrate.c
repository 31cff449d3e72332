#include "referee/narrate/narrate.h"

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

/* One step, while its events are told. */
typedef struct {
    const Game *before;
    const Events *events;
    Game hands;       /* `before`, with the cards that have come and gone so far. Nothing else is kept up. */
    uint32_t changed; /* The seats whose new hands are yet to be shown. */
} Scene;

static void take_card(Game *hands, int seat, Card card) {
    if (!player_holds(&hands->players[seat], card))
        edition_hand_add(game_edition(hands), &hands->players[seat], card);
}

static void drop_card(Game *hands, int seat, Card card) {
    Player *player = &hands->players[seat];
    uint32_t kept = player->hand & ~(1U << card);
    *player = (Player){.total = player->total, .status = player->status};
    for (; kept; kept &= kept - 1)
        take_card(hands, seat, (Card)__builtin_ctz(kept));
}

static void describe_holding(Text *out, const Game *hands, int seat) {
    text_add(out, "[");
    describe_hand(out, hands, seat);
    text_printf(out, "] = %d", game_points(hands, seat));
}

/* The event after this one, if it is of that kind. */
static const Event *next_event(const Scene *scene, const Event *event, EventKind kind) {
    return event + 1 < scene->events->list + scene->events->count && event[1].kind == kind ? event + 1 : NULL;
}

static void tell_draw(const Narrator *narrator, Scene *scene, const Event *event) {
    const char *verb = scene->before->depth > 0             ? "must flip"
                       : scene->before->phase == PHASE_DEAL ? "is dealt"
                       : narrator->after_hit                ? "hits, and draws"
                                                            : "must hit, and draws";
    const CardKind *kind = game_card(scene->before, event->card);
    Player player = scene->hands.players[event->seat];
    SCOPED_TEXT hand = {0};
    if (!kind->is_aimed && player.status != STATUS_BUSTED && !next_event(scene, event, EVENT_BUST) &&
        !next_event(scene, event, EVENT_SAVED)) {
        take_card(&scene->hands, event->seat, event->card);
        if (player.hand && !next_event(scene, event, EVENT_TRANSFER)) {
            text_add(&hand, "  ");
            describe_holding(&hand, &scene->hands, event->seat);
        }
    }
    say(narrator, event->seat, "", "%s %s%s", verb, kind->title, text_string(&hand));
}

static void tell_choice(const Narrator *narrator, const Game *before, const Event *event) {
    const char *colour = terminal_palette(narrator->out)->yellow;
    if (event->value == MOVE_STAY)
        say(narrator, event->seat, "",
            game_has_forfeited(before, event->seat) ? "is made to stay on %d by the referee" : "stays on %d",
            game_points(before, event->seat));
    else if (game_asks_about_topic(before) && event->value == event->seat)
        say(narrator, event->seat, colour, "keeps the %s", game_card(before, before->card)->title);
    else if (game_asks_about_topic(before))
        say(narrator, event->seat, colour, "uses the %s against %s", game_card(before, before->card)->title,
            narrator->names.at[event->value]);
}

static void tell_action(const Narrator *narrator, Scene *scene, const Event *event) {
    if (event->card >= game_edition(scene->before)->kinds)
        return;
    const char *colour = terminal_palette(narrator->out)->yellow;
    const CardKind *kind = game_card(scene->before, event->card);
    const char *self = (narrator->people >> event->seat) & 1U ? "themselves" : "itself";
    if (event->value == NO_SEAT)
        say(narrator, event->seat, colour, "discards the %s", kind->title);
    else if (card_kind_is_given(kind) && event->value == event->seat)
        say(narrator, event->seat, colour, kind->is_held ? "keeps the %s" : "uses the %s", kind->title);
    else
        say(narrator, event->seat, colour,
            card_kind_is_given(kind) ? "gives the %s to %s" : "plays the %s on %s", kind->title,
            event->value == event->seat ? self : narrator->names.at[event->value]);
    if (event->value != NO_SEAT && kind->card_class == CLASS_MODIFIER) {
        take_card(&scene->hands, event->value, event->card);
        scene->changed |= 1U << event->value;
    }
}

static void tell_transfer(const Narrator *narrator, Scene *scene, const Event *event) {
    bool is_taken = event->value != NO_SEAT;
    say(narrator, event->seat, terminal_palette(narrator->out)->yellow, "loses the %s%s%s",
        game_card(scene->before, event->card)->title, is_taken ? " to " : "",
        is_taken ? narrator->names.at[event->value] : "");
    /* Cards that move together all leave before any arrives. */
    if (next_event(scene, event, EVENT_TRANSFER))
        return;
    const Event *first = event;
    while (first[-1].kind == EVENT_TRANSFER)
        first--;
    for (const Event *moved = first; moved <= event; moved++) {
        drop_card(&scene->hands, moved->seat, moved->card);
        scene->changed |= 1U << moved->seat;
    }
    for (const Event *moved = first; moved <= event; moved++)
        if (moved->value != NO_SEAT) {
            take_card(&scene->hands, moved->value, moved->card);
            scene->changed |= 1U << moved->value;
        }
}

static void tell_changed_hands(const Narrator *narrator, Scene *scene) {
    for (; scene->changed; scene->changed &= scene->changed - 1) {
        SCOPED_TEXT hand = {0};
        describe_holding(&hand, &scene->hands, __builtin_ctz(scene->changed));
        say(narrator, __builtin_ctz(scene->changed), "", "now has %s", hand.at);
    }
}

static void tell_scores(const Narrator *narrator) {
    const Replay *replay = &narrator->replay;
    fputs("  Totals:", narrator->out);
    for (int seat = 0; seat < replay->game.seats; seat++)
        fprintf(narrator->out, "%s %s %d (%+d)", seat ? "," : "", narrator->names.at[seat],
                replay->game.players[seat].total, replay->events.points[seat]);
    fputc('\n', narrator->out);
}

static void tell_event(const Narrator *narrator, Scene *scene, const Event *event) {
    const Palette *palette = terminal_palette(narrator->out);
    if (event->kind != EVENT_TRANSFER && event->kind != EVENT_BUST)
        tell_changed_hands(narrator, scene);
    switch (event->kind) {
    case EVENT_ROUND_START:
        fprintf(narrator->out, "\n%sRound %d%s, dealt by %s\n", palette->bold, event->value, palette->reset,
                narrator->names.at[event->seat]);
        break;
    case EVENT_DRAW:
        tell_draw(narrator, scene, event);
        break;
    case EVENT_CHOICE:
        tell_choice(narrator, scene->before, event);
        break;
    case EVENT_ACTION:
        tell_action(narrator, scene, event);
        break;
    case EVENT_TRANSFER:
        tell_transfer(narrator, scene, event);
        break;
    case EVENT_SAVED:
        say(narrator, event->seat, palette->green, "is saved from a second %s by the %s",
            game_card(scene->before, event->card)->title,
            game_card(scene->before, (Card)event->value)->title);
        break;
    case EVENT_BUST:
        say(narrator, event->seat, palette->red, "busts on a second %d",
            game_card(scene->before, event->card)->value);
        scene->hands.players[event->seat].status = STATUS_BUSTED;
        scene->changed &= ~(1U << event->seat);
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

/* A card can make a seat stay, which has no event of its own. */
static void tell_forced_stays(const Narrator *narrator, const Scene *scene) {
    const Game *after = &narrator->replay.game;
    for (int seat = 0; seat < after->seats; seat++) {
        bool was_asked = scene->before->need == NEED_TURN && scene->before->actor == seat;
        if (game_is_active(scene->before, seat) && after->players[seat].status == STATUS_STAYED && !was_asked)
            say(narrator, seat, "", "must stay on %d", game_points(after, seat));
    }
}

static void tell_events(const Narrator *narrator, const Game *before) {
    Scene scene = {.before = before, .events = &narrator->replay.events, .hands = *before};
    for (int index = 0; index < scene.events->count; index++)
        tell_event(narrator, &scene, &scene.events->list[index]);
    tell_changed_hands(narrator, &scene);
    tell_forced_stays(narrator, &scene);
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
    tell_events(narrator, &narrator->replay.game);
}

static void tell_forfeit(const Narrator *narrator, const SeatFault *fault) {
    SCOPED_TEXT detail = {0};
    quote_lines(&detail, fault->detail, strlen(fault->detail), "  ");
    say(narrator, fault->seat, terminal_palette(narrator->out)->red, "forfeits (%s): %s",
        fault_name(fault->kind), text_string(&detail));
}

void narrator_catch_up(Narrator *narrator, const Outcome *outcome) {
    Replay *replay = &narrator->replay;
    for (Step step; (step = replay_peek(replay, outcome)).kind != STEP_END;) {
        Game before = replay->game;
        if (step.kind == STEP_FORFEIT)
            tell_forfeit(narrator, &outcome->faults[replay->forfeits]);
        replay_apply(replay, step);
        tell_events(narrator, &before);
        narrator->after_hit = step.kind == STEP_MOVE && step.value == MOVE_HIT;
    }
}

void narrator_free(Narrator *narrator) {
    words_free(&narrator->names);
}

#include "referee/narrate/questions.h"

#include "engine/game/parts.h"
#include "engine/game/question.h"
#include "referee/base/quote.h"

void asker_init(Asker *asker, const Header *header) {
    asker->header = header;
    asker->knows_rand = header->settings.seed && header->dealing == DEALING_VERSION;
    if (asker->knows_rand)
        keys_from_seed(&asker->keys, header->settings.seed);
}

void asker_write(const Asker *asker, const Outcome *outcome, const Replay *replay, Text *out) {
    Envelope envelope = {.id = ABSENT,
                         .game = outcome->game,
                         .rand = asker->knows_rand ? keys_rand(&asker->keys, outcome->deal, replay->questions)
                                                   : ABSENT};
    text_end_at(out, question_write(text_room(out, WIRE_LINE_SIZE), &envelope, &replay->game) - 1);
}

void asker_write_game(const Asker *asker, const Outcome *outcome, int bot, Text *out) {
    Rules rules = settings_rules(&asker->header->settings);
    Replay replay;
    replay_start(&replay, &rules, outcome);
    for (Step step; (step = replay_peek(&replay, outcome)).kind != STEP_END; replay_apply(&replay, step)) {
        int seat = replay.game.actor;
        FaultKind fault = step.kind == STEP_FORFEIT ? outcome->faults[replay.forfeits].kind : FAULT_NONE;
        if (step.kind == STEP_DRAW || replay.at < outcome->from || fault == FAULT_RETIRED ||
            game_has_forfeited(&replay.game, seat) || (bot >= 0 && outcome->bots[seat] != bot))
            continue;
        asker_write(asker, outcome, &replay, out);
        text_end_at(out, out->at + out->length - 1);
        text_add(out, ",\"bot\":");
        quote_json(out, asker->header->field.at[outcome->bots[seat]].name);
        char *end = put_move(PUT(text_room(out, 3 * PUT_SLACK), ",\"move\":"), game_edition(&replay.game),
                             fault == FAULT_NONE ? step.value : MOVE_NONE);
        text_end_at(out, put_seat(PUT(end, ",\"winner\":"), outcome->winner));
        if (fault != FAULT_NONE)
            text_printf(out, ",\"fault\":\"%s\"", fault_name(fault));
        text_add(out, "}\n");
    }
}

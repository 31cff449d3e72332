#include "engine/model/luck.h"

#include "engine/model/forecast.h"

#include <string.h>

void luck_meter_add(LuckMeter *meter, const Game *before, Step step) {
    const Analysis *analysis = game_analysis(before);
    if (step.kind == STEP_MOVE)
        analysis->note_move(&meter->habits[before->actor], before, step.value);
    if (step.kind != STEP_DRAW || !game_has_race(before))
        return;
    Forecast forecast;
    forecast_draw(analysis->forecaster, before, meter->habits, &forecast);
    for (int seat = 0; seat < before->seats; seat++)
        meter->luck[seat] += forecast.after[seat][step.value] - forecast.mean[seat];
}

void luck_of_record(const Rules *rules, int seats, const char *record, size_t length, size_t from,
                    double *luck) {
    LuckMeter meter = {0};
    Replay replay;
    replay_begin(&replay, rules, seats);
    for (Step step; (step = replay_next(&replay, record, length)).kind != STEP_END;
         replay_apply(&replay, step))
        if (replay.at >= from || step.kind != STEP_DRAW)
            luck_meter_add(&meter, &replay.game, step);
    memcpy(luck, meter.luck, (size_t)seats * sizeof *luck);
}

#include "engine/model/luck.h"

#include "engine/model/forecast.h"

double luck_of_draw(const Game *before, Card drawn, uint32_t seats) {
    if (!inputs_has_race(before))
        return 0;
    Forecast forecast;
    forecast_draw(&FORECASTER, before, &forecast);
    double luck = 0;
    for (int seat = 0; seat < before->seats; seat++)
        if ((seats >> seat) & 1U)
            luck += forecast.after[seat][drawn] - forecast.mean[seat];
    return luck;
}

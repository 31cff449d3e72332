#include "referee/base/units.h"

#include <math.h>
#include <stdio.h>

static Shown show(double value, int decimals, const char *unit) {
    Shown shown = {"-"};
    if (isfinite(value))
        snprintf(shown.text, sizeof shown.text, "%.*f%s", decimals, value, unit);
    return shown;
}

Shown show_share(double share) {
    return show(100 * share, 1, "%");
}

Shown show_chance(double chance) {
    if (chance > 0.99)
        return (Shown){">99%"};
    return chance < 0.01 ? (Shown){"<1%"} : show(100 * chance, 0, "%");
}

Shown show_duration(double seconds) {
    static const struct {
        double size, below;
        const char *name;
    } units[] = {
        {1e-6, 1e-3, " us"}, {1e-3, 1, " ms"}, {1, 120, " s"}, {60, 7200, " min"}, {3600, INFINITY, " h"}};
    unsigned unit = 0;
    while (unit + 1 < sizeof units / sizeof units[0] && seconds >= units[unit].below)
        unit++;
    double value = seconds / units[unit].size;
    return show(value, value < 9.95, units[unit].name);
}

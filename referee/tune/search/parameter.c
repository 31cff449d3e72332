#include "referee/tune/search/parameter.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { FEWEST_STEPS = 60, MOST_DECIMALS = 22 };

double parameter_place(const Parameter *parameter, double value) {
    if (parameter->is_log)
        return log(value / parameter->low) / log(parameter->high / parameter->low);
    return (value - parameter->low) / (parameter->high - parameter->low);
}

static double exact_value(const Parameter *parameter, double place) {
    if (parameter->is_log)
        return parameter->low * pow(parameter->high / parameter->low, place);
    return parameter->low + place * (parameter->high - parameter->low);
}

/* Dividing by a whole power gives the very number that a bot reads from the digits. */
static double round_to_power_of_ten(double value, int power) {
    double scale = 1;
    for (int digit = 0; digit < abs(power); digit++)
        scale *= 10;
    return power < 0 ? round(value * scale) / scale : round(value / scale) * scale;
}

double parameter_value(const Parameter *parameter, double place, Span span) {
    if (place <= 0 || place >= 1)
        return place <= 0 ? parameter->low : parameter->high;
    double value = exact_value(parameter, place);
    double step = exact_value(parameter, place + span_width(span) / FEWEST_STEPS) - value;
    /* The margin keeps a step of just 0.1 from going either way. */
    int power = parameter->is_whole ? 0 : (int)fmax(-MOST_DECIMALS, floor(log10(step) + 1e-6));
    /* Adding 0 turns -0 into 0. */
    return fmax(parameter->low, fmin(parameter->high, round_to_power_of_ten(value, power))) + 0.0;
}

Setting setting_at(const Parameters *parameters, const Point *point, const Window *window) {
    Setting setting = {0};
    for (int at = 0; at < parameters->count; at++) {
        setting.values[at] = parameter_value(&parameters->at[at], point->at[at], window->at[at]);
        setting.point.at[at] = parameter_place(&parameters->at[at], setting.values[at]);
    }
    return setting;
}

bool setting_equals(const Setting *one, const Setting *other) {
    for (int at = 0; at < MAX_PARAMETERS; at++)
        if (one->values[at] != other->values[at])
            return false;
    return true;
}

int setting_find(const Setting *list, int count, const Setting *setting) {
    for (int index = 0; index < count; index++)
        if (setting_equals(&list[index], setting))
            return index;
    return -1;
}

Decimal decimal(double value) {
    Decimal result;
    for (int decimals = 0; decimals <= MOST_DECIMALS; decimals++) {
        snprintf(result.text, sizeof result.text, "%.*f", decimals, value);
        if (strtod(result.text, NULL) == value)
            break;
    }
    return result;
}

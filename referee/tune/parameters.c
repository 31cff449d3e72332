#include "referee/tune/parameters.h"

#include "referee/base/json.h"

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

Setting setting_with(Setting setting, const Parameters *parameters, int at, double value) {
    setting.values[at] = value;
    setting.point.at[at] = parameter_place(&parameters->at[at], value);
    return setting;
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

int point_first_difference(const Point *one, const Point *other) {
    int at = 0;
    while (at < MAX_PARAMETERS && one->at[at] == other->at[at])
        at++;
    return at;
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

/* Within these, every value has a short plain decimal, and whole numbers are exact. */
static const double LARGEST = 1e15;
static const double SMALLEST = 1e-12;

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

/* How many bytes at the start of the text could be a parameter's name. */
static size_t parameter_name_length(const char *text) {
    return strspn(text, LETTERS) > 0 ? strspn(text, LETTERS "0123456789-") : 0;
}

static int parameters_find(const Parameters *parameters, const char *name, size_t length) {
    for (int at = 0; at < parameters->count; at++)
        if (strlen(parameters->at[at].name) == length && memcmp(parameters->at[at].name, name, length) == 0)
            return at;
    return -1;
}

static bool read_number(const char *text, const char *what, double *value, Problem *problem) {
    if (!parse_decimal(text, value) || !isfinite(*value))
        return BAD_INPUT(problem, "%s must be a number, not '%s'", what, text);
    *value += 0.0; /* -0 becomes 0. */
    return *value == 0 || (fabs(*value) >= SMALLEST && fabs(*value) <= LARGEST) ||
           BAD_INPUT(problem, "%s must be 0, or from 1e-12 to 1e15 in size; let the bot scale it", what);
}

static bool check_range(const Parameter *parameter, Problem *problem) {
    if (parameter->low >= parameter->high)
        return BAD_INPUT(problem, "LOW must be below HIGH%s",
                         parameter->low == parameter->high ? "; write a fixed number in the command itself"
                                                           : "");
    if (parameter->is_whole &&
        (parameter->low != floor(parameter->low) || parameter->high != floor(parameter->high)))
        return BAD_INPUT(problem, "with :int, LOW and HIGH must be whole numbers");
    if (parameter->is_log && parameter->low <= 0)
        return BAD_INPUT(problem, "with :log, LOW must be above 0");
    return parameter->high - parameter->low >= 1e-6 * fabs(parameter->high) ||
           BAD_INPUT(problem,
                     "LOW and HIGH are too close for their size; let the bot add the difference to LOW");
}

/* `parts` are what the colons divide. */
static bool read_parts(Parameter *parameter, const Words *parts, Problem *problem) {
    if (parts->count < 2)
        return BAD_INPUT(problem, "the range must be LOW:HIGH, as in %s=0:10", parameter->name);
    for (int index = 2; index < parts->count; index++) {
        bool is_whole = same_string(parts->at[index], "int");
        if (!is_whole && !same_string(parts->at[index], "log"))
            return BAD_INPUT(problem,
                             "only :int and :log may follow the range, not :%s; no step size is needed",
                             parts->at[index]);
        *(is_whole ? &parameter->is_whole : &parameter->is_log) = true;
    }
    return read_number(parts->at[0], "LOW", &parameter->low, problem) &&
           read_number(parts->at[1], "HIGH", &parameter->high, problem) && check_range(parameter, problem);
}

static bool read_range(Parameters *parameters, const char *text, Problem *problem) {
    size_t length = parameter_name_length(text);
    if (!strchr(text, '='))
        return BAD_INPUT(problem, "it must be NAME=LOW:HIGH, as in risk=-4:12 or lead=0:80:int");
    if (length == 0 || length > LONGEST_PARAMETER_NAME || text[length] != '=')
        return BAD_INPUT(problem, "a name is a letter and then letters, digits, _ or -, up to %d in all",
                         LONGEST_PARAMETER_NAME);
    if (parameters_find(parameters, text, length) >= 0)
        return BAD_INPUT(problem, "%.*s has a range already", (int)length, text);
    Parameter *parameter = &parameters->at[parameters->count++];
    memcpy(parameter->name, text, length);
    Words parts = {0};
    for (const char *part = text + length; *part; part += 1 + strcspn(part + 1, ":"))
        words_adopt(&parts, format_string("%.*s", (int)strcspn(part + 1, ":"), part + 1));
    bool ok = read_parts(parameter, &parts, problem);
    words_free(&parts);
    if (ok)
        parameter->start = parameter_value(parameter, 0.5, (Span){0, parameter->is_log ? 0.1 : 1e-4});
    return ok;
}

static bool read_start(Parameters *parameters, const char *text, Problem *problem) {
    size_t length = strcspn(text, "=");
    int at = parameters_find(parameters, text, length);
    if (!text[length])
        return BAD_INPUT(problem, "it must be NAME=VALUE, as in %s=%s", parameters->at[0].name,
                         decimal(parameters->at[0].start).text);
    if (at < 0)
        return BAD_INPUT(problem, "no --param is named %.*s", (int)length, text);
    Parameter *parameter = &parameters->at[at];
    if (parameter->has_own_start)
        return BAD_INPUT(problem, "%s has a start already", parameter->name);
    parameter->has_own_start = true;
    if (!read_number(text + length + 1, "VALUE", &parameter->start, problem))
        return false;
    if (parameter->start < parameter->low || parameter->start > parameter->high)
        return BAD_INPUT(problem, "it lies outside the range of %s, %s to %s; widen that", parameter->name,
                         decimal(parameter->low).text, decimal(parameter->high).text);
    return !parameter->is_whole || parameter->start == floor(parameter->start) ||
           BAD_INPUT(problem, "it must be a whole number, since %s has :int", parameter->name);
}

bool parameters_read(Parameters *parameters, const Words *ranges, const Words *starts, Problem *problem) {
    *parameters = (Parameters){0};
    if (ranges->count == 0)
        return BAD_INPUT(problem, "there is nothing to tune; give each number a --param, as in: "
                                  "flip7 tune 'stay-at {points}' --param points=10:50:int");
    if (ranges->count > MAX_PARAMETERS)
        return BAD_INPUT(problem,
                         "--param: at most %d numbers can be tuned at once, not %d; fix some in the command",
                         MAX_PARAMETERS, ranges->count);
    for (int index = 0; index < ranges->count; index++)
        if (!read_range(parameters, ranges->at[index], problem))
            return PROBLEM_IN(problem, "--param %s: ", ranges->at[index]);
    for (int index = 0; index < starts->count; index++)
        if (!read_start(parameters, starts->at[index], problem))
            return PROBLEM_IN(problem, "--start %s: ", starts->at[index]);
    return true;
}

bool parameters_equal(const Parameters *one, const Parameters *other) {
    bool is_equal = one->count == other->count;
    for (int at = 0; is_equal && at < one->count; at++) {
        const Parameter *left = &one->at[at];
        const Parameter *right = &other->at[at];
        is_equal = same_string(left->name, right->name) && left->low == right->low &&
                   left->high == right->high && left->start == right->start &&
                   left->is_whole == right->is_whole && left->is_log == right->is_log;
    }
    return is_equal;
}

void parameters_describe(Text *out, const Parameters *parameters, const Setting *setting,
                         const char *separator) {
    for (int at = 0; at < parameters->count; at++)
        text_printf(out, "%s%s=%s", at ? separator : "", parameters->at[at].name,
                    decimal(setting->values[at]).text);
}

typedef struct {
    const char *name; /* NULL at the end of the command. */
    size_t length;
    const char *rest;
} Blank;

/* The length of the name if the text starts with {NAME}, else 0. */
static size_t braced_name(const char *text) {
    size_t length = *text == '{' ? parameter_name_length(text + 1) : 0;
    return length && text[length + 1] == '}' ? length : 0;
}

/* Finds the next {NAME}, and appends what comes before it. */
static Blank copy_to_blank(Text *out, const char *text) {
    while (*text) {
        size_t length = braced_name(text);
        if (length)
            return (Blank){text + 1, length, text + length + 2};
        size_t inner = braced_name(text + 1);
        bool is_doubled = inner && *text == '{' && text[inner + 3] == '}';
        size_t plain = inner && *text == '$' ? inner + 3 : 1;
        text_add_bytes(out, text + is_doubled, is_doubled ? inner + 2 : plain);
        text += is_doubled ? inner + 4 : plain;
    }
    return (Blank){0};
}

static bool refuse_blank(Blank blank, const Parameters *parameters, Problem *problem) {
    Words names = {0};
    for (int at = 0; at < parameters->count; at++)
        words_add(&names, parameters->at[at].name);
    char *name = format_string("%.*s", (int)blank.length, blank.name);
    const char *nearest = words_nearest(&names, name);
    if (nearest)
        problem_format(problem, EXIT_USAGE,
                       "the command has {%s}, but no --param is named so; did you mean {%s}?", name, nearest);
    else
        problem_format(problem, EXIT_USAGE,
                       "the command has {%s}, but no --param is named so; add --param %s=LOW:HIGH, or write "
                       "{{%s}} to pass it on as it is",
                       name, name, name);
    free(name);
    words_free(&names);
    return false;
}

bool template_check(const char *command, const Parameters *parameters, Problem *problem) {
    bool is_used[MAX_PARAMETERS] = {0};
    Text plain = {0};
    Blank blank = copy_to_blank(&plain, command);
    for (int at; blank.name && (at = parameters_find(parameters, blank.name, blank.length)) >= 0;) {
        is_used[at] = true;
        blank = copy_to_blank(&plain, blank.rest);
    }
    text_free(&plain);
    if (blank.name)
        return refuse_blank(blank, parameters, problem);
    for (int at = 0; at < parameters->count; at++) {
        const char *name = parameters->at[at].name;
        if (!is_used[at])
            return BAD_INPUT(problem,
                             "--param %s: the command has no {%s}; write it where the bot takes that "
                             "number, as in 'bot.py --%s {%s}'",
                             name, name, name, name);
    }
    return true;
}

char *template_fill(const char *command, const Parameters *parameters, const double *values) {
    Text out = {0};
    for (Blank blank = copy_to_blank(&out, command); blank.name; blank = copy_to_blank(&out, blank.rest))
        text_add(&out, decimal(values[parameters_find(parameters, blank.name, blank.length)]).text);
    return text_take(&out);
}

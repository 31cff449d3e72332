/* The numbers to tune: their ranges, their values, and the bot's command that takes them. */
#ifndef FLIP7_TUNE_PARAMETERS_H
#define FLIP7_TUNE_PARAMETERS_H

#include "referee/base/words.h"

enum { MAX_PARAMETERS = 30, LONGEST_PARAMETER_NAME = 40 };

/* The search sees only its place: 0 at the low end of its range, and 1 at the high end. */
typedef struct {
    char name[LONGEST_PARAMETER_NAME + 1];
    double low, high, start;
    bool is_whole, is_log;
    bool has_own_start; /* Else the start is the middle of the range. */
} Parameter;

typedef struct {
    Parameter at[MAX_PARAMETERS];
    int count;
} Parameters;

/* A place for each parameter. */
typedef struct {
    double at[MAX_PARAMETERS];
} Point;

typedef enum { SETTING_UNTRIED, SETTING_SOUND, SETTING_FAULTY } Soundness;

/* A value for each parameter. */
typedef struct {
    double values[MAX_PARAMETERS];
    Point point; /* The places of those values. */
    Soundness soundness;
} Setting;

/* The places from `low` to `high`. */
typedef struct {
    double low, high;
} Span;

/* A span for each parameter. */
typedef struct {
    Span at[MAX_PARAMETERS];
} Window;

double parameter_place(const Parameter *parameter, double value);

/* The value at a place, held within the range. It has only the digits that tell the places of `span` apart,
 * so that it is short to read, and the last bits of a logarithm do not change it. */
double parameter_value(const Parameter *parameter, double place, Span span);

Setting setting_with(Setting setting, const Parameters *parameters, int at, double value);
Setting setting_at(const Parameters *parameters, const Point *point, const Window *window);

/* The first parameter in which two points differ, or MAX_PARAMETERS if they are equal. */
int point_first_difference(const Point *one, const Point *other);
bool setting_equals(const Setting *one, const Setting *other);

/* The index of the equal setting in a list, or -1. */
int setting_find(const Setting *list, int count, const Setting *setting);

/* A value as the bot is given it: plain decimals, with no exponent. */
typedef struct {
    char text[64];
} Decimal;
Decimal decimal(double value);

static inline Span span_within_range(double low, double high) {
    return (Span){low > 0 ? low : 0, high < 1 ? high : 1};
}

static inline double span_width(Span span) {
    return span.high - span.low;
}

/* The place that lies `share` of the way across. */
static inline double span_place(Span span, double share) {
    return span.low + share * span_width(span);
}

/* `ranges` are NAME=LOW:HIGH[:int][:log], and `starts` NAME=VALUE. */
bool parameters_read(Parameters *parameters, const Words *ranges, const Words *starts, Problem *problem);

bool parameters_equal(const Parameters *one, const Parameters *other);

/* Appends NAME=VALUE for each parameter, with `separator` between. */
void parameters_describe(Text *out, const Parameters *parameters, const Setting *setting,
                         const char *separator);

/* A bot's command with {NAME} where a parameter's value goes. {{NAME}} is a plain {NAME}, and a shell's
 * ${NAME} and all other braces are left as they are. */

/* Refuses a {NAME} that is no parameter, and a parameter that has no {NAME}. */
bool template_check(const char *command, const Parameters *parameters, Problem *problem);

/* The command must have passed that check. The caller frees the result. */
char *template_fill(const char *command, const Parameters *parameters, const double *values);

#endif

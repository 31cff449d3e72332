/* A number to tune. The search sees only its place: 0 at the low end of its range, and 1 at the high end. */
#ifndef FLIP7_TUNE_SEARCH_PARAMETER_H
#define FLIP7_TUNE_SEARCH_PARAMETER_H

#include <stdbool.h>

enum { MAX_PARAMETERS = 30, LONGEST_PARAMETER_NAME = 40 };

typedef struct {
    char name[LONGEST_PARAMETER_NAME + 1];
    double low, high, start;
    bool is_whole, is_log;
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

Setting setting_at(const Parameters *parameters, const Point *point, const Window *window);
bool setting_equals(const Setting *one, const Setting *other);

/* The index of the equal setting in a list, or -1. */
int setting_find(const Setting *list, int count, const Setting *setting);

/* A value as the bot is given it: plain decimals, with no exponent. */
typedef struct {
    char text[64];
} Decimal;
Decimal decimal(double value);

static inline double span_width(Span span) {
    return span.high - span.low;
}

/* The place that lies `share` of the way across. */
static inline double span_place(Span span, double share) {
    return span.low + share * span_width(span);
}

#endif

#include "referee/league/dates.h"

#include <ctype.h>
#include <string.h>
#include <time.h>

double date_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static bool skip(const char **next, const char *any_of) {
    bool is_there = **next && strchr(any_of, **next);
    *next += is_there;
    return is_there;
}

/* A number of exactly so many digits, which may follow the separator. It takes nothing unless it is there. */
static bool take(const char **next, const char *separator, int digits, int *value) {
    const char *at = *next;
    int number = 0;
    skip(&at, separator);
    for (; digits > 0; digits--, at++) {
        if (!isdigit((unsigned char)*at))
            return false;
        number = 10 * number + (*at - '0');
    }
    *next = at;
    *value = number;
    return true;
}

static bool take_day(const char **next, struct tm *parts) {
    if (!take(next, "", 4, &parts->tm_year) || !take(next, "-", 2, &parts->tm_mon) ||
        !take(next, "-", 2, &parts->tm_mday) || parts->tm_year < 1970)
        return false;
    parts->tm_year -= 1900;
    parts->tm_mon -= 1;
    struct tm normalised = *parts;
    timegm(&normalised);
    return normalised.tm_mon == parts->tm_mon && normalised.tm_mday == parts->tm_mday;
}

static bool take_time(const char **next, struct tm *parts, double *fraction) {
    if (!take(next, "", 2, &parts->tm_hour))
        return false;
    if (take(next, ":", 2, &parts->tm_min) && take(next, ":", 2, &parts->tm_sec) && skip(next, ".,")) {
        double worth = 1;
        for (int digit = 0; take(next, "", 1, &digit);)
            *fraction += digit * (worth /= 10);
    }
    bool ends_day = parts->tm_hour == 24 && parts->tm_min == 0 && parts->tm_sec == 0;
    return ends_day || (parts->tm_hour < 24 && parts->tm_min < 60 && parts->tm_sec <= 60);
}

static bool take_zone(const char **next, int *seconds_ahead) {
    int hours = 0;
    int minutes = 0;
    skip(next, " ");
    int sign = **next == '-' ? -1 : 1;
    if (strcmp(*next, "UTC") == 0)
        *next += strlen("UTC");
    else if (skip(next, "+-") ? !take(next, "", 2, &hours) : !skip(next, "Zz"))
        return false;
    else if (isdigit((unsigned char)(*next)[-1]))
        take(next, ":", 2, &minutes);
    *seconds_ahead = sign * (3600 * hours + 60 * minutes);
    return hours < 24 && minutes < 60;
}

bool date_parse(const char *text, double *date) {
    struct tm parts = {.tm_isdst = -1};
    double fraction = 0;
    int seconds_ahead = 0;
    if (!take_day(&text, &parts))
        return false;
    if (!*text)
        parts.tm_hour = 24;
    else if (!skip(&text, "Tt ") || !take_time(&text, &parts, &fraction))
        return false;
    bool is_local = !*text;
    if (!is_local && (!take_zone(&text, &seconds_ahead) || *text))
        return false;
    *date = (double)(is_local ? mktime(&parts) : timegm(&parts) - seconds_ahead) + fraction;
    return true;
}

DateText date_text(double date) {
    DateText shown = {""};
    time_t seconds = (time_t)date;
    struct tm parts;
    if (localtime_r(&seconds, &parts))
        strftime(shown.text, sizeof shown.text, "%Y-%m-%d %H:%M:%S %z", &parts);
    return shown;
}

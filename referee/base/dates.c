#include "referee/base/dates.h"

#include <ctype.h>
#include <regex.h>
#include <string.h>
#include <time.h>

double date_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* strptime alone would take "2031-5-3", and so read the digits of a mistyped date in some way. */
static bool has_iso_shape(const char *text) {
    regex_t shape;
    regcomp(&shape,
            "^[0-9]{4}-?[0-9]{2}-?[0-9]{2}([T ][0-9]{2}(:?[0-5][0-9](:?([0-5][0-9]|60)([.,][0-9]+)?)?)?"
            "( ?(Z|UTC|[-+]([01][0-9]|2[0-3])(:?[0-5][0-9])?))?)?$",
            REG_EXTENDED | REG_ICASE | REG_NOSUB);
    bool fits = regexec(&shape, text, 0, NULL, 0) == 0;
    regfree(&shape);
    return fits;
}

/* Reads the first of the forms that fits, and returns what follows it; or NULL. */
static const char *take(const char *text, const char *const *forms, struct tm *parts) {
    const char *rest = NULL;
    for (struct tm before = *parts; !rest && *forms; forms++) {
        *parts = before;
        rest = strptime(text, *forms, parts);
    }
    return rest;
}

bool date_parse(const char *text, double *date) {
    static const char *const days[] = {"%Y-%m-%d", "%Y%m%d", NULL};
    static const char *const ends_of_day[] = {"24:00:00", "240000", "24:00", "2400", "24", NULL};
    static const char *const times[] = {"%H:%M:%S", "%H:%M", "%H%M%S", "%H%M", "%H", NULL};
    struct tm parts = {0};
    if (!has_iso_shape(text) || !(text = take(text, days, &parts)) || parts.tm_year < 70)
        return false;
    struct tm normalised = parts;
    if (timegm(&normalised) < 0 || normalised.tm_mday != parts.tm_mday)
        return false;
    const char *rest = *text ? take(text + 1, ends_of_day, &parts) : text;
    if (rest)
        parts.tm_hour = 24;
    else if (!(rest = take(text + 1, times, &parts)))
        return false;
    rest += strspn(rest, ".,") ? 1 + strspn(rest + 1, "0123456789") : 0;
    struct tm zone = {0};
    parts.tm_isdst = -1;
    rest += *rest == ' ';
    if (isdigit((unsigned char)*rest) || *rest == ':' ||
        (strpbrk(rest, "+-") && !strptime(rest, "%z", &zone)))
        return false;
    *date = (double)(*rest ? timegm(&parts) - zone.tm_gmtoff : mktime(&parts));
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

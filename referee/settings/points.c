#include "referee/settings/points.h"

#include "referee/base/json.h"
#include "referee/base/memory.h"

#include <math.h>

enum { MOST_MARKS = 100 };

static char *trimmed(char *text) {
    text += strspn(text, " \t");
    for (size_t length = strlen(text); length > 0 && strchr(" \t", text[length - 1]);)
        text[--length] = '\0';
    return text;
}

static bool add_mark(PointsScale *scale, char *text, Problem *problem) {
    char *equals = strrchr(text, '=');
    Mark mark = {0};
    if (!equals || equals == text || !parse_decimal(equals + 1, &mark.points) || mark.points < 0)
        return BAD_INPUT(
            problem, "\"%s\" is no mark; write RATING=POINTS or BOT=POINTS, as in 1300=50,counter=70", text);
    *equals = '\0';
    const char *name = trimmed(text);
    if (!parse_decimal(name, &mark.elo))
        mark = (Mark){copy_string(name), NAN, mark.points};
    APPEND(scale->marks, scale->count, mark);
    FOR_EACH (const Mark, other, scale->marks, scale->count - 1) {
        if (mark.bot ? same_string(other->bot, name) : other->elo == mark.elo)
            return BAD_INPUT(problem, "%s has two marks; give it one", name);
        if ((other->elo - mark.elo) * (other->points - mark.points) < 0)
            return BAD_INPUT(problem, "of %g and %s, the higher rating has fewer points", other->elo, name);
    }
    return scale->count <= MOST_MARKS || BAD_INPUT(problem, "a scale has at most %d marks", MOST_MARKS);
}

bool points_parse(PointsScale *scale, const char *text, Problem *problem) {
    SCOPED char *marks = copy_string(text);
    char *rest = marks;
    bool ok = true;
    *scale = (PointsScale){0};
    for (char *mark; ok && (mark = strsep(&rest, ","));)
        ok = !trimmed(mark)[0] || add_mark(scale, trimmed(mark), problem);
    return ok && (scale->count >= 2 ||
                  BAD_INPUT(problem, "a scale needs two marks or more, as in 1300=50,champion=100"));
}

static bool is_outranked(const PointsScale *scale, const Mark *mark) {
    FOR_EACH (const Mark, other, scale->marks, scale->count)
        if (other->elo <= mark->elo && other->points > mark->points)
            return true;
    return false;
}

double points_for(const PointsScale *scale, double elo) {
    const Mark *below = NULL;
    const Mark *above = NULL;
    FOR_EACH (const Mark, mark, scale->marks, scale->count) {
        if (is_outranked(scale, mark))
            continue;
        if (mark->elo <= elo && (!below || mark->elo > below->elo))
            below = mark;
        if (mark->elo > elo && (!above || mark->elo < above->elo))
            above = mark;
    }
    if (below && above)
        return below->points +
               (above->points - below->points) * (elo - below->elo) / (above->elo - below->elo);
    return below ? below->points : above ? above->points : 0;
}

double points_most(const PointsScale *scale) {
    double most = 0;
    for (int index = 0; index < scale->count; index++)
        most = fmax(most, scale->marks[index].points);
    return most;
}

void points_free(PointsScale *scale) {
    for (int index = 0; index < scale->count; index++)
        free(scale->marks[index].bot);
    free(scale->marks);
    *scale = (PointsScale){0};
}

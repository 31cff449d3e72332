#include "referee/grade/copies.h"

#include "referee/base/memory.h"
#include "referee/grade/positions.h"

/* Fewer answers in common tell too little. */
enum { LEAST_COMPARED = 100, UNUSUAL_IS_ONE_IN = 10 };

static int count_of(const Answerer *answerer) {
    return answerer->answers ? (int)(strlen(answerer->answers) / ANSWER_LETTERS) : 0;
}

/* The position must be below its count. NULL for no answer. */
static const char *answer_to(const Answerer *answerer, int position) {
    const char *answer = answerer->answers + (size_t)position * ANSWER_LETTERS;
    return answer[0] == NO_ANSWER[0] ? NULL : answer;
}

static bool same_answer(const char *left, const char *right) {
    return left && right && memcmp(left, right, ANSWER_LETTERS) == 0;
}

/* Below 0 if the two cannot be compared. */
static double agreement_of(const Answerer *left, const Answerer *right) {
    int common = !same_string(left->positions, right->positions) ? 0
                 : count_of(left) < count_of(right)              ? count_of(left)
                                                                 : count_of(right);
    int compared = 0;
    int agreed = 0;
    for (int position = 0; position < common; position++) {
        compared += answer_to(left, position) && answer_to(right, position);
        agreed += same_answer(answer_to(left, position), answer_to(right, position));
    }
    return compared < LEAST_COMPARED ? -1 : (double)agreed / compared;
}

static void join(Answerer *answerers, int count, int group, int other) {
    for (int index = 0; group != other && index < count; index++)
        if (answerers[index].group == other)
            answerers[index].group = group;
}

/* Among equals, a bundled bot explains most, then one of the course's, whose names have a slash, then a
 * classmate. */
static bool explains_more(const Answerer *one, const Answerer *other) {
    int order = one->is_graded - other->is_graded;
    order = order ? order : !strchr(other->name, '/') - !strchr(one->name, '/');
    return (order ? order : strcmp(one->name, other->name)) < 0;
}

static bool is_nearer(const Answerer *own, const Answerer *other, double agreement) {
    if (agreement < 0 || other->is_starter)
        return false;
    return !own->nearest || agreement > own->agreement ||
           (agreement == own->agreement && explains_more(other, own->nearest));
}

void copies_find(Answerer *answerers, int count) {
    for (int index = 0; index < count; index++)
        answerers[index].group = index;
    FOR_EACH (Answerer, own, answerers, count)
        for (const Answerer *other = answerers; own->is_graded && other < answerers + count; other++) {
            double agreement = other == own ? -1 : agreement_of(own, other);
            if (is_nearer(own, other, agreement)) {
                own->nearest = other;
                own->agreement = agreement;
            }
            if (agreement >= AGREEMENT_OF_COPIES)
                join(answerers, count, own->group, other->group);
        }
}

static void count_shared(CopyGroup *group, const Answerer *answerers, int count, const Answerer *first) {
    SCOPED int *lengths = allocate((size_t)count, sizeof *lengths);
    for (int index = 0; index < count; index++) {
        bool counts = answerers[index].is_graded && same_string(answerers[index].positions, first->positions);
        lengths[index] = counts ? count_of(&answerers[index]) : 0;
        group->classmates += lengths[index] > 0 && answerers[index].group != first->group;
    }
    for (int position = 0; position < lengths[first - answerers]; position++) {
        int inside = 0;
        int outside = 0;
        int answering = 0;
        for (int index = 0; index < count; index++)
            answering += position < lengths[index] && answerers[index].group == first->group &&
                         answer_to(&answerers[index], position);
        group->answered += answering == group->graded.count;
        for (int index = 0; index < count; index++)
            if (position < lengths[index] &&
                same_answer(answer_to(first, position), answer_to(&answerers[index], position)))
                ++*(answerers[index].group == first->group ? &inside : &outside);
        group->shared += inside == group->graded.count;
        group->unusual += inside == group->graded.count && UNUSUAL_IS_ONE_IN * outside <= group->classmates;
    }
}

CopyGroup *copies_groups(const Answerer *answerers, int count, int *group_count) {
    CopyGroup *groups = NULL;
    *group_count = 0;
    for (int number = 0; number < count; number++) {
        CopyGroup group = {0};
        const Answerer *first = NULL;
        FOR_EACH (const Answerer, member, answerers, count) {
            Words *names = member->is_graded ? &group.graded : &group.others;
            if (member->group == number && words_find(names, member->name) < 0)
                words_add(names, member->name);
            first = !first && member->group == number && member->is_graded ? member : first;
        }
        if (first && group.graded.count + group.others.count > 1) {
            words_sort(&group.others);
            count_shared(&group, answerers, count, first);
            APPEND(groups, *group_count, group);
        } else {
            words_free(&group.graded);
            words_free(&group.others);
        }
    }
    return groups;
}

void copies_free_groups(CopyGroup *groups, int count) {
    for (int index = 0; index < count; index++) {
        words_free(&groups[index].graded);
        words_free(&groups[index].others);
    }
    free(groups);
}

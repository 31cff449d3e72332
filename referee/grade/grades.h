/* The grades that a finished grading comes to. */
#ifndef FLIP7_GRADE_GRADES_H
#define FLIP7_GRADE_GRADES_H

#include "referee/grade/copies.h"
#include "referee/grade/grading.h"

/* Its numbers are NAN and its texts NULL where they do not apply. It owns only `cause`. */
typedef struct {
    const char *key;  /* In the results. */
    const char *name; /* For the teacher. */
    const char *version;
    const char *status; /* rated, rejected or missing; or ungraded, if the machine is at fault. */
    char *cause;
    const Transcript *transcript; /* Its first fault may quote the bot, and so the cards. */
    double elo, margin, points;
    double deduction; /* From its figure, for its points. */
    int64_t games;
    const char *plays_like;
    double agreement;
    bool is_house;
    const Entrant *entrant;
} Grade;

/* It borrows from the grading. */
typedef struct {
    const Grading *grading;
    Grade *at; /* Best first. */
    int count;
    CopyGroup *groups;
    int group_count;
} Grades;

/* It also gives the scale's house bots their ratings. */
Grades grades_find(Grading *grading);
void grades_free(Grades *grades);

/* The cause, with its first fault. The caller frees it; NULL for none. */
char *grade_full_cause(const Grade *grade);

#endif

/* Everybody whom a league knows: entrants, former entrants and house bots. */
#ifndef FLIP7_LEAGUE_STORE_MEMBER_H
#define FLIP7_LEAGUE_STORE_MEMBER_H

#include "referee/league/store/class_list.h"
#include "referee/league/matchmaker.h"
#include "referee/league/store/submission.h"
#include "referee/league/task.h"
#include "referee/roster/bot.h"

/* A version that can be seated. */
typedef struct {
    Contender contender; /* First, so that a contender leads to its player. */
    const Bot *entrant;
    Bot own;    /* What `entrant` points to, unless it is a house bot. */
    int submission; /* Its number; 0 for a house bot. */
} LeaguePlayer;

/* What submissions/ holds for a member. */
typedef struct {
    char *path; /* NULL for nothing. */
    char *stamp;
    char *clash;        /* A sentence, if other entries claim the same name. */
    int64_t changed_at; /* By the monotonic clock. */
    double seen;        /* In seconds since 1970. */
    bool is_settled;
} Handed;

/* Owns all that it points to, but for its player. */
typedef struct {
    char *key;
    char *name;        /* As the results have it, so it never changes once something is kept. */
    char *listed_name; /* As entrants.csv spells it; NULL if it is not there. */
    char *alias;       /* Or NULL. It outlasts the listing, since old games are still shown. */
    char *public_name;
    bool is_house;

    Handed handed;
    bool has_entry;          /* As of the last time that it settled. */
    Submission *submissions; /* Oldest first. */
    int submission_count;

    Task task;
    int examined; /* The number of the submission that the task examines; 0 if it copies the entry. */
    char *copied; /* The stamp of the entry that it copies. */
    int vouched;  /* The number of the last submission that passed in this process. */
    int64_t retry_at;
    LeaguePlayer *player; /* NULL if nothing of theirs plays. */
} Member;

/* Zero is empty. */
typedef struct {
    Member **at; /* By key. */
    int count;
} Members;

/* The member of that name, in any spelling; or NULL. */
Member *members_find(const Members *members, const char *name);
Member *members_find_or_add(Members *members, const char *name);

/* Adds everybody who has something in kept/, but for names that the house has taken. */
bool members_load(Members *members, const char *kept, const char *terms, Problem *problem);

/* The same with only their names and aliases. */
bool members_load_names(Members *members, const char *kept, Problem *problem);

/* Makes the class list the present one. */
bool members_list(Members *members, const ClassList *list, const char *kept, Problem *problem);

/* Gives everybody a `public_name` that is theirs alone. */
void members_name_for_public(Members *members);

/* NULL for a stranger. */
const char *members_public_name(const Members *members, const char *name);
void members_free(Members *members);

/* Makes the member's folder in kept/ if need be, and saves their name and alias. Returns its path, or NULL.
 */
char *member_save(const Member *member, const char *kept, Problem *problem);

/* Whether they have a row in the grade sheet. */
static inline bool member_takes_part(const Member *member) {
    return member->is_house || member->listed_name || member->has_entry;
}

static inline const char *member_own_name(const Member *member) {
    return member->listed_name ? member->listed_name : member->name;
}

static inline Submission *member_latest(const Member *member) {
    return member->submission_count ? &member->submissions[member->submission_count - 1] : NULL;
}

Submission *member_submission(const Member *member, int number);

#endif

/* Who is who in a league. An entrant is an id, where the class list or a platform gives one, and a name only
 * otherwise. A name that could be two people's is nobody's: it stays an entrant apart, and the grade sheet
 * says how to join it to its owner. */
#ifndef FLIP7_LEAGUE_STORE_ENTRANTS_H
#define FLIP7_LEAGUE_STORE_ENTRANTS_H

#include "referee/league/store/entrant.h"

/* Zero is empty. */
typedef struct {
    Entrant **at; /* By key. */
    int count;
    ClassList list;
    Entrant **listed; /* By listing. */
    Deadline deadline;
} Entrants;

/* The entrant with that name in the results, or NULL. */
Entrant *entrants_find(const Entrants *entrants, const char *key);

/* A new entrant, whose key is their name if that is free. `id` may be NULL. */
Entrant *entrants_add(Entrants *entrants, const char *name, const char *id);

/* Adds everybody who has a record in kept/, but for keys that the house has taken. */
bool entrants_load(Entrants *entrants, const char *kept, const Terms *terms, Problem *problem);

/* Writes each record that has changed. */
bool entrants_save(const Entrants *entrants, const char *kept, Problem *problem);

/* Takes over the list, and gives each of its rows an entrant. */
void entrants_take_list(Entrants *entrants, ClassList *taken);
void entrants_set_deadline(Entrants *entrants, Deadline deadline);

/* Sets `found`, by listing, to the entrant of each row of another sheet, or NULL where there is any doubt. */
void entrants_match(const Entrants *entrants, const ClassList *sheet, const Entrant **found);

/* Sets the owner of each source of one download or folder, adding entrants where need be. */
void entrants_find_owners(Entrants *entrants, EntrySource *sources, int count);

/* Gives everybody a `sheet_name` and a `public_name`. */
void entrants_name_all(Entrants *entrants);

/* What the public may call a bot of the results; NULL for its own name. */
const char *entrants_public_name(const Entrants *entrants, const char *key);
void entrants_free(Entrants *entrants);

#endif

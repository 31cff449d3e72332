#include "referee/league/store/entrants.h"

#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/league/store/names.h"

enum { ID_KINDS = LMS_BLACKBOARD + 1 };

/* Where that key is, or belongs. */
static int place_of(const Entrants *entrants, const char *folded_key) {
    int low = 0;
    for (int high = entrants->count; low < high;) {
        int middle = (low + high) / 2;
        if (strcmp(entrants->at[middle]->folded_key, folded_key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Entrant *entrants_find(const Entrants *entrants, const char *key) {
    SCOPED char *folded = name_key(key);
    int place = place_of(entrants, folded);
    bool is_there = place < entrants->count && same_string(entrants->at[place]->folded_key, folded);
    return is_there ? entrants->at[place] : NULL;
}

static Entrant *insert(Entrants *entrants, const Entrant *filled) {
    Entrant *entrant = allocate(1, sizeof *entrant);
    *entrant = *filled;
    entrant->folded_key = name_key(entrant->key);
    entrant->deadline = entrants->deadline;
    int place = place_of(entrants, entrant->folded_key);
    APPEND(entrants->at, entrants->count, entrant);
    memmove(entrants->at + place + 1, entrants->at + place,
            (size_t)(entrants->count - 1 - place) * sizeof(Entrant *));
    return entrants->at[place] = entrant;
}

/* The name, or failing that the name with the id or a number after it. */
static char *free_name(const Words *taken, const char *name, const char *id, bool needs_tag) {
    for (int copy = needs_tag; true; copy++) {
        char *tagged = name_tagged(name, copy == 0 ? NULL : copy == 1 ? id : grouped(copy).text);
        SCOPED char *key = name_key(tagged);
        bool is_free = words_find(taken, key) < 0;
        if (is_free)
            return tagged;
        free(tagged);
    }
}

static Entrant *add(Entrants *entrants, const char *name, const char *id, bool needs_tag) {
    SCOPED_WORDS keys = {0};
    for (int index = 0; index < entrants->count; index++)
        words_add(&keys, entrants->at[index]->folded_key);
    Entrant added = {.key = free_name(&keys, name, id, needs_tag), .name = copy_string(name)};
    return insert(entrants, &added);
}

Entrant *entrants_add(Entrants *entrants, const char *name, const char *id) {
    return add(entrants, name, id, false);
}

bool entrants_load(Entrants *entrants, const char *kept, const Terms *terms, Problem *problem) {
    SCOPED_WORDS names = {0};
    bool ok = true;
    tree_list(&names, kept);
    for (int index = 0; ok && index < names.count; index++) {
        Entrant loaded = {0};
        ok = entrant_load(&loaded, path_in(kept, names.at[index]).text, terms, problem);
        if (ok && loaded.key && !entrants_find(entrants, loaded.key))
            insert(entrants, &loaded);
        else
            entrant_free(&loaded);
    }
    return ok;
}

bool entrants_save(const Entrants *entrants, const char *kept, Problem *problem) {
    for (int index = 0; index < entrants->count; index++) {
        Entrant *entrant = entrants->at[index];
        if (!entrant->is_house && (entrant->format || entrant->links.count) &&
            !entrant_save(entrant, kept, problem))
            return false;
    }
    return true;
}

/* ---- From a record to its row of a list ---- */

typedef struct {
    int row;
    enum { BY_NOTHING, BY_ALSO, BY_ID, BY_NAME } way;
} Match;

static int find_in_also(const ClassList *list, const Entrant *entrant) {
    int row = class_list_find_also(list, (Claim){LMS_NONE, entrant->key, entrant->id});
    for (int index = 0; row < 0 && index < entrant->lms_ids.count; index++)
        row = class_list_find_also(list, entrant_claim(entrant, index));
    return row;
}

/* `is_shared` notes each kind of id that the list is seen to use. */
static Match match_by_id(const ClassList *list, const Entrant *entrant, bool is_shared[ID_KINDS]) {
    int row = NOT_LISTED;
    for (int index = -1; index < entrant->lms_ids.count; index++) {
        Claim claim =
            index >= 0 ? entrant_claim(entrant, index) : (Claim){LMS_NONE, entrant->name, entrant->id};
        int own = class_list_find_id(list, claim);
        is_shared[claim.lms] |= own >= 0;
        row = row >= 0 ? row : own;
    }
    int also = row >= 0 ? NOT_LISTED : find_in_also(list, entrant);
    if (also >= 0)
        return (Match){also, BY_ALSO};
    /* An entry may be named after an id, and another sheet may have only another of a person's ids. */
    const Words *others = entrant->listing ? &entrant->listing->id_keys : &(Words){0};
    for (int index = -1; row < 0 && index < others->count; index++)
        row = class_list_find_id(
            list, (Claim){LMS_NONE, entrant->name, index < 0 ? entrant->name : others->at[index]});
    return (Match){row, row >= 0 ? BY_ID : BY_NOTHING};
}

/* An address changes more often than a person does. */
static bool is_lasting(const char *id) {
    return id && !strchr(id, '@');
}

/* Where the list uses ids of the entrant's kind, a row with their name and another id is somebody else's. */
static Match match_by_name(const ClassList *list, const Entrant *entrant, const bool is_shared[ID_KINDS]) {
    Lms lms = entrant->lms_ids.count && !entrant->was_listed ? entrant_claim(entrant, 0).lms : LMS_NONE;
    int row = class_list_find_name(list, (Claim){lms, entrant_name(entrant), NULL});
    bool is_another = row >= 0 && list->at[row].id && is_shared[lms] && (lms || is_lasting(entrant->id));
    return row >= 0 && !is_another ? (Match){row, BY_NAME} : (Match){NOT_LISTED, BY_NOTHING};
}

static bool are_two_people(const Entrant *left, const Entrant *right) {
    bool are_two = left->id && right->id && !same_string(left->id, right->id);
    for (int index = 0; index < left->lms_ids.count; index++) {
        Claim own = entrant_claim(left, index);
        if (entrant_has_id(right, own.lms, own.id))
            return false;
        are_two |= entrant_has_id(right, own.lms, NULL);
    }
    return are_two;
}

/* Of two people with one row's name, it stays with the one who had it. */
static bool is_contested(const Entrants *entrants, const Match *matches, int index) {
    const Entrant *entrant = entrants->at[index];
    for (int other = 0; other < entrants->count; other++) {
        const Entrant *rival = entrants->at[other];
        if (matches[other].row == matches[index].row && are_two_people(entrant, rival) &&
            (matches[other].way != BY_NAME || rival->was_listed || !entrant->was_listed))
            return true;
    }
    return false;
}

/* By entrant. The caller frees it. */
static Match *match_all(const Entrants *entrants, const ClassList *list) {
    Match *matches = allocate((size_t)entrants->count + 1, sizeof *matches);
    bool is_shared[ID_KINDS] = {[LMS_CANVAS] = list->is_from_canvas};
    for (int index = 0; index < entrants->count; index++)
        matches[index] = entrants->at[index]->is_house ? (Match){NOT_LISTED, BY_NOTHING}
                                                       : match_by_id(list, entrants->at[index], is_shared);
    for (int index = 0; index < entrants->count; index++)
        if (!matches[index].way && !entrants->at[index]->is_house)
            matches[index] = match_by_name(list, entrants->at[index], is_shared);
    for (int index = 0; index < entrants->count; index++)
        if (matches[index].way == BY_NAME && is_contested(entrants, matches, index))
            matches[index].way = BY_NOTHING;
    return matches;
}

void entrants_match(const Entrants *entrants, const ClassList *sheet, const Entrant **found) {
    SCOPED Match *matches = match_all(entrants, sheet);
    SCOPED int *claims = allocate((size_t)sheet->count + 1, sizeof *claims);
    memset(found, 0, (size_t)sheet->count * sizeof(Entrant *));
    for (int index = 0; index < entrants->count; index++) {
        const Entrant *entrant = entrant_as_joined(entrants->at[index]);
        int row = matches[index].row;
        if (matches[index].way && entrant_takes_part(entrant) && found[row] != entrant)
            found[row] = claims[row]++ ? NULL : entrant;
    }
}

/* A join by `also` leaves the record's name and id alone, so that a mistaken one can be undone. */
static void take_listing(Entrant *entrant, const Listing *listing, bool has_alias_column, bool is_by_also) {
    if (has_alias_column)
        replace_string(&entrant->alias, listing->alias);
    if (is_by_also)
        return;
    replace_string(&entrant->name, listing->name);
    if (listing->id)
        replace_string(&entrant->id, listing->id);
    entrant->was_listed = true;
}

static double last_seen(const Entrant *entrant) {
    return entrant->entry_count ? entrant_latest(entrant)->arrival.seen : 0;
}

void entrants_take_list(Entrants *entrants, ClassList *taken) {
    ClassList *list = &entrants->list;
    for (int index = 0; index < entrants->count; index++)
        entrants->at[index]->listing = NULL;
    class_list_free(list);
    *list = *taken;
    *taken = (ClassList){0};
    free(entrants->listed);
    Entrant **listed = entrants->listed = allocate((size_t)list->count + 1, sizeof(Entrant *));
    SCOPED Match *matches = match_all(entrants, list);
    for (int index = 0; index < entrants->count; index++) {
        Entrant *entrant = entrants->at[index];
        int row = matches[index].row;
        if (!matches[index].way)
            continue;
        take_listing(entrant, &list->at[row], list->has_alias_column, matches[index].way == BY_ALSO);
        if (!listed[row] || last_seen(entrant) > last_seen(listed[row]))
            listed[row] = entrant;
    }
    for (int index = 0; index < entrants->count; index++) {
        Entrant *first = matches[index].way ? listed[matches[index].row] : NULL;
        entrants->at[index]->joined = first == entrants->at[index] ? NULL : first;
    }
    for (int row = 0; row < list->count; row++) {
        const Listing *listing = &list->at[row];
        if (!listed[row]) {
            bool is_shared = class_list_find_name(list, (Claim){.name = listing->name}) == LISTED_TWICE;
            listed[row] = add(entrants, listing->name, listing->id, is_shared);
            take_listing(listed[row], listing, true, false);
        }
        listed[row]->listing = listing;
    }
    entrants_set_deadline(entrants, entrants->deadline);
}

void entrants_set_deadline(Entrants *entrants, Deadline deadline) {
    entrants->deadline = deadline;
    for (int index = 0; index < entrants->count; index++) {
        const Listing *listing = entrants->at[index]->listing;
        bool has_own = listing && listing->deadline.is_own && !deadline.is_lifted;
        entrants->at[index]->deadline = has_own ? listing->deadline : deadline;
    }
}

/* ---- From a source to its owner ---- */

static Claim claim_of(const EntrySource *source) {
    const HandIn *files = &source->files;
    return (Claim){files->lms, files->name, files->lms ? files->id : files->name};
}

static Entrant *listed_at(const Entrants *entrants, int row) {
    return row >= 0 ? entrants->listed[row] : NULL;
}

/* The one entrant outside the list who has that name, or NULL. */
static Entrant *unlisted_named(const Entrants *entrants, const char *name) {
    Entrant *found = NULL;
    for (int index = 0; index < entrants->count; index++) {
        Entrant *entrant = entrants->at[index];
        if (entrant->listing || entrant->is_house || !same_name(entrant->name, name))
            continue;
        if (found && found->lms_ids.count && entrant->lms_ids.count)
            return NULL;
        found = found && !found->lms_ids.count ? found : entrant;
    }
    return found;
}

/* The owner as far as ids and the league's records tell, or NULL. */
static Entrant *known_owner(const Entrants *entrants, const EntrySource *source) {
    Claim claim = claim_of(source);
    Entrant *owner = source->is_upload ? entrants_find(entrants, claim.name) : NULL;
    for (int index = 0; !owner && claim.lms && index < entrants->count; index++)
        if (entrant_has_id(entrants->at[index], claim.lms, claim.id))
            owner = entrants->at[index];
    owner = owner ? owner : listed_at(entrants, class_list_find_id(&entrants->list, claim));
    owner = owner ? owner : listed_at(entrants, class_list_find_also(&entrants->list, claim));
    for (int index = 0; !owner && !claim.lms && index < entrants->count; index++)
        if (entrant_taken(entrants->at[index], source->place))
            owner = entrants->at[index];
    return owner;
}

/* Who has the source's name, or NULL. */
static Entrant *namesake(const Entrants *entrants, const EntrySource *source) {
    Claim claim = claim_of(source);
    int row = class_list_find_name(&entrants->list, claim);
    Entrant *keyed = row == NOT_LISTED && !claim.lms ? entrants_find(entrants, claim.name) : NULL;
    return row >= 0 ? entrants->listed[row] : keyed ? keyed : unlisted_named(entrants, claim.name);
}

/* Whether a platform's entry may go to its namesake, though its id is new. Moodle numbers people afresh for
 * each assignment, so where a list vouches for the name, only an id of the same download speaks against it.
 */
static bool may_go_by_name(const Entrants *entrants, const Entrant *named, const EntrySource *sources,
                           int count, int index) {
    Claim claim = claim_of(&sources[index]);
    if (named->listing && named->listing->id && claim.lms == LMS_CANVAS && entrants->list.is_from_canvas)
        return false;
    if (entrant_has_id(named, claim.lms, NULL) && !(claim.lms == LMS_MOODLE && named->listing))
        return false;
    for (int other = 0; other < count; other++) {
        Claim rival = claim_of(&sources[other]);
        if (rival.lms != claim.lms || same_string(rival.id, claim.id))
            continue;
        if (entrant_has_id(named, rival.lms, rival.id) || same_name(rival.name, claim.name) ||
            (named->listing && named->listing->id && class_list_find_id(&entrants->list, rival) >= 0))
            return false;
    }
    return true;
}

void entrants_find_owners(Entrants *entrants, EntrySource *sources, int count) {
    for (int index = 0; index < count; index++) {
        Claim claim = claim_of(&sources[index]);
        Entrant *owner = known_owner(entrants, &sources[index]);
        Entrant *named = owner ? NULL : namesake(entrants, &sources[index]);
        if (named && (!claim.lms || may_go_by_name(entrants, named, sources, count, index)))
            owner = named;
        if (!owner) {
            bool is_shared = false;
            for (int other = 0; claim.lms && other < count; other++)
                is_shared |= same_string(sources[other].files.name, claim.name) &&
                             !same_string(sources[other].files.id, claim.id);
            owner = add(entrants, claim.name, claim.lms ? claim.id : NULL, is_shared);
        }
        entrant_add_id(owner, claim.lms, claim.id);
        sources[index].owner = entrant_as_joined(owner);
    }
}

/* ---- The names that are shown ---- */

static bool has_aliases(const Entrants *entrants) {
    for (int index = 0; index < entrants->count; index++)
        if (entrants->at[index]->alias)
            return true;
    return false;
}

static void take_name(char **name, char *chosen, Words *taken) {
    free(*name);
    *name = chosen;
    words_adopt(taken, name_key(chosen));
}

/* Where a class has aliases, a name that the list lacks may be that of somebody who has one. */
static void name_for_public(Entrant *entrant, bool hides_unlisted, Words *taken) {
    bool is_hidden = hides_unlisted && !entrant->listing && !entrant->is_house;
    SCOPED char *numbered = format_string("Entrant %lld", (long long)entrant->number);
    const char *wanted = entrant->alias ? entrant->alias : is_hidden ? numbered : entrant_name(entrant);
    take_name(&entrant->public_name, free_name(taken, wanted, NULL, false), taken);
}

static int precedence(const Entrant *entrant) {
    return entrant->is_house ? 0 : entrant->listing ? 1 : entrant_takes_part(entrant) ? 2 : 3;
}

void entrants_name_all(Entrants *entrants) {
    SCOPED_WORDS names = {0};
    SCOPED_WORDS on_sheet = {0};
    SCOPED_WORDS in_public = {0};
    int64_t last_number = 0;
    for (int index = 0; index < entrants->count; index++) {
        const Entrant *entrant = entrants->at[index];
        words_adopt(&names, name_key(entrant_takes_part(entrant) ? entrant_name(entrant) : ""));
        last_number = entrant->number > last_number ? entrant->number : last_number;
    }
    bool hides_unlisted = has_aliases(entrants);
    for (int pass = 0; pass <= 3; pass++)
        for (int index = 0; index < entrants->count; index++) {
            Entrant *entrant = entrants->at[index];
            if (precedence(entrant) != pass)
                continue;
            if (!entrant->number && !entrant->is_house)
                entrant->number = ++last_number;
            bool is_shared = false;
            for (int other = 0; other < names.count; other++)
                is_shared |= other != index && same_string(names.at[other], names.at[index]);
            take_name(&entrant->sheet_name,
                      free_name(&on_sheet, entrant_name(entrant), entrant_id(entrant), is_shared), &on_sheet);
            name_for_public(entrant, hides_unlisted, &in_public);
        }
}

const char *entrants_public_name(const Entrants *entrants, const char *key) {
    const Entrant *entrant = entrants_find(entrants, key);
    return entrant ? entrant->public_name : has_aliases(entrants) ? "Former bot" : NULL;
}

void entrants_free(Entrants *entrants) {
    for (int index = 0; index < entrants->count; index++)
        task_cancel(&entrants->at[index]->task);
    for (int index = 0; index < entrants->count; index++) {
        entrant_free(entrants->at[index]);
        free(entrants->at[index]);
    }
    class_list_free(&entrants->list);
    free(entrants->listed);
    free(entrants->at);
    *entrants = (Entrants){0};
}

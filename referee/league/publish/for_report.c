#include "referee/league/publish/for_report.h"

static const char *public_name(void *members, const char *name) {
    return members_public_name(members, name);
}

/* A league keeps a record of every entrant who has played. */
static bool is_house(void *members, const char *name) {
    return ((Members *)members)->count > 0 && !members_find(members, name);
}

static const char *name_behind(const Members *members, const char *shown) {
    if (members_find(members, shown))
        return shown;
    for (int index = 0; index < members->count; index++)
        if (same_string(members->at[index]->public_name, shown))
            return members->at[index]->name;
    return shown;
}

static void add_author(LeagueFacts *facts, ReportRequest *request) {
    const char *name = request->bot = name_behind(&facts->members, request->bot);
    Author *author = &facts->particulars.author;
    for (int index = 0; !author->name && index < request->paths->count; index++) {
        particulars_free(&facts->particulars);
        particulars_recall(&facts->particulars, request->paths->at[index], name);
    }
    if (!author->name)
        return;
    author->alias = members_public_name(&facts->members, name);
    request->author = author;
    request->bot = author->name;
}

bool league_facts_add(LeagueFacts *facts, ReportRequest *request, Problem *problem) {
    bool ok = true;
    for (int index = 0; ok && index < request->paths->count; index++) {
        LeagueFolder folder;
        league_folder_find(&folder, request->paths->at[index]);
        ok = members_load_names(&facts->members, folder.kept, problem);
        league_folder_free(&folder);
    }
    members_name_for_public(&facts->members);
    request->alias = public_name;
    request->is_house = is_house;
    request->context = &facts->members;
    if (ok && request->bot)
        add_author(facts, request);
    return ok;
}

void league_facts_free(LeagueFacts *facts) {
    members_free(&facts->members);
    particulars_free(&facts->particulars);
}

#include "referee/league/publish/status.h"

#include "referee/base/dates.h"
#include "referee/base/memory.h"

static bool has_had_its_games(const League *league, const LeagueBot *bot) {
    return league_is_rated(league->matchmaker.goal, &bot->candidate.rated);
}

bool status_awaits_fault_verdict(const League *league, const Entrant *entrant) {
    if (entrant->is_house || !has_had_its_games(league, entrant->bot))
        return false;
    const Evidence *rated = &entrant->bot->candidate.rated;
    bool faults_too_often = GAMES_A_FAULT * (rated->faults + rated->retired) > rated->games;
    return faults_too_often != (entrant_entry(entrant, entrant->bot->entry)->faults != NULL);
}

const char *status_by_verdicts(const League *league, const Entrant *entrant) {
    if (!entrant->bot)
        return entrant_latest_decided(entrant) ? "rejected" : "missing";
    return has_had_its_games(league, entrant->bot) && !status_awaits_fault_verdict(league, entrant)
               ? "rated"
               : "playing";
}

const char *status_on_sheet(const League *league, const Entrant *entrant) {
    return entrant_is_being_checked(entrant) ? "playing" : status_by_verdicts(league, entrant);
}

char *status_faults(const int64_t faults[FAULT_KINDS], int64_t games) {
    SCOPED_TEXT kinds = {0};
    int64_t total = 0;
    for (FaultKind kind = 0; kind < FAULT_KINDS; kind++) {
        total += faults[kind];
        if (faults[kind])
            text_printf(&kinds, "%s%s: %s", kinds.length ? ", " : "", fault_name(kind),
                        grouped(faults[kind]).text);
    }
    return total ? format_string("it had %s fault%s in %s games (%s)", grouped(total).text, plural(total),
                                 grouped(games).text, kinds.at)
                 : NULL;
}

static Text *new_line(Text *out) {
    text_add(out, out->length ? "\n" : "");
    return out;
}

static void tell_lateness(Text *out, const Entrant *entrant, const Entry *entry, bool is_for_organiser) {
    Timing timing = entry->arrival.timing;
    if (timing == MARKED_LATE)
        text_printf(out, "Canvas marks %s as LATE, after its deadline", entry->file_name);
    else
        text_printf(out, "%s came at %s, after the deadline%s%s", entry->file_name,
                    date_text(entry->arrival.seen).text, entrant->deadline.at ? " of " : "",
                    entrant->deadline.at ? date_text(entrant->deadline.at).text : "");
    text_add(out, ", so it is kept but not played");
    if (is_for_organiser && (timing == TIMED_BY_LEAGUE || timing == FOUND_LATE))
        text_add(out, ". If it was handed in on time elsewhere, take it in with --import");
    else if (is_for_organiser)
        text_add(out, ". To accept it, give them an extension in the deadline column of entrants.csv");
}

/* Otherwise they are taken for a guest. */
static bool may_be_listed(const Entrants *entrants, const Entrant *entrant) {
    if (entrant->listing || entrant->is_house || entrants->list.count == 0)
        return false;
    if (entrant_id(entrant) ||
        class_list_find_name(&entrants->list, (Claim){.name = entrant->name}) != NOT_LISTED)
        return true;
    for (int row = 0; row < entrants->list.count; row++)
        if (!entrants->listed[row]->has_entry)
            return true;
    return false;
}

char *status_cause(const League *league, const Entrant *entrant, bool is_for_organiser) {
    Text out = {0};
    const Entry *latest = entrant_latest_decided(entrant);
    if (entrant->trouble)
        text_add(&out, is_for_organiser
                           ? entrant->trouble
                           : "the league's machine cannot run your entry just now. That does not count "
                             "against you, and the organiser has been told");
    if (latest && arrival_is_late(latest->arrival, entrant->deadline))
        tell_lateness(new_line(&out), entrant, latest, is_for_organiser);
    else if (latest && latest->cause)
        text_add(new_line(&out), latest->cause);
    else if (latest && latest->faults && entrant->bot && entrant->bot->entry != latest->number)
        text_printf(new_line(&out), "%s, which is over one game in %d, so an earlier version plays on",
                    latest->faults, GAMES_A_FAULT);
    SCOPED char *faults =
        entrant->bot ? status_faults(entrant->bot->faults, entrant->bot->candidate.rated.games) : NULL;
    if (faults)
        text_printf(new_line(&out), "%s%s",
                    latest && latest->number != entrant->bot->entry ? "as for the version that plays, " : "",
                    faults);
    if (is_for_organiser && may_be_listed(&league->entrants, entrant))
        text_printf(new_line(&out),
                    "not matched to a row of entrants.csv. If this is somebody who is listed, join them: "
                    "write %s in their row, in a column headed also",
                    entrant_id(entrant) ? entrant_id(entrant) : entrant->key);
    return out.length ? out.at : (text_free(&out), NULL);
}

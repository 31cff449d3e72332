#include "referee/league/opening.h"

#include "referee/base/dates.h"
#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/notice.h"
#include "referee/base/now.h"
#include "referee/league/organiser.h"
#include "referee/league/players.h"
#include "referee/league/store/names.h"
#include "referee/roster/secrecy.h"

#include <sodium.h>
#include <stdio.h>

static bool check_folder(const League *league, const char *path, Problem *problem) {
    if (path_is_file(path))
        return BAD_INPUT(problem, "%s is a file; name the league's folder", path);
    /* A slip in the name must not give an empty grade sheet. */
    return !league->rules.once || path_is_folder(path) ||
           BAD_INPUT(problem, "there is no folder %s; make it, and put the entries in %s/submissions", path,
                     path);
}

static bool check_secret(const Sandbox *sandbox, const char *secret, Problem *problem) {
    char *real = path_real(secret);
    const char *shown = sandbox_exposes(sandbox, real);
    for (int index = 0; !shown && index < sandbox->shared.count; index++)
        shown = path_is_within(sandbox->shared.at[index], real) ? sandbox->shared.at[index] : NULL;
    free(real);
    return !shown ||
           BAD_INPUT(problem,
                     "every bot can read %s in the sandbox, and so could read in %s; keep the league "
                     "and what --sandbox-read shows apart",
                     shown, secret);
}

static bool check_house_names(const Field *house, Problem *problem) {
    for (int bot = 0; bot < house->count; bot++)
        for (int earlier = 0; earlier < bot; earlier++)
            if (same_name(house->at[bot].name, house->at[earlier].name))
                return BAD_INPUT(problem,
                                 "the house bots %s and %s have the same name in a league; rename one",
                                 house->at[earlier].name, house->at[bot].name);
    return true;
}

static bool prepare_house(League *league, Problem *problem) {
    const Settings *settings = &league->rules.settings;
    if (!preparer_open(&league->preparer, settings, problem))
        return PROBLEM_IN(problem,
                          "a league runs its bots in the sandbox, unless you trust them all and give "
                          "--no-sandbox. ");
    Words secrets = {0};
    league_folder_secrets(&league->folder, &secrets);
    words_add(&secrets, league->folder.kept);
    if (league->rules.tls_key)
        words_adopt(&secrets, path_real(league->rules.tls_key));
    bool ok = check_house_names(&league->rules.house, problem);
    for (int index = 0; ok && settings->sandbox && index < secrets.count; index++)
        ok = check_secret(&league->preparer.sandbox, secrets.at[index], problem);
    Field *house = &league->rules.house;
    for (int bot = 0; ok && bot < house->count; bot++)
        ok = preparer_prepare(&league->preparer, &house->at[bot], problem) ||
             PROBLEM_IN(problem, "the house bot %s cannot start: ", house->at[bot].name);
    ok = ok &&
         (!settings->sandbox || secrecy_check(&league->preparer.sandbox, house, &secrets, NULL, problem));
    words_free(&secrets);
    return ok;
}

static bool gather_members(League *league, Problem *problem) {
    const Settings *settings = &league->rules.settings;
    league->matchmaker =
        (Matchmaker){.goal = {league->rules.margin, (int)settings->seats}, .workers = (int)settings->jobs};
    randombytes_buf(&league->matchmaker.rng, sizeof league->matchmaker.rng);
    league->terms = league_rules_terms(&league->rules);
    players_seat_house(league);
    if (!members_load(&league->members, league->folder.kept, league->terms, problem) ||
        !organiser_read_class_list(league, problem))
        return false;
    inbox_look(&league->inbox, league->folder.submissions, &league->members, true);
    for (int index = 0; index < league->members.count; index++)
        if (!players_seat(league, league->members.at[index], problem))
            return false;
    return true;
}

bool league_open(League *league, const char *path, Problem *problem) {
    LeagueFolder *folder = &league->folder;
    const LeagueRules *rules = &league->rules;
    league->started = now();
    league_folder_find(folder, path);
    league->rules_file.read = league->rules_file.glimpsed = disk_stamp(folder->rules);
    return league_rules_read(&league->rules, folder->rules, league->typed, problem) &&
           check_folder(league, path, problem) && league_folder_claim(folder, problem) &&
           /* The server is forked before any seed is in memory. */
           (!rules->serve ||
            server_start(&league->server, folder,
                         &(ServerOptions){rules->serve, rules->tls_cert, rules->tls_key, rules->plain_http},
                         rules->settings.sandbox, problem)) &&
           prepare_house(league, problem) && gather_members(league, problem) &&
           history_load(&league->history, folder, &rules->settings, problem);
}

void league_announce(League *league) {
    const LeagueRules *rules = &league->rules;
    const char *address = league->server.address;
    if (address) {
        server_open(&league->server);
        if (!rules->settings.json && !rules->settings.csv)
            printf("Serving the table at %s\n", address);
        fflush(stdout);
        notice("each entrant's private link is %s followed by their path in %s%s", address,
               league->folder.links,
               strstr(address, "//0.0.0.0:") || strstr(address, "//[::]:")
                   ? ". Put this machine's name in the address that you hand out"
                   : "");
        if (!rules->settings.sandbox)
            notice("warning: with --no-sandbox, uploads are refused");
    } else if (!rules->once) {
        notice("the table is kept in %s/index.html; add --serve 8080 to serve it and take uploads",
               league->folder.site);
    }
    if (rules->deadline)
        notice("the deadline is %s", date_text(rules->deadline).text);
}

void league_close(League *league) {
    server_stop(&league->server);
    task_end(&league->publishing.task);
    members_free(&league->members);
    players_free(league);
    history_free(&league->history);
    preparer_close(&league->preparer);
    words_free(&league->publishing.with_pages);
    words_free(&league->inbox.warnings);
    free(league->terms);
    league_rules_free(&league->rules);
    league_folder_free(&league->folder);
}

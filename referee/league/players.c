#include "referee/league/players.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/league/intake/examine.h"
#include "referee/league/store/status.h"

enum { ANSWERS_A_GAME = 30 };

/* A game of `check` is answered one question at a time, which costs a quick bot this much more than play
 * does. */
static const double ROUND_TRIP_MS = 0.5;

static void seat(League *league, Member *member, LeaguePlayer *player) {
    player->contender.name = member->name;
    member->player = player;
    APPEND(league->players, league->player_count, player);
    matchmaker_add(&league->matchmaker, &player->contender);
}

void players_seat_house(League *league) {
    for (int bot = 0; bot < league->rules.house.count; bot++) {
        LeaguePlayer *player = allocate(1, sizeof *player);
        player->entrant = &league->rules.house.at[bot];
        player->contender.is_house = true;
        player->contender.is_regular = same_string(player->entrant->name, league->rules.settings.anchor.name);
        Member *member = members_find_or_add(&league->members, player->entrant->name);
        member->is_house = true;
        seat(league, member, player);
    }
}

static void player_free(LeaguePlayer *player) {
    bot_free(&player->own);
    free(player);
}

static LeaguePlayer *make_player(const League *league, const Member *member, const Submission *submission,
                                 Problem *problem) {
    LeaguePlayer *player = allocate(1, sizeof *player);
    Bot *entrant = &player->own;
    player->entrant = entrant;
    player->submission = submission->number;
    player->contender.owes_a_block = member->vouched == submission->number;
    if (submission->think_ms > ROUND_TRIP_MS)
        player->contender.cost_guess = ANSWERS_A_GAME * (submission->think_ms - ROUND_TRIP_MS) / 1000;
    examined_bot(entrant, submission->folder, member->name, submission->version);
    if (entrant->broken)
        problem_format(problem, EXIT_USAGE, "%s", entrant->broken);
    if (entrant->broken || !preparer_prepare(&league->preparer, entrant, problem)) {
        player_free(player);
        return NULL;
    }
    free(entrant->likeness);
    entrant->likeness = submission->likeness ? copy_string(submission->likeness) : NULL;
    entrant->log = path_join(submission->folder, KEPT_LOG);
    return player;
}

/* Its built copy has been damaged, or the machine has lost what it runs on. An examination will tell. */
static bool give_up_on(League *league, const Member *member, Submission *submission, Problem *problem) {
    notice("warning: %s: submission %d can no longer start: %s", member_own_name(member), submission->number,
           problem->message);
    if (member->vouched != submission->number) {
        submission_reopen(submission);
        return true;
    }
    cJSON *verdict = cJSON_CreateObject();
    json_add_text(
        verdict, "cause",
        "after its build, it is no longer clear what to run; add a bot.json that the build leaves alone");
    return submission_judge(submission, verdict, league->terms, problem);
}

bool players_seat(League *league, Member *member, Problem *problem) {
    while (!member->is_house) {
        Submission *good = member_last_good(member, league->rules.deadline);
        if ((good ? good->number : 0) == (member->player ? member->player->submission : 0))
            break;
        LeaguePlayer *player = good ? make_player(league, member, good, problem) : NULL;
        if (good && !player) {
            if (!give_up_on(league, member, good, problem))
                return false;
            continue;
        }
        if (member->player)
            matchmaker_remove(&league->matchmaker, &member->player->contender);
        member->player = NULL;
        if (player)
            seat(league, member, player);
        else if (!member->has_entry)
            notice("%s is withdrawn, since their entry has gone", member_own_name(member));
    }
    return true;
}

void players_sweep(League *league) {
    for (int index = league->player_count - 1; index >= 0; index--) {
        LeaguePlayer *player = league->players[index];
        if (members_find(&league->members, player->contender.name)->player != player) {
            player_free(player);
            league->players[index] = league->players[--league->player_count];
        }
    }
}

void players_free(League *league) {
    for (int index = 0; index < league->player_count; index++)
        player_free(league->players[index]);
    free(league->players);
    matchmaker_free(&league->matchmaker);
}

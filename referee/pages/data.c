#include "referee/pages/data.h"

#include "referee/base/memory.h"
#include "referee/pages/replays.h"
#include "referee/report/standings_print.h"
#include "referee/report/units.h"

#include <math.h>

/* The page shows a group of bots at a time, and holds head-to-head counts only within each. */
enum { GROUP_SIZE = 40, FEWEST_TURNS = 5, MOST_SKIPPED = 1000 };

/* A row's share of the survey, over all runs. */
typedef struct {
    Habits habits;
    int64_t beat[GROUP_SIZE];
} Profile;

static Profile *merge_runs(const Standings *standings, const Survey *survey) {
    Profile *profiles = allocate((size_t)standings->count, sizeof *profiles);
    for (int run = 0; run < survey->run_count; run++) {
        const int *rows = standings->row_of[run];
        for (int bot = 0; bot < survey->runs[run].bot_count; bot++) {
            const BotSurvey *own = &survey->runs[run].bots[bot];
            if (rows[bot] == NO_ROW)
                continue;
            habits_add(&profiles[rows[bot]].habits, &own->habits);
            for (int rival = 0; own->beat && rival < survey->runs[run].bot_count; rival++)
                if (rival != bot && rows[rival] != NO_ROW &&
                    rows[rival] / GROUP_SIZE == rows[bot] / GROUP_SIZE)
                    profiles[rows[bot]].beat[rows[rival] % GROUP_SIZE] += own->beat[rival];
        }
    }
    return profiles;
}

static void add_habits(cJSON *bot, const Habits *habits) {
    static const char *const places[PLACE_KINDS] = {"behind", "level", "ahead"};
    cJSON *rates = cJSON_AddArrayToObject(bot, "hitPercent");
    for (int points = 0; points <= MOST_POINTS; points++) {
        double percent = round(100 * ratio((double)habits->hits[points], habits->turns[points]));
        cJSON_AddItemToArray(rates, habits->turns[points] < FEWEST_TURNS ? cJSON_CreateNull()
                                                                         : cJSON_CreateNumber(percent));
    }
    cJSON *stays = cJSON_AddObjectToObject(bot, "staysOn");
    for (Place place = 0; place < PLACE_KINDS; place++)
        json_add_rounded(stays, places[place],
                         ratio((double)habits->stay_points[place], habits->stays[place]), 1);
}

static cJSON *describe_bot(const Row *row, const Profile *profile, int group_size) {
    const BotTally *tally = &row->tally;
    cJSON *bot = cJSON_CreateObject();
    cJSON_AddStringToObject(bot, "name", row->name);
    json_add_rounded(bot, "elo", row->elo, 4);
    json_add_rounded(bot, "low", row->elo_low, 4);
    json_add_rounded(bot, "high", row->elo_high, 4);
    cJSON_AddStringToObject(bot, "ahead", show_chance(row->chance_above_next).text);
    cJSON_AddNumberToObject(bot, "games", (double)tally->games);
    cJSON_AddNumberToObject(bot, "wins", (double)tally->wins);
    json_add_rounded(bot, "score", ratio((double)tally->score, tally->seats), 0);
    json_add_rounded(bot, "busts", ratio((double)tally->busts, tally->rounds), 3);
    json_add_rounded(bot, "flip7s", ratio((double)profile->habits.flip7s, tally->rounds), 3);
    cJSON_AddStringToObject(bot, "thinks",
                            show_duration(ratio(tally->think_us / 1e6, tally->decisions)).text);
    cJSON *faults = cJSON_AddObjectToObject(bot, "faults");
    for (FaultKind kind = 0; kind < FAULT_KINDS; kind++)
        cJSON_AddNumberToObject(faults, fault_name(kind), (double)tally->faults[kind]);
    cJSON *beat = cJSON_AddArrayToObject(bot, "beat");
    for (int rival = 0; rival < group_size; rival++)
        cJSON_AddItemToArray(beat, cJSON_CreateNumber((double)profile->beat[rival]));
    add_habits(bot, &profile->habits);
    return bot;
}

static void add_bots(cJSON *root, const Standings *standings, const Survey *survey) {
    Profile *profiles = merge_runs(standings, survey);
    cJSON *bots = cJSON_AddArrayToObject(root, "bots");
    int group_size = standings->count < GROUP_SIZE ? standings->count : GROUP_SIZE;
    for (int row = 0; row < standings->count; row++)
        cJSON_AddItemToArray(bots, describe_bot(&standings->rows[row], &profiles[row], group_size));
    free(profiles);
}

static void add_rules(cJSON *root, const Settings *settings) {
    cJSON_AddStringToObject(root, "rules", rules_set_name(settings->rules));
    cJSON_AddNumberToObject(root, "target", (double)settings->target);
    cJSON_AddNumberToObject(root, "seats", (double)settings->seats);
    cJSON *deck = cJSON_AddObjectToObject(root, "deck");
    for (Card card = 0; card < CARD_KINDS; card++)
        if (settings->deck.count[card] != FULL_DECK.count[card])
            cJSON_AddNumberToObject(deck, card_name(card), settings->deck.count[card]);
}

static void add_skipped(cJSON *root, const League *league) {
    Words names = {0};
    for (int run = 0; run < league->run_count; run++) {
        const Field *skipped = &league_header(league, run)->skipped;
        for (int bot = 0; bot < skipped->count && names.count < MOST_SKIPPED; bot++)
            if (words_find(&names, skipped->at[bot].name) < 0)
                words_add(&names, skipped->at[bot].name);
    }
    cJSON_AddItemToObject(root, "skipped", json_from_words(&names));
    words_free(&names);
}

/* Most of the standings' warnings name a file or a run, so the page says those things in its own words. */
static void add_caveats(cJSON *root, const Standings *standings) {
    const League *league = standings->league;
    bool is_unfinished = false;
    bool has_comparison = false;
    for (int index = 0; index < league->source_count; index++) {
        const Source *source = league->sources[index];
        const Header *header = &source->reader.header;
        has_comparison |= header->is_comparison;
        is_unfinished |= !header->is_comparison && league->runs[source->run].games < header->settings.games;
    }
    Words caveats = {0};
    if (is_unfinished)
        words_add(&caveats, "Some of the planned games are missing from these results.");
    if (has_comparison)
        words_add(&caveats, "A comparison plays each deal twice, but the intervals take its games as "
                            "independent.");
    for (int index = 0; index < standings->warnings.count; index++) {
        const char *warning = standings->warnings.at[index];
        if (starts_with(warning + strspn(warning, "0123456789"), " groups of bots never met, "))
            words_add(&caveats, warning);
    }
    cJSON_AddItemToObject(root, "caveats", json_from_words(&caveats));
    words_free(&caveats);
}

cJSON *data_describe(const Standings *standings, const Survey *survey) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddStringToObject(root, "program", PACKAGE_VERSION);
    cJSON_AddNumberToObject(root, "games", (double)standings->games);
    cJSON_AddNumberToObject(root, "groupSize", GROUP_SIZE);
    cJSON_AddNumberToObject(root, "levelMargin", LEVEL_MARGIN);
    Text verdict = {0};
    standings_describe_lead(standings, &verdict);
    cJSON_AddStringToObject(root, "verdict", text_string(&verdict));
    text_free(&verdict);
    add_rules(root, &league_header(standings->league, 0)->settings);
    add_caveats(root, standings);
    add_skipped(root, standings->league);
    add_bots(root, standings, survey);
    cJSON_AddItemToObject(root, "replays", replays_describe(&survey->sample, standings));
    return root;
}

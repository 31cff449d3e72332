#include "referee/standings/warnings.h"

#include "referee/base/memory.h"
#include "referee/base/quote.h"
#include "referee/standings/rows.h"

#include <math.h>

/* As a caveat, it says that the warning itself is fit for the public. */
static const char AS_WARNED[] = "";

void standings_warn(Standings *standings, const char *caveat, const char *format, ...) {
    Text warning = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&warning, format, arguments);
    va_end(arguments);
    caveat = caveat == AS_WARNED ? warning.at : caveat;
    if (caveat)
        words_add_once(&standings->caveats, caveat);
    words_adopt(&standings->warnings, text_take(&warning));
}

/* What the result set's runs lack: shards, games not yet played, and bots that could not start. */

enum { MOST_LISTED = 50, LONGEST_CAUSE = 200 };

static const Settings *settings_of(const ResultSet *results, int source) {
    return &results->sources[source]->reader.header.settings;
}

/* Whether some game of the shard is in no file, beyond the `own_games` that its own file has. */
static bool lacks_games(const Run *run, Shard shard, int64_t planned, int64_t own_games) {
    int seats = run->counts.seats;
    int64_t games = shard_games(shard, planned, seats);
    if (own_games >= games)
        return false;
    for (int64_t place = 0; place < games; place++)
        if (!game_set_has(&run->seen, shard_game(shard, place, seats)))
            return true;
    return false;
}

/* Appends "a, b, c and 4 more". */
static void add_list(Text *out, const Words *names, int most) {
    for (int index = 0; index < names->count && index < most; index++)
        text_printf(out, "%s%s", index ? ", " : "", names->at[index]);
    if (names->count > most)
        text_printf(out, " and %d more", names->count - most);
}

static void warn_of_shards(Standings *standings, const Run *run, const char *state, const Words *names) {
    SCOPED_TEXT list = {0};
    add_list(&list, names, MOST_LISTED);
    if (names->count > 0)
        standings_warn(standings, NULL, "%s shard%s of run %.8s: %s", state, plural(names->count), run->id,
                       list.at);
}

static void note_shards(Standings *standings, int run, int64_t shards, int64_t planned) {
    const ResultSet *results = standings->results;
    SCOPED const Source **files = allocate((size_t)shards + 1, sizeof(Source *));
    for (int source = 0; source < results->source_count; source++)
        if (results->sources[source]->run == run && settings_of(results, source)->shard.count == shards)
            files[settings_of(results, source)->shard.index] = results->sources[source];
    SCOPED_WORDS missing = {0};
    SCOPED_WORDS unfinished = {0};
    for (Shard shard = {1, shards}; shard.index <= shards; shard.index++) {
        const Source *file = files[shard.index];
        if (lacks_games(&results->runs[run], shard, planned, file ? file->games : 0))
            words_adopt(file ? &unfinished : &missing,
                        format_string("%lld/%lld", (long long)shard.index, (long long)shards));
    }
    warn_of_shards(standings, &results->runs[run], "missing", &missing);
    warn_of_shards(standings, &results->runs[run], "unfinished", &unfinished);
    words_extend(&standings->missing_shards, &missing, 0);
}

static void note_games(Standings *standings, int index) {
    const ResultSet *results = standings->results;
    const Run *run = &results->runs[index];
    const RunKind *kind = result_set_header(results, index)->kind;
    const char *path = results->sources[run->source]->path;
    int64_t games = run->games + run->repeats;
    if (kind->is_unrated) {
        standings_warn(standings, NULL, "%s is left out, since the games of `flip7 %s` never enter standings",
                       path, kind->command);
    } else if (games < run->planned && kind->is_listed && !kind->repeats_deals) {
        if (run->shards)
            note_shards(standings, index, run->shards, run->planned);
        standings_warn(standings, "Some of the planned games are missing from these results.",
                       "run %.8s (%s) has %s of its %s games", run->id, path, grouped(games).text,
                       grouped(run->planned).text);
    }
    if (run->disagreements > 0)
        standings_warn(standings, NULL,
                       "run %.8s has %s game%s whose copies disagree, as when a bot times out or does not "
                       "repeat its play; the copy read first counts",
                       run->id, grouped(run->disagreements).text, plural(run->disagreements));
}

static bool is_entered_after(const Standings *standings, int age, const char *name) {
    for (int later = standings->run_count - 1; later > age; later--) {
        const Header *header = result_set_header(standings->results, standings->runs[later]);
        if (header_find_bot(header, name, strlen(name)) >= 0 || field_find(&header->skipped, name) >= 0)
            return true;
    }
    return false;
}

static void warn_of_skipped(Standings *standings, const Bot *skipped) {
    SCOPED_TEXT cause = {0};
    quote_excerpt(&cause, skipped->broken, strcspn(skipped->broken, "\n"), LONGEST_CAUSE);
    standings_warn(standings, NULL, "%s %s could not start: %s", skipped->name,
                   standings_find(standings, skipped->name) == NO_ROW
                       ? "has no row, since it"
                       : "is rated on earlier runs only, since its latest entry",
                   text_string(&cause));
}

static void note_skipped(Standings *standings, int age) {
    const Field *skipped = &result_set_header(standings->results, standings->runs[age])->skipped;
    FOR_EACH (const Bot, bot, skipped->at, skipped->count) {
        if (is_entered_after(standings, age, bot->name))
            continue;
        APPEND(standings->skipped.at, standings->skipped.count,
               ((Bot){.name = copy_string(bot->name), .broken = copy_string(bot->broken)}));
        warn_of_skipped(standings, bot);
    }
}

void standings_note_gaps(Standings *standings) {
    words_extend(&standings->warnings, &standings->results->warnings, 0);
    for (int run = 0; run < standings->results->run_count; run++)
        note_games(standings, run);
    for (int age = 0; age < standings->run_count; age++)
        note_skipped(standings, age);
}

/* Warnings of ratings that are less sure than they look. */

enum { MOST_NAMED = 4, MOST_GROUPS_NAMED = 8, PAIRS_TRIED_FOR_EACH = 8, FEWEST_SEATS_TO_JUDGE_LUCK = 30 };

/* In standard errors. Chance passes it for one bot in a million or two. */
static const double UNCANNY_LUCK = 5;

/* Margins that fall short of a gap's own by this much do not serve for that pair. */
static const double MISLEADING_RATIO = 1.5;

/* Forfeits say nothing of the others' strength, so bots that have met may still be in different groups. */
static const char *describe_rift(const Standings *standings) {
    int64_t wins = 0;
    bool has_forfeits = false;
    FOR_EACH (const Row, row, standings->rows, standings->total) {
        wins += row->tally.wins;
        has_forfeits |= tally_forfeits(&row->tally) > 0;
    }
    return wins < standings->games ? "have not played each other without a forfeit"
           : has_forfeits          ? "never met, but for forfeits"
                                   : "never met";
}

static void note_groups(Standings *standings) {
    SCOPED Words *groups = allocate((size_t)standings->total, sizeof *groups);
    FOR_EACH (const Row, row, standings->rows, standings->total)
        if (row->tally.games > 0 && !row->is_hidden)
            words_add(&groups[row->group], row->name);
    SCOPED_TEXT list = {0};
    int group_count = 0;
    for (Words *group = groups; group < groups + standings->total; words_free(group++))
        if (group->count > 0 && group_count++ < MOST_GROUPS_NAMED) {
            text_add(&list, " (");
            add_list(&list, group, MOST_NAMED);
            text_add(&list, ")");
        }
    if (group_count > 1)
        standings_warn(standings, AS_WARNED,
                       "%d groups of bots %s, so their ratings cannot be compared until some do:%s",
                       group_count, describe_rift(standings), list.at);
}

/* One margin for each bot cannot show that two crowds, each well known within, have hardly met. Trying each
 * bot against a few others, spread over the list, finds such crowds. */
static void note_thin_links(Standings *standings, const Ratings *ratings) {
    SCOPED int *rows = NULL;
    int count = 0;
    for (int row = 0; row < standings->total; row++)
        if (standings->rows[row].is_latest && !standings->rows[row].is_hidden &&
            isfinite(standings->rows[row].margin))
            APPEND(rows, count, row);
    const Row *worst[2] = {NULL, NULL};
    double worst_ratio = MISLEADING_RATIO;
    for (int index = 0; index < count; index++)
        for (int other = index + 1; other < count; other += 1 + count / PAIRS_TRIED_FOR_EACH / 2) {
            const Row *pair[2] = {&standings->rows[rows[index]], &standings->rows[rows[other]]};
            double shortfall = Z_95 * ratings_gap_error(ratings, rows[index], rows[other]) /
                               hypot(pair[0]->margin, pair[1]->margin);
            if (pair[0]->group == pair[1]->group && shortfall > worst_ratio) {
                memcpy(worst, pair, sizeof pair);
                worst_ratio = shortfall;
            }
        }
    if (worst[0])
        standings_warn(standings, AS_WARNED,
                       "few games link some of the bots, so their margins understate the doubt: the gap "
                       "between %s and %s is known only to within %.0f Elo, until they meet in a run",
                       worst[0]->name, worst[1]->name,
                       worst_ratio * hypot(worst[0]->margin, worst[1]->margin));
}

static void note_shared_seed(Standings *standings, int first) {
    const ResultSet *results = standings->results;
    SCOPED_WORDS paths = {0};
    int64_t repeats = 0;
    for (const Run *run = &results->runs[first]; run < results->runs + results->run_count; run++)
        if (run->same_seed_as == first) {
            repeats += run->repeats;
            words_add(&paths, results->sources[run->source]->path);
        }
    SCOPED_TEXT list = {0};
    add_list(&list, &paths, MOST_NAMED);
    if (result_set_header(results, first)->settings.seed || repeats > 0)
        standings_warn(
            standings,
            "Some runs were dealt the same cards. A repeated game counts once, and the margins allow "
            "for the rest.",
            "%d runs share one seed, and so their deals (%s): %s repeated game%s left out, and the "
            "margins allow for the rest; leave out --seed to get fresh deals",
            paths.count, list.at, grouped(repeats).text, repeats == 1 ? " is" : "s are");
}

/* Luck averages 0 for a bot that cannot see the cards to come. */
static void note_luck(Standings *standings, const Row *row) {
    double errors = row->tally.luck / sqrt(row->tally.luck_squares);
    if (row->tally.seats >= FEWEST_SEATS_TO_JUDGE_LUCK && fabs(errors) > UNCANNY_LUCK)
        standings_warn(standings, AS_WARNED,
                       "%s's luck is %.0f standard errors from zero, which chance does not explain: a bot "
                       "here may know the cards to come, and subtracting luck hides that, so go by the wins",
                       row->name, fabs(errors));
}

void standings_note_doubts(Standings *standings, const Ratings *ratings, int anchor) {
    const ResultSet *results = standings->results;
    note_groups(standings);
    note_thin_links(standings, ratings);
    for (int run = 0; run < results->run_count; run++)
        if (results->runs[run].shares_seed && results->runs[run].same_seed_as == run)
            note_shared_seed(standings, run);
    for (int row = 0; row < standings->total && standings_subtract_luck(standings); row++)
        if (!standings->rows[row].is_hidden)
            note_luck(standings, &standings->rows[row]);
    if (anchor != NO_ANCHOR && standings->games > 0 && standings->rows[anchor].tally.wins == 0)
        standings_warn(standings, AS_WARNED,
                       "the anchor, %s, has won no game, so only the gaps between the other ratings mean "
                       "anything",
                       standings->rows[anchor].name);
}

/* What the result set's runs lack: shards, games not yet played, and bots that could not start. */
#include "referee/base/memory.h"
#include "referee/base/quote.h"
#include "referee/standings/stages.h"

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

static void warn_of_shards(Standings *standings, const Run *run, const char *state, const Words *names) {
    if (names->count == 0)
        return;
    Text line = {0};
    text_printf(&line, "%s shard%s of run %.8s: ", state, plural(names->count), run->id);
    for (int index = 0; index < names->count && index < MOST_LISTED; index++)
        text_printf(&line, "%s%s", index ? ", " : "", names->at[index]);
    if (names->count > MOST_LISTED)
        text_printf(&line, " and %d more", names->count - MOST_LISTED);
    words_adopt(&standings->warnings, text_take(&line));
}

static void note_shards(Standings *standings, int run, int64_t shards, int64_t planned) {
    const ResultSet *results = standings->results;
    const Source **files = allocate((size_t)shards + 1, sizeof(Source *));
    for (int source = 0; source < results->source_count; source++)
        if (results->sources[source]->run == run && settings_of(results, source)->shard.count == shards)
            files[settings_of(results, source)->shard.index] = results->sources[source];
    Words missing = {0};
    Words unfinished = {0};
    for (Shard shard = {1, shards}; shard.index <= shards; shard.index++) {
        const Source *file = files[shard.index];
        if (lacks_games(&results->runs[run], shard, planned, file ? file->games : 0))
            words_adopt(file ? &unfinished : &missing,
                        format_string("%lld/%lld", (long long)shard.index, (long long)shards));
    }
    warn_of_shards(standings, &results->runs[run], "missing", &missing);
    warn_of_shards(standings, &results->runs[run], "unfinished", &unfinished);
    words_extend(&standings->missing_shards, &missing, 0);
    words_free(&missing);
    words_free(&unfinished);
    free(files);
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
    } else if (kind->repeats_deals) {
        standings_warn(standings,
                       "A comparison plays each deal twice, but the margins take its games as independent.",
                       "%s is from a comparison, which plays each deal twice; these intervals take its games "
                       "as independent",
                       path);
    } else if (games < run->planned && run_kind_is_listed(kind)) {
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
    Text cause = {0};
    quote_excerpt(&cause, skipped->broken, strcspn(skipped->broken, "\n"), LONGEST_CAUSE);
    standings_warn(standings, NULL, "%s %s could not start: %s", skipped->name,
                   standings_find(standings, skipped->name) == NO_ROW
                       ? "has no row, since it"
                       : "is rated on earlier runs only, since its latest entry",
                   text_string(&cause));
    text_free(&cause);
}

static void note_skipped(Standings *standings, int age) {
    const Field *skipped = &result_set_header(standings->results, standings->runs[age])->skipped;
    for (const Bot *entrant = skipped->at; entrant && entrant < skipped->at + skipped->count; entrant++) {
        if (is_entered_after(standings, age, entrant->name))
            continue;
        APPEND(standings->skipped.at, standings->skipped.count,
               ((Bot){.name = copy_string(entrant->name), .broken = copy_string(entrant->broken)}));
        warn_of_skipped(standings, entrant);
    }
}

void standings_note_gaps(Standings *standings) {
    words_extend(&standings->warnings, &standings->results->warnings, 0);
    for (int run = 0; run < standings->results->run_count; run++)
        note_games(standings, run);
    for (int age = 0; age < standings->run_count; age++)
        note_skipped(standings, age);
}

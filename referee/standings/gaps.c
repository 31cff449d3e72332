/* What a league's runs lack: shards, games not yet played, and bots that could not start. */
#include "referee/base/memory.h"
#include "referee/standings/standings.h"

enum { MOST_LISTED = 50 };

static const Settings *settings_of(const League *league, int source) {
    return &league->sources[source]->reader.header.settings;
}

/* Whether some game of the shard is in no file, beyond the `own_games` that its own file has. */
static bool lacks_games(const Run *run, Shard shard, int64_t planned, int64_t own_games) {
    int seats = run->tables.seats;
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
    const League *league = standings->league;
    const Source **files = allocate((size_t)shards + 1, sizeof(Source *));
    for (int source = 0; source < league->source_count; source++)
        if (league->sources[source]->run == run && settings_of(league, source)->shard.count == shards)
            files[settings_of(league, source)->shard.index] = league->sources[source];
    Words missing = {0};
    Words unfinished = {0};
    for (Shard shard = {1, shards}; shard.index <= shards; shard.index++) {
        const Source *file = files[shard.index];
        if (lacks_games(&league->runs[run], shard, planned, file ? file->games : 0))
            words_adopt(file ? &unfinished : &missing,
                        format_string("%lld/%lld", (long long)shard.index, (long long)shards));
    }
    warn_of_shards(standings, &league->runs[run], "missing", &missing);
    warn_of_shards(standings, &league->runs[run], "unfinished", &unfinished);
    words_extend(&standings->missing_shards, &missing, 0);
    words_free(&missing);
    words_free(&unfinished);
    free(files);
}

static void note_games(Standings *standings, int index) {
    const League *league = standings->league;
    const Run *run = &league->runs[index];
    const char *path = league->sources[run->source]->reader.path;
    int64_t planned = 0;
    int64_t shards = 0;
    for (int source = 0; source < league->source_count; source++) {
        const Settings *settings = settings_of(league, source);
        if (league->sources[source]->run != index)
            continue;
        planned = settings->games > planned ? settings->games : planned;
        shards = settings->shard.count > shards ? settings->shard.count : shards;
    }
    if (league_header(league, index)->is_comparison) {
        words_adopt(&standings->warnings,
                    format_string("%s is from a comparison, which plays each deal twice; these "
                                  "intervals take its games as independent",
                                  path));
    } else if (run->games < planned) {
        if (shards)
            note_shards(standings, index, shards, planned);
        words_adopt(&standings->warnings, format_string("run %.8s (%s) has %s of its %s games", run->id, path,
                                                        grouped(run->games).text, grouped(planned).text));
    }
    if (run->disagreements > 0)
        words_adopt(&standings->warnings,
                    format_string("run %.8s has %s game%s whose copies disagree, as when a bot times out or "
                                  "does not repeat its play; the copy read first counts",
                                  run->id, grouped(run->disagreements).text, plural(run->disagreements)));
}

static bool is_entered_later(const League *league, int run, const char *name) {
    for (int other = 0; other < league->run_count; other++) {
        const Header *header = league_header(league, other);
        if (league_is_later(league, other, run) &&
            (header_find_bot(header, name, strlen(name)) >= 0 || field_find(&header->skipped, name) >= 0))
            return true;
    }
    return false;
}

static void note_skipped(Standings *standings, int run) {
    const Field *skipped = &league_header(standings->league, run)->skipped;
    for (int bot = 0; bot < skipped->count; bot++) {
        const Entrant *entrant = &skipped->at[bot];
        if (!is_entered_later(standings->league, run, entrant->name))
            APPEND(standings->skipped.at, standings->skipped.count,
                   ((Entrant){.name = copy_string(entrant->name), .broken = copy_string(entrant->broken)}));
    }
}

void standings_note_gaps(Standings *standings) {
    for (int run = 0; run < standings->league->run_count; run++) {
        note_games(standings, run);
        note_skipped(standings, run);
    }
}

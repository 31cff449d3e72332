/* What a league's runs lack: shards, and games not yet played. */
#include "referee/base/memory.h"
#include "referee/results/standings.h"

enum { MOST_LISTED = 50 };

static const Settings *settings_of(const League *league, int source) {
    return &league->sources[source]->reader.header.settings;
}

static void note_missing_shards(Standings *standings, int run, int64_t shards, int64_t blocks) {
    const League *league = standings->league;
    bool *present = allocate((size_t)shards + 1, sizeof *present);
    for (int source = 0; source < league->source_count; source++)
        if (league->sources[source]->run == run && settings_of(league, source)->shard.count == shards)
            present[settings_of(league, source)->shard.index] = true;
    Text list = {0};
    int missing = 0;
    for (int64_t index = 1; index <= shards && index <= blocks; index++) {
        if (present[index])
            continue;
        char *name = format_string("%lld/%lld", (long long)index, (long long)shards);
        if (missing++ < MOST_LISTED)
            text_printf(&list, "%s%s", list.length ? ", " : "", name);
        words_adopt(&standings->missing_shards, name);
    }
    if (missing > MOST_LISTED)
        text_printf(&list, " and %d more", missing - MOST_LISTED);
    if (missing > 0)
        words_adopt(&standings->warnings, format_string("missing shard%s of run %.8s: %s", plural(missing),
                                                        league->runs[run].id, list.at));
    text_free(&list);
    free(present);
}

static void note_run(Standings *standings, int run) {
    const League *league = standings->league;
    const Header *header = league_header(league, run);
    const Source *last = league->sources[league->runs[run].source];
    int64_t planned = 0;
    int64_t shards = 0;
    for (int source = 0; source < league->source_count; source++) {
        const Settings *settings = settings_of(league, source);
        if (league->sources[source]->run != run)
            continue;
        planned = settings->games > planned ? settings->games : planned;
        shards = shards ? shards : settings->shard.count;
    }
    if (header->is_comparison) {
        words_adopt(&standings->warnings,
                    format_string("%s is from a comparison, which plays each deal twice; these "
                                  "intervals take its games as independent",
                                  last->reader.path));
    } else if (league->runs[run].games < planned) {
        if (shards)
            note_missing_shards(standings, run, shards, planned / header_block_size(header));
        words_adopt(&standings->warnings,
                    format_string("run %.8s (%s) has %s of its %s games", league->runs[run].id,
                                  last->reader.path, grouped(league->runs[run].games).text,
                                  grouped(planned).text));
    }
}

void standings_note_gaps(Standings *standings) {
    for (int run = 0; run < standings->league->run_count; run++)
        note_run(standings, run);
}

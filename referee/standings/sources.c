#include "referee/standings/sources.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/numbers.h"

/* A game can reach a result set twice: in two files of one run, or in two runs on one seed. Both are rare,
 * and remembering every game against them would cost memory. So when a second file of a run or a seed turns
 * up, the earlier ones are read again for what was not kept. Only a pipe's games are remembered from the
 * start. */

static bool has_been_replaced(const Source *source, Problem *problem) {
    return BAD_INPUT(problem, "%s was replaced while it was being read; try again", source->path);
}

static bool open_part(Reader *reader, const Source *source, Problem *problem) {
    bool ok = reader_open(reader, source->path, problem);
    reader->takes_parts = reader->skips_games = true;
    for (int part = 0; ok && part < source->part; part++) {
        SCOPED_BY(reader_close) Reader ended = *reader;
        *reader = (Reader){0};
        ok = reader_next(&ended, problem) == READ_END &&
             (ended.has_next_part ? reader_open_next(reader, &ended, problem)
                                  : has_been_replaced(source, problem));
    }
    reader->skips_games = false;
    return ok &&
           (same_string(reader->header.run, source->reader.header.run) || has_been_replaced(source, problem));
}

static bool read_again(ResultSet *results, Source *source, Problem *problem) {
    Run *run = &results->runs[source->run];
    SCOPED_BY(reader_close) Reader reader = {0};
    if (!open_part(&reader, source, problem))
        return false;
    for (int64_t left = source->games; left > 0; left--) {
        ReadResult result = reader_next(&reader, problem);
        if (result != READ_GAME)
            return result == READ_END && has_been_replaced(source, problem);
        run_admit_bots(run, &reader.header);
        game_set_add(&run->seen, reader.outcome.game, reader.facts.fingerprint);
        if (run->shares_seed && is_whole_game(&reader.outcome))
            dealt_games_add(&results->dealt, run, &reader);
    }
    source->is_saved = false;
    source->is_dealt = run->shares_seed;
    return true;
}

static bool recall_run(ResultSet *results, int run, Problem *problem) {
    for (int index = 0; index + 1 < results->source_count; index++) {
        Source *earlier = results->sources[index];
        bool is_needed = earlier->is_saved || (results->runs[run].shares_seed && !earlier->is_dealt);
        if (earlier->run == run && is_needed && !read_again(results, earlier, problem))
            return false;
    }
    return true;
}

Source *source_new(const char *path) {
    Source *source = allocate(1, sizeof *source);
    source->reader.path = source->path = copy_string(path);
    return source;
}

void source_free(Source *source) {
    reader_close(&source->reader);
    words_free(&source->first_versions);
    free(source->path);
    free(source);
}

Source *source_find(const ResultSet *results, const char *path) {
    for (int index = results->source_count; index-- > 0;)
        if (same_string(results->sources[index]->path, path))
            return results->sources[index];
    return NULL;
}

static bool check_poolable(const ResultSet *results, const Source *source, Problem *problem) {
    Source *const *first = results->sources;
    while (*first != source && (*first)->reader.header.kind->is_unrated)
        first++;
    if (*first == source || source->reader.header.kind->is_unrated)
        return true;
    SCOPED char *difference =
        settings_difference(&source->reader.header.settings, &(*first)->reader.header.settings, SHAPES_GAME);
    return !difference ||
           BAD_INPUT(problem, "%s has %s as in %s; only runs with the same rules and seats can be pooled",
                     source->path, difference, (*first)->path);
}

/* Bots that join come later in a longer copy of a file. */
static bool check_same_bots(const ResultSet *results, const Source *source, Problem *problem) {
    const Header *own = &source->reader.header;
    const Header *other = result_set_header(results, source->run);
    bool is_same = own->first_joined == other->first_joined;
    for (int bot = 0; own != other && bot < own->field.count && bot < other->field.count; bot++)
        is_same &= same_string(own->field.at[bot].name, other->field.at[bot].name);
    return is_same ||
           BAD_INPUT(problem, "%s: line 1: it lists other bots than an earlier file of the same run",
                     source->path);
}

static uint32_t hash_of(const char *text) {
    uint32_t hash = 0;
    for (; text && *text; text++)
        hash = hash * 1031 + (unsigned char)*text;
    return hash;
}

static int find_run(const ResultSet *results, const Header *header) {
    uint32_t hash = hash_of(header->run);
    int run = 0;
    while (run < results->run_count &&
           (results->runs[run].id_hash != hash || !same_string(results->runs[run].id, header->run)))
        run++;
    return run;
}

/* Files whose seeds have been taken out may have had the same one. */
static int find_seed(const ResultSet *results, const Header *header) {
    int run = header->kind->is_unrated ? results->run_count : 0;
    for (uint32_t hash = hash_of(header->settings.seed); run < results->run_count; run++) {
        if (results->runs[run].seed_hash == hash && !results->runs[run].is_unrated &&
            same_string(result_set_header(results, run)->settings.seed, header->settings.seed))
            break;
    }
    return run;
}

bool source_would_be_alone(const ResultSet *results, const Header *header) {
    return find_run(results, header) == results->run_count &&
           find_seed(results, header) == results->run_count;
}

static bool start_run(ResultSet *results, const Header *header, Problem *problem) {
    Run run = {.id = copy_string(header->run),
               .id_hash = hash_of(header->run),
               .seed_hash = hash_of(header->settings.seed),
               .source = results->source_count - 1,
               .same_seed_as = find_seed(results, header),
               .is_unrated = header->kind->is_unrated,
               .counts.seats = (int)header->settings.seats};
    run.shares_seed = run.same_seed_as < results->run_count;
    APPEND(results->runs, results->run_count, run);
    Run *first = &results->runs[run.same_seed_as];
    if (!run.shares_seed || first->shares_seed)
        return true;
    first->shares_seed = true;
    return recall_run(results, run.same_seed_as, problem);
}

bool source_enter(ResultSet *results, Source *source, Problem *problem) {
    const Header *header = &source->reader.header;
    results->sources = grow_array(results->sources, (size_t)results->source_count, sizeof(Source *));
    results->sources[results->source_count++] = source;
    if (!check_poolable(results, source, problem))
        return false;
    source->run = find_run(results, header);
    bool ok = source->run < results->run_count
                  ? check_same_bots(results, source, problem) && recall_run(results, source->run, problem)
                  : start_run(results, header, problem);
    if (!ok)
        return false;
    Run *run = &results->runs[source->run];
    run->source_count++;
    for (int bot = 0; bot < header->first_joined; bot++)
        words_add(&source->first_versions, header->field.at[bot].version);
    source->is_dealt = run->shares_seed || same_string(source->path, "-") || !path_is_file(source->path);
    run_admit_bots(run, header);
    return true;
}

void source_tally_game(ResultSet *results, const Source *source) {
    const Reader *reader = &source->reader;
    Run *run = &results->runs[source->run];
    Rules rules = settings_rules(&reader->header.settings);
    run_count_game(run, &reader->outcome, &reader->facts,
                   results->subtract_luck && !run->is_unrated ? &rules : NULL);
    /* A comparison's field plays each deal twice in the same seats, so two of its games may tell as little as
     * one. */
    for (int seat = 0; reader->header.kind->repeats_deals && seat < reader->outcome.seats; seat++) {
        SharedDeals *shared = &run->bots[reader->outcome.bots[seat]].shared;
        double half = reader->outcome.bots[seat] >= FIRST_FIELD_BOT ? 0.5 : 0;
        double won = seat == reader->outcome.winner;
        *shared =
            (SharedDeals){shared->pairs + half, shared->wins + 2 * half * won, shared->both_won + half * won};
    }
}

void source_count_game(ResultSet *results, Source *source) {
    const Reader *reader = &source->reader;
    Run *run = &results->runs[source->run];
    run_admit_bots(run, &reader->header);
    source->games++;
    Sighting sighting = game_set_add(&run->seen, reader->outcome.game, reader->facts.fingerprint);
    if (sighting == GAME_DISAGREES && run->disagreements++ == 0)
        notice("warning: %s: line %lld: game %lld disagrees with an earlier copy of it", reader->path,
               (long long)reader->line_number, (long long)reader->outcome.game);
    if (sighting != GAME_NEW || !is_whole_game(&reader->outcome))
        return;
    if (source->is_dealt && !dealt_games_add(&results->dealt, run, reader) && run->shares_seed) {
        run->repeats++;
        return;
    }
    source_tally_game(results, source);
    if (results->visit)
        results->visit(results->context, source);
}

bool source_has_changed(const Source *source, int bot) {
    return bot < source->first_versions.count &&
           !same_string(source->reader.header.field.at[bot].version, source->first_versions.at[bot]);
}

static bool has_changed_bot(const Source *source) {
    for (int bot = 0; source->reader.header.amendments > 0 && bot < source->first_versions.count; bot++)
        if (source_has_changed(source, bot))
            return true;
    return false;
}

/* A shard that was late to start does not make its run's bots any newer. */
static bool speaks_before(const Source *source, const Source *other) {
    const Header *header = &source->reader.header;
    if (header->field.count != other->reader.header.field.count)
        return header->field.count > other->reader.header.field.count;
    if (has_changed_bot(source) != has_changed_bot(other))
        return has_changed_bot(source);
    int order = header_compare_starts(header, &other->reader.header);
    return has_changed_bot(source) ? order > 0 : order < 0;
}

bool source_settle(ResultSet *results, const Source *source, Problem *problem) {
    const Header *header = &source->reader.header;
    Run *run = &results->runs[source->run];
    run_admit_bots(run, header);
    run->planned = most_of(run->planned, header->settings.games);
    run->shards = most_of(run->shards, header->settings.shard.count);
    if (!check_same_bots(results, source, problem))
        return false;
    if (speaks_before(source, results->sources[run->source])) {
        run->source = results->source_count - 1;
        while (results->sources[run->source] != source)
            run->source--;
    }
    return true;
}

#include "referee/standings/result_set.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"

#include <unistd.h>

static void tally(Run *run, const Outcome *outcome, const GameFacts *facts) {
    run->games++;
    for (int seat = 0; seat < outcome->seats; seat++) {
        BotTally *bot = &run->bots[outcome->bots[seat]];
        bool is_first_seat = true;
        for (int earlier = 0; earlier < seat; earlier++)
            is_first_seat &= outcome->bots[earlier] != outcome->bots[seat];
        bot->games += is_first_seat;
        bot->wins += seat == outcome->winner;
        bot->seats++;
        bot->score += outcome->totals[seat];
        bot->rounds += facts->rounds;
        bot->busts += facts->busts[seat];
        bot->decisions += facts->decisions[seat];
        bot->think_us += (double)outcome->think_us[seat];
        run->decisions += facts->decisions[seat];
    }
    for (int index = 0; index < outcome->fault_count; index++)
        run->bots[outcome->bots[outcome->faults[index].seat]].faults[outcome->faults[index].kind]++;
    if (outcome->winner != NO_SEAT)
        tables_add(&run->tables, outcome->bots, 1);
}

static Source *add_source(League *league) {
    league->sources = grow_array(league->sources, (size_t)league->source_count, sizeof(Source *));
    return league->sources[league->source_count++] = allocate(1, sizeof(Source));
}

static bool has_same_bots(const Field *left, const Field *right) {
    for (int bot = 0; bot < left->count && bot < right->count; bot++)
        if (!same_string(left->at[bot].name, right->at[bot].name))
            return false;
    return left->count == right->count;
}

static bool join_run(League *league, Source *source, Problem *problem) {
    static const char *const pooled[] = {"rules", "target", "deck", "seats", NULL};
    const Header *header = &source->reader.header;
    const Reader *first = &league->sources[0]->reader;
    char *difference = settings_difference(&header->settings, &first->header.settings, pooled);
    if (difference) {
        problem_format(problem, EXIT_USAGE,
                       "%s has %s as in %s; only runs with the same rules and seats can be pooled",
                       source->reader.path, difference, first->path);
        free(difference);
        return false;
    }
    while (source->run < league->run_count && !same_string(league->runs[source->run].id, header->run))
        source->run++;
    if (source->run < league->run_count)
        return has_same_bots(&header->field, &league_header(league, source->run)->field) ||
               BAD_INPUT(problem, "%s: line 1: it lists other bots than an earlier file of the same run",
                         source->reader.path);
    Run run = {.id = copy_string(header->run),
               .source = league->source_count - 1,
               .bot_count = header->field.count,
               .bots = allocate((size_t)header->field.count, sizeof(BotTally)),
               .tables.seats = (int)header->settings.seats};
    APPEND(league->runs, league->run_count, run);
    return true;
}

static int compare_starts(const Header *left, const Header *right) {
    int order = strcmp(left->started, right->started);
    return order ? order : (int)(left->started_us - right->started_us);
}

bool league_is_later(const League *league, int run, int other) {
    int order = compare_starts(league_header(league, run), league_header(league, other));
    return order ? order > 0 : run > other;
}

/* A shard that was late to start does not make its run's bots any newer. */
static bool speaks_before(const Source *source, const Source *other) {
    if (source->has_changed_bot != other->has_changed_bot)
        return source->has_changed_bot;
    int order = compare_starts(&source->reader.header, &other->reader.header);
    return source->has_changed_bot ? order > 0 : order < 0;
}

static bool read_games(League *league, Source *source, Problem *problem) {
    Reader *reader = &source->reader;
    Run *run = &league->runs[source->run];
    ReadResult result = READ_GAME;
    while ((result = reader_next(reader, problem)) == READ_GAME) {
        Sighting sighting = game_set_add(&run->seen, reader->outcome.game, reader->facts.fingerprint);
        source->games++;
        if (sighting == GAME_DISAGREES && run->disagreements++ == 0)
            notice("warning: %s: line %lld: game %lld disagrees with an earlier copy of it", reader->path,
                   (long long)reader->line_number, (long long)reader->outcome.game);
        if (sighting != GAME_NEW)
            continue;
        tally(run, &reader->outcome, &reader->facts);
        if (league->visit)
            league->visit(league->context, source);
    }
    return result == READ_END;
}

bool league_read(League *league, const char *path, Problem *problem) {
    Source *source = add_source(league);
    Reader *reader = &source->reader;
    if (!reader_open(reader, path, problem) || !join_run(league, source, problem))
        return false;
    const Field *field = &reader->header.field;
    Words versions = {0};
    for (int bot = 0; bot < field->count; bot++)
        words_add(&versions, field->at[bot].version);
    bool ok = read_games(league, source, problem);
    for (int bot = 0; bot < versions.count; bot++)
        source->has_changed_bot |= !same_string(versions.at[bot], field->at[bot].version);
    words_free(&versions);
    Run *run = &league->runs[source->run];
    if (speaks_before(source, league->sources[run->source]))
        run->source = league->source_count - 1;
    /* A league may have more files than the process has descriptors. */
    close(reader->lines.descriptor);
    text_free(&reader->lines.buffer);
    reader->lines = (Lines){0};
    return ok;
}

bool league_read_all(League *league, Words *paths, Problem *problem) {
    Words files = {0};
    bool ok = true;
    for (int index = 0; ok && index < paths->count; index++) {
        Words found = {0};
        if (path_is_folder(paths->at[index])) {
            path_glob(&found, paths->at[index], "*.jsonl");
            ok =
                found.count > 0 || BAD_INPUT(problem, "the folder %s holds no .jsonl file", paths->at[index]);
        } else {
            words_add(&files, paths->at[index]);
        }
        for (int each = 0; each < found.count; each++)
            words_adopt(&files, path_join(paths->at[index], found.at[each]));
        words_free(&found);
    }
    words_free(paths);
    *paths = files;
    for (int index = 0; ok && index < files.count; index++)
        ok = league_read(league, files.at[index], problem);
    return ok;
}

bool league_begin(League *league, const char *path, const char *header, Problem *problem) {
    Source *source = add_source(league);
    source->reader.path = path;
    return reader_accept(&source->reader, header, strlen(header), problem) != READ_FAILED &&
           join_run(league, source, problem);
}

ReadResult league_append(League *league, const char *line, size_t length, Problem *problem) {
    Source *source = league->sources[0];
    ReadResult result = reader_accept(&source->reader, line, length, problem);
    if (result == READ_GAME) {
        source->games++;
        tally(&league->runs[0], &source->reader.outcome, &source->reader.facts);
    }
    return result;
}

void league_free(League *league) {
    for (int index = 0; index < league->run_count; index++) {
        free(league->runs[index].id);
        free(league->runs[index].bots);
        tables_free(&league->runs[index].tables);
        game_set_free(&league->runs[index].seen);
    }
    for (int index = 0; index < league->source_count; index++) {
        reader_close(&league->sources[index]->reader);
        free(league->sources[index]);
    }
    free(league->runs);
    free(league->sources);
    *league = (League){0};
}

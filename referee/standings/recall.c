/* A game can reach a result set twice: in two files of one run, or in two runs on one seed. Both are rare,
 * and remembering every game against them would cost memory. So when a second file of a run or a seed turns
 * up, the earlier ones are read again for what was not kept. Only a pipe's games are remembered from the
 * start. */
#include "referee/standings/sources.h"

static bool has_been_replaced(const Source *source, Problem *problem) {
    return BAD_INPUT(problem, "%s was replaced while it was being read; try again", source->path);
}

static bool open_part(Reader *reader, const Source *source, Problem *problem) {
    bool ok = reader_open(reader, source->path, problem);
    reader->takes_parts = reader->skips_games = true;
    for (int part = 0; ok && part < source->part; part++) {
        Reader ended = *reader;
        *reader = (Reader){0};
        ok = reader_next(&ended, problem) == READ_END &&
             (ended.has_next_part ? reader_open_next(reader, &ended, problem)
                                  : has_been_replaced(source, problem));
        reader_close(&ended);
    }
    reader->skips_games = false;
    return ok &&
           (same_string(reader->header.run, source->reader.header.run) || has_been_replaced(source, problem));
}

static bool read_again(ResultSet *results, Source *source, Problem *problem) {
    Run *run = &results->runs[source->run];
    Reader reader;
    bool ok = open_part(&reader, source, problem);
    for (int64_t left = source->games; ok && left > 0; left--) {
        ReadResult result = reader_next(&reader, problem);
        ok = result == READ_GAME || (result == READ_END && has_been_replaced(source, problem));
        if (!ok)
            break;
        run_admit_bots(run, &reader.header);
        game_set_add(&run->seen, reader.outcome.game, reader.facts.fingerprint);
        if (run->shares_seed && is_whole_game(&reader.outcome))
            dealt_games_add(&results->dealt, run, &reader);
    }
    reader_close(&reader);
    source->is_saved = false;
    source->is_dealt = run->shares_seed;
    return ok;
}

bool sources_recall_run(ResultSet *results, int run, Problem *problem) {
    for (int index = 0; index + 1 < results->source_count; index++) {
        Source *earlier = results->sources[index];
        bool is_needed = earlier->is_saved || (results->runs[run].shares_seed && !earlier->is_dealt);
        if (earlier->run == run && is_needed && !read_again(results, earlier, problem))
            return false;
    }
    return true;
}

#include "referee/results/game_walk.h"

#include "referee/base/memory.h"

static bool is_wanted(const GameWalk *walk, const Header *header) {
    return !walk->run || starts_with(header->run, walk->run);
}

static GameSet *games_seen_of(GameWalk *walk, const char *id) {
    int run = 0;
    while (run < walk->run_count && !same_string(walk->runs[run].id, id))
        run++;
    if (run == walk->run_count)
        APPEND(walk->runs, walk->run_count, (WalkedRun){.id = id});
    return &walk->runs[run].seen;
}

static bool refuse_run(const GameWalk *walk, Problem *problem) {
    enum { MOST_LISTED = 8 };
    SCOPED_WORDS ids = {0};
    SCOPED_TEXT list = {0};
    for (int part = 0; part < walk->part_count; part++) {
        const char *id = walk->parts[part]->header.run;
        if (words_find(&ids, id) >= 0)
            continue;
        if (ids.count <= MOST_LISTED)
            text_printf(&list, "%s%.8s", ids.count ? ", " : "", ids.count < MOST_LISTED ? id : "...");
        words_add(&ids, id);
    }
    problem_format(problem, EXIT_USAGE, "--run: no run's id starts with %s; the runs are %s", walk->run,
                   text_string(&list));
    return false;
}

static ReadResult begin_part(GameWalk *walk, Problem *problem) {
    Reader *ended = walk->part_count > 0 ? game_walk_reader(walk) : NULL;
    bool goes_on = ended && ended->has_next_part;
    if (ended && !goes_on)
        reader_release_file(ended);
    if (!goes_on && walk->paths_opened == walk->paths->count)
        return walk->run_count > 0 || !walk->run || refuse_run(walk, problem) ? READ_END : READ_FAILED;
    Reader *reader = allocate(1, sizeof *reader);
    walk->parts = grow_array(walk->parts, (size_t)walk->part_count, sizeof(Reader *));
    walk->parts[walk->part_count++] = reader;
    if (goes_on ? !reader_open_next(reader, ended, problem)
                : !reader_open(reader, walk->paths->at[walk->paths_opened++], problem))
        return READ_FAILED;
    reader->takes_parts = true;
    reader->skips_games = walk->skips_games || !is_wanted(walk, &reader->header);
    walk->seen = is_wanted(walk, &reader->header) ? games_seen_of(walk, reader->header.run) : NULL;
    return READ_OTHER;
}

ReadResult game_walk_next(GameWalk *walk, Problem *problem) {
    for (;;) {
        ReadResult result = walk->part_count > 0 ? reader_next(game_walk_reader(walk), problem) : READ_END;
        if (result == READ_END)
            result = begin_part(walk, problem);
        else if (result == READ_GAME &&
                 game_set_add(walk->seen, game_walk_reader(walk)->outcome.game, 0) != GAME_NEW)
            result = READ_OTHER;
        if (result != READ_OTHER)
            return result;
    }
}

bool game_walk_shares_file(const GameWalk *walk, int part) {
    return walk->parts[part]->has_next_part || (part > 0 && walk->parts[part - 1]->has_next_part);
}

static void borrow_unless_there(Field *field, const Bot *entrant) {
    if (field_find(field, entrant->name) < 0)
        APPEND(field->at, field->count, *entrant);
}

static bool refuse_bot(const GameWalk *walk, const char *name, Problem *problem) {
    Field everyone = {0};
    Field skipped = {0};
    for (int part = 0; part < walk->part_count; part++) {
        const Header *header = &walk->parts[part]->header;
        if (!is_wanted(walk, header))
            continue;
        for (int bot = 0; bot < header->field.count; bot++)
            borrow_unless_there(&everyone, &header->field.at[bot]);
        for (int bot = 0; bot < header->skipped.count; bot++)
            borrow_unless_there(&skipped, &header->skipped.at[bot]);
    }
    int index = 0;
    field_require_playing(&everyone, &skipped, name, &index, problem);
    free(everyone.at);
    free(skipped.at);
    return false;
}

bool game_walk_require_bot(const GameWalk *walk, const char *name, const Header **newest, Problem *problem) {
    bool is_found = false;
    for (int part = 0; part < walk->part_count; part++) {
        const Header *header = &walk->parts[part]->header;
        if (!is_wanted(walk, header) || header_find_called(header, name) < 0)
            continue;
        if (!is_found || header_compare_starts(header, *newest) >= 0)
            *newest = header;
        is_found = true;
    }
    return is_found || refuse_bot(walk, name, problem);
}

void game_walk_free(GameWalk *walk) {
    for (int part = 0; part < walk->part_count; part++) {
        reader_close(walk->parts[part]);
        free(walk->parts[part]);
    }
    for (int run = 0; run < walk->run_count; run++)
        game_set_free(&walk->runs[run].seen);
    free(walk->parts);
    free(walk->runs);
    *walk = (GameWalk){0};
}

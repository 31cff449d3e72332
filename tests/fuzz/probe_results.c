/* A results file: line by line, and as it may be stored. */
#include "referee/base/files.h"
#include "referee/base/quote.h"
#include "referee/results/game_walk.h"
#include "tests/fuzz/probes.h"

#include <stdio.h>
#include <unistd.h>

static void check_replay(const Reader *reader) {
    const Outcome *outcome = &reader->outcome;
    Rules rules = settings_rules(&reader->header.settings);
    Replay replay;
    replay_start(&replay, &rules, outcome);
    for (Step step; (step = replay_peek(&replay, outcome)).kind != STEP_END;)
        replay_apply(&replay, step);
    HOLDS(replay.game.need == NEED_NOTHING ? game_winner(&replay.game) == outcome->winner
                                           : outcome->is_round_only && outcome->winner == NO_SEAT);
    HOLDS(replay.forfeits == outcome->fault_count);
}

/* Written again and read the slow way, it must be the same game. */
static void check_round_trip(const Reader *reader) {
    const Header *header = &reader->header;
    Words names = {0};
    Text line = {0};
    for (int bot = 0; bot < header->field.count; bot++) {
        quote_json(&line, header->field.at[bot].name);
        words_adopt(&names, text_take(&line));
    }
    game_line_write(&line, &reader->outcome, reader->header.kind, &names);
    cJSON *parsed = json_parse(line.at, line.length, NULL);
    Outcome again;
    GameFacts facts;
    Problem problem;
    HOLDS(game_line_read(parsed, header, &again, &problem) &&
          game_line_check(&again, header, &facts, &problem));
    HOLDS(again.game == reader->outcome.game && facts.fingerprint == reader->facts.fingerprint);
    cJSON_Delete(parsed);
    text_free(&line);
    words_free(&names);
}

bool probe_results(char *bytes, size_t length) {
    Reader reader = {.path = "file"};
    Problem problem;
    ReadResult result = READ_OTHER;
    for (char *line = bytes, *end = bytes + length; line < end && result != READ_FAILED;) {
        char *newline = memchr(line, '\n', (size_t)(end - line));
        newline = newline ? newline : end;
        *newline = '\0';
        result = reader_accept(&reader, line, (size_t)(newline - line), &problem);
        if (result == READ_GAME) {
            check_replay(&reader);
            check_round_trip(&reader);
        }
        line = newline + 1;
    }
    HOLDS(result != READ_FAILED ||
          (problem.status == EXIT_USAGE && starts_with(problem.message, "file: line ")));
    reader_close(&reader);
    return result != READ_FAILED;
}

/* Through standard input, since a reader wants a file. */
bool probe_stored(char *bytes, size_t length) {
    FILE *file = tmpfile();
    HOLDS(file && file_write_all(fileno(file), bytes, length) && lseek(fileno(file), 0, SEEK_SET) == 0);
    HOLDS(dup2(fileno(file), STDIN_FILENO) == STDIN_FILENO);
    Words paths = {0};
    words_add(&paths, "-");
    GameWalk walk = {.paths = &paths};
    Problem problem;
    ReadResult result = READ_GAME;
    while ((result = game_walk_next(&walk, &problem)) == READ_GAME)
        check_replay(game_walk_reader(&walk));
    HOLDS(result == READ_END || problem.status == EXIT_USAGE);
    game_walk_free(&walk);
    words_free(&paths);
    fclose(file);
    return result == READ_END;
}

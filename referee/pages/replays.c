#include "referee/pages/replays.h"

#include "referee/base/memory.h"
#include "referee/base/unicode.h"
#include "referee/pages/frames.h"

/* No game is added past these, though the last one may pass MOST_BYTES. */
enum { MOST_GAMES = 48, USUAL_GAMES = 20, MOST_BYTES = 3 << 19, VERSION_TAG = 4 };

typedef struct {
    const Standings *standings;
    cJSON *list;
    const KeptGame *games[MOST_GAMES];
    int count;
    size_t bytes;
} Programme;

static cJSON *describe_seat(const Standings *standings, int run, int bot) {
    const Entrant *entrant = &league_header(standings->league, run)->field.at[bot];
    int row = standings->row_of[run][bot];
    char *name = row != NO_ROW
                     ? copy_string(standings->rows[row].name)
                     : format_string("%s@%.*s", entrant->name,
                                     (int)unicode_prefix(entrant->version, VERSION_TAG), entrant->version);
    cJSON *seat = cJSON_CreateObject();
    cJSON_AddStringToObject(seat, "name", name);
    cJSON_AddNumberToObject(seat, "row", row);
    free(name);
    return seat;
}

static void add_game(Programme *programme, const KeptGame *kept, const char *reason) {
    bool is_wanted = kept && programme->count < MOST_GAMES && programme->bytes < MOST_BYTES;
    for (int index = 0; is_wanted && index < programme->count; index++)
        is_wanted = programme->games[index]->run != kept->run ||
                    programme->games[index]->outcome.game != kept->outcome.game;
    if (!is_wanted)
        return;
    cJSON *game = cJSON_CreateObject();
    cJSON_AddNumberToObject(game, "game", (double)kept->outcome.game);
    cJSON_AddStringToObject(game, "reason", reason);
    cJSON *seats = cJSON_AddArrayToObject(game, "seats");
    for (int seat = 0; seat < kept->outcome.seats; seat++)
        cJSON_AddItemToArray(seats, describe_seat(programme->standings, kept->run, kept->outcome.bots[seat]));
    Rules rules = settings_rules(&league_header(programme->standings->league, kept->run)->settings);
    Text frames = {0};
    frames_write(&frames, &rules, &kept->outcome);
    cJSON_AddRawToObject(game, "frames", frames.at);
    cJSON_AddItemToArray(programme->list, game);
    programme->games[programme->count++] = kept;
    programme->bytes += frames.length;
    text_free(&frames);
}

static const KeptGame *find_win(const Sample *sample, const Standings *standings, int row) {
    for (int index = 0; index < sample->drawn_count; index++) {
        const KeptGame *kept = sample->drawn[index];
        int winner = kept->outcome.winner;
        if (winner != NO_SEAT && standings->row_of[kept->run][kept->outcome.bots[winner]] == row)
            return kept;
    }
    return NULL;
}

cJSON *replays_describe(const Sample *sample, const Standings *standings) {
    static const char *const reasons[HIGHLIGHT_KINDS] = {
        "Biggest comeback", "Closest finish", "Best round", "A timeout", "A crash", "An invalid answer"};
    Programme programme = {.standings = standings, .list = cJSON_CreateArray()};
    for (Highlight kind = 0; kind < HIGHLIGHT_KINDS; kind++)
        add_game(&programme, sample->highlights[kind], reasons[kind]);
    for (int row = 0; row < standings->count; row++)
        add_game(&programme, find_win(sample, standings, row), "A win");
    for (int index = 0; index < sample->drawn_count && programme.count < USUAL_GAMES; index++)
        add_game(&programme, sample->drawn[index], "Picked by lot");
    return programme.list;
}

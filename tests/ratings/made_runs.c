#include "tests/ratings/made_runs.h"

#include "bots/strategy/strategy.h"
#include "engine/game/recorded_game.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/quote.h"
#include "referee/tournament/schedule/round_robin.h"

#include <ftw.h>
#include <stdio.h>

enum { RACER = -1, COUNTER = -2, RANDOM = -3, QUESTIONS_FOR_A_CRASH = 60, HOPELESS_GAP = 60 };

int style_of(const char *name, const char *version) {
    static const struct {
        const char *name;
        int style;
    } styles[] = {{"racer", RACER}, {"counter", COUNTER}, {"random", RANDOM}, {"low", 18}};
    for (int index = 0; index < COUNT_OF(styles); index++)
        if (same_string(name, styles[index].name))
            return styles[index].style;
    return same_string(name, "high") ? 30 + (int)strtol(version, NULL, 10) : USUAL_STAY_AT;
}

typedef struct {
    Keys keys;
    Rules rules;
    int styles[MAX_SEATS];
    int broken; /* A bot, or -1. */
    Breakage breakage;
} Play;

static Move choose(int style, const Game *game, int64_t rand) {
    if (style == RANDOM)
        return random_move(game, rand);
    return style == RACER     ? racer_move(game)
           : style == COUNTER ? counter_move(game)
                              : stay_at_move(game, style);
}

static bool crashes(const Play *play, const Game *game, int64_t rand) {
    bool is_losing = false;
    for (int seat = 0; seat < game->seats; seat++)
        is_losing |= game_standing(game, seat) >= play->rules.target &&
                     game_standing(game, seat) > game_standing(game, game->actor) + HOPELESS_GAP;
    return play->breakage == BREAKS_WHEN_LOSING
               ? is_losing
               : play->breakage == BREAKS_AT_RANDOM && rand % QUESTIONS_FOR_A_CRASH == 0;
}

static void forfeit(RecordedGame *played, Outcome *outcome, int seat, FaultKind kind) {
    static char detail[] = "";
    outcome->faults[outcome->fault_count++] = (SeatFault){seat, kind, detail};
    recorded_game_forfeit(played, seat);
}

static void play_game(Play *play, Outcome *outcome, const Field *field) {
    static RecordedGame played;
    const Game *game = &played.game;
    Dealer dealer = {.keys = &play->keys, .deal = outcome->deal};
    recorded_game_start(&played, &play->rules, outcome->seats, true);
    for (int seat = 0; seat < outcome->seats; seat++) {
        play->styles[seat] =
            style_of(field->at[outcome->bots[seat]].name, field->at[outcome->bots[seat]].version);
        if (outcome->bots[seat] == play->broken && play->breakage == BREAKS_FOR_GOOD)
            forfeit(&played, outcome, seat, FAULT_RETIRED);
    }
    for (Need need; (need = recorded_game_need(&played)) != NEED_NOTHING;) {
        int64_t rand = need == NEED_CARD ? 0 : keys_rand(&play->keys, outcome->deal, played.questions);
        if (need == NEED_CARD)
            recorded_game_draw(&played, dealer_next(&dealer, game));
        else if (outcome->bots[game->actor] == play->broken && crashes(play, game, rand))
            forfeit(&played, outcome, game->actor, FAULT_CRASH);
        else
            recorded_game_move(&played, choose(play->styles[game->actor], game, rand));
    }
    for (int seat = 0; seat < outcome->seats; seat++)
        outcome->totals[seat] = game->players[seat].total;
    outcome->winner = game_winner(game);
    outcome->record = played.record;
    outcome->record_length = played.length;
}

void made_game(Outcome *outcome, const Settings *settings, const Field *field) {
    Play play = {.rules = settings_rules(settings), .broken = -1};
    keys_from_seed(&play.keys, settings->seed);
    play_game(&play, outcome, field);
}

void made_header(Text *out, const char *bots, const Settings *settings, Field *field, Words *quoted_names) {
    Words words = {0};
    Problem problem;
    words_split(&words, bots, &problem);
    for (int bot = 0; bot < words.count; bot++) {
        size_t length = strcspn(words.at[bot], "@");
        Bot entrant = {.name = format_string("%.*s", (int)length, words.at[bot]),
                       .version = copy_string(words.at[bot][length] ? words.at[bot] + length + 1 : "0"),
                       .dir = copy_string("/"),
                       .likeness = copy_string(words.at[bot])};
        Text quoted = {0};
        quote_json(&quoted, entrant.name);
        words_adopt(quoted_names, text_take(&quoted));
        APPEND(field->at, field->count, entrant);
    }
    if (!field->at)
        host_abort("no bots are named in \"%s\"", bots);
    header_write(out, &RUN_ROUND_ROBIN, settings, NULL, field, &(Field){0});
    words_free(&words);
}

void made_run_write(const MadeRun *run, int seats, int games, const char *seed, const char *path) {
    Settings settings = settings_default();
    Field field = {0};
    Words quoted_names = {0};
    Text file = {0};
    Rules rules = rules_default(run->rules);
    settings_set_rules(&settings, &rules);
    settings.seats = seats;
    settings.games = games;
    settings.seed = copy_string(seed);
    made_header(&file, run->bots, &settings, &field, &quoted_names);
    bool *in_gauntlet = allocate((size_t)field.count, sizeof *in_gauntlet);
    if (run->gauntlet)
        in_gauntlet[field_find(&field, run->gauntlet)] = true;
    RoundRobin schedule;
    round_robin_init(&schedule, seed, seats, field.count, in_gauntlet);
    Play play = {.rules = settings_rules(&settings),
                 .broken = run->broken ? field_find(&field, run->broken) : -1};
    keys_from_seed(&play.keys, seed);
    for (int game = 0; game < games; game++) {
        Fixture fixture;
        round_robin_fixture(&schedule, game, &fixture);
        Outcome outcome = {.game = game, .block = fixture.block, .deal = fixture.deal, .seats = seats};
        memcpy(outcome.bots, fixture.bots, sizeof outcome.bots);
        play.breakage = run->breakage == BREAKS_FOR_GOOD && game < games / 3 ? BREAKS_NEVER : run->breakage;
        play_game(&play, &outcome, &field);
        game_line_write(&file, &outcome, &RUN_ROUND_ROBIN, &quoted_names);
    }
    write_scratch_file(path, &file);
    round_robin_free(&schedule);
    free(in_gauntlet);
    text_free(&file);
    words_free(&quoted_names);
    field_free(&field);
    settings_free(&settings);
}

char *make_scratch_folder(void) {
    char *folder = format_string("%s/flip7-ratings-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    if (!mkdtemp(folder))
        host_abort("cannot make %s", folder);
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

void remove_scratch_folder(char *folder) {
    if (nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) != 0)
        host_abort("cannot remove %s", folder);
    free(folder);
}

void write_scratch_file(const char *path, const Text *text) {
    FILE *file = fopen(path, "w");
    if (!file || fwrite(text_string(text), 1, text->length, file) != text->length || fclose(file) != 0)
        host_abort("cannot write %s", path);
}

/* make_term DIR VERSIONS HOUSE_VERSION: writes a league as a term of 300 entrants would leave it.
 *
 * Playing five million games would take hours. So every version plays in one of four styles, a stock of real
 * games with their real luck is played for each way of seating those, and each game of the term is drawn from
 * that stock. The tables come from the league's own scheduler. Each version gets a thousand games and a
 * results file of its own, which is the most files that a term can have. DIR/style-N.py must hold the bot
 * that stays at N. */
#include "engine/game/recorded_game.h"
#include "engine/model/luck.h"
#include "engine/original/cards.h"
#include "referee/base/dates.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/quote.h"
#include "referee/base/tree.h"
#include "referee/intake/entry.h"
#include "referee/league/scheduler.h"
#include "referee/league/store/entrant.h"
#include "referee/results/game_line.h"

#include <stdio.h>

enum { ENTRANTS = 300, GAMES_A_VERSION = 1000, SEATS = 4, STYLES = 4, SEATINGS = 256, STOCK = 60 };
static const int STAYS_AT[STYLES] = {26, 20, 23, 30};

typedef struct {
    Candidate candidate;
    Bot entrant;
    int style;
} Version;

static struct {
    LeagueFolder folder;
    Settings settings;
    Matchmaker matchmaker;
    Outcome stock[SEATINGS][STOCK];
    Version *current[ENTRANTS];
    int submissions[ENTRANTS];
    Problem problem;
} term;

static void require(bool ok) {
    if (!ok)
        exit(problem_report(&term.problem));
}

static void play_for_stock(Outcome *outcome, int seating) {
    Rules rules = settings_rules(&term.settings);
    RecordedGame play = {0};
    const Game *game = &play.game;
    recorded_game_start(&play, &rules, SEATS, true);
    for (Need need; (need = recorded_game_need(&play)) != NEED_NOTHING;)
        if (need == NEED_CARD)
            recorded_game_draw(&play, rng_card(&term.matchmaker.rng, &game->deck));
        else if (need == NEED_TURN &&
                 player_points(&game->players[game->actor]) < STAYS_AT[(seating >> 2 * game->actor) % STYLES])
            recorded_game_move(&play, MOVE_HIT);
        else
            recorded_game_move_by_default(&play);
    *outcome = (Outcome){.seats = SEATS,
                         .winner = game_winner(game),
                         .has_seat_luck = true,
                         .record = play.record,
                         .record_length = play.length};
    for (int seat = 0; seat < SEATS; seat++) {
        outcome->totals[seat] = game->players[seat].total;
        outcome->think_us[seat] = 700;
    }
    luck_of_record(&rules, SEATS, play.record, play.length, 0, outcome->seat_luck);
}

static Version *add_version(const char *name, const char *version, int style) {
    Version *added = allocate(1, sizeof *added);
    *added = (Version){
        .entrant = {.name = copy_string(name), .version = copy_string(version), .dir = term.folder.top},
        .style = style};
    added->candidate.name = added->entrant.name;
    words_add(&added->entrant.command, "bot.py");
    matchmaker_add(&term.matchmaker, &added->candidate);
    added->candidate.wanted = 0;
    return added;
}

static void keep(int entrant, const Version *version, double seen) {
    Entrant owner = {.key = version->entrant.name, .name = version->entrant.name};
    Path own = own_path(term.folder.kept, owner.key, NULL);
    char *source = format_string("%s/style-%d.py", term.folder.top, STAYS_AT[version->style]);
    Entry kept = {.folder = format_string("%s/%04d", own.text, ++term.submissions[entrant]),
                  .file_name = "bot.py",
                  .digest = version->entrant.version,
                  .arrival.seen = seen};
    char *copies[] = {format_string("%s/%s.upload/bot.py", term.folder.submissions, version->entrant.name),
                      path_join(kept.folder, KEPT_ENTRY "/bot.py"),
                      path_join(kept.folder, KEPT_BOT "/bot.py")};
    for (int index = 0; index < COUNT_OF(copies); index++) {
        tree_remove(copies[index]);
        require(tree_copy_file(source, copies[index], &term.problem));
    }
    HandIn files = hand_in_plain(copies[0], false);
    entrant_note_taken(&owner, (Taken){copies[0] + strlen(term.folder.submissions) + 1,
                                       hand_in_stamp(&files, &(int64_t){0}), kept.digest, NULL});
    cJSON *verdict = cJSON_CreateObject();
    json_add_text(verdict, "version", version->entrant.version);
    require(entrant_save(&owner, term.folder.kept, &term.problem) &&
            entry_save(&kept, kept.folder, &term.problem) &&
            entry_judge(&kept, verdict, NULL, &term.problem));
}

static void write_games(Text *out, LeagueScheduler *scheduler) {
    Words names = {0};
    for (Order order; scheduler->scheduler.next(&scheduler->scheduler, &order) == SCHEDULER_ORDER;) {
        if (order.kind == ORDER_JOIN && order.bot == names.count) {
            const Bot *entrant = &((Version *)scheduler->bots[order.bot])->entrant;
            header_write_join(out, entrant);
            words_adopt(&names, format_string("\"%s\"", entrant->name));
        }
        if (order.kind != ORDER_PLAY)
            continue;
        int seating = 0;
        for (int seat = 0; seat < SEATS; seat++)
            seating |= ((Version *)scheduler->bots[order.fixture.bots[seat]])->style << 2 * seat;
        Outcome outcome = term.stock[seating][rng_below(&term.matchmaker.rng, STOCK)];
        outcome.game = outcome.deal = order.fixture.number;
        outcome.block = order.fixture.block;
        memcpy(outcome.bots, order.fixture.bots, sizeof outcome.bots);
        game_line_write(out, &outcome, &RUN_LEAGUE, &names);
        scheduler->scheduler.tell(&scheduler->scheduler, &outcome);
    }
    words_free(&names);
}

static void write_file(int number) {
    Text out = {0};
    LeagueScheduler scheduler;
    term.settings.seed = format_string("the seed of file %d", number);
    header_write(&out, &RUN_LEAGUE, &term.settings, NULL, &(Field){0}, &(Field){0});
    league_scheduler_open(&scheduler, &term.matchmaker);
    write_games(&out, &scheduler);
    league_scheduler_close(&scheduler);
    matchmaker_rest(&term.matchmaker);
    char *path = format_string("%s/league-%06d.jsonl", term.folder.results, number);
    FILE *file = fopen(path, "w");
    require((file && fwrite(out.at, out.length, 1, file) && fclose(file) == 0) ||
            FILE_FAILED(&term.problem, "write", path));
    text_free(&out);
}

int main(int count, char **words) {
    require(count == 4 || BAD_INPUT(&term.problem, "usage: make_term DIR VERSIONS HOUSE_VERSION"));
    int versions = (int)strtol(words[2], NULL, 10);
    league_folder_find(&term.folder, words[1]);
    require(league_folder_claim(&term.folder, &term.problem));
    term.settings = settings_default();
    term.settings.seats = SEATS;
    term.settings.games = GAMES_A_LEAGUE_FILE;
    term.settings.subtract_luck = true;
    term.matchmaker = (Matchmaker){.goal = {15, SEATS}, .workers = 2, .rng = {1}};
    for (int game = 0; game < SEATINGS * STOCK; game++)
        play_for_stock(&term.stock[game / STOCK][game % STOCK], game / STOCK);
    add_version("house", words[3], 0)->candidate.is_regular = true;
    for (int number = 0; number < versions; number++) {
        Rng *rng = &term.matchmaker.rng;
        int entrant = number < ENTRANTS ? number : (int)rng_below(rng, ENTRANTS);
        if (term.current[entrant])
            matchmaker_remove(&term.matchmaker, &term.current[entrant]->candidate);
        Version *version = term.current[entrant] = add_version(
            format_string("student%03d", entrant),
            format_string("%016llx", (unsigned long long)rng_next(rng)), (int)rng_below(rng, STYLES));
        version->candidate.wanted = GAMES_A_VERSION;
        keep(entrant, version, date_now() - 600.0 * (versions - number));
        write_file(number + 1);
    }
    return EXIT_DONE;
}

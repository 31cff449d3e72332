#include "referee/knockout/knockout_run.h"

#include "referee/base/grid.h"
#include "referee/base/notice.h"
#include "referee/base/program.h"
#include "referee/base/quote.h"
#include "referee/base/terminal.h"
#include "referee/knockout/bracket.h"
#include "referee/tournament/resume.h"

#include <math.h>
#include <stdlib.h>

/* A clear but modest edge, by which to tell how much a match proves: 35 Elo. */
static const double STRONGER_SHARE = 0.55;

const Option KNOCKOUT_OPTIONS[] = {
    {"best_of", &OPTION_NUMBER, offsetof(KnockoutRequest, best_of), "N",
     "the most games in a match; odd (101)", 1, MAX_BEST_OF, 0},
    {"top", &OPTION_NUMBER, offsetof(KnockoutRequest, top), "N",
     "how many of a league's best entrants play (8)", 2, MAX_BOTS, 0},
    {0},
};

typedef struct {
    const KnockoutRequest *request;
    Knockout schedule;
} KnockoutRun;

static const char *name_of(const Reader *reader, int bot) {
    return bot == NO_BOT ? NULL : reader->header.field.at[bot].name;
}

static void describe(Text *out, const Match *match, const Reader *reader) {
    match_describe(out, match,
                   (const char *[]){name_of(reader, match->bots[0]), name_of(reader, match->bots[1])});
}

static bool is_drawn(const Match *match) {
    return match->bots[0] != NO_BOT && match->bots[1] != NO_BOT;
}

static int64_t games_played(const Bracket *bracket) {
    int64_t games = 0;
    for (int index = 0; index < bracket->count; index++)
        games += bracket->matches[index].games;
    return games;
}

static void add_round_name(Grid *grid, const Bracket *bracket, int round) {
    static const char *const last[] = {"Final", "Semi-final", "Quarter-final"};
    int to_go = bracket->rounds - round;
    if (to_go < 3)
        grid_add(grid, "%s", last[to_go]);
    else
        grid_add(grid, "Round %d", round);
}

static void add_match(Grid *grid, const Bracket *bracket, const Match *match, const Reader *reader) {
    int first = match->winner == match->bots[1] && !match->is_bye;
    bool is_level = match->winner != NO_BOT && match->wins[0] == match->wins[1];
    add_round_name(grid, bracket, match->round);
    grid_add(grid, "%s (%d)", name_of(reader, match->bots[first]), match->bots[first] + 1);
    if (match->is_bye) {
        grid_add(grid, "%s", "");
        grid_add(grid, "has a bye");
        return;
    }
    grid_add(grid, "%d-%d", match->wins[first], match->wins[!first]);
    grid_add(grid, "%s (%d)%s", name_of(reader, match->bots[!first]), match->bots[!first] + 1,
             match->winner == NO_BOT ? ", unfinished"
             : is_level              ? ", out as the lower seed"
                                     : "");
}

static void print_footer(const Bracket *bracket, const Reader *reader) {
    SCOPED_TEXT footer = {0};
    text_printf(&footer, "\nGames:   %s\nSeed:    ", grouped(games_played(bracket)).text);
    quote_shell(&footer, reader->header.settings.seed);
    text_printf(&footer, "\nResults: %s\nTo draw the bracket and show its games: ", reader->path);
    program_command(&footer, "report", NULL);
    program_add_path(&footer, reader->path);
    print_safely(stdout, "%s --out final.html", footer.at);
}

/* A score that forfeits made needs its reason. */
static void print_forfeits(const Bracket *bracket, const Reader *reader) {
    SCOPED_TEXT lines = {0};
    FOR_EACH (const Match, match, bracket->matches, bracket->count)
        if (match->winner != NO_BOT && match->forfeits[match->winner == match->bots[0]] > 0) {
            text_add_char(&lines, '\n');
            describe(&lines, match, reader);
        }
    printf("%s%s", text_string(&lines), lines.length ? "\n" : "");
}

static void print_bracket(const Bracket *bracket, const Reader *reader) {
    const Palette *palette = terminal_palette(stdout);
    Grid grid = {.align = "llrl"};
    grid_add(&grid, "Match");
    grid_add(&grid, "Bot (seed)");
    grid_add(&grid, "Wins");
    grid_add(&grid, "Against");
    FOR_EACH (const Match, match, bracket->matches, bracket->count)
        if (match->is_bye || is_drawn(match))
            add_match(&grid, bracket, match, reader);
    grid_print(&grid, stdout);
    print_forfeits(bracket, reader);
    if (bracket_winner(bracket) != NO_BOT)
        printf("\n%s%s wins.%s", palette->bold, name_of(reader, bracket_winner(bracket)), palette->reset);
    double chance = 100 * bracket_match_chance(bracket->best_of, STRONGER_SHARE);
    printf("\nA stronger bot that wins %.0f%% of its duels would win a best of %d %s%.0f%% of the time.\n",
           100 * STRONGER_SHARE, bracket->best_of, chance > 99 ? "over " : "about ", fmin(chance, 99));
    print_footer(bracket, reader);
}

static cJSON *match_to_json(const Bracket *bracket, const Match *match, const Reader *reader) {
    cJSON *item = cJSON_CreateObject();
    const char *names[] = {name_of(reader, match->bots[0]), name_of(reader, match->bots[1])};
    cJSON_AddNumberToObject(item, "round", match->round);
    cJSON_AddItemToObject(item, "bots", cJSON_CreateStringArray(names, 2));
    cJSON_AddItemToObject(item, "wins", cJSON_CreateIntArray(match->wins, 2));
    json_add_text(item, "winner", name_of(reader, match->winner));
    json_add_rounded(
        item, "deciding_game",
        match->winner == NO_BOT ? NAN : (double)bracket_game_number(bracket, match, match->games - 1), 0);
    cJSON_AddItemToObject(item, "forfeits", cJSON_CreateIntArray(match->forfeits, 2));
    json_add_text(item, "decided_by",
                  match->winner == NO_BOT            ? NULL
                  : match->wins[0] == match->wins[1] ? "seed"
                                                     : "wins");
    return item;
}

static cJSON *bracket_to_json(const Bracket *bracket, const Reader *reader) {
    cJSON *root = cJSON_CreateObject();
    json_add_text(root, "winner", name_of(reader, bracket_winner(bracket)));
    json_add_text(root, "results", reader->path);
    json_add_text(root, "seed", reader->header.settings.seed);
    cJSON_AddNumberToObject(root, "games", (double)games_played(bracket));
    cJSON_AddNumberToObject(root, "best_of", bracket->best_of);
    cJSON *stronger = cJSON_AddObjectToObject(root, "stronger_bot");
    cJSON_AddNumberToObject(stronger, "duel_share", STRONGER_SHARE);
    json_add_rounded(stronger, "match_chance", bracket_match_chance(bracket->best_of, STRONGER_SHARE), 4);
    cJSON *matches = cJSON_AddArrayToObject(root, "matches");
    FOR_EACH (const Match, match, bracket->matches, bracket->count)
        if (is_drawn(match))
            cJSON_AddItemToArray(matches, match_to_json(bracket, match, reader));
    return root;
}

/* The live line gives no score away. */
static bool on_tick(Tournament *tournament) {
    const Bracket *bracket = &((KnockoutRun *)tournament->context)->schedule.bracket;
    if (!progress_is_due(&tournament->progress))
        return true;
    int decided = 0;
    int matches = 0;
    FOR_EACH (const Match, match, bracket->matches, bracket->count) {
        matches += !match->is_bye;
        decided += !match->is_bye && match->winner != NO_BOT;
    }
    SCOPED char *line = format_string("%d of %d matches decided, %s games", decided, matches,
                                      grouped(games_played(bracket)).text);
    terminal_show_status(line);
    return true;
}

static void lay_out(Tournament *tournament) {
    KnockoutRun *run = tournament->context;
    knockout_free(&run->schedule);
    knockout_init(&run->schedule, tournament->field.count, (int)run->request->best_of,
                  (int)tournament->settings.seats);
    tournament->scheduler = &run->schedule.scheduler;
    tournament->planned = tournament->settings.games = (tournament->field.count - 1) * run->request->best_of;
}

static bool set_up_resume(Tournament *tournament, KnockoutRequest *request, Problem *problem) {
    SCOPED_BY(bracket_free) Bracket stored = {0};
    if (!resume_open(tournament, request->settings, problem) ||
        !bracket_from_header(&stored, &tournament_reader(tournament)->header, problem))
        return false;
    int64_t best_of = stored.best_of;
    if ((request->best_of && request->best_of != best_of) || request->top)
        return BAD_INPUT(problem,
                         "%s has its own bots and is a best of %lld; leave out --top and --best-of, or start "
                         "a new knockout",
                         tournament->writer.path, (long long)best_of);
    request->best_of = best_of;
    return resume_prepare(tournament, problem);
}

static bool set_up(Tournament *tournament, KnockoutRequest *request, Problem *problem) {
    if (tournament->settings.resume)
        return set_up_resume(tournament, request, problem);
    request->best_of = request->best_of ? request->best_of : DEFAULT_BEST_OF;
    if (request->best_of % 2 == 0)
        return BAD_INPUT(problem, "--best-of: must be odd, so that a match has a winner; try %lld",
                         (long long)request->best_of + 1);
    if (!json_field(request->settings, "seats"))
        tournament->settings.seats = 2;
    tournament->extra_settings = options_write(KNOCKOUT_OPTIONS, request);
    return tournament_prepare(tournament, problem);
}

int knockout_run(Tournament *tournament, KnockoutRequest *request) {
    KnockoutRun run = {.request = request};
    Problem problem;
    tournament->kind = &RUN_KNOCKOUT;
    tournament->lay_out = lay_out;
    tournament->on_tick = on_tick;
    tournament->context = &run;
    bool ready = set_up(tournament, request, &problem) && tournament_start(tournament, &problem);
    bool ok = ready && tournament_play(tournament, &problem);
    if (ready && !tournament->has_failed && tournament->settings.json)
        json_print_line(bracket_to_json(&run.schedule.bracket, tournament_reader(tournament)));
    else if (ready && !tournament->has_failed)
        print_bracket(&run.schedule.bracket, tournament_reader(tournament));
    knockout_free(&run.schedule);
    return ready ? tournament_finish(tournament, ok, &problem) : problem_report(&problem);
}

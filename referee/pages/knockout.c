#include "referee/pages/knockout.h"

#include "referee/base/memory.h"
#include "referee/pages/data.h"
#include "referee/pages/replays.h"

static void begin(KnockoutGames *knockout, const Header *header) {
    if (knockout->bracket.matches || knockout->is_damaged)
        return;
    knockout->is_damaged = !bracket_from_header(&knockout->bracket, header, &knockout->damage);
    for (int match = 0; match < knockout->bracket.count; match++)
        kept_games_add(&knockout->last_games, NULL);
}

void knockout_games_add(KnockoutGames *knockout, const Reader *reader, KeptGame *game) {
    begin(knockout, &reader->header);
    if (knockout->is_damaged)
        return;
    if (!bracket_add(&knockout->bracket, &reader->outcome)) {
        knockout->is_damaged = true;
        problem_format(&knockout->damage, EXIT_USAGE, "line %lld: game %lld does not fit the bracket",
                       (long long)reader->line_number, (long long)reader->outcome.game);
        return;
    }
    KeptGame **last = &knockout->last_games.at[reader->outcome.game / knockout->bracket.best_of];
    if (!*last || (*last)->summary.game < game->summary.game)
        kept_game_hold(last, game);
}

void knockout_games_free(KnockoutGames *knockout) {
    bracket_free(&knockout->bracket);
    kept_games_free(&knockout->last_games);
}

/* The page leaves the byes out, so it numbers the matches its own way. */
static int count_played_before(const Bracket *bracket, int match) {
    int count = 0;
    for (int earlier = 0; earlier < match; earlier++)
        count += !bracket->matches[earlier].is_bye;
    return count;
}

static cJSON *describe_side(const Bracket *bracket, int index, int side, const Field *field) {
    const Match *match = &bracket->matches[index];
    int bot = match->bots[side];
    int feeder = 2 * index - (bracket->count + 1) + side;
    cJSON *object = cJSON_CreateObject();
    json_add_text(object, "name", bot == NO_BOT ? NULL : field->at[bot].name);
    cJSON_AddItemToObject(object, "seed", bot == NO_BOT ? cJSON_CreateNull() : cJSON_CreateNumber(bot + 1));
    cJSON_AddItemToObject(object, "from",
                          match->round == 1 || bracket->matches[feeder].is_bye
                              ? cJSON_CreateNull()
                              : cJSON_CreateNumber(count_played_before(bracket, feeder)));
    cJSON_AddNumberToObject(object, "wins", match->wins[side]);
    return object;
}

static cJSON *describe_match(const Bracket *bracket, int index, const Field *field) {
    const Match *match = &bracket->matches[index];
    int first_of_round = bracket->count + 1 - ((bracket->count + 1) >> (match->round - 1));
    cJSON *object = cJSON_CreateObject();
    cJSON_AddNumberToObject(object, "round", match->round);
    cJSON_AddNumberToObject(object, "place", index - first_of_round);
    cJSON *sides = cJSON_AddArrayToObject(object, "sides");
    for (int side = 0; side < 2; side++)
        cJSON_AddItemToArray(sides, describe_side(bracket, index, side, field));
    cJSON_AddItemToObject(object, "winner",
                          match->winner == NO_BOT ? cJSON_CreateNull()
                                                  : cJSON_CreateNumber(match->winner == match->bots[1]));
    return object;
}

static void add_replay(cJSON *replays, const Publication *publication, KeptGame *game, const char *reason,
                       size_t steps) {
    cJSON *replay = replay_describe_unseated(publication, game, reason, steps);
    cJSON *seats = cJSON_AddArrayToObject(replay, "seats");
    for (int seat = 0; seat < game->summary.seats; seat++) {
        Row row = {.entrant_name = publication->statistics->bots[game->summary.bots[seat]].name,
                   .version_number = 1};
        cJSON *who = cJSON_CreateObject();
        row_add_identity(who, &row);
        cJSON_AddItemToArray(seats, who);
    }
    cJSON_AddItemToArray(replays, replay);
}

bool knockout_describe(cJSON *data, KnockoutGames *knockout, const Reader *reader,
                       const Publication *publication, Problem *problem) {
    begin(knockout, &reader->header);
    if (knockout->is_damaged)
        return BAD_INPUT(problem, "%s: %s", reader->path, knockout->damage.message);
    const Bracket *bracket = &knockout->bracket;
    const Field *field = &reader->header.field;
    cJSON *detail = data_detail(publication);
    cJSON *replays = json_field(detail, "replays");
    cJSON_AddItemToObject(data, "detail", detail);
    cJSON *root = cJSON_AddObjectToObject(data, "bracket");
    cJSON_AddNumberToObject(root, "bestOf", bracket->best_of);
    cJSON_AddNumberToObject(root, "rounds", bracket->rounds);
    int winner = bracket_winner(bracket);
    json_add_text(root, "winner", winner == NO_BOT ? NULL : field->at[winner].name);
    cJSON *matches = cJSON_AddArrayToObject(root, "matches");
    for (int index = 0; index < bracket->count; index++) {
        if (bracket->matches[index].is_bye)
            continue;
        cJSON *match = describe_match(bracket, index, field);
        cJSON_AddItemToArray(matches, match);
        KeptGame *decider = knockout->last_games.at[index];
        if (bracket->matches[index].winner == NO_BOT) {
            cJSON_AddNullToObject(match, "replay");
        } else {
            replay_add_id(match, "replay", publication->statistics, decider);
            add_replay(replays, publication, decider, "Deciding game", replay_fair_steps(field->count - 1));
        }
    }
    for (int index = 0; index < publication->chosen.count; index++)
        add_replay(replays, publication, publication->chosen.at[index], "Chosen", SIZE_MAX);
    return true;
}

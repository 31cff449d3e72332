#include "referee/grade/positions.h"

#include "engine/game/recorded_game.h"
#include "engine/model/advice.h"
#include "referee/base/digest.h"
#include "referee/base/memory.h"
#include "referee/results/feed.h"

/* About a quarter are contested. A game of very few questions must not make the search endless. */
enum { POSITIONS_DEALT = 6 * POSITIONS_ASKED, MOST_GAMES = POSITIONS_DEALT };

/* Some careless moves bring up the positions that a weaker bot meets. */
enum { ONE_MOVE_IN_IS_RANDOM = 10 };

/* A `rand` of these deals is never that of a game. */
#define FIRST_DEAL (INT64_C(1) << 31)

static void play_game(Positions *positions, RecordedGame *play, const Keys *keys, Rng *rng) {
    for (Need need;
         positions->count < POSITIONS_DEALT && (need = recorded_game_need(play)) != NEED_NOTHING;) {
        if (need == NEED_CARD) {
            recorded_game_draw(play, rng_card(rng, &play->game.deck));
            continue;
        }
        Advice advice;
        advice_for(&play->game, &advice);
        Position position = {play->game, keys_rand(keys, FIRST_DEAL + positions->count, 0),
                             positions->records.count, play->length};
        if (advice.count > 1)
            APPEND(positions->at, positions->count, position);
        bool is_careless = rng_below(rng, ONE_MOVE_IN_IS_RANDOM) == 0;
        recorded_game_move(
            play, advice.move[is_careless ? (int)rng_below(rng, (uint32_t)advice.count) : advice.best]);
    }
    if (play->is_out_of_memory)
        host_abort("out of memory");
    words_add(&positions->records, play->record ? play->record : "");
}

void positions_deal(Positions *positions, const Settings *settings) {
    Keys keys;
    keys_from_seed(&keys, settings->seed);
    Rng rng = keys_generator(&keys, STREAM_PARTITION, 0, 0);
    Rules rules = settings_rules(settings);
    RecordedGame play = {0};
    while (positions->count < POSITIONS_DEALT && positions->records.count < MOST_GAMES) {
        recorded_game_start(&play, &rules, (int)settings->seats, true);
        play_game(positions, &play, &keys, &rng);
    }
    recorded_game_free(&play);
}

static bool is_contested(const Words *answers, int position) {
    size_t at = (size_t)position * ANSWER_LETTERS;
    for (int bot = 1; bot < answers->count; bot++)
        if (strncmp(answers->at[0] + at, answers->at[bot] + at, ANSWER_LETTERS) != 0)
            return true;
    return false;
}

void positions_keep_contested(Positions *positions, const Words *answers) {
    Digest digest;
    digest_start(&digest);
    int kept = 0;
    for (int index = 0; index < positions->count && kept < POSITIONS_ASKED; index++)
        if (is_contested(answers, index)) {
            positions->at[kept++] = positions->at[index];
            digest_add_number(&digest, index);
        }
    for (int index = 0; index < positions->records.count; index++)
        digest_add(&digest, positions->records.at[index]);
    positions->count = kept;
    positions->digest = digest_finish(&digest);
}

/* To the bot, each position is a game of its own, and one that follows events is told it from its start. */
static bool ask(const Positions *positions, int index, LiveBot *bot, Move *move) {
    const Position *position = &positions->at[index];
    if (!bot_await_ready(bot))
        return false;
    if (bot->capabilities.events) {
        Feed feed;
        Outcome so_far = {.game = index,
                          .seats = position->game.seats,
                          .winner = NO_SEAT,
                          .record = positions->records.at[position->record],
                          .record_length = position->length};
        feed_start_for_bot(&feed, &position->game.rules, &so_far, 1U << position->game.actor,
                           bot_outbox(bot));
        feed_catch_up(&feed, &so_far, bot_outbox(bot));
    }
    Asking asking = {.game = &position->game,
                     .envelope = {.game = index,
                                  .time_ms = bot->settings->move_ms + bot->settings->bank_ms,
                                  .rand = position->rand}};
    bot_ask(bot, &asking, 0);
    bool has_answered = bot_hear_batch(bot, &asking, 1) == 1;
    *move = asking.move;
    return has_answered;
}

static int place_among_legal(const Game *game, Move move) {
    Move legal[MAX_LEGAL];
    int count = game_legal(game, legal);
    int place = 0;
    while (place < count && legal[place] != move)
        place++;
    return place;
}

void positions_ask(Text *answers, const Positions *positions, LiveBot *bot, int64_t patience) {
    enum { MOST_FAULTS = 10 };
    int64_t started = now();
    for (int index = 0, faults = 0;
         index < positions->count && faults < MOST_FAULTS && now() - started < patience; index++) {
        Move move = MOVE_NONE;
        /* A process may leave between questions, which is no fault. */
        if (ask(positions, index, bot, &move) ||
            (bot->fault == FAULT_NONE && ask(positions, index, bot, &move))) {
            text_printf(answers, "%02x", place_among_legal(&positions->at[index].game, move));
        } else {
            text_add(answers, NO_ANSWER);
            faults++;
        }
    }
}

void positions_free(Positions *positions) {
    free(positions->at);
    free(positions->digest);
    words_free(&positions->records);
    *positions = (Positions){0};
}

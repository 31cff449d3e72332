#include "referee/worker/reply.h"

#include "engine/game/parts.h"
#include "engine/game/scan.h"
#include "referee/base/json.h"
#include "referee/base/quote.h"
#include "referee/base/unicode.h"
#include "referee/settings/settings.h"

#include <strings.h>

enum { LONGEST_QUOTED = 200 };

static const char *syntax_cause(const char *line, size_t length) {
    if (unicode_valid_length(line, length) < length)
        return "which is not UTF-8";
    if (strstr(line, "NaN") || strstr(line, "Infinity"))
        return "which is not JSON (JSON has no NaN or Infinity)";
    if (memchr(line, '\'', length))
        return "which is not JSON (JSON needs double quotes)";
    if (!memchr(line, '}', length))
        return "which is not a whole JSON object (an answer must be on one line)";
    return "which is not exactly one JSON object";
}

static void complain(Text *why, const char *line, size_t length, const char *cause) {
    text_add(why, "it sent ");
    quote_excerpt(why, line, length, LONGEST_QUOTED);
    text_printf(why, ", %s; due was ", cause);
}

static bool is_aside(const cJSON *object) {
    return json_field(object, "type") && !json_field(object, "move");
}

Reply reply_to_hello(const char *line, size_t length, Capabilities *capabilities, Text *why) {
    SCOPED_JSON object = json_parse_shallow(line, length);
    Reply reply = is_aside(object) ? REPLY_ASIDE : REPLY_INVALID;
    if (same_string(json_text(object, "type"), "ready")) {
        const cJSON *games = json_field(object, "games");
        int64_t count = cJSON_IsNumber(games) && games->valuedouble > MAX_AT_ONCE ? MAX_AT_ONCE : 1;
        json_loose_whole(games, 1, INT32_MAX, &count);
        *capabilities = (Capabilities){count < MAX_AT_ONCE ? (int)count : MAX_AT_ONCE,
                                       cJSON_IsTrue(json_field(object, "events"))};
        reply = REPLY_GOOD;
    } else if (reply == REPLY_INVALID) {
        complain(why, line, length,
                 object ? "which does not answer the greeting" : syntax_cause(line, length));
        text_add(why, "{\"type\":\"ready\"}");
    }
    return reply;
}

void reply_list_legal(Text *out, const Game *game) {
    Move legal[MAX_LEGAL];
    int count = game_legal(game, legal);
    for (int index = 0; index < count; index++) {
        text_add(out, list_separator(index, count, " or "));
        text_end_at(out, put_move(text_room(out, 2 * PUT_SLACK), game_edition(game), legal[index]));
    }
}

static Move scan_pick(Scan *scan, const Game *game) {
    size_t length = 0;
    const char *name = scan_string(scan, &length);
    return pick_named(game_edition(game), name, length);
}

/* The usual answer, as C, JavaScript or Python would print it. */
static bool scan_answer(const char *line, size_t length, int64_t id, const Game *game, Move *move) {
    Scan scan = {line, line + length, false};
    SCAN_EXPECT(&scan, "{\"id\":");
    SCAN_ACCEPT(&scan, " ");
    scan.failed |= scan_number(&scan, INT64_MAX) != (uint64_t)id;
    if (!SCAN_ACCEPT(&scan, ",\"move\":"))
        SCAN_EXPECT(&scan, ", \"move\": ");
    if (game->picks_card)
        *move = scan_pick(&scan, game);
    else if (SCAN_ACCEPT(&scan, "\"hit\""))
        *move = MOVE_HIT;
    else if (SCAN_ACCEPT(&scan, "\"stay\""))
        *move = MOVE_STAY;
    else
        *move = (Move)scan_small(&scan, MAX_SEATS - 1);
    SCAN_EXPECT(&scan, "}");
    return scan_done(&scan);
}

Move reply_read_move(const cJSON *item, const Game *game) {
    int64_t seat = 0;
    if (json_loose_whole(item, 0, MAX_SEATS - 1, &seat))
        return (Move)seat;
    const char *word = cJSON_IsString(item) ? item->valuestring : "";
    return strcasecmp(word, "hit") == 0    ? MOVE_HIT
           : strcasecmp(word, "stay") == 0 ? MOVE_STAY
                                           : pick_named(game_edition(game), word, strlen(word));
}

/* NULL if the answer is good. */
static const char *answer_cause(const cJSON *object, int64_t id, const Game *game, Move *move) {
    int64_t given = 0;
    if (!json_field(object, "id"))
        return "which does not repeat the question's id";
    if (!json_loose_whole(json_field(object, "id"), 0, INT64_MAX / 2, &given) || given != id)
        return given == id - 1 && given > 0
                   ? "which has the previous question's id (answer each question once)"
                   : "which has the wrong id (repeat the question's id, and answer in order)";
    *move = reply_read_move(json_field(object, "move"), game);
    if (!json_field(object, "move"))
        return "which has no move";
    return game_is_legal(game, *move) ? NULL : "whose move is not one of \"legal\"";
}

Reply reply_to_question(const char *line, size_t length, int64_t id, const Game *game, Move *move,
                        Text *why) {
    if (scan_answer(line, length, id, game, move) && game_is_legal(game, *move))
        return REPLY_GOOD;
    SCOPED_JSON object = json_parse_shallow(line, length);
    const char *cause = object ? answer_cause(object, id, game, move) : syntax_cause(line, length);
    Reply reply = !cause ? REPLY_GOOD : is_aside(object) ? REPLY_ASIDE : REPLY_INVALID;
    if (reply == REPLY_INVALID) {
        complain(why, line, length, cause);
        text_printf(why, "{\"id\":%lld,\"move\":...} with the move ", (long long)id);
        reply_list_legal(why, game);
    }
    return reply;
}

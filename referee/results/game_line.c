#include "referee/results/game_line.h"

#include "engine/game/parts.h"
#include "referee/base/quote.h"

#include <math.h>

enum { NUMBERS_ROOM = 1024 };
static const int64_t MOST_THINK_US = INT64_C(1000000000000);
static const int64_t MOST_DEAL = UINT32_MAX;
static const double MOST_LUCK = 1e6;

static void write_faults(Text *out, const Outcome *outcome) {
    for (int index = 0; index < outcome->fault_count; index++) {
        const SeatFault *fault = &outcome->faults[index];
        text_printf(out, "%s{\"seat\":%d,\"fault\":\"%s\",\"detail\":", index ? "," : "", fault->seat,
                    fault_name(fault->kind));
        quote_json(out, fault->detail);
        text_add_char(out, '}');
    }
}

static void write_extras(Text *out, const Outcome *outcome) {
    if (outcome->from > 0)
        text_printf(out, ",\"from\":%zu", outcome->from);
    if (outcome->is_round_only)
        text_add(out, ",\"round_only\":true");
    if (outcome->has_luck)
        text_printf(out, ",\"luck\":%.6f", outcome->luck);
    for (int seat = 0; outcome->has_seat_luck && seat < outcome->seats; seat++)
        text_printf(out, "%s%.6f%s", seat ? "," : ",\"seat_luck\":[", outcome->seat_luck[seat],
                    seat + 1 < outcome->seats ? "" : "]");
}

void game_line_write(Text *out, const Outcome *outcome, const RunKind *kind, const Words *quoted_names) {
    char *end = put_number(PUT(text_room(out, NUMBERS_ROOM), "{\"type\":\"game\",\"game\":"),
                           (uint64_t)outcome->game);
    end = put_number(PUT(end, ",\"block\":"), (uint64_t)outcome->block);
    if (!kind->is_listed)
        end = put_number(PUT(end, ",\"deal\":"), (uint64_t)outcome->deal);
    text_end_at(out, PUT(end, ",\"bots\":["));
    for (int seat = 0; seat < outcome->seats; seat++) {
        text_add(out, quoted_names->at[outcome->bots[seat]]);
        text_add_char(out, seat + 1 < outcome->seats ? ',' : ']');
    }
    end = PUT(text_room(out, NUMBERS_ROOM), ",\"totals\":[");
    for (int seat = 0; seat < outcome->seats; seat++)
        end = PUT(put_signed(end, outcome->totals[seat]), ",");
    text_end_at(out, PUT(put_seat(PUT(put_list_end(end), ",\"winner\":"), outcome->winner), ",\"faults\":["));
    write_faults(out, outcome);
    end = PUT(text_room(out, NUMBERS_ROOM), "],\"think_us\":[");
    for (int seat = 0; seat < outcome->seats; seat++)
        end = PUT(put_number(end, (uint64_t)outcome->think_us[seat]), ",");
    text_end_at(out, PUT(put_list_end(end), ",\"record\":\""));
    text_add_bytes(out, outcome->record, outcome->record_length);
    text_add_char(out, '"');
    write_extras(out, outcome);
    text_add(out, "}\n");
}

static const char *scan_plain_string(Scan *scan, size_t *length) {
    const char *start = scan_string(scan, length);
    scan->failed |= memchr(start, '\\', *length) != NULL;
    return start;
}

static void scan_separator(Scan *scan, int seat) {
    if (seat > 0)
        SCAN_EXPECT(scan, ",");
}

/* Only with the six decimals that write_extras gives it. */
static double scan_luck(Scan *scan) {
    const uint64_t unit = 1000000;
    double sign = SCAN_ACCEPT(scan, "-") ? -1 : 1;
    uint64_t whole = scan_number(scan, (uint64_t)MOST_LUCK - 1);
    SCAN_EXPECT(scan, ".");
    const char *decimals = scan->at;
    uint64_t parts = scan_number(scan, unit - 1);
    scan->failed |= scan->at - decimals != 6;
    return sign * (double)(whole * unit + parts) / (double)unit;
}

static void scan_extras(Scan *scan, Outcome *outcome) {
    outcome->from = SCAN_ACCEPT(scan, ",\"from\":") ? scan_number(scan, outcome->record_length) : 0;
    outcome->is_round_only = SCAN_ACCEPT(scan, ",\"round_only\":true");
    outcome->has_luck = SCAN_ACCEPT(scan, ",\"luck\":");
    outcome->luck = outcome->has_luck ? scan_luck(scan) : 0;
    outcome->has_seat_luck = SCAN_ACCEPT(scan, ",\"seat_luck\":[");
    if (!outcome->has_seat_luck)
        return;
    for (int seat = 0; seat < outcome->seats; seat++) {
        scan_separator(scan, seat);
        outcome->seat_luck[seat] = scan_luck(scan);
    }
    SCAN_EXPECT(scan, "]");
}

/* For a line that does not state it. */
static int64_t implied_deal(const Header *header, int64_t game) {
    return header->kind->is_listed ? game / header->kind->games_per_deal : game;
}

bool game_line_scan(const char *line, size_t length, const Header *header, Outcome *outcome) {
    Scan scan = {line, line + length, false};
    int seats = outcome->seats = (int)header->settings.seats;
    SCAN_EXPECT(&scan, "{\"type\":\"game\",\"game\":");
    outcome->game = (int64_t)scan_number(&scan, MAX_GAMES);
    SCAN_EXPECT(&scan, ",\"block\":");
    outcome->block = (int64_t)scan_number(&scan, MAX_GAMES);
    outcome->deal = SCAN_ACCEPT(&scan, ",\"deal\":") ? (int64_t)scan_number(&scan, (uint64_t)MOST_DEAL)
                                                     : implied_deal(header, outcome->game);
    SCAN_EXPECT(&scan, ",\"bots\":[");
    for (int seat = 0; seat < seats && !scan.failed; seat++) {
        size_t name_length = 0;
        scan_separator(&scan, seat);
        const char *name = scan_plain_string(&scan, &name_length);
        outcome->bots[seat] = header_find_bot(header, name, name_length);
        scan.failed |= outcome->bots[seat] < 0;
    }
    SCAN_EXPECT(&scan, "],\"totals\":[");
    for (int seat = 0; seat < seats; seat++) {
        scan_separator(&scan, seat);
        outcome->totals[seat] = scan_signed(&scan);
    }
    SCAN_EXPECT(&scan, "],\"winner\":");
    outcome->winner = SCAN_ACCEPT(&scan, "null") ? NO_SEAT : (int)scan_small(&scan, (unsigned)seats - 1);
    SCAN_EXPECT(&scan, ",\"faults\":[],\"think_us\":[");
    for (int seat = 0; seat < seats; seat++) {
        scan_separator(&scan, seat);
        outcome->think_us[seat] = (int64_t)scan_number(&scan, (uint64_t)MOST_THINK_US);
    }
    SCAN_EXPECT(&scan, "],\"record\":");
    outcome->record = scan_plain_string(&scan, &outcome->record_length);
    scan_extras(&scan, outcome);
    SCAN_EXPECT(&scan, "}");
    outcome->fault_count = 0;
    return scan_done(&scan);
}

static const cJSON *seat_list(const cJSON *line, const char *key, int seats) {
    const cJSON *list = json_field(line, key);
    return cJSON_IsArray(list) && cJSON_GetArraySize(list) == seats ? list : NULL;
}

static bool read_seats(const cJSON *line, const Header *header, Outcome *outcome, Problem *problem) {
    const cJSON *bots = seat_list(line, "bots", outcome->seats);
    const cJSON *totals = seat_list(line, "totals", outcome->seats);
    const cJSON *think = seat_list(line, "think_us", outcome->seats);
    if (!bots || !totals || !think)
        return BAD_INPUT(problem,
                         "\"bots\", \"totals\" and \"think_us\" must each list the header's %d seats",
                         outcome->seats);
    for (int seat = 0; seat < outcome->seats; seat++) {
        const char *name = cJSON_GetStringValue(cJSON_GetArrayItem(bots, seat));
        int64_t total = 0;
        outcome->bots[seat] = name ? header_find_bot(header, name, strlen(name)) : -1;
        if (outcome->bots[seat] < 0)
            return BAD_INPUT(problem, "the bot in seat %d is not one of the header's", seat);
        if (!json_whole(cJSON_GetArrayItem(totals, seat), -MAX_TOTAL, MAX_TOTAL, &total) ||
            !json_whole(cJSON_GetArrayItem(think, seat), 0, MOST_THINK_US, &outcome->think_us[seat]))
            return BAD_INPUT(problem, "the total or the thinking time of seat %d is not a whole number",
                             seat);
        outcome->totals[seat] = (int)total;
    }
    return true;
}

static bool read_faults(const cJSON *faults, Outcome *outcome, Problem *problem) {
    static char no_detail[] = "";
    if (!faults || !cJSON_IsArray(faults) || cJSON_GetArraySize(faults) > outcome->seats)
        return BAD_INPUT(problem, "\"faults\" must be a list, with at most one for each seat");
    outcome->fault_count = 0;
    for (const cJSON *item = faults->child; item; item = item->next) {
        int64_t seat = 0;
        FaultKind kind = 0;
        while (kind < FAULT_KINDS && !same_string(json_text(item, "fault"), fault_name(kind)))
            kind++;
        if (kind == FAULT_KINDS || !json_whole(json_field(item, "seat"), 0, outcome->seats - 1, &seat))
            return BAD_INPUT(problem, "a fault lacks its seat or a known kind");
        char *detail = cJSON_GetStringValue(json_field(item, "detail"));
        outcome->faults[outcome->fault_count++] = (SeatFault){(int)seat, kind, detail ? detail : no_detail};
    }
    return true;
}

static bool read_luck(const cJSON *item, double *luck) {
    bool is_luck = item && cJSON_IsNumber(item) && fabs(item->valuedouble) < MOST_LUCK;
    *luck = is_luck ? item->valuedouble : 0;
    return is_luck;
}

static bool read_extras(const cJSON *line, const Header *header, Outcome *outcome, Problem *problem) {
    const cJSON *seat_luck = seat_list(line, "seat_luck", outcome->seats);
    int64_t from = 0;
    outcome->deal = implied_deal(header, outcome->game);
    if ((json_field(line, "deal") && !json_whole(json_field(line, "deal"), 0, MOST_DEAL, &outcome->deal)) ||
        (json_field(line, "from") && !json_whole(json_field(line, "from"), 0, INT32_MAX, &from)))
        return BAD_INPUT(problem, "\"deal\" and \"from\" must be whole numbers");
    outcome->from = (size_t)from;
    outcome->is_round_only = cJSON_IsTrue(json_field(line, "round_only"));
    outcome->has_luck = read_luck(json_field(line, "luck"), &outcome->luck);
    outcome->has_seat_luck = seat_luck != NULL;
    for (int seat = 0; seat_luck && seat < outcome->seats; seat++)
        outcome->has_seat_luck &= read_luck(cJSON_GetArrayItem(seat_luck, seat), &outcome->seat_luck[seat]);
    return outcome->has_seat_luck || !json_field(line, "seat_luck") ||
           BAD_INPUT(problem, "\"seat_luck\" must list a number for each seat");
}

bool game_line_read(const cJSON *line, const Header *header, Outcome *outcome, Problem *problem) {
    int64_t winner = NO_SEAT;
    outcome->seats = (int)header->settings.seats;
    outcome->record = json_text(line, "record");
    if (!outcome->record || !json_whole(json_field(line, "game"), 0, MAX_GAMES, &outcome->game) ||
        !json_whole(json_field(line, "block"), 0, MAX_GAMES, &outcome->block))
        return BAD_INPUT(problem, "a game lacks \"game\", \"block\" or \"record\"");
    if (!cJSON_IsNull(json_field(line, "winner")) &&
        !json_whole(json_field(line, "winner"), 0, outcome->seats - 1, &winner))
        return BAD_INPUT(problem, "\"winner\" must be a seat or null");
    outcome->winner = (int)winner;
    outcome->record_length = strlen(outcome->record);
    return read_seats(line, header, outcome, problem) && read_extras(line, header, outcome, problem) &&
           read_faults(json_field(line, "faults"), outcome, problem);
}

static const char *check_place_in_list(const Outcome *outcome, const Header *header) {
    if (outcome->game >= header->settings.games)
        return "the run has fewer games than that";
    if (outcome->block != outcome->game / header_block_size(header))
        return "its block disagrees with its number";
    if (outcome->from > 0 || outcome->is_round_only)
        return "this kind of run has only whole games";
    return shard_has_block(header->settings.shard, outcome->block) ? NULL
                                                                   : "it does not belong to this shard";
}

bool game_line_check(const Outcome *outcome, const Header *header, GameFacts *facts, Problem *problem) {
    Rules rules = settings_rules(&header->settings);
    const char *cause = header->kind->is_listed ? check_place_in_list(outcome, header) : NULL;
    cause = cause ? cause : record_check(&rules, outcome, facts);
    return !cause || BAD_INPUT(problem, "game %lld is damaged: %s", (long long)outcome->game, cause);
}

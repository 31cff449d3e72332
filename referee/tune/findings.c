#include "referee/tune/findings.h"

#include "referee/base/grid.h"
#include "referee/base/notice.h"
#include "referee/base/quote.h"
#include "referee/base/terminal.h"
#include "referee/tournament/faults.h"
#include "referee/tune/profile.h"

#include <math.h>
#include <stdlib.h>

enum { ELO_A_STEP = 5, MOST_FAULTS_LISTED = 3 };

static const char *curve_cell(const ProfilePoint *point) {
    static const char *const steps[] = {"█", "▇", "▆", "▅", "▄", "▃", "▂", "▁"};
    return point->may_fault ? "x" : steps[lround(fmax(0, fmin(7, -point->elo / ELO_A_STEP)))];
}

static void add_remark(Grid *grid, const Profile *profile) {
    static const char *const remarks[] = {
        [EFFECT_UNCLEAR] = "hardly matters, or needs more games",
        [EFFECT_SLIGHT] = "hardly matters",
        [EFFECT_PEAK] = "",
        [EFFECT_AT_LOW] = "at its lower bound; try a wider range",
        [EFFECT_AT_HIGH] = "at its upper bound; try a wider range",
    };
    grid_add(grid, "%s", remarks[profile->effect]);
}

static void print_parameters(const Tuning *tuning) {
    Grid grid = {.align = "lrrlrlll"};
    const char *const headings[] = {"Parameter", "Start",    "Best", "Within 2 Elo",
                                    "Low",       "Strength", "High", ""};
    for (size_t column = 0; column < sizeof headings / sizeof *headings; column++)
        grid_add(&grid, "%s", headings[column]);
    for (int at = 0; at < tuning->plan.parameters.count; at++) {
        const Parameter *parameter = &tuning->plan.parameters.at[at];
        Profile profile = profile_of(&tuning->conclusion, tuning_answer(tuning), at);
        Text curve = {0};
        /* A peak may be narrower than a cell. */
        long own = lround(tuning_answer(tuning)->point.at[at] * (PROFILE_POINTS - 1));
        for (int step = 0; step < PROFILE_POINTS; step++)
            text_add(&curve, curve_cell(step == own ? &(ProfilePoint){0} : &profile.points[step]));
        grid_add(&grid, "%s", parameter->name);
        grid_add(&grid, "%s", decimal(parameter->start).text);
        grid_add(&grid, "%s", decimal(tuning_answer(tuning)->values[at]).text);
        grid_add(&grid, "%s to %s", decimal(profile.good_low).text, decimal(profile.good_high).text);
        grid_add(&grid, "%s", decimal(parameter->low).text);
        grid_add(&grid, "%s", curve.at);
        grid_add(&grid, "%s", decimal(parameter->high).text);
        add_remark(&grid, &profile);
        text_free(&curve);
    }
    grid_print(&grid, stdout);
    printf("\nEach curve moves one parameter and leaves the others at their best. A step down is %d Elo.\n"
           "The curves are a model's estimates, and rough far from the best.\n\n",
           ELO_A_STEP);
}

static void add_faults(Text *out, const Tuning *tuning) {
    const Search *search = &tuning->conclusion;
    Text list = {0};
    int faulty = 0;
    FOR_EACH (const Setting, setting, search->settings, search->setting_count) {
        if (setting->soundness != SETTING_FAULTY || faulty++ >= MOST_FAULTS_LISTED)
            continue;
        text_add(&list, "  ");
        parameters_describe(&list, &tuning->plan.parameters, setting, " ");
        text_add(&list, "\n");
    }
    if (faulty > 0)
        text_printf(out,
                    "The bot faulted with %d of %d settings, so values like these were avoided (x):\n%s%s\n",
                    faulty, search->setting_count, list.at,
                    faulty > MOST_FAULTS_LISTED ? "  and more, which --json lists\n" : "");
    text_free(&list);
}

static int64_t check_games(const Tuning *tuning) {
    return 2 * tuning->check.matches[0].test.blocks;
}

static void add_gain(Text *out, const Tuning *tuning) {
    Estimate gain;
    if (!tuning_gain(tuning, &gain)) {
        text_add(out,
                 search_has_faulted(&tuning->conclusion, &tuning->conclusion.settings[0])
                     ? "The gain is not measured, since the bot faults with the start's values.\n"
                     : "The gain is not measured, since no pair of games against the start was finished.\n");
    } else if (series_games(&tuning->check) == 0) {
        text_add(out, "The search found nothing better than the start.\n");
    } else if (tuning_answer(tuning) != &tuning->best) {
        text_add(out, "The start stays. The search's choice, ");
        parameters_describe(out, &tuning->plan.parameters, &tuning->best, " ");
        text_printf(out,
                    ", lost to it by %.1f Elo in %s games on fresh deals.\nA --resume with more --games goes "
                    "on with the search.\n",
                    -gain.elo, grouped(check_games(tuning)).text);
    } else {
        text_printf(
            out,
            "Gain over the start: %+.1f Elo (95%%: %+.1f to %+.1f), measured in %s games on fresh deals.\n",
            gain.elo, gain.low, gain.high, grouped(check_games(tuning)).text);
        if (gain.low <= 0)
            text_add(out, "So it may be no better than the start. A --resume with more --games goes on with "
                          "the search.\n");
    }
}

void findings_print(const Tuning *tuning, const char *bot, const Reader *results) {
    const Palette *palette = terminal_palette(stdout);
    if (tuning->conclusion.surface.matches > 0)
        print_parameters(tuning);
    char *command = template_fill(bot, &tuning->plan.parameters, tuning_answer(tuning)->values);
    Text out = {0};
    add_faults(&out, tuning);
    add_gain(&out, tuning);
    text_printf(&out, "Searched in %s games. Seed: ", grouped(tuning->games_played).text);
    quote_lines(&out, results->header.settings.seed, strlen(results->header.settings.seed), "");
    text_add(&out, ". Results: ");
    quote_lines(&out, results->path, strlen(results->path), "");
    text_printf(&out, "\n\nThe best setting:\n  %s", palette->bold);
    quote_shell(&out, command);
    printf("%s%s\n", out.at, palette->reset);
    text_free(&out);
    free(command);
}

static cJSON *json_from_setting(const Parameters *parameters, const Setting *setting) {
    cJSON *values = cJSON_CreateObject();
    for (int at = 0; at < parameters->count; at++)
        cJSON_AddRawToObject(values, parameters->at[at].name, decimal(setting->values[at]).text);
    return values;
}

static cJSON *json_from_profile(const Profile *profile) {
    static const char *const effects[] = {"unclear", "hardly_matters", "peak", "at_lower_bound",
                                          "at_upper_bound"};
    cJSON *object = cJSON_CreateObject();
    json_add_text(object, "effect", effects[profile->effect]);
    cJSON_AddNumberToObject(object, "good_low", profile->good_low);
    cJSON_AddNumberToObject(object, "good_high", profile->good_high);
    cJSON *curve = cJSON_AddArrayToObject(object, "curve");
    FOR_EACH (const ProfilePoint, point, profile->points, PROFILE_POINTS) {
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddNumberToObject(entry, "value", point->value);
        json_add_rounded(entry, "elo", point->may_fault ? NAN : point->elo, 1);
        json_add_rounded(entry, "error", point->may_fault ? NAN : point->error, 1);
        cJSON_AddItemToArray(curve, entry);
    }
    return object;
}

static void add_estimate(cJSON *root, Estimate gain, int64_t games) {
    cJSON *object = cJSON_AddObjectToObject(root, "gain");
    json_add_rounded(object, "elo", gain.elo, 1);
    json_add_rounded(object, "elo_low", gain.low, 1);
    json_add_rounded(object, "elo_high", gain.high, 1);
    cJSON_AddNumberToObject(object, "games", (double)games);
}

static void add_json_gain(cJSON *root, const Tuning *tuning) {
    Estimate gain;
    bool is_measured = tuning_gain(tuning, &gain);
    if (tuning_answer(tuning) == &tuning->best) {
        add_estimate(root, is_measured ? gain : (Estimate){NAN, NAN, NAN},
                     is_measured ? check_games(tuning) : 0);
        cJSON_AddNullToObject(root, "rejected");
        return;
    }
    add_estimate(root, (Estimate){0}, 0);
    cJSON *rejected = cJSON_AddObjectToObject(root, "rejected");
    cJSON_AddItemToObject(rejected, "values", json_from_setting(&tuning->plan.parameters, &tuning->best));
    add_estimate(rejected, gain, check_games(tuning));
}

void findings_print_json(const Tuning *tuning, const char *bot, const Reader *results) {
    const Search *search = &tuning->conclusion;
    const Parameters *parameters = &tuning->plan.parameters;
    char *command = template_fill(bot, parameters, tuning_answer(tuning)->values);
    cJSON *root = cJSON_CreateObject();
    cJSON_AddItemToObject(root, "best", json_from_setting(parameters, tuning_answer(tuning)));
    json_add_text(root, "command", command);
    cJSON_AddNumberToObject(root, "games", (double)tuning->games_played);
    add_json_gain(root, tuning);
    cJSON_AddItemToObject(root, "start", json_from_setting(parameters, &search->settings[0]));
    cJSON *profiles = cJSON_AddObjectToObject(root, "parameters");
    for (int at = 0; search->surface.matches > 0 && at < parameters->count; at++) {
        Profile profile = profile_of(search, tuning_answer(tuning), at);
        cJSON_AddItemToObject(profiles, parameters->at[at].name, json_from_profile(&profile));
    }
    cJSON_AddNumberToObject(root, "settings_tried", search->setting_count);
    cJSON *faults = cJSON_AddArrayToObject(root, "faults");
    for (int index = 0; index < search->setting_count; index++)
        if (search->settings[index].soundness == SETTING_FAULTY)
            cJSON_AddItemToArray(faults, json_from_setting(parameters, &search->settings[index]));
    json_add_text(root, "seed", results->header.settings.seed);
    json_add_text(root, "results", results->path);
    json_print_line(root);
    free(command);
}

/* From the file, since they may have come before a resume. */
void findings_report_faults(const Tuning *tuning, const Reader *results) {
    if (!tuning->has_faults)
        return;
    Reader reader;
    Problem problem;
    FaultReports reports = {0};
    bool is_told[2] = {false, tuning->plan.field_bots == 0};
    bool ok = reader_open(&reader, results->path, &problem);
    while (ok && !(is_told[0] && is_told[1]) && reader_next(&reader, &problem) == READ_GAME) {
        Outcome *outcome = &reader.outcome;
        if (outcome->fault_count == 0)
            continue;
        bool is_field = tuning_is_field_bot(tuning, outcome->bots[outcome->faults[0].seat]);
        if (is_told[is_field])
            continue;
        is_told[is_field] = true;
        outcome->fault_count = 1;
        faults_report(&reports, &reader);
        if (is_field)
            notice("warning: pairs of games in which the field faulted are left out");
    }
    faults_free(&reports);
    reader_close(&reader);
}

/* A tournament file, from its bytes to settings and named bots. */
#include "referee/roster/tournament_file.h"
#include "referee/settings/typed_json.h"
#include "tests/fuzz/probes.h"

#include <ctype.h>
#include <stdlib.h>

#define FOLDER "no-such-folder"

/* Keeps globs and bot folders from leading anywhere on the machine. */
static bool stays_in_folder(const cJSON *root) {
    char *printed = cJSON_PrintUnformatted(root);
    bool stays = true;
    for (const char *slash = printed; stays && (slash = strchr(slash + 1, '/'));)
        stays = isalnum((unsigned char)slash[-1]) && slash[-2] != '\\';
    free(printed);
    return stays;
}

/* What a header stores must read back as it was, or a resume would differ from its run. */
static void check_round_trip(const Settings *settings) {
    Problem problem;
    Settings again = settings_default();
    cJSON *written = options_write(SETTINGS, settings);
    HOLDS(options_read(SETTINGS, written, ".", &again, &problem));
    cJSON *rewritten = options_write(SETTINGS, &again);
    HOLDS(cJSON_Compare(written, rewritten, true));
    cJSON_Delete(written);
    cJSON_Delete(rewritten);
    settings_free(&again);
}

static void check_bots(const Field *field) {
    Problem problem;
    for (int bot = 0; bot < field->count; bot++) {
        HOLDS(field->at[bot].command.count > 0 && bot_check_name(field->at[bot].name, &problem));
        HOLDS(field_find(field, field->at[bot].name) == bot);
    }
}

bool probe_tournament(char *bytes, size_t length) {
    Problem problem = {0};
    Settings settings = settings_default();
    Field field = {0};
    cJSON *root = typed_json_parse(bytes, length, &problem);
    bool is_skipped = root && !stays_in_folder(root);
    bool accepted = root && !is_skipped && tournament_file_read(root, FOLDER, &settings, &field, &problem) &&
                    field_name_all(&field, &problem);
    if (accepted) {
        check_round_trip(&settings);
        check_bots(&field);
    }
    HOLDS(accepted || is_skipped || (problem.status == EXIT_USAGE && problem.message[0]));
    cJSON_Delete(root);
    settings_free(&settings);
    field_free(&field);
    return accepted;
}

#include "referee/base/grid.h"
#include "referee/cli/command.h"
#include "referee/roster/bundled.h"

static void print_json(void) {
    cJSON *root = cJSON_CreateObject();
    cJSON *bots = cJSON_AddArrayToObject(root, "bots");
    for (const BundledBot *bot = BUNDLED_BOTS; bot->name; bot++) {
        cJSON *entry = cJSON_CreateObject();
        json_add_text(entry, "name", bot->name);
        json_add_text(entry, "usage", bot->usage);
        json_add_text(entry, "summary", bot->summary);
        cJSON_AddItemToArray(bots, entry);
    }
    json_print_line(root);
}

static void print_table(void) {
    Grid grid = {.align = "ll"};
    grid_add(&grid, "Bot");
    grid_add(&grid, "How it plays");
    for (const BundledBot *bot = BUNDLED_BOTS; bot->name; bot++) {
        grid_add(&grid, "%s", bot->usage);
        grid_add(&grid, "%s", bot->summary);
    }
    grid_print(&grid, stdout);
}

static int run(Invocation *call) {
    Problem problem;
    if (!invocation_expect(call, 0, 0, &problem))
        return problem_report(&problem);
    if (json_field(call->settings, "json"))
        print_json();
    else
        print_table();
    return EXIT_DONE;
}

const Command BOTS_COMMAND = {
    .name = "bots",
    .arguments = "",
    .summary = "list the bundled bots",
    .description = "Lists the bundled bots, weakest first. Their names work wherever a bot is named.\n",
    .examples = "  flip7 bots\n",
    .groups = TAKES_JSON,
    .run = run,
};

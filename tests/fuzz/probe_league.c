/* What a league parses itself: a request's path, a class list, and a deadline. */
#include "referee/base/dates.h"
#include "referee/base/files.h"
#include "referee/base/unicode.h"
#include "referee/intake/entry.h"
#include "referee/league/server/route.h"
#include "referee/league/store/class_list.h"
#include "referee/league/store/receipts.h"
#include "tests/fuzz/probes.h"

#include <stdlib.h>

static void check_upload_name(const char *asked) {
    char *name = upload_file_name(asked);
    HOLDS(name[0] && name[0] != '.' && name[0] != '-' && strlen(name) < 128);
    HOLDS(!strpbrk(name, "/\\ ") && !unicode_has_control(name) && !entry_is_litter(name));
    free(name);
}

/* Only a private path counts as accepted, since nearly any other could name a file. */
bool probe_route(char *bytes, size_t length) {
    bytes[strcspn(bytes, "\n")] = '\0';
    (void)length;
    Route route = route_find(bytes);
    if (route.kind == ROUTE_SITE || route.kind == ROUTE_WEB) {
        char *path = format_string("/%s/", route.file);
        HOLDS(!strstr(path, "/../") && !strstr(path, "/.") && !starts_with(path, "//"));
        free(path);
    } else if (route.kind != ROUTE_NOWHERE) {
        HOLDS(strlen(route.token) == TOKEN_LENGTH && starts_with(bytes + strlen("/u/"), route.token));
    }
    if (route.kind == ROUTE_PRIVATE || route.kind == ROUTE_TRIAL)
        check_upload_name(route.file);
    free(route.file);
    return route.kind == ROUTE_PRIVATE;
}

bool probe_spreadsheet(char *bytes, size_t length) {
    Problem problem = {0};
    ClassList list;
    bool accepted = class_list_parse(&list, bytes, length, &problem);
    for (int row = 0; accepted && row < list.count; row++) {
        const char *name = list.at[row].name;
        HOLDS(name[0] && name[0] != ' ' && !has_extension(name, " ") && !unicode_has_control(name));
        HOLDS(row == 0 || list.at[row].row->line > list.at[row - 1].row->line);
        int found = class_list_find_name(&list, (Claim){.name = name});
        HOLDS(found == row || found == LISTED_TWICE);
    }
    HOLDS(accepted || (problem.status == EXIT_USAGE && problem.message[0]));
    class_list_free(&list);
    return accepted;
}

/* A deadline is shown as it was understood. */
bool probe_deadline(char *bytes, size_t length) {
    bytes[strcspn(bytes, "\n")] = '\0';
    (void)length;
    double date = 0;
    double again = 0;
    bool accepted = date_parse(bytes, &date);
    if (accepted && date > 1e9 && date < 2e11)
        HOLDS(date_parse(date_text(date).text, &again) && again <= date && date - again < 1);
    return accepted;
}

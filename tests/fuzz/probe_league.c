/* What a league parses itself: a request's path, a spreadsheet, and a deadline. */
#include "referee/base/dates.h"
#include "referee/base/files.h"
#include "referee/base/unicode.h"
#include "referee/league/server/route.h"
#include "referee/league/spreadsheet.h"
#include "referee/league/store/upload_place.h"
#include "referee/intake/entry.h"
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
    if (route.kind == ROUTE_SITE) {
        char *path = format_string("/%s/", route.file);
        HOLDS(!strstr(path, "/../") && !strstr(path, "/.") && !starts_with(path, "//"));
        free(path);
    } else if (route.kind != ROUTE_NOWHERE) {
        HOLDS(strlen(route.token) == TOKEN_LENGTH && starts_with(bytes + strlen("/u/"), route.token));
    }
    if (route.kind == ROUTE_PRIVATE)
        check_upload_name(route.file);
    free(route.file);
    return route.kind == ROUTE_PRIVATE;
}

bool probe_spreadsheet(char *bytes, size_t length) {
    Problem problem = {0};
    Spreadsheet sheet;
    bool accepted = spreadsheet_parse(&sheet, bytes, length, (const char *[]){"name", "alias"}, &problem);
    for (int cell = 0; cell < 2 * sheet.count; cell++) {
        const char *text = sheet.rows[cell / 2].cells[cell % 2];
        HOLDS(unicode_valid_length(text, strlen(text)) == strlen(text));
        HOLDS(text[0] != ' ' && !has_extension(text, " ") && !strpbrk(text, "\t\n"));
        HOLDS(cell < 2 || sheet.rows[cell / 2].line > sheet.rows[cell / 2 - 1].line);
    }
    HOLDS(accepted || (problem.status == EXIT_USAGE && problem.message[0]));
    spreadsheet_free(&sheet);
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

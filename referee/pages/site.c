#include "referee/pages/site.h"

#include "referee/base/digest.h"
#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/pages/data.h"
#include "referee/pages/page.h"

/* A script that hands one part of the data to web/report/live.js. */
static bool write_part(const char *folder, const char *part, const Text *json, Problem *problem) {
    SCOPED_TEXT script = {0};
    SCOPED char *path = format_string("%s/%s.js", folder, part);
    text_printf(&script, "receive(\"%s\",\n%s);\n", part, json->at);
    return disk_save(path, &script, SAVE_PUBLIC, problem);
}

bool site_write(const char *folder, const Publication *publication, Problem *problem) {
    SCOPED_TEXT table = {0};
    SCOPED_TEXT detail = {0};
    SCOPED_TEXT stamp = {0};
    json_finish_line(&table, data_table(publication));
    json_finish_line(&detail, data_detail(publication));
    cJSON *digests = cJSON_CreateObject();
    json_adopt_text(digests, "table", digest_of(table.at));
    json_adopt_text(digests, "detail", digest_of(detail.at));
    json_finish_line(&stamp, digests);

    SCOPED_TEXT page = {0};
    SCOPED char *index = path_join(folder, "index.html");
    SCOPED char *data =
        format_string("{\"stamp\":%s,\"table\":%s,\"detail\":%s}", stamp.at, table.at, detail.at);
    page_write(&page, publication_title(publication), true, data);
    /* The stamp goes last, since it tells open pages that the rest is there. */
    return write_part(folder, "table", &table, problem) && write_part(folder, "detail", &detail, problem) &&
           disk_save(index, &page, SAVE_PUBLIC, problem) && write_part(folder, "stamp", &stamp, problem);
}

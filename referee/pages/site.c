#include "referee/pages/site.h"

#include "referee/base/digest.h"
#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/pages/data.h"
#include "referee/pages/page.h"

/* A script that hands one part of the data to web/report/live.js. */
static bool write_part(const char *folder, const char *part, const Text *json, Problem *problem) {
    Text script = {0};
    char *path = format_string("%s/%s.js", folder, part);
    text_printf(&script, "receive(\"%s\",\n%s);\n", part, json->at);
    bool ok = disk_save(path, &script, SAVE_PUBLIC, problem);
    free(path);
    text_free(&script);
    return ok;
}

bool site_write(const char *folder, const Publication *publication, Problem *problem) {
    Text table = {0};
    Text detail = {0};
    Text stamp = {0};
    json_finish_line(&table, data_table(publication));
    json_finish_line(&detail, data_detail(publication));
    cJSON *digests = cJSON_CreateObject();
    json_adopt_text(digests, "table", digest_of(table.at));
    json_adopt_text(digests, "detail", digest_of(detail.at));
    json_finish_line(&stamp, digests);

    Text page = {0};
    char *index = path_join(folder, "index.html");
    char *data = format_string("{\"stamp\":%s,\"table\":%s,\"detail\":%s}", stamp.at, table.at, detail.at);
    page_write(&page, publication_title(publication), true, data);
    /* The stamp goes last, since it tells open pages that the rest is there. */
    bool ok = write_part(folder, "table", &table, problem) &&
              write_part(folder, "detail", &detail, problem) &&
              disk_save(index, &page, SAVE_PUBLIC, problem) && write_part(folder, "stamp", &stamp, problem);
    free(index);
    free(data);
    text_free(&page);
    text_free(&stamp);
    text_free(&detail);
    text_free(&table);
    return ok;
}

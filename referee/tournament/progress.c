#include "referee/tournament/progress.h"

#include "referee/base/now.h"
#include "referee/base/terminal.h"
#include "referee/base/units.h"
#include "referee/standings/standings.h"

enum { LEADERS = 3 };

void progress_start(Progress *progress, int64_t games_at_start) {
    *progress = (Progress){terminal_is_live(stderr), now(), 0, games_at_start};
}

bool progress_is_due(Progress *progress) {
    if (!progress->is_live || now() - progress->shown_at < 100 * MILLISECOND)
        return false;
    progress->shown_at = now();
    return true;
}

double progress_rate(const Progress *progress, int64_t games) {
    return (double)(games - progress->games_at_start) / in_seconds(now() - progress->started + 1);
}

static double win_share(const Run *run, int bot) {
    return ratio((double)run->bots[bot].wins, run->bots[bot].games);
}

static void add_leaders(Text *line, const ResultSet *results) {
    const Run *run = &results->runs[0];
    int leaders[LEADERS];
    for (int place = 0; place < LEADERS; place++) {
        int best = -1;
        for (int bot = 0; bot < run->bot_count; bot++) {
            bool is_taken = run->bots[bot].games == 0;
            for (int above = 0; above < place; above++)
                is_taken |= leaders[above] == bot;
            if (!is_taken && (best < 0 || win_share(run, bot) > win_share(run, best)))
                best = bot;
        }
        if (best < 0)
            return;
        leaders[place] = best;
        text_printf(line, "%s%s %s", place ? ", " : " | ", result_set_header(results, 0)->field.at[best].name,
                    show_share(win_share(run, best)).text);
    }
}

void progress_show_run(const Progress *progress, const ResultSet *results, int64_t planned) {
    int64_t games = results->runs[0].games;
    double rate = progress_rate(progress, games);
    SCOPED_TEXT line = {0};
    text_printf(&line, "%s/%s games", grouped(games).text, grouped(planned).text);
    if (rate >= 10)
        text_printf(&line, ", %s/s", grouped((long long)rate).text);
    else if (rate > 0)
        text_printf(&line, ", %.2f/s", rate);
    if (rate > 0)
        text_printf(&line, ", %s left", show_duration((double)(planned - games) / rate).text);
    add_leaders(&line, results);
    terminal_show_status(line.at);
}

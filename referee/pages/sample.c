#include "referee/pages/sample.h"

static bool outdraws(const KeptGame *game, const KeptGame *other) {
    return !other || game->summary.lot > other->summary.lot;
}

void sample_offer(Sample *sample, KeptGame *game, const int merits[HIGHLIGHT_KINDS]) {
    for (Highlight kind = 0; kind < HIGHLIGHT_KINDS; kind++) {
        bool is_tied = merits[kind] > 0 && merits[kind] == sample->merits[kind];
        if (merits[kind] > sample->merits[kind] || (is_tied && outdraws(game, sample->highlights[kind]))) {
            kept_game_hold(&sample->highlights[kind], game);
            sample->merits[kind] = merits[kind];
        }
    }
    for (int place = MOST_DRAWN - 1; place >= 0 && outdraws(game, sample->drawn[place]); place--) {
        if (place + 1 < MOST_DRAWN)
            kept_game_hold(&sample->drawn[place + 1], sample->drawn[place]);
        kept_game_hold(&sample->drawn[place], game);
    }
}

void sample_free(Sample *sample) {
    for (Highlight kind = 0; kind < HIGHLIGHT_KINDS; kind++)
        kept_game_hold(&sample->highlights[kind], NULL);
    for (int place = 0; place < MOST_DRAWN; place++)
        kept_game_hold(&sample->drawn[place], NULL);
    *sample = (Sample){0};
}

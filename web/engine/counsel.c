/* What the champion makes of one position, and of a whole game. */
#include "engine/model/judge.h"
#include "engine/model/luck.h"
#include "engine/model/model.h"
#include "web/engine/walk.h"

/* A hint should come within a tenth of a second on a slow phone. */
enum { HINT_BUDGET = JUDGE_BUDGET / 8 };

static void add_advice(cJSON *object, const Advice *advice) {
    json_add_doubles(object, "wins", advice->win, advice->count);
    cJSON_AddNumberToObject(object, "best", advice->best);
}

ANSWERS(advise) {
    Walk walk = {0};
    Problem problem;
    if (!walk_entries(&walk, request, &problem))
        return refusal(&problem);
    Judgement judgement = {0};
    if (game_asks(&walk.replay.game) && !judge_position(&walk.replay.game, HINT_BUDGET, &judgement))
        host_abort("out of memory");
    cJSON *answer = cJSON_CreateObject();
    add_advice(answer, &judgement.advice);
    return answer;
}

typedef struct {
    const cJSON *judged;
    int budget;
    cJSON *curve, *decisions;
    LuckMeter meter;
} Reviewer;

static void judge_decision(const Walk *walk, int budget, cJSON *decision) {
    Advice advice;
    if (!judge_second_opinion(&walk->before, walk->step.value, budget, &advice))
        host_abort("out of memory");
    int played = 0;
    while (advice.move[played] != walk->step.value)
        played++;
    add_advice(decision, &advice);
    cJSON_AddNumberToObject(decision, "played", played);
    cJSON_AddNumberToObject(decision, "at", (double)(walk->replay.at - step_length(walk->step)));
    cJSON_AddNumberToObject(decision, "seat", walk->before.actor);
    cJSON_AddNumberToObject(decision, "round", walk->before.round);
}

static void review_step(Walk *walk) {
    Reviewer *reviewer = walk->context;
    if (walk->step.kind != STEP_END)
        luck_meter_add(&reviewer->meter, &walk->before, walk->step);
    if (walk->step.kind == STEP_MOVE &&
        cJSON_IsTrue(cJSON_GetArrayItem(reviewer->judged, walk->before.actor)))
        judge_decision(walk, reviewer->budget, json_add_entry(reviewer->decisions));
    double chances[MAX_SEATS];
    model_chances(&walk->replay.game, chances);
    cJSON *point = json_add_entry(reviewer->curve);
    cJSON_AddNumberToObject(point, "at", (double)walk->replay.at);
    cJSON_AddNumberToObject(point, "round", walk->replay.game.round);
    json_add_doubles(point, "chances", chances, walk->setup.seats);
}

ANSWERS(review) {
    cJSON *answer = cJSON_CreateObject();
    Reviewer reviewer = {.judged = json_field(request, "judged"),
                         .budget = cJSON_IsTrue(json_field(request, "isQuick")) ? 0 : HINT_BUDGET,
                         .curve = cJSON_AddArrayToObject(answer, "curve"),
                         .decisions = cJSON_AddArrayToObject(answer, "decisions")};
    Walk walk = {.on_events = review_step, .context = &reviewer};
    Problem problem;
    if (!walk_entries(&walk, request, &problem)) {
        cJSON_Delete(answer);
        return refusal(&problem);
    }
    json_add_doubles(answer, "luck", reviewer.meter.luck, walk.setup.seats);
    return answer;
}

#include "referee/check/checks.h"
#include "referee/check/exam.h"
#include "referee/narrate/position.h"

static void put_question(Exam *exam, const Question *question, int number) {
    const Game *game = &question->position;
    Asking asking = {.game = game, .envelope = question->envelope};
    bool answered = exam_greet(exam, &game->rules, game->seats);
    if (answered) {
        exam_ask(exam, &asking, 0);
        answered = exam_hear(exam, &asking, 1);
    }
    Text name = {0};
    text_printf(&name, "question %d (game %lld, round %d, seat %d)", number,
                (long long)question->envelope.game, game->round, game->actor);
    if (answered) {
        text_add(&name, ": ");
        describe_move(&name, game, asking.move);
    }
    cJSON *check = exam_record(exam, name.at, answered, NULL);
    cJSON_AddItemToObject(check, "move", json_from_move(game, answered ? asking.move : MOVE_NONE));
    text_free(&name);
}

int check_questions(const Field *field, const Settings *settings, const Questions *questions,
                    cJSON **verdict) {
    Exam exam;
    exam_open(&exam, field, settings, !verdict, verdict);
    for (int index = 0; index < questions->count; index++) {
        put_question(&exam, &questions->at[index], index + 1);
        bool cannot_start = !exam.bot.is_ready && exam.bot.questions_sent == 0;
        if (cannot_start)
            break;
    }
    if (exam.bot.capabilities.events)
        exam_note(&exam, "it asks for events, but got only the questions");
    return exam_close(&exam);
}

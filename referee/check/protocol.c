#include "referee/check/protocol.h"

#include "engine/game/edition.h"
#include "referee/base/memory.h"
#include "referee/base/now.h"
#include "referee/base/numbers.h"
#include "referee/base/units.h"
#include "referee/check/samples.h"
#include "referee/worker/driver.h"
#include "referee/worker/table.h"

enum { SAMPLES_A_KIND = 3, REPEATED = 24, LARGEST_BATCH = 8, WHOLE_GAMES = 2 };

typedef struct {
    Exam *exam;
    const SampleKind *kinds; /* The edition's. The first is an ordinary turn. */
    RuleSet chosen_rules;    /* The exam's own follow the questions. */
    Keys keys;
    int64_t next_game;
    Table tables[LARGEST_BATCH];
    Asking batch[LARGEST_BATCH];
    int64_t repeated_games[REPEATED];
    Move first_moves[REPEATED];
} Session;

/* Changes what is about to be sent. The question is the outbox's last line, from `offset` on. */
typedef void (*Twist)(Text *outbox, size_t offset);

static bool greet_for(Session *session, const SampleKind *kind) {
    Rules rules = sample_rules(kind);
    return exam_greet(session->exam, &rules, kind->seats);
}

static void tell_events(Session *session, Table *table) {
    LiveBot *bot = &session->exam->bot;
    if (bot->capabilities.events)
        table_tell_events(table, SAMPLED_BOT, bot->generation, bot_outbox(bot));
}

/* Asks `count` questions of a kind at once, each from a game of its own. `twist` may be NULL. */
static bool ask_samples(Session *session, const SampleKind *kind, int count, Twist twist) {
    Exam *exam = session->exam;
    if (!greet_for(session, kind))
        return false;
    for (int index = 0; index < count; index++) {
        Table *table = &session->tables[index];
        sample_find(table, kind, &session->keys, &session->next_game);
        tell_events(session, table);
        session->batch[index] = (Asking){
            .game = &table->play.game,
            .envelope = {.game = table->fixture.number,
                         .rand = keys_rand(&session->keys, table->fixture.deal, table->play.questions)}};
        exam_ask(exam, &session->batch[index], count - 1 - index);
    }
    if (twist)
        twist(bot_outbox(&exam->bot), session->batch[count - 1].offset);
    if (!exam_hear(exam, session->batch, count))
        return false;
    for (int index = 0; index < count; index++) {
        table_move(&session->tables[index], session->batch[index].move);
        sample_finish(&session->tables[index]);
        tell_events(session, &session->tables[index]);
    }
    process_send(&exam->bot.process);
    return true;
}

static bool ask_several(Session *session, const SampleKind *kind, Twist twist) {
    for (int sample = 0; sample < SAMPLES_A_KIND; sample++)
        if (!ask_samples(session, kind, 1, twist))
            return false;
    return true;
}

static const char *cure_for(const Exam *exam) {
    if (exam->bot.fault == FAULT_TIMEOUT)
        return "answer every question with one line, and flush the output after it";
    if (exam->bot.fault == FAULT_INVALID)
        return "print one JSON object on one line, repeat the question's id, and take the move from "
               "\"legal\"";
    return "mend the crash: save the question to a file, and `flip7 check BOT --ask FILE` repeats it";
}

static void add_unknown_fields(Text *outbox, size_t offset) {
    cJSON *question = json_parse(outbox->at + offset, outbox->length - offset, NULL);
    cJSON *objects[] = {question, json_field(question, "rules"), json_field(question, "deck"),
                        cJSON_GetArrayItem(json_field(question, "players"), 0)};
    for (int index = 0; index < COUNT_OF(objects); index++)
        cJSON_AddItemToObject(objects[index], "from_a_later_version",
                              cJSON_Parse("{\"list\":[1.5,null,true],\"text\":\"a \\\"b\\\" \\u00e9\"}"));
    text_end_at(outbox, outbox->at + offset);
    json_finish_line(outbox, question);
}

static void add_unknown_message(Text *outbox, size_t offset) {
    SCOPED char *question = copy_string(outbox->at + offset);
    text_end_at(outbox, outbox->at + offset);
    text_printf(outbox, "{\"type\":\"from_a_later_version\",\"text\":\"no answer is due\"}\n%s", question);
}

static bool ask_repeated(Session *session, int index) {
    if (ask_samples(session, &session->kinds[index % 4], 1, NULL))
        return true;
    exam_record(session->exam, "the same questions again", false, cure_for(session->exam));
    return false;
}

static bool ask_first_time(Session *session) {
    for (int index = 0; index < REPEATED; index++) {
        session->repeated_games[index] = session->next_game;
        if (!ask_repeated(session, index))
            return false;
        session->first_moves[index] = session->batch[0].move;
    }
    return true;
}

/* A new process answers, with a new seed if the bot takes one from the clock. The order is reversed, so that
 * a private random sequence cannot line up again. */
static void ask_second_time(Session *session) {
    int differing = 0;
    for (int index = REPEATED - 1; index >= 0; index--) {
        session->next_game = session->repeated_games[index];
        if (!ask_repeated(session, index))
            return;
        differing += session->first_moves[index] != session->batch[0].move;
    }
    exam_dismiss(session->exam);
    cJSON_AddBoolToObject(session->exam->report, "repeatable", differing == 0);
    cJSON_AddNumberToObject(session->exam->report, "repeated_questions", REPEATED);
    if (differing == 0)
        exam_note(session->exam,
                  "asked %d questions twice, it answered the same question the same way; a rarer difference "
                  "would show only in two runs with one --seed",
                  REPEATED);
    else
        exam_note(session->exam,
                  "it answered %d of %d questions differently when asked again, so a seeded run will not "
                  "repeat; take any randomness from the question's \"rand\"",
                  differing, REPEATED);
}

static void check_end_of_input(Session *session) {
    Exam *exam = session->exam;
    Process *process = &exam->bot.process;
    bool exited = greet_for(session, session->kinds);
    if (exited) {
        process_start_clock(process, 2 * SECOND);
        for (process_wind_down(process); !process->has_exited && !process->is_overdue;
             process_wind_down(process))
            worker_loop_wait(&exam->loop);
        exited = process->has_exited;
        text_clear(&exam->sent);
        text_clear(&exam->problem);
        text_add(&exam->problem, "it was still running 2 s after its input ended");
    }
    process_stop(process);
    exam->bot.is_ready = false;
    exam_record(exam, "end of input", exited, "exit when there is no more to read");
}

static bool next_fixture(void *context, Fixture *fixture) {
    Session *session = context;
    *fixture = (Fixture){.number = session->next_game, .deal = session->next_game};
    return session->next_game++ < WHOLE_GAMES && session->exam->problem.length == 0;
}

static void game_over(void *context, const Table *table) {
    Exam *exam = ((Session *)context)->exam;
    if (table->fault_count > 0 && exam->problem.length == 0) {
        exam->bot.fault = table->faults[0].kind;
        text_printf(&exam->problem, "%s: %s", fault_name(table->faults[0].kind), table->faults[0].detail);
    }
}

static void check_whole_games(Session *session, bool wants_events) {
    Exam *exam = session->exam;
    Driver driver;
    Rules rules = rules_default(session->chosen_rules);
    settings_set_rules(&exam->settings, &rules);
    session->next_game = 0;
    text_clear(&exam->problem);
    text_clear(&exam->sent);
    driver_open(
        &driver,
        &(DriverPlan){.loop = &exam->loop,
                      .field = exam->field,
                      .settings = &exam->settings,
                      .keys = &session->keys,
                      .hooks = {.next_fixture = next_fixture, .game_over = game_over, .context = session},
                      .most_open = WHOLE_GAMES});
    driver_play(&driver);
    driver_close(&driver);
    exam_record(exam, wants_events ? "whole games with events, in every seat" : "whole games, in every seat",
                exam->problem.length == 0,
                "one process may hold several seats of a game; --transcript logs every line both ways");
}

static void check_all(Session *session) {
    Exam *exam = session->exam;
    Capabilities capabilities = exam->bot.capabilities;
    for (const SampleKind *kind = session->kinds; kind->name; kind++) {
        bool passed = ask_several(session, kind, NULL);
        exam_record(exam, kind->name, passed, cure_for(exam));
        if (!passed && kind == session->kinds)
            return;
    }
    exam_record(exam, "unknown fields", ask_several(session, session->kinds, add_unknown_fields),
                "ignore fields that you do not know");
    exam_record(exam, "unknown message types", ask_several(session, session->kinds, add_unknown_message),
                "answer only \"hello\", \"turn\" and \"target\", and ignore every other type");
    if (capabilities.games > 1)
        exam_record(
            exam, "a batch of questions",
            ask_samples(session, session->kinds, (int)least_of(capabilities.games, LARGEST_BATCH), NULL),
            "answer each question of a batch, in the order asked, and flush once \"more\" is 0");
    bool was_asked = exam->failed == 0 && ask_first_time(session);
    check_end_of_input(session);
    if (was_asked)
        ask_second_time(session);
    if (exam->failed == 0)
        check_whole_games(session, capabilities.events);
}

bool check_protocol(Exam *exam) {
    SCOPED Session *session = allocate(1, sizeof *session);
    session->exam = exam;
    session->chosen_rules = exam->settings.rules;
    session->kinds = RULE_SETS[exam->settings.rules].edition->samples;
    keys_from_seed(&session->keys, "check");
    int64_t started = now();
    bool greeted = greet_for(session, session->kinds);
    bool can_start = greeted || exam->bot.fault != FAULT_CRASH;
    SCOPED_TEXT name = {0};
    text_add(&name, "greeting");
    if (greeted)
        text_printf(&name, ": ready in %s, for %d game%s at once%s",
                    show_duration(in_seconds(now() - started)).text, exam->bot.capabilities.games,
                    plural(exam->bot.capabilities.games),
                    exam->bot.capabilities.events ? ", with events" : "");
    exam_record(exam, name.at, greeted,
                "answer \"hello\" with the line {\"type\":\"ready\"}, and flush the output");
    if (greeted)
        check_all(session);
    for (int index = 0; index < LARGEST_BATCH; index++)
        table_free(&session->tables[index]);
    return can_start;
}

/* A bot that fails at random, in every way. Usage: chaos GAMES_AT_ONCE [events]
 * Before each misdeed it adds a line to the file `misdeeds`: its name, and the fault that is due for it. */
#include "engine/game/question.h"
#include "engine/game/rng.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { QUESTIONS_A_MISDEED = 3000, STARTS_A_FAILURE = 20 };

typedef struct {
    const char *name, *fault;
    void (*commit)(const char *answer);
} Misdeed;

static void hang(const char *answer) {
    (void)answer;
    for (;;)
        pause();
}

static void spin(const char *answer) {
    for (volatile char byte = 0;; byte = answer[0])
        (void)byte;
}

static void send_half(const char *answer) {
    printf("%.8s", answer);
    fflush(stdout);
    hang(answer);
}

static void flood_lines(const char *answer) {
    while (puts(answer + 1) >= 0)
        continue;
}

static void flood_one_line(const char *answer) {
    while (fputs(answer, stdout) >= 0)
        continue;
}

static void quit(const char *answer) {
    (void)answer;
    _exit(3);
}

static void die(const char *answer) {
    (void)answer;
    abort();
}

static void get_killed(const char *answer) {
    (void)answer;
    raise(SIGKILL);
}

static void close_output(const char *answer) {
    close(STDOUT_FILENO);
    hang(answer);
}

static void leave_orphan(const char *answer) {
    if (fork() != 0)
        quit(answer);
    setsid();
    hang(answer);
}

static void send_junk(const char *answer) {
    printf("%s\xff\x1b\n", answer);
}

static void send_wrong_id(const char *answer) {
    printf("{\"id\":0,%s\n", strchr(answer, ',') + 1);
}

static void send_illegal(const char *answer) {
    printf("%.*s,\"move\":1.5}\n", (int)strcspn(answer, ","), answer);
}

static void chatter(const char *answer) {
    fprintf(stderr, "%*s\n", 1 << 18, "noise");
    printf("thinking\n\n{\"type\":\"info\"}\n\xef\xbb\xbf%s\r\n", answer);
}

static void answer_and_leave(const char *answer) {
    puts(answer);
    fflush(stdout);
    _exit(0);
}

static const Misdeed MISDEEDS[] = {
    {"hang", "timeout", hang},
    {"spin", "timeout", spin},
    {"half a line", "timeout", send_half},
    {"endless lines", "timeout", flood_lines},
    {"an endless line", "invalid", flood_one_line},
    {"junk", "invalid", send_junk},
    {"a wrong id", "invalid", send_wrong_id},
    {"an illegal move", "invalid", send_illegal},
    {"exit", "crash", quit},
    {"abort", "crash", die},
    {"SIGKILL", "crash", get_killed},
    {"closed output", "crash", close_output},
    {"an orphan", "crash", leave_orphan},
    {"chatter", "none", chatter},
    {"leaving", "none", answer_and_leave},
};

static void commit(const Misdeed *misdeed, const char *answer) {
    FILE *list = fopen("misdeeds", "a");
    if (!list)
        abort();
    fprintf(list, "%s:%s\n", misdeed->name, misdeed->fault);
    fclose(list);
    fflush(stdout);
    misdeed->commit(answer);
    fflush(stdout);
    /* It is about to be killed, and must not add a second misdeed to the list meanwhile. */
    if (strcmp(misdeed->fault, "none") != 0)
        hang(answer);
}

static void respond(const Question *question, Rng *rng) {
    Move legal[MAX_LEGAL];
    Move move = legal[rng_below(rng, (uint32_t)game_legal(&question->position, legal))];
    char seat[12];
    char answer[64];
    snprintf(seat, sizeof seat, "%d", move);
    const char *word = move == MOVE_HIT ? "\"hit\"" : move == MOVE_STAY ? "\"stay\"" : seat;
    snprintf(answer, sizeof answer, "{\"id\":%lld,\"move\":%s}", (long long)question->envelope.id, word);
    const Misdeed *misdeed = &MISDEEDS[rng_below(rng, sizeof MISDEEDS / sizeof *MISDEEDS)];
    /* Whether it is a fault to leave in a batch depends on how much of it has been read. */
    bool is_unclear = misdeed->commit == answer_and_leave && question->envelope.more > 0;
    if (rng_below(rng, QUESTIONS_A_MISDEED) == 0 && !is_unclear)
        commit(misdeed, answer);
    else
        puts(answer);
    if (question->envelope.more == 0)
        fflush(stdout);
}

int main(int argc, char **argv) {
    Rng rng = {(uint64_t)time(NULL) << 32 | (uint64_t)getpid()};
    static char line[WIRE_LINE_SIZE];
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(SIGTERM, SIG_IGN);
    /* A failure at the very first start would stop the run before any game. */
    if (access("playing", F_OK) == 0 && rng_below(&rng, STARTS_A_FAILURE) == 0)
        commit(&(Misdeed){"a failed start", "crash", quit}, "");
    printf("{\"type\":\"ready\",\"games\":%s,\"events\":%s}\n", argc > 1 ? argv[1] : "1",
           argc > 2 ? "true" : "false");
    fflush(stdout);
    for (Question question; fgets(line, sizeof line, stdin);)
        if (question_scan(line, strlen(line) - 1, &question))
            respond(&question, &rng);
    return 0;
}

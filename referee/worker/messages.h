/* All that the referee and a worker say to each other.
 *
 * Orders go down one pipe as bytes, since both ends are the same program. A worker asks for as many fixtures
 * as it expects to play in the next moments, so its orders come in batches and well ahead. Reports come back
 * up another pipe as lines. */
#ifndef FLIP7_WORKER_MESSAGES_H
#define FLIP7_WORKER_MESSAGES_H

#include "referee/roster/bot.h"
#include "referee/tournament/schedule/scheduler.h"

typedef enum {
    MESSAGE_PLAY,
    MESSAGE_JOIN,
    MESSAGE_LEAVE,
    MESSAGE_WAIT, /* There are no more fixtures for now, so play those that are open. */
    MESSAGE_END,  /* There will be no more. */
} MessageKind;

/* A report is a line that starts with one of these. */
enum {
    REPORT_BROKEN = 'B',     /* The bot's index, a space, and the cause as a JSON string. */
    REPORT_GREETED = 'R',    /* The memory in KiB that its share of the bots holds. */
    REPORT_WANT = 'W',       /* How many more fixtures it would like. */
    REPORT_DEBUG = 'N',      /* The index of a bot that printed debug lines on its output. */
    REPORT_GAME = 'G',       /* A line of the results file. */
    REPORT_CRASH_GAME = 'C', /* The same, for a game with a crash in it. */
    REPORT_DONE = 'D',
};

/* A message as read. It points into the bytes that it came from. */
typedef struct {
    MessageKind kind;
    int bot;
    const char *body;
    size_t length;
} Message;

void message_write_play(Text *out, const Fixture *fixture);
void message_write_join(Text *out, int bot, const Bot *roster_bot);

/* The kinds that have no body. */
void message_write(Text *out, MessageKind kind, int bot);

/* Reads the message at `*at`, and moves past it; false if it has not all come. */
bool message_read(const Text *in, size_t *at, Message *message);

/* The fixture's prefix points into the message. */
void message_fixture(const Message *message, Fixture *fixture);

/* Fills a zeroed bot with what it takes to start the bot: its name, its log and its launch. */
void message_bot(const Message *message, Bot *roster_bot);

#endif

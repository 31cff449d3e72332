#include "referee/worker/messages.h"

#include "referee/base/memory.h"

typedef struct {
    MessageKind kind;
    int bot;
    size_t length;
} Head;

static void add_head(Text *out, MessageKind kind, int bot, size_t length) {
    Head head = {kind, bot, length};
    text_add_bytes(out, (const char *)&head, sizeof head);
}

void message_write(Text *out, MessageKind kind, int bot) {
    add_head(out, kind, bot, 0);
}

void message_write_play(Text *out, const Fixture *fixture) {
    add_head(out, MESSAGE_PLAY, 0, sizeof *fixture + fixture->prefix_length);
    text_add_bytes(out, (const char *)fixture, sizeof *fixture);
    text_add_bytes(out, fixture->prefix, fixture->prefix_length);
}

void message_fixture(const Message *message, Fixture *fixture) {
    memcpy(fixture, message->body, sizeof *fixture);
    fixture->prefix = message->body + sizeof *fixture;
}

static void add_string(Text *out, const char *string) {
    text_add(out, string ? string : "");
    text_add_char(out, '\0');
}

/* NULL for an empty one. */
static char *take_string(const char **at) {
    const char *string = *at;
    *at += strlen(string) + 1;
    return string[0] ? copy_string(string) : NULL;
}

static void add_words(Text *out, const Words *words) {
    for (int index = 0; index < words->count; index++)
        add_string(out, words->at[index]);
}

/* `words` still has the sender's count, and a pointer that means nothing here. */
static void take_words(const char **at, Words *words) {
    int count = words->count;
    for (*words = (Words){0}; words->count < count; *at += strlen(*at) + 1)
        words_add(words, *at);
}

static void add_launch(Text *out, const Launch *launch) {
    text_add_bytes(out, (const char *)launch, sizeof *launch);
    add_words(out, &launch->argv);
    add_words(out, &launch->env);
    add_string(out, launch->dir);
    add_string(out, launch->mirror);
    text_add_bytes(out, text_string(&launch->extra_input), launch->extra_input.length);
}

static void take_launch(const char **at, Launch *launch) {
    memcpy(launch, *at, sizeof *launch);
    *at += sizeof *launch;
    take_words(at, &launch->argv);
    take_words(at, &launch->env);
    launch->dir = take_string(at);
    launch->mirror = take_string(at);
    size_t length = launch->extra_input.length;
    launch->extra_input = (Text){0};
    text_add_bytes(&launch->extra_input, *at, length);
    *at += length;
}

void message_write_join(Text *out, int bot, const Bot *roster_bot) {
    SCOPED_TEXT body = {0};
    text_add_bytes(&body, (const char *)&roster_bot->clocks, sizeof roster_bot->clocks);
    add_launch(&body, &roster_bot->launch);
    add_string(&body, roster_bot->name);
    add_string(&body, roster_bot->log);
    add_head(out, MESSAGE_JOIN, bot, body.length);
    text_add_bytes(out, body.at, body.length);
}

void message_bot(const Message *message, Bot *roster_bot) {
    memcpy(&roster_bot->clocks, message->body, sizeof roster_bot->clocks);
    const char *at = message->body + sizeof roster_bot->clocks;
    take_launch(&at, &roster_bot->launch);
    roster_bot->name = take_string(&at);
    roster_bot->log = take_string(&at);
}

bool message_read(const Text *in, size_t *at, Message *message) {
    Head head;
    if (in->length - *at < sizeof head)
        return false;
    memcpy(&head, in->at + *at, sizeof head);
    if (in->length - *at - sizeof head < head.length)
        return false;
    *message = (Message){head.kind, head.bot, in->at + *at + sizeof head, head.length};
    *at += sizeof head + head.length;
    return true;
}

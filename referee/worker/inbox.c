#include "referee/worker/inbox.h"

#include "referee/base/now.h"
#include "referee/base/numbers.h"

#define PERIOD (100 * MILLISECOND)
enum { LEAST_RESERVE = 2, MOST_RESERVE = 1024, BYTES_KEPT = 1 << 16 };

static void note_fixture(Inbox *inbox) {
    int64_t period = now() / PERIOD;
    if (period != inbox->period) {
        inbox->recent[1] = period == inbox->period + 1 ? inbox->recent[0] : 0;
        inbox->recent[0] = 0;
        inbox->period = period;
    }
    inbox->recent[0]++;
    inbox->reserve--;
}

bool inbox_take(Inbox *inbox, Message *message) {
    Text *bytes = &inbox->loop->inbox;
    if (inbox->taken >= BYTES_KEPT) {
        text_drop_front(bytes, inbox->taken);
        inbox->taken = 0;
    }
    if (!message_read(bytes, &inbox->taken, message))
        return false;
    if (message->kind == MESSAGE_PLAY)
        note_fixture(inbox);
    return true;
}

bool inbox_has_message(const Inbox *inbox) {
    Message message;
    size_t at = inbox->taken;
    return message_read(&inbox->loop->inbox, &at, &message);
}

int inbox_request(Inbox *inbox) {
    int wanted = (int)least_of(LEAST_RESERVE + inbox->recent[0] + inbox->recent[1], MOST_RESERVE);
    if (inbox->reserve > wanted / 2)
        return 0;
    int more = wanted - inbox->reserve;
    inbox->reserve = wanted;
    return more;
}

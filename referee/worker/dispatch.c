#include "referee/worker/dispatch.h"

#include <errno.h>
#include <unistd.h>

static bool has_room(const Dispatch *dispatch, const Outbox *outbox) {
    return outbox->wanted > 0 && outbox->in_hand < dispatch->fair_share;
}

static Outbox *least_busy(const Dispatch *dispatch) {
    Outbox *least = NULL;
    for (Outbox *outbox = dispatch->outboxes; outbox < dispatch->outboxes + dispatch->count; outbox++)
        if (has_room(dispatch, outbox) && (!least || outbox->in_hand < least->in_hand))
            least = outbox;
    return least;
}

static void give_fixture(Outbox *outbox, const Fixture *fixture) {
    message_write_play(&outbox->unsent, fixture);
    outbox->wanted--;
    outbox->in_hand++;
    outbox->is_waiting = false;
}

static void tell_all(Dispatch *dispatch, MessageKind kind, int bot, const Bot *joining) {
    for (Outbox *outbox = dispatch->outboxes; outbox < dispatch->outboxes + dispatch->count; outbox++)
        if (kind == MESSAGE_JOIN)
            message_write_join(&outbox->unsent, bot, joining);
        else
            message_write(&outbox->unsent, kind, bot);
}

static void take_orders(Dispatch *dispatch, OrderSource source, void *context) {
    for (Outbox *outbox; !dispatch->has_ended && (outbox = least_busy(dispatch));) {
        Order order;
        const Bot *joining = NULL;
        SchedulerAnswer answer = source(context, &order, &joining);
        if (answer == SCHEDULER_WAIT)
            return;
        dispatch->has_ended = answer == SCHEDULER_DONE;
        if (dispatch->has_ended)
            tell_all(dispatch, MESSAGE_END, 0, NULL);
        else if (order.kind == ORDER_PLAY)
            give_fixture(outbox, &order.fixture);
        else
            tell_all(dispatch, order.kind == ORDER_JOIN ? MESSAGE_JOIN : MESSAGE_LEAVE, order.bot, joining);
    }
}

static void send_some(Outbox *outbox) {
    ssize_t written = write(outbox->descriptor, outbox->unsent.at, outbox->unsent.length);
    if (written > 0)
        text_drop_front(&outbox->unsent, (size_t)written);
    else if (errno != EAGAIN && errno != EINTR)
        text_clear(&outbox->unsent); /* The worker is gone, as its reports will show. */
}

void dispatch_orders(Dispatch *dispatch, OrderSource source, void *context) {
    take_orders(dispatch, source, context);
    for (Outbox *outbox = dispatch->outboxes; outbox < dispatch->outboxes + dispatch->count; outbox++) {
        if (outbox->wanted > 0 && !outbox->is_waiting && !dispatch->has_ended) {
            message_write(&outbox->unsent, MESSAGE_WAIT, 0);
            outbox->is_waiting = true;
        }
        if (outbox->unsent.length > 0)
            send_some(outbox);
    }
}

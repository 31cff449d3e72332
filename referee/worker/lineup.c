#include "referee/worker/lineup.h"

#include "referee/base/memory.h"
#include "referee/base/now.h"

static void free_own_bot(Bot *roster_bot) {
    if (roster_bot)
        bot_free(roster_bot);
    free(roster_bot);
}

static void remove_bot(Lineup *lineup, int index) {
    BotQueue *queue = lineup->at[index];
    if (!queue)
        return;
    live_bot_free(&queue->bot);
    free(queue->batch_fault.detail);
    free_own_bot(queue->own_bot);
    free(queue);
    lineup->at[index] = NULL;
}

static void forget_leaving(Lineup *lineup, int index) {
    for (int place = lineup->leaving_count - 1; place >= 0; place--)
        if (lineup->leaving[place] == index)
            lineup->leaving[place] = lineup->leaving[--lineup->leaving_count];
}

void lineup_join(Lineup *lineup, int index, LiveBot bot, Bot *own_bot) {
    if (index == lineup->count) {
        lineup->at = grow_array(lineup->at, (size_t)lineup->count, sizeof(BotQueue *));
        lineup->at[lineup->count++] = NULL;
    }
    forget_leaving(lineup, index);
    if (lineup->at[index] && !lineup->at[index]->exit_due) {
        free_own_bot(own_bot);
        return;
    }
    remove_bot(lineup, index);
    lineup->at[index] = allocate(1, sizeof(BotQueue));
    *lineup->at[index] = (BotQueue){.index = index, .bot = bot, .own_bot = own_bot};
}

void lineup_leave(Lineup *lineup, int index) {
    forget_leaving(lineup, index);
    if (lineup->at[index])
        APPEND(lineup->leaving, lineup->leaving_count, index);
}

static bool has_gone(BotQueue *queue) {
    Process *process = &queue->bot.process;
    if (queue->booked > 0 || queue->is_in_line)
        return false;
    if (!process->is_running || process->has_exited)
        return true;
    if (!queue->exit_due)
        queue->exit_due = now() + EXIT_TIME;
    process_wind_down(process);
    return now() > queue->exit_due;
}

void lineup_see_off(Lineup *lineup) {
    for (int place = lineup->leaving_count - 1; place >= 0; place--) {
        int index = lineup->leaving[place];
        if (has_gone(lineup->at[index])) {
            remove_bot(lineup, index);
            lineup->leaving[place] = lineup->leaving[--lineup->leaving_count];
        }
    }
}

void lineup_free(Lineup *lineup) {
    for (int index = 0; index < lineup->count; index++)
        remove_bot(lineup, index);
    free(lineup->at);
    free(lineup->leaving);
    *lineup = (Lineup){0};
}

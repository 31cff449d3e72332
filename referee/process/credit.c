#include "referee/process/credit.h"

#include "referee/base/numbers.h"

int64_t credit_for_waiting(const Stint *threads, int count, int64_t referee_waited, int64_t stretch,
                           int processors) {
    int64_t ran = 0;
    int64_t longest = 0;
    for (int index = 0; index < count; index++) {
        ran += threads[index].ran;
        longest = most_of(longest, threads[index].ran);
    }
    /* A wait counts only beyond the time for which the bot's other threads could have caused it. */
    int64_t credit = most_of(0, referee_waited - ran / processors);
    for (int index = 0; index < count; index++)
        credit += most_of(0, threads[index].waited - (ran - threads[index].ran) / processors);
    /* Threads wait side by side, and time spent running is always charged. */
    int64_t running = most_of(longest, ran / processors);
    return most_of(0, least_of(credit, stretch - running));
}

/* The baseline: round trips a second over a bare pair of pipes, 750 bytes out and 24 back. */
#include "referee/base/now.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OUT_BYTES = 750, BACK_BYTES = 24, TRIPS = 200000 };

int main(void) {
    static char bytes[OUT_BYTES];
    int out[2], back[2];
    if (pipe(out) != 0 || pipe(back) != 0)
        return 1;
    if (fork() == 0) {
        close(out[1]);
        while (read(out[0], bytes, OUT_BYTES) > 0 && write(back[1], bytes, BACK_BYTES) > 0)
            continue;
        return 0;
    }
    close(back[1]);
    int64_t started = now();
    for (int trip = 0; trip < TRIPS; trip++)
        if (write(out[1], bytes, OUT_BYTES) != OUT_BYTES || read(back[0], bytes, BACK_BYTES) != BACK_BYTES)
            return 1;
    printf("%.0f\n", TRIPS / in_seconds(now() - started));
    close(out[1]);
    wait(NULL);
    return 0;
}

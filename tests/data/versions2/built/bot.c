#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifndef LIMIT
#define LIMIT 3
#endif
int main(void) {
    static char line[65536];
    while (fgets(line, sizeof line, stdin)) {
        char *legal = strstr(line, "\"legal\":[");
        int id = legal ? atoi(strstr(line, "\"id\":") + 5) : 0;
        if (!legal)
            puts("{\"type\":\"ready\"}");
        else if (legal[9] == '"')
            printf("{\"id\":%d,\"move\":\"%s\"}\n", id, id % LIMIT ? "hit" : "stay");
        else
            printf("{\"id\":%d,\"move\":%d}\n", id, atoi(legal + 9));
        fflush(stdout);
    }
}

"""Small bots for the tests of submissions and versions."""

QUICK = ["--games", 4, "--target", 60, "-j1", "--move-ms", 60000, "--startup-ms", 60000]

# It needs a LIMIT.
PYTHON_BOT = """\
import json, sys
for line in sys.stdin:
    ask = json.loads(line)
    if ask["type"] == "hello":
        print(json.dumps({"type": "ready"}), flush=True)
    elif "legal" in ask:
        stays = ask["type"] == "turn" and ask["players"][ask["you"]]["points"] >= LIMIT
        move = ask["legal"][0] if stays or ask["type"] == "target" else "hit"
        print(json.dumps({"id": ask["id"], "move": move}), flush=True)
"""

C_BOT = r"""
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
"""


def entry(flip7, bot, *options):
    """Plays the bot, which must not fault, and returns what the results say of it."""
    return flip7.lines(flip7.json("run", bot, "random", *QUICK, "--strict", *options)["results"])[0]["bots"][
        0
    ]


def version(flip7, bot):
    return entry(flip7, bot)["version"]

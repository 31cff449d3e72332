/* Every command, in the order that --help lists them. Include it with COMMAND(name) defined. */
COMMAND(RUN_COMMAND)

COMMAND(STANDINGS_COMMAND)

COMMAND(REPLAY_COMMAND)

COMMAND(BOTS_COMMAND)

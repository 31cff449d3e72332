/* Confining a program with bubblewrap: no network, no other processes, a small private /tmp and
 * /dev/shm, and of the files only the system's, the toolchains' and those it is given. */
#ifndef FLIP7_SANDBOX_SANDBOX_H
#define FLIP7_SANDBOX_SANDBOX_H

#include "referee/process/child.h"
#include "referee/sandbox/toolchains.h"

typedef struct {
    char *bubblewrap, *prlimit;
    Words system; /* The system's folders, which every program sees, */
    Words shared; /* as it does the toolchains and these. */
    Toolchains toolchains;
    bool bounds_scratch;     /* Sets the size of /tmp and /dev/shm. Needs bubblewrap 0.7, and no setuid. */
    bool forbids_namespaces; /* In which a bot could mount a larger /tmp. Needs bubblewrap 0.8. */
} Sandbox;

/* Fails, with the reason, where no sandbox can be had. Call sandbox_close either way. */
bool sandbox_open(Sandbox *sandbox, const Words *shared, Problem *problem);
void sandbox_close(Sandbox *sandbox);

/* The path that every program can read and that holds the real path `path`; or NULL. */
const char *sandbox_exposes(const Sandbox *sandbox, const char *path);

/* Rewrites a launch to run inside, with nothing in its environment but launch->env and a few basics.
 * It can read `own` too, and write there if `may_write`: pairs of a path, and where that appears inside. */
void sandbox_wrap(const Sandbox *sandbox, Launch *launch, const Words *own, bool may_write);

#endif

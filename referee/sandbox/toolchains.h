/* Interpreters and compilers that are installed outside the system's folders, as by pyenv, nvm or rustup.
 * The sandbox must show them, but not the home folder around them. Only the referee's own PATH is
 * consulted, so a bot cannot name a place into view. */
#ifndef FLIP7_SANDBOX_TOOLCHAINS_H
#define FLIP7_SANDBOX_TOOLCHAINS_H

#include "referee/base/words.h"

typedef struct {
    Words paths;    /* To show. */
    Words folders;  /* To put on PATH. */
    Words shims;    /* The tools as found on PATH, */
    Words programs; /* and the real program behind each. */
} Toolchains;

/* `system` lists the folders that are shown anyway. */
void toolchains_find(Toolchains *toolchains, const Words *system);
void toolchains_free(Toolchains *toolchains);

/* What to run in place of `program`, if that is a tool's shim or lies beside one, as cargo does beside
 * rustc; else a copy of it. The caller frees it. */
char *toolchains_real_program(const Toolchains *toolchains, const char *program);

#endif

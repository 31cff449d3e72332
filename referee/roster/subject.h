/* All that decides which files a bot is made of. Variants that differ only in other words have one subject.
 */
#ifndef FLIP7_ROSTER_SUBJECT_H
#define FLIP7_ROSTER_SUBJECT_H

#include "referee/base/words.h"

/* Owns all that it points to. */
typedef struct {
    char *dir;   /* Where it runs. */
    char *root;  /* Its own folder, or that of its main file. */
    Words named; /* The real paths of the files that a lone command names. */
    Words command, build, env, files;
    bool is_folder, is_private;
    bool may_write; /* False in the sandbox. */
} Subject;

/* Sixteen hex digits, the same in every process. The caller frees it. */
char *subject_key(const Subject *subject);
void subject_free(Subject *subject);

#endif

#include "referee/roster/subject.h"

#include "referee/base/digest.h"
#include "referee/roster/reach.h"

#include <stdlib.h>

char *subject_key(const Subject *subject) {
    Digest digest;
    digest_start(&digest);
    digest_add(&digest, subject->dir);
    digest_add_number(&digest, subject->is_folder);
    if (subject->is_folder) {
        for (int index = 0; index < subject->command.count; index++)
            digest_add(&digest, subject->command.at[index]);
    } else {
        Reach reach = {0};
        reach_start(&reach, subject->dir, subject->root, &subject->env);
        reach_add_command(&reach, &subject->command);
        words_extend(&reach.paths, &subject->named, 0);
        for (int index = 0; index < reach.paths.count; index++)
            digest_add(&digest, reach.paths.at[index]);
        reach_free(&reach);
    }
    return digest_finish(&digest);
}

void subject_free(Subject *subject) {
    free(subject->dir);
    free(subject->root);
    words_free(&subject->named);
    words_free(&subject->command);
    words_free(&subject->build);
    words_free(&subject->env);
    words_free(&subject->files);
    *subject = (Subject){0};
}

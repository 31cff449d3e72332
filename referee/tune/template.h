/* A bot's command with {NAME} where a parameter's value goes. {{NAME}} is a plain {NAME}, and a shell's
 * ${NAME} and all other braces are left as they are. */
#ifndef FLIP7_TUNE_TEMPLATE_H
#define FLIP7_TUNE_TEMPLATE_H

#include "referee/tune/parameters.h"

/* Refuses a {NAME} that is no parameter, and a parameter that has no {NAME}. */
bool template_check(const char *command, const Parameters *parameters, Problem *problem);

/* The command must have passed that check. The caller frees the result. */
char *template_fill(const char *command, const Parameters *parameters, const double *values);

#endif

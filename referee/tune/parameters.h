/* Reading --param and --start. */
#ifndef FLIP7_TUNE_PARAMETERS_H
#define FLIP7_TUNE_PARAMETERS_H

#include "referee/base/words.h"
#include "referee/tune/search/parameter.h"

/* `ranges` are NAME=LOW:HIGH[:int][:log], and `starts` NAME=VALUE. */
bool parameters_read(Parameters *parameters, const Words *ranges, const Words *starts, Problem *problem);

/* The index of the parameter whose name is these bytes, or -1. */
int parameters_find(const Parameters *parameters, const char *name, size_t length);

/* How many bytes at the start of the text could be a parameter's name. */
size_t parameter_name_length(const char *text);

bool parameters_equal(const Parameters *one, const Parameters *other);

/* Appends NAME=VALUE for each parameter, with `separator` between. */
void parameters_describe(Text *out, const Parameters *parameters, const Setting *setting,
                         const char *separator);

#endif

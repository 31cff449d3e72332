#include "referee/process/environment.h"

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it.

static void add_defaults(Words *env, int64_t memory_mb) {
    words_add(env, "PYTHONUNBUFFERED=1");
    words_add(env, "PYTHONHASHSEED=0");
    /* Java sizes its heap by the machine, and would outgrow the limit. These two only inform its defaults,
     * so that no heap size or collector that the bot chooses can clash with them. */
    if (memory_mb)
        words_adopt(env, format_string("JAVA_TOOL_OPTIONS=-XX:MaxRAM=%lldm -XX:MaxRAMPercentage=50.0",
                                       (long long)memory_mb));
}

void environment_set(Launch *launch, const Words *own, bool inherits) {
    add_defaults(&launch->env, launch->memory_mb);
    for (char **variable = environ; inherits && *variable; variable++)
        if (strchr(*variable, '=') && !starts_with(*variable, "PWD="))
            words_set_variable(&launch->env, *variable);
    for (int index = 0; index < own->count; index++)
        words_set_variable(&launch->env, own->at[index]);
}

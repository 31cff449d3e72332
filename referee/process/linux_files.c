#include "referee/process/linux_files.h"

#include "referee/base/memory.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { PATH_SIZE = 4200 };

char *linux_read(char contents[SMALL_FILE], const char *format, ...) {
    char path[PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path, sizeof path, format, arguments);
    va_end(arguments);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t count = descriptor < 0 ? 0 : read(descriptor, contents, SMALL_FILE - 1);
    contents[count > 0 ? count : 0] = '\0';
    if (descriptor >= 0)
        close(descriptor);
    return contents;
}

int64_t linux_number_after(const char *text, const char *label) {
    const char *found = strstr(text, label);
    return found ? strtoll(found + strlen(label), NULL, 10) : 0;
}

Pids linux_numbered_entries(const char *folder) {
    Pids found = {0};
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        if (entry->d_name[0] >= '0' && entry->d_name[0] <= '9')
            APPEND(found.at, found.count, (pid_t)strtol(entry->d_name, NULL, 10));
    if (listing)
        closedir(listing);
    return found;
}

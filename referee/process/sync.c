#include "referee/process/sync.h"

#include "referee/process/platform.h"

#include <fcntl.h>
#include <unistd.h>

void sync_path(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor >= 0) {
        platform_sync(descriptor);
        close(descriptor);
    }
}

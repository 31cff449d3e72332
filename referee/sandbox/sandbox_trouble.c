#include "referee/sandbox/sandbox_trouble.h"

#include "referee/base/files.h"
#include "referee/process/platform.h"

#include <stdlib.h>

#define APPARMOR_SETTING "apparmor_restrict_unprivileged_userns"

/* AppArmor lets the namespace be made, and then refuses the first thing that is done in it. */
static bool looks_like_apparmor(const char *said) {
    return strstr(said, "RTM_NEWADDR") || strstr(said, "setting up uid map");
}

static void explain_apparmor(Text *out, const char *bubblewrap) {
    char *real = path_real(bubblewrap);
    text_printf(out,
                "The likely cause is AppArmor, which denies user namespaces on Ubuntu 24.04 and on GitHub's "
                "runners. To allow them to bubblewrap alone, put this line in /etc/apparmor.d/flip7-bwrap:\n"
                "    abi <abi/4.0>, profile flip7-bwrap \"%s\" flags=(unconfined) { userns, }\n"
                "and run `sudo apparmor_parser -r /etc/apparmor.d/flip7-bwrap`. On a machine that is thrown "
                "away afterwards, this is enough:\n"
                "    sudo sysctl -w kernel." APPARMOR_SETTING "=0",
                real);
    free(real);
}

void sandbox_explain_trouble(Text *out, const char *bubblewrap, const char *said) {
    if (platform_setting("user/max_user_namespaces") == 0)
        text_add(out, "User namespaces are turned off. Turn them on with "
                      "`sudo sysctl -w user.max_user_namespaces=15000`");
    else if (platform_setting("kernel/unprivileged_userns_clone") == 0)
        text_add(out, "Only root may make user namespaces. Allow them to everyone with "
                      "`sudo sysctl -w kernel.unprivileged_userns_clone=1`");
    else if (platform_setting("kernel/" APPARMOR_SETTING) == 1 || looks_like_apparmor(said))
        explain_apparmor(out, bubblewrap);
    else
        text_add(out,
                 "It needs user namespaces and a /proc of its own, which containers forbid by default, as "
                 "AppArmor may. Run flip7 outside the container, or start Docker's with `--security-opt "
                 "seccomp=unconfined --security-opt apparmor=unconfined --security-opt "
                 "systempaths=unconfined`");
}

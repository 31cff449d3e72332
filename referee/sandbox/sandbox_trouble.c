#include "referee/sandbox/sandbox_trouble.h"

#include "referee/process/platform.h"

#define APPARMOR_SETTING "apparmor_restrict_unprivileged_userns"

/* AppArmor lets the namespace be made, and then refuses the first thing that is done in it. */
static bool looks_like_apparmor(const char *said) {
    return strstr(said, "RTM_NEWADDR") || strstr(said, "setting up uid map");
}

/* Ubuntu's own profile gives what bubblewrap starts no rights in the namespace. A plain one would give them
 * to every user, for any program. */
static const char APPARMOR_CURE[] =
    "The likely cause is AppArmor, which denies user namespaces on Ubuntu 24.04 and on GitHub's runners. "
    "Load "
    "Ubuntu's restricted profile for bubblewrap:\n"
    "    sudo apt install apparmor-profiles\n"
    "    sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/\n"
    "    sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict\n"
    "On a machine that is thrown away afterwards, you can lift the ban for every program instead:\n"
    "    sudo sysctl -w kernel." APPARMOR_SETTING "=0";

void sandbox_explain_trouble(Text *out, const char *said) {
    if (platform_setting("user/max_user_namespaces") == 0)
        text_add(out, "User namespaces are turned off. Turn them on with "
                      "`sudo sysctl -w user.max_user_namespaces=15000`");
    else if (platform_setting("kernel/unprivileged_userns_clone") == 0)
        text_add(out, "Only root may make user namespaces. Allow them to everyone with "
                      "`sudo sysctl -w kernel.unprivileged_userns_clone=1`");
    else if (platform_setting("kernel/" APPARMOR_SETTING) == 1 || looks_like_apparmor(said))
        text_add(out, APPARMOR_CURE);
    else
        text_add(out,
                 "It needs user namespaces and a /proc of its own, which containers forbid by default, as "
                 "AppArmor may. Run flip7 outside the container, or start Docker's with `--security-opt "
                 "seccomp=unconfined --security-opt apparmor=unconfined --security-opt "
                 "systempaths=unconfined`");
}

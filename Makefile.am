# One Makefile for the whole tree; each folder's part is in its local.mk.
# The build tree mirrors the installed one (bin/, libexec/flip7/), so flip7 finds its bots in both.

AM_CPPFLAGS = -I$(srcdir) -D_GNU_SOURCE $(CJSON_CFLAGS) $(SODIUM_CFLAGS) $(UTF8PROC_CFLAGS) $(CHECK_CFLAGS) \
	$(ARCHIVE_CFLAGS) $(ICU_CFLAGS) $(MD4C_CFLAGS) $(MICROHTTPD_CFLAGS) -DBUNDLED_BOTS_DIR='"$(pkglibexecdir)"' \
	-DWEB_SITE_DIR='"$(webdir)"'
AM_CFLAGS = -std=c11 -Wall -Wextra
ARFLAGS = cr

bin_PROGRAMS =
pkglibexec_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
noinst_LIBRARIES =
UNIT_TESTS =
E2E_TOOLS =
EXTRA_DIST = build-aux/check_includes.py build-aux/embed.sh quickstart bots/ten_lines.py
CLEANFILES = $(EXTRA_PROGRAMS)

# $(EMBED) NAME ROOT FILE... > NAME.c compiles files into a program; see engine/embedded.h.
EMBED = $(SHELL) $(srcdir)/build-aux/embed.sh

include docs/local.mk
include engine/local.mk
include bots/local.mk
include referee/local.mk
include python/local.mk
include tournaments/local.mk
include suites/local.mk
include shell/local.mk
include web/local.mk
include tests/local.mk

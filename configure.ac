AC_PREREQ([2.69])
AC_INIT([flip7], [0.2.0])
AC_CONFIG_SRCDIR([engine/original/rules.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])
AC_REQUIRE_AUX_FILE([tap-driver.sh])

AC_PROG_CC
AC_SYS_LARGEFILE
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_AWK
dnl A probe for the maths library would fail under -Werror, and every system has it.
LIBS="$LIBS -lm"

PKG_CHECK_MODULES([CJSON], [libcjson >= 1.7.13])
PKG_CHECK_MODULES([SODIUM], [libsodium])
PKG_CHECK_MODULES([UTF8PROC], [libutf8proc])
PKG_CHECK_MODULES([ARCHIVE], [libarchive])
PKG_CHECK_MODULES([ICU], [icu-i18n icu-uc])
PKG_CHECK_MODULES([MD4C], [md4c])
PKG_CHECK_MODULES([MICROHTTPD], [libmicrohttpd >= 0.9.74 gnutls])

dnl libev ships no pkg-config file.
AC_CHECK_HEADER([ev.h], [], [AC_MSG_ERROR([libev's header is missing: install libev-dev])])
AC_CHECK_LIB([ev], [ev_run], [AC_SUBST([EV_LIBS], [-lev])],
  [AC_MSG_ERROR([libev is missing: install libev-dev])])

dnl Only the tests need these.
PKG_CHECK_MODULES([CHECK], [check], [], [AC_MSG_WARN([Check is missing, so "make check" will not work])])
AC_CHECK_PROGS([PYTEST], [pytest-3 pytest], [pytest])

AC_ARG_ENABLE([posix-only],
  [AS_HELP_STRING([--enable-posix-only], [use nothing that only Linux has, even on Linux])])
AC_CANONICAL_HOST
AS_CASE([$host_os], [linux*], [], [enable_posix_only=yes])
AM_CONDITIONAL([ON_LINUX], [test "$enable_posix_only" != yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

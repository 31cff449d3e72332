# The manual page and Bash completion. Both take the commands and options from the program's --help.
EXTRA_DIST += build-aux/manpage.sh shell/flip7.1.in shell/flip7.bash
CLEANFILES += shell/flip7.1 shell/flip7
nodist_man1_MANS = shell/flip7.1

shell/flip7.1: bin/flip7$(EXEEXT) $(srcdir)/shell/flip7.1.in $(srcdir)/build-aux/manpage.sh Makefile
	$(AM_V_GEN)$(MKDIR_P) shell && $(SHELL) $(srcdir)/build-aux/manpage.sh bin/flip7$(EXEEXT) \
		$(srcdir)/shell/flip7.1.in '$(pkglibexecdir)' '$(tournamentsdir)' >$@.tmp && mv $@.tmp $@

# bash-completion loads a file by its command's name.
completionsdir = $(datadir)/bash-completion/completions
nodist_completions_DATA = shell/flip7

shell/flip7: $(srcdir)/shell/flip7.bash
	$(AM_V_GEN)$(MKDIR_P) shell && cat $(srcdir)/shell/flip7.bash >$@

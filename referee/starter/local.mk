# What `flip7 new` writes.
STARTER_FILES = \
	bots/starters/c/Makefile \
	bots/starters/c/bot.c \
	bots/starters/c/bot.json \
	bots/starters/go/Makefile \
	bots/starters/go/bot.go \
	bots/starters/go/bot.json \
	bots/starters/go/go.mod \
	bots/starters/go/plumbing.go \
	bots/starters/go/question.go \
	bots/starters/java/Bot.java \
	bots/starters/java/Json.java \
	bots/starters/java/JsonParser.java \
	bots/starters/java/Makefile \
	bots/starters/java/Move.java \
	bots/starters/java/Plumbing.java \
	bots/starters/java/Question.java \
	bots/starters/java/bot.json \
	bots/starters/javascript/bot.js \
	bots/starters/javascript/bot.json \
	bots/starters/javascript/package.json \
	bots/starters/learner/bot.json \
	bots/starters/learner/bot.py \
	bots/starters/learner/ppo.py \
	bots/starters/python/bot.json \
	bots/starters/python/bot.py \
	bots/starters/python/play.py \
	bots/starters/python/simulator.py \
	bots/starters/rust/Makefile \
	bots/starters/rust/bot.json \
	bots/starters/rust/bot.rs \
	bots/starters/rust/json.rs \
	bots/starters/rust/plumbing.rs \
	bots/starters/rust/question.rs
STARTER_ENGINE_FILES = $(ENGINE_CORE) $(KIT)
EXTRA_DIST += $(STARTER_FILES)
CLEANFILES += generated/starter_files.c generated/starter_engine_files.c

generated/starter_files.c: $(STARTER_FILES) build-aux/embed.sh referee/starter/local.mk
	$(AM_V_GEN)$(MKDIR_P) generated && $(EMBED) STARTER_FILES $(srcdir) $(STARTER_FILES) >$@.tmp && mv $@.tmp $@

generated/starter_engine_files.c: $(STARTER_ENGINE_FILES) build-aux/embed.sh engine/local.mk bots/local.mk
	$(AM_V_GEN)$(MKDIR_P) generated && \
	$(EMBED) STARTER_ENGINE_FILES $(srcdir) $(STARTER_ENGINE_FILES) >$@.tmp && mv $@.tmp $@

nodist_referee_libreferee_a_SOURCES += generated/starter_files.c generated/starter_engine_files.c
referee_libreferee_a_SOURCES += referee/starter/starter.c referee/starter/starter.h
bin_flip7_SOURCES += referee/cli/new.c

# The Python starter's play.py, on Python for Windows under Wine. It installs both.
EXTRA_DIST += tests/windows/run
.PHONY: check-windows
check-windows: all
	$(srcdir)/tests/windows/run env $(E2E) $(PYTEST_FLAGS)

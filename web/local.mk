# The browser site. Only `make web` builds it, since that takes clang and Node. A release archive holds it
# ready built, in web/built/. The build tree has it where an installed tree does, beside bin/.
WEB_SITE = share/flip7/web
WEB_BUILT = $(srcdir)/web/built
webdir = $(pkgdatadir)/web
NODE = node
NPM = npm
EXTRA_DIST += web/build.mjs web/parts.mjs web/tsconfig.json web/engine web/felt web/game web/home web/play \
	web/practice web/shell web/table web/write tests/web

# The engine as WebAssembly. The linker drops what the exports do not reach, and takes the functions of
# imports.txt from JavaScript. So of those libraries only the headers are needed.
WASM_CC = clang --target=wasm32-wasi
WASM_CFLAGS = -Os -msimd128 $(EXACT_CFLAGS) -D_GNU_SOURCE -D_WASI_EMULATED_MMAN -I$(srcdir) \
	-isystem web/wasm/include
WASM_LINK_FLAGS = -mexec-model=reactor -Wl,--strip-all,--stack-first,-z,stack-size=1048576 \
	-Wl,--export=malloc,--export=free,--allow-undefined-file=$(srcdir)/web/engine/imports.txt
WASM_FILES = $(engine_libengine_a_SOURCES) $(engine_libanalysis_a_SOURCES) $(bots_libstrategy_a_SOURCES) \
	$(patsubst $(srcdir)/%,%,$(wildcard $(addprefix $(srcdir)/,web/engine/*.c $(WASM_REFEREE_FILES))))
WASM_REFEREE_FILES = \
	referee/base/json.c referee/base/memory.c referee/base/problem.c referee/base/quote.c \
	referee/base/text.c referee/base/unicode.c referee/base/words.c referee/compare/comparison.c \
	referee/results/feed.c referee/results/game_set.c referee/results/outcome_queue.c referee/results/record.c \
	referee/settings/option.c referee/settings/settings.c referee/standings/ranking.c \
	referee/standings/run_tally.c referee/stats/*.c referee/teach/review.c referee/tournament/schedule/*.c \
	referee/worker/reply.c referee/worker/table.c
WASM_OBJECTS = $(patsubst %.c,web/wasm/%.wo,$(filter %.c,$(WASM_FILES)))

web/wasm/include:
	$(AM_V_at)$(MKDIR_P) $@ && ln -s "$$($(PKG_CONFIG) --variable=includedir libcjson)/cjson" \
		"$$($(PKG_CONFIG) --variable=includedir libsodium)"/sodium* \
		"$$($(PKG_CONFIG) --variable=includedir libutf8proc)/utf8proc.h" $@

web/wasm/%.wo: %.c | web/wasm/include
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(WASM_CC) $(WASM_CFLAGS) -MMD -MP -c $< -o $@

web/wasm/engine.wasm: $(WASM_OBJECTS) web/engine/imports.txt
	$(AM_V_GEN)$(WASM_CC) $(WASM_LINK_FLAGS) $(WASM_OBJECTS) -o $@

-include $(wildcard $(WASM_OBJECTS:.wo=.d))

$(srcdir)/node_modules/.package-lock.json: $(srcdir)/package-lock.json
	$(AM_V_GEN)cd $(srcdir) && $(NPM) ci --no-audit --no-fund --ignore-scripts --silent

.PHONY: web web-tools check-web bench-web bench-taps dist-web
web-tools:
	@command -v $(NPM) >/dev/null && echo '#include <stdio.h>' | $(WASM_CC) -E - >/dev/null 2>&1 || { \
		echo "The site needs Node, npm, and clang with wasi-libc. ./quickstart web installs them." >&2; exit 1; }

web: web-tools
	@$(MAKE) $(AM_MAKEFLAGS) --no-print-directory web/wasm/engine.wasm $(srcdir)/node_modules/.package-lock.json
	$(AM_V_GEN)$(NODE) $(srcdir)/web/build.mjs web/wasm/engine.wasm $(WEB_SITE)

all-local:
	@test -d $(WEB_SITE) || test ! -d $(WEB_BUILT) || \
		{ $(MKDIR_P) $(WEB_SITE) && cp -R $(WEB_BUILT)/. $(WEB_SITE) && chmod -R u+w $(WEB_SITE); }

install-data-local:
	@if test -d $(WEB_SITE); then \
		rm -rf "$(DESTDIR)$(webdir)" && $(MKDIR_P) "$(DESTDIR)$(webdir)" && \
		cp -R $(WEB_SITE)/. "$(DESTDIR)$(webdir)" && chmod -R a+rX "$(DESTDIR)$(webdir)"; \
	else echo "The browser site is not built, so it is left out. To add it: make web install"; fi

uninstall-local:
	rm -rf "$(DESTDIR)$(webdir)"

dist-hook: dist-web
dist-web:
	@test -d $(WEB_BUILT) || $(MAKE) $(AM_MAKEFLAGS) web
	cp -R "$$(test -d $(WEB_SITE) && echo $(WEB_SITE) || echo $(WEB_BUILT))" $(distdir)/web/built

mostlyclean-local:
	rm -rf web/wasm $(WEB_SITE)

# One browser at a time. Pick some tests with: make check-web WEB_TESTS='play table'
WEB_TESTS = *
check-web: all web
	FLIP7_BUILD=. $(NODE) --test --test-concurrency=1 --test-reporter=spec \
		$(WEB_TESTS:%=$(srcdir)/tests/web/%.test.mjs)

bench-web: all web
	FLIP7_BUILD=. $(NODE) $(srcdir)/tests/web/bench.mjs

bench-taps: all web
	FLIP7_BUILD=. $(NODE) $(srcdir)/tests/web/bench_taps.mjs

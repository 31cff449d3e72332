# Plain rustc, since the sandbox has no cargo. make skips it while nothing has changed.
build/bot: $(shell find . -name '*.rs') Makefile
	mkdir -p build
	rustc --edition 2021 -C opt-level=2 -o $@ bot.rs

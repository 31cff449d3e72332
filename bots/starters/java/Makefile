# Needs Java 17 or later. make skips the compiler while nothing has changed.
build/Bot.class: $(shell find . -name '*.java') Makefile
	javac -encoding UTF-8 -d build $(filter %.java,$^)

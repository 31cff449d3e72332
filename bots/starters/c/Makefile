# engine/ and bots/kit/ are the referee's own rules and plumbing. They need cJSON (libcjson-dev).
CFLAGS ?= -O2 -g
CJSON_CFLAGS := $(shell pkg-config --cflags libcjson 2>/dev/null)
CJSON_LIBS := $(shell pkg-config --libs libcjson 2>/dev/null || echo -lcjson)
OBJECTS := $(patsubst %.c,build/%.o,$(wildcard *.c bots/kit/*.c engine/*/*.c))

build/bot: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(CJSON_LIBS) -lm

build/%.o: %.c Makefile
	mkdir -p $(@D)
	$(CC) -std=c11 -Wall -Wextra -D_GNU_SOURCE -I. $(CJSON_CFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

-include $(OBJECTS:.o=.d)

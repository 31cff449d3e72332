/* Appending a user's or a bot's text so that it stays text. */
#ifndef FLIP7_BASE_QUOTE_H
#define FLIP7_BASE_QUOTE_H

#include "referee/base/text.h"

/* A JSON string. Bytes that are not UTF-8 become U+FFFD. */
void quote_json(Text *out, const char *string);

/* One word for a POSIX shell. */
void quote_shell(Text *out, const char *word);

/* A CSV field. One that a spreadsheet would run as a formula gets an apostrophe in front. */
void quote_csv(Text *out, const char *field);

/* The same on one line, whatever reads the file: its line breaks become slashes. */
void quote_csv_line(Text *out, const char *lines);

/* A file's name that is no path, and differs for different strings. */
void quote_file_name(Text *out, const char *string);

/* For a terminal, on one line: controls and stray bytes become \xNN, and past `most` bytes it is cut. */
void quote_excerpt(Text *out, const char *bytes, size_t length, size_t most);

/* The same, uncut, with line breaks kept and `indent` after each. Trailing line breaks are dropped. */
void quote_lines(Text *out, const char *bytes, size_t length, const char *indent);

#endif

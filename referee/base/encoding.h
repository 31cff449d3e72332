#ifndef FLIP7_BASE_ENCODING_H
#define FLIP7_BASE_ENCODING_H

#include "referee/base/text.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Appends saved text as UTF-8 with "\n" line ends and no byte-order mark. It may be UTF-8, UTF-16 or UTF-32;
 * other bytes stay as they are, for the caller to report. */
void encoding_to_utf8(Text *out, const char *bytes, size_t length);

/* Appends text whose encoding is known, by ICU's name for it, as UTF-8. */
void encoding_convert(Text *out, const char *bytes, size_t length, const char *encoding);

#endif

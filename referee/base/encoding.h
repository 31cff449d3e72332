#ifndef FLIP7_BASE_ENCODING_H
#define FLIP7_BASE_ENCODING_H

#include "referee/base/text.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Appends saved text as UTF-8 with "\n" line ends and no byte-order mark. UTF-16 and UTF-32 are told by
 * their mark or their zero bytes. Bytes that fit no encoding stay invalid, for the caller to report. */
void encoding_to_utf8(Text *out, const char *bytes, size_t length);

#endif

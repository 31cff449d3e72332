/* Python trusts its cache of a module if the source has the same size and the same date to the second. So
 * after a quick edit it could play the old code under the new version. */
#ifndef FLIP7_ROSTER_BYTECODE_H
#define FLIP7_ROSTER_BYTECODE_H

/* Removes what was cached of this .py file before it last changed. The path is absolute. */
void bytecode_drop_stale(const char *source);

#endif

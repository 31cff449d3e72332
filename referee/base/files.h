/* Paths and whole files. Every `char *` returned is the caller's to free. */
#ifndef FLIP7_BASE_FILES_H
#define FLIP7_BASE_FILES_H

#include "referee/base/words.h"

/* `path` as seen from `folder`, which may be NULL for the current one. */
char *path_join(const char *folder, const char *path);

/* Absolute, with links resolved as far as the path exists. */
char *path_real(const char *path);
char *path_real_from(const char *folder, const char *path);
char *path_parent(const char *path);

/* The last part, without trailing slashes. */
char *path_base(const char *path);

/* Whether `path` is `folder` or lies in it. Both come from path_real. */
bool path_is_within(const char *path, const char *folder);

bool path_exists_in(const char *folder, const char *path);
bool path_is_file(const char *path);
bool path_is_folder(const char *path);

/* The executable of that name on a search path (NULL for $PATH), or NULL. */
char *path_search(const char *name, const char *search_path);

/* Adds the pattern's matches in `folder`, sorted, and written relative to it as the pattern is. False,
 * with none added, if it passes through more than MOST_GLOBBED paths. */
enum { MOST_GLOBBED = 100000 };
bool path_glob(Words *matches, const char *folder, const char *pattern);

/* Makes the folder and its parents. */
bool folder_make(const char *path, Problem *problem);

/* Appends a file, or standard input for "-". A file of over `most` bytes is refused. */
bool file_read(Text *out, const char *path, size_t most, Problem *problem);

/* The same for text that a person saved, which it decodes as encoding_to_utf8 does. */
bool file_read_text(Text *out, const char *path, size_t most, Problem *problem);

/* False, with errno set, unless every byte was written. */
bool file_write_all(int descriptor, const char *bytes, size_t length);

/* A failure to create or write `path`, from errno: the host's if it ran out of something, else the user's. */
void file_problem(Problem *problem, const char *verb, const char *path);
#define FILE_FAILED(problem, verb, path) (file_problem(problem, verb, path), false)

#endif

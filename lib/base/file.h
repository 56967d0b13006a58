/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Opens files, and reads them whole. Nothing here is called while a job is being judged. */
#ifndef JC_BASE_FILE_H
#define JC_BASE_FILE_H

#include "lib/base/arena.h"

/* `bytes` may hold NULs, and has one more after `length`. */
struct jc_file {
    const char *path;
    const char *bytes;
    size_t length;
};

/* Fails with "PATH: cannot be read: CAUSE". */
_Noreturn void jc_fail_to_read(struct jc_arena *arena, const char *path, const char *cause);

/* A descriptor to read `path` from, which is closed when the arena is released. */
int jc_open_file(struct jc_arena *arena, const char *path);

/* Reads `descriptor` to its end. Fails, naming `path`, on an error or past `limit` bytes. */
struct jc_file jc_read_stream(struct jc_arena *arena, int descriptor, const char *path,
                              size_t limit);

/* Opens and reads `path`, which may be a pipe. Fails like jc_read_stream(). */
struct jc_file jc_read_file(struct jc_arena *arena, const char *path, size_t limit);

/* The same for code that must never wait: anything but a regular file fails at once. */
struct jc_file jc_read_regular_file(struct jc_arena *arena, const char *path, size_t limit);

/* True only if there is surely no such file, so that one that cannot be read is still reported. */
bool jc_is_absent(const char *path);

/* `name` if it is absolute, else `name` in the folder of `path`. */
const char *jc_path_beside(struct jc_arena *arena, const char *path, const char *name);

/* `path` without ".", "..", and doubled or trailing slashes. Only the text is looked at, so links
 * are not followed. A relative path stays relative, and keeps any ".." that leads out of its start.
 */
const char *jc_tidy_path(struct jc_arena *arena, const char *path);

/* What follows the last slash. */
const char *jc_base_name(const char *path);

#endif

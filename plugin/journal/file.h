/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The journal's file. Any of these may block, so only the journal's thread calls them. */
#ifndef JC_PLUGIN_JOURNAL_FILE_H
#define JC_PLUGIN_JOURNAL_FILE_H

#include <stdbool.h>
#include <stddef.h>

/* Opens or makes the file, closes it to other users, and ends a last line that was torn. Returns a
 * descriptor, or -1 with errno set. */
int jc_journal_open(const char *path);

/* False, with errno set, unless every byte was written. */
bool jc_journal_write(int descriptor, const char *bytes, size_t length);

#endif

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The number of lines that are neither in the journal nor counted there as dropped. It is kept in
 * shared memory, which outlives a controller that is killed and, unlike a file, never blocks. */
#ifndef JC_PLUGIN_JOURNAL_UNWRITTEN_H
#define JC_PLUGIN_JOURNAL_UNWRITTEN_H

#include <stdatomic.h>
#include <stdint.h>

/* The counter for the journal at `path`, as the last controller on this host left it. If the system
 * gives no shared memory, it is one that starts at 0 and ends with the process. */
_Atomic int64_t *jc_unwritten_lines(const char *path);

#endif

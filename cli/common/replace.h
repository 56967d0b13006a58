/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Replaces a file in one step, so that a reader sees the old content or the new, never a part. */
#ifndef JC_CLI_REPLACE_H
#define JC_CLI_REPLACE_H

#include "lib/base/file.h"

/* Makes `file.path` hold `file`'s bytes. An existing file keeps its mode and, as far as we may
 * give them, its owner, group and extended attributes, which hold its ACL. A symbolic link is
 * followed. Returns NULL, or why nothing was changed. */
const char *jc_replace_file(struct jc_arena *arena, struct jc_file file);

/* The same for a file that must stay as it is in all but its bytes. Declines one that is read-only,
 * has other hard links, or would lose any of the above. */
const char *jc_edit_file(struct jc_arena *arena, struct jc_file file);

#endif

/* Replaces a file in one step, so that a reader sees the old content or the new, never a part. */
#ifndef JC_CLI_REPLACE_H
#define JC_CLI_REPLACE_H

#include "lib/base/file.h"

/* Makes `file.path` hold `file`'s bytes. An existing file keeps its mode and, if we may give it,
 * its owner; a link is followed. Returns NULL, or why nothing was changed. */
const char *jc_replace_file(struct jc_arena *arena, struct jc_file file);

#endif

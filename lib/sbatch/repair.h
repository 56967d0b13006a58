/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Applies the repairs that problems and advice carry to a script's bytes. */
#ifndef JC_SBATCH_REPAIR_H
#define JC_SBATCH_REPAIR_H

#include "lib/sbatch/sbatch.h"

/* One repair may uncover the next mistake, so a caller reads and repairs a script again until
 * nothing changes, but no more often than this. */
enum {
    JC_MAX_REPAIR_ROUNDS = 50
};

struct jc_repair {
    size_t start;
    size_t end;
    const char *text;
    size_t order; /* in which it was offered */
};

/* Start with `{0}`. */
struct jc_repairs {
    struct jc_repair *items;
    size_t count;
};

/* Does nothing unless there is a `replacement` and `replaced` is in the script. */
void jc_repairs_offer(struct jc_arena *arena, struct jc_repairs *repairs, const char *replacement,
                      struct jc_span replaced);

/* Returns the repaired script, and leaves in `repairs` those that changed it. Of repairs that
 * overlap or touch only the first is made, since the others were worked out for the old text.
 * A file with a NUL may be an archive or UTF-16, and is left alone. */
struct jc_file jc_repairs_apply(struct jc_arena *arena, struct jc_repairs *repairs,
                                struct jc_file script);

#endif

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Values that no rule reads, but that sbatch checks. */
#ifndef JC_SBATCH_FORMATS_H
#define JC_SBATCH_FORMATS_H

#include "lib/sbatch/sbatch.h"

/* For an option whose reader in options.def is `format`: NULL if the release takes its value, or
 * else what to type in its place. */
const char *jc_format_hint(struct jc_arena *arena, int release, const struct jc_use *use);

/* Whether sbatch takes `text` for --propagate. */
bool jc_is_limit_list(struct jc_arena *arena, const char *text);

#endif

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads a job for a cluster whose release of Slurm is not known. */
#ifndef JC_SBATCH_ANY_RELEASE_H
#define JC_SBATCH_ANY_RELEASE_H

#include "lib/sbatch/sbatch.h"

/* One client's dialect in each of jc_releases. */
struct jc_dialects {
    const struct jc_dialect *of[JC_RELEASE_COUNT];
};

struct jc_dialects jc_dialects_make(struct jc_arena *arena, enum jc_client client,
                                    const struct jc_site_option *site, size_t site_count);

/* Like jc_sbatch_read(), but reads the job as the release that finds the fewest problems does, and
 * takes the newest on a tie. So the result has problems only if every release refuses the job. Sets
 * `invocation`'s dialect to that release's. Problems that only other releases find are added to
 * `disputed`, with a message that names those releases. */
const struct jc_submission *jc_sbatch_read_any(struct jc_arena *arena,
                                               struct jc_invocation *invocation,
                                               const struct jc_dialects *dialects,
                                               struct jc_findings *disputed);

#endif

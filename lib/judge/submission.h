/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Judges a whole submission, or an update. The plugin, jobcheck, case files and replay all come
 * through here, and differ only in where their facts come from.
 *
 * Neither function needs a jc_try(). Each returns NULL if memory runs out. */
#ifndef JC_JUDGE_SUBMISSION_H
#define JC_JUDGE_SUBMISSION_H

#include "lib/job/update.h"
#include "lib/judge/evaluate.h"

struct jc_judge {
    const struct jc_policy *policy;
    struct jc_facts facts;
    bool wordless; /* nobody will read the messages or hints */
};

/* A verdict for each of the `count` parts of a job, starting with part `facts.het_part`. If any
 * part is refused, all are. The plugin is given one part at a time, so there Slurm refuses the
 * other parts. */
const struct jc_verdict *jc_judge_submission(struct jc_arena *arena, const struct jc_judge *judge,
                                             const struct jc_request *parts, size_t count);

/* An owner's update of a queued job. The job must keep the rules both as it would end up, and
 * wherever Slurm could give up on the way. The verdict's request is the updated job. */
const struct jc_verdict *jc_judge_update(struct jc_arena *arena, const struct jc_judge *judge,
                                         const struct jc_request *stored,
                                         const struct jc_update *update);

#endif

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads Slurm's job descriptions and records as requests. A request points into what it was read
 * from and into the arena. The pool's licences are no part of it. */
#ifndef JC_PLUGIN_REQUEST_DESC_H
#define JC_PLUGIN_REQUEST_DESC_H

#include "adapter/compat.h"
#include "lib/job/update.h"
#include "lib/judge/policy.h"

/* A new job. `interactive` is passed in because only a heterogeneous job's first part shows it. */
struct jc_request jc_read_submission(struct jc_arena *arena, const struct jc_policy *policy,
                                     const job_desc_msg_t *desc, bool interactive);

/* A job in the queue, as nearly as can be told what its owner asked for. */
struct jc_request jc_read_stored(struct jc_arena *arena, const struct jc_policy *policy,
                                 const job_record_t *job);

struct jc_update jc_read_update(struct jc_arena *arena, const job_record_t *job,
                                const job_desc_msg_t *desc);

/* What follows the script's name, in `job` if that is not NULL. srun and salloc have no script. */
struct jc_strings jc_script_arguments(const job_desc_msg_t *desc, const job_record_t *job);

#endif

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What Slurm makes of a queued job when its owner updates it. Follows _update_job() in
 * slurmctld/job_mgr.c, from 22.05 to 26.05. */
#ifndef JC_JOB_UPDATE_H
#define JC_JOB_UPDATE_H

#include "lib/job/request.h"

struct jc_update {
    jc_fields named;          /* what it sets or clears, whether or not that changes the job */
    struct jc_request values; /* of those fields */
    /* Slurm may refuse it at any point for a reason that no field shows, such as that the job has
     * started. */
    bool may_fail_anywhere;
    /* The job has its licence from max-running, or cannot be given one now. */
    bool cap_is_settled;
};

/* `stored` as it will be if a Slurm of that release (as 2205) applies the whole update. */
struct jc_request jc_update_merge(struct jc_arena *arena, const struct jc_request *stored,
                                  const struct jc_update *update, int release);

/* Slurm applies an update piece by piece, and keeps what it has applied when a piece fails. These
 * are the jobs that it could leave on the way from `stored` to `merged`. */
struct jc_partial_updates {
    struct jc_request *items;
    size_t count;
};

struct jc_partial_updates jc_partial_updates(struct jc_arena *arena,
                                             const struct jc_request *stored,
                                             const struct jc_update *update,
                                             const struct jc_request *merged);

/* The fields that an update can change. */
jc_fields jc_updatable_fields(void);

#endif

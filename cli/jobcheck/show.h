/* SPDX-License-Identifier: GPL-2.0-or-later */
/* --show: a job as Slurm will see it, after the site's rewrites and Slurm's defaults. */
#ifndef JC_JOBCHECK_SHOW_H
#define JC_JOBCHECK_SHOW_H

#include "cli/jobcheck/result.h"
#include "lib/judge/eval_ctx.h"

struct jc_shown_part {
    struct jc_request *request;     /* after the rewrites */
    struct jc_strings options;      /* those that would ask for it */
    const struct jc_eval_ctx *eval; /* has its destinations, each with its placement */
};

/* `part` counts from 0. */
struct jc_shown_part jc_show_part(struct jc_arena *arena, const struct jc_checker *checker,
                                  const struct jc_result *result, size_t part);

/* Prints every part of the job for people. */
void jc_print_job(struct jc_arena *arena, const struct jc_checker *checker,
                  const struct jc_result *result);

#endif

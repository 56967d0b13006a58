/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Advice: what Slurm and the site accept, and the user probably did not mean. It never refuses a
 * job. Like judging, giving it does no I/O. */
#ifndef JC_ADVICE_ADVICE_H
#define JC_ADVICE_ADVICE_H

#include "lib/judge/evaluate.h"
#include "lib/sbatch/sbatch.h"

/* The job to advise on. */
struct jc_advice_case {
    const struct jc_invocation *invocation;
    const struct jc_submission *submission;
    const struct jc_request *requests; /* one for each part, after the site's rewrites */
    const struct jc_policy *policy;    /* may be NULL */
    const struct jc_cluster *cluster;  /* may be NULL */
    const struct jc_facts *facts;      /* for a `when` in the rule file; may be NULL */
    bool (*exists)(const char *path);  /* may be NULL, where files cannot be looked at */
    bool in_plugin;                    /* give only what the rule file asks the plugin to give */
};

/* Warnings and notes. Run it inside jc_try(). */
struct jc_findings jc_advise(struct jc_arena *arena, const struct jc_advice_case *job);

#endif

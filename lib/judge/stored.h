/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job as the controller keeps it, which is not quite as it was submitted. */
#ifndef JC_JUDGE_STORED_H
#define JC_JUDGE_STORED_H

#include "lib/judge/facts.h"
#include "lib/judge/policy.h"

/* What the controller would store for an accepted and rewritten job, for tools that run without a
 * controller. Follows _job_create() in slurmctld/job_mgr.c. */
struct jc_request jc_stored_job(struct jc_arena *arena, const struct jc_facts *facts,
                                const struct jc_request *accepted);

/* The fields whose stored value may have come from Slurm or from a rewrite, so that an update
 * cannot tell whether the user gave them. `cluster` may be NULL. */
jc_fields jc_unsure_fields(const struct jc_policy *policy, const struct jc_cluster *cluster);

/* The fields by which an update could get round `rule`, because it asks whether the user gave one
 * of those unsure fields. Empty if there are none, or if a rule freezes them. */
jc_fields jc_unguarded_fields(const struct jc_policy *policy, const struct jc_cluster *cluster,
                              const struct jc_rule *rule);

#endif

/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/judge/short_of_gpus.h"

#include "lib/syntax/hostlist.h"

/* Slurm notices that a node is short of GPUs only if they have a model. */
static bool may_overlook_shortfall(const struct jc_partition *partition,
                                   const struct jc_obstacle *obstacle)
{
    JC_EACH (kind, partition->kinds, partition->kind_count) {
        struct jc_gres_list offered = (*kind)->hardware.gres;
        if (jc_gres_count(offered, obstacle->name, obstacle->type) >= obstacle->asked ||
            (!obstacle->type && jc_gres_has_untyped(offered, obstacle->name)))
            return true;
    }
    return false;
}

/* Whether one node gives the job too few GPUs, and all the suitable nodes together may not. A job
 * that needs CPUs for each of its GPUs is not started without those. */
static bool lacks_gpus_on_one_node(const struct jc_eval_ctx *eval,
                                   const struct jc_partition *partition,
                                   const struct jc_obstacle *obstacle)
{
    const struct jc_request *job = eval->job;
    if (obstacle->kind != JC_TOO_FEW_GRES || obstacle->units != 1 ||
        !may_overlook_shortfall(partition, obstacle) || job->ntasks_per_gpu > 0 ||
        jc_multiply(jc_asked(job->cpus_per_gpu), obstacle->asked) > jc_max(job->ntasks, 1))
        return false;
    struct jc_request narrower = *job;
    narrower.gres_per_job = jc_format(eval->arena, "%s:1", obstacle->name);
    struct jc_request wider = *job;
    wider.min_nodes = wider.max_nodes = wider.ntasks = wider.ntasks_per_node = JC_UNSET;
    struct jc_obstacle left = jc_eval_place(eval, partition, &wider).obstacle;
    return (left.kind != JC_TOO_FEW_GRES || left.units) &&
           jc_eval_place(eval, partition, &narrower).fit != JC_NEVER_FITS;
}

bool jc_gpus_may_go_unchecked(const struct jc_eval_ctx *eval)
{
    const struct jc_request *job = eval->job;
    return (eval->facts->cluster->quirks & JC_QUIRK_STARTS_SHORT_OF_GPUS) && job->gres_per_job &&
           !(job->nodelist && jc_hostlist_count(job->nodelist) == 1);
}

bool jc_may_start_short_of_gpus(const struct jc_eval_ctx *eval,
                                const struct jc_partition *partition,
                                const struct jc_obstacle *obstacle)
{
    return jc_gpus_may_go_unchecked(eval) && lacks_gpus_on_one_node(eval, partition, obstacle);
}

/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/job/reconcile.h"

#include <string.h>

#define COUNT_FIELDS                                                                               \
    (JC_NODE_FIELDS | JC_BIT(NTASKS) | JC_BIT(NTASKS_PER_NODE) | JC_BIT(CPUS_PER_TASK))

static void follow_memory(struct jc_request *job, jc_fields written)
{
    if (!(written & JC_MEMORY_FIELDS))
        return;
    if (!(written & JC_BIT(MEM)))
        job->mem = JC_UNSET;
    if (!(written & JC_BIT(MEM_PER_CPU)))
        job->mem_per_cpu = JC_UNSET;
    if (!(written & JC_BIT(MEM_PER_GPU)))
        job->mem_per_gpu = JC_UNSET;
}

static void follow_node_range(struct jc_request *job, jc_fields written)
{
    if (job->max_nodes <= 0 || job->min_nodes <= job->max_nodes)
        return;
    if (written & JC_BIT(MAX_NODES))
        job->min_nodes = job->max_nodes;
    else
        job->max_nodes = job->min_nodes;
}

static int64_t tasks_by_node(const struct jc_request *job)
{
    return jc_multiply(jc_max(job->min_nodes, 1), jc_max(job->ntasks_per_node, 0));
}

/* The task count follows the nodes, unless it is what the rule wrote; then they follow it. */
static void follow_tasks(const struct jc_request *before, struct jc_request *job, jc_fields written)
{
    if (!(written & JC_BIT(NTASKS))) {
        if (before->ntasks == tasks_by_node(before) && before->min_nodes != JC_UNSET)
            job->ntasks = tasks_by_node(job);
        else if (job->ntasks > 0 && (written & JC_BIT(MIN_NODES)))
            job->ntasks = jc_max(job->ntasks, job->min_nodes);
    } else if (job->ntasks > 0 && !(written & JC_NODE_FIELDS)) {
        job->min_nodes = jc_min(job->min_nodes, job->ntasks);
        job->max_nodes = jc_min(job->max_nodes, job->ntasks);
    }
    if (job->ntasks <= 0 || job->ntasks_per_node <= 0 || (written & JC_BIT(NTASKS_PER_NODE)))
        return;
    if (job->max_nodes > 0 && job->min_nodes == job->max_nodes)
        job->ntasks_per_node = jc_divide_up(job->ntasks, job->max_nodes);
    else if (job->max_nodes > 0)
        job->ntasks_per_node =
            jc_max(job->ntasks_per_node, jc_divide_up(job->ntasks, job->max_nodes));
    job->ntasks_per_node = jc_min(job->ntasks_per_node, job->ntasks);
}

static void follow_cpus(const struct jc_request *before, struct jc_request *job, jc_fields written)
{
    if (written & JC_BIT(CPUS_PER_TASK)) {
        bool derived = before->mincpus <= jc_max(before->cpus_per_task, 1);
        job->mincpus = derived ? job->cpus_per_task : jc_max(job->mincpus, job->cpus_per_task);
    }
    int64_t nodes = jc_max(job->min_nodes, 1);
    int64_t tasks = job->ntasks > 0 ? job->ntasks : jc_max(nodes, tasks_by_node(job));
    job->total_cpus =
        job->overcommit == 1 ? nodes : jc_multiply(tasks, jc_max(job->cpus_per_task, 1));
}

static bool lists_gpus(const char *list)
{
    for (const char *entry = list; entry; entry = strchr(entry, ',')) {
        entry += *entry == ',';
        if (jc_starts_with(entry, "gpu") && strcspn(entry, ":=,") == strlen("gpu"))
            return true;
    }
    return false;
}

static bool has_gpus(const struct jc_request *job)
{
    return lists_gpus(job->gres) || lists_gpus(job->gres_per_job) ||
           lists_gpus(job->gres_per_socket) || lists_gpus(job->gres_per_task);
}

/* What is counted by the GPU goes with the last GPU. */
static void follow_gpus(const struct jc_request *before, struct jc_request *job)
{
    if (!has_gpus(before) || has_gpus(job))
        return;
    job->cpus_per_gpu = JC_UNSET;
    job->mem_per_gpu = JC_UNSET;
    job->ntasks_per_gpu = JC_UNSET;
}

void jc_request_reconcile(const struct jc_request *before, struct jc_request *edited,
                          jc_fields written)
{
    follow_memory(edited, written);
    follow_gpus(before, edited);
    if (written & JC_BIT(TIME))
        edited->time_min = jc_min(edited->time_min, edited->time);

    /* Slurm refuses a job that has both. */
    jc_fields cpus = written & JC_CPU_FIELDS;
    if (cpus == JC_BIT(CPUS_PER_TASK))
        edited->cpus_per_gpu = JC_UNSET;
    if (cpus == JC_BIT(CPUS_PER_GPU) && edited->cpus_per_task != JC_UNSET) {
        edited->cpus_per_task = JC_UNSET;
        written |= JC_BIT(CPUS_PER_TASK);
    }

    if (written & COUNT_FIELDS) {
        follow_node_range(edited, written);
        follow_tasks(before, edited, written);
        follow_cpus(before, edited, written);
    }
}

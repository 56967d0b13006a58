/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How Slurm counts a node's cores and CPUs for a job. */
#ifndef JC_PLACE_CPUS_H
#define JC_PLACE_CPUS_H

#include "lib/place/demand.h"

static inline int64_t jc_round_up_to(int64_t number, int64_t step)
{
    return jc_multiply(jc_divide_up(number, step), step);
}

/* How many of Slurm's CPUs a core has. That is 1 if Slurm counts cores and not threads. */
static inline int64_t jc_cpus_per_core(const struct jc_hardware *node)
{
    bool counts_threads = node->cpus > node->sockets * node->cores_per_socket;
    return counts_threads ? jc_max(node->threads_per_core, 1) : 1;
}

/* --ntasks-per-core or the cluster's default for it, even where other options override it. */
static inline int64_t jc_tasks_on_a_core(const struct jc_demand *demand)
{
    return jc_or_default(demand->request->ntasks_per_core, demand->one_task_per_core);
}

/* The node's CPUs that are neither reserved nor beyond MaxCPUsPerSocket. */
static inline int64_t jc_unreserved_cpus(const struct jc_demand *demand,
                                         const struct jc_hardware *node)
{
    /* A job's own --core-spec or --thread-spec may free the node's reserved CPUs. */
    bool own = demand->request->core_spec != JC_UNSET || demand->request->thread_spec != JC_UNSET;
    /* Slurm hands out every core, even if slurm.conf counts only a CPU for each socket. */
    int64_t all = jc_max(node->cpus, node->sockets * node->cores_per_socket);
    int64_t cpus = jc_max(all - (own ? 0 : node->reserved_cpus), 0);
    int64_t per_socket = demand->partition->max_cpus_per_socket;
    if (per_socket >= cpus)
        return cpus;
    return jc_min(cpus,
                  jc_multiply(per_socket - per_socket % jc_cpus_per_core(node), node->sockets));
}

/* What MaxCPUsPerNode leaves a job on the node. */
static inline int64_t jc_cpu_limit(const struct jc_demand *demand, const struct jc_hardware *node)
{
    int64_t limit = demand->partition->max_cpus_per_node;
    if ((demand->quirks & JC_QUIRK_RESERVED_CPUS_ARE_USED) && limit < node->cpus &&
        !jc_names_several_partitions(demand->request))
        return jc_max(limit - node->reserved_cpus, 0);
    return limit;
}

/* How many of a core's CPUs the job uses. */
int64_t jc_used_per_core(const struct jc_demand *demand, const struct jc_hardware *node);

/* A task of one CPU that has a core to itself pays --mem-per-cpu for every thread of it. */
int64_t jc_charged_per_cpu(const struct jc_demand *demand, const struct jc_hardware *node);

/* Slurm allocates CPUs, and charges memory for them, in multiples of this number. */
int64_t jc_cpu_step(const struct jc_demand *demand, const struct jc_hardware *node);

/* The unreserved CPUs, less the threads of each core that the job will not use. */
int64_t jc_usable_cpus(const struct jc_demand *demand, const struct jc_hardware *node);

/* A task that shares no core with another wastes the rest of its last one. */
int64_t jc_cpus_held_by_task(const struct jc_demand *demand, const struct jc_hardware *node);

/* The usable CPUs less those that tasks waste, within MaxCPUsPerNode and --ntasks-per-socket. */
int64_t jc_offered_cpus(const struct jc_demand *demand, const struct jc_hardware *node);

#endif

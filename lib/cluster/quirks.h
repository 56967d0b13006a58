/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What some releases of Slurm do and others do not. Most quirks keep a job from starting, so each
 * is relied on only from the first to the last release on which it was seen. A release that is
 * newer than those, or not known, has none, and its jobs get the benefit of the doubt. */
#ifndef JC_CLUSTER_QUIRKS_H
#define JC_CLUSTER_QUIRKS_H

enum jc_quirk {
    /* A node must hold all of --ntasks-per-node, even with --overcommit. */
    JC_QUIRK_ROOM_PER_NODE = 1U << 0U,
    /* It must hold all of --ntasks-per-socket or --ntasks-per-core, however few the tasks. */
    JC_QUIRK_ROOM_PER_SOCKET = 1U << 1U,
    /* --ntasks-per-gpu with --gpus overrides --ntasks, and a node must hold all those tasks. */
    JC_QUIRK_TASKS_FROM_GPUS = 1U << 2U,
    /* A socket needs a CPU for each task of --ntasks-per-socket. */
    JC_QUIRK_CPUS_PER_SOCKET = 1U << 3U,
    /* On a whole node, what is asked per GPU counts for all of its GPUs. */
    JC_QUIRK_ALL_GPUS_CHARGED = 1U << 4U,
    /* A job is raised only to the lowest MinNodes of its partitions. */
    JC_QUIRK_LOWEST_MIN_NODES = 1U << 5U,
    /* For MaxMemPerNode, all of a node's memory is that of the partition's first node. */
    JC_QUIRK_FIRST_NODES_MEMORY = 1U << 6U,
    /* And all of its CPUs are those of the first node, or of the largest. */
    JC_QUIRK_FIRST_NODES_CPUS = 1U << 7U,
    JC_QUIRK_LARGEST_NODES_CPUS = 1U << 8U,
    /* A job with tasks and no maximum of nodes gets one node a task as that, even over MaxNodes. */
    JC_QUIRK_TASKS_ARE_MAX_NODES = 1U << 9U,
    /* A partition for root or for reservations, or one for other groups, spoils a list that it
     * heads: Slurm stops reading there, and takes the least node count to be infinite. */
    JC_QUIRK_ACCESS_ENDS_LIST = 1U << 10U,
    JC_QUIRK_GROUP_ENDS_LIST = 1U << 11U,
    /* AllowAccounts does not cover sub-accounts, and applies even with no accounting. */
    JC_QUIRK_LITERAL_ACCOUNTS = 1U << 12U,
    /* When MaxMemPerCPU turns --mem into CPUs, a task keeps its size, or gets its share of them. */
    JC_QUIRK_MEMORY_KEEPS_TASKS = 1U << 13U,
    JC_QUIRK_MEMORY_SIZES_TASKS = 1U << 14U,
    /* A job on several nodes may have tasks beyond its CPUs per GPU, or may not. */
    JC_QUIRK_TASKS_BEYOND_GPUS = 1U << 15U,
    JC_QUIRK_TASKS_WITHIN_GPUS = 1U << 16U,
    /* No node takes more tasks than --ntasks-per-node, whatever else the job asks for. */
    JC_QUIRK_TASKS_PER_NODE_HOLDS = 1U << 17U,
    /* What is asked per GPU adds up over the models that a job names. */
    JC_QUIRK_MODELS_ADD_UP = 1U << 18U,
    /* Even to make up --gpus, a job gets no node that it has no task for. */
    JC_QUIRK_NO_IDLE_NODES = 1U << 19U,
    /* A job with a range of nodes gets all of --nodelist, not a choice from it. */
    JC_QUIRK_RANGE_TAKES_NODELIST = 1U << 20U,
};

/* The quirks of a version such as "24.11.5", which may be NULL. */
unsigned jc_quirks_of(const char *version);

#endif

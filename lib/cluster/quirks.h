/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What some releases of Slurm do and others do not. Most quirks keep a job from starting, so each
 * is relied on only from the first to the last release on which it was seen. A release that is
 * newer than those, or not known, has none, and its jobs get the benefit of the doubt.
 *
 * quirks.c has the releases of each quirk. The comments here name the Slurm function to check in a
 * new release. Those that choose nodes are in select/cons_tres or in topology/common. Where a name
 * differs between releases, the one in 22.05 comes first, and then the one in 24.11 and 26.05. */
#ifndef JC_CLUSTER_QUIRKS_H
#define JC_CLUSTER_QUIRKS_H

enum jc_quirk {
    /* A node needs CPUs for all the tasks of --ntasks-per-node, even with --overcommit
     * (can_job_run_on_node, later _can_job_run_on_node). It needs them for --ntasks-per-socket or
     * --ntasks-per-core, even if the job has fewer tasks (_select_cores, later
     * eval_nodes_select_cores). */
    JC_QUIRK_ROOM_FOR_TASKS = 1U << 0U,
    /* --ntasks-per-gpu with --gpus overrides --ntasks (gres_job_state_validate), and one node must
     * hold all those tasks unless the job asks for several nodes (_select_cores). */
    JC_QUIRK_TASKS_FROM_GPUS = 1U << 1U,
    /* A socket needs a CPU for each task of --ntasks-per-socket (_allocate_sc). */
    JC_QUIRK_CPUS_PER_SOCKET = 1U << 2U,
    /* If a job takes whole nodes, --cpus-per-gpu and --mem-per-gpu count for every GPU of the node
     * (gres_select_filter_remove_unusable). */
    JC_QUIRK_ALL_GPUS_CHARGED = 1U << 3U,
    /* If a job names several partitions, its node count is raised only to the lowest of their
     * MinNodes (_valid_job_part). */
    JC_QUIRK_LOWEST_MIN_NODES = 1U << 4U,
    /* Slurm checks --mem=0 against MaxMemPerNode with the memory of the partition's first node,
     * whichever node the job would get (_mem_per_node_part). */
    JC_QUIRK_FIRST_NODES_MEMORY = 1U << 5U,
    /* To check --mem-per-cpu on whole nodes against MaxMemPerNode, Slurm counts the CPUs of the
     * partition's first node (_cpus_per_node_part). */
    JC_QUIRK_FIRST_NODES_CPUS = 1U << 6U,
    /* For the same check, it counts the CPUs of the partition's largest node
     * (_valid_pn_min_mem). */
    JC_QUIRK_LARGEST_NODES_CPUS = 1U << 7U,
    /* If a job has a number of tasks and no maximum of nodes, Slurm stores the number of tasks as
     * its maximum, even if that is over MaxNodes (_copy_job_desc_to_job_record). */
    JC_QUIRK_TASKS_ARE_MAX_NODES = 1U << 8U,
    /* If RootOnly or ReqResv bars a job from the first partition of its list, Slurm reads no
     * further, and takes the lowest MinNodes to be infinite (_valid_job_part and
     * _part_access_check). */
    JC_QUIRK_ACCESS_ENDS_LIST = 1U << 9U,
    /* The same happens if AllowGroups bars the job (_valid_job_part). */
    JC_QUIRK_GROUP_ENDS_LIST = 1U << 10U,
    /* AllowAccounts does not cover sub-accounts, and applies even with no accounting
     * (part_policy_valid_acct). */
    JC_QUIRK_LITERAL_ACCOUNTS = 1U << 11U,
    /* When MaxMemPerCPU gives a job with --mem and no --ntasks-per-node more CPUs, its
     * --cpus-per-task stays as it was (_valid_pn_min_mem). */
    JC_QUIRK_MEMORY_KEEPS_TASKS = 1U << 12U,
    /* In the same case, --cpus-per-task becomes each task's share of those CPUs
     * (_valid_pn_min_mem). */
    JC_QUIRK_MEMORY_SIZES_TASKS = 1U << 13U,
    /* A node can take more tasks than fit in the CPUs of the job's GPUs there. But with --gpus and
     * --cpus-per-gpu, the CPUs of all the nodes' GPUs must add up to the job's (gres_sched_add). */
    JC_QUIRK_GPUS_CPUS_ADD_UP = 1U << 14U,
    /* A job never starts if its --ntasks is more than --ntasks-per-node allows on its nodes,
     * whatever else it asks for (_at_tpn_limit in 24.11). 26.05 may start it, and there
     * _get_task_count counts the tasks from --ntasks-per-node and not from --ntasks. */
    JC_QUIRK_TASKS_PER_NODE_HOLDS = 1U << 15U,
    /* A job gets no more nodes than it has tasks, even if --gpus needs more (choose_nodes). Later
     * releases drop that limit when they try again (common_topo_choose_nodes). */
    JC_QUIRK_NO_IDLE_NODES = 1U << 16U,
    /* A job needs --gpus-per-socket for every socket that it uses, if the GPUs have a model
     * (_set_sock_bits). */
    JC_QUIRK_GPUS_FOR_EACH_SOCKET = 1U << 17U,
    /* A job with a range of nodes gets every node of --nodelist, not a choice from them
     * (_job_create). */
    JC_QUIRK_RANGE_TAKES_NODELIST = 1U << 18U,
    /* A job with --overcommit must have CPUs for all its tasks if it gives --cpus-per-task or takes
     * whole nodes, though it is given no more CPUs or nodes for them (dist_tasks). */
    JC_QUIRK_OVERCOMMIT_NEEDS_CPUS = 1U << 19U,
    /* A count in --constraint leaves a job only the least CPUs on each node (_get_req_features). */
    JC_QUIRK_COUNT_DROPS_CPUS = 1U << 20U,
    /* A job of one task is given CPUs for that one, and needs them for all of --ntasks-per-node
     * (_get_task_count). */
    JC_QUIRK_ONE_TASK_NEEDS_ROOM = 1U << 21U,
    /* A node's CPUs are always trimmed to whole tasks, up to --ntasks-per-node. So those must meet
     * --mincpus, and a job cannot pool what is left over (_allocate_sc). */
    JC_QUIRK_WHOLE_TASKS_ONLY = 1U << 22U,
    /* A job never starts if it asks for more CPUs than slurm.conf counts in the partition, even
     * where the nodes have more cores (_part_access_check). */
    JC_QUIRK_CPUS_AS_CONFIGURED = 1U << 23U,
    /* A node's reserved CPUs count against MaxCPUsPerNode when a job is submitted, though not
     * always when it is started (_allocate_sc). */
    JC_QUIRK_RESERVED_CPUS_ARE_USED = 1U << 24U,
    /* A node's CPUs are cut down to those that the job's tasks and GPUs can use, in the steps of
     * lib/place/gpu_share.c (gres_filter_sock_core). */
    JC_QUIRK_GPU_SHARES = 1U << 25U,
    /* The same steps hold for a job with GPUs per node, unless it has --overcommit, --mincpus or
     * whole nodes (gres_select_filter_sock_core). */
    JC_QUIRK_PLAIN_GPU_SHARES = 1U << 26U,
    /* JC_QUIRK_OVERCOMMIT_NEEDS_CPUS leaves a job with GPUs short of CPUs too (dist_tasks). */
    JC_QUIRK_OVERCOMMIT_STALLS_GPUS = 1U << 27U,
    /* A job on one node may start with only that node's GPUs, if several nodes together have its
     * --gpus (common_topo_choose_nodes). */
    JC_QUIRK_STARTS_SHORT_OF_GPUS = 1U << 28U,
    /* The total of CPUs that sbatch sent stands if it has one for each task, even where
     * --ntasks-per-gpu has added tasks of several CPUs since (gres_job_state_validate). */
    JC_QUIRK_KEEPS_TOTAL_CPUS = 1U << 29U,
};

/* The quirks of a version such as "24.11.5", which may be NULL. */
unsigned jc_quirks_of(const char *version);

#endif

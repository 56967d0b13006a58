/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a request needs of a partition, once Slurm has applied its defaults and derived the rest. */
#ifndef JC_PLACE_DEMAND_H
#define JC_PLACE_DEMAND_H

#include <string.h>

#include "lib/cluster/cluster.h"
#include "lib/place/obstacle.h"
#include "lib/syntax/features.h"

/* Resources and counted features beyond these numbers are ignored, and make the demand doubtful. */
enum {
    JC_MOST_GRES = 16,
    JC_MOST_COUNTED_FEATURES = 8
};

/* One generic resource, over all the options that name it. Counts are 0 if not asked for. */
struct jc_gres_demand {
    const char *name;
    const char *type;
    int64_t per_node;
    int64_t per_job;
    int64_t per_socket;
    int64_t per_task;
    int64_t each_node;   /* the fewest that any of the job's nodes must have */
    enum jc_field field; /* the option that sets `each_node` */
    bool is_gpu;
};

/* Numbers are 0 where nothing is asked. */
struct jc_demand {
    const struct jc_request *request;
    const struct jc_partition *partition; /* may be NULL */

    int64_t min_nodes;
    int64_t max_nodes;        /* or JC_UNLIMITED */
    int64_t listed_min_nodes; /* the lowest MinNodes of the partitions that the job names */
    int64_t tasks;            /* 0 if it follows from the number of nodes */
    int64_t tasks_per_node;
    int64_t tasks_per_core; /* asked for, or the cluster's default */
    int64_t threads_per_core;
    int64_t cpus_per_task;
    int64_t mincpus;
    int64_t cpus_per_node; /* the fewest on any node */
    int64_t room;          /* tasks that each node must be able to hold, though it may get fewer */
    int64_t most_per_node; /* tasks that Slurm counts CPUs for on one node */
    int64_t most_tasks;    /* that a node of any size takes, or JC_UNLIMITED */
    int64_t cpus_per_gpu;
    int64_t cpus;         /* in all, where that is more than the tasks need */
    int64_t cpus_of_gpus; /* in all, where only the CPUs that come with the GPUs count */

    /* At most one of these applies. With none the job takes its nodes' whole memory. */
    int64_t mem_per_node;
    int64_t mem_per_cpu;
    int64_t mem_per_gpu;
    /* What a node must have for each CPU. That is `mem_per_cpu`, or DefMemPerCPU if the job's
     * memory is per GPU, since Slurm chooses nodes before it replaces the one with the other. */
    int64_t tested_per_cpu;

    struct jc_gres_demand *gres;
    size_t gres_count;
    int64_t gpus_per_node; /* the fewest on any node, of all models */

    struct jc_features features; /* that every node needs */
    struct jc_features all_features;
    const struct jc_features *counted[JC_MOST_COUNTED_FEATURES]; /* that only some nodes need */
    size_t counted_count;

    bool one_task_per_core;  /* the cluster's CR_ONE_TASK_PER_CORE */
    bool follows_gpu_shares; /* jc_gpu_share() says what a node gives */
    bool has_tasks_raised;   /* to the CPUs that --mem-per-cpu needs under MaxMemPerCPU */
    bool overcommit;
    bool whole_nodes;
    bool tracks_memory;
    unsigned quirks; /* of the cluster's release */
    bool doubtful;   /* the request holds something that the model does not follow */
};

/* `cluster` and `partition` may be NULL. The demand refers to `request`. */
void jc_demand_read(struct jc_arena *arena, const struct jc_cluster *cluster,
                    const struct jc_partition *partition, const struct jc_request *request,
                    struct jc_demand *demand);

/* jc_demand_read() in two steps. The first parses only the request's gres and constraint. Its
 * result can be reused for any partition, and for any request with the same gres and constraint. */
void jc_demand_parse(struct jc_arena *arena, const struct jc_request *request,
                     struct jc_demand *parsed);
void jc_demand_derive(struct jc_arena *arena, const struct jc_cluster *cluster,
                      const struct jc_partition *partition, const struct jc_request *request,
                      const struct jc_demand *parsed, struct jc_demand *demand);

/* The job's tasks when it has `nodes` nodes. */
static inline int64_t jc_demand_tasks(const struct jc_demand *demand, int64_t nodes)
{
    return demand->tasks ? demand->tasks : jc_multiply(nodes, jc_max(demand->tasks_per_node, 1));
}

static inline bool jc_names_several_partitions(const struct jc_request *request)
{
    return request->partition && strchr(request->partition, ',');
}

/* select/linear counts a node's CPUs whatever the job asks of its sockets, cores and threads. */
static inline bool jc_is_linear(const struct jc_demand *demand)
{
    return demand->partition && demand->partition->allocation == JC_ALLOCATE_NODE;
}

/* With --ntasks-per-core, select/linear takes each core for as many CPUs as its tasks ask for, if
 * that is more than it has (adjust_cpus_nppcu). */
static inline bool jc_cpus_follow_tasks(const struct jc_demand *demand)
{
    return jc_is_linear(demand) && demand->request->ntasks_per_core > 0;
}

/* The hardware of the partition's first node, or NULL if it is not known which that is. */
const struct jc_hardware *jc_first_node(const struct jc_partition *partition);

/* The memory that jobs may use. */
static inline int64_t jc_node_memory(const struct jc_hardware *node)
{
    return jc_max(node->memory - node->reserved_memory, 0);
}

/* A request's number, or 0 if it is unset. */
static inline int64_t jc_asked(int64_t number)
{
    return jc_max(number, 0);
}

#endif

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Advice that rests on what hwloc knows of the nodes. It is given only if it holds on every kind of
 * node that the job could get. */
#include <inttypes.h>

#include "lib/advice/advisor.h"
#include "lib/judge/limits.h"
#include "lib/place/constraint.h"
#include "lib/place/place.h"
#include "lib/place/suits.h"
#include "lib/place/supply.h"

/* The job on one kind of node. */
struct seat {
    const struct jc_hardware *node;
    int64_t tasks; /* on its fullest node */
};

static bool holds_in(struct jc_advice_ctx *ctx, const struct jc_partition *partition,
                     bool (*holds)(const struct jc_request *, struct seat), struct seat *example)
{
    const struct jc_cluster *cluster = ctx->job->cluster;
    const struct jc_request *request = ctx->request;
    const struct jc_limits *limits =
        jc_limits_resolve(ctx->arena, &ctx->facts, partition, request, false);
    struct jc_placement placement =
        jc_place(ctx->arena, cluster, limits, request, &(struct jc_place_memo){0});
    if (placement.fit == JC_NEVER_FITS)
        return true;
    struct jc_demand demand;
    jc_demand_read(ctx->arena, cluster, partition, request, &demand);
    const uint64_t *featured = jc_constraint_read(ctx->arena, cluster, &demand).any;
    int64_t tasks = jc_divide_up(placement.shape.tasks, jc_max(placement.shape.nodes, 1));
    JC_EACH (kind, partition->kinds, partition->kind_count) {
        const struct jc_hardware *node = &(*kind)->hardware;
        struct jc_gpu_share share;
        struct jc_obstacle lack;
        if (!jc_set_has(featured, (size_t)(*kind - cluster->kinds)) ||
            !jc_node_suits(&demand, node, &share, &lack))
            continue;
        *example = (struct seat){node, jc_min(tasks, jc_node_tasks(&demand, node, &share))};
        if (!holds(request, *example))
            return false;
    }
    return true;
}

static bool knows_topology(const struct jc_cluster *cluster)
{
    for (size_t i = 0; cluster && i < cluster->kind_count; i++) {
        if (cluster->kinds[i].hardware.topology.cores)
            return true;
    }
    return false;
}

static bool holds_everywhere(struct jc_advice_ctx *ctx,
                             bool (*holds)(const struct jc_request *, struct seat),
                             struct seat *example)
{
    const struct jc_cluster *cluster = ctx->job->cluster;
    const struct jc_request *request = ctx->request;
    if (request->cpus_per_task < 2 || request->overcommit == 1 || !knows_topology(cluster))
        return false;
    struct jc_strings names = jc_split(ctx->arena, request->partition, ",");
    if (!names.count && cluster->default_partition)
        jc_strings_add(ctx->arena, &names, cluster->default_partition->name);
    *example = (struct seat){0};
    JC_EACH (name, names.items, names.count) {
        const struct jc_partition *partition = jc_cluster_landing(cluster, *name);
        if (!partition || !holds_in(ctx, partition, holds, example))
            return false;
    }
    return example->node != NULL;
}

/* How many of the job's CPUs share a core. */
static int64_t cpus_per_core(const struct jc_request *request, const struct jc_hardware *node)
{
    int64_t sharing = node->topology.cores ? node->cpus / node->topology.cores : 1;
    return jc_max(jc_min(sharing, jc_or_default(request->threads_per_core, sharing)), 1);
}

static int64_t cpus_per_numa_node(const struct jc_request *request, const struct jc_hardware *node)
{
    return node->topology.cores / jc_max(node->topology.numa_nodes, 1) *
           cpus_per_core(request, node);
}

static int64_t whole_tasks(const struct jc_request *request, const struct jc_hardware *node)
{
    return cpus_per_numa_node(request, node) / request->cpus_per_task * node->topology.numa_nodes;
}

/* A task that is larger than a NUMA node has no choice. */
static bool straddles(const struct jc_request *request, struct seat seat)
{
    int64_t whole = whole_tasks(request, seat.node);
    return seat.node->topology.numa_nodes > 1 && whole > 0 && seat.tasks > whole;
}

static void check_numa(struct jc_advice_ctx *ctx)
{
    const struct jc_request *request = ctx->request;
    struct seat seat;
    if (!holds_everywhere(ctx, straddles, &seat))
        return;
    int64_t size = cpus_per_numa_node(request, seat.node);
    int64_t smaller = size / jc_divide_up(seat.tasks, seat.node->topology.numa_nodes);
    jc_advice_give(ctx, (struct jc_finding){
                            .message = jc_format(
                                ctx->arena,
                                "With %" PRId64 " tasks of %" PRId64 " CPUs on a node, a task "
                                "straddles two NUMA nodes of %" PRId64 " CPUs, and its memory is "
                                "slower.",
                                seat.tasks, request->cpus_per_task, size),
                            .hint = jc_format(ctx->arena,
                                              "Use --cpus-per-task=%" PRId64
                                              ", or put at most %" PRId64 " tasks on each node.",
                                              jc_max(smaller, 1), whole_tasks(request, seat.node)),
                            .span = jc_advice_span(ctx, JC_FIELD_CPUS_PER_TASK),
                        });
}

static bool shares_cores(const struct jc_request *request, struct seat seat)
{
    return cpus_per_core(request, seat.node) > 1;
}

/* Whoever gave one of these has thought about threads. */
static bool chose_threads(const struct jc_submission *submission)
{
    JC_EACH (use, submission->uses, submission->use_count) {
        enum jc_option_id id = use->option->id;
        if (id == JC_OPTION_HINT || id == JC_OPTION_THREADS_PER_CORE ||
            id == JC_OPTION_EXTRA_NODE_INFO || id == JC_OPTION_NTASKS_PER_CORE)
            return true;
    }
    return false;
}

static void check_threads(struct jc_advice_ctx *ctx)
{
    struct jc_arena *arena = ctx->arena;
    int64_t cpus = ctx->request->cpus_per_task;
    struct seat seat;
    if (!holds_everywhere(ctx, shares_cores, &seat) || chose_threads(ctx->job->submission))
        return;
    int64_t sharing = cpus_per_core(ctx->request, seat.node);
    const char *remedy = "Add --hint=nomultithread";
    if (seat.node->threads_per_core < sharing) /* slurm.conf hides the threads from Slurm */
        remedy = jc_format(arena, "Use --cpus-per-task=%" PRId64, jc_multiply(cpus, sharing));
    const char *hint = jc_format(arena, "%s for %s, or add --hint=multithread if threads will do.",
                                 remedy, jc_counted(arena, cpus, "core"));
    if (cpus > seat.node->topology.cores)
        hint = jc_format(arena, "A node has only %s. Add --hint=multithread if threads will do.",
                         jc_counted(arena, seat.node->topology.cores, "core"));
    jc_advice_give(
        ctx,
        (struct jc_finding){
            .message = jc_format(
                arena, "%" PRId64 " CPUs are only %s here, where Slurm counts hardware threads.",
                cpus, jc_counted(arena, jc_divide_up(cpus, sharing), "core")),
            .hint = hint,
            .span = jc_advice_span(ctx, JC_FIELD_CPUS_PER_TASK),
        });
}

const struct jc_advisor jc_numa_straddle = {
    .id = "numa-straddle",
    .level = JC_WARNING,
    .summary = "A task straddles two NUMA nodes when it need not.",
    .explanation = "Each NUMA node has memory of its own, and reaches the others' more slowly. If "
                   "a node's tasks do not divide among its NUMA nodes, one gets CPUs on two. "
                   "Choose a size that divides.",
    .check = check_numa,
};

const struct jc_advisor jc_threads_not_cores = {
    .id = "threads-not-cores",
    .level = JC_NOTE,
    .summary = "The job's CPUs are hardware threads, not cores.",
    .explanation =
        "Where Slurm counts hardware threads as CPUs, -c 8 may be 4 cores, and most numerical "
        "programs gain little from a core's second thread. Give --hint=nomultithread for whole "
        "cores, or --hint=multithread to say that threads will do.",
    .check = check_threads,
};

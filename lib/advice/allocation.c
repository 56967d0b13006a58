/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/advice/allocation.h"

#include "lib/judge/limits.h"
#include "lib/place/cpus.h"
#include "lib/place/shape.h"

static const struct jc_most_given not_known = {JC_UNLIMITED, JC_UNLIMITED, JC_UNLIMITED,
                                               JC_UNLIMITED, JC_UNLIMITED, JC_UNLIMITED,
                                               JC_UNLIMITED};

static int64_t round_up(int64_t count, int64_t unit)
{
    return jc_multiply(jc_divide_up(count, unit), unit);
}

/* Slurm gives whole cores. */
static void bound_cpus(const struct jc_demand *demand, struct jc_most_given *most)
{
    int64_t core = 1;
    int64_t largest = demand->partition ? 0 : JC_UNLIMITED;
    JC_EACH (kind, demand->partition ? demand->partition->kinds : NULL,
             demand->partition ? demand->partition->kind_count : 0) {
        core = jc_max(core, jc_cpus_per_core(&(*kind)->hardware));
        largest = jc_max(largest, (*kind)->hardware.cpus);
    }
    if (demand->whole_nodes ||
        (demand->partition && demand->partition->allocation == JC_ALLOCATE_SOCKET)) {
        most->cpus_on_node = largest;
        most->cpus = jc_multiply(largest, most->nodes);
        return;
    }
    int64_t each = demand->cpus_per_task;
    if (demand->tasks_per_core || demand->threads_per_core)
        each = jc_multiply(each, core);
    int64_t tasks = demand->overcommit ? 1 : jc_demand_tasks(demand, most->nodes);
    int64_t least = round_up(demand->cpus_per_node, core);
    int64_t cpus = jc_max(jc_max(jc_cpus_on(demand, most->nodes), jc_multiply(tasks, each)),
                          jc_multiply(most->nodes, least));
    /* Tasks of one CPU fill each core. Larger ones may leave a part of one over on every node. */
    most->cpus = each == 1 || each % core == 0
                     ? round_up(cpus, core)
                     : jc_add(cpus, jc_multiply(most->nodes, core - 1)) / core * core;
    int64_t fullest = most->cpus - jc_multiply(demand->min_nodes - 1, least);
    if (demand->tasks_per_node && !demand->cpus_per_gpu)
        fullest = jc_max(round_up(jc_multiply(demand->tasks_per_node, each), core), least);
    most->cpus_on_node = jc_min(fullest, largest);
    most->cpus = jc_min(most->cpus, jc_multiply(most->nodes, most->cpus_on_node));
}

static void bound_gpus(const struct jc_demand *demand, const struct jc_shape *shape,
                       struct jc_most_given *most)
{
    const struct jc_request *request = demand->request;
    if (demand->whole_nodes || (!demand->partition && !demand->gpus_per_node))
        return;
    most->gpus = shape->max_gpus;
    most->gpus_on_node =
        request->gres_per_job || request->gres_per_task
            ? shape->max_gpus - jc_multiply(demand->min_nodes - 1, demand->gpus_per_node)
            : shape->gpus_per_node;
}

static void bound_memory(const struct jc_demand *demand, struct jc_most_given *most)
{
    if (demand->partition && !demand->tracks_memory)
        return;
    if (demand->mem_per_cpu) {
        most->memory_on_node = jc_multiply(demand->mem_per_cpu, most->cpus_on_node);
        most->memory = jc_multiply(demand->mem_per_cpu, most->cpus);
    } else if (demand->mem_per_node) {
        most->memory_on_node = demand->mem_per_node;
        most->memory = jc_multiply(demand->mem_per_node, most->nodes);
    }
}

/* Without a partition, a job may get whole nodes, as it does at many centres. Its CPUs are then
 * taken as stated only if it says how many a task has. */
static struct jc_most_given most_in(const struct jc_advice_ctx *ctx,
                                    const struct jc_partition *partition)
{
    const struct jc_request *request = ctx->request;
    const struct jc_cluster *cluster = partition ? ctx->job->cluster : NULL;
    struct jc_most_given most = not_known;
    struct jc_demand demand;
    jc_demand_read(ctx->arena, cluster, partition, request, &demand);
    if (demand.doubtful || request->nodelist || demand.counted_count)
        return most;
    struct jc_shape shape = jc_shape_asked(&demand);
    if (partition) {
        struct jc_placement placement =
            jc_place(ctx->arena, cluster,
                     jc_limits_resolve(ctx->arena, &ctx->facts, partition, request, false), request,
                     &(struct jc_place_memo){0});
        if (placement.fit != JC_FITS)
            return placement.fit == JC_NEVER_FITS ? (struct jc_most_given){0} : most;
        shape = placement.shape;
    }
    if (partition || request->min_nodes != JC_UNSET || request->ntasks != JC_UNSET)
        most.nodes = partition && request->max_nodes == JC_UNSET ? shape.nodes : shape.max_nodes;
    if (most.nodes == JC_UNLIMITED)
        return most;
    if (partition || request->cpus_per_task != JC_UNSET)
        bound_cpus(&demand, &most);
    bound_gpus(&demand, &shape, &most);
    bound_memory(&demand, &most);
    return most;
}

struct jc_most_given jc_most_given(const struct jc_advice_ctx *ctx)
{
    const struct jc_cluster *cluster = ctx->job->cluster;
    const struct jc_submission *submission = ctx->job->submission;
    /* A script with no options probably gets its size on the command line. */
    if (submission->part_count > 1 || !submission->use_count || submission->problem_count)
        return not_known;
    if (!cluster)
        return most_in(ctx, NULL);
    struct jc_strings names = jc_split(ctx->arena, ctx->request->partition, ",");
    struct jc_most_given most = {0};
    for (size_t i = 0; i < names.count || !i; i++) {
        struct jc_most_given there =
            most_in(ctx, jc_cluster_landing(cluster, names.count ? names.items[i] : NULL));
        most = (struct jc_most_given){jc_max(most.nodes, there.nodes),
                                      jc_max(most.cpus, there.cpus),
                                      jc_max(most.cpus_on_node, there.cpus_on_node),
                                      jc_max(most.memory, there.memory),
                                      jc_max(most.memory_on_node, there.memory_on_node),
                                      jc_max(most.gpus, there.gpus),
                                      jc_max(most.gpus_on_node, there.gpus_on_node)};
    }
    return most.nodes ? most : not_known;
}

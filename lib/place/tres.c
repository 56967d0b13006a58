/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/place/tres.h"

#include <stdlib.h>
#include <strings.h>

#include "lib/place/cpus.h"
#include "lib/place/shape.h"

#define UNKNOWN ((struct jc_range){0, JC_UNLIMITED})

/* One way to count: on `nodes` nodes like `node`, or with no `node`, as the request was submitted.
 */
struct count {
    const struct jc_tres_counter *counter;
    const struct jc_demand *demand;
    const struct jc_hardware *node;
    struct jc_range nodes;
};

static struct jc_range exactly(int64_t amount)
{
    return (struct jc_range){amount, amount};
}

static struct jc_range times(struct jc_range range, int64_t factor)
{
    return (struct jc_range){jc_multiply(range.least, factor), jc_multiply(range.most, factor)};
}

/* These options make Slurm add CPUs in ways that the model does not follow. */
static bool may_get_more_cpus(const struct jc_demand *demand)
{
    const struct jc_request *request = demand->request;
    return (demand->doubtful && demand->partition->memory.max_per_cpu) ||
           request->core_spec != JC_UNSET || request->thread_spec != JC_UNSET ||
           request->enforce_binding == 1 || request->gres_per_socket ||
           request->sockets_per_node > 1 || request->cores_per_socket > 1 ||
           request->ntasks_per_gpu > 0 || demand->partition->allocation == JC_ALLOCATE_SOCKET;
}

/* Each node rounds its share up to whole cores. A task that may not share a core does so too. */
static struct jc_range count_cores(const struct count *count)
{
    const struct jc_demand *demand = count->demand;
    int64_t nodes = count->nodes.least;
    int64_t used = jc_used_per_core(demand, count->node);
    int64_t cpus = jc_cpus_on(demand, nodes);
    int64_t on_each = jc_multiply(nodes, jc_divide_up(demand->cpus_per_node, used));
    struct jc_range cores = exactly(jc_max(jc_divide_up(cpus, used), on_each));
    if (cpus > jc_multiply(nodes, demand->cpus_per_node) && demand->cpus_per_task % used)
        cores.most = jc_add(cpus, jc_multiply(nodes, used - 1)) / used;
    if (demand->tasks_per_core)
        cores.most = jc_max(cores.most, jc_multiply(jc_demand_tasks(demand, nodes),
                                                    jc_divide_up(demand->cpus_per_task, used)));
    return cores;
}

/* `per_core` is how many CPUs of each of the job's cores count. */
static struct jc_range count_allocated_cpus(const struct count *count, int64_t per_core)
{
    const struct jc_demand *demand = count->demand;
    const struct jc_hardware *node = count->node;
    int64_t asked = jc_cpus_on(demand, count->nodes.least);
    int64_t cores = (node->cpus - node->reserved_cpus) / jc_cpus_per_core(node);
    struct jc_range cpus = times(count_cores(count), per_core);
    if (demand->whole_nodes && demand->request->core_spec == JC_UNSET &&
        demand->request->thread_spec == JC_UNSET)
        cpus = exactly(jc_max(jc_multiply(cores * per_core, count->nodes.least), asked));
    else if (demand->partition->allocation == JC_ALLOCATE_CPU)
        cpus.least = asked;
    if (may_get_more_cpus(demand))
        cpus.most = jc_max(cpus.most, jc_multiply(node->cpus, count->nodes.least));
    return cpus;
}

static struct jc_range count_cpus(const struct count *count)
{
    const struct jc_request *request = count->demand->request;
    if (count->node)
        return count_allocated_cpus(count, jc_cpus_per_core(count->node));
    int64_t tasks = request->overcommit == 1 ? 1 : jc_max(request->ntasks, count->nodes.least);
    int64_t typed =
        jc_multiply(tasks, request->overcommit == 1 ? 1 : jc_max(request->cpus_per_task, 1));
    struct jc_range cpus = {jc_min(typed, jc_cpus_on(count->demand, count->nodes.least)),
                            jc_cpus_on(count->demand, count->nodes.most)};
    cpus.most = count->demand->doubtful && count->demand->partition->memory.max_per_cpu
                    ? JC_UNLIMITED
                    : cpus.most;
    return cpus;
}

static int64_t gres_asked(const struct jc_demand *demand, const struct jc_gres_demand *gres,
                          int64_t nodes)
{
    int64_t each =
        jc_max(gres->each_node,
               jc_multiply(gres->per_socket, jc_max(demand->request->sockets_per_node, 1)));
    return jc_max(
        jc_multiply(each, nodes),
        jc_max(gres->per_job, jc_multiply(gres->per_task, jc_demand_tasks(demand, nodes))));
}

/* A request with no type does not count towards a limit on one type (_set_type_tres_cnt), but a job
 * with whole nodes is charged all of their GPUs (_handle_exclusive_gres). */
static struct jc_range count_gres(const struct count *count, const char *spelt)
{
    const struct jc_demand *demand = count->demand;
    const char *name = jc_copy_bytes(count->counter->arena, spelt, strcspn(spelt, ":"));
    const char *type = strchr(spelt, ':') ? strchr(spelt, ':') + 1 : NULL;
    struct jc_range total = {0};
    JC_EACH (gres, demand->gres, demand->gres_count) {
        if (!jc_same_name(gres->name, name) || (type && !jc_same_name(gres->type, type)))
            continue;
        total.least = jc_add(total.least, gres_asked(demand, gres, count->nodes.least));
        total.most = gres->per_socket
                         ? JC_UNLIMITED
                         : jc_add(total.most, gres_asked(demand, gres, count->nodes.most));
    }
    if (!type && jc_same_name(name, "gpu"))
        total.least = jc_min(total.least, jc_gpus_on(demand, count->nodes.least));
    if (demand->request->ntasks_per_gpu > 0)
        total.most = JC_UNLIMITED;
    if (!count->node)
        return total;
    int64_t on_node = 0;
    JC_EACH (gres, count->node->gres.items, count->node->gres.count) {
        if (jc_same_name(gres->name, name) && gres->no_consume)
            return UNKNOWN;
        if (jc_same_name(gres->name, name) && (!type || jc_same_name(gres->type, type)))
            on_node = jc_add(on_node, gres->count);
    }
    int64_t all = demand->whole_nodes ? jc_multiply(on_node, count->nodes.least) : 0;
    bool is_sure = jc_same_name(name, "gpu") && demand->partition->allocation != JC_ALLOCATE_NODE;
    return (struct jc_range){jc_max(total.least, is_sure ? all : 0), jc_max(total.most, all)};
}

/* Follows job_get_tres_mem(). Memory that is not tracked is not allocated either. */
static struct jc_range count_memory(const struct count *count)
{
    const struct jc_demand *demand = count->demand;
    if (!demand->tracks_memory)
        return UNKNOWN;
    if (demand->mem_per_node)
        return times(count->nodes, demand->mem_per_node);
    if (demand->mem_per_gpu && (count->node || demand->request->mem_per_gpu > 0))
        return times((struct jc_range){jc_gpus_on(demand, count->nodes.least),
                                       count_gres(count, "gpu").most},
                     demand->mem_per_gpu);
    if (!count->node)
        return demand->mem_per_cpu ? times(count_cpus(count), demand->mem_per_cpu) : UNKNOWN;
    if (!demand->mem_per_cpu)
        return times(count->nodes, jc_node_memory(count->node));
    struct jc_range cpus = {
        count_allocated_cpus(count, jc_used_per_core(demand, count->node)).least,
        count_cpus(count).most};
    return times(cpus, demand->mem_per_cpu);
}

static struct jc_range count_licenses(const struct count *count, const char *name)
{
    struct jc_license_list list = {0};
    if (jc_licenses_parse(count->counter->arena, count->demand->request->licenses, &list) ||
        list.any)
        return UNKNOWN;
    JC_EACH (license, list.items, list.count)
        if (jc_same_name(license->name, name))
            return license->symbol ? UNKNOWN : exactly(license->count);
    return exactly(0);
}

static const char *after(const char *text, const char *prefix)
{
    return strncasecmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static struct jc_range count_plain(const struct count *count, const char *resource)
{
    if (jc_same_name(resource, "cpu"))
        return count_cpus(count);
    if (jc_same_name(resource, "mem"))
        return count_memory(count);
    if (jc_same_name(resource, "node"))
        return count->nodes;
    if (after(resource, "gres/"))
        return count_gres(count, after(resource, "gres/"));
    return after(resource, "license/") ? count_licenses(count, after(resource, "license/"))
                                       : UNKNOWN;
}

/* "0.25G" is that much for each GiB, where memory is counted in MiB (_tres_weight_item). */
static double read_weight(const char *text, bool is_memory)
{
    char *unit = NULL;
    double weight = strtod(text, &unit);
    const char *units = is_memory ? "MGTP" : " KMGTP";
    const char *found = *unit ? strchr(units, *unit & ~0x20) : units;
    for (; found && found > units; found--)
        weight /= 1024;
    return found && weight > 0 ? weight : 0;
}

/* Follows assoc_mgr_tres_weighted(). */
static struct jc_range count_billing(const struct count *count)
{
    struct jc_arena *arena = count->counter->arena;
    struct jc_strings weights = jc_split(arena, count->demand->partition->billing_weights, ", ");
    if (!weights.count)
        return count_cpus(count);
    double least = 0;
    double most = 0;
    JC_EACH (item, weights.items, weights.count) {
        const char *resource = jc_copy_bytes(arena, *item, strcspn(*item, "="));
        const char *value = *item + strlen(resource);
        double weight = *value ? read_weight(value + 1, jc_same_name(resource, "mem")) : 0;
        struct jc_range amount = count_plain(count, resource);
        double own = weight * (double)amount.least;
        if (!count->counter->cluster->settings.bills_largest)
            least += own;
        else if (own > least)
            least = own;
        most += weight * (double)amount.most;
    }
    return (struct jc_range){jc_scale(1, least), jc_scale(1, most)};
}

static struct jc_range count_any(const struct count *count, const char *resource)
{
    return jc_same_name(resource, "billing") ? count_billing(count) : count_plain(count, resource);
}

struct jc_range jc_tres_allocated(const struct jc_tres_counter *counter, const char *resource,
                                  int64_t nodes)
{
    struct jc_range range = {JC_UNLIMITED, 0};
    JC_EACH (node, counter->nodes, counter->node_count) {
        struct jc_range own =
            count_any(&(struct count){counter, &counter->demand, *node, exactly(nodes)}, resource);
        range = (struct jc_range){jc_min(range.least, own.least), jc_max(range.most, own.most)};
    }
    return counter->node_count ? range : UNKNOWN;
}

struct jc_range jc_tres_requested(const struct jc_tres_counter *counter, const char *resource)
{
    const struct jc_demand *demand = &counter->demand;
    struct jc_range nodes = {demand->min_nodes,
                             jc_max(demand->min_nodes, demand->listed_min_nodes)};
    nodes.most = jc_max(nodes.most, counter->named_nodes);
    if (demand->tasks_per_node)
        nodes.most = jc_max(nodes.most, jc_divide_up(demand->tasks, demand->tasks_per_node));
    JC_EACH (gres, demand->gres, demand->gres_count)
        if (gres->per_job && gres->per_node)
            nodes.most = jc_max(nodes.most, gres->per_job / gres->per_node);
    return count_any(&(struct count){counter, demand, NULL, nodes}, resource);
}

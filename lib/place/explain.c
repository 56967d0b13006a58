/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/place/explain.h"

#include <inttypes.h>
#include <string.h>

#include "lib/base/units.h"
#include "lib/place/constraint.h"
#include "lib/place/cpus.h"
#include "lib/place/suits.h"
#include "lib/syntax/array.h"
#include "lib/syntax/hostlist.h"

enum {
    MOST_NAMED = 64 /* more nodes than this are only counted */
};

struct story {
    struct jc_arena *arena;
    const struct jc_cluster *cluster;
    const struct jc_request *request;
    const struct jc_obstacle *obstacle;
    struct jc_demand demand;
    const uint64_t *featured; /* the kinds that --constraint allows, if features are lacking */
    const char *partition;
    const char *name; /* the obstacle's, fit to print */
};

/* The nodes that have most of what is lacking. */
struct best {
    int64_t amount;
    int64_t nodes;
    struct jc_strings names;
};

/* "2 K40 GPUs", "3 mic". With a count of 0, the bare noun. */
static const char *gres_words(const struct story *story, int64_t count)
{
    const char *noun = story->name;
    if (jc_equal(noun, "gpu"))
        noun = count == 1 ? "GPU" : "GPUs";
    if (story->obstacle->type)
        noun =
            jc_format(story->arena, "%s %s", jc_excerpt(story->arena, story->obstacle->type), noun);
    return count ? jc_format(story->arena, "%" PRId64 " %s", count, noun) : noun;
}

static const char *size_words(const struct story *story, int64_t size)
{
    return jc_describe_size(story->arena, size);
}

/* How the options come to that much memory, where it is not plain. */
static const char *memory_words(const struct story *story)
{
    const struct jc_obstacle *obstacle = story->obstacle;
    const char *total = size_words(story, obstacle->asked);
    if (story->request->mem == 0 || story->request->mem_per_cpu == 0)
        return jc_format(story->arena, "%s of memory (0 asks for all of it)", total);
    if (obstacle->units <= 1)
        return jc_format(story->arena, "%s of memory", total);
    const char *unit = obstacle->field == JC_FIELD_MEM_PER_GPU ? "GPU" : "CPU";
    bool is_default = obstacle->field == JC_FIELD_MEM_PER_CPU && story->demand.mem_per_gpu;
    return jc_format(story->arena, "%s of memory (%s at %s each%s)", total,
                     jc_counted(story->arena, obstacle->units, unit),
                     size_words(story, obstacle->asked / obstacle->units),
                     is_default ? ", a default that Slurm checks even for memory per GPU" : "");
}

/* Whether fewer CPUs than a node has may count towards --mincpus. */
static bool is_counted_in_tasks(const struct jc_demand *demand)
{
    return (demand->quirks & JC_QUIRK_WHOLE_TASKS_ONLY) && !demand->gres_count &&
           (demand->tasks_per_node || demand->cpus_per_task > 1 ||
            demand->request->ntasks_per_socket > 0);
}

static const char *cpu_words(const struct story *story)
{
    const char *cpus = jc_counted(story->arena, story->obstacle->asked, "CPU");
    if (story->request->threads_per_core > 0)
        cpus = jc_format(story->arena, "%s at %s per core", cpus,
                         jc_counted(story->arena, story->request->threads_per_core, "thread"));
    else if (story->demand.tasks_per_core == 1 && story->demand.cpus_per_task == 1)
        cpus = jc_format(story->arena, "%s on cores of their own", cpus);
    switch (story->obstacle->field) {
    case JC_FIELD_NTASKS_PER_NODE:
        return jc_format(story->arena, "%s for %s", cpus,
                         jc_counted(story->arena, story->demand.tasks_per_node, "task"));
    case JC_FIELD_MINCPUS:
        return is_counted_in_tasks(&story->demand)
                   ? jc_format(story->arena, "%s that the job's tasks would use", cpus)
                   : cpus;
    case JC_FIELD_CPUS_PER_GPU:
        return jc_format(
            story->arena, "%s for %s", cpus,
            jc_counted(story->arena, story->obstacle->asked / story->demand.cpus_per_gpu, "GPU"));
    case JC_FIELD_MEM:
    case JC_FIELD_MEM_PER_CPU:
        return jc_format(story->arena, "the %s that this memory takes at %s per CPU", cpus,
                         size_words(story, story->demand.partition->memory.max_per_cpu));
    default:
        return cpus;
    }
}

/* What a node would need, to follow "has". */
static const char *lack_words(const struct story *story, int64_t most)
{
    struct jc_arena *arena = story->arena;
    int64_t asked = story->obstacle->asked;
    switch (story->obstacle->kind) {
    case JC_LACKS_FEATURES:
        return jc_format(arena, "the features '%s'", jc_excerpt(arena, story->request->constraint));
    case JC_LACKS_GRES:
        return gres_words(story, most ? asked : 0);
    case JC_LACKS_SOCKETS:
        return jc_counted(arena, asked, "socket");
    case JC_LACKS_CORES:
        return jc_format(arena, "%s per socket", jc_counted(arena, asked, "core"));
    case JC_LACKS_THREADS:
        return jc_format(arena, "%s per core", jc_counted(arena, asked, "thread"));
    case JC_LACKS_CPUS:
        return cpu_words(story);
    case JC_LACKS_MEMORY:
        return memory_words(story);
    default:
        return jc_format(arena, "%s of temporary disk", size_words(story, asked));
    }
}

static const char *amount_words(const struct story *story, int64_t amount)
{
    if (story->obstacle->kind == JC_LACKS_MEMORY || story->obstacle->kind == JC_LACKS_TMP)
        return size_words(story, amount);
    return jc_format(story->arena, "%" PRId64, amount);
}

static void consider(const struct story *story, const struct jc_node_kind *kind, struct best *best)
{
    int64_t amount = story->featured
                         ? jc_set_has(story->featured, (size_t)(kind - story->cluster->kinds))
                         : jc_node_has(&story->demand, &kind->hardware, story->obstacle);
    if (amount < best->amount)
        return;
    if (amount > best->amount)
        *best = (struct best){.amount = amount};
    best->nodes += (int64_t)kind->names.count;
    if (best->nodes <= MOST_NAMED)
        JC_EACH (name, kind->names.items, kind->names.count)
            jc_strings_add(story->arena, &best->names, *name);
}

static const char *none_has(const struct story *story, const char *scope, struct best best)
{
    struct jc_arena *arena = story->arena;
    const char *lack = lack_words(story, best.amount);
    if (!best.amount)
        return jc_format(arena, "No node%s has %s.", scope, lack);
    const char *where = "";
    if (best.nodes > MOST_NAMED)
        where = jc_format(arena, " (%s)", jc_counted(arena, best.nodes, "node"));
    else if (best.nodes)
        where =
            jc_format(arena, " (%s)", jc_excerpt(arena, jc_hostlist_compress(arena, best.names)));
    return jc_format(arena, "No node%s has %s; the most is %s%s.", scope, lack,
                     amount_words(story, best.amount), where);
}

/* Makes the widest claim that is true: of the cluster, of the partition, or of the job's nodes. */
static const char *tell_lack(const struct story *story)
{
    const struct jc_obstacle *obstacle = story->obstacle;
    if (obstacle->node) {
        const char *only = obstacle->most ? jc_format(story->arena, "; it has %s",
                                                      amount_words(story, obstacle->most))
                                          : "";
        return jc_format(story->arena, "Node %s does not have %s%s.", obstacle->node,
                         lack_words(story, obstacle->most), only);
    }
    struct best best = {0};
    JC_EACH (kind, story->cluster->kinds, story->cluster->kind_count)
        consider(story, kind, &best);
    /* What is usable of CPUs and memory depends on the partition's own limits and defaults. */
    bool local = obstacle->kind == JC_LACKS_CPUS &&
                 story->demand.partition->max_cpus_per_node != JC_UNLIMITED;
    if (best.amount < obstacle->asked && !local)
        return none_has(story, "", best);

    best = (struct best){0};
    JC_EACH (kind, story->demand.partition->kinds, story->demand.partition->kind_count)
        consider(story, *kind, &best);
    const char *scope = jc_format(story->arena, " in %s", story->partition);
    if (best.amount < obstacle->asked)
        return none_has(story, scope, best);
    return none_has(story, jc_format(story->arena, "%s that suits the rest of the job", scope),
                    (struct best){.amount = obstacle->most});
}

static const char *tell_too_few_nodes(const struct story *story)
{
    const struct jc_obstacle *obstacle = story->obstacle;
    bool all = obstacle->most == story->demand.partition->node_count;
    if (!obstacle->most && story->request->reservation)
        return jc_format(story->arena, "The job can use no node of %s.", story->partition);
    if (!obstacle->most)
        return jc_format(story->arena, "--exclude leaves no node in %s.", story->partition);
    return jc_format(story->arena, "The job needs %s, but %s has only %" PRId64 "%s.",
                     jc_counted(story->arena, obstacle->asked, "node"), story->partition,
                     obstacle->most, all ? "" : " that it can use");
}

static const char *task_words(const struct story *story)
{
    const char *tasks = jc_counted(story->arena, story->obstacle->asked, "task");
    if (story->demand.cpus_per_task == 1)
        return tasks;
    return jc_format(story->arena, "%s of %" PRId64 " CPUs", tasks, story->demand.cpus_per_task);
}

static const char *tell_total(const struct story *story)
{
    struct jc_arena *arena = story->arena;
    const struct jc_obstacle *obstacle = story->obstacle;
    const char *asked = jc_counted(arena, obstacle->asked, "CPU");
    if (obstacle->kind == JC_TOO_FEW_TASKS)
        asked = task_words(story);
    else if (obstacle->kind == JC_TOO_FEW_GRES)
        asked = gres_words(story, obstacle->asked);
    else if (obstacle->kind == JC_TOO_FEW_FEATURED)
        asked = jc_format(arena, "%s with %s", jc_counted(arena, obstacle->asked, "node"),
                          story->name ? story->name : "those features");
    const char *nodes = obstacle->units
                            ? jc_format(arena, "%s of ", jc_counted(arena, obstacle->units, "node"))
                            : "";
    return jc_format(arena, "%s cannot fit in %s%s; the most for this job is %" PRId64 ".", asked,
                     nodes, story->partition, obstacle->most);
}

static const char *tell_limit(const struct story *story)
{
    struct jc_arena *arena = story->arena;
    const struct jc_obstacle *obstacle = story->obstacle;
    const char *asked = jc_counted(arena, obstacle->asked, "node");
    const char *limit = jc_counted(arena, obstacle->most, "node");
    if (obstacle->kind == JC_UNDER_MIN_NODES)
        return jc_format(arena, "%s is under the minimum of %s in %s.", asked, limit,
                         story->partition);
    if (obstacle->kind == JC_OVER_MAX_NODES && obstacle->field == JC_FIELD_NTASKS)
        return jc_format(arena,
                         "With no --nodes, this Slurm takes %s to ask for up to %s, which is over "
                         "the limit of %s in %s.",
                         jc_counted(arena, obstacle->asked, "task"), asked, limit,
                         story->partition);
    if (obstacle->kind == JC_OVER_MAX_MEMORY) {
        asked = memory_words(story);
        limit = jc_format(arena, "%s per node", size_words(story, obstacle->most));
    } else if (obstacle->kind == JC_OVER_MAX_TIME) {
        asked = obstacle->asked == JC_UNLIMITED ? "Unlimited time"
                                                : jc_describe_time(arena, obstacle->asked);
        limit = jc_describe_time(arena, obstacle->most);
    }
    return jc_format(arena, "%s is over the limit of %s in %s.", asked, limit, story->partition);
}

static const char *tell_name(const struct story *story)
{
    struct jc_arena *arena = story->arena;
    switch (story->obstacle->kind) {
    case JC_UNKNOWN_PARTITION:
        if (!story->name)
            return "No partition was named, and there is no default one.";
        return jc_format(arena, "There is no partition '%s'.", story->name);
    case JC_UNKNOWN_NODE:
        return jc_format(arena, "There is no node '%s'.", story->name);
    case JC_UNKNOWN_FEATURE:
        if (!story->name || !*story->name)
            return jc_format(arena, "--constraint lacks a feature's name before character %zu.",
                             story->obstacle->position + 1);
        return jc_format(arena, "No node has the feature '%s'.", story->name);
    case JC_NODE_EXCLUDED:
        return jc_format(arena, "Node %s is in both --nodelist and --exclude.", story->name);
    case JC_NOT_FOR_WHOLE_NODES:
        return jc_format(arena, "This cluster hands out only whole nodes, and does not take %s.",
                         jc_field_table[story->obstacle->field].option);
    case JC_MORE_NODES_THAN_GRES:
        return jc_format(arena, "%s cannot be shared among %s; each needs one.",
                         gres_words(story, story->obstacle->most),
                         jc_counted(arena, story->obstacle->asked, "node"));
    case JC_OVER_MAX_ARRAY_SIZE:
        if (!story->obstacle->most)
            return "This cluster takes no job arrays.";
        return jc_format(arena, "Array index %" PRId64 " is over the limit of %" PRId64 ".",
                         story->obstacle->asked, story->obstacle->most - 1);
    default:
        return jc_format(arena, "Node %s is not in %s.", story->name, story->partition);
    }
}

/* "the group a", "the groups a and b". */
static const char *list_words(const struct story *story, const char *one, const char *several,
                              struct jc_strings names)
{
    /* Quotes show a blank that slurm.conf has after a comma, and that keeps a name from matching.
     */
    struct jc_strings shown = {0};
    JC_EACH (name, names.items, names.count)
        jc_strings_add(story->arena, &shown,
                       strchr(*name, ' ') ? jc_format(story->arena, "'%s'", *name) : *name);
    return jc_format(story->arena, "the %s %s", names.count == 1 ? one : several,
                     jc_excerpt(story->arena, jc_join_words(story->arena, shown, "and")));
}

static const char *list_rule(const struct story *story, const char *one, const char *several,
                             struct jc_strings allowed)
{
    if (!allowed.count)
        return jc_format(story->arena, "does not take the %s %s", one, story->name);
    return jc_format(story->arena, "is only for %s, not %s",
                     list_words(story, one, several, allowed), story->name);
}

/* To follow the partition's name. */
static const char *access_words(const struct story *story, const struct jc_partition *partition)
{
    switch (story->obstacle->kind) {
    case JC_PARTITION_CLOSED:
        return "is closed to new jobs";
    case JC_NEEDS_RESERVATION:
        return "takes only jobs with a reservation";
    case JC_ROOT_ONLY:
        return "takes only jobs that root submits";
    case JC_GROUP_BARRED:
        return jc_format(story->arena, "is only for %s",
                         list_words(story, "group", "groups", partition->allow_groups));
    case JC_ACCOUNT_BARRED:
        return story->name ? list_rule(story, "account", "accounts", partition->allow_accounts)
                           : "starts no job, since it has AllowAccounts and there is no accounting";
    default:
        return list_rule(story, "QOS", "QOS", partition->allow_qos);
    }
}

static const char *tell_stall(const struct story *story)
{
    const struct jc_obstacle *obstacle = story->obstacle;
    const char *cause = "With --ntasks below --ntasks-per-node";
    if (obstacle->field == JC_FIELD_OVERCOMMIT)
        cause = story->demand.whole_nodes ? "With --overcommit on whole nodes"
                                          : "With --overcommit and --cpus-per-task";
    else if (obstacle->field == JC_FIELD_CONSTRAINT)
        cause = "With a count in --constraint";
    return jc_format(story->arena,
                     "%s, this Slurm finds room for %" PRId64 " of %s, and never starts the job.",
                     cause, obstacle->most, jc_counted(story->arena, obstacle->asked, "task"));
}

static const char *tell_no_share(const struct story *story)
{
    const char *node = story->obstacle->node;
    enum jc_field field = story->obstacle->field;
    bool is_given = jc_request_given(story->request) & JC_FIELD_BIT(field);
    return jc_format(story->arena,
                     "With %s, this Slurm cannot match the job's tasks, CPUs and GPUs on %s %s.",
                     is_given ? jc_field_table[field].option : "the partition's defaults",
                     node ? "node" : "any node in", node ? node : story->partition);
}

const char *jc_explain(struct jc_arena *arena, const struct jc_misfit *misfit)
{
    const struct jc_obstacle *obstacle = &misfit->obstacle;
    struct story story = {
        .arena = arena,
        .cluster = misfit->cluster,
        .request = misfit->request,
        .obstacle = obstacle,
        .partition = misfit->partition ? misfit->partition->name : "",
        .name = obstacle->name ? jc_excerpt(arena, obstacle->name) : NULL,
    };
    if (misfit->partition && jc_obstacle_bars(obstacle))
        return jc_format(arena, "Partition %s %s.", story.partition,
                         access_words(&story, misfit->partition));
    if (obstacle->kind < JC_LACKS_FEATURES)
        return tell_name(&story);
    jc_demand_read(arena, misfit->cluster, misfit->partition, misfit->request, &story.demand);
    if (obstacle->kind == JC_LACKS_FEATURES)
        story.featured = jc_constraint_read(arena, misfit->cluster, &story.demand).any;
    if (obstacle->kind == JC_LACKS_SHARE)
        return tell_no_share(&story);
    if (obstacle->kind < JC_TOO_FEW_NODES)
        return tell_lack(&story);
    if (obstacle->kind == JC_TOO_FEW_NODES)
        return tell_too_few_nodes(&story);
    if (obstacle->kind == JC_STALLS)
        return tell_stall(&story);
    return obstacle->kind < JC_UNDER_MIN_NODES ? tell_total(&story) : tell_limit(&story);
}

const char *jc_explain_renumbering(struct jc_arena *arena, const char *array)
{
    struct jc_array indices;
    if (jc_array_parse(arena, array, &indices) ||
        indices.size != indices.highest - indices.lowest + 1)
        return "With indices from 0, the script must look up the index that it needs by "
               "$SLURM_ARRAY_TASK_ID.";
    return jc_format(
        arena, "With indices from 0, the script must add %" PRId64 " to $SLURM_ARRAY_TASK_ID.",
        indices.lowest);
}

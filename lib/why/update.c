/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The words of `scontrol update` for a change to a waiting job. */
#include <inttypes.h>

#include "lib/base/units.h"
#include "lib/place/shape.h"
#include "lib/syntax/release.h"
#include "lib/why/state.h"

#define COUNT_FIELDS                                                                               \
    (JC_NODE_FIELDS | JC_BIT(NTASKS) | JC_BIT(CPUS_PER_TASK) | JC_BIT(MINCPUS) | JC_BIT(TOTAL_CPUS))

/* Those that stand alone. An empty value clears a text. */
static const char *const keys[JC_FIELD_COUNT] = {
    [JC_FIELD_TIME] = "TimeLimit",
    [JC_FIELD_PARTITION] = "Partition",
    [JC_FIELD_ACCOUNT] = "Account",
    [JC_FIELD_QOS] = "QOS",
    [JC_FIELD_RESERVATION] = "ReservationName",
    [JC_FIELD_LICENSES] = "Licenses",
    [JC_FIELD_CONSTRAINT] = "Features",
    [JC_FIELD_NODELIST] = "ReqNodeList",
    [JC_FIELD_EXCLUDE] = "ExcNodeList",
    [JC_FIELD_MEM] = "MinMemoryNode",
    [JC_FIELD_MEM_PER_CPU] = "MinMemoryCPU",
    [JC_FIELD_TMP] = "MinTmpDiskNode",
    [JC_FIELD_GRES] = "Gres",
};

static const char *spell_value(struct jc_arena *arena, enum jc_field field,
                               struct jc_field_value value)
{
    if (jc_field_table[field].type == JC_FIELD_TYPE_SIZE && value.number != JC_UNSET)
        return jc_format(arena, "%" PRId64, value.number);
    if (jc_field_table[field].type == JC_FIELD_TYPE_TEXT)
        return value.text ? value.text : "";
    return jc_field_spell(arena, field, value);
}

/* Slurm derives some counts from others at submission and not at an update, so all are given. */
static void add_counts(struct jc_arena *arena, const struct jc_request *to,
                       struct jc_strings *settings)
{
    struct jc_request plain = *to;
    struct jc_demand demand;
    plain.total_cpus = JC_UNSET;
    jc_demand_read(arena, NULL, NULL, &plain, &demand);
    if (to->max_nodes != JC_UNSET)
        jc_strings_add(
            arena, settings,
            jc_format(arena, "NumNodes=%" PRId64 "-%" PRId64, demand.min_nodes, demand.max_nodes));
    jc_strings_add(
        arena, settings,
        jc_format(arena, "NumTasks=%" PRId64, jc_demand_tasks(&demand, demand.min_nodes)));
    jc_strings_add(arena, settings, jc_format(arena, "CPUsPerTask=%" PRId64, demand.cpus_per_task));
    jc_strings_add(arena, settings, jc_format(arena, "MinCPUsNode=%" PRId64, demand.cpus_per_node));
    jc_strings_add(arena, settings,
                   jc_format(arena, "NumCPUs=%" PRId64, jc_cpus_on(&demand, demand.min_nodes)));
}

/* What squeue shows of a job's counts is not enough to set them anew under MaxMemPerCPU,
 * --overcommit or --gpus-per-task. Nor does it show --ntasks-per-gpu, which ties the tasks to
 * --gpus. The total that follows from --mincpus may be more than nodes give in whole tasks. */
static bool may_set_counts(const struct jc_partition *partition, const struct jc_request *to)
{
    return partition && !partition->memory.max_per_cpu && to->overcommit != 1 &&
           !to->gres_per_task && !to->gres_per_job &&
           jc_asked(to->mincpus) % jc_max(to->cpus_per_task, 1) == 0;
}

/* An owner may lengthen a waiting job only as far as its partition allows, whatever its
 * QOS. Gres are not taken away by an empty value. With no accounting, _update_job() fails a change
 * of partition with whatever errno its thread last had, and from 24.11 threads are used again. */
static bool owner_may_make(const struct jc_cluster *cluster, const struct jc_request *from,
                           const struct jc_request *to)
{
    const struct jc_partition *partition =
        to->partition ? jc_cluster_partition(cluster, to->partition) : NULL;
    if ((jc_request_compare(from, to) & COUNT_FIELDS) && !may_set_counts(partition, to))
        return false;
    if (!cluster->settings.accounting && !jc_equal(from->partition, to->partition) &&
        jc_release_or_newest(cluster->settings.slurm_version) >= 2405)
        return false;
    return (to->time <= from->time || (partition && to->time <= partition->max_time)) &&
           (to->gres || !from->gres) &&
           (to->max_nodes != JC_UNSET || to->min_nodes == from->min_nodes);
}

struct jc_strings jc_update_settings(struct jc_arena *arena, const struct jc_cluster *cluster,
                                     const struct jc_request *from, const struct jc_request *to)
{
    jc_fields changed = jc_request_compare(from, to);
    struct jc_strings settings = {0};
    if ((changed & JC_MEMORY_FIELDS) && (jc_request_given(to) & JC_MEMORY_FIELDS) &&
        from->mem_per_gpu == JC_UNSET)
        changed &= ~JC_MEMORY_FIELDS | jc_request_given(to);
    /* With a new QOS and no time, some versions of these releases take the owner to ask for all the
     * time of that QOS; see JC_QOS_UPDATE_SETS_TIME. Naming the time does no harm in the others. */
    int release = jc_release_or_newest(cluster->settings.slurm_version);
    if ((changed & JC_BIT(QOS)) && to->time != JC_UNSET && (release == 2505 || release == 2511))
        changed |= JC_BIT(TIME);
    JC_EACH_FIELD (field, changed & ~COUNT_FIELDS) {
        const char *value =
            keys[field] ? spell_value(arena, field, jc_request_get(to, field)) : NULL;
        if (!value)
            return (struct jc_strings){0};
        jc_strings_add(arena, &settings, jc_format(arena, "%s=%s", keys[field], value));
    }
    if (changed & COUNT_FIELDS)
        add_counts(arena, to, &settings);
    return owner_may_make(cluster, from, to) ? settings : (struct jc_strings){0};
}

/* scontrol changes the nodes only of a job that a plain number names (_is_single_job). */
bool jc_update_suits(struct jc_strings settings, const struct jc_queued_job *job)
{
    JC_EACH (setting, settings.items, job->is_array || job->part ? settings.count : 0)
        if (jc_starts_with(*setting, "NumNodes=") || jc_starts_with(*setting, "ReqNodeList="))
            return false;
    return settings.count > 0;
}

struct jc_strings jc_update_command(struct jc_arena *arena, const char *id,
                                    struct jc_strings settings)
{
    struct jc_strings command = jc_split(arena, "scontrol update", " ");
    jc_strings_add(arena, &command, jc_format(arena, "JobId=%s", id));
    JC_EACH (setting, settings.items, settings.count)
        jc_strings_add(arena, &command, *setting);
    return command;
}

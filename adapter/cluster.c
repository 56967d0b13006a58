/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "adapter/cluster.h"

#include <string.h>
#include <strings.h>

#define JC_PUBLIC_SLURM_ONLY
#include "adapter/compat.h"
#include "lib/cluster/builder.h"

enum {
    /* The bits of accounting_storage_enforce, which the public headers do not name. */
    ENFORCE_ASSOCIATIONS = 1,
    ENFORCE_LIMITS = 2,
    ENFORCE_QOS = 8,
    ENFORCE_SAFE = 16
};

int64_t jc_job_default(void *list, uint16_t type)
{
    if (!list)
        return 0;
    void *iterator = slurm_list_iterator_create(list);
    const job_defaults_t *item = slurm_list_next(iterator);
    while (item && item->type != type)
        item = slurm_list_next(iterator);
    slurm_list_iterator_destroy(iterator);
    return item ? (int64_t)(item->value & INT64_MAX) : 0;
}

static int64_t limit_of(uint32_t value)
{
    return value >= NO_VAL ? JC_UNLIMITED : value;
}

static void split_memory(uint64_t value, int64_t *per_cpu, int64_t *per_node)
{
    if (value < NO_VAL64)
        *(value & MEM_PER_CPU ? per_cpu : per_node) = (int64_t)(value & ~MEM_PER_CPU);
}

static struct jc_memory_limits memory_limits(uint64_t usual, uint64_t most, void *defaults)
{
    struct jc_memory_limits limits = {0};
    limits.default_per_gpu = jc_job_default(defaults, JOB_DEF_MEM_PER_GPU);
    split_memory(usual, &limits.default_per_cpu, &limits.default_per_node);
    split_memory(most, &limits.max_per_cpu, &limits.max_per_node);
    return limits;
}

static enum jc_allocation allocation_of(unsigned parameters)
{
    if (parameters & SELECT_SOCKET)
        return JC_ALLOCATE_SOCKET;
    return parameters & SELECT_CORE ? JC_ALLOCATE_CORE : JC_ALLOCATE_CPU;
}

static bool mentions(const char *setting, const char *word)
{
    return setting && strcasestr(setting, word);
}

/* Slurm splits a partition's lists at commas alone, so a blank is part of a name
 * (get_groups_members, accounts_list_build and qos_list_build, 22.05 to 26.05). */
static struct jc_strings names_in(struct jc_arena *arena, const char *list)
{
    return jc_split(arena, list, ",");
}

static struct jc_strings allowed(struct jc_arena *arena, const char *list)
{
    return names_in(arena, list && strcasecmp(list, "ALL") != 0 ? list : NULL);
}

struct jc_cluster_settings jc_translate_settings(const slurm_conf_t *conf)
{
    struct jc_cluster_settings settings = jc_default_settings;
    settings.name = conf->cluster_name;
    settings.allocation = mentions(conf->select_type, "linear")
                              ? JC_ALLOCATE_NODE
                              : allocation_of(conf->select_type_param);
    settings.tracks_memory = conf->select_type_param & SELECT_MEMORY;
    settings.one_task_per_core = conf->select_type_param & SELECT_ONE_TASK_PER_CORE;
    settings.allows_unknown_features = mentions(conf->sched_params, "ignore_constraint_validation");
    settings.enforces_all_partitions = conf->enforce_part_limits == PARTITION_ENFORCE_ALL;
    settings.memory =
        memory_limits(conf->def_mem_per_cpu, conf->max_mem_per_cpu, conf->job_defaults_list);
    settings.default_cpus_per_gpu = jc_job_default(conf->job_defaults_list, JOB_DEF_CPU_PER_GPU);
    settings.accounting = mentions(conf->accounting_storage_type, "slurmdbd");
    settings.enforces_associations = conf->accounting_storage_enforce & ENFORCE_ASSOCIATIONS;
    settings.enforces_qos = conf->accounting_storage_enforce & ENFORCE_QOS;
    settings.enforces_limits = conf->accounting_storage_enforce & ENFORCE_LIMITS;
    settings.enforces_safe = conf->accounting_storage_enforce & ENFORCE_SAFE;
    settings.bills_largest = conf->priority_flags & JC_BILLS_LARGEST;
    settings.allows_missing_licenses = mentions(conf->sched_params, "allow_zero_lic");
    settings.max_array_size = conf->max_array_sz;
    settings.max_tasks_per_node = conf->max_tasks_per_node;
    settings.max_node_count = conf->max_node_cnt < NO_VAL ? conf->max_node_cnt : 0;
    return settings;
}

struct jc_hardware jc_translate_node(struct jc_arena *arena, const node_info_t *node,
                                     const char *spare_gres)
{
    struct jc_hardware hardware = {
        .cpus = node->cpus,
        .sockets = node->sockets,
        .cores_per_socket = node->cores,
        .threads_per_core = node->threads,
        .memory = (int64_t)node->real_memory,
        .reserved_cpus = node->cpus_efctv ? jc_max(node->cpus - node->cpus_efctv, 0) : 0,
        .reserved_memory = (int64_t)node->mem_spec_limit,
        .restricted_cores_per_gpu = JC_RESTRICTED_CORES(node),
        .tmp = node->tmp_disk,
        .features = jc_split(arena, node->features, ", "),
    };
    const char *problem = jc_gres_parse_node(arena, node->gres, &hardware.gres);
    if (problem && (!spare_gres || jc_gres_parse_node(arena, spare_gres, &hardware.gres)))
        jc_fail(arena, JC_NOWHERE, "the Gres of %s: %s", node->name, problem);
    return hardware;
}

struct jc_partition jc_translate_partition(struct jc_arena *arena, const partition_info_t *part,
                                           const struct jc_cluster_settings *settings)
{
    /* A partition's SelectTypeParameters replace the cluster's choice of cores, sockets and memory,
     * but count only under CR_Core or CR_Socket (_setup_cr_type, 22.05 to 26.05). */
    bool selects = part->cr_type && (settings->allocation == JC_ALLOCATE_CORE ||
                                     settings->allocation == JC_ALLOCATE_SOCKET);
    return (struct jc_partition){
        .name = part->name,
        .max_time = limit_of(part->max_time),
        .default_time = part->default_time == NO_VAL ? JC_UNSET : limit_of(part->default_time),
        .min_nodes = part->min_nodes,
        .max_nodes = limit_of(part->max_nodes),
        .max_cpus_per_node = limit_of(part->max_cpus_per_node),
        .max_cpus_per_socket = limit_of(JC_MAX_CPUS_PER_SOCKET(part)),
        .priority_tier = part->priority_tier,
        .default_cpus_per_gpu = jc_job_default(part->job_defaults_list, JOB_DEF_CPU_PER_GPU),
        .memory =
            memory_limits(part->def_mem_per_cpu, part->max_mem_per_cpu, part->job_defaults_list),
        .allocation = selects ? allocation_of(part->cr_type) : settings->allocation,
        .tracks_memory = selects ? (part->cr_type & SELECT_MEMORY) != 0 : settings->tracks_memory,
        .allow_groups = allowed(arena, part->allow_groups),
        .allow_accounts = allowed(arena, part->allow_accounts),
        .deny_accounts = names_in(arena, part->deny_accounts),
        .allow_qos = allowed(arena, part->allow_qos),
        .deny_qos = names_in(arena, part->deny_qos),
        .qos = part->qos_char,
        .alternate = part->alternate,
        .billing_weights = part->billing_weights_str,
        .is_default = part->flags & PART_FLAG_DEFAULT,
        .exclusive = part->max_share == 0,
        .closed = !(part->state_up & PARTITION_SUBMIT),
        .hidden = part->flags & PART_FLAG_HIDDEN,
        .root_only = part->flags & PART_FLAG_ROOT_ONLY,
        .needs_reservation = part->flags & PART_FLAG_REQ_RESV,
        .strict_in_lists = settings->enforces_all_partitions && part->state_up == PARTITION_UP,
    };
}

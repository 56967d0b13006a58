/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/cluster/keys.h"

#define SETTING(name, TYPE, member, least)                                                         \
    {                                                                                              \
        name, JC_KEY_##TYPE, offsetof(struct jc_cluster_settings, member), least                   \
    }
#define HARDWARE(name, TYPE, member, least)                                                        \
    {                                                                                              \
        name, JC_KEY_##TYPE, offsetof(struct jc_hardware, member), least                           \
    }
#define PARTITION(name, TYPE, member, least)                                                       \
    {                                                                                              \
        name, JC_KEY_##TYPE, offsetof(struct jc_partition, member), least                          \
    }

/* What a partition inherits from the settings, unless it has its own. */
#define INHERITED(KEY)                                                                             \
    KEY("allocation", ALLOCATION, allocation, 0),                                                  \
        KEY("default_mem_per_cpu", SIZE, memory.default_per_cpu, 0),                               \
        KEY("default_mem_per_node", SIZE, memory.default_per_node, 0),                             \
        KEY("default_mem_per_gpu", SIZE, memory.default_per_gpu, 0),                               \
        KEY("max_mem_per_cpu", SIZE, memory.max_per_cpu, 0),                                       \
        KEY("max_mem_per_node", SIZE, memory.max_per_node, 0),                                     \
        KEY("default_cpus_per_gpu", COUNT, default_cpus_per_gpu, 0)

static const struct jc_key settings_keys[] = {
    SETTING("name", TEXT, name, 0),
    SETTING("slurm_version", TEXT, slurm_version, 0),
    SETTING("tracks_memory", FLAG, tracks_memory, 0),
    INHERITED(SETTING),
    SETTING("one_task_per_core", FLAG, one_task_per_core, 0),
    SETTING("allows_unknown_features", FLAG, allows_unknown_features, 0),
    SETTING("accounting", FLAG, accounting, 0),
    SETTING("enforces_associations", FLAG, enforces_associations, 0),
    SETTING("enforces_qos", FLAG, enforces_qos, 0),
    SETTING("enforces_limits", FLAG, enforces_limits, 0),
    SETTING("enforces_safe", FLAG, enforces_safe, 0),
    SETTING("bills_largest", FLAG, bills_largest, 0),
    SETTING("allows_missing_licenses", FLAG, allows_missing_licenses, 0),
    SETTING("max_array_size", COUNT, max_array_size, 0),
    SETTING("max_tasks_per_node", COUNT, max_tasks_per_node, 1),
    SETTING("max_node_count", COUNT, max_node_count, 0),
    SETTING("federated", FLAG, federated, 0),
};

static const struct jc_key hardware_keys[] = {
    HARDWARE("cpus", COUNT, cpus, 1),
    HARDWARE("sockets", COUNT, sockets, 1),
    HARDWARE("cores_per_socket", COUNT, cores_per_socket, 1),
    HARDWARE("threads_per_core", COUNT, threads_per_core, 1),
    HARDWARE("memory", SIZE, memory, 0),
    HARDWARE("reserved_cpus", COUNT, reserved_cpus, 0),
    HARDWARE("reserved_memory", SIZE, reserved_memory, 0),
    HARDWARE("restricted_cores_per_gpu", COUNT, restricted_cores_per_gpu, 0),
    HARDWARE("tmp", SIZE, tmp, 0),
    HARDWARE("features", NAMES, features, 0),
    HARDWARE("gres", GRES, gres, 0),
    HARDWARE("numa_nodes", COUNT, topology.numa_nodes, 0),
    HARDWARE("hwloc_sockets", COUNT, topology.sockets, 0),
    HARDWARE("hwloc_cores", COUNT, topology.cores, 0),
    HARDWARE("hwloc_threads", COUNT, topology.threads, 0),
    HARDWARE("hwloc_gpus", COUNT, topology.gpus, 0),
    HARDWARE("network", SPEED, topology.network, 0),
};

static const struct jc_key partition_keys[] = {
    PARTITION("default", FLAG, is_default, 0),
    PARTITION("max_time", TIME, max_time, 0),
    PARTITION("default_time", TIME, default_time, 0),
    PARTITION("min_nodes", COUNT, min_nodes, 0),
    PARTITION("max_nodes", LIMIT, max_nodes, 0),
    PARTITION("max_cpus_per_node", LIMIT, max_cpus_per_node, 0),
    PARTITION("max_cpus_per_socket", LIMIT, max_cpus_per_socket, 0),
    PARTITION("priority_tier", COUNT, priority_tier, 0),
    PARTITION("tracks_memory", FLAG, tracks_memory, 0),
    INHERITED(PARTITION),
    PARTITION("exclusive", FLAG, exclusive, 0),
    PARTITION("allow_groups", NAMES, allow_groups, 0),
    PARTITION("group_aliases", NAMES, group_aliases, 0),
    PARTITION("allow_accounts", NAMES, allow_accounts, 0),
    PARTITION("deny_accounts", NAMES, deny_accounts, 0),
    PARTITION("allow_qos", NAMES, allow_qos, 0),
    PARTITION("deny_qos", NAMES, deny_qos, 0),
    PARTITION("qos", TEXT, qos, 0),
    PARTITION("billing_weights", TEXT, billing_weights, 0),
    PARTITION("closed", FLAG, closed, 0),
    PARTITION("alternate", TEXT, alternate, 0),
    PARTITION("hidden", FLAG, hidden, 0),
    PARTITION("root_only", FLAG, root_only, 0),
    PARTITION("needs_reservation", FLAG, needs_reservation, 0),
    PARTITION("strict_in_lists", FLAG, strict_in_lists, 0),
};

const struct jc_key_table jc_settings_keys = {settings_keys, JC_COUNT(settings_keys)};
const struct jc_key_table jc_hardware_keys = {hardware_keys, JC_COUNT(hardware_keys)};
const struct jc_key_table jc_partition_keys = {partition_keys, JC_COUNT(partition_keys)};

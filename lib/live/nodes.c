/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The answers of `scontrol show nodes` and `scontrol show partitions`. */
#include <strings.h>

#include "lib/cluster/builder.h"
#include "lib/live/lines.h"
#include "lib/live/live.h"
#include "lib/syntax/hostlist.h"

struct node {
    const char *name;
    struct jc_hardware hardware;
};

struct partition {
    struct jc_partition settings;
    struct jc_strings nodes;
};

struct inventory {
    struct jc_live_reader *reader;
    struct node *nodes;
    size_t node_count;
    struct jc_map shown; /* the nodes whose hardware is known */
    struct partition *partitions;
    size_t partition_count;
    struct jc_strings hidden;
};

static int64_t number_at(const struct jc_pairs *pairs, const char *key, int64_t otherwise)
{
    return jc_shown_number(jc_pair(pairs, key), otherwise);
}

/* A node that is powered down, or is planned for a job, still takes jobs. */
static bool is_absent(const char *state)
{
    static const char *const flags[] = {"DRAIN", "FAIL", "NOT_RESPONDING", "INVALID"};
    JC_EACH (flag, flags, JC_COUNT(flags))
        if (state && strstr(state, *flag))
            return true;
    return state && (jc_starts_with(state, "DOWN") || jc_starts_with(state, "FUTURE") ||
                     jc_starts_with(state, "UNKNOWN"));
}

/* A node whose line cannot be read counts as hidden. */
static void read_node(struct inventory *inventory, const struct jc_pairs *pairs)
{
    struct jc_arena *arena = inventory->reader->arena;
    const char *name = pairs->values[0];
    int64_t cpus = number_at(pairs, "CPUTot", 0);
    struct jc_hardware hardware = {
        .cpus = cpus,
        .sockets = jc_max(number_at(pairs, "Sockets", 1), 1),
        .cores_per_socket = jc_max(number_at(pairs, "CoresPerSocket", 1), 1),
        .threads_per_core = jc_max(number_at(pairs, "ThreadsPerCore", 1), 1),
        .memory = number_at(pairs, "RealMemory", JC_UNSET),
        .reserved_cpus =
            number_at(pairs, "CPUEfctv", 0) ? jc_max(cpus - number_at(pairs, "CPUEfctv", 0), 0) : 0,
        .reserved_memory = number_at(pairs, "MemSpecLimit", 0),
        .restricted_cores_per_gpu = number_at(pairs, "RestrictedCoresPerGPU", 0),
        .tmp = number_at(pairs, "TmpDisk", 0),
        .features = jc_split(arena, jc_pair(pairs, "AvailableFeatures"), ", "),
    };
    if (!cpus ||
        jc_max(jc_max(cpus, hardware.sockets),
               jc_max(hardware.cores_per_socket, hardware.threads_per_core)) > UINT16_MAX ||
        hardware.memory == JC_UNSET ||
        jc_gres_parse_node(arena, jc_pair(pairs, "Gres"), &hardware.gres) ||
        jc_map_put(arena, &inventory->shown, name, name))
        return;
    *JC_APPEND(arena, inventory->nodes, inventory->node_count) = (struct node){name, hardware};
    if (is_absent(jc_pair(pairs, "State")))
        jc_strings_add(arena, &inventory->reader->live->absent_nodes, name);
}

static struct jc_strings names_at(struct jc_arena *arena, const struct jc_pairs *pairs,
                                  const char *key)
{
    const char *list = jc_pair(pairs, key);
    return jc_split(arena, jc_starts_with(key, "Allow") && jc_same_name(list, "ALL") ? NULL : list,
                    ",");
}

static bool says(const struct jc_pairs *pairs, const char *key, const char *value)
{
    return jc_equal(jc_pair(pairs, key), value);
}

/* A partition's SelectTypeParameters count only under CR_Core or CR_Socket. */
static struct jc_partition read_settings(struct jc_live_reader *reader,
                                         const struct jc_pairs *pairs)
{
    struct jc_arena *arena = reader->arena;
    const struct jc_cluster_settings *settings = &reader->settings;
    const char *select = jc_pair(pairs, "SelectTypeParameters");
    bool selects =
        select && !jc_equal(select, "NONE") &&
        (settings->allocation == JC_ALLOCATE_CORE || settings->allocation == JC_ALLOCATE_SOCKET);
    struct jc_partition partition = {
        .name = pairs->values[0],
        .max_time = jc_or_default(jc_shown_time(jc_pair(pairs, "MaxTime")), JC_UNLIMITED),
        .default_time = jc_shown_time(jc_pair(pairs, "DefaultTime")),
        .min_nodes = number_at(pairs, "MinNodes", 0),
        .max_nodes = number_at(pairs, "MaxNodes", JC_UNLIMITED),
        .max_cpus_per_node = number_at(pairs, "MaxCPUsPerNode", JC_UNLIMITED),
        .max_cpus_per_socket = number_at(pairs, "MaxCPUsPerSocket", JC_UNLIMITED),
        .priority_tier = number_at(pairs, "PriorityTier", 1),
        .allocation = selects ? jc_live_allocation(select) : settings->allocation,
        .tracks_memory = selects ? strcasestr(select, "_MEMORY") != NULL : settings->tracks_memory,
        .allow_groups = names_at(arena, pairs, "AllowGroups"),
        .allow_accounts = names_at(arena, pairs, "AllowAccounts"),
        .deny_accounts = names_at(arena, pairs, "DenyAccounts"),
        .allow_qos = names_at(arena, pairs, "AllowQos"),
        .deny_qos = names_at(arena, pairs, "DenyQos"),
        .qos = jc_pair(pairs, "QoS"),
        .alternate = jc_pair(pairs, "Alternate"),
        .billing_weights = jc_pair(pairs, "TRESBillingWeights"),
        .is_default = says(pairs, "Default", "YES"),
        .exclusive = says(pairs, "OverSubscribe", "EXCLUSIVE") || says(pairs, "Exclusive", "NODE"),
        .closed = says(pairs, "State", "DRAIN") || says(pairs, "State", "INACTIVE"),
        .hidden = says(pairs, "Hidden", "YES"),
        .root_only = says(pairs, "RootOnly", "YES"),
        .needs_reservation = says(pairs, "ReqResv", "YES"),
        .strict_in_lists = settings->enforces_all_partitions && says(pairs, "State", "UP"),
    };
    partition.memory = jc_live_memory_limits(pairs, &partition.default_cpus_per_gpu);
    if (reader->input->find_group_aliases)
        partition.group_aliases = reader->input->find_group_aliases(arena, partition.allow_groups);
    if (says(pairs, "State", "DOWN") || says(pairs, "State", "INACTIVE"))
        jc_strings_add(arena, &reader->live->stopped_partitions, partition.name);
    return partition;
}

/* Any job may fit a partition that has no nodes, so one with hidden nodes is given none. */
static void read_partition(struct inventory *inventory, const struct jc_pairs *pairs)
{
    struct jc_arena *arena = inventory->reader->arena;
    struct partition partition = {read_settings(inventory->reader, pairs)};
    const char *nodes = jc_pair(pairs, "Nodes");
    bool is_whole = !nodes || !jc_hostlist_expand(arena, nodes, &partition.nodes);
    JC_EACH (name, partition.nodes.items, partition.nodes.count) {
        if (jc_map_get(&inventory->shown, *name))
            continue;
        is_whole = false;
        jc_strings_add(arena, &inventory->hidden, *name);
    }
    partition.nodes.count = is_whole ? partition.nodes.count : 0;
    *JC_APPEND(arena, inventory->partitions, inventory->partition_count) = partition;
}

static void explain_lack_of_partitions(struct jc_live_reader *reader)
{
    const char *problem = reader->input->answers[JC_QUERY_PARTITIONS].problem;
    if (!jc_lists(reader->private_data, "partitions"))
        jc_fail(reader->arena, JC_NOWHERE, "%s", problem ? problem : "scontrol shows no partition");
    jc_strings_add(reader->arena, &reader->live->gaps,
                   "what fits a partition or a QOS, since the site has PrivateData=partitions");
}

/* PrivateData hides every node, and before 23.02 cloud nodes that are powered down are hidden too.
 * Such a node is added outside all partitions, so that a job may still name it. */
void jc_live_build_cluster(struct jc_live_reader *reader)
{
    static const struct jc_hardware not_known = {1, 1, 1, 1};
    struct jc_arena *arena = reader->arena;
    struct inventory inventory = {reader};
    struct jc_pairs pairs;
    char *text = jc_live_answer(reader, JC_QUERY_NODES, "nodes", NULL);
    bool has_answer = text != NULL;
    while (jc_next_pairs(&text, "NodeName", &pairs))
        read_node(&inventory, &pairs);
    for (text = reader->input->answers[JC_QUERY_PARTITIONS].text;
         jc_next_pairs(&text, "PartitionName", &pairs);)
        read_partition(&inventory, &pairs);
    if (!inventory.partition_count)
        explain_lack_of_partitions(reader);
    if (inventory.hidden.count && has_answer)
        jc_strings_add(arena, &reader->live->gaps,
                       jc_format(arena,
                                 "the partitions of %s, since scontrol does not show those nodes",
                                 jc_excerpt(arena, jc_hostlist_compress(arena, inventory.hidden))));
    reader->settings.allows_unknown_features |= inventory.hidden.count > 0;

    struct jc_cluster_builder *builder = jc_cluster_begin(arena, &reader->settings);
    JC_EACH (node, inventory.nodes, inventory.node_count)
        jc_cluster_add_node(builder, node->name, &node->hardware);
    JC_EACH (name, inventory.hidden.items, inventory.hidden.count)
        jc_cluster_add_node(builder, *name, &not_known);
    JC_EACH (partition, inventory.partitions, inventory.partition_count)
        jc_cluster_add_partition(builder, &partition->settings, partition->nodes);
    jc_cluster_set_records(builder, reader->records);
    reader->live->cluster = jc_cluster_finish(builder);
}

/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/records/cluster_cache.h"

#include "adapter/cluster.h"
#include "adapter/compat.h"
#include "lib/cluster/builder.h"
#include "plugin/log.h"
#include "plugin/records/digest.h"

enum {
    NODES_TRUSTED_SECONDS = 30
};

struct partitions {
    part_record_t **items;
    size_t count;
};

/* The first node that was added with a given hardware digest. */
struct sample {
    uint64_t digest; /* 0 in a free slot */
    size_t position;
};

struct build {
    struct jc_cluster_settings settings;
    struct jc_cluster_builder *builder;
    struct sample *samples; /* a hash table */
    size_t slot_count;
    int *indices; /* in Slurm's table, of the node at each of the builder's positions */
    size_t node_count;
    size_t *members; /* room for one partition's positions */
};

/* The table has holes, and deleted dynamic nodes leave more. */
static const node_record_t *node_at(int index)
{
    const node_record_t *node = node_record_table_ptr[index];
    return node && node->name && node->config_ptr ? node : NULL;
}

/* The node as _pack_node() sends it to clients. Its sizes are those in slurm.conf, since a node
 * that registers with less is only broken for now. Its own gres are preferred, because they include
 * the types that it has detected. */
static node_info_t public_node(const node_record_t *node)
{
    const config_record_t *config = node->config_ptr;
    return (node_info_t){
        .name = node->name,
        .cpus = config->cpus,
        .cpus_efctv = node->cpus_efctv,
        .sockets = config->tot_sockets,
        .cores = config->cores,
        .threads = config->threads,
        .real_memory = config->real_memory,
        .mem_spec_limit = node->mem_spec_limit,
        .tmp_disk = config->tmp_disk,
        .features = node->features,
        .gres = node->gres ? node->gres : config->gres,
        JC_WITH_RESTRICTED_CORES(node),
    };
}

/* The partition as pack_part() sends it to clients. The record's PART_FLAG_DEFAULT may be out of
 * date until it is packed, so the flag is worked out here. */
static partition_info_t public_partition(const part_record_t *part)
{
    return (partition_info_t){
        .name = part->name,
        .max_time = part->max_time,
        .default_time = part->default_time,
        .min_nodes = part->min_nodes,
        .max_nodes = part->max_nodes,
        .max_cpus_per_node = part->max_cpus_per_node,
        .def_mem_per_cpu = part->def_mem_per_cpu,
        .max_mem_per_cpu = part->max_mem_per_cpu,
        .job_defaults_list = part->job_defaults_list,
        .cr_type = part->cr_type,
        .max_share = part->max_share,
        .state_up = part->state_up,
        .flags =
            (part->flags & ~PART_FLAG_DEFAULT) | (part == default_part_loc ? PART_FLAG_DEFAULT : 0),
        .allow_groups = part->allow_groups,
        .allow_accounts = part->allow_accounts,
        .deny_accounts = part->deny_accounts,
        .allow_qos = part->allow_qos,
        .deny_qos = part->deny_qos,
        .qos_char = part->qos_char,
        .alternate = part->alternate,
        .billing_weights_str = part->billing_weights_str,
        .priority_tier = part->priority_tier,
        JC_WITH_MAX_CPUS_PER_SOCKET(part),
    };
}

static void digest_all(uint64_t *digest, const int64_t *numbers, size_t number_count,
                       const char *const *texts, size_t text_count)
{
    JC_EACH (number, numbers, number_count)
        jc_digest_number(digest, (uint64_t)*number);
    JC_EACH (text, texts, text_count)
        jc_digest_text(digest, *text);
}

static uint64_t digest_hardware(const node_record_t *node)
{
    node_info_t shown = public_node(node);
    const int64_t numbers[] = {
        shown.cpus,
        shown.cpus_efctv,
        shown.sockets,
        shown.cores,
        shown.threads,
        (int64_t)shown.real_memory,
        (int64_t)shown.mem_spec_limit,
        shown.tmp_disk,
        JC_RESTRICTED_CORES(node),
    };
    const char *const texts[] = {shown.features, shown.gres};
    uint64_t digest = 0;
    digest_all(&digest, numbers, JC_COUNT(numbers), texts, JC_COUNT(texts));
    return digest;
}

/* Only the first node with a given hardware is translated, and the builder copies it for the
 * others. Returns whether the node was added. */
static bool add_node(struct jc_arena *arena, struct build *build, const node_record_t *node)
{
    uint64_t digest = digest_hardware(node) | 1U;
    size_t slot = (digest >> 1U) % build->slot_count;
    while (build->samples[slot].digest && build->samples[slot].digest != digest)
        slot = (slot + 1) % build->slot_count;
    struct sample *sample = &build->samples[slot];
    if (sample->digest)
        return jc_cluster_add_node_like(build->builder, node->name, sample->position);
    node_info_t shown = public_node(node);
    struct jc_hardware hardware = jc_translate_node(arena, &shown, node->config_ptr->gres);
    if (!jc_cluster_add_node(build->builder, node->name, &hardware))
        return false;
    *sample = (struct sample){digest, build->node_count};
    return true;
}

static void add_nodes(struct jc_arena *arena, struct build *build)
{
    size_t most = (size_t)node_record_count;
    build->slot_count = 2 * most + 1;
    build->samples = JC_NEW_ARRAY(arena, struct sample, build->slot_count);
    build->indices = JC_NEW_ARRAY(arena, int, most);
    build->members = JC_NEW_ARRAY(arena, size_t, most);
    for (int i = 0; i < node_record_count; i++)
        if (node_at(i) && add_node(arena, build, node_at(i)))
            build->indices[build->node_count++] = i;
}

/* Fills `members` and returns their number. Each bit_test() is a call into Slurm, so it is made
 * only between the first and the last node, and only if there are gaps. */
static size_t find_members(struct build *build, bitstr_t *nodes)
{
    int64_t first = nodes ? bit_ffs(nodes) : -1;
    if (first < 0)
        return 0;
    int64_t last = bit_fls(nodes);
    bool has_gaps = bit_set_count(nodes) <= last - first;
    size_t count = 0;
    for (size_t i = 0; i < build->node_count && build->indices[i] <= last; i++)
        if (build->indices[i] >= first && (!has_gaps || bit_test(nodes, build->indices[i])))
            build->members[count++] = i;
    return count;
}

static void add_partition(struct jc_arena *arena, struct build *build, const part_record_t *part)
{
    partition_info_t shown = public_partition(part);
    struct jc_partition partition = jc_translate_partition(arena, &shown, &build->settings);
    partition.allow_uids = part->allow_uids;
    partition.allow_uid_count = jc_part_uid_count(part);
    size_t count = find_members(build, part->node_bitmap);
    jc_cluster_add_partition_of(build->builder, &partition, build->members, count);
}

static int collect_partition(void *part, void *context)
{
    struct partitions *partitions = context;
    partitions->items[partitions->count++] = part;
    return 0;
}

/* The partitions are collected first, because failing inside Slurm's loop would leave it locked. */
static void build_cluster(struct jc_arena *arena, void *context)
{
    struct build build = {.settings = jc_translate_settings(&slurm_conf)};
    build.settings.slurm_version = jc_format(
        arena, "%d.%02d.%d", SLURM_VERSION_MAJOR(SLURM_VERSION_NUMBER),
        SLURM_VERSION_MINOR(SLURM_VERSION_NUMBER), SLURM_VERSION_MICRO(SLURM_VERSION_NUMBER));
    build.settings.federated = fed_mgr_fed_rec;
    build.builder = jc_cluster_begin(arena, &build.settings);
    add_nodes(arena, &build);
    struct partitions partitions = {JC_NEW_ARRAY(arena, part_record_t *, list_count(part_list))};
    list_for_each_ro(part_list, collect_partition, &partitions);
    JC_EACH (part, partitions.items, partitions.count)
        add_partition(arena, &build, *part);
    ((struct jc_snapshot *)context)->cluster = jc_cluster_finish(build.builder);
}

static int digest_partition(void *item, void *digest)
{
    const part_record_t *part = item;
    const int64_t numbers[] = {
        part->max_time,
        part->default_time,
        part->min_nodes,
        part->max_nodes,
        part->max_cpus_per_node,
        (int64_t)part->def_mem_per_cpu,
        (int64_t)part->max_mem_per_cpu,
        jc_job_default(part->job_defaults_list, JOB_DEF_CPU_PER_GPU),
        jc_job_default(part->job_defaults_list, JOB_DEF_MEM_PER_GPU),
        JC_MAX_CPUS_PER_SOCKET(part),
        part->priority_tier,
        part->cr_type,
        part->max_share,
        part->state_up,
        public_partition(part).flags,
        part->total_nodes,
    };
    const char *const texts[] = {
        part->name,          part->nodes,
        part->allow_groups,  part->allow_accounts,
        part->deny_accounts, part->allow_qos,
        part->deny_qos,      part->qos_char,
        part->alternate,     part->billing_weights_str,
    };
    digest_all(digest, numbers, JC_COUNT(numbers), texts, JC_COUNT(texts));
    jc_digest_bytes(digest, part->allow_uids, jc_part_uid_count(part) * sizeof(uid_t));
    return 0;
}

static uint64_t digest_nodes(void)
{
    uint64_t digest = 0;
    for (int i = 0; i < node_record_count; i++) {
        const node_record_t *node = node_at(i);
        if (!node)
            continue;
        jc_digest_text(&digest, node->name);
        jc_digest_number(&digest, digest_hardware(node));
    }
    return digest;
}

/* Reads the nodes again if Slurm's time of last change has moved, or if their number differs,
 * because deleting a node does not move that time. In case other changes do not move it either,
 * they are also read every NODES_TRUSTED_SECONDS. */
static void refresh_node_digest(struct jc_cluster_cache *cluster_cache, time_t now)
{
    int count = 0;
    for (int i = 0; i < node_record_count; i++)
        count += node_record_table_ptr[i] != NULL;
    time_t read_at = cluster_cache->nodes_read_at;
    if (count == cluster_cache->node_count && last_node_update < read_at &&
        slurm_conf.last_update < read_at && now >= read_at && now - read_at < NODES_TRUSTED_SECONDS)
        return;
    cluster_cache->node_digest = digest_nodes();
    cluster_cache->node_count = count;
    cluster_cache->nodes_read_at = now;
}

/* A digest of everything that build_cluster() reads. */
static uint64_t digest_controller(uint64_t node_digest)
{
    const int64_t numbers[] = {
        (int64_t)slurm_conf.def_mem_per_cpu,
        (int64_t)slurm_conf.max_mem_per_cpu,
        jc_job_default(slurm_conf.job_defaults_list, JOB_DEF_CPU_PER_GPU),
        jc_job_default(slurm_conf.job_defaults_list, JOB_DEF_MEM_PER_GPU),
        slurm_conf.select_type_param,
        slurm_conf.accounting_storage_enforce,
        slurm_conf.priority_flags,
        slurm_conf.max_array_sz,
        slurm_conf.max_tasks_per_node,
        slurm_conf.max_node_cnt,
        fed_mgr_fed_rec != NULL,
    };
    const char *const texts[] = {slurm_conf.cluster_name, slurm_conf.select_type,
                                 slurm_conf.sched_params};
    uint64_t digest = 0;
    digest_all(&digest, numbers, JC_COUNT(numbers), texts, JC_COUNT(texts));
    jc_digest_number(&digest, node_digest);
    list_for_each_ro(part_list, digest_partition, &digest);
    return digest;
}

/* Slurm keeps its times of last change in whole seconds, so a change in the second of the last
 * check may have come after that check. Deleting a node moves none of those times, so there is also
 * a check in each new second. */
static bool may_have_changed(const struct jc_cluster_cache *cluster_cache, time_t now,
                             bool thorough)
{
    time_t checked = cluster_cache->checked_at;
    if (now != checked || slurm_conf.last_update >= checked || last_part_update >= checked)
        return true;
    return thorough && (last_node_update >= checked || !cluster_cache->cluster);
}

/* If memory runs out, no digest is kept, so that the next check tries to build the cluster
 * again. */
static void rebuild(struct jc_cluster_cache *cluster_cache, uint64_t digest)
{
    jc_snapshot_release(cluster_cache->snapshot);
    struct jc_snapshot *snapshot = cluster_cache->snapshot = jc_snapshot_create();
    if (snapshot && jc_try(&snapshot->arena, build_cluster, snapshot))
        jc_snapshot_log(snapshot);
    else
        jc_log(JC_LOG_ERROR, "cannot read the nodes and partitions: %s",
               snapshot ? snapshot->arena.error.message : "out of memory");
    cluster_cache->cluster = snapshot ? snapshot->cluster : NULL;
    cluster_cache->digest = snapshot && !snapshot->arena.error.out_of_memory ? digest : 0;
}

bool jc_cluster_cache_refresh(struct jc_cluster_cache *cluster_cache, bool thorough)
{
    time_t now = time(NULL);
    if (!part_list || !may_have_changed(cluster_cache, now, thorough))
        return false;
    cluster_cache->checked_at = now;
    refresh_node_digest(cluster_cache, now);
    uint64_t digest = digest_controller(cluster_cache->node_digest);
    if (digest == cluster_cache->digest)
        return false;
    rebuild(cluster_cache, digest);
    return true;
}

void jc_cluster_cache_clear(struct jc_cluster_cache *cluster_cache)
{
    jc_snapshot_stop_logging();
    jc_snapshot_release(cluster_cache->snapshot);
    *cluster_cache = (struct jc_cluster_cache){0};
}

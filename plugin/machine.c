#include "plugin/machine.h"

#include "lib/cluster/builder.h"
#include "lib/cluster/write.h"
#include "plugin/compat.h"
#include "plugin/digest.h"
#include "plugin/log.h"
#include "translate/cluster.h"

struct partitions {
    part_record_t **items;
    size_t count;
};

/* The table has holes, and deleted dynamic nodes leave more. */
static const node_record_t *node_at(int index)
{
    const node_record_t *node = node_record_table_ptr[index];
    return node && node->name && node->config_ptr ? node : NULL;
}

/* The node as the controller shows it to clients. Its sizes are from slurm.conf, since one that
 * came up short is merely broken for now. Its own gres have the types that it has detected. */
static node_info_t show_node(const node_record_t *node)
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

/* Likewise. The controller brings its own flag for the default up to date only for a client. */
static partition_info_t show_partition(const part_record_t *part)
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
        .priority_tier = part->priority_tier,
        JC_WITH_MAX_CPUS_PER_SOCKET(part),
    };
}

static void add_node(struct jc_arena *arena, struct jc_cluster_builder *builder,
                     const node_record_t *node)
{
    node_info_t shown = show_node(node);
    struct jc_hardware hardware = jc_translate_node(arena, &shown, node->config_ptr->gres);
    jc_cluster_add_node(builder, node->name, &hardware);
}

static void add_partition(struct jc_arena *arena, struct jc_cluster_builder *builder,
                          const part_record_t *part)
{
    partition_info_t shown = show_partition(part);
    struct jc_partition partition = jc_translate_partition(arena, &shown);
    struct jc_strings nodes = {0};
    int64_t end = part->node_bitmap ? jc_min(bit_size(part->node_bitmap), node_record_count) : 0;
    for (int i = 0; i < end; i++)
        if (bit_test(part->node_bitmap, i) && node_at(i))
            jc_strings_add(arena, &nodes, node_at(i)->name);
    jc_cluster_add_partition(builder, &partition, nodes);
}

static int collect_partition(void *part, void *context)
{
    struct partitions *partitions = context;
    partitions->items[partitions->count++] = part;
    return 0;
}

/* The partitions are collected first, because failing inside Slurm's loop would leave it locked. */
static void build(struct jc_arena *arena, void *context)
{
    struct jc_cluster_settings settings = jc_translate_settings(&slurm_conf);
    settings.slurm_version = jc_format(
        arena, "%d.%02d.%d", SLURM_VERSION_MAJOR(SLURM_VERSION_NUMBER),
        SLURM_VERSION_MINOR(SLURM_VERSION_NUMBER), SLURM_VERSION_MICRO(SLURM_VERSION_NUMBER));
    struct jc_cluster_builder *builder = jc_cluster_begin(arena, &settings);
    for (int i = 0; i < node_record_count; i++)
        if (node_at(i))
            add_node(arena, builder, node_at(i));
    struct partitions partitions = {JC_NEW_ARRAY(arena, part_record_t *, list_count(part_list))};
    list_for_each_ro(part_list, collect_partition, &partitions);
    JC_EACH (part, partitions.items, partitions.count)
        add_partition(arena, builder, *part);
    ((struct jc_machine *)context)->cluster = jc_cluster_finish(builder);
}

static void digest_all(uint64_t *digest, const int64_t *numbers, size_t number_count,
                       const char *const *texts, size_t text_count)
{
    JC_EACH (number, numbers, number_count)
        jc_digest_number(digest, (uint64_t)*number);
    JC_EACH (text, texts, text_count)
        jc_digest_text(digest, *text);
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
        show_partition(part).flags,
        part->total_nodes,
    };
    const char *const texts[] = {
        part->name,           part->nodes,         part->allow_groups,
        part->allow_accounts, part->deny_accounts, part->allow_qos,
        part->deny_qos,       part->qos_char,      part->alternate,
    };
    digest_all(digest, numbers, JC_COUNT(numbers), texts, JC_COUNT(texts));
    return 0;
}

static void digest_node(uint64_t *digest, const node_record_t *node)
{
    node_info_t shown = show_node(node);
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
    const char *const texts[] = {shown.name, shown.features, shown.gres};
    digest_all(digest, numbers, JC_COUNT(numbers), texts, JC_COUNT(texts));
}

/* Of everything that build() reads. */
static uint64_t digest_controller(void)
{
    const int64_t numbers[] = {
        (int64_t)slurm_conf.def_mem_per_cpu,
        (int64_t)slurm_conf.max_mem_per_cpu,
        jc_job_default(slurm_conf.job_defaults_list, JOB_DEF_CPU_PER_GPU),
        jc_job_default(slurm_conf.job_defaults_list, JOB_DEF_MEM_PER_GPU),
        slurm_conf.select_type_param,
        slurm_conf.accounting_storage_enforce,
        slurm_conf.max_array_sz,
        slurm_conf.max_tasks_per_node,
    };
    const char *const texts[] = {slurm_conf.cluster_name, slurm_conf.select_type,
                                 slurm_conf.sched_params};
    uint64_t digest = 0;
    digest_all(&digest, numbers, JC_COUNT(numbers), texts, JC_COUNT(texts));
    for (int i = 0; i < node_record_count; i++)
        if (node_at(i))
            digest_node(&digest, node_at(i));
    list_for_each_ro(part_list, digest_partition, &digest);
    return digest;
}

/* Slurm stamps changes in whole seconds, so one in the second of the last check may follow it.
 * Deleting a node is not stamped at all, so each new second brings a check. */
static bool may_have_changed(const struct jc_machine *machine, time_t now, bool thorough)
{
    time_t checked = machine->checked_at;
    if (now != checked || slurm_conf.last_update >= checked || last_part_update >= checked)
        return true;
    return thorough && (last_node_update >= checked || !machine->cluster);
}

static void log_summary(struct jc_arena *arena, void *context)
{
    const struct jc_machine *machine = context;
    jc_log(JC_LOG_INFO, "the cluster has %s", jc_cluster_summary(arena, machine->cluster));
}

/* So that an administrator can tell whether the cluster file is current. */
static void announce(struct jc_machine *machine)
{
    struct jc_arena scratch;
    jc_arena_init(&scratch, NULL, 0);
    jc_try(&scratch, log_summary, machine);
    jc_arena_release(&scratch);
}

bool jc_machine_refresh(struct jc_machine *machine, bool thorough)
{
    time_t now = time(NULL);
    if (!part_list || !may_have_changed(machine, now, thorough))
        return false;
    machine->checked_at = now;
    uint64_t digest = digest_controller();
    if (digest == machine->digest && !machine->arena.error.out_of_memory)
        return false;
    jc_machine_clear(machine);
    *machine = (struct jc_machine){.digest = digest, .checked_at = now};
    jc_arena_init(&machine->arena, NULL, 0);
    if (jc_try(&machine->arena, build, machine))
        announce(machine);
    else
        jc_log(JC_LOG_ERROR, "cannot read the nodes and partitions: %s",
               machine->arena.error.message);
    return true;
}

void jc_machine_clear(struct jc_machine *machine)
{
    jc_arena_release(&machine->arena);
    *machine = (struct jc_machine){0};
}

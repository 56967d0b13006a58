#include "plugin/machine.h"

#include "lib/cluster/builder.h"
#include "plugin/compat.h"
#include "plugin/digest.h"
#include "plugin/log.h"

struct partitions {
    part_record_t **items;
    size_t count;
};

static int find_default(void *item, void *type)
{
    return ((job_defaults_t *)item)->type == *(uint16_t *)type;
}

static int64_t job_default(jc_slurm_list defaults, uint16_t type)
{
    const job_defaults_t *found = defaults ? list_find_first(defaults, find_default, &type) : NULL;
    return found ? (int64_t)(found->value & INT64_MAX) : 0;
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

static struct jc_memory_limits memory_limits(uint64_t usual, uint64_t most, jc_slurm_list defaults)
{
    struct jc_memory_limits limits = {.default_per_gpu =
                                          job_default(defaults, JOB_DEF_MEM_PER_GPU)};
    split_memory(usual, &limits.default_per_cpu, &limits.default_per_node);
    split_memory(most, &limits.max_per_cpu, &limits.max_per_node);
    return limits;
}

static enum jc_allocation allocation_of(unsigned parameters)
{
    if (parameters & CR_SOCKET)
        return JC_ALLOCATE_SOCKET;
    return parameters & CR_CORE ? JC_ALLOCATE_CORE : JC_ALLOCATE_CPU;
}

static struct jc_cluster_settings read_settings(struct jc_arena *arena)
{
    struct jc_cluster_settings settings = jc_default_settings;
    settings.name = slurm_conf.cluster_name;
    settings.slurm_version = jc_format(
        arena, "%d.%02d.%d", SLURM_VERSION_MAJOR(SLURM_VERSION_NUMBER),
        SLURM_VERSION_MINOR(SLURM_VERSION_NUMBER), SLURM_VERSION_MICRO(SLURM_VERSION_NUMBER));
    settings.allocation = xstrstr(slurm_conf.select_type, "linear")
                              ? JC_ALLOCATE_NODE
                              : allocation_of(slurm_conf.select_type_param);
    settings.tracks_memory = slurm_conf.select_type_param & CR_MEMORY;
    settings.memory = memory_limits(slurm_conf.def_mem_per_cpu, slurm_conf.max_mem_per_cpu,
                                    slurm_conf.job_defaults_list);
    settings.default_cpus_per_gpu = job_default(slurm_conf.job_defaults_list, JOB_DEF_CPU_PER_GPU);
    settings.accounting = xstrstr(slurm_conf.accounting_storage_type, "slurmdbd");
    settings.enforces_associations =
        slurm_conf.accounting_storage_enforce & ACCOUNTING_ENFORCE_ASSOCS;
    settings.max_array_size = slurm_conf.max_array_sz;
    settings.max_tasks_per_node = slurm_conf.max_tasks_per_node;
    return settings;
}

/* The table has holes, and deleted dynamic nodes leave more. */
static const node_record_t *node_at(int index)
{
    const node_record_t *node = node_record_table_ptr[index];
    return node && node->name && node->config_ptr ? node : NULL;
}

/* From slurm.conf, since a node that came up short is merely broken for now. */
static struct jc_hardware read_sizes(const node_record_t *node)
{
    const config_record_t *config = node->config_ptr;
    return (struct jc_hardware){
        .cpus = config->cpus,
        .sockets = config->tot_sockets,
        .cores_per_socket = config->cores,
        .threads_per_core = config->threads,
        .memory = (int64_t)config->real_memory,
        .reserved_cpus = node->cpus_efctv ? jc_max(node->cpus - node->cpus_efctv, 0) : 0,
        .reserved_memory = (int64_t)node->mem_spec_limit,
        .tmp = config->tmp_disk,
    };
}

/* A node's own list is the better one once it has registered: it has the types it detected. */
static const char *gres_of(const node_record_t *node)
{
    return node->gres ? node->gres : node->config_ptr->gres;
}

static void add_node(struct jc_arena *arena, struct jc_cluster_builder *builder,
                     const node_record_t *node)
{
    struct jc_hardware hardware = read_sizes(node);
    hardware.features = jc_split(arena, node->features, ",");
    const char *problem = jc_gres_parse_node(arena, gres_of(node), &hardware.gres);
    if (problem && jc_gres_parse_node(arena, node->config_ptr->gres, &hardware.gres))
        jc_fail(arena, JC_NOWHERE, "the Gres of %s: %s", node->name, problem);
    jc_cluster_add_node(builder, node->name, &hardware);
}

static struct jc_strings allowed(struct jc_arena *arena, const char *list)
{
    return jc_split(arena, xstrcasecmp(list, "ALL") ? list : NULL, ",");
}

/* All but its texts. */
static struct jc_partition read_limits(const part_record_t *part)
{
    struct jc_partition partition = jc_default_partition;
    partition.max_time = limit_of(part->max_time);
    partition.default_time = part->default_time == NO_VAL ? JC_UNSET : limit_of(part->default_time);
    partition.min_nodes = part->min_nodes;
    partition.max_nodes = limit_of(part->max_nodes);
    partition.max_cpus_per_node = limit_of(part->max_cpus_per_node);
    partition.default_cpus_per_gpu = job_default(part->job_defaults_list, JOB_DEF_CPU_PER_GPU);
    partition.memory =
        memory_limits(part->def_mem_per_cpu, part->max_mem_per_cpu, part->job_defaults_list);
    partition.allocation = allocation_of(part->cr_type);
    partition.is_default = part == default_part_loc;
    partition.exclusive = part->max_share == 0;
    partition.closed = !(part->state_up & PARTITION_SUBMIT);
    partition.hidden = part->flags & PART_FLAG_HIDDEN;
    partition.root_only = part->flags & PART_FLAG_ROOT_ONLY;
    partition.needs_reservation = part->flags & PART_FLAG_REQ_RESV;
    return partition;
}

static void add_partition(struct jc_arena *arena, struct jc_cluster_builder *builder,
                          const part_record_t *part)
{
    struct jc_partition partition = read_limits(part);
    partition.name = part->name;
    partition.allow_groups = allowed(arena, part->allow_groups);
    partition.allow_accounts = allowed(arena, part->allow_accounts);
    partition.deny_accounts = jc_split(arena, part->deny_accounts, ",");
    partition.allow_qos = allowed(arena, part->allow_qos);
    partition.deny_qos = jc_split(arena, part->deny_qos, ",");
    partition.qos = part->qos_char;
    partition.alternate = part->alternate;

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
    struct jc_cluster_settings settings = read_settings(arena);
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
        job_default(part->job_defaults_list, JOB_DEF_CPU_PER_GPU),
        job_default(part->job_defaults_list, JOB_DEF_MEM_PER_GPU),
        part->cr_type,
        part->max_share,
        part->state_up,
        part->flags,
        part->total_nodes,
        part == default_part_loc,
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
    struct jc_hardware sizes = read_sizes(node);
    const int64_t numbers[] = {
        sizes.cpus,   sizes.sockets,       sizes.cores_per_socket, sizes.threads_per_core,
        sizes.memory, sizes.reserved_cpus, sizes.reserved_memory,  sizes.tmp,
    };
    const char *const texts[] = {node->name, node->features, gres_of(node)};
    digest_all(digest, numbers, JC_COUNT(numbers), texts, JC_COUNT(texts));
}

/* Of everything that build() reads. */
static uint64_t digest_controller(void)
{
    const int64_t numbers[] = {
        (int64_t)slurm_conf.def_mem_per_cpu,
        (int64_t)slurm_conf.max_mem_per_cpu,
        job_default(slurm_conf.job_defaults_list, JOB_DEF_CPU_PER_GPU),
        job_default(slurm_conf.job_defaults_list, JOB_DEF_MEM_PER_GPU),
        slurm_conf.select_type_param,
        slurm_conf.max_array_sz,
        slurm_conf.max_tasks_per_node,
    };
    const char *const texts[] = {slurm_conf.cluster_name, slurm_conf.select_type};
    uint64_t digest = 0;
    digest_all(&digest, numbers, JC_COUNT(numbers), texts, JC_COUNT(texts));
    for (int i = 0; i < node_record_count; i++)
        if (node_at(i))
            digest_node(&digest, node_at(i));
    list_for_each_ro(part_list, digest_partition, &digest);
    return digest;
}

/* Slurm stamps changes in whole seconds, so one in the second of the last check may follow it. */
static bool may_have_changed(const struct jc_machine *machine, time_t now, bool thorough)
{
    time_t checked = machine->checked_at;
    if (now < checked || slurm_conf.last_update >= checked || last_part_update >= checked)
        return true;
    return (thorough || now != checked) && (last_node_update >= checked || !machine->cluster);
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
    if (!jc_try(&machine->arena, build, machine))
        jc_log(JC_LOG_ERROR, "cannot read the nodes and partitions: %s",
               machine->arena.error.message);
    return true;
}

void jc_machine_clear(struct jc_machine *machine)
{
    jc_arena_release(&machine->arena);
    *machine = (struct jc_machine){0};
}

/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/cluster/file.h"

#include <inttypes.h>
#include <string.h>

#include "lib/base/nearest.h"
#include "lib/base/yaml_read.h"
#include "lib/cluster/associations.h"
#include "lib/cluster/builder.h"
#include "lib/cluster/keys.h"
#include "lib/cluster/records_file.h"
#include "lib/syntax/hostlist.h"

enum {
    MOST_BYTES = 32 << 20,
    /* Nodes, counted once more for each partition that they are in. */
    MOST_MENTIONS = 16 * JC_HOSTLIST_MAX_NAMES
};

struct reader {
    struct jc_arena *arena;
    struct jc_cluster_builder *builder;
    const struct jc_cluster_settings *settings;
    struct jc_strings nodes;
    size_t mentions;
    const char *default_partition;
};

static struct jc_gres_list read_gres(struct jc_arena *arena, const struct jc_yaml *node)
{
    struct jc_gres_list list;
    const char *text = jc_join(arena, jc_yaml_names(arena, node), ",");
    const char *problem = jc_gres_parse_node(arena, text, &list);
    if (problem)
        jc_fail(arena, node->at, "'%s' is not a list of gres: %s", jc_excerpt(arena, text),
                problem);
    return list;
}

/* A quoted item of a list keeps its blanks, as in the group "domain users". */
static struct jc_strings read_names(struct jc_arena *arena, const struct jc_yaml *node)
{
    struct jc_strings names = {0};
    struct jc_yaml_list list = jc_yaml_list(node);
    JC_EACH (item, list.items, list.count) {
        const char *text = jc_yaml_text(arena, item);
        bool is_one_name = node->kind == JC_YAML_LIST && !item->plain && !strchr(text, ',');
        struct jc_strings pieces = jc_split(arena, text, is_one_name ? "," : ", ");
        JC_EACH (piece, pieces.items, pieces.count)
            jc_strings_add(arena, &names, *piece);
    }
    return names;
}

static int64_t read_size(struct jc_arena *arena, const struct jc_yaml *node)
{
    int64_t size = jc_yaml_size(arena, node);
    if (size == JC_UNLIMITED)
        jc_fail(arena, node->at, "'%s' cannot be unlimited; give a size or leave the key out",
                node->key->text);
    return size;
}

static void read_value(struct jc_arena *arena, const struct jc_yaml *node, const struct jc_key *key,
                       void *member)
{
    int64_t *number = member;
    switch (key->type) {
    case JC_KEY_COUNT:
        *number = jc_yaml_number(arena, node, key->least, JC_KEY_MOST);
        break;
    case JC_KEY_LIMIT:
        *number = jc_yaml_number(arena, node, key->least, JC_UNLIMITED);
        break;
    case JC_KEY_TIME:
        *number = jc_yaml_time(arena, node);
        break;
    case JC_KEY_SIZE:
        *number = read_size(arena, node);
        break;
    case JC_KEY_SPEED:
        *number = jc_yaml_speed(arena, node);
        break;
    case JC_KEY_FLAG:
        *(bool *)member = jc_yaml_flag(arena, node);
        break;
    case JC_KEY_TEXT:
        *(const char **)member = jc_yaml_text(arena, node);
        break;
    case JC_KEY_NAMES:
        *(struct jc_strings *)member = read_names(arena, node);
        break;
    case JC_KEY_GRES:
        *(struct jc_gres_list *)member = read_gres(arena, node);
        break;
    case JC_KEY_ALLOCATION:
        *(enum jc_allocation *)member = jc_yaml_choice(arena, node, JC_ALLOCATION_NAMES);
        break;
    }
}

static const struct jc_key *find_key(const struct jc_key_table *table, const char *name)
{
    JC_EACH (key, table->keys, table->count) {
        if (jc_equal(key->name, name))
            return key;
    }
    return NULL;
}

/* Fills `record` from `map`. `others` names, with spaces, the keys that the caller reads itself. */
static void read_keys(struct jc_arena *arena, const struct jc_yaml *map,
                      const struct jc_key_table *table, const char *others, void *record)
{
    struct jc_strings known = jc_split(arena, others, " ");
    jc_yaml_expect_map(arena, map);
    JC_EACH (value, map->items, map->count) {
        const struct jc_key *key = find_key(table, value->key->text);
        if (key) {
            read_value(arena, value, key, (char *)record + key->offset);
        } else if (!jc_strings_contain(known, value->key->text)) {
            JC_EACH (valid, table->keys, table->count)
                jc_strings_add(arena, &known, valid->name);
            jc_fail_unknown(arena, value->key->at, "key", value->key->text, known);
        }
    }
}

static void refuse_both(struct jc_arena *arena, const struct jc_yaml *map, const char *first,
                        const char *second)
{
    const struct jc_yaml *value = jc_yaml_find(map, second);
    if (value && jc_yaml_find(map, first))
        jc_fail(arena, value->key->at, "'%s' and '%s' exclude each other", first, second);
}

static void check_memory_keys(struct jc_arena *arena, const struct jc_yaml *map)
{
    refuse_both(arena, map, "default_mem_per_cpu", "default_mem_per_node");
    refuse_both(arena, map, "max_mem_per_cpu", "max_mem_per_node");
}

static void count_mentions(struct reader *reader, struct jc_position at, size_t more)
{
    reader->mentions += more;
    if (reader->mentions > MOST_MENTIONS)
        jc_fail(reader->arena, at, "the file names nodes more than %d times", MOST_MENTIONS);
}

static struct jc_strings read_hostlist(struct reader *reader, const struct jc_yaml *node)
{
    struct jc_strings names;
    const char *text = jc_yaml_text(reader->arena, node);
    const char *problem = jc_hostlist_expand(reader->arena, text, &names);
    if (problem)
        jc_fail(reader->arena, node->at, "'%s' is not a list of nodes: %s",
                jc_excerpt(reader->arena, text), problem);
    count_mentions(reader, node->at, names.count);
    return names;
}

/* Fills in what the file leaves out much as slurm.conf does: one count follows from the others. */
static void complete_layout(struct jc_hardware *hardware)
{
    int64_t cores = jc_max(hardware->cpus / hardware->threads_per_core, 1);
    if (!hardware->cores_per_socket)
        hardware->cores_per_socket = hardware->sockets ? jc_max(cores / hardware->sockets, 1) : 1;
    if (!hardware->sockets)
        hardware->sockets = jc_max(cores / hardware->cores_per_socket, 1);
    if (!hardware->cpus)
        hardware->cpus = jc_multiply(jc_multiply(hardware->sockets, hardware->cores_per_socket),
                                     hardware->threads_per_core);
}

static struct jc_hardware read_hardware(struct jc_arena *arena, const struct jc_yaml *map)
{
    struct jc_hardware hardware = {.threads_per_core = 1};
    read_keys(arena, map, &jc_hardware_keys, "", &hardware);
    /* Slurm's defaults of 1 CPU and 1 MiB would only make good jobs look too large. */
    if (!hardware.sockets || !hardware.cores_per_socket)
        jc_yaml_require(arena, map, "cpus");
    jc_yaml_require(arena, map, "memory");
    complete_layout(&hardware);
    if (hardware.cpus > JC_KEY_MOST)
        jc_fail(arena, map->at, "a node cannot have more than %" PRId64 " CPUs", JC_KEY_MOST);
    if (hardware.reserved_cpus > hardware.cpus || hardware.reserved_memory > hardware.memory)
        jc_fail(arena, map->at, "more is reserved than the node has");
    return hardware;
}

static void read_nodes(struct reader *reader, const struct jc_yaml *map)
{
    struct jc_arena *arena = reader->arena;
    struct jc_strings names = read_hostlist(reader, map->key);
    struct jc_hardware hardware = read_hardware(arena, map);
    if (reader->nodes.count + names.count > JC_HOSTLIST_MAX_NAMES)
        jc_fail(arena, map->key->at, "the cluster has more than %d nodes", JC_HOSTLIST_MAX_NAMES);
    size_t first = reader->nodes.count;
    JC_EACH (name, names.items, names.count) {
        if (!(name == names.items ? jc_cluster_add_node(reader->builder, *name, &hardware)
                                  : jc_cluster_add_node_like(reader->builder, *name, first)))
            jc_fail(arena, map->key->at, "the node '%s' is described twice",
                    jc_excerpt(arena, *name));
        jc_strings_add(arena, &reader->nodes, *name);
    }
}

/* One node list, several, or ALL as in slurm.conf. */
static struct jc_strings read_members(struct reader *reader, const struct jc_yaml *node)
{
    if (jc_equal(node->text, "ALL")) {
        count_mentions(reader, node->at, reader->nodes.count);
        return reader->nodes;
    }
    struct jc_strings members = {0};
    struct jc_yaml_list list = jc_yaml_list(node);
    JC_EACH (item, list.items, list.count) {
        struct jc_strings names = read_hostlist(reader, item);
        JC_EACH (name, names.items, names.count)
            jc_strings_add(reader->arena, &members, *name);
    }
    return members;
}

static void read_partition(struct reader *reader, const struct jc_yaml *map)
{
    struct jc_arena *arena = reader->arena;
    struct jc_partition partition = jc_default_partition;
    partition.tracks_memory = reader->settings->tracks_memory;
    partition.name = jc_yaml_text(arena, map->key);
    read_keys(arena, map, &jc_partition_keys, "nodes", &partition);
    check_memory_keys(arena, map);
    if (partition.is_default && reader->default_partition)
        jc_fail(arena, jc_yaml_find(map, "default")->at, "'%s' is the default partition already",
                jc_excerpt(arena, reader->default_partition));
    if (partition.is_default)
        reader->default_partition = partition.name;

    const struct jc_yaml *nodes = jc_yaml_require(arena, map, "nodes");
    const char *unknown =
        jc_cluster_add_partition(reader->builder, &partition, read_members(reader, nodes));
    if (unknown)
        jc_fail(arena, nodes->at, "the node '%s' is not described under 'nodes'",
                jc_excerpt(arena, unknown));
}

static void read_section(struct reader *reader, const struct jc_yaml *root, const char *key,
                         void (*read_entry)(struct reader *, const struct jc_yaml *))
{
    const struct jc_yaml *section = jc_yaml_require(reader->arena, root, key);
    jc_yaml_expect_map(reader->arena, section);
    JC_EACH (entry, section->items, section->count)
        read_entry(reader, entry);
}

static const struct jc_cluster *read_cluster(struct jc_arena *arena, const struct jc_yaml *root,
                                             const struct jc_association_text *associations)
{
    if (!root->key || jc_yaml_find(root, "version"))
        jc_yaml_version(arena, root, JC_CLUSTER_FILE_VERSION);
    struct jc_cluster_settings settings = jc_default_settings;
    read_keys(arena, root, &jc_settings_keys, "version nodes partitions " JC_RECORD_SECTIONS,
              &settings);
    check_memory_keys(arena, root);

    struct reader reader = {arena, jc_cluster_begin(arena, &settings), .settings = &settings};
    read_section(&reader, root, "nodes", read_nodes);
    read_section(&reader, root, "partitions", read_partition);
    struct jc_cluster_records records = jc_records_read(arena, root);
    records.associations = associations;
    const struct jc_yaml *list = jc_yaml_find(root, "associations");
    if (list) {
        struct jc_association_text *text = JC_NEW(arena, struct jc_association_text);
        text->list = list;
        records.associations = text;
    }
    jc_cluster_set_records(reader.builder, records);
    return jc_cluster_finish(reader.builder);
}

const struct jc_cluster *jc_cluster_read(struct jc_arena *arena, const struct jc_yaml *root)
{
    return read_cluster(arena, root, NULL);
}

const struct jc_cluster *jc_cluster_parse(struct jc_arena *arena, struct jc_file file)
{
    const struct jc_association_text *associations = jc_associations_cut(arena, &file);
    if (file.length > JC_YAML_MAX_BYTES)
        jc_fail(arena, (struct jc_position){file.path},
                "is larger than the limit of 4 MiB, beside associations as `import` writes them");
    return read_cluster(arena, jc_yaml_parse(arena, file), associations);
}

const struct jc_cluster *jc_cluster_load(struct jc_arena *arena, const char *path)
{
    return jc_cluster_parse(arena, jc_read_regular_file(arena, path, MOST_BYTES));
}

/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/cluster/write.h"
#include "lib/cluster/builder.h"
#include "lib/cluster/file.h"
#include "lib/cluster/keys.h"
#include "tests/unit/support.h"

#define START "version: 1\n"

static const char sample[] = START "name: lab\n"
                                   "slurm_version: \"22.05.8\"\n"
                                   "tracks_memory: true\n"
                                   "allocation: core\n"
                                   "default_mem_per_cpu: 1G\n"
                                   "max_mem_per_node: 100G\n"
                                   "\nnodes:\n"
                                   "  n[1-4]:\n"
                                   "    cpus: 16\n"
                                   "    sockets: 2\n"
                                   "    cores_per_socket: 4\n"
                                   "    threads_per_core: 2\n"
                                   "    memory: 64000M\n"
                                   "    features: [fast, \"10g\"]\n"
                                   "    gres: gpu:a100:2,license:no_consume:1\n"
                                   "    numa_nodes: 2\n"
                                   "    network: 2500Mbit\n"
                                   "\npartitions:\n"
                                   "  short:\n"
                                   "    nodes: n[1-2]\n"
                                   "    default: true\n"
                                   "    max_time: 90min\n"
                                   "    default_time: unlimited\n"
                                   "    max_nodes: 0\n"
                                   "    allocation: socket\n"
                                   "    default_mem_per_node: 2G\n"
                                   "    allow_groups: [staff]\n"
                                   "  empty:\n"
                                   "    nodes: []\n"
                                   "    max_time: 72h\n";

static const struct jc_hardware small = {
    .cpus = 1, .sockets = 1, .cores_per_socket = 1, .threads_per_core = 1};

static const struct jc_cluster *cluster_of(const char *text)
{
    return jc_cluster_read(arena, yaml_of(text));
}

/* Writes the cluster and reads it again, which must lead to the same text. */
static const struct jc_cluster *round_trip(const struct jc_cluster *cluster)
{
    const char *text = jc_cluster_write(arena, cluster);
    const struct jc_cluster *again = cluster_of(text);
    ck_assert_msg(jc_equal(jc_cluster_write(arena, again), text), "changed: %.500s", text);
    return again;
}

TEST(a_file_in_the_written_form_is_written_as_it_was_read)
{
    ck_assert_str_eq(jc_cluster_write(arena, cluster_of(sample)), sample);
}

static const char *const files[] = {"rules/pluton.cluster.yaml", "tests/data/mixed.cluster.yaml"};

TEST_ROWS(writing_and_reading_keeps_the_kinds_of_node, JC_COUNT(files))
{
    const struct jc_cluster *cluster =
        jc_cluster_read(arena, jc_yaml_load(arena, source_path(files[row])));
    ck_assert_uint_eq(round_trip(cluster)->kind_count, cluster->kind_count);
}

static const char *const hostile[] = {
    "null", "~",    "No",   "<<", "a:",    "a#b",  "#a",     "*a",           "&a",
    "!a",   "-",    "?",    "{",  "a]",    "'a'",  "\"a\"",  "a\\n",         "a\nversion:",
    "\ta",  "0x10", "1:30", "%",  "\x1b[", "\x7f", "Coruña", "\xe2\x80\xa8", "\xf0\x9f\x98\x80",
};

TEST_ROWS(a_name_that_means_something_in_yaml_comes_back_unchanged, JC_COUNT(hostile))
{
    const char *name = hostile[row];
    struct jc_cluster_builder *builder = jc_cluster_begin(arena, &jc_default_settings);
    struct jc_partition partition = jc_default_partition;
    partition.name = partition.qos = name;
    partition.allow_groups = (struct jc_strings){&name, 1};
    jc_cluster_add_partition(builder, &partition, (struct jc_strings){0});
    const struct jc_partition *read = round_trip(jc_cluster_finish(builder))->partitions;
    ck_assert_str_eq(read->name, name);
    ck_assert_str_eq(read->qos, name);
    ck_assert_str_eq(read->allow_groups.items[0], name);
}

TEST(a_byte_that_is_not_utf8_is_taken_for_latin1)
{
    struct jc_cluster_settings settings = jc_default_settings;
    settings.name = "caf\xe9";
    const struct jc_cluster *cluster = jc_cluster_finish(jc_cluster_begin(arena, &settings));
    ck_assert_str_eq(round_trip(cluster)->settings.name, "café");
}

TEST(a_node_list_too_long_for_a_yaml_key_is_still_read)
{
    struct jc_cluster_builder *builder = jc_cluster_begin(arena, &jc_default_settings);
    for (int i = 0; i < 1000; i++)
        jc_cluster_add_node(builder, jc_format(arena, "rack%dnode", i), &small);
    ck_assert_uint_eq(round_trip(jc_cluster_finish(builder))->kinds->names.count, 1000);
}

TEST(every_count_of_a_node_tells_two_kinds_apart)
{
    JC_EACH (key, jc_hardware_keys.keys, jc_hardware_keys.count) {
        if (key->type != JC_KEY_COUNT)
            continue;
        struct jc_hardware other = small;
        ++*(int64_t *)((char *)&other + key->offset);
        struct jc_cluster_builder *builder = jc_cluster_begin(arena, &jc_default_settings);
        jc_cluster_add_node(builder, "a", &small);
        jc_cluster_add_node(builder, "b", &other);
        ck_assert_msg(round_trip(jc_cluster_finish(builder))->kind_count == 2, "%s", key->name);
    }
}

TEST(the_fingerprint_follows_slurms_facts_and_not_hwlocs)
{
    const struct jc_cluster *cluster = cluster_of(sample);
    const char *summary = jc_cluster_summary(arena, cluster);
    assert_contains(summary, "4 nodes, 2 partitions, fingerprint ");

    struct jc_map topologies = {0};
    jc_map_put(arena, &topologies, "n3", &(struct jc_topology){.cores = 8});
    const struct jc_cluster *surveyed = jc_cluster_with_topology(arena, cluster, &topologies);
    ck_assert_int_eq(jc_cluster_node(surveyed, "n3")->hardware.topology.cores, 8);
    ck_assert_int_eq(jc_cluster_node(surveyed, "n4")->hardware.topology.cores, 0);
    ck_assert_str_eq(jc_cluster_summary(arena, surveyed), summary);

    const char *changed = jc_format(arena, "%s    hidden: true\n", sample);
    ck_assert_str_ne(jc_cluster_summary(arena, cluster_of(changed)), summary);
}

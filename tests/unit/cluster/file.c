/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/cluster/file.h"
#include "lib/syntax/hostlist.h"
#include "tests/unit/support.h"

#define VERSION "version: 1\n"
#define NODES VERSION "nodes: {'n[1-4]': {cpus: 8, memory: 4G}}\n"

static const struct jc_cluster *cluster_of(const char *text)
{
    return jc_cluster_read(arena, yaml_of(text));
}

static void read_cluster(struct jc_arena *own, void *text)
{
    jc_cluster_read(own, yaml_of(text));
}

TEST(the_pluton_file_describes_the_machine_of_its_guide)
{
    const struct jc_cluster *cluster =
        jc_cluster_read(arena, jc_yaml_load(arena, source_path("rules/pluton.cluster.yaml")));
    int64_t nodes = 0;
    int64_t cpus = 0;
    int64_t gpus = 0;
    int64_t mics = 0;
    JC_EACH (kind, cluster->kinds, cluster->kind_count) {
        int64_t count = (int64_t)kind->names.count;
        nodes += count;
        cpus += count * kind->hardware.cpus;
        gpus += count * jc_gres_count(kind->hardware.gres, "gpu", NULL);
        mics += count * jc_gres_count(kind->hardware.gres, "mic", NULL);
    }
    ck_assert_int_eq(nodes, 25);
    ck_assert_int_eq(cpus, 512);
    ck_assert_int_eq(gpus, 19);
    ck_assert_int_eq(mics, 3);
    ck_assert_uint_eq(cluster->kind_count, 8);
    ck_assert_str_eq(jc_hostlist_compress(arena, cluster->kinds->names), "compute-0-[0-12]");
    ck_assert_str_eq(cluster->default_partition->name, "compute0");
    ck_assert_int_eq(cluster->default_partition->max_time, 4320);
    ck_assert_int_eq(cluster->default_partition->memory.max_per_node, 61600);
    ck_assert_int_eq(cluster->default_partition->allocation, JC_ALLOCATE_CORE);
    ck_assert(cluster->settings.tracks_memory);
}

TEST(what_is_left_out_has_slurms_default)
{
    const struct jc_cluster *cluster = cluster_of(NODES "partitions: {p: {nodes: ALL}}");
    const struct jc_partition *partition = jc_cluster_partition(cluster, "p");
    ck_assert_int_eq(cluster->settings.max_array_size, 1001);
    ck_assert_int_eq(partition->node_count, 4);
    ck_assert_int_eq(partition->max_time, JC_UNLIMITED);
    ck_assert_int_eq(partition->default_time, JC_UNSET);
    ck_assert_int_eq(partition->max_nodes, JC_UNLIMITED);
}

TEST(a_partition_inherits_only_what_it_does_not_set)
{
    const struct jc_cluster *cluster = cluster_of(
        NODES "allocation: core\ndefault_mem_per_cpu: 1G\nmax_mem_per_cpu: 2G\n"
              "default_cpus_per_gpu: 2\n"
              "partitions:\n"
              "  own: {nodes: [n1, 'n[3-4]'], default_mem_per_node: 3G, allocation: node}\n"
              "  heir: {nodes: n2}\n");
    const struct jc_partition *own = jc_cluster_partition(cluster, "own");
    const struct jc_partition *heir = jc_cluster_partition(cluster, "heir");
    ck_assert_int_eq(own->node_count, 3);
    ck_assert_int_eq(own->memory.default_per_cpu, 0);
    ck_assert_int_eq(own->memory.default_per_node, 3072);
    ck_assert_int_eq(own->memory.max_per_cpu, 2048);
    ck_assert_int_eq(own->allocation, JC_ALLOCATE_NODE);
    ck_assert_int_eq(heir->memory.default_per_cpu, 1024);
    ck_assert_int_eq(heir->allocation, JC_ALLOCATE_CORE);
    ck_assert_int_eq(heir->default_cpus_per_gpu, 2);
}

static const struct {
    const char *keys;
    int64_t layout[4];
} layouts[] = {
    {"cpus: 8", {8, 8, 1, 1}},
    {"cpus: 8, sockets: 2", {8, 2, 4, 1}},
    {"cpus: 16, cores_per_socket: 4, threads_per_core: 2", {16, 2, 4, 2}},
    {"sockets: 2, cores_per_socket: 4, threads_per_core: 2", {16, 2, 4, 2}},
    {"cpus: 8, sockets: 2, cores_per_socket: 4, threads_per_core: 2", {8, 2, 4, 2}},
};

TEST_ROWS(a_missing_count_follows_from_the_others, JC_COUNT(layouts))
{
    const char *text =
        jc_format(arena, VERSION "partitions:\nnodes: {n: {memory: 1G, %s}}", layouts[row].keys);
    const struct jc_hardware *node = &cluster_of(text)->kinds->hardware;
    int64_t layout[] = {node->cpus, node->sockets, node->cores_per_socket, node->threads_per_core};
    ck_assert_mem_eq(layout, layouts[row].layout, sizeof layout);
}

TEST(a_cluster_inside_a_rule_file_needs_no_version)
{
    const struct jc_yaml *root = yaml_of("cluster: {name: lab, nodes: {}, partitions: {}}");
    ck_assert_str_eq(jc_cluster_read(arena, root->items)->settings.name, "lab");
}

static const char *const mistakes[][2] = {
    {"nodes: {}", "1:1: the key 'version' is missing"},
    {"version: 2", "1:10: version 2 needs a newer jobcheck"},
    {NODES, "1:1: the key 'partitions' is missing"},
    {NODES "partition: {}", "3:1: unknown key 'partition'; did you mean 'partitions'?"},
    {VERSION "allocation: thread", "2:13: 'allocation' takes cpu, core, socket or node"},
    {VERSION "nodes: [n1]", "2:8: 'nodes' takes a map"},
    {VERSION "nodes: {n: {cpu: 1}}", "2:13: unknown key 'cpu'; did you mean 'cpus'?"},
    {VERSION "nodes: {n: {cpus: 0}}", "2:19: 'cpus' takes a whole number from 1 to"},
    {VERSION "nodes: {n: {sockets: 2, memory: 1G}}", "2:12: the key 'cpus' is missing"},
    {VERSION "nodes: {n: {cpus: 1}}", "2:12: the key 'memory' is missing"},
    {VERSION "nodes: {n: {memory: unlimited}}", "2:21: 'memory' cannot be unlimited"},
    {VERSION "nodes: {n: {gres: 'gpu::1'}}", "2:19: 'gpu::1' is not a list of gres: expected"},
    {VERSION "nodes: {n: {cpus: 1, memory: 1G, reserved_cpus: 2}}",
     "2:12: more is reserved than the node has"},
    {VERSION "nodes: {n: {memory: 1, sockets: 99999, cores_per_socket: 99999}}",
     "2:12: a node cannot have more than 4294967295 CPUs"},
    {VERSION "nodes: {'n[2-1]': {}}",
     "2:9: 'n[2-1]' is not a list of nodes: a range ends before it starts"},
    {VERSION "nodes: {'n1,n1': {cpus: 1, memory: 1}}", "2:9: the node 'n1' is described twice"},
    {NODES "partitions: {p: {}}", "3:17: the key 'nodes' is missing"},
    {NODES "partitions: {p: {nodes: n5}}", "3:25: the node 'n5' is not described under 'nodes'"},
    {NODES "partitions: {p: {max_mem_per_cpu: 1G, max_mem_per_node: 2G}}",
     "3:39: 'max_mem_per_cpu' and 'max_mem_per_node' exclude each other"},
    {NODES "partitions:\n p: {nodes: n1, default: yes}\n q: {nodes: n2, default: yes}",
     "5:26: 'p' is the default partition already"},
};

TEST_ROWS(a_mistake_is_reported_with_its_place_and_cause, JC_COUNT(mistakes))
{
    const char *failure = failure_of(read_cluster, mistakes[row][0]);
    assert_contains(failure, jc_format(arena, "test.yaml:%s", mistakes[row][1]));
}

/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tests/unit/place/jobs.h"

#define U JC_UNSET

/* Nodes, tasks, CPUs, CPUs per task, GPUs, GPUs per node, memory, memory per CPU; then the most
 * nodes, CPUs and GPUs. */
static const struct {
    bool on_pluton;
    const char *options;
    struct jc_shape shape;
} shapes[] = {
    {true, "", {1, 1, 1, 1, 0, 0, 3850, 3850, 1, 1, 0}},
    {true, "-n 32", {2, 32, 32, 1, 0, 0, 61600, 3850, 17, 32, 0}},
    {true, "-N 1-8", {1, 1, 1, 1, 0, 0, 3850, 3850, 8, 8, 0}},
    {true, "-N 2 --ntasks-per-node=2 -c 4 --mem=8G", {2, 4, 16, 4, 0, 0, 8192, 1024, 2, 16, 0}},
    {true, "-n 8 --gres=gpu:1", {1, 8, 8, 1, 1, 1, 30800, 3850, 8, 8, 8}},
    {true,
     "--gres=gpu:2 --cpus-per-gpu=4 --mem-per-gpu=1G",
     {1, 1, 8, 1, 2, 2, 2048, 256, 1, 8, 2}},
    {true, "--exclusive", {1, 1, 16, 1, 0, 0, 61600, 3850, 1, 16, 3}},
    {true, "--mem=0", {1, 1, 1, 1, 0, 0, 64000, 64000, 1, 1, 0}},
    {true, "-c 99", {1, 1, 99, 99, 0, 0, 381150, 3850, 1, 99, 0}},
    {false, "-c 4 --mem-per-cpu=1G", {1, 1, 4, 4, 0, 0, 4096, 1024, 1, 4, 0}},
    {false, "-n 8", {U, 8, 8, 1, 0, 0, U, U, 8, 8, 0}},
    {false, "--exclusive", {1, 1, U, 1, 0, 0, U, U, 1, U, U}},
};

static const char *spell(struct jc_shape s)
{
    struct jc_buffer text = {.arena = arena};
    const int64_t values[] = {s.nodes,     s.tasks,         s.cpus,    s.cpus_per_task,
                              s.gpus,      s.gpus_per_node, s.mem,     s.mem_per_cpu,
                              s.max_nodes, s.max_cpus,      s.max_gpus};
    JC_EACH (value, values, JC_COUNT(values))
        jc_buffer_format(&text, "%lld ", (long long)*value);
    return jc_buffer_text(&text);
}

TEST_ROWS(a_shape_is_the_job_after_defaults_on_the_fewest_nodes, JC_COUNT(shapes))
{
    const struct jc_cluster *cluster = shapes[row].on_pluton ? site_of(PLUTON)->cluster : NULL;
    struct jc_placement placement =
        place_in(cluster, cluster ? cluster->default_partition : NULL, job_of(shapes[row].options));
    ck_assert_str_eq(spell(placement.shape), spell(shapes[row].shape));
}

static const struct {
    const char *node, *partition, *options;
    int64_t nodes; /* 0 if it never fits */
} limits[] = {
    {"", "", "-n 32", 2},
    {"", "", "-n 32 --threads-per-core=1", 4},
    {"", "", "-n 16 --ntasks-per-socket=2", 4},
    {"", "", "-n 16 --mem-per-cpu=4000", 2},
    {"reserved_cpus: 2", "", "-c 15", 0},
    {"reserved_memory: 1000M", "", "--mem=31001", 0},
    {"reserved_memory: 1000M", "", "--mem=31000", 1},
    {"", "max_cpus_per_node: 4", "-n 16", 4},
    {"", "max_mem_per_cpu: 1000M", "-n 8 --mem-per-cpu=4000", 2},
    {"", "max_mem_per_cpu: 1000M", "--mem=17000", 0},
    {"", "", "-n 80000 -w n[1-5000]", 5000},
    {"", "min_nodes: 3", "", 3},
    {"gres: 'gpu:2'", "default_cpus_per_gpu: 12", "--gpus=3", 3},
    {"gres: 'gpu:2'", "", "-n 8 --ntasks-per-gpu=2", 2},
};

TEST_ROWS(hardware_and_limits_set_the_number_of_nodes, JC_COUNT(limits))
{
    const char *rules =
        jc_format(arena,
                  "version: 1\ncluster:\n  tracks_memory: true\n  allocation: core\n"
                  "  nodes:\n    n[1-10000]: {cpus: 16, sockets: 2, cores_per_socket: 4,\n"
                  "      threads_per_core: 2, memory: 32000M, %s}\n"
                  "  partitions:\n    p: {nodes: 'n[1-10000]', %s}\n",
                  limits[row].node, limits[row].partition);
    const struct jc_cluster *cluster = site_of(rules)->cluster;
    struct jc_placement placement =
        place_in(cluster, cluster->partitions, job_of(limits[row].options));
    ck_assert_int_eq(placement.fit == JC_NEVER_FITS ? 0 : placement.shape.nodes, limits[row].nodes);
}

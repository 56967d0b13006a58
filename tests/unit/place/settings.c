/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How single settings of a cluster, a node or a partition change where a job fits. */
#include "tests/unit/place/jobs.h"

static const struct jc_policy *site_with(const char *settings, const char *node,
                                         const char *partition)
{
    return site_of(jc_format(
        arena,
        "version: 1\n" FEWEST FITS "cluster:\n  {slurm_version: 24.11.5, %s\n"
        "   nodes: {'n[1-4]': {%s sockets: 2, cores_per_socket: 8, memory: 8G, features: a}},\n"
        "   partitions: {p: {%s nodes: ALL, default: true},\n"
        "     admin: {nodes: ALL, root_only: true}, one: {nodes: n1, max_nodes: 1}}}\n",
        settings, node, partition));
}

TEST(max_cpus_per_socket_limits_tasks_and_raises_the_cap)
{
    const struct jc_policy *site = site_with("", "", "max_cpus_per_socket: 4,");
    ck_assert_int_eq(verdict_at(site, "-n 16")->request.max_nodes, 2);
    assert_contains(told(verdict_at(site, "-c 9")), "No node has 9 CPUs; the most is 8");
}

TEST(nodes_that_keep_cores_for_their_gpus_get_no_cap)
{
    const struct jc_policy *site = site_with("", "restricted_cores_per_gpu: 2, gres: 'gpu:2',", "");
    ck_assert_int_eq(verdict_at(site, "-n 16")->request.max_nodes, JC_UNSET);
}

TEST(a_node_with_a_cpu_for_each_socket_takes_tasks_up_to_the_cpus_of_its_partition)
{
    const struct jc_policy *site = site_with("", "cpus: 2,", "");
    ck_assert(is_accepted_at(site, "-N 1 -n 8"));
    ck_assert(!is_accepted_at(site, "-N 1 -n 9"));
    ck_assert(!is_accepted_at(site, "-c 3"));
}

TEST(where_sockets_are_handed_out_whole_a_node_needs_memory_for_one)
{
    const struct jc_policy *site = site_with("allocation: socket, tracks_memory: true,", "", "");
    ck_assert(is_accepted_at(site, "--mem-per-cpu=1024"));
    ck_assert(!is_accepted_at(site, "--mem-per-cpu=1025"));
    ck_assert(is_accepted_at(site, "--ntasks-per-node=1 --mem-per-cpu=1025"));
}

TEST(a_job_keeps_its_nodes_in_a_partition_that_does_not_track_memory)
{
    const char *options = "-N 2 -n 2 --mem=1G";
    assert_contains(told(verdict_at(site_with("tracks_memory: true,", "", ""), options)),
                    "would fit on 1 node");
    const struct jc_policy *site = site_with("tracks_memory: true,", "", "tracks_memory: false,");
    ck_assert_uint_eq(verdict_at(site, options)->finding_count, 0);
}

TEST(select_linear_takes_gpus_only_per_node)
{
    const struct jc_policy *site = site_with("allocation: node,", "gres: 'gpu:2',", "");
    ck_assert(is_accepted_at(site, "--gpus-per-node=2"));
    ck_assert_str_eq(told(verdict_at(site, "-N 2 --gpus=4")),
                     "This cluster hands out only whole nodes, and does not take --gpus. Try "
                     "--nodes=2 --gres=gpu:2 without --gpus.");
    assert_contains(told(verdict_at(site, "--gres=gpu:1 --mem-per-gpu=1G")),
                    "Try leaving out --mem-per-gpu.");
}

TEST(select_linear_counts_no_cpus_for_the_tasks_of_an_overcommitted_job)
{
    const struct jc_policy *site = site_with("allocation: node,", "gres: 'gpu:2',", "");
    ck_assert(is_accepted_at(site, "-n 32 -c 4 --overcommit --gres=gpu:2"));
    ck_assert(is_accepted_at(site, "-p one -c 16 --gpus-per-node=2 --ntasks-per-gpu=2"));
}

TEST(a_node_needs_memory_only_for_the_cpus_that_the_job_must_get)
{
    const struct jc_policy *site =
        site_with("allocation: core, tracks_memory: true,", "threads_per_core: 2,", "");
    ck_assert(is_accepted_at(site, "-n 16 --ntasks-per-node=7 --mem-per-cpu=1170"));
    ck_assert(!is_accepted_at(site, "-n 14 --ntasks-per-node=7 --mem-per-cpu=1170"));
}

TEST(a_cap_is_within_the_limit_of_every_partition_named)
{
    ck_assert_int_eq(verdict_at(site_with("", "", ""), "-p p,one -n 32")->request.max_nodes,
                     JC_UNSET);
}

TEST(an_unknown_alternative_is_accepted_where_slurm_does_not_validate_features)
{
    ck_assert(!is_accepted_at(site_with("", "", ""), "-C a|b"));
    ck_assert(is_accepted_at(site_with("allows_unknown_features: true,", "", ""), "-C a|b"));
}

TEST(a_job_that_later_nodes_could_run_is_only_warned)
{
    const struct jc_policy *site = site_with("max_node_count: 6,", "", "");
    static const char *const hopeful[] = {"-N 6",         "-c 17", "-C b",
                                          "--gres=gpu:1", "-w n5", "-p one,p -N 5"};
    JC_EACH (options, hopeful, JC_COUNT(hopeful)) {
        ck_assert(is_accepted_at(site, *options));
        assert_contains(told(verdict_at(site, *options)), "Only nodes that register later");
    }
    static const char *const hopeless[] = {"-N 7", "-w n1 -c 17", "-p admin", "-p none", "-a 1001"};
    JC_EACH (options, hopeless, JC_COUNT(hopeless))
        ck_assert_msg(!is_accepted_at(site, *options), "%s", *options);
    ck_assert(!is_accepted_at(site_with("max_node_count: 4,", "", ""), "-c 17"));
}

TEST(a_federation_refuses_only_what_cannot_leave_the_cluster)
{
    const struct jc_policy *site = site_with("federated: true,", "", "");
    ck_assert(is_accepted_at(site, "-c 17"));
    ck_assert(!is_accepted_at(site, "-c 17 -a 1-2"));
    ck_assert_int_eq(verdict_at(site, "-n 32")->request.max_nodes, 2);
}

TEST(a_cap_that_would_reach_the_other_clusters_of_a_federation_is_not_set)
{
    const struct jc_policy *site = site_with("federated: true,", "", "");
    ck_assert_int_eq(verdict_at(site, "-n 32 --hold")->request.max_nodes, JC_UNSET);
    ck_assert_int_eq(verdict_at(site, "-n 32 -d afterok:1")->request.max_nodes, JC_UNSET);
    ck_assert_int_eq(verdict_at(site, "-n 32 --hold -a 1-2")->request.max_nodes, 2);
}

TEST(a_partition_of_a_higher_tier_heads_the_list)
{
    ck_assert(!is_accepted_at(site_with("", "", ""), "-p admin,p"));
    ck_assert(is_accepted_at(site_with("", "", "priority_tier: 2,"), "-p admin,p"));
}

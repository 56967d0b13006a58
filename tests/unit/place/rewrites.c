/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tests/unit/place/jobs.h"

static const struct {
    const char *site, *options;
    int64_t max_nodes;
} caps[] = {
    {PLUTON FEWEST, "-n 8", 1},
    {PLUTON FEWEST, "-n 32", 2},
    {PLUTON FEWEST, "-n 32 -p compute2", 1},
    {PLUTON FEWEST, "-n 32 -p compute2,compute0", 2},
    {PLUTON FEWEST, "-n 3 --gpus-per-task=1", 1},
    /* One node has the memory, but under a cap Slurm applies MaxMemPerNode. */
    {PLUTON FEWEST, "-n 16 --mem-per-cpu=4000", 2},
    /* Three nodes hold it, but Slurm does not find the mix of large and small ones. */
    {MIXED FEWEST, "-n 33 -c 2 -C r1", JC_UNSET},
    /* Slurm would lower a cap of three nodes to the number of GPUs. */
    {PLUTON FEWEST, "-n 17 -c 2 --gpus=2", JC_UNSET},
    {PLUTON FEWEST, "-c 8", JC_UNSET},
    {PLUTON FEWEST, "-n 999", JC_UNSET},
    {PLUTON FEWEST, "-n 16 --overcommit", JC_UNSET},
    {PLUTON FEWEST, "-n 8 -p compute0 --reservation=course", JC_UNSET},
    {PLUTON "network: 10Gbit\nrewrites: [{use: fewest-nodes}]\n", "-n 8", JC_UNSET},
    {PLUTON "rewrites: [{use: fewest-nodes}]\n", "-n 8", JC_UNSET},
};

TEST_ROWS(an_open_job_is_capped_only_where_it_still_runs, JC_COUNT(caps))
{
    const struct jc_verdict *verdict = verdict_at(site_of(caps[row].site), caps[row].options);
    ck_assert_int_eq(verdict->request.max_nodes, caps[row].max_nodes);
    ck_assert_uint_eq(verdict->edit_count, caps[row].max_nodes != JC_UNSET);
}

TEST(a_cap_is_announced_with_the_threaded_form)
{
    ck_assert_str_eq(told(verdict_at(site_of(PLUTON FEWEST), "-n 8")),
                     "Keeping 8 tasks on 1 node, since the network between nodes is only 1 Gbit/s. "
                     "One threaded program wants --ntasks=1 --cpus-per-task=8 instead.");
}

static const struct {
    const char *script;
    bool has_ranks;
} scripts[] = {
    {"#!/bin/sh\nsrun ./a\n", true},
    {"mpirun ./a", true},
    {"cd x && /opt/mpi/bin/mpiexec.hydra ./a", true},
    {"# first\nout=$($MPIRUN ./a)\n", true},
    {"echo ${#x}; ibrun ./a", true},
    {"#!/usr/bin/python3\nsubprocess.run(['srun', './a'])\n", true},
    {"#!/bin/sh\n./a\n", false},
    {"# srun ./a\n\t# mpirun ./a\n./a", false},
    {"./misrun --run exec\n", false},
    {"", false},
};

TEST_ROWS(a_script_that_starts_ranks_is_not_offered_the_threaded_form, JC_COUNT(scripts))
{
    const struct jc_policy *site = site_of(PLUTON FEWEST);
    struct jc_facts facts = facts_of(site);
    facts.script = scripts[row].script;
    const struct jc_verdict *verdict = jc_evaluate(arena, site, &facts, job_of("-n 32"));
    ck_assert_int_eq(verdict->request.max_nodes, 2);
    ck_assert(!verdict->findings->hint == scripts[row].has_ranks);
}

static const struct {
    const char *options, *hint;
} spreads[] = {
    {"-N 2 -n 8", "Try --nodes=1."},
    {"-N 1-8 -n 32", "Try --nodes=2."},
    {"-N 2 -n 8 --mem=4G", "Try --nodes=1 --mem=8G."},
    {"-n 8 --ntasks-per-node=2", "Try --nodes=1 --ntasks-per-node=8."},
    {"-n 6 -w compute-0-[1-3]", "Try --nodes=1 without --nodelist."},
    {"-N 1 -n 8", NULL},
    {"-N 2 -n 32", NULL},
    {"--ntasks-per-node=4", NULL},
    {"-N 2 -n 8 --mem=60000", NULL},
    {"-N 2 --exclusive", NULL},
    {"-N 2 --ntasks-per-node=1 --gres=gpu:K20:1", NULL},
};

TEST_ROWS(an_explicit_placement_is_kept_with_a_warning_if_wasteful, JC_COUNT(spreads))
{
    const struct jc_verdict *verdict = verdict_at(site_of(PLUTON FEWEST), spreads[row].options);
    ck_assert(verdict->accepted && !verdict->edit_count);
    ck_assert_uint_eq(verdict->finding_count, spreads[row].hint != NULL);
    if (spreads[row].hint) {
        ck_assert_int_eq(verdict->findings[0].level, JC_WARNING);
        ck_assert_pstr_eq(verdict->findings[0].hint, spreads[row].hint);
    }
}

static const struct jc_verdict *spread_under(const char *choice)
{
    const char *rules = jc_format(
        arena, PLUTON "network: 1Gbit\nrewrites: [{use: fewest-nodes, explicit: %s}]\n", choice);
    return verdict_at(site_of(rules), "-N 2 -n 8");
}

TEST(a_site_may_refuse_or_allow_a_wasteful_placement)
{
    ck_assert(!spread_under("reject")->accepted);
    ck_assert_str_eq(told(spread_under("reject")),
                     "8 tasks would fit on 1 node, not 2, and the network between nodes is only "
                     "1 Gbit/s. Try --nodes=1.");
    ck_assert_str_eq(told(spread_under("allow")), "");
}

static const struct {
    const char *options, *partition;
} picks[] = {
    {"--gres=gpu:T4:1", "compute2"},
    {"-C SSD", "compute2"},
    {"-c 20", "compute1"},
    {"-c 16", NULL},
    {"-c 64", NULL},
    {"-c 20 --reservation=course", NULL},
    {"-c 20 -p compute0", "compute0"},
};

TEST_ROWS(a_partition_is_picked_only_if_the_default_cannot_hold_the_job, JC_COUNT(picks))
{
    const struct jc_policy *site = site_of(PLUTON "rewrites: [{use: pick-partition}]\n");
    ck_assert_pstr_eq(verdict_at(site, picks[row].options)->request.partition,
                      picks[row].partition);
}

TEST(a_pick_is_announced)
{
    ck_assert_str_eq(told(verdict_at(shipped_site("rules/pluton.yaml"), "-t 10 -C SSD")),
                     "Using partition compute2, since compute0 cannot hold this job.");
}

static const struct {
    const char *settings, *group, *options;
    bool picked;
} doors[] = {
    {"allow_groups: staff", "staff", "-c 8", true},
    {"allow_groups: staff", "students", "-c 8", false},
    {"allow_groups: staff", NULL, "-c 8", false},
    {"allow_accounts: lab", NULL, "-c 8 -A lab", true},
    {"allow_accounts: lab", NULL, "-c 8", false},
    {"deny_qos: low", NULL, "-c 8 --qos=high", true},
    {"deny_qos: low", NULL, "-c 8", false},
    {"hidden: true", NULL, "-c 8", false},
    {"closed: true", NULL, "-c 8", false},
    {"root_only: true", NULL, "-c 8", false},
    {"needs_reservation: true", NULL, "-c 8", false},
    {"max_time: 9h", NULL, "-t 2:00:00", true},
};

TEST_ROWS(only_a_partition_that_the_user_surely_may_use_is_picked, JC_COUNT(doors))
{
    const struct jc_policy *site = site_of(jc_format(
        arena,
        "version: 1\nrewrites: [{use: pick-partition}]\ncluster:\n"
        "  nodes: {n1: {cpus: 4, memory: 1G}, n2: {cpus: 8, memory: 1G}}\n"
        "  partitions: {small: {nodes: n1, default: true, max_time: 1h}, big: {nodes: n2, %s}}\n",
        doors[row].settings));
    struct jc_facts facts = facts_of(site);
    facts.user.groups = jc_split(arena, doors[row].group, ",");
    ck_assert_pstr_eq(
        jc_evaluate(arena, site, &facts, job_of(doors[row].options))->request.partition,
        doors[row].picked ? "big" : NULL);
}

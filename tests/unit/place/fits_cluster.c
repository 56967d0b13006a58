/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tests/unit/place/jobs.h"

TEST(two_k40_are_refused_with_the_nearest_requests)
{
    const struct jc_verdict *verdict =
        verdict_at(shipped_site("rules/pluton.yaml"), "--time=10 --gres=gpu:K40:2");
    ck_assert(!verdict->accepted);
    ck_assert_int_eq(verdict->findings[0].cause, JC_CAUSE_GRES);
    ck_assert_int_eq(verdict->findings[0].field, JC_FIELD_GRES);
    ck_assert_str_eq(told(verdict), "No node has 2 K40 GPUs; the most is 1 (compute-0-13). "
                                    "Try --gres=gpu:K40:1, --gres=gpu:K20:2 or --gres=gpu:T4:2.");
}

static const struct {
    const char *site, *options, *told;
} refusals[] = {
    {PLUTON, "--gres=gpu:k40:1", "No node has k40 GPUs. Try --gres=gpu:K40:1."},
    {PLUTON, "--gres=gpus:1", "No node has gpus. Try --gres=gpu:1."},
    {PLUTON, "--gres=mic:3", "No node has 3 mic; the most is 2 (compute-0-16). Try --gres=mic:2."},
    {PLUTON, "--gres=gpu:T4:1",
     "No node in compute0 has T4 GPUs. Try --partition=compute2, --gres=gpu:K20:1 or "
     "--gres=gpu:K40:1."},
    {PLUTON, "--gpus=20",
     "20 GPUs cannot fit in compute0; the most for this job is 17. Try --gpus=17."},
    {PLUTON, "-c 17",
     "No node in compute0 has 17 CPUs; the most is 16 (compute-0-[0-16]). Try "
     "--partition=compute1, --partition=compute2 or --cpus-per-task=16."},
    {PLUTON, "-c 64",
     "No node has 64 CPUs; the most is 32 (compute-2-[0-5]). Try --cpus-per-task=16 or "
     "--partition=compute2 --cpus-per-task=32."},
    {PLUTON, "--ntasks-per-node=24",
     "No node in compute0 has 24 CPUs for 24 tasks; the most is 16 (compute-0-[0-16]). Try "
     "--partition=compute1, --partition=compute2 or --ntasks=16 --ntasks-per-node=16."},
    {PLUTON, "--mem=63000",
     "63000 MiB of memory is over the limit of 61600 MiB per node in compute0. Try "
     "--partition=compute1, --partition=compute2 or --mem=61600M."},
    {PLUTON, "--mem=0",
     "64000 MiB of memory (0 asks for all of it) is over the limit of 61600 MiB per node in "
     "compute0. Try --mem=61600M or --partition=compute2 --mem=252800M."},
    {PLUTON, "-c 4 --mem-per-cpu=16G",
     "64 GiB of memory (4 CPUs at 16 GiB each) is over the limit of 61600 MiB per node in "
     "compute0. Try --partition=compute1, --partition=compute2 or --mem-per-cpu=15400M."},
    {PLUTON, "-p compute1 -N 3",
     "The job needs 3 nodes, but compute1 has only 2. Try --partition=compute0, "
     "--partition=compute2 or --nodes=2."},
    {PLUTON, "-N 1 -n 17",
     "17 tasks cannot fit in 1 node of compute0; the most for this job is 16. Try "
     "--partition=compute1, --partition=compute2 or --nodes=2."},
    {PLUTON, "-p comptue1", "There is no partition 'comptue1'. Try --partition=compute1."},
    {PLUTON, "-p compute0,nope",
     "There is no partition 'nope'. Try --partition=compute0, --partition=compute1 or "
     "--partition=compute2."},
    {PLUTON, "-C ssd", "No node has the feature 'ssd'. Try --partition=compute2 --constraint=SSD."},
    {PLUTON, "-C SSD", "No node in compute0 has the features 'SSD'. Try --partition=compute2."},
    {PLUTON, "-x login1", "There is no node 'login1'. Try leaving out --exclude."},
    {PLUTON, "-w compute-0-1 -x compute-0-1",
     "Node compute-0-1 is in both --nodelist and --exclude. Try leaving out --exclude."},
    {PLUTON, "-w compute-1-0", "Node compute-1-0 is not in compute0. Try --partition=compute1."},
    {PLUTON, "-w compute-0-1 --gres=gpu:2",
     "Node compute-0-1 does not have 2 GPUs; it has 1. Try --gres=gpu:1."},
    {PLUTON, "-t 100:00:00",
     "100 hours is over the limit of 72 hours in compute0. Try --time=3-00:00:00."},
    {PLUTON, "--tmp=1G", "No node has 1 GiB of temporary disk. Try leaving out --tmp."},
    {PLUTON, "--sockets-per-node=4",
     "No node has 4 sockets; the most is 2 (compute-0-[0-16],compute-1-[0-1],compute-2-[0-5])."
     " Try --sockets-per-node=2."},
    {PLUTON, "-p compute1 -x compute-1-[0-1]",
     "--exclude leaves no node in compute1. Try --partition=compute0, --partition=compute2 or "
     "leaving out --exclude."},
    {MIXED, "-C old,new", "No node has the features 'old,new'. Try --constraint='old|new'."},
    {MIXED, "-N 6 -C [r1|r2] --reservation=x -p all",
     "The job needs 6 nodes, but all has only 5 that it can use. Try --nodes=5."},
    {MIXED, "-N 4 -C r2*3",
     "3 nodes with r2 cannot fit in 4 nodes of all; the most for this job is 2. Try leaving "
     "out --constraint."},
    {MIXED, "-p capped -N 4",
     "4 nodes is over the limit of 3 nodes in capped. Try --partition=all, --partition=whole "
     "or --nodes=3."},
    {MIXED, "-p whole -N 1",
     "1 node is under the minimum of 2 nodes in whole. Try --partition=all, --partition=capped"
     " or --nodes=2."},
    {MIXED, "--gres=gpu:1 --mem=100G -c 16",
     "No node in all that suits the rest of the job has 100 GiB of memory; the most is 64000 "
     "MiB. Try --mem=64000M."},
    {MIXED, "-p capped --mem-per-cpu=70G",
     "No node has the 36 CPUs that this memory takes at 2000 MiB per CPU; the most is 32 "
     "(b[1-2]). Try --partition=all or --mem-per-cpu=64000M."},
    {MIXED, "--gres=gpu:A:2,gpu:B:3",
     "No node has 3 B GPUs; the most is 2 (b[1-2]). Try --gres=gpu:A:2,gpu:B:2."},
    {MIXED, "--gres=gpu:2 --cpus-per-gpu=20",
     "No node has 40 CPUs for 2 GPUs; the most is 32 (b[1-2]). Try --cpus-per-gpu=16."},
    {MIXED, "--threads-per-core=1 -c 17",
     "No node has 17 CPUs at 1 thread per core; the most is 16 (b[1-2]). Try "
     "--cpus-per-task=16."},
};

TEST_ROWS(a_refusal_names_what_does_not_fit_and_what_would, JC_COUNT(refusals))
{
    const struct jc_verdict *verdict =
        verdict_at(site_of(jc_format(arena, "%s" FITS, refusals[row].site)), refusals[row].options);
    ck_assert(!verdict->accepted);
    ck_assert_str_eq(told(verdict), refusals[row].told);
}

/* Each of these ran on a real 22.05 controller, although it looks impossible. */
static const char *const surprises[] = {
    "-p capped -n1 -c8 --ntasks-per-node=16 --mem=0 -x a1",
    "-p capped -n1 -c3 --gpus=6 -C new*2",
};

TEST_ROWS(a_job_that_slurm_bends_to_fit_is_accepted, JC_COUNT(surprises))
{
    ck_assert(is_accepted_at(site_of(MIXED FITS), surprises[row]));
}

static const char *const doubts[] = {
    "--exclusive --overcommit -N1 -n32", "--reservation=course -p compute0", "-C (BeeOND",
    "--qos=long -t 100:00:00",           "-t 100:00:00 --time-min=60",       "-N0",
};

TEST_ROWS(a_job_that_may_run_is_accepted, JC_COUNT(doubts))
{
    ck_assert_str_eq(told(verdict_at(site_of(PLUTON FITS), doubts[row])), "");
}

TEST(a_time_that_another_rule_refuses_is_not_refused_twice)
{
    const struct jc_verdict *verdict = verdict_at(shipped_site("rules/pluton.yaml"), "-t 4-0");
    ck_assert_uint_eq(verdict->finding_count, 1);
    ck_assert_str_eq(verdict->findings[0].id, "max-time");
}

TEST(an_offer_that_a_site_rule_forbids_is_not_made)
{
    const struct jc_policy *site =
        site_of(PLUTON "checks:\n  - use: fits-cluster\n"
                       "  - {id: here, require: 'job.partition == \"compute0\"', message: No.}\n");
    assert_contains(told(verdict_at(site, "-c 20")), "Try --cpus-per-task=16.");
}

TEST(without_a_cluster_the_rule_is_unchecked)
{
    const struct jc_verdict *verdict = verdict_at(site_of("version: 1\n" FITS), "-c 999");
    ck_assert(verdict->accepted);
    ck_assert(jc_strings_contain(verdict->unchecked, "fits-cluster"));
}

TEST(an_update_is_refused_only_for_what_it_changes)
{
    const struct jc_policy *site = site_of(PLUTON FITS);
    struct jc_facts facts = facts_of(site);
    const struct jc_request *extended = job_of("-t 5-0");
    ck_assert(jc_evaluate_update(arena, site, &facts, extended, job_of("-t 5-0 -c 2"))->accepted);
    ck_assert(!jc_evaluate_update(arena, site, &facts, extended, job_of("-t 5-0 -c 17"))->accepted);
    ck_assert(!jc_evaluate_update(arena, site, &facts, extended, job_of("-t 6-0"))->accepted);
}

TEST(the_largest_numbers_are_refused_without_overflow)
{
    const struct jc_policy *site = site_of(MIXED FITS);
    struct jc_facts facts = facts_of(site);
    for (enum jc_field field = JC_FIELD_MIN_NODES; field <= JC_FIELD_TMP; field++) {
        struct jc_request job = *job_of("-p capped -N2 -n4 --ntasks-per-node=2 --gres=gpu:9");
        jc_request_set(&job, field, JC_NUMBER_VALUE(INT64_MAX - 1));
        ck_assert(!jc_evaluate(arena, site, &facts, &job)->accepted);
        job.gres = "gpu:1";
        const struct jc_verdict *verdict = jc_evaluate(arena, site, &facts, &job);
        ck_assert(verdict->accepted || *told(verdict));
    }
}

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which limit of the accounting database binds a job, and what is then said. */
#include "lib/cluster/associations.h"
#include "lib/judge/records.h"
#include "lib/judge/submission.h"
#include "lib/policy/load.h"
#include "tests/unit/judging.h"

#define ALL "enforces_associations: true, enforces_qos: true, enforces_limits: true"
#define SAFE ALL ", enforces_safe: true"

static const struct {
    const char *settings, *normal, *shared, *association, *options, *says;
} cases[] = {
    /* The first that sets a limit wins, even if a later one is lower. */
    {ALL, "max_wall: 1h", "max_wall: 2h", "", "-p p -t 120", ""},
    {ALL, "max_wall: 1h", "max_wall: 2h", "", "-p p -t 121",
     "Partition p's QOS shared allows 2 hours a job"},
    {ALL, "max_wall: 1h, flags: [OverPartQOS]", "max_wall: 2h", "", "-p p -t 61",
     "QOS normal allows 1 hour a job"},
    {ALL, "max_wall: 2h", "", "max_wall: 1h", "-t 120", ""},
    {ALL, "", "", "max_wall: 1h", "-t 61", "Your share of account a allows 1 hour a job"},
    /* What is not enforced refuses nothing. */
    {"enforces_associations: true", "max_wall: 1h", "", "", "-t 61", ""},
    {"enforces_associations: true", "", "", "", "--qos=absent", ""},
    {"enforces_limits: false", "", "", "", "-A other", ""},
    {ALL, "", "", "", "--qos=absent", "There is no QOS 'absent'"},
    {ALL, "", "", "", "--qos=shared", "you may not use QOS shared, only normal"},
    {ALL, "", "", "", "-A A --qos=NORMAL", ""},
    /* Only the job's own QOS lifts a partition's limit. */
    {ALL, "flags: [PartitionTimeLimit]", "", "", "-t 2-0", ""},
    {ALL, "", "flags: [PartitionTimeLimit]", "", "-p p -t 2-0", "48 hours is over"},
    /* What a job is charged. */
    {ALL, "max_tres_per_job: cpu=4", "", "", "--exclusive", "8 CPUs, as it takes whole nodes"},
    {ALL, "max_tres_per_job: mem=3G", "", "", "-n 4", "asks for 4 GiB of memory"},
    {ALL, "max_tres_per_job: gres/gpu:t4=1", "", "", "--gres=gpu:2", ""},
    {ALL, "max_tres_per_job: gres/gpu:t4=1", "", "", "--gres=gpu:t4:2", "Try --gres=gpu:t4:1"},
    {ALL, "min_tres_per_job: node=2", "", "", "-N 1", "requires at least 2 nodes a job"},
    {ALL, "min_tres_per_job: node=2", "", "", "-N 1-2", ""},
    {ALL, "limit_factor: 2", "", "grp_tres: cpu=2", "-n 4", ""},
    {ALL, "max_submit_jobs: 3", "", "", "-a 1-4", "Try --array=1-3"},
    /* Budgets. */
    {SAFE, "", "", "grp_tres_mins: cpu=100", "-n 2 -t 51", "error[fits-account]"},
    {ALL, "", "", "grp_tres_mins: cpu=100", "-n 2 -t 51", "warning[fits-account]"},
    {SAFE, "", "", "grp_tres_mins: cpu=100, used_tres_mins: cpu=90", "-t 11",
     "warning[fits-account] Your share of account a has 10 CPU minutes left"},
    /* The time of a job that gives none. */
    {ALL, "max_wall: 2d", "", "", "",
     "With no --time, Slurm gives the job all that QOS normal allows"},
    {ALL, "", "", "max_tres_mins_per_job: cpu=9000", "", "1 CPU for unlimited time"},
    {ALL, "flags: [DenyOnLimit]", "", "max_tres_mins_per_job: cpu=900", "", ""},
    {ALL, "flags: [DenyOnLimit]", "", "max_tres_mins_per_job: cpu=900", "--exclusive",
     "8 CPUs for 15 hours"},
};

TEST_ROWS(a_job_is_held_to_the_limit_that_slurm_would_apply, JC_COUNT(cases))
{
    const struct jc_policy *site = jc_policy_read(
        arena,
        yaml_of(jc_format(
            arena,
            "{version: 1, checks: [use: fits-cluster, use: fits-account], cluster: {\n"
            " accounting: true, %s, tracks_memory: true, default_mem_per_cpu: 1G,\n"
            " nodes: {'n[1-2]': {cpus: 8, memory: 16G, gres: 'gpu:t4:2'}},\n"
            " partitions: {plain: {nodes: ALL, default: true, max_time: 1d},\n"
            "              p: {nodes: ALL, max_time: 1d, qos: shared}},\n"
            " qos: {normal: {%s}, shared: {%s}}, associations: [{user: user1, account: a, %s}]}}",
            cases[row].settings, cases[row].normal, cases[row].shared, cases[row].association)));
    struct jc_judge judge = {site, facts_of(site)};
    ck_assert(jc_user_find_associations(arena, &judge.facts.user, site->cluster));
    const char *said =
        findings_of(jc_judge_submission(arena, &judge, request_of(cases[row].options), 1));
    if (*cases[row].says)
        assert_contains(said, cases[row].says);
    else
        ck_assert_str_eq(said, "");
}

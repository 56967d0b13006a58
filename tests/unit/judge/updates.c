/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What an update is judged by. */
#include "lib/judge/stored.h"
#include "lib/judge/submission.h"
#include "lib/policy/load.h"
#include "tests/unit/judging.h"

#define IN_A "{id: r, when: job.partition == 'a', message: No., require: "

/* `rules` for a cluster of that release. The partition a has no limit on time. */
static const struct jc_policy *site(const char *version, const char *rules)
{
    return jc_policy_read(
        arena, yaml_of(jc_format(
                   arena,
                   "version: 1\ncluster:\n  slurm_version: '%s'\n"
                   "  nodes: {'n[1-4]': {cpus: 16, memory: 64G, gres: 'gpu:k20:2,gpu:k40:2'}}\n"
                   "  partitions:\n    a: {nodes: ALL}\n    b: {nodes: ALL, default: true, "
                   "max_time: 1h}\n%s",
                   version, rules)));
}

/* Submits `options`, and then changes the fields in `named` to what they are in `change`. */
static const struct jc_verdict *update(const struct jc_policy *policy, const char *options,
                                       jc_fields named, const char *change)
{
    struct jc_judge judge = {policy, facts_of(policy)};
    const struct jc_verdict *verdict = jc_judge_submission(arena, &judge, request_of(options), 1);
    ck_assert_msg(verdict->accepted, "%s", findings_of(verdict));
    struct jc_request stored = jc_stored_job(arena, &judge.facts, &verdict->request);
    return jc_judge_update(arena, &judge, &stored, &(struct jc_update){named, *request_of(change)});
}

static const struct {
    const char *rules, *job;
    jc_fields named;
    const char *change, *findings;
} cases[] = {
    {"checks: {use: max-time, limit: 72h}", "", JC_BIT(PARTITION), "-p a",
     "error[max-time] Unlimited time, the default in a, is over the limit of 72 hours. Ask for "
     "TimeLimit=3-00:00:00 or less, and checkpoint longer runs."},
    {"checks: {use: max-time, limit: 72h}", "-t 10", JC_BIT(PARTITION), "-p a", ""},
    {"checks: {id: r, require: not given.cpus, message: No.}", "", JC_BIT(TOTAL_CPUS), "-n 8",
     "error[r] No."},
    {"checks: {id: r, require: not given.cpus, message: No.}", "", JC_BIT(MINCPUS), "-c 8",
     "error[r] No."},
    {"checks: {id: r, require: not given.cpus, message: No.}", "", JC_NODE_FIELDS, "-N 2", ""},
    {"checks: " IN_A "given.account}", "", JC_BIT(PARTITION), "-p a", "error[r] No."},
    {"checks: " IN_A "given.account}", "-A x", JC_BIT(PARTITION), "-p a", ""},
    {"checks: " IN_A "given.account}", "", JC_BIT(PARTITION) | JC_BIT(ACCOUNT), "-p a -A x", ""},
    {"checks: " IN_A "given.account}", "-p a -A x", JC_BIT(ACCOUNT), "", "error[r] No."},
    {"checks: " IN_A "not given.mem}", "--mem=1G", JC_BIT(PARTITION), "-p a", "error[r] No."},
    {"checks: {id: r, when: job.gpus > 0, require: given.partition, message: No.}", "",
     JC_BIT(GRES), "--gres=gpu:1", "error[r] No."},
    /* The stored job does not show whether these came from the user. */
    {"checks: " IN_A "given.time}", "-t 10", JC_BIT(PARTITION), "-p a", "unchecked[r]"},
    {"rewrites: {id: m, default: {mem: 1G}}\nchecks: " IN_A "not given.mem}", "", JC_BIT(PARTITION),
     "-p a", "unchecked[r]"},
    {"checks: " IN_A "job.network == ''}", "--network=x", JC_BIT(PARTITION) | JC_BIT(NETWORK),
     "-p a",
     "error[r] If Slurm applied only part of this update: No. Make one change at a time, starting "
     "with those that ask for less."},
};

TEST_ROWS(an_update_is_judged_by_all_that_it_affects, JC_COUNT(cases))
{
    const struct jc_policy *policy = site("22.05.8", cases[row].rules);
    ck_assert_str_eq(
        findings_of(update(policy, cases[row].job, cases[row].named, cases[row].change)),
        cases[row].findings);
}

TEST(an_update_cannot_spread_a_job_over_a_slow_network)
{
    const struct jc_policy *policy =
        site("22.05.8", "network: 1Gbit\nrewrites: {use: fewest-nodes, explicit: reject}");
    assert_contains(findings_of(update(policy, "-n 4", JC_NODE_FIELDS, "-N 4")),
                    "error[fewest-nodes] 4 tasks would fit on 1 node, not 4");
    ck_assert(!update(policy, "", JC_BIT(NTASKS), "-n 4")->accepted);
    ck_assert(update(policy, "", JC_BIT(NTASKS) | JC_NODE_FIELDS, "-n 4 -N 1")->accepted);
    ck_assert(update(policy, "-n 4", JC_BIT(NTASKS), "-n 8")->accepted);
}

TEST(cpus_on_each_node_are_given_cpus)
{
    const char *rules = "checks: {id: r, require: not given.cpus}";
    ck_assert(!judge(rules, "--mincpus=8")->accepted);
    ck_assert(judge(rules, "-N 2")->accepted);
    ck_assert(judge(rules, "-w compute-0-[0-1]")->accepted);
}

TEST(gres_adds_up_on_22_05_and_is_replaced_later)
{
    const char *job = "--gres=gpu:k20:1";
    const char *change = "--gres=gpu:k40:2";
    ck_assert_str_eq(update(site("22.05.8", ""), job, JC_BIT(GRES), change)->request.gres,
                     "gpu:k20:1,gpu:k40:2");
    ck_assert_str_eq(update(site("23.02.8", ""), job, JC_BIT(GRES), change)->request.gres,
                     "gpu:k40:2");
}

TEST(fewer_tasks_are_fewer_cpus_from_23_02)
{
    const char *rules = "checks: [{id: r, require: job.cpus >= 8}, {id: f, frozen: cpus_per_task}]";
    ck_assert(update(site("22.05.8", rules), "-n 8", JC_BIT(NTASKS), "-n 1")->accepted);
    ck_assert(!update(site("23.02.8", rules), "-n 8", JC_BIT(NTASKS), "-n 1")->accepted);
    ck_assert(update(site("23.02.8", rules), "-n 8", JC_BIT(NTASKS), "-n 9")->accepted);
}

TEST(an_update_may_bring_a_job_under_the_running_cap)
{
    const struct jc_policy *policy =
        site("22.05.8", "checks: {use: max-running, limit: 1, when: job.partition == 'a'}");
    ck_assert(update(policy, "", JC_BIT(PARTITION), "-p a")->newly_capped);
    ck_assert(!update(policy, "-p a", JC_BIT(TIME), "-t 5")->newly_capped);
    ck_assert(!update(policy, "", JC_BIT(PARTITION) | JC_BIT(TIME), "-p a -t 5")->accepted);
}

TEST(one_refused_part_refuses_the_whole_job)
{
    const struct jc_policy *policy =
        policy_of("rewrites: {id: q, set: {qos: x}}\nchecks: {id: r, require: job.part == 0}");
    struct jc_request parts[] = {*request_of(""), *request_of("")};
    const struct jc_verdict *verdicts =
        jc_judge_submission(arena, &(struct jc_judge){policy, facts_of(policy)}, parts, 2);
    ck_assert(!verdicts[0].accepted && !verdicts[1].accepted);
    ck_assert_uint_eq(verdicts[0].edit_count + verdicts[0].finding_count, 0);
    ck_assert_ptr_null(verdicts[0].request.qos);
}

TEST(the_default_time_is_that_of_the_partition_typed_first_whatever_its_tier)
{
    const struct jc_policy *policy = jc_policy_read(
        arena, yaml_of("version: 1\nchecks: {use: max-time, limit: 72h}\ncluster:\n  "
                       "slurm_version: '24.11.5'\n"
                       "  nodes: {n: {cpus: 1, memory: 1G}}\n  partitions:\n"
                       "    long: {nodes: n, default_time: 96h}\n"
                       "    short: {nodes: n, default_time: 1h, priority_tier: 2}\n"));
    struct jc_facts facts = facts_of(policy);
    ck_assert(!jc_evaluate(arena, policy, &facts, request_of("-p long,short"))->accepted);
    ck_assert(jc_evaluate(arena, policy, &facts, request_of("-p short,long"))->accepted);
}

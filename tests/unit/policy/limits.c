/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The built-ins for time and job counts. */
#include "tests/unit/judging.h"

static const char rules[] = "checks:\n"
                            "- use: time-required\n"
                            "- {use: max-time, limit: 48h}\n"
                            "- {use: max-active, limit: 25}\n"
                            "- {use: max-running, limit: 5, when: job.qos != 'free'}\n";

#define TIME_HINT " Ask for --time=2-00:00:00 or less, and checkpoint longer runs."

static const char *const cases[][2] = {
    {"-t 48:00:00", ""},
    {"-t 10 --array=1-25", ""},
    {"-t 48:00:01", "error[max-time] 48 hours 1 minute is over the limit of 48 hours." TIME_HINT},
    {"-t 0", "error[max-time] Unlimited time is over the limit of 48 hours." TIME_HINT},
    {"",
     "error[time-required] The job has no time limit, and every job needs one. Say how long it "
     "may run, such as --time=01:00:00.\n"
     "error[max-time] 72 hours, the default in compute0, is over the limit of 48 hours." TIME_HINT},
    {"-t 10 --array=1-26%2",
     "error[max-active] An array of 26 tasks is over the limit of 25 active jobs for each user. "
     "Submit --array=1-25%2 now, and the rest as those finish."},
};

TEST_ROWS(every_broken_limit_is_named_with_a_fix, JC_COUNT(cases))
{
    ck_assert_str_eq(findings_of(judge(rules, cases[row][0])), cases[row][1]);
}

static const char *with_jobs(int64_t active, int64_t het_part, const char *options)
{
    const struct jc_policy *policy = policy_of(rules);
    struct jc_facts facts = facts_of(policy);
    facts.active_jobs = active;
    facts.het_part = het_part;
    return findings_of(jc_evaluate(arena, policy, &facts, request_of(options)));
}

TEST(the_job_after_the_last_allowed_one_is_refused)
{
    ck_assert_str_eq(with_jobs(24, 0, "-t 10"), "");
    ck_assert_str_eq(with_jobs(25, 0, "-t 10"),
                     "error[max-active] You have 25 active jobs (running or waiting), so one more "
                     "is over the limit of 25. Wait for 1 of them to finish, or make room with "
                     "scancel (squeue --me lists them).");
}

TEST(a_heterogeneous_job_counts_once)
{
    ck_assert_str_eq(with_jobs(25, 1, "-t 10"), "");
}

TEST(an_unknown_count_leaves_the_rule_unchecked_unless_the_job_alone_breaks_it)
{
    ck_assert_str_eq(with_jobs(JC_UNSET, 0, "-t 10"), "unchecked[max-active]");
    assert_contains(with_jobs(JC_UNSET, 0, "-t 10 --array=1-26"), "error[max-active]");
}

static const struct {
    const char *per;
    int64_t active;
    const char *before; /* NULL for a submission */
    const char *job;
    const char *refusal;
} scoped[] = {
    {"partition", 5, NULL, "-p compute1", NULL},
    {"partition", 5, NULL, "", "4 active jobs (running or waiting) in the partition compute0,"},
    {"partition", 5, NULL, "-p compute1,compute0", "in the partition compute0,"},
    {"partition", 5, NULL, "-p compute1 -a 1-3", "compute1, so an array of 3 tasks is over"},
    {"partition", 7, NULL, "-p compute1", "4 active jobs (running or waiting) in the partition"},
    {"partition", 5, "-p compute1", "-p compute0", "in the partition compute0,"},
    {"partition", 5, "-p compute0", "-p compute0,compute1", NULL},
    {"partition", 5, "-p compute0 -t 9", "-p compute0 -t 8", NULL},
    {"account", 5, NULL, "", "in the account physics,"},
    {"account", 5, NULL, "-A PHYSICS", "in the account PHYSICS,"},
    {"account", 5, NULL, "-A art", NULL},
    {"qos", 5, NULL, "", NULL},
    {"qos", 5, "", "-q long", "in the QOS long, so one more is over the limit of 4."},
};

TEST_ROWS(max_active_counts_within_its_scope, JC_COUNT(scoped))
{
    static const struct jc_job_group groups[] = {{"compute0", "physics", "long", 3},
                                                 {"compute0,compute1", "physics", "long", 1},
                                                 {"compute1", "art", "normal", 1}};
    const struct jc_policy *policy = policy_of(
        jc_format(arena, "checks: {use: max-active, limit: 4, per: %s}", scoped[row].per));
    struct jc_facts facts = facts_of(policy);
    facts.active_jobs = scoped[row].active;
    facts.job_groups = groups;
    facts.job_group_count = JC_COUNT(groups);
    facts.user.default_account = "physics";
    facts.user.default_qos = "normal";
    const struct jc_request *stored = scoped[row].before ? request_of(scoped[row].before) : NULL;
    const char *findings =
        findings_of(jc_evaluate_update(arena, policy, &facts, stored, request_of(scoped[row].job)));
    ck_assert(policy->needs & JC_NEEDS_JOB_GROUPS);
    if (scoped[row].refusal)
        assert_contains(findings, scoped[row].refusal);
    else
        ck_assert_str_eq(findings, "");
}

TEST(the_time_offered_passes_the_other_rules_too)
{
    const char *found = findings_of(judge("checks:\n- {use: max-time, limit: 48h}\n"
                                          "- {id: short, require: job.time <= 5h or job.time > 2d}",
                                          "-t 3-0"));
    assert_contains(found, "Ask for --time=05:00:00 or less");
}

TEST(the_running_cap_follows_its_condition)
{
    ck_assert(judge(rules, "-t 10")->capped);
    ck_assert(!judge(rules, "-t 10 --qos=free")->capped);
    ck_assert(judge_update(rules, "-t 10 --qos=free", "-t 10 --qos=normal")->capped);
    ck_assert(!judge("checks: {use: max-running, limit: 5, mode: audit}", "-t 10")->capped);
}

TEST(an_update_is_refused_only_for_what_it_changes)
{
    ck_assert_str_eq(findings_of(judge_update(rules, "-t 3-0", "-t 3-0 -J renamed")), "");
    ck_assert_str_eq(findings_of(judge_update(rules, "-t 10", "-t 3-0")),
                     "error[max-time] 72 hours is over the limit of 48 hours. Ask for "
                     "TimeLimit=2-00:00:00 or less, and checkpoint longer runs.");
}

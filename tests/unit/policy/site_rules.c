/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A site's own checks and rewrites. */
#include "tests/unit/judging.h"

static const char *const cases[][3] = {
    {"checks: {id: a, require: job.cpus <= 8 * job.gpus}", "-c 9 --gres=gpu:1",
     "error[a] This site requires job.cpus <= 8 * job.gpus (job.cpus is 9; job.gpus is 1)."},
    {"checks: {id: a, require: job.cpus < 2, message: '{job.cpus} CPUs.', hint: Fewer., mode: "
     "warn}",
     "-c 2", "warning[a] 2 CPUs. Fewer."},
    {"checks: {id: a, require: false, message: No., mode: audit}", "", "audit[a] No."},
    {"checks: {id: a, when: not ('staff' in user.groups), require: false}", "", ""},
    {"checks: {id: a, require: job.partition != 'compute2', message: 'Not {partition.name}.'}",
     "-p compute1,compute2", "error[a] Not compute2."},
    {"checks: {id: a, require: job.partition != 'compute0', message: No.}", "", "error[a] No."},
    {"checks: {id: a, require: job.mem >= 4G, message: '{job.mem}.'}", "", "error[a] 3850 MiB."},
    {"checks: {id: a, require: given.account, message: No.}", "-A physics", ""},
    {"checks: {id: a, require: false, message: 'Name: {job.name}'}", "-J a\n\033b",
     "error[a] Name: a\\n\\x1bb"},
    {"checks: {id: a, require: false, message: '{1 / 0}'}\non_error: accept", "",
     "error[a] This site requires false."},
    {"checks: [{id: a, require: job.cpus / job.gpus < 8}, {id: b, require: false, message: No.}]",
     "",
     "error[a] This rule could not be evaluated: division by zero in 'job.cpus / job.gpus'. "
     "Change the job if that is the cause, or else tell the administrators.\nerror[b] No."},

    {"rewrites: {id: a, default: {partition: compute1}}", "",
     "note[a] The job gets --partition=compute1."},
    {"rewrites: {id: a, default: {partition: compute1}}", "-p compute0", ""},
    {"rewrites: {id: a, default: {mem: 2G}}", "--mem-per-cpu=1G", ""},
    {"rewrites: {id: a, set: {qos: '{job.partition}_{job.qos}'}}", "-q short",
     "note[a] The job gets --qos=compute0_short instead of --qos=short."},
    {"rewrites: {id: a, set: {exclusive: true}, quiet: true}", "", ""},
    {"rewrites: {id: a, cap: {time: 2h}}", "", "note[a] The job gets --time=02:00:00."},
    {"rewrites: {id: a, cap: {time: 2h}}", "-t 10", ""},
    {"rewrites: {id: a, cap: {time: 1h * partition.nodes}}", "-p compute0,compute1",
     "note[a] The job gets --time=02:00:00."},
    {"rewrites: {id: a, cap: {nodes: 2}}", "-N 1-8",
     "note[a] The job gets --nodes=1-2 instead of --nodes=1-8."},
    {"rewrites: {id: a, set: {time: 5min}}\nchecks: {id: b, require: job.time > 5min, message: "
     "No.}",
     "-t 10", "error[b] No."},
};

TEST_ROWS(a_site_rule_gives_its_finding, JC_COUNT(cases))
{
    ck_assert_str_eq(findings_of(judge(cases[row][0], cases[row][1])), cases[row][2]);
}

TEST(an_error_blocks_unless_the_file_or_the_mode_says_otherwise)
{
    ck_assert(judge("checks: {id: a, require: 1 / 0 > 1}\non_error: accept", "")->accepted);
    ck_assert(judge("checks: {id: a, require: 1 / 0 > 1, mode: warn}", "")->accepted);
    ck_assert(!judge("rewrites: {id: a, set: {nodes: job.gpus}}", "")->accepted);
}

TEST(a_lacking_fact_is_unchecked_offline_and_an_error_in_the_controller)
{
    const struct jc_policy *policy = policy_of("checks: {id: a, require: user.group == 'staff'}");
    struct jc_facts facts = facts_of(policy);
    facts.user.groups.count = 0;
    ck_assert_uint_eq(policy->needs, JC_NEEDS_GROUPS);
    ck_assert_str_eq(findings_of(jc_evaluate(arena, policy, &facts, request_of(""))),
                     "unchecked[a]");
    facts.live = true;
    assert_contains(
        findings_of(jc_evaluate(arena, policy, &facts, request_of(""))),
        "error[a] This rule could not be evaluated: it needs the user's groups. Try again");
}

TEST(edits_apply_only_to_an_accepted_job_and_never_in_audit_mode)
{
    const char *rules =
        "rewrites: {id: a, set: {qos: x}}\nchecks: {id: b, require: job.tasks == 1}";
    ck_assert_str_eq(judge(rules, "-n 1")->request.qos, "x");
    ck_assert_uint_eq(judge(rules, "-n 1")->edit_count, 1);
    ck_assert_ptr_null(judge(rules, "-n 2")->request.qos);
    ck_assert_uint_eq(judge(rules, "-n 2")->edit_count, 0);
    const struct jc_verdict *audit = judge("rewrites: {id: a, set: {qos: x}, mode: audit}", "");
    ck_assert_uint_eq(audit->edit_count, 0);
    ck_assert_str_eq(findings_of(audit), "audit[a] The job gets --qos=x.");
}

/* What a rule sets, the job it meets, and the job that a user would have typed for the result. */
static const char *const companions[][3] = {
    {"mem: 2G", "--mem-per-cpu=1G", "--mem=2G"},
    {"cpus_per_task: 2", "-n 3 -c 8", "-n 3 -c 2"},
    {"nodes: 3", "-N 2 --ntasks-per-node=4", "-N 3 --ntasks-per-node=4"},
    {"tasks: 2", "-N 4 -n 8", "-N 2 -n 2"},
    {"tasks: 4", "-N 2 --ntasks-per-node=4", "-N 2 --ntasks-per-node=2"},
    {"time: 10min", "-t 60 --time-min=30", "-t 10 --time-min=10"},
};

TEST_ROWS(companion_fields_follow_a_rewrite, JC_COUNT(companions))
{
    const struct jc_verdict *verdict = judge(
        jc_format(arena, "rewrites: {id: a, set: {%s}}", companions[row][0]), companions[row][1]);
    ck_assert_uint_eq(jc_request_compare(&verdict->request, request_of(companions[row][2])), 0);
}

TEST(an_update_cannot_undo_a_set_or_pass_a_cap)
{
    const char *rules = "rewrites: {id: a, set: {qos: x}, cap: {time: 1h}, default: {account: y}}";
    ck_assert_str_eq(
        findings_of(judge_update(rules, "-q x -t 9", "-q z -t 9")),
        "error[a] This site gives such a job --qos=x. Leave that as it is, or submit a "
        "new job.");
    ck_assert(!judge_update(rules, "-q x -t 9", "-q x -t 61")->accepted);
    ck_assert(judge_update(rules, "-q x -t 9 -A y", "-q x -t 60 -A z")->accepted);
}

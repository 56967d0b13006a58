/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The eleven faults that are common in hand-written submit filters, and that no rule file has. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "lib/syntax/gres.h"
#include "tests/unit/judging.h"

/* What `expression` is for a job, as a message shows it. */
static const char *value_of(const char *expression, const char *options)
{
    const char *rules =
        jc_format(arena, "checks: {id: a, require: false, message: '{%s}'}", expression);
    const struct jc_verdict *verdict = judge(rules, options);
    ck_assert_uint_eq(verdict->finding_count, 1);
    return verdict->findings[0].message;
}

static bool holds(const char *condition, const char *options)
{
    const char *rules = jc_format(arena, "checks: {id: a, require: '%s', message: No.}", condition);
    const char *findings = findings_of(judge(rules, options));
    ck_assert_msg(!*findings || strcmp(findings, "error[a] No.") == 0, "%s", findings);
    return !*findings;
}

static const char *const failing_rules[][2] = {
    {"checks: {id: a, require: job.cpus / job.gpus < 8}", "division by zero"},
    {"checks: {id: a, when: job.cpus / job.gpus > 8, require: true}", "division by zero"},
    {"rewrites: {id: a, set: {nodes: job.cpus / job.gpus}}", "division by zero"},
    {"tables: {most: {compute1: 4}}\nchecks: {id: a, require: 'most[job.partition] > 0'}",
     "compute0"},
};

TEST_ROWS(fault_1_an_error_does_not_let_the_job_in, JC_COUNT(failing_rules))
{
    const char *findings = findings_of(judge(failing_rules[row][0], ""));
    assert_contains(findings, "error[a] This rule could not be evaluated: ");
    assert_contains(findings, failing_rules[row][1]);
}

TEST(fault_2_an_update_is_checked_and_only_for_what_it_changes)
{
    const char *rules = "checks:\n"
                        "- {id: a, require: job.time <= 1h, message: Too long.}\n"
                        "- {id: b, require: given.account, message: No account.}";
    ck_assert_str_eq(findings_of(judge_update(rules, "-A x -t 9", "-A x -t 61")),
                     "error[a] Too long.");
    ck_assert_str_eq(findings_of(judge_update(rules, "-A x -t 9", "-A x -t 60")), "");
    /* A job from before the rules can still be renamed. */
    ck_assert_str_eq(findings_of(judge_update(rules, "-t 61 -J old", "-t 61 -J new")), "");
}

static const char *const two_gpus[] = {
    "--gres=gpu:2",
    "--gres=gpu:K20:2",
    "--gpus=2",
    "--gpus=K20:2",
    "--gpus-per-node=2",
    "--gpus-per-node=1 -N 2",
    "--gpus-per-socket=1 --sockets-per-node=2",
    "--gpus-per-task=1 -n 2",
};

TEST_ROWS(fault_3_every_gpu_option_is_seen, JC_COUNT(two_gpus))
{
    ck_assert_str_eq(value_of("job.gpus", two_gpus[row]), "2");
}

TEST(fault_3_every_releases_spelling_is_one_request)
{
    const char *typed = request_of("--gres=gpu:K20:2")->gres;
    ck_assert_str_eq(jc_gres_from_tres(arena, "gres:gpu:K20:2"), typed);
    ck_assert_str_eq(jc_gres_from_tres(arena, "gres/gpu:K20:2"), typed);
    ck_assert_str_eq(jc_gres_from_tres(arena, "gres/gpu:K20=2"), typed);
}

static const char *const gpu_counts[][2] = {
    {"--gres=gpu:0", "0"},         {"--gres=gpu", "1"},           {"--gres=gpu:12", "12"},
    {"--gres=gpu:h100", "1"},      {"--gres=gpu:a100_80:3", "3"}, {"--gres=gpu:1g.10gb", "1"},
    {"--gres=gpu:1g.10gb:7", "7"}, {"--gres=gpumem:4", "0"},      {"--gres=mic:2,gpu:K20:1", "1"},
};

TEST_ROWS(fault_4_counts_are_not_misread, JC_COUNT(gpu_counts))
{
    ck_assert_str_eq(value_of("job.gpus", gpu_counts[row][0]), gpu_counts[row][1]);
}

TEST(fault_4_gpu_types_are_read_whole)
{
    ck_assert_str_eq(value_of("job.gpu_types", "--gres=gpu:1g.10gb:7"), "1g.10gb");
    ck_assert_str_eq(value_of("job.gpu_types", "--gpus=a100_80:2"), "a100_80");
}

TEST(fault_5_partitions_are_judged_one_by_one_by_whole_name_and_with_the_default)
{
    ck_assert(!holds("job.partition != \"compute2\"", "-p compute1,compute2"));
    ck_assert(!holds("job.partition != \"compute0\"", ""));
    ck_assert(!holds("job.partition in [\"compute\"]", "-p compute1"));
    ck_assert(!holds("job.partition like \"compute\"", "-p compute1"));
    ck_assert(!holds("job.partition matches \"compute\"", "-p compute1"));
    assert_contains(load_error("checks: {id: a, require: '\"compute\" in job.partition'}"), "'in'");
}

TEST(fault_6_unset_and_special_values_are_not_taken_for_numbers)
{
    ck_assert(holds("job.tasks == 1 and job.nodes == 1 and job.cpus == 1 and job.gpus == 0", ""));
    ck_assert(holds("job.time == 72h and not given.time", ""));
    ck_assert(holds("job.mem > 32G and job.all_memory", "--mem=0"));
    ck_assert(holds("job.mem == 8G", "-c 4 --mem-per-cpu=2G"));
    ck_assert(holds("job.mem == 8G", "--gres=gpu:2 --mem-per-gpu=4G"));
    ck_assert(holds("job.exclusive", "--exclusive"));
    ck_assert(!holds("job.exclusive", "--oversubscribe"));
}

static const char *const misspellings[][2] = {
    {"checks: {id: a, require: job.gpu > 0}", "did you mean 'gpus'?"},
    {"checks: {id: a, when: given.acount, require: true}", "did you mean 'account'?"},
    {"checks: {id: a, require: true or job.tme > 1h}", "did you mean 'time'?"},
    {"checks: {id: a, require: false, message: '{user.nme}'}", "did you mean 'name'?"},
    {"checks: {id: a, require: true, wen: false}", "did you mean 'when'?"},
    {"checks: {id: a, frozen: partiton}", "did you mean 'partition'?"},
    {"rewrites: {id: a, set: {partiton: x}}", "did you mean 'partition'?"},
    {"tables: {most: 4}\nchecks: {id: a, require: job.cpus < mosst}", "did you mean 'most'?"},
};

TEST_ROWS(fault_7_a_misspelt_name_does_not_load, JC_COUNT(misspellings))
{
    assert_contains(load_error(misspellings[row][0]), misspellings[row][1]);
}

/* findings_of() also fails a verdict that is not the one its findings imply. */
TEST(fault_8_a_refusal_always_has_a_message_and_a_message_its_verdict)
{
    ck_assert_str_eq(findings_of(judge("checks: {id: a, require: job.cpus < 2}", "-c 2")),
                     "error[a] This site requires job.cpus < 2 (job.cpus is 2).");
    ck_assert_str_eq(findings_of(judge("checks: {id: a, require: true, message: No.}", "")), "");
    ck_assert_str_eq(
        findings_of(judge("checks: {id: a, require: false, message: No., mode: warn}", "")),
        "warning[a] No.");
    ck_assert_str_eq(
        findings_of(judge("checks: {id: a, require: false, message: '{job.comment}'}", "")),
        "error[a] This site requires false.");
}

TEST(fault_8_a_refused_job_is_not_told_of_edits_that_were_not_made)
{
    const char *rules = "rewrites: {id: a, set: {qos: x}}\n"
                        "checks: {id: b, require: false, message: No.}";
    ck_assert_str_eq(findings_of(judge(rules, "")), "error[b] No.");
}

static const char *const constraints[][2] = {
    {"", "x"}, {"-C a", "x&a"}, {"-C a|b", "x&(a|b)"}, {"-C a&x", "a&x"}, {"-C x|b", "x&(x|b)"},
};

TEST_ROWS(fault_9_an_added_feature_keeps_the_users_constraint, JC_COUNT(constraints))
{
    const struct jc_verdict *verdict =
        judge("rewrites: {id: a, add: {constraint: x}}", constraints[row][0]);
    ck_assert_str_eq(verdict->request.constraint, constraints[row][1]);
}

TEST(fault_9_a_replaced_value_is_shown_to_the_user)
{
    ck_assert_str_eq(findings_of(judge("rewrites: {id: a, set: {constraint: x}}", "-C a")),
                     "note[a] The job gets --constraint=x instead of --constraint=a.");
}

static const char *const outside_calls[] = {"system", "popen", "open", "getenv", "connect"};

TEST_ROWS(fault_10_a_rule_cannot_call_out, JC_COUNT(outside_calls))
{
    const char *name = outside_calls[row];
    assert_contains(load_error(jc_format(arena, "checks: {id: a, require: %s(job.name)}", name)),
                    jc_format(arena, "unknown function '%s'", name));
}

TEST(fault_10_a_data_file_is_not_read_while_judging)
{
    char path[] = "/tmp/jobcheck-banned-XXXXXX";
    int file = mkstemp(path);
    ck_assert_int_ge(file, 0);
    ck_assert_int_gt(dprintf(file, "user1\n"), 0);
    close(file);
    const struct jc_policy *policy = policy_of(jc_format(
        arena,
        "data: {banned: %s}\nchecks: {id: a, require: user.name not in banned, message: No.}",
        path));
    ck_assert_int_eq(unlink(path), 0);
    struct jc_facts facts = facts_of(policy);
    ck_assert_str_eq(findings_of(jc_evaluate(arena, policy, &facts, request_of(""))),
                     "error[a] No.");
}

TEST(fault_10_a_users_text_is_never_interpreted)
{
    ck_assert_str_eq(value_of("job.name", "-J $(id);`id`{user.uid}%s"), "$(id);`id`{user.uid}%s");
}

TEST(fault_11_every_task_of_an_array_counts)
{
    const char *rules = "checks: {use: max-active, limit: 10}";
    ck_assert(judge(rules, "-a 1-10")->accepted);
    ck_assert(judge(rules, "-a 1-100:10")->accepted);
    assert_contains(findings_of(judge(rules, "-a 0-10%2")), "error[max-active] ");
    ck_assert_str_eq(value_of("job.array_size", "-a 0-10%2"), "11");
}

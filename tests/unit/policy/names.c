/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tables, exemptions, and the names that expressions can use. */
#include "tests/unit/judging.h"

static const char tables[] = "options: {killable: none}\n"
                             "tables:\n"
                             "  most: 4\n"
                             "  accounts: [1234, physics]\n"
                             "  limits: {compute0: 4h, '*': 3-0}\n"
                             "  by_nodes: {1: small, 2: pair}\n"
                             "  models: {compute0: [K20, K40], compute2: T4}\n"
                             "  cpus: {a: {K20: 8, T4: 4}, b: {K20: 2, T4: 1}}\n"
                             "  tiers: [{qos: short, time: 6h}, {qos: long, time: unlimited}]\n";

static const char *shown(const char *expression, const char *options)
{
    const char *rules = jc_format(arena, "%schecks: {id: a, require: false, message: \"{%s}\"}",
                                  tables, expression);
    return judge(rules, options)->findings[0].message;
}

static const char *const values[][3] = {
    {"most * 2", "", "8"},
    {"job.account in accounts", "-A 1234", "true"},
    {"limits[job.partition]", "", "4 hours"},
    {"limits[job.partition]", "-p compute1", "72 hours"},
    {"job.partition in limits", "-p compute1", "false"},
    {"by_nodes[job.nodes]", "-n 32", "pair"},
    {"[name for name in models if 'T4' in models[name]]", "", "compute2"},
    {"cpus['b'][first(job.gpu_types)] + cpus['a'].T4", "--gpus=K20:1", "6"},
    {"first(t.qos for t in tiers if job.time <= t.time)", "-t 7:00:00", "long"},
    {"job.qos + job.account", "-q LONG -A Physics", "longphysics"},
    {"job.partitions", "-p compute1,compute2", "compute1, compute2"},
    {"[job.resources['mic'], job.resources['gpu']]", "--gres=mic:2", "2, 0"},
    {"[job.resources['gpu:K20'], job.resources['gpu']]", "-N 2 --gpus=K20:4", "2, 2"},
    {"job.license_counts['a']", "-L a:2,b,a", "3"},
    {"job.features", "-C SSD|(BeeOND&SSD)", "SSD, BeeOND"},
    {"'killable' in job.options", "", "false"},
    {"[given.gpus, given.mem, given.exclusive]", "--gres=mic --mem-per-cpu=1G --oversubscribe",
     "false, true, false"},
    {"job.all_memory", "--mem=0", "true"},
    {"[partition.cpus, partition.gpus, partition.nodes]", "", "16, 3, 17"},
    {"partition.gpu_types", "", "K20, K40"},
    {"[p.name for p in cluster.partitions if p.fits and p.allowed]", "-c 20", "compute1, compute2"},
    {"cluster.default_partition", "-p compute1", "compute0"},
    {"user.jobs", "", "0"},
};

TEST_ROWS(a_name_has_its_value, JC_COUNT(values))
{
    ck_assert_str_eq(shown(values[row][0], values[row][1]), values[row][2]);
}

static const char *const mistakes[][2] = {
    {"tables: {job: 1}", "3:10: the name 'job' is taken"},
    {"tables: {for: 1}", "3:10: the name 'for' is taken"},
    {"tables: {true: 1}", "3:10: the name 'true' is taken"},
    {"tables: {a-b: 1}", "3:10: a name is letters, digits and '_', as in gpu_partitions"},
    {"tables: {t: [2h, 60]}", "3:18: '60' is a number, unlike the values beside it"},
    {"tables: {t: {a: 72:00}}", "3:17: '72:00' is ambiguous"},
    {"tables: {t: [{a: 1}]}\nchecks: {id: a, require: first(t).b > 1}", "4:35: unknown field 'b'"},
    {"tables: {t: {short: 1}}\nchecks: {id: a, require: 't[\"shrot\"] > 1'}",
     "4:29: unknown key 'shrot'; did you mean 'short'?"},
    {"except: {user: a}", "3:10: unknown key 'user'; did you mean 'users'?"},
};

TEST_ROWS(a_mistake_in_a_table_is_named, JC_COUNT(mistakes))
{
    const char *error = load_error(mistakes[row][0]);
    assert_contains(error, mistakes[row][1]);
}

TEST(a_missing_key_is_an_error_and_never_a_pass)
{
    const char *found = findings_of(
        judge("tables: {t: {gpu: 1}}\nchecks: {id: a, require: 't[job.partition] > 0'}", ""));
    assert_contains(found, "error[a] This rule could not be evaluated: no key 'compute0'");
}

static const char *const exemptions[][2] = {
    {"users: user?", ""},
    {"groups: [x, staff]", ""},
    {"accounts: cms", "-A cms"},
    {"qos: free", "--qos=free"},
    {"reservations: '*'", "-p compute0 --reservation=r"},
};

TEST_ROWS(an_exemption_holds_for_a_rule_or_the_file, JC_COUNT(exemptions))
{
    const char *who = exemptions[row][0];
    const char *options = exemptions[row][1];
    const char *for_rule = jc_format(arena, "checks: {id: a, require: false, except: {%s}}", who);
    ck_assert(judge(for_rule, options)->accepted);
    ck_assert(judge(jc_format(arena, "except: {%s}\nchecks: {use: time-required}", who), options)
                  ->accepted);
    if (*options)
        ck_assert(!judge(for_rule, "")->accepted);
}

TEST(a_file_in_audit_mode_changes_and_refuses_nothing)
{
    const struct jc_verdict *verdict = judge("mode: audit\nrewrites: {id: a, set: {qos: x}}\n"
                                             "checks: [{id: b, require: false, message: No.},"
                                             " {use: max-running, limit: 1}]",
                                             "");
    ck_assert_str_eq(findings_of(verdict), "audit[a] The job gets --qos=x.\naudit[b] No.");
    ck_assert(!verdict->capped && !verdict->edit_count);
}

TEST(a_rule_that_reads_the_old_job_runs_only_on_updates)
{
    const char *rules = "checks: {id: a, require: job.time <= old.time}";
    ck_assert_str_eq(findings_of(judge(rules, "-t 10")), "");
    ck_assert(judge_update(rules, "-t 10", "-t 5")->accepted);
    ck_assert_str_eq(findings_of(judge_update(rules, "-t 10", "-t 20")),
                     "error[a] This site requires job.time <= old.time (job.time is 20 minutes; "
                     "old.time is 10 minutes).");
}

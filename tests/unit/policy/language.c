/* SPDX-License-Identifier: GPL-2.0-or-later */
/* `let`, `until`, `cause`, limits that are expressions, rows that "*" completes, and the
 * fingerprint. */
#include <stdlib.h>
#include <time.h>

#include "lib/base/date.h"
#include "lib/judge/scope.h"
#include "tests/unit/judging.h"

static const char *findings_at(const char *rules, const char *options, const char *moment)
{
    const struct jc_policy *policy = policy_of(rules);
    struct jc_facts facts = facts_of(policy);
    ck_assert(!moment || jc_parse_moment(moment, &facts.now));
    return findings_of(jc_evaluate(arena, policy, &facts, request_of(options)));
}

static const char *shown(const char *before, const char *template, const char *options)
{
    const char *rules =
        jc_format(arena, "%s\nchecks: {id: a, require: false, message: '%s'}", before, template);
    return judge(rules, options)->findings->message;
}

static const char *const mistakes[][2] = {
    {"let: {a: job.time + 1}", "'+' cannot take a time and a number"},
    {"let: {a: b, b: 1}", "unknown name 'b'"},
    {"let: {a: a}", "unknown name 'a'"},
    {"let: {job: 1}", "the name 'job' is taken"},
    {"tables: {a: 1}\nlet: {a: 2}", "the name 'a' is taken"},
    {"let: {a: [1, 2]}", "'let' takes an expression"},
    {"let: {a: job.time}\nchecks: {id: x, require: a}", "this is a time, where a condition"},
    {"checks: {use: time-required, until: 2027-02-30}", "'until' takes a day of the calendar"},
    {"checks: {use: time-required, until: 31/03/2027}", "such as 2027-03-31, not '31/03/2027'"},
    {"checks: {use: time-required, until: 27-03-31}", "'until' takes a day of the calendar"},
    {"except: [users: a, until: 2027-01-01]", "this exception names nobody"},
    {"checks: {id: a, require: true, cause: gpu}", "gres"},
    {"checks: {use: time-required, about: ''}", "'about' is empty"},
    {"checks: {use: max-time, limit: job.gpus * 2}", "this is a number, where a time"},
    {"checks: {use: max-active, limit: \"quota[user.name]\"}", "unknown name 'quota'"},
    {"journal: logs/", "'journal' takes a file"},
    {"tables: {t: {a: {x: 1, z: 1}, '*': {x: 1, y: 2}}}\nlet: {v: \"t['a'].y\"}",
     "this is a table, not a record"},
};

TEST_ROWS(a_mistake_is_named_at_load, JC_COUNT(mistakes))
{
    assert_contains(load_error(mistakes[row][0]), mistakes[row][1]);
}

/* Worked out at each mention, this would take 2 to the power of 50 steps. */
TEST(a_name_is_worked_out_once_however_often_it_is_read)
{
    struct jc_buffer rules = {.arena = arena};
    jc_buffer_add(&rules, "let:\n  n0: job.tasks\n");
    for (int i = 1; i <= 50; i++)
        jc_buffer_format(&rules, "  n%d: n%d + n%d\n", i, i - 1, i - 1);
    ck_assert_str_eq(shown(rules.bytes, "{n50 / n49} {n3}", "-n2"), "2 16");
}

TEST(a_chain_of_names_cannot_outgrow_the_stack)
{
    struct jc_buffer rules = {.arena = arena};
    jc_buffer_add(&rules, "let:\n  n0: job.tasks\n");
    for (int i = 1; i <= 300; i++)
        jc_buffer_format(&rules, "  n%d: n%d\n", i, i - 1);
    assert_contains(load_error(rules.bytes), "nested more than 200 deep");
}

TEST(a_name_that_is_not_read_cannot_fail)
{
    const char *rules =
        "let: {each: job.cpus / job.gpus}\nchecks: {id: a, when: job.gpus > 0, require: each < 2}";
    ck_assert(judge(rules, "-n4")->accepted);
    assert_contains(findings_of(judge(rules, "-n4 --gpus=1")), "each < 2 (each is 4)");
}

TEST(a_name_follows_the_partition_and_each_rewrite)
{
    const char *rules =
        "let: {long: job.time > 1h, here: job.partition}\n"
        "rewrites: {id: a, when: long, set: {time: 1h}}\n"
        "checks: [{id: b, require: not long}, {id: c, require: here != 'compute1'}]";
    ck_assert(judge(rules, "-t120 -pcompute0")->accepted);
    assert_contains(findings_of(judge(rules, "-t10 -pcompute0,compute1")), "here is compute1");
}

TEST(an_update_is_judged_by_the_fields_behind_a_name)
{
    const char *rules = "let: {long: job.time > 1h}\nchecks: {id: b, require: not long}";
    ck_assert(!judge_update(rules, "-t10", "-t120")->accepted);
    ck_assert(judge_update(rules, "-t120", "-t120 -Jother")->accepted);
}

/* The clocks go forward on that day in this zone, so it has 23 hours. */
TEST(until_lasts_through_its_day_in_local_time)
{
    setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);
    tzset();
    const char *rule = "checks: {use: time-required, until: 2027-03-28}";
    ck_assert_int_eq(policy_of(rule)->checks->ends, 1806271200);
    assert_contains(findings_at(rule, "", "2027-03-28T23:59:59"), "error[time-required]");
    ck_assert_str_eq(findings_at(rule, "", "2027-03-29"), "");
    assert_contains(findings_at(rule, "", NULL), "unchecked[time-required]");
}

TEST(each_exception_of_a_list_ends_on_its_own_day)
{
    const char *rule = "checks: {use: time-required, except: [{users: user1, until: 2027-01-31}, "
                       "{reservations: course, until: 2027-02-28}, {users: other}]}";
    ck_assert_str_eq(findings_at(rule, "", "2027-01-31T23:59"), "");
    assert_contains(findings_at(rule, "", "2027-02-01"), "error[");
    ck_assert_str_eq(findings_at(rule, "--reservation=course", "2027-02-01"), "");
    assert_contains(findings_at(rule, "--reservation=course", "2027-03-01"), "error[");
}

TEST(hundreds_of_exceptions_load)
{
    struct jc_buffer rules = {.arena = arena};
    jc_buffer_add(&rules, "checks:\n  use: time-required\n  except:\n");
    for (int i = 500; i > 0; i--)
        jc_buffer_format(&rules, "  - {users: user%d, until: 2027-01-31}\n", i);
    ck_assert_str_eq(findings_at(rules.bytes, "", "2027-01-01"), "");
}

TEST(cause_marks_a_refusal)
{
    ck_assert_int_eq(judge("checks: {id: a, require: false, cause: nodes}", "")->findings->cause,
                     JC_CAUSE_NODE_COUNT);
    ck_assert_int_eq(judge_update("rewrites: {id: a, cap: {time: 1h}, cause: time}", "-t10", "-t90")
                         ->findings->cause,
                     JC_CAUSE_TIME);
}

static const char *const limits[][3] = {
    {"max-time, limit: \"t[job.partition]\"", "-t90 -pcompute0", ""},
    {"max-time, limit: \"t[job.partition]\"", "-t90 -pcompute0,compute1",
     "over the limit of 1 hour"},
    {"max-time, limit: 2h / job.nodes", "-t90 -N2", "--time=01:00:00 or less"},
    {"max-time, limit: 0min * 1", "-t1", "No such job may run here"},
    {"max-active, limit: few", "--array=1-3", "the limit of 2 active jobs"},
    {"max-active, limit: few * 1.4", "--array=1-3", "the limit of 2 active jobs"},
    {"max-active, limit: few - 2", "", "You may have no active jobs. Ask the administrators"},
    {"max-active, limit: unlimited if job.gpus == 0 else 1", "--array=1-900", ""},
};

TEST_ROWS(a_limit_may_be_an_expression, JC_COUNT(limits))
{
    const char *said = findings_of(judge(
        jc_format(arena, "tables: {few: 2, t: {compute1: 1h, '*': unlimited}}\nchecks: {use: %s}",
                  limits[row][0]),
        limits[row][1]));
    if (*limits[row][2])
        assert_contains(said, limits[row][2]);
    else
        ck_assert_str_eq(said, "");
}

TEST(a_row_takes_what_it_leaves_out_from_the_star)
{
    const char *unlike = "tables: {t: {a: {jobs: 5}, b: {}, '*': {jobs: 1, time: 2h}}}";
    ck_assert_str_eq(shown(unlike, "{t[\"a\"].jobs} {t[\"a\"].time} {t[\"b\"].jobs}", ""),
                     "5 2 hours 1");
    const char *with_text = "tables: {t: {a: {qos: x}, '*': {qos: y, time: 2h}}}";
    ck_assert_str_eq(
        shown(with_text, "{t[\"a\"].qos} {t[\"a\"].time * 2} {t[\"z\"][\"time\"]}", ""),
        "x 4 hours 2h");
}

TEST(such_rows_still_read_as_the_tables_that_they_were_in_version_1)
{
    const char *tables =
        "tables: {t: {a: {x: 5}, '*': {x: 1, y: 2}}, u: {a: {z: 7}, '*': {w: 1, z: 2}}}";
    ck_assert_str_eq(shown(tables,
                           "{\"y\" in t[\"a\"]} {[k for k in t[\"a\"]]} {(t if job.gpus > 0 else "
                           "u)[\"a\"][\"z\"]}",
                           ""),
                     "false x 7");
    ck_assert_str_eq(shown(tables, "{(t if job.gpus > 0 else u)[\"a\"].y}", ""), "unknown");
}

TEST(rows_within_rows_are_typed_once)
{
    const char *table = "1";
    for (int depth = 0; depth < 14; depth++)
        table = jc_format(arena, "{a: {}, '*': {x: %s}}", table);
    size_t used = arena->used;
    policy_of(jc_format(arena, "tables: {t: %s}", table));
    ck_assert_uint_lt(arena->used - used, 1 << 20);
}

static const char *const files[][2] = {
    {"-D/a", "/a/slurm-%j.out /a/slurm-%j.out"},
    {"-D/a --array=1-2 -e../e%j", "/a/slurm-%A_%a.out /e%j"},
    {"-D/a -ologs//./%x", "/a/logs/%x /a/logs/%x"},
    {"-D/a -onone -e/b/../c", "/dev/null /c"},
};

TEST_ROWS(output_and_error_are_whole_and_tidy, JC_COUNT(files))
{
    ck_assert_str_eq(shown("", "{job.output} {job.error}", files[row][0]), files[row][1]);
}

TEST(mail_type_is_a_list_of_events)
{
    ck_assert_str_eq(shown("", "{job.mail_type} {given.mail_type}", "--mail-type=fail,typo,End"),
                     "END, FAIL true");
    ck_assert_str_eq(shown("", "{len(job.mail_type)}", "--mail-type=ALL"), "6");
    ck_assert_str_eq(shown("", "{len(job.mail_type)}", "--mail-type=END,NONE"), "0");
}

TEST(the_fingerprint_follows_the_rules_and_not_their_layout)
{
    uint32_t first = policy_of("checks: {use: max-time, limit: 1h}")->fingerprint;
    ck_assert_uint_eq(
        policy_of("# Ours\r\nchecks:\r\n  use: max-time\r\n  limit: 1h\r\n")->fingerprint, first);
    ck_assert_uint_ne(policy_of("checks: {use: max-time, limit: 2h}")->fingerprint, first);
    assert_contains(jc_policy_version(
                        policy_of("checks: [{use: time-required, mode: audit}, use: fits-cluster]"))
                        .text,
                    " mode=enforce audited=1");
    assert_contains(jc_policy_version(policy_of("mode: audit\nchecks: {use: fits-cluster}")).text,
                    " mode=audit audited=1");
}

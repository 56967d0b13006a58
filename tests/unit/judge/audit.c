/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Audit mode logs what enforcing would do, and changes nothing. */
#include "tests/unit/judging.h"

#define DEFAULT_TIME "{id: time, default: {time: 1h}, quiet: true"
#define LONGER_TIME "{id: time, set: {time: 4h}"

/* The rules, the job, and what is said of it. */
static const char *const forecasts[][3] = {
    {"mode: audit\nrewrites: " DEFAULT_TIME "}\nchecks: {use: time-required}", "",
     "audit[time] The job gets --time=01:00:00."},
    {"mode: audit\nrewrites: [" DEFAULT_TIME "}, {id: qos, when: job.time == 1h, set: {qos: a}}]",
     "", "audit[time] The job gets --time=01:00:00.\naudit[qos] The job gets --qos=a."},
    {"mode: audit\nrewrites: " LONGER_TIME
     "}\nchecks: {id: a, require: job.time < 2h, message: No.}",
     "-t 10", "audit[time] The job gets --time=04:00:00 instead of --time=00:10:00.\naudit[a] No."},
    {"mode: audit\nrewrites: " LONGER_TIME
     "}\nchecks: {id: a, require: false, message: Hm., mode: warn}",
     "", "audit[time] The job gets --time=04:00:00.\naudit[a] Hm."},
    /* A rule that is enforced holds for the job as it is, and is audited for the job as it would
       be. */
    {"rewrites: " DEFAULT_TIME
     ", mode: audit}\nchecks: {id: a, require: job.time == 1h, message: No.}",
     "", "error[a] No.\naudit[time] The job gets --time=01:00:00."},
    {"rewrites: " LONGER_TIME
     ", mode: audit}\nchecks: {id: a, require: job.time < 2h, message: No.}",
     "-t 10", "audit[time] The job gets --time=04:00:00 instead of --time=00:10:00.\naudit[a] No."},
    {"rewrites: [{id: qos, set: {qos: a}, quiet: true}]\n"
     "checks: [{id: a, require: false, message: Hm., mode: warn}, "
     "{id: b, require: false, message: No., mode: audit}]",
     "", "warning[a] Hm.\naudit[b] No."},
};

TEST_ROWS(audit_says_what_enforcing_would, JC_COUNT(forecasts))
{
    const struct jc_verdict *verdict = judge(forecasts[row][0], forecasts[row][1]);
    ck_assert_str_eq(findings_of(verdict), forecasts[row][2]);
    ck_assert(verdict->request.time == request_of(forecasts[row][1])->time);
}

TEST(audit_leaves_out_a_refusal_that_another_rule_makes_needless)
{
    const char *rules = "mode: audit\nchecks: [{use: max-time, limit: 72h}, {use: fits-cluster}]";
    const struct jc_verdict *verdict = judge(rules, "-t 4-0");
    ck_assert_uint_eq(verdict->finding_count, 1);
    ck_assert_str_eq(verdict->findings->id, "max-time");
}

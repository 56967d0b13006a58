/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Fails every allocation of each scenario in turn. A new feature adds a row to `scenarios`. */
#include <stdalign.h>

#include "lib/policy/load.h"
#include "lib/sbatch/sbatch.h"
#include "lib/syntax/hostlist.h"
#include "lib/syntax/licenses.h"
#include "tests/unit/judging.h"
#include "tests/unit/robust/heap.h"

#define SITE_RULES                                                                                 \
    "help: See the guide\n"                                                                        \
    "network: {compute0: 1Gbit, '*': 56Gbit}\n"                                                    \
    "rewrites:\n"                                                                                  \
    "  - {id: gpu, when: job.gpus > 0, default: {partition: compute2}}\n"                          \
    "  - {id: label, set: {comment: 'for {user.name}'}}\n"                                         \
    "  - {id: short, cap: {time: 2h}}\n"                                                           \
    "checks:\n"                                                                                    \
    "  - {id: cpus, require: job.cpus <= 8 * job.gpus, hint: 'At most {8 * job.gpus}.'}\n"         \
    "  - {id: ratio, require: job.cpus / job.gpus < 99}\n"                                         \
    "  - {id: who, require: 'user.name in [\"a\", \"b\"]', mode: warn}\n"

#define LANGUAGE_RULES                                                                             \
    "except: {reservations: x}\n"                                                                  \
    "tables: {most: {compute0: 4h, '*': 3d}, tiers: [{qos: a, time: 6h}]}\n"                       \
    "rewrites: {id: tier, set: {qos: '{first(t.qos for t in tiers)}'}, add: {constraint: "         \
    "BeeOND}}\n"                                                                                   \
    "checks:\n"                                                                                    \
    "  - {id: time, require: 'job.time <= most[job.partition] and job.resources[\"mic\"] < 1'}\n"  \
    "  - {id: name, require: 'capture(job.name, \"(.)\") matches \"[a-z]\"'}\n"

struct run {
    const struct scenario *scenario;
    const struct jc_policy *policy;
    const char *outcome;
};

/* Nothing that `work` calls may assert, since Check allocates when it does. */
struct scenario {
    const char *(*work)(struct jc_arena *own, const struct run *run);
    const char *input;
    const char *expected; /* a part of the outcome */
    const char *rules;    /* as for policy_of(); NULL for rules/gigabit.yaml */
};

static const char *describe_policy(struct jc_arena *own, const struct jc_policy *policy)
{
    return jc_format(own, "%zu rewrites, %zu checks, %zu kinds", policy->rewrite_count,
                     policy->check_count, policy->cluster ? policy->cluster->kind_count : 0);
}

static const char *load_file(struct jc_arena *own, const struct run *run)
{
    struct jc_strings files = {0};
    return describe_policy(own, jc_policy_load(own, run->scenario->input, &files));
}

static const char *load_text(struct jc_arena *own, const struct run *run)
{
    return describe_policy(own,
                           jc_policy_read(own, jc_yaml_parse(own, file_of(run->scenario->input))));
}

static const struct jc_submission *read_script(struct jc_arena *own, const char *options)
{
    static const char *const environment[] = {"SBATCH_ACCOUNT=physics", NULL};
    struct jc_file script = file_of(jc_format(own, "#!/bin/sh\n#SBATCH %s\ntrue\n", options));
    return jc_sbatch_read(
        own, &(struct jc_invocation){.dialect = jc_dialect_make(own, 2205, JC_SBATCH, NULL, 0),
                                     .script = &script,
                                     .arguments = jc_split(own, "-J name", " "),
                                     .environment = environment,
                                     .directory = "/home"});
}

static void add_verdict(struct jc_buffer *text, const struct jc_verdict *verdict)
{
    jc_buffer_format(text, "%s with %zu edits. ", verdict->accepted ? "accepted" : "refused",
                     verdict->edit_count);
    JC_EACH (finding, verdict->findings, verdict->finding_count)
        jc_buffer_format(text, "[%s] %s %s", finding->id, finding->message,
                         finding->hint ? finding->hint : "");
}

static const char *submit(struct jc_arena *own, const struct run *run)
{
    struct jc_buffer text = {.arena = own};
    struct jc_facts facts = jc_no_facts;
    facts.cluster = run->policy->cluster;
    facts.user.name = "user1";
    const struct jc_submission *job = read_script(own, run->scenario->input);
    JC_EACH (problem, job->problems, job->problem_count)
        jc_buffer_format(&text, "%s %s ", problem->message, problem->hint ? problem->hint : "");
    JC_EACH (part, job->parts, job->part_count)
        add_verdict(&text, jc_evaluate(own, run->policy, &facts, &part->request));
    return jc_buffer_text(&text);
}

static const char *update(struct jc_arena *own, const struct run *run)
{
    struct jc_buffer text = {.arena = own};
    struct jc_facts facts = jc_no_facts;
    facts.cluster = run->policy->cluster;
    facts.live = true;
    add_verdict(&text, jc_evaluate_update(own, run->policy, &facts,
                                          &read_script(own, "-t10 -n32 -N2")->parts->request,
                                          &read_script(own, run->scenario->input)->parts->request));
    return jc_buffer_text(&text);
}

static const char *respell(struct jc_arena *own, const struct run *run)
{
    struct jc_strings names;
    struct jc_license_list licenses;
    jc_hostlist_expand(own, run->scenario->input, &names);
    jc_licenses_parse(own, run->scenario->input, &licenses);
    return jc_format(own, "%s %s", jc_hostlist_compress(own, names),
                     jc_licenses_spell(own, licenses));
}

static const struct scenario scenarios[] = {
    {load_file, JC_SOURCE_DIR "/rules/gigabit.yaml", "2 rewrites, 5 checks", NULL},
    {load_file, JC_SOURCE_DIR "/rules/absent.yaml", "absent.yaml", NULL},
    {load_text, "version: 1\n" SITE_RULES, "3 rewrites, 3 checks", NULL},
    {load_text, "version: 1\n" LANGUAGE_RULES, "1 rewrites, 2 checks", NULL},
    {submit, "-t10 -Ja", "accepted with 2 edits", LANGUAGE_RULES},
    {load_text, "version: 1\nchecks: [{use: max-tim}]", "max-time", NULL},
    {load_text, "version: 1\nchecks: [{id: a, require: job.cpu > 1}]", "cpus", NULL},
    {load_text, "version: 1\nchecks: [{", "test.yaml:", NULL},
    {submit, "-t10", "accepted with 0 edits", NULL},
    {submit, "-t10 -n32", "[fewest-nodes]", NULL},
    {submit, "-t10 -N4 -n8", "[fewest-nodes]", NULL},
    {submit, "-t10 --gres=gpu:T4", "[pick-partition]", NULL},
    {submit, "-t10 -G2 --mem-per-gpu=1G\n#SBATCH hetjob\n#SBATCH -t10 -c2", "accepted", NULL},
    {submit, "-t10 --begin=now+1hour -L a:2 -d afterok:1 --signal=B:10@60", "accepted", NULL},
    {submit, "-n1", "[time-required]", NULL},
    {submit, "-t9-0 --array=50-99,1-60:2%4", "[max-active]", NULL},
    {submit, "-t10 -c64 --mem=1T -p compute0,compute1", "[fits-cluster]", NULL},
    {submit, "-t10 --gres=gpu:k40:2", "[fits-cluster]", NULL},
    {submit, "-t10 -C '[SDD|BeeOND]'", "[fits-cluster]", NULL},
    {submit, "-t10 -p comptue1", "compute1", NULL},
    {submit, "-t10 -w compute-0-[1-3] -x compute-0-3", "[fits-cluster]", NULL},
    {submit, "-t10 -x n[1-100001]", "[jobcheck]", NULL},
    {submit, "--tmie=10 --mem=4GiB --n 3", "--time", NULL},
    {submit, "-t5:00:00 --gres=gpu:1", "accepted with 3 edits", SITE_RULES},
    {submit, "-t10 -c4", "could not be evaluated", SITE_RULES},
    {update, "-t5 -n32 -N2", "accepted", NULL},
    {update, "-t9-0 -n32 -N8", "[max-time]", NULL},
    {update, "-t5:00:00 -n32 -N2", "[short]", SITE_RULES},
    {respell, "n2,n1,m", "m,n[1-2]", NULL},
};

static void work(struct jc_arena *own, void *context)
{
    struct run *run = context;
    run->outcome = run->scenario->work(own, run);
}

struct result {
    const char *outcome; /* NULL if memory ran out */
    size_t used;
    bool heap_failed;
};

static struct result attempt(struct run run, size_t limit, size_t good_mallocs)
{
    struct jc_arena own;
    jc_arena_init(&own, NULL, 0);
    own.limit = limit;
    heap_fail_after(good_mallocs);
    bool done = jc_try(&own, work, &run);
    struct result result = {.heap_failed = heap_recover(), .used = own.used};
    if (done || !own.error.out_of_memory)
        result.outcome = jc_copy(arena, done ? run.outcome : jc_error_text(&own.error).text);
    jc_arena_release(&own);
    return result;
}

static struct result with_enough_memory(int row, struct run *run)
{
    const struct scenario *scenario = &scenarios[row];
    *run = (struct run){.scenario = scenario};
    run->policy = scenario->rules ? policy_of(scenario->rules)
                                  : jc_policy_load(arena, source_path("rules/gigabit.yaml"), NULL);
    struct result result = attempt(*run, JC_ARENA_LIMIT, JC_ARENA_LIMIT);
    ck_assert_ptr_nonnull(result.outcome);
    assert_contains(result.outcome, scenario->expected);
    return result;
}

/* A failed attempt stops where its last allocation began, so a limit just under that fails the
 * allocation before. */
TEST_ROWS(a_full_arena_at_any_allocation_is_reported_as_out_of_memory, JC_COUNT(scenarios))
{
    struct run run;
    size_t limit = with_enough_memory(row, &run).used;
    while (limit > 0) {
        limit -= alignof(max_align_t);
        struct result result = attempt(run, limit, JC_ARENA_LIMIT);
        ck_assert_msg(!result.outcome, "with %zu bytes: %s", limit, result.outcome);
        limit = result.used < limit ? result.used : limit;
    }
}

TEST_ROWS(any_failed_malloc_gives_out_of_memory_or_the_right_result, JC_COUNT(scenarios))
{
    struct run run;
    const char *right = with_enough_memory(row, &run).outcome;
    size_t calls = 0;
    for (struct result result = {.heap_failed = true}; result.heap_failed; calls++) {
        result = attempt(run, JC_ARENA_LIMIT, calls);
        ck_assert_msg(!result.outcome || jc_equal(result.outcome, right), "at call %zu: %s", calls,
                      result.outcome);
    }
    ck_assert_uint_gt(calls, 1);
}

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* No sequence of updates reaches a job that would be refused as a submission, for any shipped rule
 * file. The exceptions that this test makes are those of "Updates" in docs/plugin.md. */
#include <glob.h>
#include <stdlib.h>

#include "lib/base/yaml_read.h"
#include "lib/judge/stored.h"
#include "lib/judge/submission.h"
#include "lib/policy/load.h"
#include "lib/sbatch/sbatch.h"
#include "tests/unit/judging.h"

enum {
    SEQUENCES = 150,
    STEPS = 8,
};

/* Beside these, each file is tried with the options of its own case file and cluster. */
static const char common_options[] =
    "-t10 -t300 -t3-0 -t4-0 -t0 -n1 -n2 -n8 -n40 -n128 -N1 -N2 -N3 -N1-4 -N4 -c1 -c4 -c16 -c32 "
    "--mincpus=8 --mem=100 --mem=8G --mem=0 --mem=800G --mem-per-cpu=40G --mem-per-gpu=4G "
    "--gres=gpu:1 --gres=gpu:4 --gpus=2 --cpus-per-gpu=16 --ntasks-per-node=2 -Aphys -Acms1 "
    "-qshort "
    "-qlong -qregular -Jrun -Jmaint --comment=timing -Lcommon:2 -D/common -D/groups/a/tmp01 "
    "--reservation=r1 --switches=2 --mail-user=a@b.org --network=sharp --wckey=x --exclusive "
    "-o/common/out -oout -e/common/err -e/tmp/err -D/common/app --mail-type=ARRAY_TASKS "
    "--mail-type=END";

/* What no shipped file does, and a site might. */
static const char *const other_rules[] = {
    "checks: {id: a, require: not given.cpus}",
    "checks: {id: a, when: job.partition == 'compute1', require: given.account}",
    "checks: {id: a, when: job.partition == 'compute1', require: not given.mem}",
    "checks: {id: a, when: job.time > 1h, require: given.partition and given.comment}",
    "checks: {use: max-time, limit: 1h, except: {accounts: cms*}}",
    "checks: {id: a, require: \"job.error not like '/common/*'\"}",
    "checks: {id: a, when: job.time > 1h, require: len(job.mail_type) == 0 and not given.output}",
    "let: {big: job.time > 1h}\nchecks: {use: max-time, limit: 2h if job.gpus>0 and big else 4d}",
    "checks: {use: max-time, limit: 1h, when: job.gpus > 0}",
    "network: 1Gbit\nrewrites: {use: fewest-nodes, explicit: reject}",
    "rewrites: {id: a, cap: {time: 1h * partition.nodes, nodes: 2}}",
};

static const char unequal_times[] =
    "version: 1\n"
    "cluster:\n"
    "  slurm_version: '24.11.5'\n"
    "  nodes: {'n[1-4]': {cpus: 32, memory: 64G}}\n"
    "  partitions:\n"
    "    brief: {nodes: ALL, default: true, max_time: 1h}\n"
    "    usual: {nodes: ALL, default_time: 2h}\n"
    "    endless: {nodes: ALL}\n"
    "checks: [{use: max-time, limit: 72h}, {id: floor, require: job.cpus >= 2}]\n";

struct walk {
    const char *name;
    struct jc_judge judge;
    struct jc_strings options;
    const struct jc_dialect *dialect;
    unsigned seed;
    int accepted;
    struct jc_buffer story;
};

static size_t pick(struct walk *walk, size_t count)
{
    return (size_t)rand_r(&walk->seed) / 7 % count;
}

/* NULL if sbatch refuses them. */
static const struct jc_part *read_some_options(struct walk *walk, size_t count)
{
    struct jc_invocation call = {.dialect = walk->dialect, .directory = "/home/user1"};
    while (count-- > 0)
        jc_strings_add(arena, &call.arguments,
                       walk->options.items[pick(walk, walk->options.count)]);
    const struct jc_submission *submission = jc_sbatch_read(arena, &call);
    return submission->problem_count ? NULL : submission->parts;
}

static struct jc_update some_update(struct walk *walk, const struct jc_request *job)
{
    struct jc_update update = {.values = jc_empty_request};
    const struct jc_part *typed = read_some_options(walk, 1 + pick(walk, 3));
    jc_fields for_operators = JC_BIT(SHARING) | JC_BIT(NTASKS_PER_NODE);
    jc_fields fields = jc_updatable_fields() & ~for_operators;
    JC_EACH_FIELD (field, fields) {
        bool is_text = jc_request_get(job, field).text && field != JC_FIELD_PARTITION;
        /* Now and then a text is cleared, or a count that sbatch derives is left out. */
        if (is_text && pick(walk, 20) == 0) {
            update.named |= JC_FIELD_BIT(field);
        } else if (typed && typed->set_by[field] && pick(walk, 5) > 0) {
            update.named |= JC_FIELD_BIT(field);
            jc_request_set(&update.values, field, jc_request_get(&typed->request, field));
        }
    }
    update.may_fail_anywhere = pick(walk, 10) == 0;
    return update;
}

static void tell(struct walk *walk, const char *step, const struct jc_request *job,
                 jc_fields fields)
{
    jc_buffer_format(&walk->story, "\n%s", step);
    JC_EACH_FIELD (field, fields) {
        const char *value = jc_field_spell(arena, field, jc_request_get(job, field));
        jc_buffer_format(&walk->story, " %s=%s", jc_field_table[field].name, value ? value : "");
    }
}

static const struct jc_rule *rule_named(const struct jc_policy *policy, const char *id)
{
    JC_EACH (rule, policy->checks, policy->check_count)
        if (jc_equal(rule->id, id))
            return rule;
    JC_EACH (rule, policy->rewrites, policy->rewrite_count)
        if (jc_equal(rule->id, id))
            return rule;
    return NULL;
}

/* Judges `job` as if its owner had submitted it so, having typed just the fields in `typed`. */
static void expect_acceptable(struct walk *walk, struct jc_request job, jc_fields typed, bool whole)
{
    const struct jc_policy *policy = walk->judge.policy;
    job.defaulted = ~typed;
    job.unsure = 0;
    if (!(typed & JC_BIT(QOS)) && jc_equal(job.qos, walk->judge.facts.user.default_qos))
        job.qos = NULL;
    const struct jc_verdict *verdict = jc_judge_submission(arena, &walk->judge, &job, 1);
    JC_EACH (finding, verdict->findings, verdict->finding_count) {
        const struct jc_rule *rule = rule_named(policy, finding->id);
        bool excused = (!whole && rule->whole_updates_only) ||
                       jc_unguarded_fields(policy, walk->judge.facts.cluster, rule);
        if (finding->level == JC_ERROR && !excused)
            ck_abort_msg("%s:%s\n%s", walk->name, walk->story.bytes, findings_of(verdict));
    }
}

static void try_sequence(struct walk *walk)
{
    const struct jc_part *part = read_some_options(walk, pick(walk, 5));
    const struct jc_verdict *verdict =
        part ? jc_judge_submission(arena, &walk->judge, &part->request, 1) : NULL;
    if (!verdict || !verdict->accepted)
        return;
    jc_fields typed = jc_request_asked(&part->request);
    struct jc_request job = jc_stored_job(arena, &walk->judge.facts, &verdict->request);
    walk->story = (struct jc_buffer){.arena = arena};
    tell(walk, "submit", &part->request, typed);
    for (int step = 0; step < STEPS; step++) {
        struct jc_update update = some_update(walk, &job);
        verdict = jc_judge_update(arena, &walk->judge, &job, &update);
        if (!verdict->accepted)
            continue;
        walk->accepted++;
        tell(walk, "update", &update.values, update.named);
        struct jc_partial_updates partials =
            jc_partial_updates(arena, &job, &update, &verdict->request);
        JC_EACH (partial, partials.items, partials.count)
            expect_acceptable(walk, *partial,
                              typed | (update.named & jc_request_compare(&job, partial)), false);
        job = verdict->request;
        typed |= update.named & jc_request_asked(&job);
        expect_acceptable(walk, job, typed, true);
    }
}

static void add_cluster_options(struct walk *walk, const struct jc_cluster *cluster)
{
    JC_EACH (partition, cluster->partitions, cluster->partition_count) {
        const char *other = cluster->partitions[pick(walk, cluster->partition_count)].name;
        jc_strings_add(arena, &walk->options, jc_format(arena, "-p%s", partition->name));
        jc_strings_add(arena, &walk->options, jc_format(arena, "-p%s,%s", partition->name, other));
    }
    JC_EACH (kind, cluster->kinds, cluster->kind_count) {
        jc_strings_add(arena, &walk->options, jc_format(arena, "-w%s", kind->names.items[0]));
        JC_EACH (feature, kind->hardware.features.items, kind->hardware.features.count)
            jc_strings_add_once(arena, &walk->options, jc_format(arena, "-C%s", *feature));
    }
}

/* These are the values that the file's rules turn on, so each is added several times. */
static void add_case_options(struct walk *walk, const char *path)
{
    struct jc_yaml_list cases = jc_yaml_list(jc_yaml_find(jc_yaml_load(arena, path), "cases"));
    JC_EACH (test, cases.items, cases.count) {
        struct jc_invocation call = {walk->dialect};
        call.arguments = jc_split(arena, jc_yaml_find(test, "command")->text, " '\"");
        call.arguments.items++;
        call.arguments.count--;
        const struct jc_submission *read = jc_sbatch_read(arena, &call);
        JC_EACH (use, read->uses, read->use_count)
            for (int i = 0; i < 4 && use->value; i++)
                jc_strings_add(arena, &walk->options,
                               jc_format(arena, "--%s=%s", use->option->name, use->value));
    }
}

/* JOBCHECK_SEED tries other sequences. */
static void try_policy(const char *name, const struct jc_policy *policy, const char *cases)
{
    const char *seed = getenv("JOBCHECK_SEED");
    struct walk walk = {
        name,
        {policy, facts_of(policy), .wordless = true},
        jc_split(arena, common_options, " "),
        jc_dialect_make(arena, 2205, JC_SBATCH, policy->options, policy->option_count),
        seed ? (unsigned)strtoul(seed, NULL, 10) : 1};
    struct jc_facts *facts = &walk.judge.facts;
    facts->cluster = policy->cluster ? policy->cluster : policy_of("")->cluster;
    facts->user.default_account = facts->cluster->settings.accounting ? "phys" : "";
    facts->user.default_qos = facts->cluster->settings.accounting ? "normal" : "";
    facts->until_maintenance = JC_UNLIMITED;
    facts->reservation_partition = "";
    facts->live = facts->knows_arguments = true;
    facts->group = "staff";
    facts->now = 1800000000;
    add_cluster_options(&walk, facts->cluster);
    if (cases)
        add_case_options(&walk, cases);
    /* Under a strict file few random jobs are accepted, so it takes more of them. */
    for (int i = 0; i < SEQUENCES || (walk.accepted < SEQUENCES && i < 100 * SEQUENCES); i++)
        try_sequence(&walk);
    ck_assert_msg(walk.accepted >= SEQUENCES, "%s: only %d updates passed", name, walk.accepted);
}

static glob_t case_files;

static int find_case_files(void)
{
    glob(JC_SOURCE_DIR "/rules/*.test.yaml", 0, NULL, &case_files);
    glob(JC_SOURCE_DIR "/rules/cookbook/*.test.yaml", GLOB_APPEND, NULL, &case_files);
    return (int)case_files.gl_pathc;
}

TEST_ROWS(no_updates_get_round_a_shipped_rule_file, find_case_files())
{
    const char *cases = case_files.gl_pathv[row];
    const char *rules = jc_yaml_find(jc_yaml_load(arena, cases), "rules")->text;
    try_policy(rules, jc_policy_load(arena, jc_path_beside(arena, cases, rules), NULL), cases);
}

TEST_ROWS(no_updates_get_round_other_rules, JC_COUNT(other_rules))
{
    try_policy(other_rules[row], policy_of(other_rules[row]), NULL);
}

TEST(no_updates_get_round_a_time_limit_by_way_of_a_default)
{
    try_policy("unequal times", jc_policy_read(arena, yaml_of(unequal_times)), NULL);
}

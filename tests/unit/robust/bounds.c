/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The limits of docs/limits.md. */
#include <stdio.h>

#include "lib/base/yaml.h"
#include "lib/policy/load.h"
#include "tests/unit/judging.h"

#define ALL_RULES                                                                                  \
    "network: 1Gbit\n"                                                                             \
    "rewrites: [{use: pick-partition}, {use: fewest-nodes}]\n"                                     \
    "checks: [{use: time-required}, {use: max-active, limit: 25}, {use: fits-cluster}]\n"

static const char *repeat(const char *text, size_t times)
{
    struct jc_buffer buffer = {.arena = arena};
    while (times--)
        jc_buffer_add(&buffer, text);
    return jc_buffer_text(&buffer);
}

static const struct jc_request *job_with(enum jc_field field, const char *text)
{
    struct jc_request *request = JC_NEW(arena, struct jc_request);
    *request = jc_empty_request;
    jc_request_set(request, field, JC_TEXT_VALUE(text));
    return request;
}

static const char *findings(const struct jc_request *stored, const struct jc_request *request)
{
    const struct jc_policy *policy = policy_of("");
    struct jc_facts facts = facts_of(policy);
    return findings_of(jc_evaluate_update(arena, policy, &facts, stored, request));
}

static const struct {
    enum jc_field field;
    const char *unit; /* `most` of these pass */
    size_t most;
    const char *refusal;
} edges[] = {
    {JC_FIELD_NAME, "x", 8192,
     "--job-name is 8193 bytes long, over the limit of 8192. Shorten it."},
    {JC_FIELD_CONSTRAINT, "(", 8192, "--constraint is 8193 bytes long, over the limit of 8192."},
    {JC_FIELD_COMMENT, "x", 65536, "--comment is 65537 bytes long, over the limit of 65536."},
    {JC_FIELD_ARRAY, "1,", 32768, "over the limit of 65536. Use ranges, such as --array=1-1000."},
    {JC_FIELD_DEPENDENCY, ":1", 524288, "--dependency is 1048578 bytes long"},
    {JC_FIELD_NODELIST, "n", 1048576, "--nodelist is 1048577 bytes long"},
    {JC_FIELD_EXCLUDE, "n[1-1000],", 100, "--exclude names more than the limit of 100000 nodes."},
    {JC_FIELD_PARTITION, "p,", 255, "--partition names more than the limit of 256 partitions."},
    {JC_FIELD_LICENSES, "l;", 255, "256 licences. Name each licence once, as NAME:COUNT."},
    {JC_FIELD_GRES, "gpu,", 63, "--gres names more than the limit of 64 resources."},
};

TEST_ROWS(a_text_passes_at_its_limit_and_is_refused_past_it, JC_COUNT(edges))
{
    enum jc_field field = edges[row].field;
    const char *most = repeat(edges[row].unit, edges[row].most);
    ck_assert_str_eq(findings(NULL, job_with(field, most)), "");
    const char *refusal =
        findings(NULL, job_with(field, jc_format(arena, "%s%s", most, edges[row].unit)));
    assert_contains(refusal, "error[jobcheck] The value of ");
    assert_contains(refusal, edges[row].refusal);
}

TEST(every_text_of_a_job_has_a_limit)
{
    const char *text = repeat("1", (1U << 20U) + 1);
    for (enum jc_field field = 0; field < JC_FIELD_COUNT; field++)
        if (jc_field_table[field].type == JC_FIELD_TYPE_TEXT)
            assert_contains(findings(NULL, job_with(field, text)), "is 1048577 bytes long");
}

TEST(an_update_is_refused_only_for_a_text_that_it_changes)
{
    const struct jc_request *huge = job_with(JC_FIELD_EXCLUDE, "n[1-99999][1-99999]");
    assert_contains(findings(&jc_empty_request, huge), "limit of 100000 nodes");
    struct jc_request held = *huge;
    held.hold = 1;
    ck_assert_str_eq(findings(huge, &held), "");
}

TEST(an_array_that_cannot_be_counted_is_refused)
{
    assert_contains(findings(NULL, job_with(JC_FIELD_ARRAY, repeat("0-4000000,", 20))),
                    "error[jobcheck] The value of --array cannot be read: too many of its ranges "
                    "overlap; name each index once.");
}

static const char *large_cluster(void)
{
    struct jc_buffer text = {.arena = arena};
    jc_buffer_add(&text, "version: 1\n" ALL_RULES "cluster:\n"
                         "  nodes: {'n[1-20000]': {cpus: 8, memory: 8G}}\n"
                         "  partitions:\n"
                         "    p: {nodes: 'n[1-20000]', default: true}\n");
    for (int i = 0; i < 40; i++)
        jc_buffer_format(&text, "    p%d: {nodes: 'n[1-20000]'}\n", i);
    return jc_buffer_text(&text);
}

static const struct {
    const char *options;
    const char *finding;
    size_t most_mebibytes;
} costly[] = {
    {"-t10 -N10000 -n80000 -w n[1-10000]", "", 3},
    {"-t10 -n64 -x n[1-10000]", "note[fewest-nodes]", 3},
    {"-c9 -x n[1-10000]", "Try --cpus-per-task=8", 3},
    {"-t10 -c9 --array=4000000,1-3999999", "--array=1-25", 3},
};

/* Memory stands for work here: each reading of these texts takes half a MiB or more. */
TEST_ROWS(a_long_list_is_not_read_again_for_each_partition_and_offer, JC_COUNT(costly))
{
    const struct jc_policy *policy = jc_policy_read(arena, yaml_of(large_cluster()));
    const struct jc_request *request = request_of(costly[row].options);
    struct jc_facts facts = facts_of(policy);
    size_t before = arena->used;
    const char *found = findings_of(jc_evaluate(arena, policy, &facts, request));
    ck_assert_uint_lt(arena->used - before, costly[row].most_mebibytes << 20U);
    assert_contains(found, costly[row].finding);
    ck_assert_msg(*costly[row].finding || !*found, "%s", found);
}

static const char *check_of(const char *condition)
{
    return jc_format(arena, "checks: [{id: a, require: '%s'}]", condition);
}

TEST(a_rule_file_past_a_limit_is_refused_with_that_limit)
{
    assert_contains(load_error(jc_format(arena, "help: %s", repeat("[", 100000))),
                    "nested more than 32 deep");
    assert_contains(load_error(jc_format(arena, "help: [%s]", repeat("a,", JC_YAML_MAX_NODES))),
                    "more than 500000 values");
    assert_contains(load_error(check_of(repeat("(", 1000))), "200");
    assert_contains(load_error(check_of(jc_format(arena, "0 < 1%s", repeat("+1", 1000)))), "200");
    assert_contains(load_error(check_of(repeat(" true", 14000))), "65536");
}

static void load_path(struct jc_arena *own, void *path)
{
    jc_policy_load(own, path, NULL);
}

TEST(a_rule_file_over_four_mebibytes_is_refused)
{
    FILE *file = tmpfile();
    ck_assert_int_ge(fprintf(file, "version: 1\n%s", repeat("#", JC_YAML_MAX_BYTES)), 0);
    ck_assert_int_eq(fflush(file), 0);
    assert_contains(failure_of(load_path, jc_format(arena, "/dev/fd/%d", fileno(file))), "4");
    ck_assert_int_eq(fclose(file), 0);
}

TEST(no_rule_can_take_the_id_of_these_refusals)
{
    assert_contains(load_error("checks: [{id: jobcheck, require: job.cpus > 0}]"), "is reserved");
}

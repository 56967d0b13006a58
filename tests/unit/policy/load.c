/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/policy/load.h"

#include "tests/unit/judging.h"

static const char *const mistakes[][2] = {
    {"check: []", "3:1: unknown key 'check'; did you mean 'checks'?"},
    {"checks:\n- use: max-tme", "4:8: unknown built-in rule 'max-tme'; did you mean 'max-time'?"},
    {"checks:\n- time-required", "4:3: write 'use: time-required'"},
    {"rewrites:\n- use: max-time", "4:8: max-time belongs under 'checks'"},
    {"checks:\n- use: max-time", "4:3: the key 'limit' is missing"},
    {"checks:\n- {use: max-time, limt: 3d}", "4:19: unknown key 'limt'; did you mean 'limit'?"},
    {"checks:\n- {use: max-time, limit: 4G}",
     "4:26: 'limit' takes a time such as 90min, 72h, 3d or 72:00:00, not '4G'"},
    {"checks:\n- {use: max-time, limit: 0h}",
     "4:26: 'limit' takes a time above 0; for no limit, remove the rule"},
    {"checks:\n- {use: max-active, limit: 0}",
     "4:28: 'limit' takes a whole number from 1 to 2147483647, not '0'"},
    {"checks:\n- use: time-required\n- use: time-required",
     "5:8: duplicate id 'time-required'; it is also at test.yaml:4"},
    {"checks:\n- {use: max-running, limit: 5}\n- {id: b, use: max-running, limit: 2}",
     "5:3: there is one licence pool, so max-running can be used only once"},
    {"checks:\n- require: true", "4:3: a rule needs an 'id', or 'use' and a built-in's name"},
    {"checks:\n- {id: a b, require: true}",
     "4:8: an id is up to 64 letters, digits, '-', '_' and '.'"},
    {"checks:\n- id: a\n  require: job.time < 4G", "5:21: '<' cannot take a time and a size"},
    {"checks:\n- id: a\n  require: 'job.gpu > 0'",
     "5:17: unknown field 'gpu'; did you mean 'gpus'?"},
    {"checks:\n- {id: a, require: true, mode: deny}",
     "4:32: 'mode' takes reject, warn or audit, not 'deny'"},
    {"checks:\n- id: a\n  require: true\n  hint: Add #SBATCH -t 10",
     "6:9: a '#' starts a comment and cuts this hint short; put the text in quotes"},
    {"rewrites:\n- {id: a, set: {qos: x}, mode: warn}", "4:32: 'mode' takes audit, not 'warn'"},
    {"rewrites:\n- {id: a, set: {partiton: x}}",
     "4:17: unknown field 'partiton'; did you mean 'partition'?"},
    {"rewrites:\n- {id: a, set: {gpus: 1}}", "4:17: a rule can read 'gpus' but not write it"},
    {"rewrites:\n- {id: a, set: {nodes: 0}}", "4:24: 'nodes' cannot be 0"},
    {"rewrites:\n- {id: a, set: {time: job.mem}}",
     "4:23: this is a size, where a time is expected"},
    {"rewrites:\n- {id: a, set: {comment: job.name}}",
     "4:26: this would be taken as it stands; for its value write \"{job.name}\""},
    {"rewrites:\n- {id: a, cap: {qos: x}}", "4:17: only a number, a time or a size can be capped"},
    {"checks:\n\xc2\xa0\xc2\xa0- use: time-required",
     "4:1: this is a no-break space (U+00A0); YAML needs an ordinary one"},
    {"on_error:\xc2\xa0reject",
     "3:10: this is a no-break space (U+00A0); YAML needs an ordinary one"},
    {"network: fast", "3:10: 'network' takes a speed such as 1Gbit or 100Gbit, not 'fast'"},
};

TEST_ROWS(a_mistake_is_named_with_its_line_and_column, JC_COUNT(mistakes))
{
    ck_assert_str_eq(load_error(mistakes[row][0]),
                     jc_format(arena, "test.yaml:%s", mistakes[row][1]));
}

TEST(a_version_is_all_that_a_file_needs)
{
    const struct jc_policy *policy = jc_policy_read(arena, yaml_of("version: 1"));
    ck_assert(jc_evaluate(arena, policy, &jc_no_facts, &jc_empty_request)->accepted);
    ck_assert_str_eq(
        file_error("checks: []"),
        "test.yaml:1:1: the key 'version' is missing; start the file with 'version: 1'");
    ck_assert_str_eq(file_error("new-key: 1\nversion: 2"),
                     "test.yaml:2:10: version 2 needs a newer jobcheck; this one reads up to 1");
}

TEST(loading_lists_the_files_that_it_read)
{
    struct jc_strings files = {0};
    jc_policy_load(arena, source_path("rules/pluton.yaml"), &files);
    ck_assert_uint_eq(files.count, 2);
    ck_assert_str_eq(files.items[1], source_path("rules/pluton.cluster.yaml"));
}

TEST(a_partitions_own_network_wins)
{
    const struct jc_policy *policy = policy_of("network: {compute1: 100Gbit, '*': 1Gbit}");
    ck_assert_int_eq(jc_policy_network(policy, jc_cluster_partition(policy->cluster, "compute1")),
                     100000);
    ck_assert_int_eq(jc_policy_network(policy, policy->cluster->default_partition), 1000);
}

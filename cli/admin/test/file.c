/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/admin/test/file.h"

#include <time.h>

#include "lib/base/date.h"
#include "lib/base/yaml_read.h"
#include "lib/cluster/associations.h"
#include "lib/cluster/file.h"
#include "lib/judge/records.h"
#include "lib/policy/load.h"

enum {
    NEWEST_VERSION = 1,
    ORDINARY_UID = 1000
};

static void read_text(struct jc_arena *arena, const struct jc_yaml *map, const char *key,
                      const char **text)
{
    const struct jc_yaml *node = jc_yaml_find(map, key);
    if (node)
        *text = jc_yaml_text(arena, node);
}

static void read_count(struct jc_arena *arena, const struct jc_yaml *map, const char *key,
                       int64_t *count)
{
    const struct jc_yaml *node = jc_yaml_find(map, key);
    if (node)
        *count = jc_yaml_number(arena, node, 0, UINT32_MAX);
}

/* Those that the case file states, or else those that the cluster file has for its user. */
static void read_associations(struct jc_arena *arena, const struct jc_yaml *map,
                              struct jc_facts *facts)
{
    const struct jc_yaml *list = jc_yaml_find(map, "associations");
    struct jc_user *user = &facts->user;
    if (list)
        jc_user_set_associations(user,
                                 jc_associations_read_own(arena, list, facts->cluster, user->name));
    else if (jc_yaml_find(map, "user") && facts->cluster && facts->cluster->records.associations)
        jc_user_set_associations(user, jc_associations_read(arena, facts->cluster, user->name));
}

static int64_t read_now(struct jc_arena *arena, const struct jc_yaml *node)
{
    const char *text = jc_yaml_text(arena, node);
    int64_t seconds = 0;
    if (!jc_parse_moment(text, &seconds) &&
        (!jc_parse_number(text, &seconds) || seconds > UINT32_MAX))
        jc_fail(arena, node->at,
                "'now' takes 2027-03-31, 2027-03-31T12:30 or seconds since 1970, not '%s'",
                jc_excerpt(arena, text));
    return seconds;
}

static struct jc_strings read_arguments(struct jc_arena *arena, const struct jc_yaml *node)
{
    struct jc_strings words = {0};
    struct jc_yaml_list list = jc_yaml_list(node);
    JC_EACH (item, list.items, list.count)
        jc_strings_add(arena, &words, jc_yaml_text(arena, item));
    return words;
}

/* `facts` with whatever `map`, which may be NULL, says instead. */
static struct jc_facts read_facts(struct jc_arena *arena, const struct jc_yaml *map,
                                  struct jc_facts facts)
{
    if (!map)
        return facts;
    jc_yaml_expect_keys(arena, map,
                        "user uid groups associations default_account default_qos active_jobs jobs "
                        "until_maintenance reservation_partition submit_host now group args");
    read_text(arena, map, "user", &facts.user.name);
    if (jc_yaml_find(map, "user") && jc_equal(facts.user.name, "root"))
        facts.user.uid = 0;
    else if (jc_yaml_find(map, "user") && facts.user.uid == 0)
        facts.user.uid = ORDINARY_UID;
    read_count(arena, map, "uid", &facts.user.uid);
    facts.by_administrator = facts.user.uid == 0;
    read_associations(arena, map, &facts);
    read_text(arena, map, "default_account", &facts.user.default_account);
    read_text(arena, map, "default_qos", &facts.user.default_qos);
    read_text(arena, map, "reservation_partition", &facts.reservation_partition);
    read_text(arena, map, "group", &facts.group);
    if (jc_yaml_find(map, "now"))
        facts.now = read_now(arena, jc_yaml_find(map, "now"));
    if (jc_yaml_find(map, "args"))
        facts.arguments = read_arguments(arena, jc_yaml_find(map, "args"));

    const struct jc_yaml *groups = jc_yaml_find(map, "groups");
    if (groups)
        facts.user.groups = jc_yaml_names(arena, groups);
    if (jc_yaml_find(map, "jobs") || jc_yaml_find(map, "active_jobs"))
        jc_facts_read_jobs(arena, jc_yaml_find(map, "jobs"), &facts);
    read_count(arena, map, "active_jobs", &facts.active_jobs);
    const struct jc_yaml *maintenance = jc_yaml_find(map, "until_maintenance");
    if (maintenance)
        facts.until_maintenance = jc_yaml_time(arena, maintenance);
    return facts;
}

static struct jc_facts ordinary_facts(const struct jc_cluster *cluster)
{
    return (struct jc_facts){
        .cluster = cluster,
        .user = {.name = "user", .uid = ORDINARY_UID, .default_account = "", .default_qos = ""},
        .until_maintenance = JC_UNLIMITED,
        .now = time(NULL),
        .knows_arguments = true,
        .reservation_partition = "",
    };
}

static const char *named_path(struct jc_arena *arena, const struct jc_yaml *node)
{
    return jc_path_beside(arena, node->at.file, jc_yaml_text(arena, node));
}

/* An inline rule file need not repeat `version`. */
static const struct jc_policy *read_inline(struct jc_arena *arena, const struct jc_yaml *rules,
                                           const struct jc_yaml *version)
{
    struct jc_yaml *root = JC_NEW(arena, struct jc_yaml);
    *root = (struct jc_yaml){.kind = JC_YAML_MAP, .at = rules->at, .text = ""};
    JC_EACH (item, rules->items, rules->count)
        *JC_APPEND(arena, root->items, root->count) = *item;
    if (!jc_yaml_find(rules, "version"))
        *JC_APPEND(arena, root->items, root->count) = *version;
    return jc_policy_read(arena, root);
}

static const struct jc_policy *read_policy(struct jc_arena *arena, const struct jc_yaml *root)
{
    const struct jc_yaml *rules = jc_yaml_require(arena, root, "rules");
    const struct jc_yaml *cluster = jc_yaml_find(root, "cluster");
    struct jc_policy *policy = JC_NEW(arena, struct jc_policy);
    if (rules->kind == JC_YAML_MAP)
        *policy = *read_inline(arena, rules, jc_yaml_find(root, "version"));
    else
        *policy = *jc_policy_load(arena, named_path(arena, rules), NULL);
    if (cluster)
        policy->cluster = cluster->kind == JC_YAML_MAP
                              ? jc_cluster_read(arena, cluster)
                              : jc_cluster_load(arena, named_path(arena, cluster));
    return policy;
}

static struct jc_case read_case(struct jc_arena *arena, const struct jc_yaml *node,
                                const struct jc_facts *defaults, const char *submit_host)
{
    jc_yaml_expect_keys(arena, node, "name command update facts verdict rules job says");
    struct jc_case test = {
        .name = jc_yaml_find(node, "name"),
        .command = jc_yaml_require(arena, node, "command"),
        .update = jc_yaml_find(node, "update"),
        .verdict = jc_yaml_require(arena, node, "verdict"),
        .rules = jc_yaml_find(node, "rules"),
        .job = jc_yaml_find(node, "job"),
        .says = jc_yaml_find(node, "says"),
        .submit_host = submit_host,
    };
    test.accepted = jc_yaml_choice(arena, test.verdict, "reject accept") == 1;

    const struct jc_yaml *facts = jc_yaml_find(node, "facts");
    test.facts = read_facts(arena, facts, *defaults);
    if (facts)
        read_text(arena, facts, "submit_host", &test.submit_host);
    if (!test.facts.user.groups.count)
        test.facts.user.groups = jc_split(arena, test.facts.user.name, "");
    if (!test.facts.group && test.facts.user.groups.count)
        test.facts.group = test.facts.user.groups.items[0];
    return test;
}

struct jc_case_file jc_case_file_read(struct jc_arena *arena, const struct jc_yaml *root)
{
    if (jc_yaml_find(root, "checks") || jc_yaml_find(root, "rewrites"))
        jc_fail(arena, root->at,
                "this is a rule file; give a case file, which names it under 'rules'");
    jc_yaml_version(arena, root, NEWEST_VERSION);
    jc_yaml_expect_keys(arena, root, "version rules cluster facts cases");

    struct jc_case_file file = {.policy = read_policy(arena, root)};
    JC_EACH (rule, file.policy->rewrites, file.policy->rewrite_count)
        jc_strings_add(arena, &file.ids, rule->id);
    JC_EACH (rule, file.policy->checks, file.policy->check_count)
        jc_strings_add(arena, &file.ids, rule->id);

    const struct jc_yaml *facts = jc_yaml_find(root, "facts");
    struct jc_facts defaults = read_facts(arena, facts, ordinary_facts(file.policy->cluster));
    const char *submit_host = "login";
    if (facts)
        read_text(arena, facts, "submit_host", &submit_host);

    const struct jc_yaml *cases = jc_yaml_require(arena, root, "cases");
    struct jc_yaml_list list = jc_yaml_list(cases);
    if (!list.count)
        jc_fail(arena, cases->at, "there are no cases");
    JC_EACH (node, list.items, list.count) {
        struct jc_case test = read_case(arena, node, &defaults, submit_host);
        *JC_APPEND(arena, file.cases, file.case_count) = test;
    }
    return file;
}

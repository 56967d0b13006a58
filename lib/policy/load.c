/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/policy/load.h"

#include <string.h>
#include <sys/stat.h>

#include "lib/cluster/file.h"
#include "lib/policy/loader.h"

enum {
    NEWEST_VERSION = 1,
    MOST_INCLUDED = 256,
    DEEPEST_INCLUDE = 16,
};

/* A file that is being read, and the one that included it. */
struct jc_includer {
    const char *identity;
    const struct jc_includer *outer;
    int depth;
};

/* The same for one file, by whatever path it is reached. */
static const char *identity_of(struct jc_arena *arena, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return path;
    return jc_format(arena, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

static void read_root(struct jc_loader *loader, const struct jc_yaml *root);

/* A file that two others include is read once. */
static void include_file(struct jc_loader *loader, const struct jc_yaml *name)
{
    struct jc_arena *arena = loader->arena;
    const char *path = jc_loader_path(loader, name);
    const char *identity = identity_of(arena, path);
    for (const struct jc_includer *open = loader->includer; open; open = open->outer) {
        if (jc_equal(open->identity, identity))
            jc_fail(arena, name->at, "including '%s' here makes a cycle",
                    jc_excerpt(arena, name->text));
    }
    if (jc_map_put(arena, &loader->included, identity, name))
        return;
    if (loader->included.count > MOST_INCLUDED || loader->includer->depth >= DEEPEST_INCLUDE)
        jc_fail(arena, name->at, "at most %d files can be included, %d deep", MOST_INCLUDED,
                DEEPEST_INCLUDE);
    read_root(loader, jc_yaml_load(arena, path));
}

static void read_include(struct jc_loader *loader, const struct jc_yaml *node)
{
    struct jc_yaml_list names = jc_yaml_list(node);
    JC_EACH (name, names.items, names.count)
        include_file(loader, name);
}

static void read_mode(struct jc_loader *loader, const struct jc_yaml *node)
{
    loader->audit |= jc_yaml_choice(loader->arena, node, "enforce audit") == 1;
}

static void read_except(struct jc_loader *loader, const struct jc_yaml *node)
{
    loader->except = jc_load_exemption(loader, node);
}

static void read_help(struct jc_loader *loader, const struct jc_yaml *node)
{
    struct jc_strings lines = jc_split(loader->arena, jc_yaml_text(loader->arena, node), "\n");
    loader->policy->help = jc_printable(loader->arena, jc_join(loader->arena, lines, " "));
}

static void read_cluster(struct jc_loader *loader, const struct jc_yaml *node)
{
    struct jc_arena *arena = loader->arena;
    loader->policy->cluster_file = node->kind == JC_YAML_MAP ? NULL : jc_loader_path(loader, node);
    const char *path = loader->policy->cluster_file;
    loader->policy->cluster = path ? jc_cluster_load(arena, path) : jc_cluster_read(arena, node);
}

static void add_network(struct jc_loader *loader, const char *partition, const struct jc_yaml *node)
{
    struct jc_network network = {partition, jc_yaml_speed(loader->arena, node), node->key->at};
    *JC_APPEND(loader->arena, loader->policy->networks, loader->policy->network_count) = network;
}

static void read_network(struct jc_loader *loader, const struct jc_yaml *node)
{
    loader->policy->network_count = 0;
    if (node->kind != JC_YAML_MAP) {
        add_network(loader, NULL, node);
        return;
    }
    JC_EACH (speed, node->items, node->count)
        add_network(loader, jc_equal(speed->key->text, "*") ? NULL : speed->key->text, speed);
}

static void read_options(struct jc_loader *loader, const struct jc_yaml *node)
{
    struct jc_policy *policy = loader->policy;
    jc_yaml_expect_map(loader->arena, node);
    JC_EACH (value, node->items, node->count) {
        const char *name = value->key->text + strspn(value->key->text, "-");
        if (!*name || strpbrk(name, "= \t\n"))
            jc_fail(loader->arena, value->key->at,
                    "an option's name cannot be empty or hold '=' or a space");
        int takes = jc_yaml_choice(loader->arena, value, "none required optional");
        *JC_APPEND(loader->arena, policy->options, policy->option_count) =
            (struct jc_site_option){name, (enum jc_option_value)takes};
    }
}

static void read_on_error(struct jc_loader *loader, const struct jc_yaml *node)
{
    loader->policy->accept_on_error = jc_yaml_choice(loader->arena, node, "reject accept") == 1;
}

static void read_live(struct jc_loader *loader, const struct jc_yaml *node)
{
    loader->policy->live = jc_yaml_flag(loader->arena, node);
}

/* The journal records each user's number of jobs, so that replay can try a limit on it. */
static void read_journal(struct jc_loader *loader, const struct jc_yaml *node)
{
    const char *name = jc_yaml_text(loader->arena, node);
    if (!*name || name[strlen(name) - 1] == '/')
        jc_fail(loader->arena, node->at,
                "'journal' takes a file, such as /var/log/slurm/jobcheck.jsonl");
    loader->policy->journal = jc_path_beside(loader->arena, node->at.file, name);
    loader->policy->needs |= JC_NEEDS_JOB_COUNT;
}

static void read_rules(struct jc_loader *loader, const struct jc_yaml *node)
{
    struct jc_yaml_list rules = jc_yaml_list(node);
    JC_EACH (rule, rules.items, rules.count)
        jc_load_rule(loader, rule, jc_equal(node->key->text, "rewrites"));
}

static void read_advice(struct jc_loader *loader, const struct jc_yaml *node)
{
    struct jc_yaml_list entries = jc_yaml_list(node);
    JC_EACH (entry, entries.items, entries.count)
        jc_load_advice(loader, entry);
}

/* In the order in which they are read. */
static const struct section {
    const char *key;
    void (*read)(struct jc_loader *loader, const struct jc_yaml *node);
} sections[] = {
    {"mode", read_mode},        {"except", read_except},     {"include", read_include},
    {"tables", jc_load_tables}, {"data", jc_load_data},      {"let", jc_load_let},
    {"help", read_help},        {"cluster", read_cluster},   {"network", read_network},
    {"options", read_options},  {"on_error", read_on_error}, {"rewrites", read_rules},
    {"checks", read_rules},     {"advice", read_advice},     {"live", read_live},
    {"journal", read_journal},
};

static void check_keys(struct jc_arena *arena, const struct jc_yaml *root)
{
    struct jc_strings keys = {0};
    jc_strings_add(arena, &keys, "version");
    JC_EACH (section, sections, JC_COUNT(sections))
        jc_strings_add(arena, &keys, section->key);
    /* A newer file's version explains its unknown keys, and a misspelt key a missing version. */
    if (jc_yaml_find(root, "version"))
        jc_yaml_version(arena, root, NEWEST_VERSION);
    jc_yaml_expect_keys(arena, root, jc_join(arena, keys, " "));
    jc_yaml_version(arena, root, NEWEST_VERSION);
}

static void read_root(struct jc_loader *loader, const struct jc_yaml *root)
{
    check_keys(loader->arena, root);
    jc_loader_fingerprint(loader, root);
    struct jc_loader outer = *loader;
    struct jc_includer file = {identity_of(loader->arena, root->at.file), outer.includer,
                               outer.includer ? outer.includer->depth + 1 : 0};
    loader->includer = &file;
    JC_EACH (section, sections, JC_COUNT(sections)) {
        const struct jc_yaml *node = jc_yaml_find(root, section->key);
        if (node)
            section->read(loader, node);
    }
    if (!outer.includer)
        jc_warn_of_exempted_lists(loader);
    loader->includer = outer.includer;
    loader->audit = outer.audit;
    loader->except = outer.except;
}

static struct jc_loader begin(struct jc_arena *arena, struct jc_strings *files)
{
    return (struct jc_loader){
        .arena = arena, .policy = JC_NEW(arena, struct jc_policy), .files = files};
}

const struct jc_policy *jc_policy_load(struct jc_arena *arena, const char *path,
                                       struct jc_strings *files)
{
    struct jc_loader loader = begin(arena, files);
    read_root(&loader, jc_yaml_load(arena, jc_loader_watch(&loader, jc_copy(arena, path))));
    return loader.policy;
}

const struct jc_policy *jc_policy_read(struct jc_arena *arena, const struct jc_yaml *root)
{
    struct jc_loader loader = begin(arena, NULL);
    read_root(&loader, root);
    return loader.policy;
}

static bool enforces(const struct jc_policy *policy, const struct jc_builtin *builtin)
{
    JC_EACH (rule, policy->checks, policy->check_count)
        if (rule->builtin == builtin && rule->mode != JC_MODE_AUDIT)
            return true;
    return false;
}

struct jc_policy *jc_policy_with_fit_rules(struct jc_arena *arena, const struct jc_policy *policy)
{
    static const char text[] = "{version: 1, checks: [use: fits-cluster, use: fits-account]}";
    const struct jc_policy *fit = jc_policy_read(
        arena, jc_yaml_parse(arena, (struct jc_file){"--live", text, sizeof text - 1}));
    struct jc_policy *joined = jc_policy_copy(arena, policy ? policy : fit);
    if (!policy)
        return joined;
    joined->checks = NULL;
    joined->check_count = 0;
    JC_EACH (rule, policy->checks, policy->check_count)
        *JC_APPEND(arena, joined->checks, joined->check_count) = *rule;
    JC_EACH (rule, fit->checks, fit->check_count)
        if (!enforces(policy, rule->builtin))
            *JC_APPEND(arena, joined->checks, joined->check_count) = *rule;
    joined->judges_accounts |= !enforces(policy, fit->checks[1].builtin);
    joined->needs |= fit->needs;
    return joined;
}

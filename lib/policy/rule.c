/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads what every rule has: its id, mode, condition and wording. */
#include <string.h>

#include "lib/advice/advisor.h"
#include "lib/base/nearest.h"
#include "lib/policy/loader.h"
#include "lib/rules/builtin.h"

#define COMMON_KEYS "use id about when except until mode message hint"

enum {
    LONGEST_ID = 64
};

static const struct jc_builtin *read_builtin(struct jc_arena *arena, const struct jc_yaml *use,
                                             bool is_rewrite)
{
    const struct jc_builtin *builtin = jc_builtin_named(jc_yaml_text(arena, use));
    if (!builtin) {
        struct jc_strings names = {0};
        for (const struct jc_builtin *const *known = jc_builtins; *known; known++)
            jc_strings_add(arena, &names, (*known)->name);
        jc_fail_unknown(arena, use->at, "built-in rule", use->text, names);
    }
    if (builtin->is_rewrite != is_rewrite)
        jc_fail(arena, use->at, "%s belongs under '%s'", builtin->name,
                builtin->is_rewrite ? "rewrites" : "checks");
    return builtin;
}

static void check_keys(struct jc_arena *arena, const struct jc_yaml *node,
                       const struct jc_builtin *builtin, bool is_rewrite)
{
    const char *own = is_rewrite ? JC_SITE_REWRITE_KEYS " cause" : JC_SITE_CHECK_KEYS;
    if (builtin)
        own = builtin->keys ? builtin->keys : "";
    jc_yaml_expect_keys(arena, node,
                        jc_format(arena, COMMON_KEYS " %s %s", is_rewrite ? "quiet" : "", own));
}

/* Ids go into logs and JSON, and users type them. */
static bool is_valid_id(const char *id)
{
    size_t length = jc_word_length(id, "-_.");
    return length && !id[length] && length <= LONGEST_ID;
}

static const char *read_id(struct jc_loader *loader, const struct jc_yaml *node)
{
    const struct jc_yaml *name = jc_yaml_find(node, "id");
    name = name ? name : jc_yaml_find(node, "use");
    if (!name)
        jc_fail(loader->arena, node->at, "a rule needs an 'id', or 'use' and a built-in's name");
    const char *id = jc_yaml_text(loader->arena, name);
    if (!is_valid_id(id))
        jc_fail(loader->arena, name->at, "an id is up to %d letters, digits, '-', '_' and '.'",
                LONGEST_ID);
    if (jc_equal(id, JC_RESERVED_ID))
        jc_fail(loader->arena, name->at, "the id '%s' is reserved; choose another", id);
    const struct jc_position *first =
        jc_map_put(loader->arena, &loader->policy->ids, id, &name->at);
    if (first)
        jc_fail(loader->arena, name->at, "duplicate id '%s'; it is also at %s:%d", id, first->file,
                first->line);
    return id;
}

static enum jc_mode read_mode(struct jc_arena *arena, const struct jc_yaml *node, bool is_rewrite)
{
    if (!node)
        return JC_MODE_REJECT;
    if (!is_rewrite)
        return (enum jc_mode)jc_yaml_choice(arena, node, "reject warn audit");
    jc_yaml_choice(arena, node, "audit");
    return JC_MODE_AUDIT;
}

/* Words for users, as one line. NULL if `node` is. */
static const char *read_line(struct jc_loader *loader, const struct jc_yaml *node)
{
    struct jc_arena *arena = loader->arena;
    if (!node)
        return NULL;
    if (node->cut_by_comment)
        jc_fail(arena, node->at,
                "a '#' starts a comment and cuts this %s short; put the text in quotes",
                node->key->text);
    const char *line = jc_join(arena, jc_split(arena, jc_yaml_text(arena, node), "\n"), " ");
    if (!line[strspn(line, " ")])
        jc_fail(arena, node->at, "'%s' is empty; write one, or remove it", node->key->text);
    return line;
}

/* The wording changes no verdict, so the fields that it shows do not count as read. */
static const struct jc_template *read_wording(struct jc_loader *loader, const struct jc_yaml *node,
                                              struct jc_rule *rule)
{
    const char *line = read_line(loader, node);
    if (!line)
        return NULL;
    struct jc_reads reads = {0};
    struct jc_expr_source source = jc_loader_source(loader, node, &reads);
    source.text = line;
    const struct jc_template *template = jc_template_compile(loader->arena, source);
    rule->reads.needs |= reads.needs & ~(unsigned)JC_NEEDS_OLD_JOB;
    return template;
}

/* Whether a `limit` is an expression. Anything else is read as a plain setting, which gives the
 * clearer message for a mistake such as 72:00. */
static bool is_expression(struct jc_loader *loader, const char *text)
{
    return strpbrk(text, "[(*+/") || strstr(text, " if ") || strstr(text, " - ") ||
           (!jc_is_digit(*text) &&
            (strchr(text, '.') || jc_find_member(jc_loader_scope(loader), text)));
}

static void read_limit(struct jc_loader *loader, const struct jc_yaml *node,
                       const struct jc_type *type, struct jc_rule *rule)
{
    struct jc_reads reads = {0};
    if (!node || !is_expression(loader, node->text))
        return;
    rule->limit = jc_expr_compile(loader->arena, jc_loader_source(loader, node, &reads), type);
    rule->per_partition = true;
    rule->replay_needs.body.values |= reads.recorded;
    rule->replay_needs.body.given |= reads.given;
    jc_reads_add(&rule->reads, reads);
}

static enum jc_cause read_cause(struct jc_arena *arena, const struct jc_yaml *node)
{
    static const enum jc_cause causes[] = {JC_CAUSE_POLICY,  JC_CAUSE_TIME,  JC_CAUSE_NODE_COUNT,
                                           JC_CAUSE_GRES,    JC_CAUSE_SHAPE, JC_CAUSE_PARTITION,
                                           JC_CAUSE_ACCOUNT, JC_CAUSE_QOS,   JC_CAUSE_LICENSES};
    const char *names = "policy time nodes gres shape partition account qos licenses";
    return causes[node ? jc_yaml_choice(arena, node, names) : 0];
}

static void use_builtin(struct jc_loader *loader, const struct jc_yaml *node,
                        const struct jc_builtin *builtin, struct jc_rule *rule)
{
    rule->builtin = builtin;
    rule->run = builtin->run;
    rule->per_partition = builtin->per_partition;
    rule->on_update = !builtin->is_rewrite || builtin->judges_updates;
    rule->whole_updates_only = builtin->whole_updates_only;
    rule->writes = builtin->writes;
    rule->replay_needs.body = builtin->replay_needs;
    jc_reads_add(&rule->reads, builtin->reads);
    if (builtin->limit_type)
        read_limit(loader, jc_yaml_find(node, "limit"), builtin->limit_type, rule);
    if (builtin->load)
        rule->settings = builtin->load(loader->arena, node, rule, loader->policy);
}

static struct jc_rule read_common(struct jc_loader *loader, const struct jc_yaml *node)
{
    const struct jc_yaml *when = jc_yaml_find(node, "when");
    const struct jc_yaml *quiet = jc_yaml_find(node, "quiet");
    struct jc_rule rule = {.id = read_id(loader, node), .at = node->at, .source = node};
    rule.quiet = quiet && jc_yaml_flag(loader->arena, quiet);
    rule.about = read_line(loader, jc_yaml_find(node, "about"));
    rule.cause = read_cause(loader->arena, jc_yaml_find(node, "cause"));
    rule.ends = jc_load_until(loader, node, jc_format(loader->arena, "the rule '%s'", rule.id));
    rule.reads.needs = rule.ends ? JC_NEEDS_TIME : 0;
    if (when)
        rule.when = jc_expr_compile(loader->arena, jc_loader_source(loader, when, &rule.reads),
                                    &jc_flag_type);
    rule.replay_needs.when = jc_replay_needs(rule.reads);
    struct jc_exemption except = jc_load_exemption(loader, jc_yaml_find(node, "except"));
    rule.except = except.condition;
    rule.replay_needs.except = jc_replay_needs(except.reads);
    jc_reads_add(&rule.reads, except.reads);
    rule.message = read_wording(loader, jc_yaml_find(node, "message"), &rule);
    rule.hint = read_wording(loader, jc_yaml_find(node, "hint"), &rule);
    return rule;
}

void jc_load_rule(struct jc_loader *loader, const struct jc_yaml *node, bool is_rewrite)
{
    if (node->kind == JC_YAML_SCALAR && jc_builtin_named(node->text))
        jc_fail(loader->arena, node->at, "write 'use: %s'", node->text);
    const struct jc_yaml *use = jc_yaml_find(node, "use");
    const struct jc_builtin *builtin = use ? read_builtin(loader->arena, use, is_rewrite) : NULL;
    check_keys(loader->arena, node, builtin, is_rewrite);

    struct jc_rule rule = read_common(loader, node);
    rule.mode = read_mode(loader->arena, jc_yaml_find(node, "mode"), is_rewrite);
    rule.enforced_mode = rule.mode == JC_MODE_AUDIT ? JC_MODE_REJECT : rule.mode;
    if (loader->audit)
        rule.mode = JC_MODE_AUDIT;
    if (builtin)
        use_builtin(loader, node, builtin, &rule);
    else if (is_rewrite)
        jc_load_site_rewrite(loader, node, &rule);
    else
        jc_load_site_check(loader, node, &rule);

    struct jc_policy *policy = loader->policy;
    policy->needs |= rule.reads.needs;
    policy->audits |= rule.mode == JC_MODE_AUDIT;
    policy->rewritten |= rule.mode == JC_MODE_AUDIT ? 0 : rule.writes;
    if (is_rewrite)
        *JC_APPEND(loader->arena, policy->rewrites, policy->rewrite_count) = rule;
    else
        *JC_APPEND(loader->arena, policy->checks, policy->check_count) = rule;
}

static const struct jc_advisor *read_advisor(struct jc_arena *arena, const struct jc_yaml *use)
{
    const struct jc_advisor *advisor = jc_advisor_named(jc_yaml_text(arena, use));
    if (advisor)
        return advisor;
    struct jc_strings ids = {0};
    for (const struct jc_advisor *const *known = jc_advisors; *known; known++)
        jc_strings_add(arena, &ids, (*known)->id);
    jc_fail_unknown(arena, use->at, "advice", use->text, ids);
}

void jc_load_advice(struct jc_loader *loader, const struct jc_yaml *node)
{
    struct jc_arena *arena = loader->arena;
    const struct jc_advisor *advisor = read_advisor(arena, jc_yaml_require(arena, node, "use"));
    jc_yaml_expect_keys(
        arena, node,
        jc_format(arena, COMMON_KEYS " plugin %s", advisor->keys ? advisor->keys : ""));
    const struct jc_yaml *mode = jc_yaml_find(node, "mode");
    const struct jc_yaml *plugin = jc_yaml_find(node, "plugin");
    struct jc_advice_rule advice = {read_common(loader, node), advisor,
                                    mode && jc_yaml_choice(arena, mode, "warn off") == 1,
                                    plugin && jc_yaml_flag(arena, plugin) && !loader->audit};
    advice.rule.mode = JC_MODE_WARN;
    if (advisor->load && !advice.off)
        advice.rule.settings = advisor->load(arena, node);
    loader->policy->needs |= advice.rule.reads.needs;
    *JC_APPEND(arena, loader->policy->advice, loader->policy->advice_count) = advice;
}

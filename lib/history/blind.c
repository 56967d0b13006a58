#include "lib/history/blind.h"

#include <string.h>

#include "lib/base/yaml.h"
#include "lib/judge/trial.h"

#define CPUS JC_BIT(TOTAL_CPUS)
#define SIZE (JC_BIT(PARTITION) | CPUS | JC_BIT(MIN_NODES))
#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyz_"

struct need {
    const char *name;
    struct jc_knowledge of;
};

/* The names after `job.` and `given.` that are not simply a field's. Any other that is no field is
 * known only from a whole command line. */
static const struct need names[] = {
    {"cpus", {SIZE, JC_SIZE_FIELDS}},
    {"nodes", {SIZE, JC_NODE_FIELDS}},
    {"mem", {SIZE | JC_BIT(MEM), JC_MEMORY_FIELDS}},
    {"mem_per_cpu", {SIZE | JC_BIT(MEM), JC_MEMORY_FIELDS}},
    {"gpus", {JC_BIT(GRES_PER_JOB), JC_GRES_FIELDS}},
    {"gres_per_job", {JC_GRES_FIELDS, JC_GRES_FIELDS}},
    {"partitions", {JC_BIT(PARTITION), JC_BIT(PARTITION)}},
    {"features", {JC_BIT(CONSTRAINT), JC_BIT(CONSTRAINT)}},
    {"exclusive", {JC_BIT(SHARING), JC_BIT(SHARING)}},
    {"array_size", {JC_BIT(ARRAY), JC_BIT(ARRAY)}},
    {"is_update", {0}},
    {"part", {0}},
};

/* The same for built-in rules. max-running needs to know what else ran, as no history does. */
static const struct need builtins[] = {
    {"pick-partition", {0, JC_BIT(PARTITION)}},
    {"time-required", {0, JC_BIT(TIME)}},
    {"max-time", {JC_BIT(TIME), 0}},
    {"max-active", {0}},
    {"max-running", {~(jc_fields)0, ~(jc_fields)0}},
    {"fits-cluster", {SIZE, 0}},
};

static const struct jc_knowledge whole_line = {JC_SIZE_FIELDS, JC_SIZE_FIELDS};

struct blind {
    const struct jc_rule *rule;
    struct jc_knowledge to_apply; /* its `when` */
    struct jc_knowledge to_exempt;
    struct jc_knowledge to_run;
};

struct jc_blinds {
    struct jc_policy policy; /* with its own array of rules, the rewrites first */
    struct blind *blinds;
    size_t count;
};

static void add(struct jc_knowledge *need, jc_fields values, jc_fields given)
{
    need->values |= values;
    need->given |= given;
}

static struct jc_knowledge need_of_name(const char *name)
{
    JC_EACH (known, names, JC_COUNT(names))
        if (jc_equal(known->name, name))
            return known->of;
    enum jc_field field = jc_field_named(name);
    return field == JC_NO_FIELD ? whole_line
                                : (struct jc_knowledge){JC_FIELD_BIT(field), JC_FIELD_BIT(field)};
}

/* A rule's `reads` cannot serve: it does not tell job.time from given.time, nor job.cpus from the
 * many options behind it. */
static void scan_text(struct jc_arena *arena, const char *text, struct jc_knowledge *need)
{
    const char *record = "";
    bool after_dot = false;
    while (*text) {
        size_t length = strspn(text, NAME_LETTERS);
        if (!length) {
            after_dot = *text == '.' || (after_dot && jc_is_space(*text));
            text++;
            continue;
        }
        const char *name = jc_copy_bytes(arena, text, length);
        if (after_dot && jc_equal(record, "job"))
            add(need, need_of_name(name).values, 0);
        else if (after_dot && jc_equal(record, "given"))
            add(need, 0, need_of_name(name).given);
        else if (after_dot && jc_equal(record, "partition"))
            add(need, JC_BIT(PARTITION), 0);
        if (after_dot && jc_equal(name, "fits"))
            add(need, whole_line.values, 0);
        if (after_dot && jc_equal(name, "allowed"))
            add(need, JC_BIT(ACCOUNT) | JC_BIT(QOS), 0);
        record = name;
        after_dot = false;
        text += length;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than JC_YAML_MAX_DEPTH
static void scan(struct jc_arena *arena, const struct jc_yaml *node, struct jc_knowledge *need)
{
    scan_text(arena, node->text, need);
    JC_EACH (item, node->items, node->count)
        scan(arena, item, need);
}

static void scan_key(struct jc_arena *arena, const struct jc_yaml *value, struct blind *blind)
{
    const char *key = value->key->text;
    if (jc_equal(key, "when")) {
        scan(arena, value, &blind->to_apply);
    } else if (!jc_equal(key, "message") && !jc_equal(key, "hint") && !jc_equal(key, "except")) {
        scan(arena, value, &blind->to_run);
        /* The fields that a site's rewrite writes. */
        for (size_t i = 0; !blind->rule->builtin && value->kind == JC_YAML_MAP && i < value->count;
             i++) {
            struct jc_knowledge field = need_of_name(value->items[i].key->text);
            bool is_default = jc_equal(key, "default");
            add(&blind->to_run, is_default ? 0 : field.values, is_default ? field.given : 0);
        }
    }
}

static struct blind blind_of(struct jc_arena *arena, const struct jc_rule *rule)
{
    struct blind blind = {.rule = rule};
    if (rule->builtin)
        blind.to_run = whole_line;
    JC_EACH (builtin, builtins, JC_COUNT(builtins))
        if (jc_equal(builtin->name, rule->builtin))
            blind.to_run = builtin->of;
    JC_EACH (value, rule->source->items, rule->source->count)
        scan_key(arena, value, &blind);
    if (rule->except)
        scan_text(arena, jc_expr_text(arena, rule->except), &blind.to_exempt);
    return blind;
}

struct jc_blinds *jc_blinds_make(struct jc_arena *arena, const struct jc_policy *policy)
{
    struct jc_blinds *blinds = JC_NEW(arena, struct jc_blinds);
    size_t rewrites = policy->rewrite_count;
    blinds->count = rewrites + policy->check_count;
    blinds->blinds = JC_NEW_ARRAY(arena, struct blind, blinds->count);
    struct jc_rule *rules = JC_NEW_ARRAY(arena, struct jc_rule, blinds->count);
    for (size_t i = 0; i < blinds->count; i++) {
        const struct jc_rule *rule =
            i < rewrites ? &policy->rewrites[i] : &policy->checks[i - rewrites];
        rules[i] = *rule;
        blinds->blinds[i] = blind_of(arena, rule);
    }
    blinds->policy = *policy;
    blinds->policy.rewrites = rules;
    blinds->policy.checks = rules + rewrites;
    return blinds;
}

static void leave_unchecked(struct jc_trial *trial, const void *settings)
{
    (void)settings;
    jc_trial_unknown(trial, NULL);
}

static bool covers(struct jc_knowledge known, struct jc_knowledge need)
{
    return !(need.values & ~known.values) && !(need.given & ~known.given);
}

const struct jc_policy *jc_blinds_policy(struct jc_blinds *blinds, struct jc_knowledge known)
{
    struct jc_rule *rule = blinds->policy.rewrites;
    JC_EACH (blind, blinds->blinds, blinds->count) {
        bool can_apply = covers(known, blind->to_apply);
        bool can_exempt = covers(known, blind->to_exempt);
        rule->when = can_apply ? blind->rule->when : NULL;
        rule->except = can_exempt ? blind->rule->except : NULL;
        rule->run = can_apply && can_exempt && covers(known, blind->to_run) ? blind->rule->run
                                                                            : leave_unchecked;
        rule++;
    }
    return &blinds->policy;
}

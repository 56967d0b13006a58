/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A site's own check: `require` must hold wherever the job could land, and an update must
 * leave `frozen` alone. */
#include "lib/base/nearest.h"
#include "lib/judge/eval_ctx.h"
#include "lib/policy/loader.h"

struct frozen {
    const char *name; /* NULL for `all` */
    jc_fields fields;
};

/* Freezing the first set freezes the second, which are other ways to change the same thing. */
static const jc_fields also_changed_by[][2] = {
    {JC_MEMORY_FIELDS, JC_MEMORY_FIELDS},
    {JC_GRES_FIELDS, JC_GRES_FIELDS},
    {JC_BIT(CPUS_PER_TASK), JC_BIT(TOTAL_CPUS) | JC_BIT(MINCPUS)},
};

struct check {
    const struct jc_expr *require; /* or NULL */
    jc_fields fields;              /* that `require` reads */
    struct frozen *frozen;
    size_t frozen_count;
};

/* The option to point at, if the user gave just one of those that the requirement reads. */
static enum jc_field culprit(jc_fields candidates)
{
    if (candidates & ~JC_BIT(PARTITION))
        candidates &= ~JC_BIT(PARTITION);
    return candidates & (candidates - 1) ? JC_NO_FIELD : jc_first_field(candidates);
}

static void refuse_change(struct jc_eval_ctx *eval, const struct frozen *frozen)
{
    struct jc_finding finding = {
        .field = jc_first_field(frozen->fields & eval->given),
        .message = "A job cannot be changed after submission, except to hold or release it.",
        .hint = "Cancel it with scancel, and submit it again as you want it.",
    };
    if (frozen->name)
        finding.message =
            jc_format(eval->arena, "A job's %s cannot be changed after submission.", frozen->name);
    jc_eval_report(eval, finding);
}

static void run(struct jc_eval_ctx *eval, const void *settings)
{
    const struct check *check = settings;
    JC_EACH (frozen, check->frozen, check->frozen_count) {
        if (eval->stored && (frozen->fields & eval->given)) {
            refuse_change(eval, frozen);
            return;
        }
    }
    if (!check->require || !jc_eval_holds(eval, check->require, false))
        return;
    struct jc_finding finding = {
        .field = culprit(check->fields & eval->given & ~(JC_BIT(TOTAL_CPUS) | JC_BIT(MINCPUS)))};
    if (!eval->dry_run)
        finding.message = jc_format(eval->arena, "This site requires %s.",
                                    jc_expr_explain(eval->arena, check->require, eval));
    jc_eval_report(eval, finding);
}

static struct frozen read_frozen_name(struct jc_loader *loader, const char *name,
                                      struct jc_position at)
{
    if (jc_equal(name, "all"))
        return (struct frozen){NULL, ~JC_BIT(HOLD)};
    struct jc_arena *arena = loader->arena;
    const struct jc_type *given = jc_loader_record(loader, "given");
    struct jc_strings names = {0};
    JC_EACH (member, given->members, given->member_count) {
        struct frozen frozen = {member->name, member->reads.fields};
        JC_EACH (pair, also_changed_by, JC_COUNT(also_changed_by))
            frozen.fields |= frozen.fields & (*pair)[0] ? (*pair)[1] : 0;
        if (jc_equal(frozen.name, name))
            return frozen;
        jc_strings_add(arena, &names, frozen.name);
    }
    jc_strings_add(arena, &names, "all");
    jc_fail_unknown(arena, at, "field", name, names);
}

static void read_frozen(struct jc_loader *loader, const struct jc_yaml *node, struct check *check)
{
    struct jc_arena *arena = loader->arena;
    struct jc_yaml_list items = jc_yaml_list(node);
    JC_EACH (item, items.items, items.count) {
        struct jc_strings names = jc_yaml_names(arena, item);
        JC_EACH (name, names.items, names.count) {
            struct frozen frozen = read_frozen_name(loader, *name, item->at);
            *JC_APPEND(arena, check->frozen, check->frozen_count) = frozen;
        }
    }
}

void jc_load_site_check(struct jc_loader *loader, const struct jc_yaml *node, struct jc_rule *rule)
{
    struct jc_reads reads = {0};
    struct check *check = JC_NEW(loader->arena, struct check);
    const struct jc_yaml *require = jc_yaml_find(node, "require");
    read_frozen(loader, jc_yaml_find(node, "frozen"), check);
    if (require)
        check->require = jc_expr_compile(loader->arena, jc_loader_source(loader, require, &reads),
                                         &jc_flag_type);
    else if (!check->frozen_count)
        jc_fail(loader->arena, node->at, "a check needs 'require', or fields under 'frozen'");
    check->fields = reads.fields;
    rule->replay_needs.body = jc_replay_needs(reads);
    JC_EACH (frozen, check->frozen, check->frozen_count)
        rule->freezes |= frozen->fields;
    reads.fields |= rule->freezes;
    jc_reads_add(&rule->reads, reads);
    rule->run = run;
    rule->settings = check;
    rule->per_partition = true;
    rule->on_update = true;
}

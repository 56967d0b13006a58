/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A site's own rewrite. Its values are all worked out from the job as the rule found it. */
#include "lib/job/items.h"
#include "lib/job/reconcile.h"
#include "lib/policy/assignment.h"

struct step {
    const struct verb *verb;
    struct jc_assignment assignment;
    const struct jc_expr *present; /* for `cap`: the value that would apply */
};

struct rewrite {
    struct step *steps;
    size_t count;
};

struct draft {
    struct jc_eval_ctx *eval;
    struct jc_request job;
    jc_fields written;
    bool unknown;
};

/* False, after saying that the rule lacks a fact, if the value is not known. */
static bool is_known(struct draft *draft, struct jc_value value)
{
    if (value.unknown && !draft->unknown)
        jc_eval_unknown(draft->eval, value.missing);
    draft->unknown = draft->unknown || value.unknown;
    return !value.unknown;
}

static void store(struct draft *draft, const struct jc_assignment *assignment,
                  struct jc_value value)
{
    jc_assignment_store(draft->eval->arena, assignment, value, &draft->job);
    draft->written |= assignment->written;
}

static void apply_set(struct draft *draft, const struct step *step)
{
    struct jc_value value = jc_assignment_value(draft->eval, &step->assignment);
    if (is_known(draft, value))
        store(draft, &step->assignment, value);
}

static void apply_default(struct draft *draft, const struct step *step)
{
    if (!draft->eval->stored && !(jc_request_given(draft->eval->job) & step->assignment.rivals))
        apply_set(draft, step);
}

static void cap_here(struct draft *draft, const struct step *step)
{
    struct jc_eval_ctx *eval = draft->eval;
    struct jc_value limit = jc_assignment_value(eval, &step->assignment);
    struct jc_value present = jc_eval_expr(eval, step->present);
    if (!is_known(draft, limit) || !is_known(draft, present) || present.number <= limit.number)
        return;
    if (!(draft->written & step->assignment.written) ||
        jc_round_up(limit) < jc_request_get(&draft->job, step->assignment.field).number)
        store(draft, &step->assignment, limit);
}

/* A cap must hold wherever the job could land, so the lowest wins. */
static void apply_cap(struct draft *draft, const struct step *step)
{
    struct jc_eval_ctx *eval = draft->eval;
    struct jc_destination *first = eval->here;
    for (; eval->here < eval->destinations + eval->destination_count; eval->here++) {
        if (!eval->rule->when || jc_eval_holds(eval, eval->rule->when, true))
            cap_here(draft, step);
    }
    eval->here = first;
}

static void edit_items(struct draft *draft, const struct step *step, enum jc_item_edit edit)
{
    struct jc_eval_ctx *eval = draft->eval;
    const struct jc_assignment *assignment = &step->assignment;
    /* A comment records the job as it was submitted, so only a change to it can undo that. */
    if (eval->stored && (assignment->written & JC_COMMENT_FIELDS & ~eval->given))
        return;
    struct jc_value items = jc_assignment_value(eval, assignment);
    if (!is_known(draft, items))
        return;
    jc_edit_items(eval->arena, &draft->job, assignment->field, edit, items.text);
    draft->written |= assignment->written;
}

static void apply_remove(struct draft *draft, const struct step *step)
{
    edit_items(draft, step, JC_REMOVE_ITEMS);
}

static void apply_add(struct draft *draft, const struct step *step)
{
    edit_items(draft, step, JC_ADD_ITEMS);
}

/* In the order in which they apply. */
static const struct verb {
    const char *key;
    void (*apply)(struct draft *draft, const struct step *step);
} verbs[] = {
    {"default", apply_default}, {"set", apply_set}, {"cap", apply_cap},
    {"remove", apply_remove},   {"add", apply_add},
};

static const char *describe_field(struct jc_arena *arena, const struct jc_request *job,
                                  enum jc_field field)
{
    const struct jc_field_info *info = &jc_field_table[field];
    const char *option = jc_request_option(arena, job, field);
    const char *value = jc_field_spell(arena, field, jc_request_get(job, field));
    if (option)
        return option;
    if (value && !info->option)
        return jc_format(arena, "%s '%s'", info->name, value);
    return jc_format(arena, "no %s", info->option ? info->option : info->name);
}

/* "--partition=gpu and --time=01:00:00". */
static const char *describe(struct jc_arena *arena, const struct jc_request *job, jc_fields fields)
{
    struct jc_strings options = {0};
    JC_EACH_FIELD (field, fields)
        jc_strings_add_once(arena, &options, describe_field(arena, job, field));
    return jc_join_words(arena, options, "and");
}

static void announce(struct draft *draft, jc_fields changed)
{
    struct jc_eval_ctx *eval = draft->eval;
    struct jc_arena *arena = eval->arena;
    jc_request_reconcile(eval->job, &draft->job, draft->written);
    const char *options = eval->dry_run ? "" : describe(arena, &draft->job, changed);
    struct jc_finding finding = {.field = jc_first_field(changed)};
    if (eval->stored) {
        finding.message = jc_format(arena, "This site gives such a job %s.", options);
        finding.hint = "Leave that as it is, or submit a new job.";
        jc_eval_refuse_update(eval, finding);
        return;
    }
    jc_fields replaced = changed & jc_request_given(eval->job);
    finding.message = replaced && !eval->dry_run
                          ? jc_format(arena, "The job gets %s instead of %s.", options,
                                      describe(arena, eval->job, replaced))
                          : jc_format(arena, "The job gets %s.", options);
    jc_eval_rewrite(eval, &draft->job, finding);
}

static void run(struct jc_eval_ctx *eval, const void *settings)
{
    const struct rewrite *rewrite = settings;
    struct draft draft = {.eval = eval, .job = *eval->job};
    JC_EACH (step, rewrite->steps, rewrite->count)
        step->verb->apply(&draft, step);
    jc_fields changed = draft.written ? jc_request_compare(eval->job, &draft.job) : 0;
    if (changed && !draft.unknown)
        announce(&draft, changed);
}

/* A cap on nodes lowers the most that the job may get, and the least follows only if it must. */
static void prepare_cap(struct jc_loader *loader, const struct jc_yaml *node, struct step *step,
                        struct jc_reads *reads)
{
    struct jc_assignment *assignment = &step->assignment;
    const char *name = jc_field_table[assignment->field].name;
    if (!jc_is_numeric(assignment->type))
        jc_fail(loader->arena, node->key->at, "only a number, a time or a size can be capped");
    if (assignment->field == JC_FIELD_NTASKS)
        name = "tasks";
    if (assignment->field == JC_FIELD_MIN_NODES)
        name = "nodes";
    assignment->written = JC_FIELD_BIT(assignment->field);
    step->present = jc_loader_implied(loader, jc_format(loader->arena, "job.%s", name), node->at,
                                      assignment->type, reads);
}

static void check_takes_items(struct jc_arena *arena, const struct jc_yaml *key,
                              const struct verb *verb)
{
    jc_fields fields = jc_item_fields(verb->apply == apply_add ? JC_ADD_ITEMS : JC_REMOVE_ITEMS);
    struct jc_strings names = {0};
    JC_EACH_FIELD (field, fields)
        jc_strings_add(arena, &names, jc_field_table[field].name);
    if (!jc_strings_contain(names, key->text))
        jc_fail(arena, key->at, "'%s' works on %s; for '%s' use 'set'", verb->key,
                jc_join_words(arena, names, "and"), key->text);
}

static void try_step(struct jc_arena *arena, void *context)
{
    const struct step *step = context;
    const struct jc_assignment *assignment = &step->assignment;
    struct jc_request job = jc_empty_request;
    /* Removing reads a whole list of any kind but features, and unlike adding takes a choice of
     * licences. */
    if (step->verb->apply == apply_add ||
        (assignment->written & (JC_BIT(CONSTRAINT) | JC_BIT(PREFER))))
        jc_edit_items(arena, &job, assignment->field, JC_ADD_ITEMS, assignment->constant.text);
    else if (assignment->written & jc_item_fields(JC_REMOVE_ITEMS))
        jc_edit_items(arena, &job, assignment->field, JC_REMOVE_ITEMS, assignment->constant.text);
}

/* A constant list that Slurm could not read is a mistake in the file, not in some later job. */
static void check_constant(struct jc_arena *arena, const struct jc_yaml *node, struct step *step)
{
    if (step->assignment.template || jc_try(arena, try_step, step))
        return;
    arena->error.at = node->at;
    jc_fail_again(arena);
}

static struct step load_step(struct jc_loader *loader, const struct verb *verb,
                             const struct jc_yaml *node, struct jc_rule *rule)
{
    struct jc_reads reads = {0};
    struct step step = {verb, jc_load_assignment(loader, node, &reads), NULL};
    if (verb->apply == apply_cap)
        prepare_cap(loader, node, &step, &reads);
    if (verb->apply == apply_remove || verb->apply == apply_add)
        check_takes_items(loader->arena, node->key, verb);
    check_constant(loader->arena, node, &step);
    jc_reads_add(&rule->reads, reads);
    /* What a step does rests on whether the field was given, or else on its value. */
    rule->replay_needs.body.given |=
        reads.given | (verb->apply == apply_default ? step.assignment.rivals : 0);
    rule->replay_needs.body.values |=
        reads.recorded | (verb->apply == apply_default ? 0 : step.assignment.written);
    rule->writes |= step.assignment.rivals;
    if (verb->apply != apply_default) {
        rule->on_update = true;
        rule->reads.fields |= step.assignment.rivals;
    }
    return step;
}

void jc_load_site_rewrite(struct jc_loader *loader, const struct jc_yaml *node,
                          struct jc_rule *rule)
{
    struct rewrite *rewrite = JC_NEW(loader->arena, struct rewrite);
    JC_EACH (verb, verbs, JC_COUNT(verbs)) {
        const struct jc_yaml *fields = jc_yaml_find(node, verb->key);
        if (!fields)
            continue;
        jc_yaml_expect_map(loader->arena, fields);
        JC_EACH (field, fields->items, fields->count) {
            struct step step = load_step(loader, verb, field, rule);
            *JC_APPEND(loader->arena, rewrite->steps, rewrite->count) = step;
        }
    }
    if (!rewrite->count)
        jc_fail(
            loader->arena, node->at, "a rewrite needs a field under %s",
            jc_join_words(loader->arena, jc_split(loader->arena, JC_SITE_REWRITE_KEYS, " "), "or"));
    rule->run = run;
    rule->settings = rewrite;
    rule->per_partition = true;
}

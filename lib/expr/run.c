/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Walks a compiled expression. */
#include <string.h>

#include "lib/expr/tree.h"

static const char *source_of(struct jc_arena *arena, const struct jc_expr *expr)
{
    return jc_copy_bytes(arena, expr->start, (size_t)(expr->end - expr->start));
}

_Noreturn void jc_run_fail(const struct jc_expr *expr, struct jc_expr_run *run, const char *cause)
{
    jc_fail(run->arena, JC_NOWHERE, "%s in '%s'", cause,
            jc_excerpt(run->arena, source_of(run->arena, expr)));
}

void jc_run_spend(const struct jc_expr *expr, struct jc_expr_run *run, size_t steps)
{
    run->steps += steps;
    if (run->steps > JC_EXPR_MAX_STEPS)
        jc_run_fail(expr, run, jc_format(run->arena, "more than %d steps", JC_EXPR_MAX_STEPS));
}

bool jc_run_equal(const struct jc_expr *expr, struct jc_expr_run *run, const struct jc_type *type,
                  struct jc_value a, struct jc_value b)
{
    if (type->kind == JC_KIND_TEXT)
        return strcmp(a.text, b.text) == 0;
    if (type->kind > JC_KIND_LIST)
        return a.record == b.record;
    if (type->kind != JC_KIND_LIST)
        return a.number == b.number;
    bool equal = a.count == b.count;
    for (size_t i = 0; equal && i < a.count; i++) {
        jc_run_spend(expr, run, 1);
        equal = jc_run_equal(expr, run, type->item, a.items[i], b.items[i]);
    }
    return equal;
}

struct jc_value jc_run_local(const struct jc_expr *expr, struct jc_expr_run *run)
{
    return run->locals[expr->slot];
}

struct jc_value jc_run_loop(const struct jc_expr *expr, struct jc_expr_run *run)
{
    struct jc_value list = jc_expr_run(expr->operands[0], run);
    if (list.unknown)
        return list;
    if (jc_operand_is(expr, 0, JC_KIND_TABLE))
        list = jc_list(list.table->keys, list.table->values.count);
    jc_run_spend(expr, run, (size_t)list.count * (size_t)expr->height);
    struct jc_value *kept = JC_NEW_ARRAY(run->arena, struct jc_value, list.count);
    size_t count = 0;
    JC_EACH (item, list.items, list.count) {
        run->locals[expr->slot] = *item;
        struct jc_value value =
            expr->count > 2 ? jc_expr_run(expr->operands[2], run) : jc_flag(true);
        if (jc_is_true(value))
            value = kept[count++] = jc_expr_run(expr->operands[1], run);
        if (value.unknown)
            return value;
    }
    return jc_list(kept, count);
}

struct jc_value jc_run_call(const struct jc_expr *expr, struct jc_expr_run *run)
{
    struct jc_value operands[JC_MOST_OPERANDS];
    for (size_t i = 0; i < expr->count; i++) {
        operands[i] = jc_expr_run(expr->operands[i], run);
        if (operands[i].unknown)
            return operands[i];
    }
    return expr->function->apply(expr, run, operands);
}

struct jc_value jc_run_member(const struct jc_expr *expr, struct jc_expr_run *run)
{
    struct jc_value base = {0};
    if (expr->count)
        base = jc_expr_run(expr->operands[0], run);
    return base.unknown ? base : jc_run_read(run, base.record, expr->member);
}

struct jc_value jc_run_list(const struct jc_expr *expr, struct jc_expr_run *run)
{
    struct jc_value *items = JC_NEW_ARRAY(run->arena, struct jc_value, expr->count);
    for (size_t i = 0; i < expr->count; i++) {
        items[i] = jc_expr_run(expr->operands[i], run);
        if (items[i].unknown)
            return items[i];
    }
    return jc_list(items, expr->count);
}

struct jc_value jc_expr_evaluate(struct jc_arena *arena, const struct jc_expr *expr, void *context,
                                 struct jc_expr_cache *cache)
{
    /* A loop sets its local before any use, and clearing them all would cost a fifth of a rule. */
    struct jc_expr_run run;
    run.arena = arena;
    run.context = context;
    run.steps = 0;
    run.cache = cache;
    run.recording = NULL;
    return jc_expr_run(expr, &run);
}

/* Adds "NAME is VALUE" for each field that `expr` reads straight from the scope, and for each
 * named expression. */
static void list_inputs(const struct jc_expr *expr, struct jc_expr_run *run,
                        struct jc_strings *inputs)
{
    bool is_field =
        expr->evaluate == jc_run_member && expr->count &&
        (!expr->operands[0]->evaluate || (expr->operands[0]->member && !expr->operands[0]->count));
    if (!is_field && !(expr->member && expr->member->definition)) {
        JC_EACH (operand, expr->operands, expr->count)
            list_inputs(*operand, run, inputs);
        return;
    }
    const char *value = jc_value_text(run->arena, expr->type, jc_expr_run(expr, run), JC_IN_WORDS);
    const char *input = jc_format(run->arena, "%s is %s", source_of(run->arena, expr),
                                  *value ? jc_excerpt(run->arena, value) : "empty");
    if (expr->type->kind <= JC_KIND_LIST)
        jc_strings_add_once(run->arena, inputs, input);
}

const char *jc_expr_explain(struct jc_arena *arena, const struct jc_expr *expr, void *context)
{
    struct jc_strings inputs = {0};
    list_inputs(expr, &(struct jc_expr_run){.arena = arena, .context = context}, &inputs);
    const char *text = jc_join(arena, jc_split(arena, source_of(arena, expr), " \n"), " ");
    return inputs.count ? jc_format(arena, "%s (%s)", text, jc_join(arena, inputs, "; ")) : text;
}

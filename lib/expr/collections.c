/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The operators on lists, tables and texts. */
#include <string.h>

#include "lib/base/nearest.h"
#include "lib/expr/tree.h"

static bool is_key(const struct jc_expr *call, size_t index)
{
    return jc_operand_is(call, index, JC_KIND_TEXT) || jc_operand_is(call, index, JC_KIND_NUMBER);
}

static const char *key_text(struct jc_arena *arena, const struct jc_expr *key,
                            struct jc_value value)
{
    return jc_value_text(arena, key->type, value, JC_AS_OPTION);
}

/* One text is never looked for inside another, so "gpu" cannot match "gpu-debug" by mistake. */
static const struct jc_type *check_in_list(struct jc_parser *parser, struct jc_expr *call)
{
    (void)parser;
    const struct jc_expr *list = call->operands[1];
    if (list->type->kind != JC_KIND_LIST ||
        (list->type->item && !jc_common_type(jc_operand_type(call, 0), list->type->item)))
        return NULL;
    return &jc_flag_type;
}

static bool holds(const struct jc_expr *call, struct jc_expr_run *run, const struct jc_type *type,
                  struct jc_value list, struct jc_value wanted)
{
    const struct jc_text_index *index = jc_index_of(list);
    if (index)
        return jc_map_get(&index->plain, wanted.text) || jc_map_get(&index->wild, wanted.text);
    jc_run_spend(call, run, list.count);
    JC_EACH (item, list.items, list.count) {
        if (jc_run_equal(call, run, type, wanted, *item))
            return true;
    }
    return false;
}

static struct jc_value apply_in_list(const struct jc_expr *call, struct jc_expr_run *run,
                                     const struct jc_value *operands)
{
    return jc_flag(holds(call, run, jc_operand_type(call, 0), operands[1], operands[0]));
}

static const struct jc_type *check_in_keys(struct jc_parser *parser, struct jc_expr *call)
{
    (void)parser;
    const struct jc_type *type = jc_operand_type(call, 1);
    bool has_keys = type->kind == JC_KIND_TABLE || (type->kind == JC_KIND_RECORD && type->item);
    return has_keys && is_key(call, 0) ? &jc_flag_type : NULL;
}

static struct jc_value apply_in_keys(const struct jc_expr *call, struct jc_expr_run *run,
                                     const struct jc_value *operands)
{
    const char *key = key_text(run->arena, call->operands[0], operands[0]);
    if (jc_operand_is(call, 1, JC_KIND_RECORD))
        return jc_flag(jc_find_member(jc_operand_type(call, 1), key) != NULL);
    return jc_flag(jc_map_get(&operands[1].table->values, key) != NULL);
}

static const struct jc_value *look_up(const struct jc_table *table, const char *key)
{
    const struct jc_value *value = jc_map_get(&table->values, key);
    return value ? value : table->otherwise;
}

static const struct jc_type *check_index(struct jc_parser *parser, struct jc_expr *call)
{
    const struct jc_expr *table = call->operands[0];
    const struct jc_expr *key = call->operands[1];
    if (table->type->kind < JC_KIND_TABLE || !is_key(call, 1))
        return NULL;
    if (table->type->kind == JC_KIND_TABLE && !table->evaluate && !key->evaluate) {
        const char *text = key_text(parser->arena, key, key->constant);
        if (look_up(table->constant.table, text))
            return table->type->item;
        struct jc_strings keys = {0};
        JC_EACH (known, table->constant.table->keys, table->constant.table->values.count)
            jc_strings_add(parser->arena, &keys, known->text);
        jc_fail_unknown(parser->arena, jc_parser_position(parser, key->start), "key", text, keys);
    }
    return table->type->item;
}

static struct jc_value apply_index(const struct jc_expr *call, struct jc_expr_run *run,
                                   const struct jc_value *operands)
{
    const char *key = key_text(run->arena, call->operands[1], operands[1]);
    const struct jc_member *member = jc_find_member(jc_operand_type(call, 0), key);
    if (member)
        return jc_run_read(run, operands[0].record, member);
    const struct jc_value *value =
        jc_operand_is(call, 0, JC_KIND_TABLE) ? look_up(operands[0].table, key) : NULL;
    if (!value)
        jc_run_fail(call, run, jc_format(run->arena, "no key '%s'", jc_excerpt(run->arena, key)));
    return *value;
}

static const struct jc_type *check_lists(struct jc_parser *parser, struct jc_expr *call)
{
    (void)parser;
    if (!jc_operand_is(call, 0, JC_KIND_LIST))
        return NULL;
    return jc_common_type(jc_operand_type(call, 0), jc_operand_type(call, 1));
}

static struct jc_value apply_lists(const struct jc_expr *call, struct jc_expr_run *run,
                                   const struct jc_value *operands)
{
    bool joins = call->function->name[0] == '+';
    size_t most = (size_t)operands[0].count + operands[1].count;
    jc_run_spend(call, run, most);
    struct jc_value *items = JC_NEW_ARRAY(run->arena, struct jc_value, most);
    size_t count = 0;
    JC_EACH (item, operands[0].items, operands[0].count) {
        if (joins || !holds(call, run, call->type->item, operands[1], *item))
            items[count++] = *item;
    }
    for (size_t i = 0; joins && i < operands[1].count; i++)
        items[count++] = operands[1].items[i];
    return jc_list(items, count);
}

static const struct jc_type *check_texts(struct jc_parser *parser, struct jc_expr *call)
{
    (void)parser;
    bool suits = jc_operand_is(call, 0, JC_KIND_TEXT) && jc_operand_is(call, 1, JC_KIND_TEXT);
    return suits ? &jc_text_type : NULL;
}

static struct jc_value apply_texts(const struct jc_expr *call, struct jc_expr_run *run,
                                   const struct jc_value *operands)
{
    jc_run_spend(call, run, strlen(operands[0].text) + strlen(operands[1].text));
    return jc_text(jc_format(run->arena, "%s%s", operands[0].text, operands[1].text));
}

const struct jc_function jc_collection_operators[] = {
    {"in", 2, 2, check_in_list, apply_in_list, NULL},
    {"in", 2, 2, check_in_keys, apply_in_keys, NULL},
    {"[]", 2, 2, check_index, apply_index, NULL},
    {"+", 2, 2, check_lists, apply_lists, NULL},
    {"-", 2, 2, check_lists, apply_lists, NULL},
    {"+", 2, 2, check_texts, apply_texts, NULL},
    {0},
};

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The functions that an expression can call. */
#include <math.h>
#include <string.h>

#include "lib/expr/tree.h"

static const struct jc_type *check_extreme(struct jc_parser *parser, struct jc_expr *call)
{
    (void)parser;
    const struct jc_type *type = jc_common_type(jc_operand_type(call, 0), jc_operand_type(call, 1));
    return type && jc_is_numeric(type) ? type : NULL;
}

static struct jc_value apply_extreme(const struct jc_expr *call, struct jc_expr_run *run,
                                     const struct jc_value *operands)
{
    (void)run;
    bool wants_least = jc_equal(call->function->name, "min");
    return operands[(operands[1].number < operands[0].number) == wants_least];
}

static const struct jc_type *check_rounding(struct jc_parser *parser, struct jc_expr *call)
{
    (void)parser;
    return jc_is_numeric(jc_operand_type(call, 0)) ? jc_operand_type(call, 0) : NULL;
}

static struct jc_value apply_rounding(const struct jc_expr *call, struct jc_expr_run *run,
                                      const struct jc_value *operands)
{
    (void)run;
    double sign = jc_equal(call->function->name, "ceil") ? 1 : -1;
    if (isinf(operands[0].number))
        return operands[0];
    return jc_number(sign * (double)jc_round_up(jc_number(sign * operands[0].number)));
}

static const struct jc_type *check_quantifier(struct jc_parser *parser, struct jc_expr *call)
{
    (void)parser;
    return jc_is_list_of(jc_operand_type(call, 0), JC_KIND_FLAG) ? &jc_flag_type : NULL;
}

static struct jc_value apply_quantifier(const struct jc_expr *call, struct jc_expr_run *run,
                                        const struct jc_value *operands)
{
    bool decisive = jc_equal(call->function->name, "any");
    jc_run_spend(call, run, operands[0].count);
    JC_EACH (item, operands[0].items, operands[0].count) {
        if (jc_is_true(*item) == decisive)
            return jc_flag(decisive);
    }
    return jc_flag(!decisive);
}

static const struct jc_type *check_sum(struct jc_parser *parser, struct jc_expr *call)
{
    (void)parser;
    const struct jc_type *item = jc_operand_type(call, 0)->item;
    return jc_operand_is(call, 0, JC_KIND_LIST) && item && jc_is_numeric(item) ? item : NULL;
}

static struct jc_value apply_sum(const struct jc_expr *call, struct jc_expr_run *run,
                                 const struct jc_value *operands)
{
    double sum = 0;
    jc_run_spend(call, run, operands[0].count);
    JC_EACH (item, operands[0].items, operands[0].count)
        sum += item->number;
    if (isnan(sum) || (!isinf(sum) && !jc_is_exact(sum)))
        jc_run_fail(call, run, "overflow");
    return jc_calculated(sum);
}

static const struct jc_type *check_len(struct jc_parser *parser, struct jc_expr *call)
{
    (void)parser;
    enum jc_kind kind = jc_operand_type(call, 0)->kind;
    return kind >= JC_KIND_TEXT && kind <= JC_KIND_TABLE ? &jc_number_type : NULL;
}

static struct jc_value apply_len(const struct jc_expr *call, struct jc_expr_run *run,
                                 const struct jc_value *operands)
{
    if (jc_operand_is(call, 0, JC_KIND_LIST))
        return jc_whole(operands[0].count);
    if (jc_operand_is(call, 0, JC_KIND_TABLE))
        return jc_number((double)operands[0].table->values.count);
    int64_t characters = 0;
    for (const char *c = operands[0].text; *c; characters++)
        jc_take_character(&c);
    jc_run_spend(call, run, (size_t)characters);
    return jc_whole(characters);
}

static const struct jc_type *check_first(struct jc_parser *parser, struct jc_expr *call)
{
    (void)parser;
    const struct jc_type *item = jc_operand_type(call, 0)->item;
    if (!jc_operand_is(call, 0, JC_KIND_LIST))
        return NULL;
    if (call->count == 1)
        return item;
    return item ? jc_common_type(item, jc_operand_type(call, 1)) : jc_operand_type(call, 1);
}

static struct jc_value run_first(const struct jc_expr *call, struct jc_expr_run *run)
{
    struct jc_value list = jc_expr_run(call->operands[0], run);
    if (list.unknown || list.count)
        return list.unknown ? list : list.items[0];
    if (call->count == 1)
        jc_run_fail(call, run, "nothing fits");
    return jc_expr_run(call->operands[1], run);
}

static bool takes_texts(const struct jc_expr *call)
{
    return jc_operand_is(call, 0, JC_KIND_TEXT) &&
           jc_operand_is(call, call->count - 1, JC_KIND_TEXT);
}

static const struct jc_type *check_case(struct jc_parser *parser, struct jc_expr *call)
{
    (void)parser;
    return takes_texts(call) ? &jc_text_type : NULL;
}

static struct jc_value apply_case(const struct jc_expr *call, struct jc_expr_run *run,
                                  const struct jc_value *operands)
{
    bool lowers = jc_equal(call->function->name, "lower");
    jc_run_spend(call, run, strlen(operands[0].text));
    return jc_text(jc_recase(run->arena, operands[0].text, lowers));
}

static const struct jc_type *check_split(struct jc_parser *parser, struct jc_expr *call)
{
    (void)parser;
    return takes_texts(call) ? &jc_texts_type : NULL;
}

static bool has_character(const char *text, uint32_t wanted)
{
    while (*text) {
        if (jc_take_character(&text) == wanted)
            return true;
    }
    return false;
}

/* Unlike jc_split(), this takes separators that are not ASCII. */
static struct jc_value apply_split(const struct jc_expr *call, struct jc_expr_run *run,
                                   const struct jc_value *operands)
{
    jc_run_spend(call, run, strlen(operands[0].text));
    struct jc_strings pieces = {0};
    for (const char *c = operands[0].text; *c;) {
        const char *start = c;
        const char *end = c;
        while (*c && !has_character(operands[1].text, jc_take_character(&c)))
            end = c;
        if (end > start)
            jc_strings_add(run->arena, &pieces,
                           jc_copy_bytes(run->arena, start, (size_t)(end - start)));
    }
    return jc_texts(run->arena, pieces);
}

static const struct jc_type *check_join(struct jc_parser *parser, struct jc_expr *call)
{
    (void)parser;
    bool suits = jc_is_list_of(jc_operand_type(call, 0), JC_KIND_TEXT) &&
                 jc_operand_is(call, 1, JC_KIND_TEXT);
    return suits ? &jc_text_type : NULL;
}

static struct jc_value apply_join(const struct jc_expr *call, struct jc_expr_run *run,
                                  const struct jc_value *operands)
{
    struct jc_strings texts = {0};
    JC_EACH (item, operands[0].items, operands[0].count) {
        jc_run_spend(call, run, 1 + strlen(item->text) + strlen(operands[1].text));
        jc_strings_add(run->arena, &texts, item->text);
    }
    return jc_text(jc_join(run->arena, texts, operands[1].text));
}

static const struct jc_type *check_number(struct jc_parser *parser, struct jc_expr *call)
{
    (void)parser;
    return takes_texts(call) ? &jc_number_type : NULL;
}

static struct jc_value apply_number(const struct jc_expr *call, struct jc_expr_run *run,
                                    const struct jc_value *operands)
{
    int64_t number = 0;
    if (!jc_parse_number(operands[0].text, &number) || number > JC_LARGEST_EXACT)
        jc_run_fail(call, run,
                    jc_format(run->arena, "'%s' is not a whole number",
                              jc_excerpt(run->arena, operands[0].text)));
    return jc_whole(number);
}

static const struct jc_type *check_text(struct jc_parser *parser, struct jc_expr *call)
{
    (void)parser;
    return jc_operand_type(call, 0)->kind <= JC_KIND_TEXT ? &jc_text_type : NULL;
}

static struct jc_value apply_text(const struct jc_expr *call, struct jc_expr_run *run,
                                  const struct jc_value *operands)
{
    return jc_text(jc_value_text(run->arena, jc_operand_type(call, 0), operands[0], JC_AS_OPTION));
}

const struct jc_function jc_functions[] = {
    {"min", 2, 2, check_extreme, apply_extreme, NULL},
    {"max", 2, 2, check_extreme, apply_extreme, NULL},
    {"ceil", 1, 1, check_rounding, apply_rounding, NULL},
    {"floor", 1, 1, check_rounding, apply_rounding, NULL},
    {"any", 1, 1, check_quantifier, apply_quantifier, NULL},
    {"all", 1, 1, check_quantifier, apply_quantifier, NULL},
    {"sum", 1, 1, check_sum, apply_sum, NULL},
    {"len", 1, 1, check_len, apply_len, NULL},
    {"first", 1, 2, check_first, NULL, run_first},
    {"lower", 1, 1, check_case, apply_case, NULL},
    {"upper", 1, 1, check_case, apply_case, NULL},
    {"split", 2, 2, check_split, apply_split, NULL},
    {"join", 2, 2, check_join, apply_join, NULL},
    {"number", 1, 1, check_number, apply_number, NULL},
    {"text", 1, 1, check_text, apply_text, NULL},
    {0},
};

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The operators on conditions and amounts. Logic has three values: false and unknown is false. */
#include <math.h>

#include "lib/expr/tree.h"

static const struct jc_type *check_logic(struct jc_parser *parser, struct jc_expr *call)
{
    (void)parser;
    JC_EACH (operand, call->operands, call->count) {
        if ((*operand)->type->kind != JC_KIND_FLAG)
            return NULL;
    }
    return &jc_flag_type;
}

static const struct jc_type *common_type(const struct jc_expr *call)
{
    return jc_common_type(jc_operand_type(call, 0), jc_operand_type(call, call->count - 1));
}

static const struct jc_type *check_choice(struct jc_parser *parser, struct jc_expr *call)
{
    (void)parser;
    return jc_operand_type(call, 1)->kind == JC_KIND_FLAG ? common_type(call) : NULL;
}

static const struct jc_type *check_equality(struct jc_parser *parser, struct jc_expr *call)
{
    (void)parser;
    return common_type(call) ? &jc_flag_type : NULL;
}

static const struct jc_type *check_amounts(struct jc_parser *parser, struct jc_expr *call)
{
    (void)parser;
    return jc_is_numeric(jc_operand_type(call, 0)) ? common_type(call) : NULL;
}

static const struct jc_type *check_order(struct jc_parser *parser, struct jc_expr *call)
{
    return check_amounts(parser, call) ? &jc_flag_type : NULL;
}

static const struct jc_type *check_product(struct jc_parser *parser, struct jc_expr *call)
{
    (void)parser;
    const struct jc_type *left = jc_operand_type(call, 0);
    const struct jc_type *right = jc_operand_type(call, 1);
    if (!jc_is_numeric(left) || !jc_is_numeric(right))
        return NULL;
    if (right->kind == JC_KIND_NUMBER)
        return left;
    if (call->function->name[0] == '/')
        return left->kind == right->kind ? &jc_number_type : NULL;
    return left->kind == JC_KIND_NUMBER ? right : NULL;
}

/* `decisive` is the operand's value that settles the result: true for `or`, false for `and`. */
static struct jc_value connect(const struct jc_expr *call, struct jc_expr_run *run, bool decisive)
{
    struct jc_value left = jc_expr_run(call->operands[0], run);
    if (!left.unknown && jc_is_true(left) == decisive)
        return left;
    struct jc_value right = jc_expr_run(call->operands[1], run);
    return left.unknown && (right.unknown || jc_is_true(right) != decisive) ? left : right;
}

static struct jc_value run_or(const struct jc_expr *call, struct jc_expr_run *run)
{
    return connect(call, run, true);
}

const struct jc_expr *jc_expr_either(struct jc_arena *arena, const struct jc_expr *first,
                                     const struct jc_expr *second)
{
    struct jc_expr *either = JC_NEW(arena, struct jc_expr);
    *either = (struct jc_expr){run_or, &jc_flag_type, .start = second->start, .end = second->end};
    *JC_APPEND(arena, either->operands, either->count) = first;
    *JC_APPEND(arena, either->operands, either->count) = second;
    return either;
}

static struct jc_value run_and(const struct jc_expr *call, struct jc_expr_run *run)
{
    return connect(call, run, false);
}

static struct jc_value run_choice(const struct jc_expr *call, struct jc_expr_run *run)
{
    struct jc_value condition = jc_expr_run(call->operands[1], run);
    if (condition.unknown)
        return condition;
    return jc_expr_run(call->operands[jc_is_true(condition) ? 0 : 2], run);
}

static struct jc_value apply_not(const struct jc_expr *call, struct jc_expr_run *run,
                                 const struct jc_value *operands)
{
    (void)call, (void)run;
    return jc_flag(!jc_is_true(operands[0]));
}

static struct jc_value apply_equality(const struct jc_expr *call, struct jc_expr_run *run,
                                      const struct jc_value *operands)
{
    bool equal = jc_run_equal(call, run, jc_operand_type(call, 0), operands[0], operands[1]);
    return jc_flag(equal == (call->function->name[0] == '='));
}

static struct jc_value apply_order(const struct jc_expr *call, struct jc_expr_run *run,
                                   const struct jc_value *operands)
{
    (void)run;
    const char *name = call->function->name;
    if (operands[0].number == operands[1].number)
        return jc_flag(name[1] == '=');
    return jc_flag((operands[0].number < operands[1].number) == (name[0] == '<'));
}

static double calculate(char sign, double a, double b)
{
    switch (sign) {
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a == 0 || b == 0 ? 0 : a * b; /* nothing, an unlimited number of times */
    case '/':
        return a / b;
    default:
        return isinf(b) ? a : a - b * (double)-jc_round_up(jc_number(-a / b));
    }
}

struct jc_value jc_calculated(double number)
{
    if (!jc_is_exact(number))
        return jc_number(number);
    double whole = (double)(int64_t)(number + (number < 0 ? -0.5 : 0.5));
    bool is_hair = number != (double)(int64_t)number && fabs(number - whole) < fabs(whole) * 1e-13;
    return jc_number(is_hair ? whole : number);
}

static struct jc_value apply_arithmetic(const struct jc_expr *call, struct jc_expr_run *run,
                                        const struct jc_value *operands)
{
    char sign = call->function->name[0];
    double a = call->count == 2 ? operands[0].number : 0;
    double b = operands[call->count - 1].number;
    if ((sign == '/' || sign == '%') && b == 0)
        jc_run_fail(call, run, "division by zero");
    double result = calculate(sign, a, b);
    if (isnan(result))
        jc_run_fail(call, run, "an unlimited value gives no result");
    if (!jc_is_exact(result) && !isinf(a) && !isinf(b))
        jc_run_fail(call, run, "overflow");
    return jc_calculated(result);
}

const struct jc_function jc_scalar_operators[] = {
    {"if", 3, 3, check_choice, NULL, run_choice},
    {"or", 2, 2, check_logic, NULL, run_or},
    {"and", 2, 2, check_logic, NULL, run_and},
    {"not", 1, 1, check_logic, apply_not, NULL},
    {"==", 2, 2, check_equality, apply_equality, NULL},
    {"!=", 2, 2, check_equality, apply_equality, NULL},
    {"<", 2, 2, check_order, apply_order, NULL},
    {"<=", 2, 2, check_order, apply_order, NULL},
    {">", 2, 2, check_order, apply_order, NULL},
    {">=", 2, 2, check_order, apply_order, NULL},
    {"+", 2, 2, check_amounts, apply_arithmetic, NULL},
    {"-", 1, 2, check_amounts, apply_arithmetic, NULL},
    {"%", 2, 2, check_amounts, apply_arithmetic, NULL},
    {"*", 2, 2, check_product, apply_arithmetic, NULL},
    {"/", 2, 2, check_product, apply_arithmetic, NULL},
    {0},
};

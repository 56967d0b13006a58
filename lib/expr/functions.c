/* The functions that an expression can call. */
#include "lib/expr/tree.h"

static const struct jc_type *check_extreme(struct jc_parser *parser, struct jc_expr *call)
{
    (void)parser;
    const struct jc_type *type = jc_common_type(jc_operand_type(call, 0), jc_operand_type(call, 1));
    return type && jc_is_numeric(type) ? type : NULL;
}

static struct jc_value apply_extreme(const struct jc_expr *call, struct jc_run *run,
                                     const struct jc_value *operands)
{
    (void)run;
    bool wants_least = jc_equal(call->function->name, "min");
    return operands[(operands[1].number < operands[0].number) == wants_least];
}

const struct jc_function jc_functions[] = {
    {"min", 2, 2, check_extreme, apply_extreme, NULL},
    {"max", 2, 2, check_extreme, apply_extreme, NULL},
    {0},
};

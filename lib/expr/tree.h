/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The inside of a compiled expression, shared by the files of lib/expr alone. */
#ifndef JC_EXPR_TREE_H
#define JC_EXPR_TREE_H

#include "lib/expr/expr.h"

/* One evaluation. */
struct jc_expr_run {
    struct jc_arena *arena;
    void *context;
    size_t steps;
    struct jc_value locals[JC_EXPR_MAX_LOOPS];
    struct jc_expr_cache *cache;    /* may be NULL */
    struct jc_recording *recording; /* of the innermost node whose result may be kept */
};

struct jc_expr {
    /* NULL for a constant. */
    struct jc_value (*evaluate)(const struct jc_expr *expr, struct jc_expr_run *run);
    const struct jc_type *type;
    const struct jc_expr **operands;
    size_t count;
    struct jc_value constant;
    const struct jc_member *member;
    const struct jc_function *function;
    const void *prepared; /* by the function's `check` */
    size_t slot;          /* of a loop, or of a use of its name */
    unsigned outer_loops; /* a bit for the slot of each loop around it whose name it uses */
    bool may_be_costly;   /* it takes a list, a table or a pattern */

    const char *start; /* its text */
    const char *end;
    int height;
};

/* cache.c: evaluates a node, unless the run's cache has its result. */
struct jc_value jc_run_cached(const struct jc_expr *expr, struct jc_expr_run *run);
/* Gets a member's value. Nothing else may look at the run's context. */
struct jc_value jc_run_read(struct jc_expr_run *run, const void *record,
                            const struct jc_member *member);

static inline struct jc_value jc_expr_run(const struct jc_expr *expr, struct jc_expr_run *run)
{
    if (!expr->evaluate)
        return expr->constant;
    if (expr->may_be_costly && !expr->outer_loops && run->cache)
        return jc_run_cached(expr, run);
    return expr->evaluate(expr, run);
}

/* Ends the evaluation, quoting the expression. */
_Noreturn void jc_run_fail(const struct jc_expr *expr, struct jc_expr_run *run, const char *cause);

/* Counts work towards JC_EXPR_MAX_STEPS. */
void jc_run_spend(const struct jc_expr *expr, struct jc_expr_run *run, size_t steps);

/* Counts the work of comparing. */
bool jc_run_equal(const struct jc_expr *expr, struct jc_expr_run *run, const struct jc_type *type,
                  struct jc_value a, struct jc_value b);

enum jc_token_kind {
    JC_TOKEN_END,
    JC_TOKEN_WORD,
    JC_TOKEN_SYMBOL,
    JC_TOKEN_LITERAL
};

struct jc_token {
    enum jc_token_kind kind;
    const char *start;
    const char *end;
    const char *text;           /* a copy of it */
    const struct jc_type *type; /* of a literal */
    struct jc_value value;
};

struct jc_parser {
    struct jc_arena *arena;
    struct jc_expr_source source;
    struct jc_token token; /* the next one to take */
    const char *taken_end; /* where the one before it ended */
    int depth;
    struct jc_member locals[JC_EXPR_MAX_LOOPS]; /* the names of the loops that are open */
    size_t local_count;
};

/* Starts reading at `start`, which is inside source.text. */
void jc_parser_begin(struct jc_parser *parser, struct jc_arena *arena, struct jc_expr_source source,
                     const char *start);
void jc_parser_advance(struct jc_parser *parser);
_Noreturn void jc_parser_fail(const struct jc_parser *parser, const char *where, const char *format,
                              ...) JC_PRINTF(3, 4);
struct jc_position jc_parser_position(const struct jc_parser *parser, const char *where);

/* Takes the next token if it is `text`. jc_parser_expect() fails if it is not. */
bool jc_parser_take(struct jc_parser *parser, const char *text);
void jc_parser_expect(struct jc_parser *parser, const char *text);
_Noreturn void jc_parser_fail_expected(struct jc_parser *parser, const char *what);

/* nodes.c: each makes a node that ends at the last token taken, and checks its types. */
struct jc_expr *jc_node_new(struct jc_parser *parser, const char *start);
void jc_node_add(struct jc_parser *parser, struct jc_expr *node, const struct jc_expr *operand);
/* `where` is the operator's place. `right` may be NULL. */
const struct jc_expr *jc_node_operator(struct jc_parser *parser, const char *name,
                                       const char *where, const struct jc_expr *left,
                                       const struct jc_expr *right);
/* `base` is NULL for a name on its own. */
const struct jc_expr *jc_node_member(struct jc_parser *parser, const struct jc_expr *base,
                                     const struct jc_token *name);
void jc_check_depth(struct jc_parser *parser, int depth);

/* Reads one expression, and leaves the token after it untaken. */
const struct jc_expr *jc_parse_expression(struct jc_parser *parser);

enum {
    JC_MOST_OPERANDS = 3
};

/* A function or an operator. Those that are `lazy` evaluate their own operands; for the others the
 * result is unknown if any operand is. */
struct jc_function {
    const char *name;
    size_t least_operands;
    size_t most_operands;
    /* The result's type, or NULL if the operands do not suit. */
    const struct jc_type *(*check)(struct jc_parser *parser, struct jc_expr *call);
    struct jc_value (*apply)(const struct jc_expr *call, struct jc_expr_run *run,
                             const struct jc_value *operands);
    struct jc_value (*lazy)(const struct jc_expr *call, struct jc_expr_run *run);
};

/* Each table ends with a row that has no name. A name may have several rows, in one table or more:
 * the first whose `check` suits is used. */
extern const struct jc_function jc_scalar_operators[], jc_collection_operators[],
    jc_pattern_operators[];
extern const struct jc_function jc_functions[], jc_pattern_functions[];

/* The node of a call to the function that `name` names. */
const struct jc_expr *jc_node_function(struct jc_parser *parser, struct jc_expr *call,
                                       const struct jc_token *name);
/* The same for an operator whose operands have been added. */
const struct jc_expr *jc_node_operation(struct jc_parser *parser, struct jc_expr *call,
                                        const char *name, const char *where);

/* The evaluators of nodes that are not constants or lazy calls. */
struct jc_value jc_run_call(const struct jc_expr *expr, struct jc_expr_run *run);
struct jc_value jc_run_member(const struct jc_expr *expr, struct jc_expr_run *run);
struct jc_value jc_run_local(const struct jc_expr *expr, struct jc_expr_run *run);
/* Its operands are the list, the value to keep, and any condition. */
struct jc_value jc_run_loop(const struct jc_expr *expr, struct jc_expr_run *run);
struct jc_value jc_run_list(const struct jc_expr *expr, struct jc_expr_run *run);

static inline bool jc_is_exact(double number)
{
    return number <= (double)JC_LARGEST_EXACT && number >= -(double)JC_LARGEST_EXACT;
}

/* The result of arithmetic. 0.57 * 100 is a hair under 57 in binary, and must be 57. */
struct jc_value jc_calculated(double number);

static inline const struct jc_type *jc_operand_type(const struct jc_expr *call, size_t index)
{
    return call->operands[index]->type;
}

static inline bool jc_operand_is(const struct jc_expr *call, size_t index, enum jc_kind kind)
{
    return jc_operand_type(call, index)->kind == kind;
}

/* A list of that kind of item, or the empty list. */
static inline bool jc_is_list_of(const struct jc_type *type, enum jc_kind kind)
{
    return type->kind == JC_KIND_LIST && (!type->item || type->item->kind == kind);
}

#endif

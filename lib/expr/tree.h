/* The inside of a compiled expression, shared by the files of lib/expr alone. */
#ifndef JC_EXPR_TREE_H
#define JC_EXPR_TREE_H

#include "lib/expr/expr.h"

/* One evaluation. */
struct jc_run {
    struct jc_arena *arena;
    void *context;
};

struct jc_expr {
    /* NULL for a constant. */
    struct jc_value (*evaluate)(const struct jc_expr *expr, struct jc_run *run);
    const struct jc_type *type;
    const struct jc_expr **operands;
    size_t count;
    struct jc_value constant;
    const struct jc_member *member;
    const struct jc_function *function;

    const char *start; /* its text */
    const char *end;
    int height;
};

static inline struct jc_value jc_run(const struct jc_expr *expr, struct jc_run *run)
{
    return expr->evaluate ? expr->evaluate(expr, run) : expr->constant;
}

/* Ends the evaluation, quoting the expression. */
_Noreturn void jc_run_fail(const struct jc_expr *expr, struct jc_run *run, const char *cause);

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
};

/* Starts reading at `start`, which is inside source.text. */
void jc_parser_begin(struct jc_parser *parser, struct jc_arena *arena, struct jc_expr_source source,
                     const char *start);
void jc_parser_advance(struct jc_parser *parser);
_Noreturn void jc_parser_fail(const struct jc_parser *parser, const char *where, const char *format,
                              ...) JC_PRINTF(3, 4);
struct jc_position jc_parser_position(const struct jc_parser *parser, const char *where);

/* Reads one expression, and leaves the token after it untaken. */
const struct jc_expr *jc_parse_expression(struct jc_parser *parser);

/* A function or an operator. Those that are `lazy` evaluate their own operands; for the others the
 * result is unknown if any operand is. */
enum {
    JC_MOST_OPERANDS = 3
};

struct jc_function {
    const char *name;
    size_t least_operands;
    size_t most_operands;
    /* The result's type, or NULL if the operands do not suit. */
    const struct jc_type *(*check)(struct jc_parser *parser, struct jc_expr *call);
    struct jc_value (*apply)(const struct jc_expr *call, struct jc_run *run,
                             const struct jc_value *operands);
    struct jc_value (*lazy)(const struct jc_expr *call, struct jc_run *run);
};

/* Each ends with a row that has no name. */
extern const struct jc_function jc_operators[];
extern const struct jc_function jc_functions[];

/* The evaluators of nodes that are not constants or lazy calls. */
struct jc_value jc_run_call(const struct jc_expr *expr, struct jc_run *run);
struct jc_value jc_run_member(const struct jc_expr *expr, struct jc_run *run);
struct jc_value jc_run_list(const struct jc_expr *expr, struct jc_run *run);

static inline const struct jc_type *jc_operand_type(const struct jc_expr *call, size_t index)
{
    return call->operands[index]->type;
}

#endif

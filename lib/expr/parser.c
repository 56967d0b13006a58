/* Builds an expression's tree by precedence, checking each node's types as it is made. */
#include <math.h>
#include <string.h>

#include "lib/base/nearest.h"
#include "lib/expr/tree.h"

enum level {
    OR,
    AND,
    NOT,
    COMPARE,
    SUM,
    PRODUCT,
    SIGN
};

static const struct {
    const char *token;
    enum level level;
} infix_operators[] = {
    {"or", OR},      {"and", AND},   {"==", COMPARE}, {"!=", COMPARE}, {"<", COMPARE},
    {"<=", COMPARE}, {">", COMPARE}, {">=", COMPARE}, {"in", COMPARE}, {"not", COMPARE},
    {"+", SUM},      {"-", SUM},     {"*", PRODUCT},  {"/", PRODUCT},  {"%", PRODUCT},
};

static const struct jc_member keywords[] = {
    {.name = "true", .type = &jc_flag_type, .constant.number = 1},
    {.name = "false", .type = &jc_flag_type, .constant.number = 0},
    {.name = "unlimited", .type = &jc_unlimited_type, .constant.number = (double)INFINITY},
};

static bool take(struct jc_parser *parser, const char *text)
{
    if (!jc_equal(parser->token.text, text))
        return false;
    jc_parser_advance(parser);
    return true;
}

static _Noreturn void fail_expected(struct jc_parser *parser, const char *what)
{
    const struct jc_token *token = &parser->token;
    if (token->kind == JC_TOKEN_END)
        jc_parser_fail(parser, token->start, "the expression ends where %s is expected", what);
    jc_parser_fail(parser, token->start, "expected %s, not '%s'", what,
                   jc_excerpt(parser->arena, token->text));
}

static void expect(struct jc_parser *parser, const char *text)
{
    if (!take(parser, text))
        fail_expected(parser, jc_format(parser->arena, "'%s'", text));
}

static struct jc_expr *new_node(struct jc_parser *parser, const char *start)
{
    struct jc_expr *node = JC_NEW(parser->arena, struct jc_expr);
    node->start = start;
    node->end = parser->taken_end;
    return node;
}

static void check_depth(struct jc_parser *parser, int depth)
{
    if (depth > JC_EXPR_MAX_DEPTH)
        jc_parser_fail(parser, parser->token.start, "the expression is nested more than %d deep",
                       JC_EXPR_MAX_DEPTH);
}

static void add_operand(struct jc_parser *parser, struct jc_expr *node,
                        const struct jc_expr *operand)
{
    *JC_APPEND(parser->arena, node->operands, node->count) = operand;
    node->end = parser->taken_end;
    if (operand->height >= node->height)
        node->height = operand->height + 1;
    check_depth(parser, node->height);
}

static const struct jc_function *find_function(const struct jc_function *table, const char *name)
{
    while (table->name && strcmp(table->name, name) != 0)
        table++;
    return table->name ? table : NULL;
}

static _Noreturn void fail_operands(struct jc_parser *parser, const struct jc_expr *call,
                                    const char *where)
{
    struct jc_strings types = {0};
    unsigned kinds = 0;
    JC_EACH (operand, call->operands, call->count) {
        jc_strings_add(parser->arena, &types, jc_type_name(parser->arena, (*operand)->type));
        kinds |= 1U << (*operand)->type->kind;
    }
    const char *advice = "";
    if (kinds == (1U << JC_KIND_NUMBER | 1U << JC_KIND_TIME))
        advice = "; a time has a unit, such as 90min or 72h";
    if (kinds == (1U << JC_KIND_NUMBER | 1U << JC_KIND_SIZE))
        advice = "; a size has a unit, such as 512M or 4G";
    jc_parser_fail(parser, where, "'%s' cannot take %s%s", call->function->name,
                   types.count ? jc_join_words(parser->arena, types, "and") : "nothing", advice);
}

static const struct jc_expr *finish_call(struct jc_parser *parser, struct jc_expr *call,
                                         const struct jc_function *function, const char *where)
{
    call->function = function;
    call->evaluate = function->lazy ? function->lazy : jc_run_call;
    call->end = parser->taken_end;
    if (call->count >= function->least_operands && call->count <= function->most_operands)
        call->type = function->check(parser, call);
    if (!call->type)
        fail_operands(parser, call, where);
    return call;
}

/* `where` is the operator's place. `right` may be NULL. */
static const struct jc_expr *operate(struct jc_parser *parser, const char *name, const char *where,
                                     const struct jc_expr *left, const struct jc_expr *right)
{
    struct jc_expr *call = new_node(parser, where < left->start ? where : left->start);
    add_operand(parser, call, left);
    if (right)
        add_operand(parser, call, right);
    return finish_call(parser, call, find_function(jc_operators, name), where);
}

/* Reads operands with commas between them, up to `close`. */
static void parse_operands(struct jc_parser *parser, struct jc_expr *node, const char *close)
{
    while (!take(parser, close)) {
        add_operand(parser, node, jc_parse_expression(parser));
        if (!take(parser, ",") && !jc_equal(parser->token.text, close))
            fail_expected(parser, jc_format(parser->arena, "',' or '%s'", close));
    }
    node->end = parser->taken_end;
}

static const struct jc_expr *parse_list(struct jc_parser *parser, const char *start)
{
    struct jc_expr *list = new_node(parser, start);
    parse_operands(parser, list, "]");
    const struct jc_type *type = NULL;
    bool constant = true;
    JC_EACH (item, list->operands, list->count) {
        const struct jc_type *common = type ? jc_common_type(type, (*item)->type) : (*item)->type;
        if (!common)
            jc_parser_fail(parser, (*item)->start, "a list cannot mix %s and %s",
                           jc_type_name(parser->arena, type),
                           jc_type_name(parser->arena, (*item)->type));
        type = common;
        constant = constant && !(*item)->evaluate;
    }
    list->type = jc_list_type(parser->arena, type);
    if (constant)
        list->constant = jc_run_list(list, &(struct jc_run){.arena = parser->arena});
    else
        list->evaluate = jc_run_list;
    return list;
}

static const struct jc_expr *parse_call(struct jc_parser *parser, const struct jc_token *name)
{
    const struct jc_function *function = find_function(jc_functions, name->text);
    if (!function) {
        struct jc_strings names = {0};
        for (function = jc_functions; function->name; function++)
            jc_strings_add(parser->arena, &names, function->name);
        jc_fail_unknown(parser->arena, jc_parser_position(parser, name->start), "function",
                        name->text, names);
    }
    struct jc_expr *call = new_node(parser, name->start);
    parse_operands(parser, call, ")");
    return finish_call(parser, call, function, name->start);
}

static _Noreturn void fail_member(struct jc_parser *parser, const struct jc_type *record,
                                  const struct jc_token *name)
{
    struct jc_position at = jc_parser_position(parser, name->start);
    struct jc_strings names = {0};
    JC_EACH (member, record->members, record->member_count)
        jc_strings_add(parser->arena, &names, member->name);
    if (record != parser->source.scope || jc_nearest(name->text, names))
        jc_fail_unknown(parser->arena, at, record == parser->source.scope ? "name" : "field",
                        name->text, names);
    JC_EACH (member, record->members, record->member_count) {
        if (jc_find_member(member->type, name->text))
            jc_fail(parser->arena, at, "unknown name '%s'; did you mean %s.%s, or the text \"%s\"?",
                    name->text, member->name, name->text, name->text);
    }
    jc_fail(parser->arena, at, "unknown name '%s'; a text goes in quotes",
            jc_excerpt(parser->arena, name->text));
}

/* `base` is NULL for a name in the scope. */
static const struct jc_expr *select_member(struct jc_parser *parser, const struct jc_expr *base,
                                           const struct jc_token *name)
{
    const struct jc_type *record = base ? base->type : parser->source.scope;
    const struct jc_member *member = jc_find_member(record, name->text);
    if (!member && !base)
        member = jc_find_member(
            &(struct jc_type){.members = keywords, .member_count = JC_COUNT(keywords)}, name->text);
    if (!member)
        fail_member(parser, record, name);
    parser->source.reads->fields |= member->reads.fields;
    parser->source.reads->needs |= member->reads.needs;

    struct jc_expr *node = new_node(parser, base ? base->start : name->start);
    if (base)
        add_operand(parser, node, base);
    node->type = member->type;
    node->member = member;
    node->constant = member->constant;
    node->evaluate = member->get ? jc_run_member : NULL;
    return node;
}

static const struct jc_expr *parse_primary(struct jc_parser *parser)
{
    struct jc_token token = parser->token;
    if (take(parser, "["))
        return parse_list(parser, token.start);
    if (take(parser, "(")) {
        struct jc_expr *group = JC_NEW(parser->arena, struct jc_expr);
        *group = *jc_parse_expression(parser);
        expect(parser, ")");
        group->start = token.start;
        group->end = parser->taken_end;
        return group;
    }
    if (token.kind != JC_TOKEN_LITERAL && token.kind != JC_TOKEN_WORD)
        fail_expected(parser, "a value");
    jc_parser_advance(parser);
    if (token.kind == JC_TOKEN_WORD)
        return take(parser, "(") ? parse_call(parser, &token) : select_member(parser, NULL, &token);
    struct jc_expr *literal = new_node(parser, token.start);
    literal->type = token.type;
    literal->constant = token.value;
    return literal;
}

static const struct jc_expr *parse_postfix(struct jc_parser *parser)
{
    const struct jc_expr *value = parse_primary(parser);
    while (take(parser, ".")) {
        struct jc_token name = parser->token;
        if (value->type->kind != JC_KIND_RECORD)
            jc_parser_fail(parser, name.start, "%s has no fields",
                           jc_type_name(parser->arena, value->type));
        if (name.kind != JC_TOKEN_WORD)
            fail_expected(parser, "a field's name");
        jc_parser_advance(parser);
        value = select_member(parser, value, &name);
    }
    return value;
}

static bool at_infix(const struct jc_parser *parser, enum level least, enum level *level)
{
    JC_EACH (row, infix_operators, JC_COUNT(infix_operators)) {
        *level = row->level;
        if (row->level >= least && jc_equal(parser->token.text, row->token))
            return true;
    }
    return false;
}

static const struct jc_expr *parse_level(struct jc_parser *parser, enum level least);

static const struct jc_expr *parse_prefix(struct jc_parser *parser)
{
    const char *where = parser->token.start;
    if (take(parser, "not"))
        return operate(parser, "not", where, parse_level(parser, NOT), NULL);
    if (take(parser, "-"))
        return operate(parser, "-", where, parse_level(parser, SIGN), NULL);
    return parse_postfix(parser);
}

/* `a not in b` is `not (a in b)`. */
static const struct jc_expr *parse_infix(struct jc_parser *parser, const struct jc_expr *left,
                                         enum level level)
{
    bool negated = take(parser, "not");
    struct jc_token token = parser->token;
    if (negated && (token.kind != JC_TOKEN_WORD || !at_infix(parser, COMPARE, &level) ||
                    jc_equal(token.text, "not")))
        fail_expected(parser, "'in'");
    jc_parser_advance(parser);
    left = operate(parser, token.text, token.start, left, parse_level(parser, level + 1));
    if (level == COMPARE && at_infix(parser, COMPARE, &level))
        jc_parser_fail(parser, parser->token.start, "join two comparisons with 'and'");
    return negated ? operate(parser, "not", token.start, left, NULL) : left;
}

static const struct jc_expr *parse_level(struct jc_parser *parser, enum level least)
{
    check_depth(parser, ++parser->depth);
    const struct jc_expr *left = parse_prefix(parser);
    enum level level = OR;
    while (at_infix(parser, least, &level))
        left = parse_infix(parser, left, level);
    parser->depth--;
    return left;
}

const struct jc_expr *jc_parse_expression(struct jc_parser *parser)
{
    const struct jc_expr *value = parse_level(parser, OR);
    const char *where = parser->token.start;
    if (!take(parser, "if"))
        return value;
    check_depth(parser, ++parser->depth);
    struct jc_expr *choice = new_node(parser, value->start);
    add_operand(parser, choice, value);
    add_operand(parser, choice, parse_level(parser, OR));
    expect(parser, "else");
    add_operand(parser, choice, jc_parse_expression(parser));
    parser->depth--;
    return finish_call(parser, choice, find_function(jc_operators, "if"), where);
}

const struct jc_expr *jc_expr_compile(struct jc_arena *arena, struct jc_expr_source source,
                                      const struct jc_type *type)
{
    if (strlen(source.text) > JC_EXPR_MAX_LENGTH)
        jc_fail(arena, source.at, "the expression is over %d bytes long", JC_EXPR_MAX_LENGTH);
    struct jc_parser parser;
    jc_parser_begin(&parser, arena, source, source.text);
    const struct jc_expr *expr = jc_parse_expression(&parser);
    if (parser.token.kind != JC_TOKEN_END)
        fail_expected(&parser, "an operator");
    if (!jc_common_type(type, expr->type))
        jc_parser_fail(&parser, expr->start, "this is %s, where %s is expected",
                       jc_type_name(arena, expr->type), jc_type_name(arena, type));
    return expr;
}

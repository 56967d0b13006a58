/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Builds an expression's tree by precedence. */
#include <string.h>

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
    {"or", OR},        {"and", AND},         {"==", COMPARE}, {"!=", COMPARE}, {"<", COMPARE},
    {"<=", COMPARE},   {">", COMPARE},       {">=", COMPARE}, {"in", COMPARE}, {"not", COMPARE},
    {"like", COMPARE}, {"matches", COMPARE}, {"+", SUM},      {"-", SUM},      {"*", PRODUCT},
    {"/", PRODUCT},    {"%", PRODUCT},
};

static const struct jc_expr *parse_level(struct jc_parser *parser, enum level least);

static bool is_word_character(char c)
{
    return jc_is_letter(c) || jc_is_digit(c) || c == '_' || c == '.';
}

/* The `for` that makes a loop of the item that starts here, or NULL. */
static const char *find_loop(const struct jc_parser *parser)
{
    int depth = 0;
    for (const char *c = parser->token.start; c && *c && depth >= 0; c = c ? c + 1 : NULL) {
        if (*c == '"' || *c == '\'')
            c = strchr(c + 1, *c);
        else if (depth == 0 && (*c == ',' || *c == '}'))
            break;
        else if (depth == 0 && jc_starts_with(c, "for") && !is_word_character(c[-1]) &&
                 !is_word_character(c[3]))
            return c;
        else
            depth += (*c == '(' || *c == '[') - (*c == ')' || *c == ']');
    }
    return NULL;
}

/* Reads `for NAME in LIST`, and opens the name. */
static void open_loop(struct jc_parser *parser, struct jc_expr *loop)
{
    jc_parser_expect(parser, "for");
    struct jc_token name = parser->token;
    if (name.kind != JC_TOKEN_WORD)
        jc_parser_fail_expected(parser, "a name");
    jc_parser_advance(parser);
    jc_parser_expect(parser, "in");
    const struct jc_expr *list = parse_level(parser, OR);
    const struct jc_type *item = list->type->item ? list->type->item : &jc_text_type;
    if (list->type->kind != JC_KIND_LIST && list->type->kind != JC_KIND_TABLE)
        jc_parser_fail(parser, list->start, "'for' takes a list or a table, not %s",
                       jc_type_name(parser->arena, list->type));
    if (parser->local_count == JC_EXPR_MAX_LOOPS)
        jc_parser_fail(parser, name.start, "loops are nested more than %d deep", JC_EXPR_MAX_LOOPS);
    jc_node_add(parser, loop, list);
    loop->slot = parser->local_count++;
    parser->locals[loop->slot] = (struct jc_member){
        .name = name.text, .type = list->type->kind == JC_KIND_TABLE ? &jc_text_type : item};
}

/* The value comes first in the text, but its name is not known until `for` has been read. */
static struct jc_expr *parse_loop(struct jc_parser *parser, const char *word)
{
    struct jc_token first = parser->token;
    struct jc_expr *loop = jc_node_new(parser, first.start);
    parser->token.end = word;
    jc_parser_advance(parser);
    open_loop(parser, loop);
    const struct jc_expr *condition = jc_parser_take(parser, "if") ? parse_level(parser, OR) : NULL;
    if (condition && condition->type->kind != JC_KIND_FLAG)
        jc_parser_fail(parser, condition->start, "'if' takes a condition, not %s",
                       jc_type_name(parser->arena, condition->type));
    struct jc_token after = parser->token;
    const char *end = parser->taken_end;

    parser->token = first;
    const struct jc_expr *value = jc_parse_expression(parser);
    jc_parser_expect(parser, "for");
    parser->token = after;
    parser->taken_end = end;
    parser->local_count--;
    jc_node_add(parser, loop, value);
    if (condition)
        jc_node_add(parser, loop, condition);
    loop->type = jc_list_type(parser->arena, value->type);
    loop->outer_loops &= ~(1U << loop->slot);
    loop->evaluate = jc_run_loop;
    return loop;
}

/* Reads operands with commas between them, up to `close`. */
static void parse_operands(struct jc_parser *parser, struct jc_expr *node, const char *close)
{
    while (!jc_parser_take(parser, close)) {
        const char *loop = node->count ? NULL : find_loop(parser);
        jc_node_add(parser, node, loop ? parse_loop(parser, loop) : jc_parse_expression(parser));
        if (!jc_parser_take(parser, ",") && !jc_equal(parser->token.text, close))
            jc_parser_fail_expected(parser, jc_format(parser->arena, "',' or '%s'", close));
    }
    node->end = parser->taken_end;
}

static const struct jc_expr *parse_list(struct jc_parser *parser, const char *start)
{
    const char *word = find_loop(parser);
    if (word) {
        struct jc_expr *loop = parse_loop(parser, word);
        jc_parser_expect(parser, "]");
        loop->start = start;
        loop->end = parser->taken_end;
        return loop;
    }
    struct jc_expr *list = jc_node_new(parser, start);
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
        list->constant = jc_run_list(list, &(struct jc_expr_run){.arena = parser->arena});
    else
        list->evaluate = jc_run_list;
    if (constant && jc_is_list_of(list->type, JC_KIND_TEXT))
        list->constant = jc_with_index(parser->arena, list->constant);
    return list;
}

static const struct jc_expr *parse_call(struct jc_parser *parser, const struct jc_token *name)
{
    struct jc_expr *call = jc_node_new(parser, name->start);
    parse_operands(parser, call, ")");
    return jc_node_function(parser, call, name);
}

static const struct jc_expr *parse_primary(struct jc_parser *parser)
{
    struct jc_token token = parser->token;
    if (jc_parser_take(parser, "["))
        return parse_list(parser, token.start);
    if (jc_parser_take(parser, "(")) {
        struct jc_expr *group = JC_NEW(parser->arena, struct jc_expr);
        *group = *jc_parse_expression(parser);
        jc_parser_expect(parser, ")");
        group->start = token.start;
        group->end = parser->taken_end;
        return group;
    }
    if (token.kind != JC_TOKEN_LITERAL && token.kind != JC_TOKEN_WORD)
        jc_parser_fail_expected(parser, "a value");
    jc_parser_advance(parser);
    if (token.kind == JC_TOKEN_WORD)
        return jc_parser_take(parser, "(") ? parse_call(parser, &token)
                                           : jc_node_member(parser, NULL, &token);
    struct jc_expr *literal = jc_node_new(parser, token.start);
    literal->type = token.type;
    literal->constant = token.value;
    return literal;
}

static const struct jc_expr *parse_field(struct jc_parser *parser, const struct jc_expr *record)
{
    struct jc_token name = parser->token;
    const struct jc_type *type = record->type->record ? record->type->record : record->type;
    if (type->kind == JC_KIND_TABLE)
        jc_parser_fail(
            parser, name.start,
            "this is a table, not a record; write [\"%s\"], or give all rows the same keys",
            jc_excerpt(parser->arena, name.text));
    if (type->kind != JC_KIND_RECORD)
        jc_parser_fail(parser, name.start, "%s has no fields",
                       jc_type_name(parser->arena, record->type));
    if (name.kind != JC_TOKEN_WORD)
        jc_parser_fail_expected(parser, "a field's name");
    jc_parser_advance(parser);
    return jc_node_member(parser, record, &name);
}

static const struct jc_expr *parse_postfix(struct jc_parser *parser)
{
    const struct jc_expr *value = parse_primary(parser);
    for (;;) {
        const char *where = parser->token.start;
        if (jc_parser_take(parser, ".")) {
            value = parse_field(parser, value);
        } else if (jc_parser_take(parser, "[")) {
            const struct jc_expr *key = jc_parse_expression(parser);
            jc_parser_expect(parser, "]");
            value = jc_node_operator(parser, "[]", where, value, key);
        } else {
            return value;
        }
    }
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

static const struct jc_expr *parse_prefix(struct jc_parser *parser)
{
    const char *where = parser->token.start;
    if (jc_parser_take(parser, "not"))
        return jc_node_operator(parser, "not", where, parse_level(parser, NOT), NULL);
    if (jc_parser_take(parser, "-"))
        return jc_node_operator(parser, "-", where, parse_level(parser, SIGN), NULL);
    return parse_postfix(parser);
}

/* `a not in b` is `not (a in b)`. */
static const struct jc_expr *parse_infix(struct jc_parser *parser, const struct jc_expr *left,
                                         enum level level)
{
    bool negated = jc_parser_take(parser, "not");
    struct jc_token token = parser->token;
    if (negated && (token.kind != JC_TOKEN_WORD || !at_infix(parser, COMPARE, &level) ||
                    jc_equal(token.text, "not")))
        jc_parser_fail_expected(parser, "'in', 'like' or 'matches'");
    jc_parser_advance(parser);
    left = jc_node_operator(parser, token.text, token.start, left, parse_level(parser, level + 1));
    if (level == COMPARE && at_infix(parser, COMPARE, &level))
        jc_parser_fail(parser, parser->token.start, "join two comparisons with 'and'");
    return negated ? jc_node_operator(parser, "not", token.start, left, NULL) : left;
}

static const struct jc_expr *parse_level(struct jc_parser *parser, enum level least)
{
    jc_check_depth(parser, ++parser->depth);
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
    if (!jc_parser_take(parser, "if"))
        return value;
    jc_check_depth(parser, ++parser->depth);
    struct jc_expr *choice = jc_node_new(parser, value->start);
    jc_node_add(parser, choice, value);
    jc_node_add(parser, choice, parse_level(parser, OR));
    jc_parser_expect(parser, "else");
    jc_node_add(parser, choice, jc_parse_expression(parser));
    parser->depth--;
    return jc_node_operation(parser, choice, "if", where);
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
        jc_parser_fail_expected(&parser, "an operator");
    if (type && !jc_common_type(type, expr->type))
        jc_parser_fail(&parser, expr->start, "this is %s, where %s is expected",
                       jc_type_name(arena, expr->type), jc_type_name(arena, type));
    return expr;
}

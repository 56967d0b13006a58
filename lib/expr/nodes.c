/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes the nodes of an expression's tree, checking each one's names and types. */
#include <math.h>
#include <string.h>

#include "lib/base/nearest.h"
#include "lib/expr/tree.h"

static const struct jc_member literals[] = {
    {.name = "true", .type = &jc_flag_type, .constant.number = 1},
    {.name = "false", .type = &jc_flag_type, .constant.number = 0},
    {.name = "unlimited", .type = &jc_unlimited_type, .constant.number = (double)INFINITY},
};

static const struct jc_type literal_scope = {JC_KIND_RECORD, .members = literals,
                                             .member_count = JC_COUNT(literals)};

static const struct jc_function *const operator_tables[] = {
    jc_scalar_operators, jc_collection_operators, jc_pattern_operators, NULL};
static const struct jc_function *const function_tables[] = {jc_functions, jc_pattern_functions,
                                                            NULL};

struct jc_expr *jc_node_new(struct jc_parser *parser, const char *start)
{
    struct jc_expr *node = JC_NEW(parser->arena, struct jc_expr);
    node->start = start;
    node->end = parser->taken_end;
    return node;
}

void jc_check_depth(struct jc_parser *parser, int depth)
{
    if (depth > JC_EXPR_MAX_DEPTH)
        jc_parser_fail(parser, parser->token.start, "the expression is nested more than %d deep",
                       JC_EXPR_MAX_DEPTH);
}

void jc_node_add(struct jc_parser *parser, struct jc_expr *node, const struct jc_expr *operand)
{
    *JC_APPEND(parser->arena, node->operands, node->count) = operand;
    node->end = parser->taken_end;
    node->outer_loops |= operand->outer_loops;
    node->may_be_costly |=
        operand->type->kind == JC_KIND_LIST || operand->type->kind == JC_KIND_TABLE;
    if (operand->height >= node->height)
        node->height = operand->height + 1;
    jc_check_depth(parser, node->height);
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

void jc_mention(struct jc_arena *arena, struct jc_mentions *mentions, struct jc_mention mention)
{
    *JC_APPEND(arena, mentions->items, mentions->count) = mention;
}

bool jc_is_keyword(const char *word)
{
    static const char *words[] = {"and", "or", "not", "in", "like", "matches", "if", "else", "for"};
    return jc_strings_contain((struct jc_strings){words, JC_COUNT(words)}, word) ||
           jc_find_member(&literal_scope, word);
}

/* Notes the texts of `other`, if it is a constant that is compared with a field such as a
 * partition. */
static void note_mentions(struct jc_parser *parser, const struct jc_expr *field,
                          const struct jc_expr *other, bool are_globs)
{
    if (!parser->source.mentions || !field->member || !field->member->names || other->evaluate)
        return;
    struct jc_value texts = jc_list(&other->constant, other->type->kind == JC_KIND_TEXT);
    if (jc_is_list_of(other->type, JC_KIND_TEXT))
        texts = other->constant;
    if (other->type->kind == JC_KIND_TABLE)
        texts = jc_list(other->constant.table->keys, other->constant.table->values.count);
    if (texts.count)
        jc_mention(parser->arena, parser->source.mentions,
                   (struct jc_mention){field->member->names, texts,
                                       jc_parser_position(parser, other->start), are_globs});
}

/* Takes the first row of that name which suits the operands. False if there is no such name. */
static bool resolve(struct jc_parser *parser, struct jc_expr *call,
                    const struct jc_function *const *tables, const char *name, const char *where)
{
    call->end = parser->taken_end;
    for (; *tables; tables++) {
        for (const struct jc_function *row = *tables; row->name && !call->type; row++) {
            if (strcmp(row->name, name) != 0)
                continue;
            call->function = row;
            call->evaluate = row->lazy ? row->lazy : jc_run_call;
            if (call->count >= row->least_operands && call->count <= row->most_operands)
                call->type = row->check(parser, call);
        }
    }
    if (call->function && !call->type)
        fail_operands(parser, call, where);
    call->may_be_costly |= call->prepared != NULL;
    return call->function != NULL;
}

const struct jc_expr *jc_node_operation(struct jc_parser *parser, struct jc_expr *call,
                                        const char *name, const char *where)
{
    static const char *exact[] = {"==", "!=", "in", "[]"};
    resolve(parser, call, operator_tables, name, where);
    if (jc_strings_contain((struct jc_strings){exact, JC_COUNT(exact)}, name)) {
        note_mentions(parser, call->operands[0], call->operands[1], false);
        note_mentions(parser, call->operands[1], call->operands[0], false);
    } else if (jc_equal(name, "like")) {
        note_mentions(parser, call->operands[0], call->operands[1], true);
    }
    return call;
}

const struct jc_expr *jc_node_operator(struct jc_parser *parser, const char *name,
                                       const char *where, const struct jc_expr *left,
                                       const struct jc_expr *right)
{
    struct jc_expr *call = jc_node_new(parser, where < left->start ? where : left->start);
    jc_node_add(parser, call, left);
    if (right)
        jc_node_add(parser, call, right);
    return jc_node_operation(parser, call, name, where);
}

const struct jc_expr *jc_node_function(struct jc_parser *parser, struct jc_expr *call,
                                       const struct jc_token *name)
{
    if (resolve(parser, call, function_tables, name->text, name->start))
        return call;
    struct jc_strings names = {0};
    for (const struct jc_function *const *table = function_tables; *table; table++) {
        for (const struct jc_function *row = *table; row->name; row++)
            jc_strings_add(parser->arena, &names, row->name);
    }
    jc_fail_unknown(parser->arena, jc_parser_position(parser, name->start), "function", name->text,
                    names);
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

static const struct jc_expr *local_node(struct jc_parser *parser, size_t slot, const char *start)
{
    struct jc_expr *node = jc_node_new(parser, start);
    node->type = parser->locals[slot].type;
    node->slot = slot;
    node->outer_loops = 1U << slot;
    node->evaluate = jc_run_local;
    return node;
}

const struct jc_expr *jc_node_member(struct jc_parser *parser, const struct jc_expr *base,
                                     const struct jc_token *name)
{
    for (size_t slot = base ? 0 : parser->local_count; slot-- > 0;) {
        if (jc_equal(parser->locals[slot].name, name->text))
            return local_node(parser, slot, name->start);
    }
    const struct jc_type *record = base ? base->type : parser->source.scope;
    record = record->record ? record->record : record;
    const struct jc_member *member = jc_find_member(record, name->text);
    if (!member && !base)
        member = jc_find_member(&literal_scope, name->text);
    if (!member)
        fail_member(parser, record, name);
    jc_reads_add(parser->source.reads, member->reads);
    if (!member->reads.recorded)
        parser->source.reads->recorded |= member->reads.fields & ~member->reads.given;

    struct jc_expr *node = jc_node_new(parser, base ? base->start : name->start);
    if (base)
        jc_node_add(parser, node, base);
    node->type = member->type;
    node->member = member;
    node->constant = member->constant;
    node->evaluate = member->get ? jc_run_member : NULL;
    /* Reading the name evaluates its definition, on the same stack. */
    if (member->definition)
        node->height = member->definition->height + 1;
    jc_check_depth(parser, node->height);
    return node;
}

struct jc_member jc_expr_as_member(const struct jc_expr *expr)
{
    return (struct jc_member){.type = expr->type,
                              .constant = expr->constant,
                              .names = expr->member ? expr->member->names : NULL,
                              .definition = expr->evaluate ? expr : NULL};
}

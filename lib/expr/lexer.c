/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cuts an expression into words, symbols and literals. */
#include <string.h>

#include "lib/base/units.h"
#include "lib/expr/tree.h"

/* What people bring from other languages. */
static const struct {
    const char *typed;
    const char *meant;
} foreign_symbols[] = {
    {"&&", "and"}, {"||", "or"}, {"~=", "!="}, {"<>", "!="}, {"=<", "<="},
    {"=>", ">="},  {"!", "not"}, {"=", "=="},  {"&", "and"}, {"|", "or"},
};

struct jc_position jc_parser_position(const struct jc_parser *parser, const char *where)
{
    struct jc_position at = parser->source.at;
    for (const char *c = parser->source.text; parser->source.on_one_line && c < where; c++)
        at.column += jc_starts_character(*c);
    return at;
}

_Noreturn void jc_parser_fail(const struct jc_parser *parser, const char *where, const char *format,
                              ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = jc_vformat(parser->arena, format, arguments);
    va_end(arguments);
    jc_fail(parser->arena, jc_parser_position(parser, where), "%s", message);
}

static const char *skip_word(const char *c)
{
    return c + jc_word_length(c, "_");
}

static void set_literal(struct jc_token *token, const struct jc_type *type, struct jc_value value)
{
    token->kind = JC_TOKEN_LITERAL;
    token->type = type;
    token->value = value;
}

/* Digits with an optional fraction. Returns where they end. */
static const char *scan_decimal(const char *c, double *number)
{
    double scale = 1;
    for (*number = 0; jc_is_digit(*c); c++)
        *number = *number * 10 + (*c - '0');
    if (*c == '.' && jc_is_digit(c[1])) {
        for (c++; jc_is_digit(*c) && scale < 1e12; c++) {
            *number = *number * 10 + (*c - '0');
            scale *= 10;
        }
    }
    *number /= scale;
    return c;
}

static void read_number(struct jc_parser *parser, struct jc_token *token)
{
    double number = 0;
    int64_t quantity = 0;
    const char *unit = scan_decimal(token->start, &number);
    token->end = skip_word(unit);
    const char *text =
        jc_copy_bytes(parser->arena, token->start, (size_t)(token->end - token->start));
    if (*token->end == ':')
        jc_parser_fail(parser, token->start,
                       "in an expression a time has a unit, such as 90min, 72h or 3d");
    if (number > (double)JC_LARGEST_EXACT)
        jc_parser_fail(parser, token->start, "%s is too large", jc_excerpt(parser->arena, text));
    if (unit == token->end)
        set_literal(token, &jc_number_type, jc_number(number));
    else if (jc_parse_quantity(text, JC_TIME, &quantity))
        set_literal(token, &jc_time_type, jc_whole(quantity));
    else if (jc_parse_quantity(text, JC_SIZE, &quantity))
        set_literal(token, &jc_size_type, jc_whole(quantity));
    else
        jc_parser_fail(parser, unit,
                       "unknown unit in '%s'; a time takes min, h or d, and a size M, G or T",
                       jc_excerpt(parser->arena, text));
}

/* A backslash is an ordinary character, as patterns need. */
static void read_text(struct jc_parser *parser, struct jc_token *token)
{
    const char *first = token->start + 1;
    const char *close = strchr(first, *token->start);
    if (!close)
        jc_parser_fail(parser, token->start, "this quote is never closed");
    token->end = close + 1;
    set_literal(token, &jc_text_type,
                jc_text(jc_copy_bytes(parser->arena, first, (size_t)(close - first))));
}

static void read_symbol(struct jc_parser *parser, struct jc_token *token)
{
    const char *c = token->start;
    bool is_pair = strchr("=!<>", c[0]) && c[1] == '=';
    JC_EACH (foreign, foreign_symbols, JC_COUNT(foreign_symbols)) {
        if (!is_pair && jc_starts_with(c, foreign->typed))
            jc_parser_fail(parser, c, "write '%s' for '%s'", foreign->meant, foreign->typed);
    }
    if (!is_pair && !strchr("()[]},.+-*/%<>", *c))
        jc_parser_fail(parser, c, "unexpected character at '%s'", jc_excerpt(parser->arena, c));
    token->kind = JC_TOKEN_SYMBOL;
    token->end = c + 1 + is_pair;
}

void jc_parser_advance(struct jc_parser *parser)
{
    const char *c = parser->taken_end = parser->token.end;
    while (jc_is_space(*c))
        c++;
    struct jc_token token = {.kind = JC_TOKEN_END, .start = c, .end = c};
    if (jc_is_digit(*c)) {
        read_number(parser, &token);
    } else if (jc_is_letter(*c) || *c == '_') {
        token.kind = JC_TOKEN_WORD;
        token.end = skip_word(c);
    } else if (*c == '"' || *c == '\'') {
        read_text(parser, &token);
    } else if (*c) {
        read_symbol(parser, &token);
    }
    token.text = jc_copy_bytes(parser->arena, c, (size_t)(token.end - c));
    parser->token = token;
}

void jc_parser_begin(struct jc_parser *parser, struct jc_arena *arena, struct jc_expr_source source,
                     const char *start)
{
    *parser = (struct jc_parser){.arena = arena, .source = source, .token.end = start};
    jc_parser_advance(parser);
}

bool jc_parser_take(struct jc_parser *parser, const char *text)
{
    if (!jc_equal(parser->token.text, text))
        return false;
    jc_parser_advance(parser);
    return true;
}

_Noreturn void jc_parser_fail_expected(struct jc_parser *parser, const char *what)
{
    const struct jc_token *token = &parser->token;
    if (token->kind == JC_TOKEN_END)
        jc_parser_fail(parser, token->start, "the expression ends where %s is expected", what);
    jc_parser_fail(parser, token->start, "expected %s, not '%s'", what,
                   jc_excerpt(parser->arena, token->text));
}

void jc_parser_expect(struct jc_parser *parser, const char *text)
{
    if (!jc_parser_take(parser, text))
        jc_parser_fail_expected(parser, jc_format(parser->arena, "'%s'", text));
}

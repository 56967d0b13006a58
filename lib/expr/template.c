/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Text with expressions in braces. */
#include <string.h>

#include "lib/expr/tree.h"

struct piece {
    const char *text;
    const struct jc_expr *value; /* after the text; may be NULL */
    bool in_option;
};

struct jc_template {
    struct piece *pieces;
    size_t count;
};

/* Reads the expression after the brace at `open`, and returns where the text goes on. */
static const char *read_value(struct jc_arena *arena, struct jc_expr_source source,
                              const char *open, struct piece *piece)
{
    struct jc_parser parser;
    jc_parser_begin(&parser, arena, source, open + 1);
    piece->value = jc_parse_expression(&parser);
    piece->in_option = open > source.text && open[-1] == '=';
    if (!jc_equal(parser.token.text, "}"))
        jc_parser_fail(&parser, parser.token.start, "expected '}'; write '{{' for a plain brace");
    const struct jc_type *type = piece->value->type;
    while (type->kind == JC_KIND_LIST && type->item)
        type = type->item;
    if (type->kind > JC_KIND_LIST)
        jc_parser_fail(&parser, open + 1, "%s cannot be shown; pick a value from it",
                       jc_type_name(arena, piece->value->type));
    return parser.token.end;
}

const struct jc_template *jc_template_compile(struct jc_arena *arena, struct jc_expr_source source)
{
    if (strlen(source.text) > JC_EXPR_MAX_LENGTH)
        jc_fail(arena, source.at, "the text is over %d bytes long", JC_EXPR_MAX_LENGTH);
    struct jc_template *template = JC_NEW(arena, struct jc_template);
    for (const char *c = source.text; *c;) {
        struct piece *piece = JC_APPEND(arena, template->pieces, template->count);
        size_t length = strcspn(c, "{}");
        const char *brace = c + length;
        bool doubled = *brace && brace[1] == *brace;
        bool opens = *brace == '{' && !doubled;
        length += *brace && !opens;
        piece->text = jc_copy_bytes(arena, c, length);
        c = opens ? read_value(arena, source, brace, piece) : c + length + doubled;
    }
    return template;
}

struct jc_value jc_template_render(struct jc_arena *arena, const struct jc_template *template,
                                   void *context, struct jc_expr_cache *cache, enum jc_style style)
{
    if (template->count == 1 && !template->pieces[0].value)
        return jc_text(template->pieces[0].text);
    struct jc_buffer text = {.arena = arena};
    JC_EACH (piece, template->pieces, template->count) {
        jc_buffer_add(&text, piece->text);
        if (!piece->value)
            continue;
        struct jc_value value = jc_expr_evaluate(arena, piece->value, context, cache);
        if (value.unknown && style == JC_AS_OPTION)
            return value;
        jc_buffer_add(&text, jc_value_text(arena, piece->value->type, value,
                                           piece->in_option ? JC_AS_OPTION : style));
    }
    return jc_text(jc_buffer_text(&text));
}

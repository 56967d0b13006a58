/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The grammar follows build_feature_list (22.05) and _feature_string2list (24.11 and 26.05).
 * Matching follows valid_feature_counts (22.05 to 26.05). */
#include "lib/syntax/features.h"

#include <string.h>

#include "lib/base/number.h"

struct parser {
    struct jc_arena *arena;
    const char *text;
    const char *cursor;
    bool in_parentheses;
    bool seen_brackets;
};

static const char *parse_group(struct parser *parser, char closer, struct jc_features *group);

static const char *parse_name(struct parser *parser, struct jc_features *term)
{
    size_t length = strcspn(parser->cursor, "&,|*()[] \t\n");
    if (!length)
        return "a feature's name is missing";
    term->name = jc_copy_bytes(parser->arena, parser->cursor, length);
    term->offset = (size_t)(parser->cursor - parser->text);
    parser->cursor += length;
    return NULL;
}

static const char *parse_nested(struct parser *parser, struct jc_features *term)
{
    if (parser->in_parentheses)
        return "parentheses cannot hold parentheses or brackets";
    term->bracketed = *parser->cursor++ == '[';
    if (term->bracketed && parser->seen_brackets)
        return "only one pair of brackets is allowed";
    parser->seen_brackets |= term->bracketed;
    parser->in_parentheses = !term->bracketed;
    const char *problem = parse_group(parser, term->bracketed ? ']' : ')', term);
    parser->in_parentheses = false;
    return problem;
}

static const char *parse_term(struct parser *parser, struct jc_features *term)
{
    bool nested = *parser->cursor == '(' || *parser->cursor == '[';
    const char *problem = nested ? parse_nested(parser, term) : parse_name(parser, term);
    if (problem || *parser->cursor != '*')
        return problem;
    parser->cursor++;
    if (!jc_scan_number(&parser->cursor, &term->nodes) || !term->nodes)
        return "a number of nodes must follow '*'";
    return NULL;
}

static const char *parse_group(struct parser *parser, char closer, struct jc_features *group)
{
    char joint = '&';
    while (joint == '&' || joint == ',' || joint == '|') {
        struct jc_features *term = JC_APPEND(parser->arena, group->terms, group->term_count);
        term->or_else = joint == '|';
        const char *problem = parse_term(parser, term);
        if (problem)
            return problem;
        joint = *parser->cursor++;
    }
    if (joint == closer)
        return NULL;
    return joint ? "features must be joined by '&' or '|'" : "a bracket is not closed";
}

/* Sets `is_choice` once here, because matching asks for it for every choice and kind of node. */
static void mark_choices(struct jc_features *group)
{
    group->is_choice = group->bracketed;
    JC_EACH (term, group->terms, group->term_count) {
        group->is_choice = group->is_choice && (term == group->terms || term->or_else);
        mark_choices(term);
    }
}

const char *jc_features_parse(struct jc_arena *arena, const char *text,
                              struct jc_features *features)
{
    *features = (struct jc_features){0};
    if (!text || !*text)
        return NULL;
    if (strnlen(text, JC_FEATURES_MAX_LENGTH + 1) > JC_FEATURES_MAX_LENGTH)
        return "it is too long";
    struct parser parser = {.arena = arena, .text = text, .cursor = text};
    const char *problem = parse_group(&parser, '\0', features);
    if (problem)
        *features = (struct jc_features){0};
    mark_choices(features);
    return problem;
}

size_t jc_features_choices(const struct jc_features *features)
{
    JC_EACH (term, features->terms, features->term_count)
        if (term->is_choice)
            return term->term_count;
    return 1;
}

bool jc_features_match(const struct jc_features *features, size_t choice, struct jc_strings offered)
{
    if (features->name)
        return jc_strings_contain(offered, features->name);
    if (features->is_choice)
        return jc_features_match(&features->terms[choice], choice, offered);
    bool matches = true;
    JC_EACH (term, features->terms, features->term_count) {
        bool has = jc_features_match(term, choice, offered);
        matches = term->or_else ? matches || has : matches && has;
    }
    return matches;
}

const struct jc_features *jc_features_find(const struct jc_features *features,
                                           bool (*test)(const struct jc_features *term, void *),
                                           void *context)
{
    for (size_t i = 0; i < features->term_count; i++) {
        const struct jc_features *term = &features->terms[i];
        if (test(term, context))
            return term;
        const struct jc_features *found = jc_features_find(term, test, context);
        if (found)
            return found;
    }
    return NULL;
}

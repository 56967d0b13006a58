/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/syntax/features.h"
#include "tests/unit/support.h"

static const struct {
    const char *text, *node;
    size_t choice;
    bool matches;
} matches[] = {
    {"", "", 0, true},           {"a", "a b", 0, true},        {"a", "A", 0, false},
    {"a&b", "a", 0, false},      {"a,b", "a", 0, false},       {"a,b", "b a", 0, true},
    {"a|b", "b", 0, true},       {"a|b&c", "a", 0, false},     {"a|(b&c)", "a", 0, true},
    {"a&(b|c)", "a c", 0, true}, {"c&[a|b]", "b c", 0, false}, {"c&[a|b]", "b c", 1, true},
};

TEST_ROWS(operators_apply_from_left_to_right, JC_COUNT(matches))
{
    struct jc_features features;
    ck_assert_pstr_eq(jc_features_parse(arena, matches[row].text, &features), NULL);
    ck_assert_uint_lt(matches[row].choice, jc_features_choices(&features));
    struct jc_strings node = jc_split(arena, matches[row].node, " ");
    ck_assert(jc_features_match(&features, matches[row].choice, node) == matches[row].matches);
}

static const struct {
    const char *text, *problem;
} mistakes[] = {
    {"a&", "a feature's name is missing"},
    {"a b", "features must be joined by '&' or '|'"},
    {"(a|b", "a bracket is not closed"},
    {"((a))", "parentheses cannot hold parentheses or brackets"},
    {"[a|b]&[c|d]", "only one pair of brackets is allowed"},
    {"a*", "a number of nodes must follow '*'"},
};

TEST_ROWS(a_bad_expression_says_what_is_wrong, JC_COUNT(mistakes))
{
    struct jc_features features;
    ck_assert_pstr_eq(jc_features_parse(arena, mistakes[row].text, &features),
                      mistakes[row].problem);
}

TEST(a_count_belongs_to_its_term)
{
    struct jc_features features;
    ck_assert_pstr_eq(jc_features_parse(arena, "[a*2&(b&c)*4]", &features), NULL);
    ck_assert_int_eq(features.terms[0].terms[0].nodes, 2);
    ck_assert_int_eq(features.terms[0].terms[1].nodes, 4);
}

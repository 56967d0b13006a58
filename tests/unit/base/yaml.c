/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/base/yaml_read.h"
#include "tests/unit/support.h"

static void parse(struct jc_arena *own, void *text)
{
    jc_yaml_parse(own, file_of(text));
}

static const char *const layouts[] = {
    "a: 1\nñ: [x, y]\n",
    "a: 1\r\nñ: [x, y]\r\n",
    "\xef\xbb\xbf"
    "a: 1\nñ: [x, y]",
};

TEST_ROWS(a_value_knows_its_line_and_column_in_characters, JC_COUNT(layouts))
{
    const struct jc_yaml *y = &jc_yaml_find(yaml_of(layouts[row]), "ñ")->items[1];
    ck_assert_str_eq(y->text, "y");
    ck_assert_int_eq(y->at.line, 2);
    ck_assert_int_eq(y->at.column, 8);
}

TEST(a_merge_adds_only_the_keys_that_a_map_lacks)
{
    const struct jc_yaml *c = jc_yaml_find(
        yaml_of("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3}"), "c");
    ck_assert_uint_eq(c->count, 3);
    ck_assert_str_eq(jc_yaml_find(c, "x")->text, "3");
    ck_assert_str_eq(jc_yaml_find(c, "y")->text, "1");
    ck_assert_str_eq(jc_yaml_find(c, "z")->text, "2");
}

TEST(text_that_a_hash_cuts_short_is_told_from_a_comment)
{
    const struct jc_yaml *root = yaml_of("a: ticket #12\nb: é  # why\nc: 'x' #y\nd: use # of CPUs");
    ck_assert(root->items[0].cut_by_comment);
    ck_assert(!root->items[1].cut_by_comment);
    ck_assert(!root->items[2].cut_by_comment);
    ck_assert(root->items[3].cut_by_comment);
}

static const char *const mistakes[][2] = {
    {"# nothing\n", "1:1: the file is empty"},
    {"a:\n\tb: 1", "2:1: a tab is used for indentation"},
    {"a: b: c", "1:5: unexpected ':'"},
    {"a: [1,\nb: 2", "3:1: did not find expected ',' or ']' while parsing a flow sequence"},
    {"a: 1\na: 2", "2:1: duplicate key 'a'; it is also on line 1"},
    {"a: 1\n---\nb: 2", "2:1: a second YAML document starts here"},
    {"a: 1\nb: é\xff", "2:5: invalid leading UTF-8 octet; save the file as plain UTF-8 text"},
    {"a: \"x\\0\"", "1:4: text cannot hold a NUL character"},
    {"a: !x y", "1:4: YAML reads a leading '!' as a tag"},
    {"a: &x [*x]", "1:8: no anchor '&x' ends before this"},
    {"a: {<<: 1}", "1:9: '<<' takes a map or a list of maps"},
    {"[a]: 1", "1:1: a key must be text"},
    {"[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "1:33: values are nested more than 32 deep"},
};

TEST_ROWS(bad_yaml_is_reported_with_its_place_and_cause, JC_COUNT(mistakes))
{
    const char *failure = failure_of(parse, mistakes[row][0]);
    assert_contains(failure, jc_format(arena, "test.yaml:%s", mistakes[row][1]));
}

/* Each line refers `width` times to the one before it. */
static const char *chain_of_aliases(int width)
{
    struct jc_buffer text = {.arena = arena};
    jc_buffer_add(&text, "- &a0 x\n");
    for (int i = 1; i < 40; i++) {
        jc_buffer_format(&text, "- &a%d [", i);
        for (int j = 0; j < width; j++)
            jc_buffer_format(&text, "*a%d,", i - 1);
        jc_buffer_add(&text, "]\n");
    }
    return text.bytes;
}

TEST(aliases_count_toward_the_limits_as_if_written_out)
{
    const char *wide = failure_of(parse, chain_of_aliases(9));
    const char *deep = failure_of(parse, chain_of_aliases(1));
    assert_contains(wide, "the file has more than 500000 values");
    assert_contains(deep, "values are nested more than 32 deep");
}

TEST(pasted_blanks_around_an_unquoted_text_are_dropped)
{
    const struct jc_yaml *list = yaml_of("[ann\u00A0,\u00A0\uFEFFbob\u200B, 'cy\u00A0']");
    ck_assert_str_eq(list->items[0].text, "ann");
    ck_assert_str_eq(list->items[1].text, "bob");
    ck_assert_str_eq(list->items[2].text, "cy\u00A0");
}

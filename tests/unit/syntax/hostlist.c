/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/syntax/hostlist.h"
#include "tests/unit/support.h"

static struct jc_strings expand(const char *text)
{
    struct jc_strings names;
    ck_assert_pstr_eq(jc_hostlist_expand(arena, text, &names), NULL);
    return names;
}

static const char *const expansions[][2] = {
    {"", ""},
    {"n1", "n1"},
    {"n[1-3,7],login", "n1 n2 n3 n7 login"},
    {" a,,b\tc\nd ", "a b c d"},
    {"n[08-11]", "n08 n09 n10 n11"},
    {"n[8-010]", "n8 n9 n10"},
    {"n[2,1,2]", "n2 n1 n2"},
    {"r[1-2]n[3-4]", "r1n3 r1n4 r2n3 r2n4"},
    {"n[1-2]-ib,m", "n1-ib n2-ib m"},
    {"[1-2]", "1 2"},
    {"n[3-,+4]", "n3 n04"},
};

TEST_ROWS(a_node_list_is_written_out_in_order, JC_COUNT(expansions))
{
    ck_assert_str_eq(jc_join(arena, expand(expansions[row][0]), " "), expansions[row][1]);
}

static const char *const mistakes[][2] = {
    {"n[1-3", "a '[' is never closed"},
    {"n[]", "expected numbers and ranges between the brackets"},
    {"n[1,]", "expected numbers and ranges between the brackets"},
    {"n[a-c]", "expected numbers and ranges between the brackets"},
    {"n[-1]", "expected numbers and ranges between the brackets"},
    {"n[1[2]]", "expected numbers and ranges between the brackets"},
    {"n[3-1]", "a range ends before it starts"},
    {"n[0--1]", "a range ends before it starts"},
    {"n[0-99999999999999999999]", "a number is too large"},
    {"n[0-262144]", "it names more than 262144 nodes"},
    {"a[0-9223372036854775806]b[0-9223372036854775806]", "it names more than 262144 nodes"},
    {"[1][1][1][1][1][1][1][1][1][1][1][1][1][1][1][1][1]", "more than 16 pairs of brackets"},
};

TEST_ROWS(a_bad_node_list_is_explained_and_takes_no_memory, JC_COUNT(mistakes))
{
    struct jc_strings names;
    const char *problem = jc_hostlist_expand(arena, mistakes[row][0], &names);
    ck_assert_ptr_nonnull(problem);
    assert_contains(problem, mistakes[row][1]);
    ck_assert_uint_eq(names.count, 0);
    ck_assert_uint_eq(arena->used, 0);
}

TEST(many_long_names_are_refused)
{
    struct jc_strings names;
    const char *text = jc_format(arena, "%01000d[1-60000]", 0);
    ck_assert_pstr_eq(jc_hostlist_expand(arena, text, &names),
                      "its names come to more than 16 MiB");
}

TEST(the_longest_list_allowed_is_written_out)
{
    struct jc_strings names = expand("rack[1-512]node[1-512]");
    ck_assert_uint_eq(names.count, JC_HOSTLIST_MAX_NAMES);
    ck_assert_str_eq(names.items[names.count - 1], "rack512node512");
}

static const char *const short_forms[][2] = {
    {"", ""},
    {"n1", "n1"},
    {"n10 n9 n8 n1 n9", "n[1,8-10]"},
    {"n08 n09 n10", "n[08-10]"},
    {"n9 n010", "n[9,010]"},
    {"n009 n10", "n[009,10]"},
    {"login n b2 a1 a2 n1", "a[1-2],b2,login,n,n1"},
    {"n-b1 n2 n n1", "n,n[1-2],n-b1"},
    {"c-0-13 c-1-0 c-0-12 c-1-1", "c-0-[12-13],c-1-[0-1]"},
    {"n123456789012345678901 n123456789012345678902",
     "n123[456789012345678901-456789012345678902]"},
};

TEST_ROWS(names_are_sorted_and_joined_into_ranges, JC_COUNT(short_forms))
{
    struct jc_strings names = jc_split(arena, short_forms[row][0], " ");
    ck_assert_str_eq(jc_hostlist_compress(arena, names), short_forms[row][1]);
}

TEST(folding_keeps_the_order_and_the_repeats)
{
    ck_assert_str_eq(jc_hostlist_fold(arena, expand("n3,n1,n2,n2,a1,n4")), "n[3,1-2,2],a1,n4");
}

/* Padded and unpadded numbers are mixed, which is where ranges go wrong. */
TEST(the_short_form_of_any_set_expands_to_that_set)
{
    struct jc_strings all = expand("n,n0,n00,n01,n1,n2,n09,n9,n010,n10,n11,n11a");
    for (unsigned subset = 0; subset < 1U << all.count; subset++) {
        struct jc_strings names = {0};
        for (size_t i = 0; i < all.count; i++) {
            if (subset >> i & 1U)
                jc_strings_add(arena, &names, all.items[i]);
        }
        struct jc_strings again = expand(jc_hostlist_compress(arena, names));
        ck_assert_str_eq(jc_join(arena, again, " "), jc_join(arena, names, " "));
    }
}

TEST(numbers_in_names_are_ordered_by_value)
{
    ck_assert_int_lt(jc_hostlist_compare("n2", "n10"), 0);
    ck_assert_int_gt(jc_hostlist_compare("r10n1", "r2n9"), 0);
    ck_assert_int_lt(jc_hostlist_compare("n", "n0"), 0);
    ck_assert_int_ne(jc_hostlist_compare("n01", "n1"), 0);
    ck_assert_int_eq(jc_hostlist_compare("n1", "n1"), 0);
}

/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/syntax/array.h"
#include "tests/unit/support.h"

static struct jc_array parse(const char *text)
{
    struct jc_array array;
    ck_assert_pstr_eq(jc_array_parse(arena, text, &array), NULL);
    return array;
}

static const struct {
    const char *text;
    struct jc_array array;
} arrays[] = {
    {"7", {1, 7, 7, 0}},
    {"1-26", {26, 1, 26, 0}},
    {"0-99:2,200%5", {51, 0, 200, 5}},
    {"1-10:4", {3, 1, 9, 0}},
    {"[1-3],[5]", {4, 1, 5, 0}},
    {"[1-9]:2]%3", {5, 1, 9, 3}},
    {"5,1-5,5,3", {5, 1, 5, 0}},
    {"1-3%2,7-9", {6, 1, 9, 2}},
    {"1,,2,", {2, 1, 2, 0}},
    {" 1, +2- 3", {3, 1, 3, 0}},
    {"1-4%many", {4, 1, 4, 0}},
    {"%5", {1, 0, 0, 5}},
    {",", {1, 0, 0, 0}},
    {"0-4000000", {4000001, 0, 4000000, 0}},
    {"0-4000000:2,0-4000000:3", {2666668, 0, 4000000, 0}},
};

TEST_ROWS(an_array_is_counted_as_slurm_counts_it, JC_COUNT(arrays))
{
    struct jc_array array = parse(arrays[row].text);
    ck_assert_int_eq(array.size, arrays[row].array.size);
    ck_assert_int_eq(array.lowest, arrays[row].array.lowest);
    ck_assert_int_eq(array.highest, arrays[row].array.highest);
    ck_assert_int_eq(array.throttle, arrays[row].array.throttle);
}

static const char *const mistakes[][2] = {
    {"a-b", "expected indices such as 1-10"},
    {"5:2", "expected indices such as 1-10"},
    {"1 ,2", "expected indices such as 1-10"},
    {"-5", "an index cannot be negative"},
    {"9-1", "a range ends before it starts"},
    {"1-", "a range ends before it starts"},
    {"1-9:0", "a step must be from 1 to 4000000"},
    {"0-4000001", "an index is over 4000000"},
    {"99999999999999999999", "an index is over 4000000"},
};

TEST_ROWS(a_bad_array_is_explained, JC_COUNT(mistakes))
{
    struct jc_array array;
    const char *problem = jc_array_parse(arena, mistakes[row][0], &array);
    ck_assert_ptr_nonnull(problem);
    assert_contains(problem, mistakes[row][1]);
}

TEST(an_ascending_list_takes_no_memory)
{
    ck_assert_int_eq(parse("1-5,9,100-4000000").size, 3999907);
    ck_assert_uint_eq(arena->used, 0);
}

TEST(a_list_that_would_take_long_to_count_is_refused)
{
    struct jc_buffer text = {.arena = arena};
    struct jc_array array;
    for (int i = 0; i < 100; i++)
        jc_buffer_add(&text, "0-4000000,");
    ck_assert_pstr_eq(jc_array_parse(arena, text.bytes, &array),
                      "too many of its ranges overlap; name each index once");
}

TEST(overlapping_ranges_of_any_step_count_each_index_once)
{
    for (int step = 1; step < 140; step++) {
        int expected = 0;
        for (int i = 0; i <= 700; i++)
            expected += (i >= 61 && (i - 61) % step == 0) || (i <= 640 && i % 3 == 0);
        ck_assert_int_eq(parse(jc_format(arena, "61-700:%d,0-640:3", step)).size, expected);
    }
}

static const struct {
    const char *text;
    int64_t count;
    const char *first;
} beginnings[] = {
    {"1-100", 25, "1-25"},         {"1-100", 1, "1"},
    {"0-99:10%4", 3, "0-20:10%4"}, {"500,1-3,60-200", 10, "1-3,60-66"},
    {"1-9:2,2-9:4", 4, "1-5:2,2"}, {"1-3", 5, "1-3"},
};

TEST_ROWS(an_array_is_cut_to_its_lowest_indices, JC_COUNT(beginnings))
{
    ck_assert_str_eq(jc_array_first(arena, beginnings[row].text, beginnings[row].count),
                     beginnings[row].first);
}

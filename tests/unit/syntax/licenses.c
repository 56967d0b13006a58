/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/syntax/licenses.h"
#include "tests/unit/support.h"

static const char *const lists[][2] = {
    {NULL, NULL},
    {",;", NULL},
    {"matlab:2,scratch", "matlab:2,scratch"},
    {"a=2;b:1,,c@db:0", "a:2,b,c@db:0"},
    {"a,b,a:2", "a:3,b"},
    {"a:2|b", "a:2|b"},
    {"power(n[1,3]):5,a", "power(n[1,3]):5,a"},
    {"power:full_node,a:2,power=5", "power:full_node,a:2,power:5"},
    {"a:2147483647,a:2147483647,a:2", "a:4294967296"},
};

TEST_ROWS(licences_are_read_in_every_spelling_and_add_up, JC_COUNT(lists))
{
    struct jc_license_list list;
    ck_assert_pstr_eq(jc_licenses_parse(arena, lists[row][0], &list), NULL);
    ck_assert_pstr_eq(jc_licenses_spell(arena, list), lists[row][1]);
}

static const char *const mistakes[][2] = {
    {"a, b", "a name cannot hold a blank"},
    {"a:2x", "expected NAME or NAME:COUNT, where COUNT is a whole number"},
    {"a:-1", "expected NAME or NAME:COUNT, where COUNT is a whole number"},
    {":1", "expected NAME or NAME:COUNT, where COUNT is a whole number"},
    {"a|b,c", "it joins licences with both ',' and '|'"},
};

TEST_ROWS(a_bad_licence_list_is_explained, JC_COUNT(mistakes))
{
    struct jc_license_list list;
    ck_assert_pstr_eq(jc_licenses_parse(arena, mistakes[row][0], &list), mistakes[row][1]);
    ck_assert_uint_eq(list.count, 0);
}

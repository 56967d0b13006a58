/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/base/nearest.h"
#include "tests/unit/support.h"

static const char *const guesses[][2] = {
    {"comptue1", "compute1"},
    {"k40", "K40"},
    {"MAX_TIME", "max-time"},
    {"limits", "limit"},
    {"lmit", "limit"},
    {"gpu", NULL},
    {"", NULL},
};

TEST_ROWS(a_near_miss_finds_the_name_that_was_meant, JC_COUNT(guesses))
{
    struct jc_strings names = jc_split(arena, "compute0 compute1 K20 K40 max-time limit", " ");
    ck_assert_pstr_eq(jc_nearest(guesses[row][0], names), guesses[row][1]);
}

TEST(a_very_long_name_has_no_nearest)
{
    const char *name = jc_format(arena, "%065d", 0);
    ck_assert_ptr_null(jc_nearest(name, jc_split(arena, name + 1, " ")));
}

static void fail_on(struct jc_arena *own, void *typed)
{
    jc_fail_unknown(own, JC_NOWHERE, "mode", typed, jc_split(own, "reject warn audit", " "));
}

TEST(an_unknown_name_gets_the_nearest_or_else_the_whole_list)
{
    ck_assert_str_eq(failure_of(fail_on, "wran"), "unknown mode 'wran'; did you mean 'warn'?");
    ck_assert_str_eq(failure_of(fail_on, "x"), "unknown mode 'x'; expected reject, warn or audit");
}

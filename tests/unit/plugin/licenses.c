/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/jobs/licenses.h"

#include "tests/unit/support.h"

static const struct {
    const char *licenses;
    const char *own;
    uint32_t slot;
} lists[] = {
    {NULL, NULL, 0},
    {"", NULL, 0},
    {"matlab:2;ansys", "matlab:2;ansys", 0},
    {"jobcheck_7", NULL, 7},
    {"matlab,jobcheck_12:1;ansys,jobcheck_3", "matlab,ansys", 12},
    {"a|jobcheck_2|b", "a|b", 2},
    {"not_jobcheck_1", "not_jobcheck_1", 0},
    {"jobcheck_99999999999", NULL, 0},
};

TEST_ROWS(the_pools_licences_are_told_from_the_users_own, JC_COUNT(lists))
{
    ck_assert_pstr_eq(jc_own_licenses(arena, lists[row].licenses), lists[row].own);
    ck_assert_uint_eq(jc_slot_in(lists[row].licenses), lists[row].slot);
}

TEST(a_slot_goes_after_the_users_own_licences)
{
    ck_assert_str_eq(jc_licenses_with_slot(arena, "matlab:2", 3), "matlab:2,jobcheck_3");
    ck_assert_str_eq(jc_licenses_with_slot(arena, NULL, 3), "jobcheck_3");
    ck_assert_ptr_null(jc_licenses_with_slot(arena, NULL, 0));
}

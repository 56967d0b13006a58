/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/base/map.h"
#include "tests/unit/support.h"

TEST(a_map_finds_every_key_as_it_grows)
{
    struct jc_map map = {0};
    for (int i = 0; i < 5000; i++) {
        const char *key = jc_format(arena, "%d", i);
        ck_assert_ptr_null(jc_map_get(&map, key));
        ck_assert_ptr_null(jc_map_put(arena, &map, key, key));
    }
    for (int i = 0; i < 5000; i++) {
        const char *key = jc_format(arena, "%d", i);
        ck_assert_pstr_eq(jc_map_get(&map, key), key);
    }
}

TEST(putting_a_key_again_replaces_and_returns_its_value)
{
    struct jc_map map = {0};
    jc_map_put(arena, &map, "", "old");
    ck_assert_pstr_eq(jc_map_put(arena, &map, "", "new"), "old");
    ck_assert_pstr_eq(jc_map_get(&map, ""), "new");
    ck_assert_uint_eq(map.count, 1);
}

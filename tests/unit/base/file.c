/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <unistd.h>

#include "tests/unit/support.h"

static void read_regular(struct jc_arena *own, void *path)
{
    jc_read_regular_file(own, path, JC_YAML_MAX_BYTES);
}

static void read_any(struct jc_arena *own, void *path)
{
    jc_read_file(own, path, JC_YAML_MAX_BYTES);
}

TEST(a_file_that_cannot_be_read_is_named_with_the_cause)
{
    ck_assert_str_eq(failure_of(read_any, "/dev/null/x"),
                     "/dev/null/x: cannot be read: Not a directory");
    ck_assert_str_eq(failure_of(read_any, "."), ".: cannot be read: Is a directory");
    ck_assert_str_eq(failure_of(read_any, "/dev/zero"),
                     "/dev/zero: cannot be read: it is over the limit of 4 MiB");
    ck_assert_str_eq(failure_of(read_regular, "/dev/null"),
                     "/dev/null: cannot be read: it is not a regular file");
}

TEST(a_stream_is_read_whole_with_its_nul_bytes)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    ck_assert_int_eq(write(ends[1], "a\0b", 3), 3);
    close(ends[1]);
    struct jc_file file = jc_read_stream(arena, ends[0], "-", 3);
    close(ends[0]);
    ck_assert_uint_eq(file.length, 3);
    ck_assert_mem_eq(file.bytes, "a\0b", 4);
}

TEST(a_relative_name_is_found_beside_the_file)
{
    ck_assert_str_eq(jc_path_beside(arena, "etc/a.yaml", "b.yaml"), "etc/b.yaml");
    ck_assert_str_eq(jc_path_beside(arena, "/a.yaml", "b.yaml"), "/b.yaml");
    ck_assert_str_eq(jc_path_beside(arena, "a.yaml", "b.yaml"), "b.yaml");
    ck_assert_str_eq(jc_path_beside(arena, "etc/a.yaml", "/b.yaml"), "/b.yaml");
}

static const char *const tidied[][2] = {
    {"/project/../home", "/home"},
    {"//a/./b//c/", "/a/b/c"},
    {"/a/b/../../../c", "/c"},
    {"/a/..", "/"},
    {"/a/.../..b", "/a/.../..b"},
    {"a/../../../b", "../../b"},
    {"./a/..", "."},
    {"", ""},
};

TEST_ROWS(a_path_is_tidied_by_its_text, JC_COUNT(tidied))
{
    ck_assert_str_eq(jc_tidy_path(arena, tidied[row][0]), tidied[row][1]);
}

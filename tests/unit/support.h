/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What every unit test program shares: main(), self-registering tests and an arena. */
#ifndef JC_TESTS_SUPPORT_H
#define JC_TESTS_SUPPORT_H

#include <check.h>
#include <string.h>

#include "lib/base/text.h"
#include "lib/base/yaml.h"

/* Fresh for each test. A jc_fail() that the test does not expect fails it. */
extern struct jc_arena *arena;

void jc_test_register(const TTest *test, int rows);
void jc_test_run(void (*body)(int), int row);

/* Defines a test that runs once for each `row` from 0 to `rows` - 1. */
#define TEST_ROWS(name, rows)                                                                      \
    static void name##_body(int row);                                                              \
    START_TEST(name)                                                                               \
    {                                                                                              \
        jc_test_run(name##_body, _i);                                                              \
    }                                                                                              \
    END_TEST                                                                                       \
    __attribute__((constructor)) static void name##_register(void)                                 \
    {                                                                                              \
        jc_test_register(name, (int)(rows));                                                       \
    }                                                                                              \
    static void name##_body(int row __attribute__((unused)))

#define TEST(name) TEST_ROWS(name, 1)

/* Runs `work(arena, context)`, which must fail, and returns "FILE:LINE:COLUMN: MESSAGE". */
const char *failure_of(void (*work)(struct jc_arena *, void *), const void *context);

/* `text` as the content of a file, or the parsed document, named "test.yaml". */
struct jc_file file_of(const char *text);
const struct jc_yaml *yaml_of(const char *text);

/* The path of a file in the source tree. */
const char *source_path(const char *relative);

#define assert_contains(text, part)                                                                \
    ck_assert_msg(strstr((text), (part)), "'%s' does not contain '%s'", (text), (part))

#endif

/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tests/unit/support.h"

#include <stdlib.h>
#include <string.h>

enum {
    SECONDS_ALLOWED = 120
};

struct jc_arena *arena;

static TCase *all_tests;

struct call {
    void (*body)(int);
    int row;
};

void jc_test_register(const TTest *test, int rows)
{
    if (!all_tests)
        all_tests = tcase_create("unit");
    tcase_set_timeout(all_tests, SECONDS_ALLOWED);
    tcase_add_loop_test(all_tests, test, 0, rows);
}

static void call_body(struct jc_arena *own, void *context)
{
    const struct call *call = context;
    arena = own;
    call->body(call->row);
}

void jc_test_run(void (*body)(int), int row)
{
    static struct jc_arena own;
    jc_arena_init(&own, NULL, 0);
    if (!jc_try(&own, call_body, &(struct call){body, row}))
        ck_abort_msg("%s", jc_error_text(&own.error).text);
    jc_arena_release(&own);
}

const char *failure_of(void (*work)(struct jc_arena *, void *), const void *context)
{
    ck_assert_msg(!jc_try(arena, work, (void *)context), "expected a failure");
    return jc_copy(arena, jc_error_text(&arena->error).text);
}

struct jc_file file_of(const char *text)
{
    return (struct jc_file){"test.yaml", text, strlen(text)};
}

const struct jc_yaml *yaml_of(const char *text)
{
    return jc_yaml_parse(arena, file_of(text));
}

const char *source_path(const char *relative)
{
    return jc_format(arena, "%s/%s", JC_SOURCE_DIR, relative);
}

int main(int argc, char **argv)
{
    Suite *suite = suite_create(argc ? argv[0] : "unit");
    suite_add_tcase(suite, all_tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A case file, and then each of its cases until one fails. */
#include "cli/admin/test/expect.h"
#include "cli/admin/test/judge.h"
#include "tests/fuzz/harness.h"

void fuzz(struct jc_arena *arena, struct jc_file input)
{
    struct jc_case_file file = jc_case_file_read(arena, jc_yaml_parse(arena, input));
    JC_EACH (test, file.cases, file.case_count) {
        struct jc_verdict verdict = jc_case_judge(arena, file.policy, test);
        jc_case_expect(arena, &file, test, &verdict);
        REQUIRE(verdict.accepted == test->accepted);
    }
}

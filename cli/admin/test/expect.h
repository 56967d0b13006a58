/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Holds a verdict to what its case expects. */
#ifndef JC_ADMIN_TEST_EXPECT_H
#define JC_ADMIN_TEST_EXPECT_H

#include "cli/admin/test/file.h"
#include "lib/judge/verdict.h"

/* The ids of the rules that refused, warned of, audited or rewrote the job, each once. */
struct jc_strings jc_case_triggered(struct jc_arena *arena, const struct jc_verdict *verdict);

/* Fails at the first expectation that is not met, with what happened instead. */
void jc_case_expect(struct jc_arena *arena, const struct jc_case_file *file,
                    const struct jc_case *test, const struct jc_verdict *verdict);

#endif

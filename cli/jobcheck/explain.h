/* SPDX-License-Identifier: GPL-2.0-or-later */
/* --explain: what a finding's id means. */
#ifndef JC_JOBCHECK_EXPLAIN_H
#define JC_JOBCHECK_EXPLAIN_H

#include "cli/common/command.h"
#include "lib/judge/policy.h"

/* `policy` may be NULL. */
enum jc_exit jc_explain_id(struct jc_arena *arena, const struct jc_policy *policy, const char *id);

/* Prints one line of text, folded at spaces, with the cursor at column `margin` to start with. */
void jc_print_folded(const char *text, size_t length, int margin);

#endif

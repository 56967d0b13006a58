/* SPDX-License-Identifier: GPL-2.0-or-later */
/* --explain and --list-rules. Call inside jc_try(). `policy` is NULL if there are no site rules. */
#ifndef JC_JOBCHECK_EXPLAIN_H
#define JC_JOBCHECK_EXPLAIN_H

#include "cli/common/command.h"
#include "lib/judge/facts.h"
#include "lib/judge/policy.h"

enum jc_exit jc_explain_id(struct jc_arena *arena, const struct jc_policy *policy, const char *id);
enum jc_exit jc_list_rules(struct jc_arena *arena, const struct jc_policy *policy,
                           const struct jc_facts *facts);

#endif

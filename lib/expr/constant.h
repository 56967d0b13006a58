/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns YAML into a value of the rule language, working out its type from how it is written. */
#ifndef JC_EXPR_CONSTANT_H
#define JC_EXPR_CONSTANT_H

#include "lib/base/yaml.h"
#include "lib/expr/value.h"

/* Fills a member's `type` and `constant`. Fails where values that stand together cannot share a
 * type. */
void jc_read_constant(struct jc_arena *arena, const struct jc_yaml *node, struct jc_member *member);

#endif

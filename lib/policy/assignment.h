/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One `FIELD: VALUE` entry of a site's rewrite: what it writes, and how its value is worked out. */
#ifndef JC_POLICY_ASSIGNMENT_H
#define JC_POLICY_ASSIGNMENT_H

#include "lib/judge/eval_ctx.h"
#include "lib/policy/loader.h"

#define JC_COMMENT_FIELDS (JC_BIT(COMMENT) | JC_BIT(ADMIN_COMMENT))

struct jc_assignment {
    const char *name; /* as written */
    enum jc_field field;
    jc_fields written; /* `field`, and any other that takes the same value */
    jc_fields rivals;  /* a user who gave one of these has given this */
    const struct jc_type *type;

    /* One of these gives the value. */
    const struct jc_expr *expr;
    const struct jc_template *template;
    struct jc_value constant;
};

struct jc_assignment jc_load_assignment(struct jc_loader *loader, const struct jc_yaml *node,
                                        struct jc_reads *reads);

/* Adds the names in `node`, a constant for `field`, to the policy's mentions. */
void jc_mention_constant(struct jc_loader *loader, enum jc_field field, const struct jc_yaml *node);

/* The value for the evaluation's job, of the assignment's type. It may be unknown. */
struct jc_value jc_assignment_value(struct jc_eval_ctx *eval,
                                    const struct jc_assignment *assignment);

/* Stores a known value in `job`. Fails if the field cannot hold it. */
void jc_assignment_store(struct jc_arena *arena, const struct jc_assignment *assignment,
                         struct jc_value value, struct jc_request *job);

#endif

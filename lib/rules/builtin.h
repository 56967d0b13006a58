/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The rules that a rule file can name with `use`. Each is one file and one row in table.c. */
#ifndef JC_RULES_BUILTIN_H
#define JC_RULES_BUILTIN_H

#include "lib/base/yaml_read.h"
#include "lib/judge/eval_ctx.h"

struct jc_builtin {
    const char *name;
    const char *summary;     /* one sentence */
    const char *explanation; /* a short paragraph, for --explain */
    enum jc_level level;     /* of its usual finding */
    bool is_rewrite;
    bool per_partition;
    bool judges_updates;     /* a check always does */
    bool whole_updates_only; /* as in struct jc_rule */
    struct jc_reads reads;
    jc_fields writes;
    struct jc_knowledge replay_needs; /* what must be known of a past job to judge it */
    /* Its own keys in the rule file, separated by spaces, and their reader. Both may be NULL. */
    const char *keys;
    const void *(*load)(struct jc_arena *arena, const struct jc_yaml *node, struct jc_rule *rule,
                        struct jc_policy *policy);
    /* If its `limit` may be an expression, the type of that. See jc_eval_limit(). */
    const struct jc_type *limit_type;
    void (*run)(struct jc_eval_ctx *eval, const void *settings);
    /* The summary with the site's own settings in it, if it has any and none is an expression. */
    const char *(*describe)(struct jc_arena *arena, const void *settings);
    /* For `validate`: why the rule will not do what the site meant, or NULL. May be NULL. */
    const char *(*find_mistake)(struct jc_arena *arena, const struct jc_policy *policy,
                                const struct jc_rule *rule);
};

/* Ends with NULL. */
extern const struct jc_builtin *const jc_builtins[];

/* NULL if there is none of that name. */
const struct jc_builtin *jc_builtin_named(const char *name);

#endif

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The rules that a rule file can name with `use`. Each is one file and one row in table.c. */
#ifndef JC_RULES_BUILTIN_H
#define JC_RULES_BUILTIN_H

#include "lib/base/yaml_read.h"
#include "lib/judge/eval_ctx.h"

struct jc_builtin {
    const char *name;
    bool is_rewrite;
    bool per_partition;
    bool judges_updates;     /* a check always does */
    bool whole_updates_only; /* as in struct jc_rule */
    struct jc_reads reads;
    jc_fields writes;
    /* Its own keys in the rule file, separated by spaces, and their reader. Both may be NULL. */
    const char *keys;
    const void *(*load)(struct jc_arena *arena, const struct jc_yaml *node, struct jc_rule *rule,
                        struct jc_policy *policy);
    void (*run)(struct jc_eval_ctx *eval, const void *settings);
    /* What the rule means for a user, in one sentence. */
    const char *(*describe)(struct jc_arena *arena, const void *settings);
};

extern const struct jc_builtin jc_pick_partition, jc_fewest_nodes, jc_time_required, jc_max_time,
    jc_max_active, jc_max_running, jc_fits_cluster;

/* Ends with NULL. */
extern const struct jc_builtin *const jc_builtins[];

/* NULL if there is none of that name. */
const struct jc_builtin *jc_builtin_named(const char *name);

#endif

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The names that a rule's expressions can use: job, given, old, user, partition and cluster.
 * Their values come from the struct jc_eval_ctx that is passed as the expression's context. */
#ifndef JC_JUDGE_SCOPE_H
#define JC_JUDGE_SCOPE_H

#include "lib/judge/eval_ctx.h"

struct jc_type *jc_rule_scope(struct jc_arena *arena);

/* For a member whose value follows from the partition that the job lands in. */
#define JC_READS_PARTITION                                                                         \
    {                                                                                              \
        JC_PLACE_FIELDS, .recorded = JC_BIT(PARTITION)                                             \
    }

/* The member for a name under `let`. `index` counts those names, from 0. */
struct jc_member jc_named_expression(const struct jc_expr *expr, struct jc_reads reads,
                                     size_t index);

/* The records of that scope. */
const struct jc_type *jc_job_record(struct jc_arena *arena);
const struct jc_type *jc_given_record(struct jc_arena *arena, const struct jc_type *job);
extern const struct jc_type jc_partition_record, jc_cluster_record;

/* The fields of `job` that are lists and tables, read from its texts. Ends with a nameless row. */
extern const struct jc_member jc_job_collections[];

/* The evaluation to read a field from: `record` for a field of `old`, and `context` for a field of
 * `job`. */
static inline struct jc_eval_ctx *jc_eval_of(void *context, const void *record)
{
    return record ? (struct jc_eval_ctx *)record : context;
}

/* The generic resources that a job asks for, in any way. */
struct jc_gres_list jc_all_gres(struct jc_arena *arena, const struct jc_request *job);

/* A default from the accounting database: "" where the cluster keeps none. */
struct jc_value jc_accounting_default(const struct jc_eval_ctx *eval, const char *value);

/* The type that the language gives a request's field. */
const struct jc_type *jc_field_value_type(enum jc_field field);

/* What is lacking when an offline tool has no cluster file. */
#define JC_CLUSTER_FACT "the cluster's nodes and partitions"
#define JC_TIME_FACT "the time of day"

#endif

/* The names that a rule's expressions can use: job, given, user and partition.
 * Their values come from the struct jc_trial that is passed as the expression's context. */
#ifndef JC_JUDGE_SCOPE_H
#define JC_JUDGE_SCOPE_H

#include "lib/judge/trial.h"

const struct jc_type *jc_rule_scope(struct jc_arena *arena);

/* The records of that scope. */
const struct jc_type *jc_job_record(struct jc_arena *arena);
const struct jc_type *jc_given_record(struct jc_arena *arena);
extern const struct jc_type jc_user_record, jc_partition_record;

/* The type that the language gives a request's field. */
const struct jc_type *jc_field_value_type(enum jc_field field);

/* What is lacking when an offline tool has no cluster file. */
#define JC_CLUSTER_FACT "the cluster's nodes and partitions"

#endif

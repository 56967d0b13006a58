/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Judges jobs in unit tests, from a rule file's text and sbatch's options. */
#ifndef JC_TESTS_JUDGING_H
#define JC_TESTS_JUDGING_H

#include "lib/judge/evaluate.h"
#include "tests/unit/support.h"

/* `rules` follows "version: 1" and Pluton's `cluster`, so its first line is line 3 of test.yaml. */
const struct jc_policy *policy_of(const char *rules);
/* Why `rules`, placed likewise, does not load. */
const char *load_error(const char *rules);
/* The same for a whole rule file. */
const char *file_error(const char *text);

/* The request that sbatch sends for `options`, which are separated by spaces. */
const struct jc_request *request_of(const char *options);

/* The policy's cluster, and user1 of the group staff with no jobs. */
struct jc_facts facts_of(const struct jc_policy *policy);

const struct jc_verdict *judge(const char *rules, const char *options);
/* `before` and `after` are the whole job. */
const struct jc_verdict *judge_update(const char *rules, const char *before, const char *after);

/* A line for each finding, as "error[id] Message. Hint.", and "unchecked[id]". */
const char *findings_of(const struct jc_verdict *verdict);

#endif

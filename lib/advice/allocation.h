/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The most that a job may be given, against which its steps are judged. */
#ifndef JC_ADVICE_ALLOCATION_H
#define JC_ADVICE_ALLOCATION_H

#include "lib/advice/advisor.h"

/* Each is JC_UNLIMITED if it cannot be known. */
struct jc_most_given {
    int64_t nodes;
    int64_t cpus;
    int64_t cpus_on_node;
    int64_t memory; /* MiB */
    int64_t memory_on_node;
    int64_t gpus;
    int64_t gpus_on_node;
};

/* In any of the job's partitions. A job with no --nodes is taken to get the fewest that hold it.
 * With no cluster, only what the header states is known. */
struct jc_most_given jc_most_given(const struct jc_advice_ctx *ctx);

#endif

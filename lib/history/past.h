/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Past submissions, rebuilt from sacct's rows in constant memory. Each says which of its fields are
 * known. Steps are skipped, and the tasks of an array are one submission. */
#ifndef JC_HISTORY_PAST_H
#define JC_HISTORY_PAST_H

#include "lib/judge/facts.h"
#include "lib/judge/policy.h"

#define JC_REPLAY_COMMAND                                                                          \
    "sacct -aXP -S now-30days --delimiter=$'\\t' -o "                                              \
    "JobID,User,Account,QOS,Partition,Reservation,Timelimit,ReqTRES,JobName,Constraints,"          \
    "SubmitLine"

struct jc_past_job {
    const char *id; /* of the whole array, for its tasks */
    struct jc_request request;
    struct jc_facts facts;
    struct jc_knowledge known;
};

struct jc_past;

/* Reads as far as the header. The caller closes `descriptor`. `policy` says how to read options. */
struct jc_past *jc_past_open(struct jc_arena *arena, int descriptor, const char *path,
                             const struct jc_policy *policy);

/* False at the end. The job lasts until the next call, or until `scratch` is released. A row that
 * cannot be read fails in the arena that `past` was opened in. */
bool jc_past_next(struct jc_past *past, struct jc_arena *scratch, struct jc_past_job *job);

#endif

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Past submissions, rebuilt from sacct's rows in constant memory. Each says which of its fields are
 * known. Steps are skipped, and the tasks of an array are one submission. */
#ifndef JC_HISTORY_PAST_H
#define JC_HISTORY_PAST_H

#include "lib/history/sacct.h"
#include "lib/judge/facts.h"
#include "lib/judge/policy.h"

#define JC_REPLAY_COMMAND                                                                          \
    "sacct -aXP -S now-30days --delimiter=$'\\t' -o "                                              \
    "JobID,User,Account,QOS,Partition,Reservation,Timelimit,Group,Submit,ReqTRES,JobName,"         \
    "Constraints,SubmitLine"

struct jc_past_job {
    const char *id; /* of the whole array, for its tasks. NULL for a submission in a journal */
    struct jc_request request;
    struct jc_facts facts;
    struct jc_knowledge known;
};

struct jc_past;

/* Reads as far as the header. `policy` says how to read options, and
 * `needs` which costly facts any rule reads. */
struct jc_past *jc_past_open(struct jc_arena *arena, struct jc_lines lines,
                             const struct jc_policy *policy, unsigned needs);

/* False at the end. The job lasts until the next call, or until `scratch` is released. A row that
 * cannot be read fails in the arena that `past` was opened in. */
bool jc_past_next(struct jc_past *past, struct jc_arena *scratch, struct jc_past_job *job);

#endif

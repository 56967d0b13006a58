/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The outcome of judging a job. It lives in the arena that was judged in, and refers to the policy
 * and the request. */
#ifndef JC_JUDGE_VERDICT_H
#define JC_JUDGE_VERDICT_H

#include "lib/job/finding.h"

struct jc_edit {
    const char *id;
    enum jc_field field;
    struct jc_field_value from;
    struct jc_field_value to;
};

struct jc_verdict {
    bool accepted;
    struct jc_finding *findings;
    size_t finding_count;
    /* In the order made. A refused job has no edits, and no notes of them. */
    struct jc_edit *edits;
    size_t edit_count;
    struct jc_request request;   /* with the edits applied */
    struct jc_strings unchecked; /* ids of rules that lacked a fact */
    bool capped;                 /* the policy's running cap applies to this job */
    bool newly_capped;           /* it does because of this update, so the job lacks its licence */
};

/* The first finding that refuses the job, or NULL. */
const struct jc_finding *jc_first_error(const struct jc_verdict *verdict);

/* Takes out the findings of that level. */
void jc_verdict_drop(struct jc_verdict *verdict, enum jc_level level);

/* Makes `verdict` a refusal, which has no edits and no notes of them, of the job as `asked`. */
void jc_verdict_refuse(struct jc_verdict *verdict, const struct jc_request *asked);

#endif

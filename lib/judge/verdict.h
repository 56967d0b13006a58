/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The outcome of judging a job. It lives in the arena that was judged in, and refers to the policy
 * and the request. Messages and hints are single lines with any user's text made printable. */
#ifndef JC_JUDGE_VERDICT_H
#define JC_JUDGE_VERDICT_H

#include "lib/job/request.h"

/* The id of findings that are jobcheck's own and no rule's. */
#define JC_RESERVED_ID "jobcheck"

enum jc_level {
    JC_ERROR,   /* refuses the job */
    JC_WARNING, /* shown to the user */
    JC_NOTE,    /* announces a rewrite */
    JC_AUDIT,   /* logged, and not shown to the user */
};

/* What a finding is about, so that the plugin can return Slurm's matching error code. */
enum jc_cause {
    JC_CAUSE_POLICY,
    JC_CAUSE_TIME,
    JC_CAUSE_JOB_COUNT,
    JC_CAUSE_GRES,
    JC_CAUSE_NODE_COUNT,
    JC_CAUSE_SHAPE,
    JC_CAUSE_PARTITION,
    JC_CAUSE_LICENSES,
};

struct jc_finding {
    const char *id;
    enum jc_level level;
    enum jc_cause cause;
    enum jc_field field; /* the option to point at, or JC_NO_FIELD */
    const char *message; /* whole sentences, with the value and the limit */
    const char *hint;    /* what to type instead; may be NULL */
    bool unevaluated;    /* it says that the rule could not be evaluated, not that it was broken */
};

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

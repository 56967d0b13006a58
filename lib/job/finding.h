/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One thing said about a job, whether by sbatch's reader, by a site's rule or by advice. Messages
 * and hints are single lines, with any user's text made printable. */
#ifndef JC_JOB_FINDING_H
#define JC_JOB_FINDING_H

#include "lib/job/request.h"

/* The id of findings that are jobcheck's own and no rule's. */
#define JC_RESERVED_ID "jobcheck"

enum jc_level {
    JC_ERROR,   /* refuses the job */
    JC_WARNING, /* shown to the user */
    JC_NOTE,    /* announces a rewrite, or informs */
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
    JC_CAUSE_ACCOUNT,
    JC_CAUSE_QOS,
    JC_CAUSE_MIXED_ASSOCIATIONS,
    JC_CAUSE_RESERVATION,
    JC_CAUSE_RESERVATION_ACCESS,
};

enum jc_origin {
    JC_FROM_NOWHERE,
    JC_FROM_SCRIPT,
    JC_FROM_ENVIRONMENT,
    JC_FROM_COMMAND_LINE
};

/* Where something was typed. */
struct jc_span {
    enum jc_origin origin;
    size_t start; /* in the script: byte offsets, `end` being one past the last */
    size_t end;
    int line; /* in the script: characters from 1 */
    int column;
    int width;
    const char *typed; /* elsewhere: "--time 10" or "SBATCH_TIMELIMIT=10" */
};

struct jc_finding {
    const char *id;
    const char *message; /* whole sentences, with the value and the limit */
    const char *hint;    /* what to type instead; may be NULL */
    struct jc_span span;
    /* Set if the mistake has only one possible meaning: the text to put in place of `replaced`. */
    const char *replacement;
    struct jc_span replaced;
    bool unsafe;     /* the job may run as it is, and do something else after the repair */
    bool translated; /* on a #PBS or #BSUB line, which no repair touches */

    enum jc_level level;
    size_t part;        /* counted from 1 in a heterogeneous job, else 0 */
    const char *source; /* "sbatch", "site" or "advice", for jobcheck's output */

    /* A rule sees no script, so it gives these in place of `span`. */
    enum jc_cause cause;
    enum jc_field field;             /* the option to point at, or JC_NO_FIELD */
    const struct jc_request *offers; /* the requests that the hint of a fit rule offers */
    size_t offer_count;
    bool unevaluated; /* the rule could not be evaluated, which is not to say that it is broken */
};

struct jc_findings {
    struct jc_finding *items;
    size_t count;
};

#endif

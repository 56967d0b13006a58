/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a verdict says to the user and to the controller's log. */
#ifndef JC_PLUGIN_REPLY_H
#define JC_PLUGIN_REPLY_H

#include "lib/judge/verdict.h"

/* Whom and what a verdict is about. */
struct jc_subject {
    uint32_t uid;
    uint32_t job_id;  /* 0 for a new job */
    const char *name; /* the job's; may be NULL */
};

/* The lines that the user sees, or NULL if there are none. `help` may be NULL. */
const char *jc_reply_text(struct jc_arena *arena, const struct jc_verdict *verdict,
                          const char *help);

/* The lines for the log: one for a refusal, with all its causes, and one for each rewrite, warning,
 * audit hit and rule that could not be evaluated. `refusal` is the word for a refusal. */
struct jc_strings jc_reply_log(struct jc_arena *arena, const struct jc_verdict *verdict,
                               struct jc_subject subject, const char *refusal);

#endif

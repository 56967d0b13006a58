/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The calls of srun and sbatch in a script, read as those commands read their arguments. */
#ifndef JC_ADVICE_STEPS_H
#define JC_ADVICE_STEPS_H

#include "lib/advice/advisor.h"

struct jc_step {
    const struct jc_shell_command *command;
    bool is_srun;
    /* Of the words before the first one that the shell will expand. */
    const struct jc_submission *submission;
    bool is_whole; /* it has options, and those words hold them all */
};

struct jc_steps {
    struct jc_step *items;
    size_t count;
    bool is_read;
};

/* Read once for all advisors. */
const struct jc_steps *jc_steps_of(struct jc_advice_ctx *ctx);

/* The last use of that option among the step's, or NULL. */
const struct jc_use *jc_step_use(const struct jc_step *step, enum jc_option_id id);

/* The place of the step's word that `typed` begins with, else of the command's name. */
struct jc_span jc_step_span(const struct jc_step *step, const char *typed);

/* Whether any of the step's words, expanded or not, begins with `text`. */
bool jc_step_mentions(const struct jc_step *step, const char *text);

#endif

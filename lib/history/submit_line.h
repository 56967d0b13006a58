/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a user typed, from sacct's SubmitLine. Slurm joins the words with spaces and keeps no quotes
 * (slurm_option_get_argv_str, 22.05 to 26.05), so only the options before the first plain word can
 * be read reliably. */
#ifndef JC_HISTORY_SUBMIT_LINE_H
#define JC_HISTORY_SUBMIT_LINE_H

#include "lib/judge/policy.h"

struct jc_typed {
    const struct jc_request *request; /* NULL if the line cannot be read */
    bool whole;                       /* no script, and no later word, can have added options */
};

struct jc_submit_lines;

/* For the release and the site's options that `policy` names. */
const struct jc_submit_lines *jc_submit_lines_make(struct jc_arena *arena,
                                                   const struct jc_policy *policy);

/* The result does not refer to `line`. */
struct jc_typed jc_submit_line_read(struct jc_arena *arena, const struct jc_submit_lines *reader,
                                    const char *line);

#endif

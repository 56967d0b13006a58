/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads past jobs from sacct's output or from journals, one at a time and in constant memory. */
#ifndef JC_ADMIN_REPLAY_INPUT_H
#define JC_ADMIN_REPLAY_INPUT_H

#include "cli/admin/journal/read.h"
#include "lib/history/past.h"

struct jc_input {
    const char *command; /* for notes */
    /* For sacct's output, as jc_past_open() takes them. With no policy only journals are read. */
    const struct jc_policy *policy;
    unsigned needs;
    /* Called for each job. `recorded` is NULL for one from sacct. All three last for the call. */
    void (*take)(void *context, struct jc_arena *scratch, struct jc_past_job *job,
                 const struct jc_recorded *recorded);
    void *context;
    int64_t since; /* lines of a journal that are older are passed over */

    /* What was found. */
    bool has_journal;
    int64_t torn;    /* lines that were skipped */
    int64_t dropped; /* lines that the plugin could not write */
};

/* Reads the files from the oldest to the newest. "-" is standard input. */
void jc_input_read(struct jc_arena *arena, struct jc_input *input, struct jc_strings paths);

#endif

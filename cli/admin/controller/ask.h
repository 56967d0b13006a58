/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The one way in which jobcheck-admin calls libslurm: in a process of its own, whose end frees the
 * answers. */
#ifndef JC_ADMIN_CONTROLLER_ASK_H
#define JC_ADMIN_CONTROLLER_ASK_H

#include "lib/base/file.h"
#include "lib/base/text.h"

struct jc_question {
    void (*write_answer)(struct jc_buffer *answer, int argument); /* runs in that process */
    int argument;
    const char *if_late; /* NULL for a plain message */
};

/* Returns what was written, or fails as the writer did. */
struct jc_file jc_ask_controller(struct jc_arena *arena, unsigned seconds,
                                 struct jc_question question);

#define JC_HOW_TO_CHECK "see whether it is up with 'scontrol ping'"

/* Fails unless `result`, of a call that asks the controller for `what`, is a success. */
void jc_require_answer(struct jc_arena *arena, int result, const char *what);

#endif

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Appends lines to the journal from a thread of its own, so that no disk can hold up a job. A line
 * that cannot be queued or written is dropped, and counted in the log and in the next line. */
#ifndef JC_PLUGIN_JOURNAL_JOURNAL_H
#define JC_PLUGIN_JOURNAL_JOURNAL_H

#include <stdbool.h>
#include <stdint.h>

struct jc_journal_line {
    const char *text; /* as jc_journal_begin() leaves it; NULL if it could not be made */
    /* Whether the text has these names. If not, the thread looks up the ids and adds them. */
    bool has_user;
    bool has_group;
    uint32_t uid;
    uint32_t gid;
};

/* Copies the line, and returns at once. */
void jc_journal_add(const char *path, struct jc_journal_line line);

/* Gives the thread up to a second to write what is queued. */
void jc_journal_flush(void);

#endif

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes one line of the journal, whose format is in docs/journal.md. cli/admin/journal/ reads it.
 * No JSON library is used, because slurmctld may have loaded another with the same names. */
#ifndef JC_JOURNAL_LINE_H
#define JC_JOURNAL_LINE_H

#include "lib/judge/submission.h"

enum {
    JC_JOURNAL_VERSION = 1
};

struct jc_journal_entry {
    uint32_t fingerprint;
    struct jc_facts facts;
    const struct jc_request *request; /* on an update, the queued job. NULL if it was not read */
    const struct jc_update *update;   /* or NULL */
    uint32_t job_id;                  /* 0 for a submission */
    const struct jc_verdict *verdict;
    bool deferred;
    bool replayable; /* the rules gave the verdict, and not the plugin itself */
};

/* A line is these four in turn. They are separate because the user's names may be looked up later
 * than the job is judged, and because drops are counted until the line is written. */
void jc_journal_begin(struct jc_buffer *line, const struct jc_journal_entry *entry);
void jc_journal_add_user(struct jc_buffer *line, const struct jc_user *user);
void jc_journal_add_group(struct jc_buffer *line, const char *group);
void jc_journal_end(struct jc_buffer *line, int64_t dropped);

/* By enum jc_level. */
extern const char *const jc_journal_levels[JC_AUDIT + 1];

#endif

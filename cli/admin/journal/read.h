/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads the lines of a journal, which lib/journal/line.c wrote. */
#ifndef JC_ADMIN_JOURNAL_READ_H
#define JC_ADMIN_JOURNAL_READ_H

#include "lib/journal/line.h"

enum {
    JC_JOURNAL_MAX_LINE = 4 << 20
};

/* A line's entry. Its verdict has findings and edits, but no request. */
struct jc_recorded {
    struct jc_journal_entry entry;
    int64_t dropped;          /* lines, before this one */
    bool no_such_reservation; /* the job named one that the controller did not have */
};

/* False if the text is not one whole JSON object, as when a write was cut short. Fails at `at` if
 * it is one, but no entry of a journal. The result lives in `arena`. */
bool jc_journal_parse(struct jc_arena *arena, const char *text, struct jc_position at,
                      struct jc_recorded *recorded);

#endif

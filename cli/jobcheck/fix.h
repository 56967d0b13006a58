/* SPDX-License-Identifier: GPL-2.0-or-later */
/* --fix and --diff: makes the repairs that a check offers, until it offers no more. */
#ifndef JC_JOBCHECK_FIX_H
#define JC_JOBCHECK_FIX_H

#include "cli/jobcheck/result.h"

enum jc_fix_mode {
    JC_FIX_NOTHING,
    JC_FIX_IN_PLACE,
    JC_FIX_AS_DIFF
};

struct jc_fixer {
    enum jc_fix_mode mode;
    /* For diffs, and for a script from standard input. May be NULL if neither comes. */
    FILE *output;
    bool unsafe; /* also make the repairs that may change what a working script does */
};

/* If this run prints a diff or a script, takes standard output for that alone, and sends what is
 * printed to `stdout` to standard error. */
struct jc_fixer jc_fixer_start(struct jc_arena *arena, enum jc_fix_mode mode,
                               struct jc_strings scripts);

/* Repairs the script that `checked` is about. Returns the result for the script as it now stands:
 * repaired after --fix, and unchanged after --diff. Trouble is an outcome, and changes no file. */
struct jc_result jc_fix(struct jc_arena *arena, const struct jc_fixer *fixer,
                        const struct jc_checker *checker, const struct jc_result *checked);

#endif

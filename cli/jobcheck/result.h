/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What jobcheck found in one script, and how it finds it. */
#ifndef JC_JOBCHECK_RESULT_H
#define JC_JOBCHECK_RESULT_H

#include "cli/common/report.h"
#include "cli/jobcheck/history.h"
#include "lib/judge/evaluate.h"
#include "lib/sbatch/any_release.h"

/* What stands for a script's path when there is only --wrap. */
#define JC_WRAP_PATH "--wrap"

/* What is the same for every script of a run. */
struct jc_checker {
    const struct jc_policy *policy;   /* NULL if there are no site rules */
    const struct jc_history *history; /* NULL without --history */
    struct jc_facts facts;
    struct jc_invocation invocation;       /* without its script */
    const struct jc_dialects *any_release; /* NULL if the release is known */
};

/* In rising order of gravity, and equal to the exit status that each calls for. */
enum jc_outcome {
    JC_OUTCOME_ACCEPT,
    JC_OUTCOME_REJECT,
    JC_OUTCOME_ERROR
};

struct jc_part_edit {
    struct jc_edit edit;
    size_t part; /* as in struct jc_finding */
};

struct jc_result {
    const char *path;
    enum jc_outcome outcome;
    struct jc_error error; /* why the outcome is JC_OUTCOME_ERROR */
    struct jc_file script;
    const struct jc_part *parts;
    size_t part_count;
    struct jc_finding *findings;
    size_t finding_count;
    struct jc_part_edit *edits;
    size_t edit_count;
    struct jc_strings unchecked;
    const char *help; /* the site's, if the site's rules refuse the job; else NULL */
};

/* Reads and judges the script at `path`: "-" is standard input, and NULL none, for --wrap.
 * Does not fail: trouble is an outcome. */
struct jc_result jc_check(struct jc_arena *arena, const struct jc_checker *checker,
                          const char *path);

/* The same for a script that is in memory, and must outlive the result. */
struct jc_result jc_check_bytes(struct jc_arena *arena, const struct jc_checker *checker,
                                struct jc_file script);

/* The result for a script that could not be dealt with, because of the arena's last failure. */
struct jc_result jc_trouble(const struct jc_arena *arena, const char *path);

#endif

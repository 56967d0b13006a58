/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One kind of advice: a function, and a row in table.c. */
#ifndef JC_ADVICE_ADVISOR_H
#define JC_ADVICE_ADVISOR_H

#include "lib/advice/advice.h"
#include "lib/advice/shell.h"
#include "lib/base/yaml_read.h"

/* What an advisor looks at. */
struct jc_advice_ctx {
    struct jc_arena *arena;
    const struct jc_advice_case *job;
    const struct jc_shell *shell;
    struct jc_steps *steps; /* for jc_steps_of() */
    struct jc_facts facts;  /* the job's, or none, with its cluster */
    size_t part;
    const struct jc_request *request; /* of that part */
    const void *settings;             /* from the advisor's `load` */

    const struct jc_advisor *advisor;
    const struct jc_advice_rule *rule; /* or NULL */
    const struct jc_silences *silences;
    struct jc_findings *given;
    size_t said;
};

struct jc_advisor {
    const char *id;
    enum jc_level level;
    void (*check)(struct jc_advice_ctx *ctx); /* or NULL, if there is `inspect` */
    const char *summary;                      /* one sentence */
    const char *explanation;                  /* a short paragraph, for --explain */
    bool whole_script; /* called once, with the first part; otherwise for each part */
    /* Called for each option of the job that has a value, and that no later one overrides. */
    void (*inspect)(struct jc_advice_ctx *ctx, const struct jc_use *use);

    bool off_by_default; /* until a rule file's `advice` names it */
    /* Its own keys in the rule file, separated by spaces, and their reader. Both may be NULL. */
    const char *keys;
    const void *(*load)(struct jc_arena *arena, const struct jc_yaml *node);
};

extern const struct jc_advisor jc_numa_straddle, jc_threads_not_cores;
extern const struct jc_advisor jc_login_shell, jc_protected_variables, jc_no_tmp,
    jc_greedy_programs, jc_timing_run, jc_checkpoint_signal;

/* Ends with NULL. */
extern const struct jc_advisor *const jc_advisors[];

/* NULL if there is none of that id. */
const struct jc_advisor *jc_advisor_named(const char *id);

enum {
    JC_MOST_OF_ONE_ADVICE = 50
};

/* Gives the current advisor's advice, unless the script disables it or it has been given
 * JC_MOST_OF_ONE_ADVICE times. `problem` needs no id, and its texts are made printable. */
void jc_advice_give(struct jc_advice_ctx *ctx, struct jc_finding problem);

/* Where the option that set `field` was typed, if anywhere. */
struct jc_span jc_advice_span(const struct jc_advice_ctx *ctx, enum jc_field field);

#endif

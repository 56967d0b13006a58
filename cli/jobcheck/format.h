/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The ways to print results. Each writes to standard output a script at a time, so memory does not
 * grow with their number. */
#ifndef JC_JOBCHECK_FORMAT_H
#define JC_JOBCHECK_FORMAT_H

#include "cli/jobcheck/result.h"

/* The document that a run is writing. */
struct jc_output {
    const struct jc_checker *checker;
    bool show;       /* add each job as Slurm will see it */
    size_t entries;  /* how many items the format has put in its list so far */
    bool incomplete; /* some script could not be checked */
};

/* Call `open` and `print` inside jc_try(). `open` and `close` may be NULL. */
struct jc_format {
    const char *name;
    bool can_show;
    void (*open)(struct jc_arena *arena, const struct jc_output *output);
    void (*print)(struct jc_arena *arena, struct jc_output *output, const struct jc_result *result);
    void (*close)(const struct jc_output *output);
};

extern const struct jc_format jc_text_format;
extern const struct jc_format jc_gcc_format;
extern const struct jc_format jc_json_format;
extern const struct jc_format jc_sarif_format;

/* A finding's message without its last full stop, after what its place alone does not tell. */
const char *jc_headline(struct jc_arena *arena, const struct jc_finding *finding);

#endif

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The last step of reading. sbatch often reports an error some way after the mistake that caused
 * it. A diagnosis looks back for that mistake, and rewrites the problem's message, position and
 * repair. It keeps the id and never changes whether the job is refused. */
#ifndef JC_SBATCH_DIAGNOSE_H
#define JC_SBATCH_DIAGNOSE_H

#include "lib/sbatch/reading.h"

#define JC_BLANKS " \t\v\f\r"

/* A problem with a word. */
struct jc_symptom {
    struct jc_arena *arena;
    const struct jc_dialect *dialect;
    struct jc_finding *problem;
    /* The option whose value is wrong, or that a stray word follows at once. May be NULL. */
    const struct jc_use *use;
    /* The rest of the line as typed. It starts at `use`, or at the word if there is no `use`. */
    const char *text;
    struct jc_span origin; /* where `text` starts */
    const char *word;      /* what the problem points at, within `text` */
    const char *word_end;
    const char *explained; /* later problems that start before this have the same cause */
};

/* Returns false, having changed nothing, if it does not apply. */
typedef bool jc_diagnosis(struct jc_symptom *symptom);

/* diagnose_characters.c */
jc_diagnosis jc_diagnose_invisible, jc_diagnose_dash, jc_diagnose_curly_quotes;
/* diagnose_names.c */
jc_diagnosis jc_diagnose_dash_count, jc_diagnose_name;
/* diagnose_values.c */
jc_diagnosis jc_diagnose_equals, jc_diagnose_quantity, jc_diagnose_split_value;

/* The size of the Unicode space or invisible character at `text`, or 0. */
size_t jc_invisible_size(const char *text);

/* diagnose_file.c: for a problem of the file as a whole. True if it is the cause of all others. */
bool jc_diagnose_file(struct jc_reading *reading, struct jc_finding *problem);

static inline bool jc_symptom_is(const struct jc_symptom *symptom, const char *id)
{
    return jc_equal(symptom->problem->id, id);
}

static inline bool jc_takes_prose(const struct jc_use *use)
{
    return use->option->id == JC_OPTION_JOB_NAME || use->option->id == JC_OPTION_COMMENT;
}

/* Gives the problem new words; a NULL `message` keeps the old one. Returns true. */
bool jc_symptom_explain(struct jc_symptom *symptom, const char *message, const char *hint);
/* These take pointers into `text`, and do nothing outside a script. */
void jc_symptom_point(struct jc_symptom *symptom, const char *start, const char *end);
void jc_symptom_repair(struct jc_symptom *symptom, const char *start, const char *end,
                       const char *replacement);

/* The option whose full name is the `length` bytes at `name`, or NULL. */
const struct jc_option *jc_symptom_option(const struct jc_symptom *symptom, const char *name,
                                          size_t length);

/* The span of the `length` bytes at `offset` in `text`, where `text` starts at `origin`. */
struct jc_span jc_span_inside(struct jc_span origin, const char *text, size_t offset,
                              size_t length);

#endif

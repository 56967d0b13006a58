/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The expressions of --constraint, such as "intel&(ssd|nvme)", "[rack1|rack2]" and "gpu*2". */
#ifndef JC_SYNTAX_FEATURES_H
#define JC_SYNTAX_FEATURES_H

#include "lib/base/text.h"

enum {
    JC_FEATURES_MAX_LENGTH = 1024 /* the controller refuses a longer constraint */
};

/* A feature's name, or a group of terms. The whole expression is a group. */
struct jc_features {
    const char *name; /* NULL for a group */
    size_t offset;    /* of the name in the text */
    struct jc_features *terms;
    size_t term_count;
    int64_t nodes;  /* after `*`: how many of the job's nodes need it. 0 for all of them */
    bool or_else;   /* joined to the term before by `|`. Both `&` and `,` mean "and" */
    bool bracketed; /* a group in [] */
    bool is_choice; /* bracketed, with only `|` between its terms */
};

/* NULL is an empty expression. Returns NULL, or what is wrong with the text. */
const char *jc_features_parse(struct jc_arena *arena, const char *text,
                              struct jc_features *features);

/* "[a|b]" puts the whole job on nodes with a, or on nodes with b. Returns how many such choices
 * there are: 1 or more. */
size_t jc_features_choices(const struct jc_features *features);

/* Whether a node that has `offered` satisfies the expression, under one of its choices. Operators
 * apply from left to right, as in Slurm. Node counts are not looked at. */
bool jc_features_match(const struct jc_features *features, size_t choice,
                       struct jc_strings offered);

/* The first term, at any depth, for which `test` is true, or NULL. */
const struct jc_features *jc_features_find(const struct jc_features *features,
                                           bool (*test)(const struct jc_features *term, void *),
                                           void *context);

#endif

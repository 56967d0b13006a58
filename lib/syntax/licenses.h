/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Lists of licences, such as "matlab:2,scratch". */
#ifndef JC_SYNTAX_LICENSES_H
#define JC_SYNTAX_LICENSES_H

#include "lib/base/text.h"

struct jc_license {
    const char *name;
    int64_t count;
    /* From Slurm 25.11 a count may be a name that only the controller knows. It stands for 1. */
    const char *symbol;
};

struct jc_license_list {
    struct jc_license *items;
    size_t count;
    bool any; /* joined by `|`, which from Slurm 25.05 means that one of them will do */
};

/* Reads every release's separators; repeats add up. NULL is an empty list. Returns NULL, or what is
 * wrong with the text. */
const char *jc_licenses_parse(struct jc_arena *arena, const char *text,
                              struct jc_license_list *list);

/* NULL for an empty list. */
const char *jc_licenses_spell(struct jc_arena *arena, struct jc_license_list list);

#endif

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Lists of generic resources, such as "gpu:K20:2,mic". */
#ifndef JC_SYNTAX_GRES_H
#define JC_SYNTAX_GRES_H

#include "lib/base/text.h"

struct jc_gres {
    const char *name;
    const char *type; /* NULL for any, or none */
    int64_t count;
    bool no_consume; /* on a node: jobs may ask for it but do not use it up */
};

struct jc_gres_list {
    struct jc_gres *items;
    size_t count;
};

/* Reads a job's list as Slurm does: a repeated name and type replaces the earlier one, and an
 * entry with a count of 0 is ignored. NULL is an empty list. Returns NULL, or what is wrong. */
const char *jc_gres_parse(struct jc_arena *arena, const char *text, struct jc_gres_list *list);

/* The same for a node's Gres= value, where repeats add up and "(S:0-1)" may follow a count. */
const char *jc_gres_parse_node(struct jc_arena *arena, const char *text, struct jc_gres_list *list);

/* NULL for an empty list. */
const char *jc_gres_spell(struct jc_arena *arena, struct jc_gres_list list);

/* How many of `name` the list holds: of one type, or of all if `type` is NULL. */
int64_t jc_gres_count(struct jc_gres_list list, const char *name, const char *type);

/* Whether the list holds some of `name` that have no type. */
bool jc_gres_has_untyped(struct jc_gres_list list, const char *name);

/* The resources in one of a job's tres_per_* strings, in any release's spelling ("gres:gpu:2",
 * "gres/gpu=2,cpu=4"), as jc_gres_parse() takes them. NULL if it has none or is NULL. */
const char *jc_gres_from_tres(struct jc_arena *arena, const char *tres);

#endif

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the valid name that a misspelt one most likely meant. */
#ifndef JC_BASE_NEAREST_H
#define JC_BASE_NEAREST_H

#include "lib/base/text.h"

/* Start with `{.typed = name}`, offer each valid name, then read `best`: NULL if none is close. */
struct jc_nearest {
    const char *typed;
    const char *best;
    size_t distance;
};

void jc_nearest_offer(struct jc_nearest *nearest, const char *candidate);

/* The closest of `candidates`, or NULL. */
const char *jc_nearest(const char *typed, struct jc_strings candidates);

/* Fails with "unknown WHAT 'TYPED'" and the closest valid name, or else all of them. */
_Noreturn void jc_fail_unknown(struct jc_arena *arena, struct jc_position at, const char *what,
                               const char *typed, struct jc_strings candidates);

#endif

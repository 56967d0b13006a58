/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Small changes to a request that get it past one obstacle. Another may lie behind it, and the
 * site's rules are not looked at, so a remedy must be tried before it is offered. */
#ifndef JC_PLACE_REMEDY_H
#define JC_PLACE_REMEDY_H

#include "lib/place/explain.h"

/* The nearest to the original first. */
struct jc_remedies {
    struct jc_request *items;
    size_t count;
};

struct jc_remedies jc_remedies(struct jc_arena *arena, const struct jc_misfit *misfit);

#endif

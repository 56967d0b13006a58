/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The part of a demand that follows from GPUs and other generic resources. */
#ifndef JC_PLACE_DEMAND_GRES_H
#define JC_PLACE_DEMAND_GRES_H

#include "lib/place/demand.h"

/* Reads the gres options of `parsed->request`. */
void jc_demand_parse_gres(struct jc_arena *arena, struct jc_demand *parsed);

/* Copies them from `parsed`, and works out what they imply for the job's nodes and tasks. */
void jc_demand_derive_gres(struct jc_arena *arena, struct jc_demand *demand,
                           const struct jc_demand *parsed);

#endif

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A demand's CPUs and memory, once the partition's defaults and MaxMemPerCPU have been applied. */
#ifndef JC_PLACE_DEMAND_SIZES_H
#define JC_PLACE_DEMAND_SIZES_H

#include "lib/place/demand.h"

/* Both need the demand's gres to be derived. */
int64_t jc_cpus_per_gpu(const struct jc_demand *demand);
void jc_demand_derive_sizes(struct jc_demand *demand);

#endif

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The most that one idle node can give a job that it suits. `share` is from jc_node_suits(). */
#ifndef JC_PLACE_SUPPLY_H
#define JC_PLACE_SUPPLY_H

#include "lib/place/gpu_share.h"

int64_t jc_node_cpus(const struct jc_demand *demand, const struct jc_hardware *node);
int64_t jc_node_tasks(const struct jc_demand *demand, const struct jc_hardware *node,
                      const struct jc_gpu_share *share);
int64_t jc_node_gres(const struct jc_demand *demand, const struct jc_hardware *node,
                     const struct jc_gpu_share *share, const struct jc_gres_demand *gres);

/* The CPUs that count towards the demand's `cpus` or `cpus_of_gpus`. */
int64_t jc_node_cpus_for_total(const struct jc_demand *demand, const struct jc_hardware *node,
                               const struct jc_gpu_share *share);

/* Whether the node may have fewer CPUs for the job than these say. */
bool jc_node_may_give_less(const struct jc_demand *demand, const struct jc_hardware *node);

#endif

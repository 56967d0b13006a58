/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Jobs that do not fit, but that Slurm may start with fewer GPUs than --gpus asks for. */
#ifndef JC_JUDGE_SHORT_OF_GPUS_H
#define JC_JUDGE_SHORT_OF_GPUS_H

#include "lib/judge/account_fit.h"

/* Whether the release and the job's options allow that at all. It places nothing. */
bool jc_gpus_may_go_unchecked(const struct jc_eval_ctx *eval);

/* `obstacle` is what keeps the job out of the partition. */
bool jc_may_start_short_of_gpus(const struct jc_eval_ctx *eval,
                                const struct jc_partition *partition,
                                const struct jc_obstacle *obstacle);

#endif

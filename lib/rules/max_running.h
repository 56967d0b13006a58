/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the tools that write and check slurm.conf must know of max-running's pool. */
#ifndef JC_RULES_MAX_RUNNING_H
#define JC_RULES_MAX_RUNNING_H

#include <stdint.h>

/* How many licences that release of Slurm can have in all, or JC_UNLIMITED. */
int64_t jc_most_licenses(int release);

#endif

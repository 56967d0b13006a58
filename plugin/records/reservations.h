/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What rules need to know of the controller's reservations. Call under Slurm's node lock. */
#ifndef JC_PLUGIN_RECORDS_RESERVATIONS_H
#define JC_PLUGIN_RECORDS_RESERVATIONS_H

#include <stdint.h>

/* Whole minutes to the next MAINT reservation that has yet to begin, or JC_UNLIMITED. */
int64_t jc_until_maintenance(void);

#endif

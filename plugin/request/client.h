/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a job description shows of the program that sent it. */
#ifndef JC_PLUGIN_REQUEST_CLIENT_H
#define JC_PLUGIN_REQUEST_CLIENT_H

#include "adapter/compat.h"

struct jc_client_info {
    bool interactive; /* salloc or srun */
    bool parsable;    /* sbatch --parsable, whose output is read by a program */
};

/* Call once for each part of a submission. The later parts of a heterogeneous job follow the first
 * on its thread, and have no script of their own, so they get the first one's answer. */
struct jc_client_info jc_client_of(const job_desc_msg_t *desc, bool is_later_part);

#endif

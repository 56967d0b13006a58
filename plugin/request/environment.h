/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeps a batch job's SLURM_* variables in step with its rewrites, because srun inside the job
 * takes them as options. Nothing here can fail. */
#ifndef JC_PLUGIN_REQUEST_ENVIRONMENT_H
#define JC_PLUGIN_REQUEST_ENVIRONMENT_H

#include "adapter/compat.h"
#include "lib/job/request.h"

void jc_edit_environment(job_desc_msg_t *desc, const struct jc_request *edited, jc_fields changed);

/* If the job has this variable, gives it the text, or removes it for NULL. */
void jc_renew_variable(job_desc_msg_t *desc, const char *name, const char *text);

#endif

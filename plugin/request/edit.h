/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes a verdict's edits back into Slurm's job description. Nothing here can fail, so a job is
 * never left half edited. */
#ifndef JC_PLUGIN_REQUEST_EDIT_H
#define JC_PLUGIN_REQUEST_EDIT_H

#include "adapter/compat.h"
#include "lib/job/request.h"

/* Edits `desc`, which was read as `asked`, so that it asks for `edited`. It also updates the flags
 * that slurm_opt_create_job_desc() derives, and the SLURM_* variables. The old texts are freed, so
 * neither request may be used afterwards. */
void jc_edit_desc(job_desc_msg_t *desc, const struct jc_request *asked,
                  const struct jc_request *edited);

/* Replaces one of Slurm's strings with a copy of `text`, which may be NULL or point into it. */
void jc_edit_text(char **member, const char *text);

#endif

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A site's own submit plugin, for a Slurm that was built without Lua. It does what the script in
 * plugin-rules.bats does. */
#include <slurm/slurm.h>
#include <string.h>

char *slurm_xstrdup(const char *text);
int job_submit(job_desc_msg_t *desc, uint32_t submit_uid, char **err_msg);
int job_modify(void);

const char plugin_name[] = "neighbour";
const char plugin_type[] = "job_submit/neighbour";
const uint32_t plugin_version = SLURM_VERSION_NUMBER;

int job_submit(job_desc_msg_t *desc, uint32_t submit_uid, char **err_msg)
{
    (void)submit_uid;
    *err_msg = slurm_xstrdup("The site was here.");
    if (desc->name && strcmp(desc->name, "long") == 0)
        desc->time_limit = 5760;
    return SLURM_SUCCESS;
}

int job_modify(void)
{
    return SLURM_SUCCESS;
}

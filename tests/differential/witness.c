/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job_submit plugin that writes down each request as our own plugin reads it, and sees to it that
 * no job comes of it. */
#include <stdio.h>

#include "plugin/request/desc.h"
#include "tests/differential/describe.h"

int job_submit(job_desc_msg_t *desc, uint32_t submit_uid, char **err_msg);
int job_modify(job_desc_msg_t *desc, job_record_t *job,
               uint32_t submit_uid JC_MODIFY_REPLY_PARAMETER);

const char plugin_name[] = "witness";
const char plugin_type[] = "job_submit/witness";
const uint32_t plugin_version = SLURM_VERSION_NUMBER;

static void write_down(struct jc_arena *arena, void *context)
{
    static const struct jc_policy no_policy;
    const job_desc_msg_t *desc = context;
    bool interactive = !desc->script && (!desc->het_job_offset || desc->het_job_offset == NO_VAL);
    struct jc_request request = jc_read_submission(arena, &no_policy, desc, interactive);
    const char *line = describe_request(arena, &request);
    char *path = get_extra_conf_path((char *)WITNESS_LOG);
    FILE *log = fopen(path, "ae");
    xfree(path);
    if (!log)
        return;
    fputs(line, log);
    fclose(log);
}

/* A refusal would hide a heterogeneous job's later parts. So each part loses what could stop it
 * before the last has been seen, and is sent to a partition that does not exist. */
int job_submit(job_desc_msg_t *desc, uint32_t submit_uid, char **err_msg)
{
    (void)submit_uid;
    (void)err_msg;
    struct jc_arena arena;
    jc_arena_init(&arena, NULL, 0);
    jc_try(&arena, write_down, desc);
    jc_arena_release(&arena);
    xfree(desc->array_inx);
    xfree(desc->req_nodes);
    xfree(desc->features);
    xfree(desc->prefer);
    xfree(desc->partition);
    desc->partition = xstrdup("witnessed");
    desc->min_nodes = desc->max_nodes = desc->nice = NO_VAL;
    return SLURM_SUCCESS;
}

int job_modify(job_desc_msg_t *desc, job_record_t *job,
               uint32_t submit_uid JC_MODIFY_REPLY_PARAMETER)
{
    (void)desc;
    (void)job;
    (void)submit_uid;
    (void)JC_MODIFY_REPLY;
    return SLURM_SUCCESS;
}

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Stands between slurmctld and the plugin's entry points, and makes each call from several threads
 * at once, as only newer releases do. The threads work under the locks that Slurm holds for the
 * call. */
#include "adapter/compat.h"
#include "lib/base/arena.h"

#if SLURM_VERSION_NUMBER >= SLURM_VERSION_NUM(23, 2, 0)
#define JC_MODIFY_REPLY_ARGUMENT , err_msg
#else
#define JC_MODIFY_REPLY_ARGUMENT
#endif

enum {
    THREADS = 4,
    ROUNDS = 10
};

/* The build gives plugin/entry.c's functions these names. */
int jc_real_submit(job_desc_msg_t *desc, uint32_t submit_uid, char **err_msg);
int jc_real_modify(job_desc_msg_t *desc, job_record_t *job,
                   uint32_t submit_uid JC_MODIFY_REPLY_PARAMETER);
__typeof__(jc_real_submit) job_submit;
__typeof__(jc_real_modify) job_modify;

struct race {
    uint32_t uid;
    job_record_t *job; /* NULL for a submission */
};

/* Every other request is over the rules' limit on time. */
static void *call_often(void *context)
{
    const struct race *race = context;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        job_desc_msg_t *desc = xmalloc(sizeof *desc);
        char *reply = NULL;
        char **err_msg = &reply;
        slurm_init_job_desc_msg(desc);
        desc->user_id = race->uid;
        desc->time_limit = round % 2 ? 10 : 10000;
        desc->num_tasks = 4;
        if (race->job)
            jc_real_modify(desc, race->job, race->uid JC_MODIFY_REPLY_ARGUMENT);
        else
            jc_real_submit(desc, race->uid, err_msg);
        xfree(reply);
        slurm_free_job_desc_msg(desc);
    }
    return NULL;
}

static void run_race(struct race race)
{
    pthread_t threads[THREADS];
    JC_EACH (thread, threads, THREADS)
        pthread_create(thread, NULL, call_often, &race);
    JC_EACH (thread, threads, THREADS)
        pthread_join(*thread, NULL);
}

int job_submit(job_desc_msg_t *desc, uint32_t submit_uid, char **err_msg)
{
    run_race((struct race){submit_uid, NULL});
    return jc_real_submit(desc, submit_uid, err_msg);
}

int job_modify(job_desc_msg_t *desc, job_record_t *job,
               uint32_t submit_uid JC_MODIFY_REPLY_PARAMETER)
{
    run_race((struct race){submit_uid, job});
    return jc_real_modify(desc, job, submit_uid JC_MODIFY_REPLY_ARGUMENT);
}

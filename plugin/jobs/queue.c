/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/jobs/queue.h"

#include <time.h>

#include "adapter/compat.h"
#include "plugin/system.h"

struct walk {
    bool (*visit)(const struct jc_record *, void *);
    void *context;
};

static int is_active(void *item, void *unused)
{
    (void)unused;
    const job_record_t *job = item;
    return !IS_JOB_FINISHED(job) && !IS_JOB_REVOKED(job);
}

/* A heterogeneous job counts once, through its first part, for as long as any part is active. */
static uint32_t weight_of(job_record_t *job)
{
    if (job->het_job_id && job->het_job_offset > 0)
        return 0;
    if (!is_active(job, NULL))
        return job->het_job_list && list_find_first(job->het_job_list, is_active, NULL);
    /* An array's last task keeps array_recs, with a count of 0. */
    return job->array_recs && job->array_recs->task_cnt ? job->array_recs->task_cnt : 1;
}

static struct jc_record record_of(job_record_t *job)
{
    return (struct jc_record){
        .id = job->job_id,
        .uid = job->user_id,
        .weight = weight_of(job),
        .split = job->array_job_id && job->array_job_id != job->job_id,
        .cron = job->bit_flags & CRON_JOB && !IS_JOB_RUNNING(job),
        .licenses = job->licenses,
        .partition = IS_JOB_PENDING(job) || !job->part_ptr ? job->partition : job->part_ptr->name,
        .account = job->account,
        .qos = job->qos_ptr ? job->qos_ptr->name : NULL,
    };
}

static int visit_job(void *job, void *context)
{
    struct walk *walk = context;
    struct jc_record record = record_of(job);
    return walk->visit(&record, walk->context) ? 0 : -1;
}

bool jc_queue_find(uint32_t id, struct jc_record *record)
{
    job_record_t *job = find_job_record(id);
    if (job)
        *record = record_of(job);
    return job != NULL;
}

bool jc_queue_walk(bool (*visit)(const struct jc_record *, void *), void *context)
{
    struct walk walk = {visit, context};
    return !job_list || list_for_each_ro(job_list, visit_job, &walk) >= 0;
}

size_t jc_queue_length(void)
{
    return job_list ? (size_t)list_count(job_list) : 0;
}

uint32_t jc_queue_next_id(void)
{
    return jc_threads_end_with_requests() ? 0 : get_next_job_id(true);
}

/* In a federation the bits above MAX_JOB_ID name the cluster. */
uint32_t jc_queue_end_of_ids(uint32_t id)
{
    return (id & ~(uint32_t)MAX_JOB_ID) + slurm_conf.max_job_id;
}

/* _list_find_job_old() compares MinJobAge in whole seconds, and purges nothing if it is 0. */
int64_t jc_queue_shortest_life(void)
{
    return slurm_conf.min_job_age ? (slurm_conf.min_job_age - 1) * JC_SECOND : INT64_MAX;
}

int64_t jc_queue_stamp(void)
{
    return last_job_update < time(NULL) ? last_job_update : 0;
}

/* Set by a reconfigure, which may strip licences from jobs, and when a backup takes over. */
int64_t jc_queue_epoch(void)
{
    return slurm_conf.last_update;
}

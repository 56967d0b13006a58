/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The controller's job records, as the job index sees them. Call under Slurm's job lock. */
#ifndef JC_PLUGIN_JOBS_QUEUE_H
#define JC_PLUGIN_JOBS_QUEUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct jc_record {
    uint32_t id;
    uint32_t uid;
    uint32_t weight; /* how many active jobs it stands for; 0 once it has ended */
    bool split;      /* split from an array by job_array_split(), and never submitted */
    bool cron;       /* from a crontab and not running, so a new crontab would remove it */
    /* Each of these may be NULL. */
    const char *licenses;
    const char *partition; /* a list while it waits in several */
    const char *account;
    const char *qos;
};

/* A hash look-up. False if there is no such record. */
bool jc_queue_find(uint32_t id, struct jc_record *record);

/* Calls `visit` for each record. Stops and returns false as soon as `visit` returns false. */
bool jc_queue_walk(bool (*visit)(const struct jc_record *, void *), void *context);

size_t jc_queue_length(void);

/* The id that the next record will get. Returns 0 where each request has its own thread, because
 * the end of that thread already shows that the request is over. Use it sparingly: Slurm's
 * get_next_job_id() tests whether that job's folder exists. It also needs the federation lock,
 * which every caller of the plugin holds but _slurm_rpc_submit_batch_het_job() (22.05 to 26.05). */
uint32_t jc_queue_next_id(void);

/* The id at which get_next_job_id(), counting up from `id`, wraps round. It is not itself given. */
uint32_t jc_queue_end_of_ids(uint32_t id);

/* No job that has run is purged sooner than this many microseconds after it was made. */
int64_t jc_queue_shortest_life(void);

/* A value that changes whenever a record is made or purged. It is 0 during the second of the last
 * change, because another change in that second would not show. */
int64_t jc_queue_stamp(void);

/* Changes when the controller may have replaced or altered its records wholesale. */
int64_t jc_queue_epoch(void);

#endif

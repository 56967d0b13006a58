/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Submits jobs through libslurm. Run it as root in a throw-away cluster. It reads orders, one a
 * line, and answers each with the jobs accepted and the microseconds taken:
 *
 *   time UID COUNT   submit as that user, then cancel what was accepted; the time is the median
 *   hold UID COUNT   queue that many held jobs for that user
 *
 * An empty line ends it. */
#include <err.h>
#include <signal.h>
#include <slurm/slurm.h>
#include <slurm/slurm_version.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tests/bench/timing.h"

enum {
    MOST_JOBS = 10000
};

/* The controller learns who we are from munge, which asks the kernel. */
static void become(uid_t uid)
{
    if (seteuid(0) != 0 || setegid(uid) != 0 || seteuid(uid) != 0)
        err(2, "cannot become user %u", uid);
}

/* As `sbatch --time=60 --ntasks=4`. Returns the job's id, or 0 if it is refused. */
static uint32_t submit(uid_t uid, char *held_array)
{
    static char *environment[] = {(char *)"PATH=/usr/bin:/bin", NULL};
    job_desc_msg_t job;
    slurm_init_job_desc_msg(&job);
    job.name = (char *)"bench";
    job.script = (char *)"#!/bin/sh\ntrue\n";
    job.work_dir = (char *)"/tmp";
    job.environment = environment;
    job.env_size = 1;
    job.user_id = job.group_id = uid;
    job.time_limit = 60;
    job.num_tasks = job.min_cpus = 4;
    job.bitflags = JOB_NTASKS_SET;
    job.array_inx = held_array;
    if (held_array)
        job.priority = 0;

    submit_response_msg_t *response = NULL;
    if (slurm_submit_batch_job(&job, &response) != SLURM_SUCCESS || !response)
        return 0;
#if SLURM_VERSION_NUMBER >= SLURM_VERSION_NUM(25, 11, 0)
    uint32_t id = response->step_id.job_id;
#else
    uint32_t id = response->job_id;
#endif
    slurm_free_submit_response_response_msg(response);
    return id;
}

/* Changing some tasks of an array gives each a job record of its own, which is far quicker than
 * submitting as many jobs. */
static void hold_jobs(uid_t uid, size_t count)
{
    char tasks[64];
    double start = jc_microseconds();
    snprintf(tasks, sizeof tasks, "1-%zu", count);
    become(uid);
    uint32_t id = submit(uid, tasks);

    job_desc_msg_t change;
    slurm_init_job_desc_msg(&change);
    snprintf(tasks, sizeof tasks, "%u_1-%zu", id, count - 1);
    change.job_id_str = tasks;
    change.comment = (char *)"split";
    job_array_resp_msg_t *response = NULL;
    become(0);
    if (id && slurm_update_job2(&change, &response) != SLURM_SUCCESS)
        errx(2, "cannot split the array %s", tasks);
    slurm_free_job_array_resp(response);
    printf("%zu %.1f\n", id ? count : 0, jc_microseconds() - start);
}

static void time_jobs(uid_t uid, size_t count)
{
    static double times[MOST_JOBS];
    static uint32_t ids[MOST_JOBS];
    size_t accepted = 0;
    become(uid);
    for (size_t i = 0; i < count; i++) {
        double start = jc_microseconds();
        ids[accepted] = submit(uid, NULL);
        times[i] = jc_microseconds() - start;
        accepted += ids[accepted] != 0;
    }
    for (size_t i = 0; i < accepted; i++) {
        char id[16];
        snprintf(id, sizeof id, "%u", ids[i]);
        if (slurm_kill_job2(id, SIGKILL, 0, NULL) != SLURM_SUCCESS)
            errx(2, "cannot cancel job %s", id);
    }
    printf("%zu %.1f\n", accepted, jc_median(times, count));
}

int main(void)
{
    if (!getenv("CLUSTER"))
        errx(2, "this floods a controller, so it runs only under scripts/cluster");
    slurm_init(NULL);
    for (char line[80]; fgets(line, sizeof line, stdin) && *line != '\n';) {
        char *rest = line + strcspn(line, " ");
        uid_t uid = (uid_t)strtoul(rest, &rest, 10);
        size_t count = strtoul(rest, NULL, 10);
        if (count < 1 || count > MOST_JOBS)
            errx(2, "an order is for 1 to %d jobs: %s", MOST_JOBS, line);
        if (strncmp(line, "hold ", strlen("hold ")) == 0)
            hold_jobs(uid, count);
        else
            time_jobs(uid, count);
        fflush(stdout);
    }
    return 0;
}

/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/records/snapshot.h"

#include <stdlib.h>

#include "lib/cluster/write.h"
#include "plugin/log.h"
#include "plugin/system.h"

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static pthread_t thread;
static bool running;
static struct jc_snapshot *waiting;

struct jc_snapshot *jc_snapshot_create(void)
{
    struct jc_snapshot *snapshot = calloc(1, sizeof *snapshot);
    if (snapshot) {
        jc_arena_init(&snapshot->arena, NULL, 0);
        atomic_init(&snapshot->owners, 1);
    }
    return snapshot;
}

void jc_snapshot_release(struct jc_snapshot *snapshot)
{
    if (!snapshot || atomic_fetch_sub(&snapshot->owners, 1) > 1)
        return;
    jc_arena_release(&snapshot->arena);
    free(snapshot);
}

static void log_summary(struct jc_arena *arena, void *context)
{
    const struct jc_snapshot *snapshot = context;
    jc_log(JC_LOG_INFO, "the cluster has %s", jc_cluster_summary(arena, snapshot->cluster));
}

/* NULL once the thread is to end. */
static struct jc_snapshot *take_next(void)
{
    pthread_mutex_lock(&mutex);
    while (running && !waiting)
        pthread_cond_wait(&changed, &mutex);
    struct jc_snapshot *next = waiting;
    waiting = NULL;
    pthread_mutex_unlock(&mutex);
    return next;
}

static void *log_summaries(void *unused)
{
    struct jc_arena scratch;
    jc_arena_init(&scratch, NULL, 0);
    for (struct jc_snapshot *snapshot = take_next(); snapshot; snapshot = take_next()) {
        jc_try(&scratch, log_summary, snapshot);
        jc_arena_release(&scratch);
        jc_snapshot_release(snapshot);
    }
    return unused;
}

void jc_snapshot_log(struct jc_snapshot *snapshot)
{
    pthread_mutex_lock(&mutex);
    running = running || jc_thread_start(&thread, "jobcheck-log", log_summaries, NULL);
    if (running) {
        jc_snapshot_release(waiting);
        atomic_fetch_add(&snapshot->owners, 1);
        waiting = snapshot;
        pthread_cond_signal(&changed);
    }
    pthread_mutex_unlock(&mutex);
}

void jc_snapshot_stop_logging(void)
{
    pthread_mutex_lock(&mutex);
    bool was_running = running;
    running = false;
    pthread_cond_signal(&changed);
    pthread_mutex_unlock(&mutex);
    if (was_running)
        pthread_join(thread, NULL);
}

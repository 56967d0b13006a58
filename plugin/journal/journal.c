/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/journal/journal.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "lib/journal/line.h"
#include "plugin/identity/identity.h"
#include "plugin/journal/file.h"
#include "plugin/journal/unwritten.h"
#include "plugin/log.h"
#include "plugin/system.h"

#define LOG_INTERVAL (60 * JC_SECOND)

enum {
    QUEUE_BYTES = 8 << 20,
    /* After each batch the thread rests, so that a burst of jobs does not wake it for each. */
    REST_NANOSECONDS = 10 * 1000 * 1000
};

struct queued {
    struct queued *next;
    size_t size;
    struct jc_journal_line line; /* its text follows the path */
    char path[];
};

/* The thread may be stuck in a write, so it is never joined. Like the name service's, it lasts as
 * long as the process. Nobody holds the mutex while writing or logging. */
static struct {
    pthread_mutex_t mutex;
    pthread_cond_t has_work;
    pthread_cond_t is_empty;
    bool started;
    _Atomic int64_t *unwritten; /* NULL until the first line */
    struct queued *first;
    struct queued **end;
    size_t bytes;    /* queued, or in the batch that is being written */
    int64_t dropped; /* since the last line that was written */
    int64_t next_log;
} journal = {.mutex = PTHREAD_MUTEX_INITIALIZER, .end = &journal.first};

static void drop(const char *path, const char *cause)
{
    int64_t now = jc_now();
    pthread_mutex_lock(&journal.mutex);
    int64_t dropped = ++journal.dropped;
    bool is_due = now >= journal.next_log;
    if (is_due)
        journal.next_log = now + LOG_INTERVAL;
    pthread_mutex_unlock(&journal.mutex);
    if (is_due)
        jc_log(JC_LOG_ERROR, "journal %s: dropped=%" PRId64 " so far: %s", path, dropped, cause);
}

static int64_t count_dropped(int64_t change)
{
    pthread_mutex_lock(&journal.mutex);
    int64_t dropped = journal.dropped += change;
    pthread_mutex_unlock(&journal.mutex);
    return dropped;
}

/* The file that the thread has open, and the line that it is writing. */
struct writing {
    int descriptor;
    const char *path;
    const struct queued *queued;
    int64_t dropped;
};

static void close_file(struct writing *writing)
{
    if (writing->descriptor >= 0)
        close(writing->descriptor);
    writing->descriptor = -1;
}

static void write_line(struct jc_arena *arena, void *context)
{
    struct writing *writing = context;
    const struct queued *queued = writing->queued;
    struct jc_buffer text = {.arena = arena};
    jc_buffer_add(&text, queued->line.text);
    if (!queued->line.has_user) {
        struct jc_user user = {0};
        jc_identity_find(arena, queued->line.uid, &user);
        jc_journal_add_user(&text, &user);
    }
    if (!queued->line.has_group) {
        const char *group = NULL;
        jc_identity_find_group(arena, queued->line.gid, &group);
        jc_journal_add_group(&text, group);
    }
    if (!jc_equal(writing->path, queued->path))
        close_file(writing);
    writing->path = queued->path;
    if (writing->descriptor < 0)
        writing->descriptor = jc_journal_open(queued->path);
    if (writing->descriptor < 0)
        jc_fail(arena, JC_NOWHERE, "cannot open it: %s", strerror(errno));
    writing->dropped = count_dropped(0);
    jc_journal_end(&text, writing->dropped);
    if (!jc_journal_write(writing->descriptor, text.bytes, text.length))
        jc_fail(arena, JC_NOWHERE, "cannot write to it: %s", strerror(errno));
}

static void count_written(const struct writing *writing)
{
    atomic_fetch_sub(journal.unwritten, 1 + writing->dropped);
    if (!writing->dropped)
        return;
    count_dropped(-writing->dropped);
    jc_log(JC_LOG_INFO, "journal %s: writing again after dropped=%" PRId64, writing->path,
           writing->dropped);
}

/* The file is opened anew for each batch, which is all that it takes to follow logrotate. Returns
 * the bytes freed. */
static size_t write_batch(struct queued *batch)
{
    static char scratch[16384];
    struct writing writing = {.descriptor = -1};
    for (writing.queued = batch; writing.queued; writing.queued = writing.queued->next) {
        struct jc_arena arena;
        jc_arena_init(&arena, scratch, sizeof scratch);
        if (jc_try(&arena, write_line, &writing)) {
            count_written(&writing);
        } else {
            close_file(&writing);
            drop(writing.queued->path, arena.error.message);
        }
        jc_arena_release(&arena);
    }
    close_file(&writing);

    size_t bytes = 0;
    for (struct queued *next = NULL; batch; batch = next) {
        next = batch->next;
        bytes += batch->size;
        free(batch);
    }
    return bytes;
}

static void *serve(void *unused)
{
    pthread_detach(pthread_self());
    pthread_mutex_lock(&journal.mutex);
    while (journal.started) {
        struct queued *batch = journal.first;
        if (!batch) {
            pthread_cond_broadcast(&journal.is_empty);
            pthread_cond_wait(&journal.has_work, &journal.mutex);
            continue;
        }
        journal.first = NULL;
        journal.end = &journal.first;
        pthread_mutex_unlock(&journal.mutex);
        size_t bytes = write_batch(batch);
        nanosleep(&(struct timespec){.tv_nsec = REST_NANOSECONDS}, NULL);
        pthread_mutex_lock(&journal.mutex);
        journal.bytes -= bytes;
    }
    return unused;
}

/* NULL if memory has run out. */
static struct queued *copy_line(const char *path, struct jc_journal_line line)
{
    size_t size = line.text ? sizeof(struct queued) + strlen(path) + strlen(line.text) + 2 : 0;
    struct queued *queued = size ? malloc(size) : NULL;
    if (!queued)
        return NULL;
    *queued = (struct queued){NULL, size, line};
    char *text = stpcpy(queued->path, path) + 1;
    stpcpy(text, line.text);
    queued->line.text = text;
    return queued;
}

/* Call with the mutex. Returns how many lines the last controller left unwritten. */
static int64_t start(const char *path)
{
    int64_t left = 0;
    pthread_t thread;
    if (!journal.unwritten) {
        jc_condition_init(&journal.has_work);
        jc_condition_init(&journal.is_empty);
        journal.unwritten = jc_unwritten_lines(path);
        left = jc_max(atomic_load(journal.unwritten), 0);
        atomic_store(journal.unwritten, left);
    }
    journal.started = jc_thread_start(&thread, "jobcheck-write", serve, NULL);
    journal.dropped += left;
    return left;
}

void jc_journal_add(const char *path, struct jc_journal_line line)
{
    struct queued *queued = copy_line(path, line);
    pthread_mutex_lock(&journal.mutex);
    int64_t left = journal.started ? 0 : start(path);
    atomic_fetch_add(journal.unwritten, 1);
    bool fits = queued && journal.bytes + queued->size <= QUEUE_BYTES;
    if (fits) {
        journal.bytes += queued->size;
        *journal.end = queued;
        journal.end = &queued->next;
    }
    pthread_mutex_unlock(&journal.mutex);
    pthread_cond_signal(&journal.has_work);
    if (left)
        jc_log(JC_LOG_ERROR, "journal %s: dropped=%" PRId64 " when the controller last ended", path,
               left);
    if (fits)
        return;
    drop(path, queued ? "writing has fallen behind, and the queue is full" : "out of memory");
    free(queued);
}

void jc_journal_flush(void)
{
    int64_t deadline = jc_now() + JC_SECOND;
    pthread_mutex_lock(&journal.mutex);
    while (journal.bytes > 0 && jc_wait_until(&journal.is_empty, &journal.mutex, deadline))
        continue;
    pthread_mutex_unlock(&journal.mutex);
}

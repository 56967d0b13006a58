/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/watch.h"

#include <sys/stat.h>

#include "lib/policy/load.h"
#include "plugin/log.h"
#include "plugin/records/digest.h"

#define POLL_INTERVAL (200 * JC_MILLISECOND)

/* A file that is being written may be valid so far, and lack half of its rules. */
enum {
    POLLS_AT_REST = 3
};

struct attempt {
    const struct jc_watch *watch;
    const struct jc_policy *policy;
    const struct jc_dialect *dialect;
    struct jc_strings files;
};

struct copy {
    struct jc_strings from;
    struct jc_strings to;
};

static void stamp_file(uint64_t *stamp, const char *path)
{
    struct stat status = {0};
    jc_digest_number(stamp, stat(path, &status) == 0);
    jc_digest_number(stamp, status.st_ino);
    jc_digest_number(stamp, (uint64_t)status.st_size);
    jc_digest_number(stamp, (uint64_t)status.st_ctim.tv_sec);
    jc_digest_number(stamp, (uint64_t)status.st_ctim.tv_nsec);
}

static uint64_t stamp_files(const struct jc_watch *watch)
{
    uint64_t stamp = 0;
    stamp_file(&stamp, watch->path);
    JC_EACH (file, watch->files.items, watch->files.count)
        stamp_file(&stamp, *file);
    return stamp;
}

static const struct jc_dialect *dialect_for(struct jc_arena *arena, const struct jc_policy *policy,
                                            int release)
{
    JC_EACH (rule, policy->advice, policy->advice_count)
        if (rule->in_plugin)
            return jc_dialect_make(arena, release, JC_SBATCH, policy->options,
                                   policy->option_count);
    return NULL;
}

static void read_rules(struct jc_arena *arena, void *context)
{
    struct attempt *attempt = context;
    attempt->policy = jc_policy_load(arena, attempt->watch->path, &attempt->files);
    attempt->dialect = dialect_for(arena, attempt->policy, attempt->watch->release);
}

static void copy_names(struct jc_arena *arena, void *context)
{
    struct copy *copy = context;
    JC_EACH (name, copy->from.items, copy->from.count)
        jc_strings_add(arena, &copy->to, jc_copy(arena, *name));
}

static void watch_files(struct jc_watch *watch, struct jc_strings files)
{
    struct copy copy = {.from = files};
    jc_arena_release(&watch->files_arena);
    jc_try(&watch->files_arena, copy_names, &copy);
    watch->files = copy.to;
}

/* Leaves the old policy's memory in `arena`. */
static void install(struct jc_watch *watch, struct jc_arena *arena, const struct attempt *attempt)
{
    const struct jc_policy *policy = attempt->policy;
    struct jc_arena old = watch->arena;
    pthread_mutex_lock(watch->mutex);
    watch->arena = *arena;
    watch->policy = policy;
    watch->dialect = attempt->dialect;
    pthread_mutex_unlock(watch->mutex);
    *arena = old;
    jc_log(JC_LOG_INFO, "loaded %s: rewrites=%zu checks=%zu", watch->path, policy->rewrite_count,
           policy->check_count);
    jc_log(JC_LOG_INFO, "in force: %s", jc_policy_version(policy).text);
    JC_EACH (warning, policy->warnings, policy->warning_count)
        jc_log(JC_LOG_INFO, "warning: %s", jc_error_text(warning).text);
}

static void report(struct jc_watch *watch, const struct jc_error *error)
{
    struct jc_error_text failure = jc_error_text(error);
    pthread_mutex_lock(watch->mutex);
    watch->failure = failure;
    pthread_mutex_unlock(watch->mutex);
    jc_log(JC_LOG_ERROR, "%s (%s)", failure.text,
           watch->policy ? "the last good rules stay in force"
                         : "new jobs are refused until this is mended");
}

static void load(struct jc_watch *watch)
{
    struct jc_arena arena;
    struct attempt attempt = {.watch = watch};
    uint64_t before = stamp_files(watch);
    jc_arena_init(&arena, NULL, 0);
    bool loaded = jc_try(&arena, read_rules, &attempt);
    bool changed_meanwhile = stamp_files(watch) != before;
    watch_files(watch, attempt.files);
    watch->loaded_stamp = changed_meanwhile ? 0 : stamp_files(watch);
    if (!changed_meanwhile || !watch->policy) {
        if (loaded)
            install(watch, &arena, &attempt);
        else
            report(watch, &arena.error);
    }
    jc_arena_release(&arena);
}

/* False when it is time to stop. */
static bool await_poll(struct jc_watch *watch)
{
    int64_t deadline = jc_now() + POLL_INTERVAL;
    pthread_mutex_lock(&watch->stop_mutex);
    while (watch->running && jc_wait_until(&watch->stop_condition, &watch->stop_mutex, deadline))
        continue;
    bool running = watch->running;
    pthread_mutex_unlock(&watch->stop_mutex);
    return running;
}

/* Polls, because inotify misses changes made on another host of a shared file system. */
static void *keep_watch(void *context)
{
    struct jc_watch *watch = context;
    uint64_t last = watch->loaded_stamp;
    int polls_at_rest = 0;
    while (await_poll(watch)) {
        uint64_t stamp = stamp_files(watch);
        polls_at_rest = stamp == last && stamp != watch->loaded_stamp ? polls_at_rest + 1 : 0;
        last = stamp;
        if (polls_at_rest >= POLLS_AT_REST)
            load(watch);
    }
    return NULL;
}

void jc_watch_start(struct jc_watch *watch, const char *path, int release, pthread_mutex_t *mutex)
{
    *watch = (struct jc_watch){.path = path, .release = release, .mutex = mutex, .running = true};
    jc_arena_init(&watch->arena, NULL, 0);
    jc_arena_init(&watch->files_arena, NULL, 0);
    pthread_mutex_init(&watch->stop_mutex, NULL);
    jc_condition_init(&watch->stop_condition);
    load(watch);
    if (!jc_thread_start(&watch->thread, "jobcheck-rules", keep_watch, watch)) {
        watch->running = false;
        jc_log(JC_LOG_ERROR, "cannot start a thread, so changes to %s need a restart", path);
    }
}

void jc_watch_stop(struct jc_watch *watch)
{
    pthread_mutex_lock(&watch->stop_mutex);
    bool was_running = watch->running;
    watch->running = false;
    pthread_cond_signal(&watch->stop_condition);
    pthread_mutex_unlock(&watch->stop_mutex);
    if (was_running)
        pthread_join(watch->thread, NULL);
    pthread_cond_destroy(&watch->stop_condition);
    pthread_mutex_destroy(&watch->stop_mutex);
    watch->policy = NULL;
    watch->dialect = NULL;
    jc_arena_release(&watch->arena);
    jc_arena_release(&watch->files_arena);
}

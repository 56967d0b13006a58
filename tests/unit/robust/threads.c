/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The plugin's own threads against several that judge. Meant for ThreadSanitizer. */
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "plugin/identity/identity.h"
#include "plugin/log.h"
#include "plugin/watch.h"
#include "tests/unit/judging.h"

enum {
    THREADS = 4,
    EDITS = 5,
    ROUNDS = 200
};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct jc_watch watch;
static const struct jc_policy *shared_policy;
static const struct jc_request *request;
static const char *right_hint;
static atomic_int lines_logged, right_answers;
static atomic_bool stopping;

/* Relaxed, so that the test itself orders nothing between the threads. */
static void count(atomic_int *counter)
{
    atomic_fetch_add_explicit(counter, 1, memory_order_relaxed);
}

void jc_log(enum jc_log_level level, const char *format, ...)
{
    (void)level, (void)format;
    count(&lines_logged);
}

/* Returns the last finding. */
static const struct jc_finding *judge_under(struct jc_arena *own, const struct jc_policy *policy)
{
    struct jc_facts facts = jc_no_facts;
    facts.cluster = policy->cluster;
    const struct jc_verdict *verdict = jc_evaluate(own, policy, &facts, request);
    return &verdict->findings[verdict->finding_count - 1];
}

static void judge_shared(struct jc_arena *own, void *unused)
{
    (void)unused;
    if (jc_equal(judge_under(own, shared_policy)->hint, right_hint))
        count(&right_answers);
}

/* Each edit gives `help` and the rule's message the same text, so a torn policy shows. */
static void judge_watched(struct jc_arena *own, void *whole)
{
    pthread_mutex_lock(&mutex);
    *(bool *)whole = jc_equal(judge_under(own, watch.policy)->message, watch.policy->help);
    pthread_mutex_unlock(&mutex);
}

static void find_user(struct jc_arena *own, void *uid)
{
    struct jc_user user = {0};
    while (!jc_identity_find(own, *(uint32_t *)uid, &user))
        continue;
    if (*(uint32_t *)uid == 0 && jc_equal(user.name, "root") && user.groups.count > 0)
        count(&right_answers);
}

static void in_own_arena(void (*work)(struct jc_arena *, void *), void *context)
{
    struct jc_arena own;
    jc_arena_init(&own, NULL, 0);
    jc_try(&own, work, context);
    jc_arena_release(&own);
}

static void *keep_judging_shared(void *unused)
{
    for (int i = 0; i < ROUNDS; i++)
        in_own_arena(judge_shared, NULL);
    return unused;
}

static void *keep_judging_watched(void *unused)
{
    bool whole = true;
    while (whole && !stopping) {
        whole = false;
        in_own_arena(judge_watched, &whole);
        usleep(500);
    }
    if (whole)
        count(&right_answers);
    return unused;
}

/* New users make the cache grow, and move, while others wait on it. */
static void *keep_finding_users(void *unused)
{
    for (uint32_t i = 0; i < ROUNDS; i++) {
        in_own_arena(find_user, &(uint32_t){i + 1});
        in_own_arena(find_user, &(uint32_t){0});
    }
    return unused;
}

static pthread_t *start_threads(void *(*run)(void *))
{
    pthread_t *threads = JC_NEW_ARRAY(arena, pthread_t, THREADS);
    for (int i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, run, NULL), 0);
    return threads;
}

static void join_threads(const pthread_t *threads)
{
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

TEST(threads_that_share_a_policy_reach_the_same_verdict_without_a_lock)
{
    shared_policy = policy_of("network: 1Gbit\n"
                              "rewrites: [{use: pick-partition}, {use: fewest-nodes}]\n"
                              "checks: [{id: a, require: job.cpus < 9}, {use: fits-cluster}]\n");
    request = request_of("-t10 -n2 -c64 -x compute-0-[1-3]");
    right_hint = judge_under(arena, shared_policy)->hint;
    assert_contains(right_hint, "Try ");
    join_threads(start_threads(keep_judging_shared));
    ck_assert_int_eq(right_answers, THREADS * ROUNDS);
}

/* The second edit does not load. */
static void write_rules(const char *path, int edit)
{
    FILE *file = fopen(path, "w");
    ck_assert_ptr_nonnull(file);
    ck_assert_int_gt(fprintf(file,
                             "version: %s\nhelp: edit %d\n"
                             "checks: [{id: a, require: job.time < 1min, message: edit %d}]\n",
                             edit == 2 ? "[" : "1", edit, edit),
                     0);
    ck_assert_int_eq(fclose(file), 0);
}

TEST(each_job_meets_one_whole_policy_while_the_rules_are_reloaded)
{
    char path[] = "/tmp/jobcheck-threads-XXXXXX";
    close(mkstemp(path));
    request = request_of("-t10");
    write_rules(path, 0);
    jc_watch_start(&watch, path, JC_NEWEST_RELEASE, &mutex);
    pthread_t *threads = start_threads(keep_judging_watched);
    for (int edit = 1; edit <= EDITS; edit++) {
        int before = lines_logged;
        write_rules(path, edit);
        while (atomic_load_explicit(&lines_logged, memory_order_relaxed) == before)
            usleep(10000);
    }
    stopping = true;
    join_threads(threads);
    pthread_mutex_lock(&mutex);
    ck_assert_str_eq(watch.policy->help, "edit 5");
    pthread_mutex_unlock(&mutex);
    jc_watch_stop(&watch);
    unlink(path);
    ck_assert_int_eq(right_answers, THREADS);
}

TEST(threads_share_the_cache_of_users)
{
    join_threads(start_threads(keep_finding_users));
    ck_assert_int_eq(right_answers, THREADS * ROUNDS);
}

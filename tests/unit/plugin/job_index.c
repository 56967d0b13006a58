/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The job index over a queue that is an array, to reach what a live cluster reaches only by chance:
 * threads that never end, ids that wrap, and the cost of a count. */
#include "plugin/jobs/job_index.h"

#include <stdlib.h>

#include "plugin/jobs/queue.h"
#include "tests/unit/support.h"

enum {
    ANN = 1000,
    BOB = 1001,
    CAT = 1002,
    MIN_JOB_AGE = 300,
    LAST_ID = 60000
};

static struct jc_record records[LAST_ID];
static uint32_t next_id;
static uint32_t max_id;
static bool threads_end;
static bool busy; /* jobs start and end in every second */
static int64_t changes;
static size_t questions;
static size_t length;
static size_t lookups;
static int64_t now;
static struct jc_job_index job_index;

bool jc_queue_find(uint32_t id, struct jc_record *record)
{
    lookups++;
    *record = records[id];
    return record->id != 0;
}

bool jc_queue_walk(bool (*visit)(const struct jc_record *, void *), void *context)
{
    lookups += length;
    JC_EACH (record, records, max_id)
        if (record->id && !visit(record, context))
            return false;
    return true;
}

size_t jc_queue_length(void)
{
    return length;
}

static uint32_t free_id(void)
{
    uint32_t id = next_id;
    while (id >= max_id || records[id].id)
        id = id >= max_id ? 1 : id + 1;
    return id;
}

uint32_t jc_queue_next_id(void)
{
    questions++;
    return threads_end ? 0 : free_id();
}

uint32_t jc_queue_end_of_ids(uint32_t id)
{
    (void)id;
    return max_id;
}

int64_t jc_queue_shortest_life(void)
{
    return MIN_JOB_AGE * JC_SECOND;
}

int64_t jc_queue_stamp(void)
{
    return busy ? 0 : changes;
}

int64_t jc_queue_epoch(void)
{
    return 1;
}

static void clear_job_index(void *unused)
{
    (void)unused;
    jc_job_index_clear(&job_index);
}

static void start(void)
{
    memset(records, 0, sizeof records);
    next_id = 1;
    max_id = LAST_ID;
    threads_end = busy = false;
    length = 0;
    now = JC_SECOND;
    jc_arena_defer(arena, clear_job_index, NULL);
}

static struct jc_record *create(uint32_t uid, uint32_t weight)
{
    uint32_t id = free_id();
    next_id = id + 1;
    length++;
    changes++;
    records[id] = (struct jc_record){.id = id, .uid = uid, .weight = weight};
    return &records[id];
}

static void purge(struct jc_record *record)
{
    *record = (struct jc_record){0};
    length--;
    changes++;
}

/* From a thread that holds no in-flight job. */
static struct jc_count count_of(uint32_t uid, bool exact)
{
    struct jc_caller caller = {.uid = uid, .thread = -1, .now = now};
    struct jc_count count;
    ck_assert(jc_job_index_catch_up(&job_index, &caller));
    ck_assert(jc_job_index_count(&job_index, &caller, exact, &count));
    return count;
}

static struct jc_count count(uint32_t uid)
{
    return count_of(uid, false);
}

/* On the test's own thread, which like a worker of a pool does not end. */
static struct jc_inflight_job inflight_job_of(uint32_t uid, uint32_t weight)
{
    return (struct jc_inflight_job){{uid, jc_thread_id(), now}, now + 2 * JC_SECOND, weight};
}

static void admit(struct jc_inflight_job admitted)
{
    count(admitted.caller.uid);
    ck_assert(jc_job_index_admit(&job_index, admitted));
}

static void *note_thread(void *thread)
{
    *(pid_t *)thread = jc_thread_id();
    return NULL;
}

static pid_t ended_thread(void)
{
    pthread_t thread;
    pid_t id = 0;
    ck_assert(jc_thread_start(&thread, "test", note_thread, &id));
    pthread_join(thread, NULL);
    while (jc_thread_lives(id))
        continue;
    return id;
}

TEST(an_admission_counts_as_unseen_until_its_record_appears)
{
    start();
    admit(inflight_job_of(ANN, 10));
    ck_assert_int_eq(count(ANN).unseen, 10);
    ck_assert_int_eq(count(BOB).unseen, 0);
    create(ANN, 10);
    ck_assert_int_eq(count(ANN).unseen, 0);
    ck_assert_int_eq(count(ANN).active, 10);
}

TEST(a_test_only_call_is_over_when_its_id_has_gone_by)
{
    start();
    admit(inflight_job_of(ANN, 1));
    purge(create(ANN, 1));
    ck_assert_int_eq(count(ANN).unseen, 0);
}

TEST(an_id_that_may_be_another_users_frees_nothing)
{
    start();
    admit(inflight_job_of(ANN, 1));
    admit(inflight_job_of(BOB, 1));
    purge(create(BOB, 1));
    ck_assert_int_eq(count(ANN).unseen, 1);
    create(ANN, 1);
    ck_assert_int_eq(count(BOB).unseen, 0);
}

TEST(a_task_split_from_an_array_is_no_arrival)
{
    start();
    struct jc_record *array = create(ANN, 5);
    admit(inflight_job_of(ANN, 1));
    array->weight--;
    create(ANN, 1)->split = true;
    ck_assert_int_eq(count(ANN).active, 5);
    ck_assert_int_eq(count(ANN).unseen, 1);
}

TEST(an_admission_that_leaves_no_trace_expires)
{
    start();
    admit(inflight_job_of(ANN, 1));
    now += 2 * JC_SECOND;
    ck_assert_int_eq(count(ANN).unseen, 0);
}

TEST(a_thread_that_ends_frees_its_own_admission_and_no_other)
{
    start();
    struct jc_inflight_job done = inflight_job_of(ANN, 1);
    done.caller.thread = ended_thread();
    admit(inflight_job_of(ANN, 1));
    admit(done);
    create(ANN, 1);
    ck_assert_int_eq(count(ANN).active, 1);
    ck_assert_int_eq(count(ANN).unseen, 1);
}

TEST(jobs_count_once_after_the_ids_wrap)
{
    start();
    max_id = 6;
    struct jc_record *first = create(ANN, 1);
    create(ANN, 1);
    create(ANN, 1);
    count(ANN);
    purge(first);
    next_id = 5;
    ck_assert_int_eq(count(ANN).active, 2);
    create(ANN, 1);
    create(ANN, 1);
    ck_assert_int_eq(count(ANN).active, 4);
}

TEST(a_crontabs_jobs_are_told_from_the_old_ones_across_a_wrap)
{
    start();
    max_id = 10;
    next_id = 6;
    for (int i = 0; i < 3; i++)
        create(ANN, 1)->cron = true;
    count(ANN);
    uint32_t before = job_index.next_serial;
    for (int i = 0; i < 3; i++) {
        create(ANN, 1)->cron = true;
        count(ANN);
        ck_assert_int_eq(jc_job_index_cron_jobs(&job_index, ANN, before), 3);
    }
}

TEST(slurms_counter_is_not_read_for_ordinary_jobs_or_for_a_heterogeneous_one)
{
    start();
    count(ANN);
    questions = 0;
    for (int i = 0; i < 10; i++) {
        admit(inflight_job_of(ANN, 1));
        create(ANN, 1);
    }
    admit(inflight_job_of(ANN, 1));
    struct jc_caller caller = {.uid = ANN, .thread = -1, .now = now, .heterogeneous = true};
    ck_assert(jc_job_index_catch_up(&job_index, &caller));
    ck_assert_uint_eq(questions, 0);
}

TEST(without_slurms_counter_the_queue_is_walked_only_until_a_job_arrives)
{
    start();
    threads_end = true;
    for (int i = 0; i < 5000; i++)
        create(BOB, 1);
    for (int i = 0; i < 10; i++) {
        if (i == 3)
            lookups = 0;
        admit(inflight_job_of(ANN, 1));
        create(ANN, 1);
    }
    ck_assert_int_eq(count(ANN).active, 10);
    ck_assert_int_eq(count(ANN).unseen, 0);
    ck_assert_uint_lt(lookups, 200);
}

/* Submissions, --test-only calls, array tasks, ends and purges, with ids that wrap many times. */
static void check_random_history(unsigned seed)
{
    static int64_t ended_at[LAST_ID];
    int64_t active = 0;
    for (int step = 0; step < 20000; step++) {
        uint32_t id = 1 + (uint32_t)rand_r(&seed) % (max_id - 1);
        int action = rand_r(&seed) % 10;
        now += rand_r(&seed) % 20 * JC_SECOND;
        if (action < 3 && length < max_id / 2) {
            if (action < 2)
                admit(inflight_job_of(ANN, 1));
            struct jc_record *record = create(ANN, 1);
            record->split = action == 2;
            if (action == 0)
                purge(record);
            else
                active++;
        } else if (action == 3) {
            ck_assert_int_eq(count_of(ANN, true).active, active);
        } else if (records[id].weight) {
            records[id].weight = 0;
            ended_at[id] = now;
            active--;
        } else if (records[id].id && now - ended_at[id] >= MIN_JOB_AGE * JC_SECOND) {
            purge(&records[id]);
        }
    }
    ck_assert_int_eq(count_of(ANN, true).active, active);
}

TEST(no_job_is_missed_whatever_becomes_of_the_ids)
{
    for (unsigned seed = 0; seed < 40; seed++) {
        start();
        max_id = 30 + seed;
        threads_end = seed % 2;
        busy = seed % 4 > 1;
        check_random_history(seed);
        jc_job_index_clear(&job_index);
    }
}

TEST(a_job_with_a_chosen_id_counts_once)
{
    start();
    struct jc_inflight_job admitted = inflight_job_of(ANN, 1);
    admitted.job_id = 2;
    admit(admitted);
    records[2] = (struct jc_record){.id = 2, .uid = ANN, .weight = 1};
    length++;
    ck_assert_int_eq(count(ANN).active, 1);
    create(BOB, 1);
    ck_assert_int_eq(count(ANN).active, 1);
    ck_assert_int_eq(count(ANN).unseen, 0);
}

TEST(a_user_at_the_limit_costs_the_same_however_long_the_queue_and_their_past)
{
    start();
    for (int i = 0; i < 25000; i++) {
        create(BOB, 1);
        create(ANN, i < 25);
    }
    count(ANN);
    lookups = 0;
    ck_assert_int_eq(count(ANN).active, 25);
    ck_assert_uint_lt(lookups, 100);

    records[40000].weight = 1;
    now += 4 * JC_SECOND;
    ck_assert_int_eq(count(ANN).active, 26);
}

TEST(a_very_long_list_is_counted_exactly_on_demand)
{
    start();
    for (int i = 0; i < 5000; i++)
        create(ANN, 1);
    count(ANN);
    records[1].weight = 0;
    ck_assert(!count(ANN).exact);
    ck_assert_int_eq(count_of(ANN, true).active, 4999);
}

TEST(a_slot_is_held_by_a_finished_record_or_an_admission_and_then_lent_again)
{
    start();
    struct jc_record *finished = create(ANN, 0);
    finished->licenses = "matlab:2,jobcheck_1:1";
    struct jc_inflight_job admitted = inflight_job_of(BOB, 1);
    admitted.slot = 2;
    admit(admitted);
    jc_job_index_reclaim(&job_index);
    ck_assert_uint_eq(jc_job_index_slot(&job_index, ANN, 2), 1);
    ck_assert_uint_eq(jc_job_index_slot(&job_index, CAT, 2), 0);
    purge(finished);
    jc_job_index_reclaim(&job_index);
    ck_assert_uint_eq(jc_job_index_slot(&job_index, CAT, 2), 1);
    ck_assert_uint_eq(jc_job_index_slot(&job_index, BOB, 2), 2);
}

TEST(a_slot_above_a_lowered_size_is_given_up_with_its_users_last_record)
{
    start();
    struct jc_record *record = create(ANN, 1);
    record->licenses = "jobcheck_7:1";
    count(ANN);
    ck_assert_uint_eq(jc_job_index_slot(&job_index, ANN, 2), 7);
    purge(record);
    ck_assert_uint_eq(jc_job_index_slot(&job_index, ANN, 2), 1);
}

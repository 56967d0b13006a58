/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <stdalign.h>

#include "tests/unit/support.h"

struct note {
    char *log;
    char letter;
};

static void write_note(void *context)
{
    struct note *note = context;
    note->log[strlen(note->log)] = note->letter;
}

static void defer_note(struct jc_arena *own, void *note)
{
    jc_arena_defer(own, write_note, note);
}

static void allocate(struct jc_arena *own, void *context)
{
    const size_t *sizes = context;
    jc_alloc(own, sizes[0], sizes[1]);
}

static void fail_plainly(struct jc_arena *own, void *context)
{
    jc_fail(own, (struct jc_position){"f", 2, 3}, "no %s", (const char *)context);
}

static void fail_twice(struct jc_arena *own, void *context)
{
    if (!jc_try(own, fail_plainly, context))
        jc_fail_again(own);
}

TEST(memory_is_zeroed_and_aligned_even_in_a_dirty_odd_buffer)
{
    char buffer[200];
    memset(buffer, 0xff, sizeof buffer);
    struct jc_arena own;
    jc_arena_init(&own, buffer + 1, sizeof buffer - 1);
    for (size_t size = 1; size < 40000; size *= 3) {
        char *bytes = jc_alloc(&own, size, 1);
        ck_assert_uint_eq((uintptr_t)bytes % alignof(max_align_t), 0);
        ck_assert_mem_eq(bytes, jc_alloc(arena, size, 1), size);
        memset(bytes, 0xff, size);
    }
    jc_arena_release(&own);
}

static const size_t too_much[][2] = {{JC_ARENA_LIMIT + 1, 1}, {SIZE_MAX, 1}, {SIZE_MAX / 2 + 2, 2}};

TEST_ROWS(too_large_a_request_is_out_of_memory, JC_COUNT(too_much))
{
    ck_assert_str_eq(failure_of(allocate, too_much[row]), "out of memory");
    ck_assert(arena->error.out_of_memory);
}

TEST(a_failure_passes_through_nested_tries)
{
    ck_assert_str_eq(failure_of(fail_twice, "luck"), "f:2:3: no luck");
    ck_assert(!arena->error.out_of_memory);
    ck_assert(jc_try(arena, allocate, (size_t[]){1, 1}));
}

TEST(deferred_calls_run_once_newest_first_or_at_once_without_memory)
{
    char log[8] = "";
    struct note notes[] = {{log, 'a'}, {log, 'b'}, {log, 'c'}};
    struct jc_arena own;
    jc_arena_init(&own, NULL, 0);
    ck_assert(jc_try(&own, defer_note, &notes[0]) && jc_try(&own, defer_note, &notes[1]));
    own.limit = own.used;
    ck_assert(!jc_try(&own, defer_note, &notes[2]));
    ck_assert_str_eq(log, "c");
    jc_arena_release(&own);
    jc_arena_release(&own);
    ck_assert_str_eq(log, "cba");
}

TEST(an_array_keeps_its_items_as_it_grows)
{
    size_t *items = NULL;
    size_t count = 0;
    for (size_t i = 0; i < 1000; i++)
        *JC_APPEND(arena, items, count) += i;
    size_t expected = 0;
    JC_EACH (item, items, count)
        ck_assert_uint_eq(*item, expected++);
    ck_assert_uint_eq(expected, 1000);
}

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes one allocation fail in a call of the plugin: the Nth, if the job's description has the
 * comment "fail=N". The linker puts these functions between the plugin's own code and the real
 * ones. */
#include <stdlib.h>

#include "plugin/call.h"
#include "plugin/log.h"

#define WRAP(name)                                                                                 \
    __typeof__(name) real_##name __asm__("__real_" #name);                                         \
    __typeof__(name) failing_##name __asm__("__wrap_" #name)

WRAP(jc_decide_submission);
WRAP(jc_decide_update);
WRAP(jc_arena_release);
WRAP(jc_alloc);
WRAP(jc_grow);
WRAP(malloc);
WRAP(calloc);
WRAP(realloc);

static _Thread_local long countdown; /* 0 if no failure is due */
static _Thread_local const struct jc_arena *call_arena;

static void begin(const struct jc_call *call)
{
    const char *comment = call->desc->comment;
    countdown = comment && jc_starts_with(comment, "fail=")
                    ? strtol(strchr(comment, '=') + 1, NULL, 10)
                    : 0;
    call_arena = call->arena;
}

static bool fails(void)
{
    if (!countdown || --countdown)
        return false;
    jc_log(JC_LOG_INFO, "an allocation has failed");
    return true;
}

void failing_jc_decide_submission(struct jc_arena *arena, void *context)
{
    begin(context);
    real_jc_decide_submission(arena, context);
}

void failing_jc_decide_update(struct jc_arena *arena, void *context)
{
    begin(context);
    real_jc_decide_update(arena, context);
}

void failing_jc_arena_release(struct jc_arena *arena)
{
    if (arena == call_arena)
        countdown = 0;
    real_jc_arena_release(arena);
}

void *failing_jc_alloc(struct jc_arena *arena, size_t count, size_t size)
{
    if (fails())
        jc_fail_memory(arena);
    return real_jc_alloc(arena, count, size);
}

void *failing_jc_grow(struct jc_arena *arena, void *items, size_t count, size_t size)
{
    if (fails())
        jc_fail_memory(arena);
    return real_jc_grow(arena, items, count, size);
}

void *failing_malloc(size_t size)
{
    return fails() ? NULL : real_malloc(size);
}

void *failing_calloc(size_t count, size_t size)
{
    return fails() ? NULL : real_calloc(count, size);
}

void *failing_realloc(void *old, size_t size)
{
    return fails() ? NULL : real_realloc(old, size);
}

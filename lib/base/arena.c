/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/base/arena.h"

#include <setjmp.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/text.h"

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define JC_SEPARATE_ALLOCATIONS
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define JC_SEPARATE_ALLOCATIONS
#endif

/* AddressSanitizer sees an overrun only between separate heap blocks. */
#ifdef JC_SEPARATE_ALLOCATIONS
enum {
    CHUNK_SIZE = 0
};
#else
enum {
    CHUNK_SIZE = 16384
};
#endif

enum {
    ALIGNMENT = alignof(max_align_t),
    FIRST_CAPACITY = 4
};

struct jc_chunk {
    struct jc_chunk *next;
    alignas(max_align_t) char bytes[];
};

struct jc_cleanup {
    struct jc_cleanup *next;
    void (*call)(void *);
    void *resource;
};

struct jc_guard {
    jmp_buf landing;
};

static char *add_chunk(struct jc_arena *arena, size_t size)
{
    struct jc_chunk *chunk = malloc(sizeof *chunk + size);
    if (!chunk)
        return NULL;
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    return chunk->bytes;
}

/* Returns NULL when out of memory. */
static void *take(struct jc_arena *arena, size_t size)
{
    if (arena->used > arena->limit || size > arena->limit - arena->used)
        return NULL;
    size_t padded = (size / ALIGNMENT + (size % ALIGNMENT || !size)) * ALIGNMENT;
    arena->used += padded;
    if (padded > arena->room) {
        if (padded > CHUNK_SIZE / 4)
            return add_chunk(arena, size);
        char *bytes = add_chunk(arena, CHUNK_SIZE);
        if (!bytes)
            return NULL;
        arena->next = bytes;
        arena->room = CHUNK_SIZE;
    }
    void *memory = arena->next;
    arena->next += padded;
    arena->room -= padded;
    return memory;
}

void jc_arena_init(struct jc_arena *arena, void *buffer, size_t size)
{
    *arena = (struct jc_arena){.limit = JC_ARENA_LIMIT};
    size_t skip = -(uintptr_t)buffer % ALIGNMENT;
    if (CHUNK_SIZE > 0 && buffer && size > skip) {
        arena->next = (char *)buffer + skip;
        arena->room = size - skip;
    }
}

void jc_arena_release(struct jc_arena *arena)
{
    for (struct jc_cleanup *cleanup = arena->cleanups; cleanup; cleanup = cleanup->next)
        cleanup->call(cleanup->resource);
    while (arena->chunks) {
        struct jc_chunk *chunk = arena->chunks;
        arena->chunks = chunk->next;
        free(chunk);
    }
    *arena = (struct jc_arena){.limit = arena->limit, .guard = arena->guard};
}

void jc_arena_defer(struct jc_arena *arena, void (*cleanup)(void *), void *resource)
{
    struct jc_cleanup *entry = take(arena, sizeof *entry);
    if (!entry) {
        cleanup(resource);
        jc_fail_memory(arena);
    }
    *entry = (struct jc_cleanup){arena->cleanups, cleanup, resource};
    arena->cleanups = entry;
}

bool jc_try(struct jc_arena *arena, void (*work)(struct jc_arena *, void *), void *context)
{
    struct jc_guard guard;
    struct jc_guard *outer = arena->guard;
    arena->guard = &guard;
    if (setjmp(guard.landing)) {
        arena->guard = outer;
        return false;
    }
    work(arena, context);
    arena->guard = outer;
    return true;
}

_Noreturn void jc_fail_again(struct jc_arena *arena)
{
    longjmp(arena->guard->landing, 1);
}

_Noreturn void jc_fail_memory(struct jc_arena *arena)
{
    arena->error = (struct jc_error){.message = "out of memory", .out_of_memory = true};
    jc_fail_again(arena);
}

_Noreturn void jc_fail(struct jc_arena *arena, struct jc_position at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = jc_vformat(arena, format, arguments);
    va_end(arguments);
    arena->error = (struct jc_error){.at = at, .message = message};
    jc_fail_again(arena);
}

void *jc_alloc(struct jc_arena *arena, size_t count, size_t size)
{
    size_t total = 0;
    void *memory = __builtin_mul_overflow(count, size, &total) ? NULL : take(arena, total);
    if (!memory)
        jc_fail_memory(arena);
    return memset(memory, 0, total);
}

void *jc_grow(struct jc_arena *arena, void *items, size_t count, size_t size)
{
    if (!items)
        return jc_alloc(arena, FIRST_CAPACITY, size);
    /* The capacity is the next power of two, so it need not be stored. */
    bool full = count >= FIRST_CAPACITY && (count & (count - 1)) == 0;
    if (full)
        return memcpy(jc_alloc(arena, count * 2, size), items, count * size);
    memset((char *)items + count * size, 0, size);
    return items;
}

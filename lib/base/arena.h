/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Memory that is freed all at once, and the one way in which the library fails.
 *
 * Work runs inside jc_try(). When memory runs out, or jc_fail() is called, control returns to the
 * innermost jc_try(), which reports false and leaves the cause in the arena's `error`. So a
 * function that takes an arena never returns NULL for want of memory, and its result lives as long
 * as the arena. Whatever else must be released on the way out is registered with jc_arena_defer().
 *
 * An arena belongs to one thread at a time. What was built in it may be read from any thread. */
#ifndef JC_BASE_ARENA_H
#define JC_BASE_ARENA_H

#include <stdbool.h>
#include <stddef.h>

#define JC_PRINTF(format_index, first_index)                                                       \
    __attribute__((format(printf, format_index, first_index)))

/* A place in a file. Lines and columns count characters from 1; 0 and NULL mean "not known". */
struct jc_position {
    const char *file;
    int line;
    int column;
};

#define JC_NOWHERE ((struct jc_position){0})

struct jc_error {
    struct jc_position at;
    const char *message;
    bool out_of_memory;
};

/* The most that one arena hands out, unless its `limit` is changed. */
#define JC_ARENA_LIMIT ((size_t)256 << 20)

struct jc_arena {
    struct jc_error error; /* why the last jc_try() failed */
    size_t limit;          /* an allocation that takes `used` past this is out of memory */
    size_t used;

    char *next;
    size_t room;
    struct jc_chunk *chunks;
    struct jc_cleanup *cleanups;
    struct jc_guard *guard;
};

/* `buffer`, which may be NULL, is used before the heap and must outlive the arena. */
void jc_arena_init(struct jc_arena *arena, void *buffer, size_t size);

/* Runs the deferred calls, newest first, and frees everything. The arena stays usable. */
void jc_arena_release(struct jc_arena *arena);

/* Calls `cleanup(resource)` when the arena is released, or at once if that cannot be recorded. */
void jc_arena_defer(struct jc_arena *arena, void (*cleanup)(void *), void *resource);

/* Runs `work(arena, context)`. Returns false if it failed. Calls may nest. */
bool jc_try(struct jc_arena *arena, void (*work)(struct jc_arena *, void *), void *context);

/* These end the innermost jc_try(), and may only be called inside one. */
_Noreturn void jc_fail(struct jc_arena *arena, struct jc_position at, const char *format, ...)
    JC_PRINTF(3, 4);
_Noreturn void jc_fail_memory(struct jc_arena *arena);
/* Passes on the failure of a nested jc_try(). */
_Noreturn void jc_fail_again(struct jc_arena *arena);

/* Zeroed memory for `count` objects of `size` bytes. */
void *jc_alloc(struct jc_arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));

/* Makes room for one more item in an array that only this function has ever allocated. */
void *jc_grow(struct jc_arena *arena, void *items, size_t count, size_t size)
    __attribute__((returns_nonnull));

#define JC_NEW(arena, type) ((type *)jc_alloc((arena), 1, sizeof(type)))
#define JC_NEW_ARRAY(arena, type, count) ((type *)jc_alloc((arena), (count), sizeof(type)))

/* Adds a zeroed item to an array that began as NULL and 0, and yields a pointer to it. The array
 * may move, so earlier pointers into it go stale. */
#define JC_APPEND(arena, items, count)                                                             \
    ((items) = jc_grow((arena), (items), (count), sizeof(__typeof__(*(items)))),                   \
     &(items)[(count)++])

#define JC_COUNT(array) (sizeof(array) / sizeof(__typeof__((array)[0])))

/* Loops with `item` pointing at each of `count` items. `items` may be NULL if there are none. */
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name being declared
#define JC_EACH(item, items, count)                                                                \
    for (__typeof__((items)[0]) *item = (items), *item##_end = (count) ? item + (count) : item;    \
         item != item##_end; item++)
// NOLINTEND(bugprone-macro-parentheses)

#endif

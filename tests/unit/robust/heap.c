/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tests/unit/robust/heap.h"

#include <string.h>

/* AddressSanitizer calls malloc() before it is ready for instrumented code. */
#define EARLY __attribute__((no_sanitize("address", "undefined")))

void *sanitizer_malloc(size_t size) __asm__("__interceptor_malloc") __attribute__((weak));
void *sanitizer_realloc(void *old, size_t size) __asm__("__interceptor_realloc")
    __attribute__((weak));
void *libc_malloc(size_t size) __asm__("__libc_malloc");
void *libc_realloc(void *old, size_t size) __asm__("__libc_realloc");

void *failing_malloc(size_t size) __asm__("malloc");
void *failing_realloc(void *old, size_t size) __asm__("realloc");
char *failing_strdup(const char *text) __asm__("strdup");

static size_t calls_to_failure; /* 0 if none is due */

void heap_fail_after(size_t calls)
{
    calls_to_failure = calls + 1;
}

bool heap_recover(void)
{
    bool failed = calls_to_failure == 0;
    calls_to_failure = 0;
    return failed;
}

EARLY static bool fails(void)
{
    return calls_to_failure && --calls_to_failure == 0;
}

EARLY void *failing_malloc(size_t size)
{
    return fails() ? NULL : (sanitizer_malloc ? sanitizer_malloc : libc_malloc)(size);
}

EARLY void *failing_realloc(void *old, size_t size)
{
    return fails() ? NULL : (sanitizer_realloc ? sanitizer_realloc : libc_realloc)(old, size);
}

/* The sanitizer's own does not go through malloc(). */
char *failing_strdup(const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = failing_malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

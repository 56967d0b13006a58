/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the plugin needs of the operating system: a steady clock, threads, and arrays that grow. */
#ifndef JC_PLUGIN_SYSTEM_H
#define JC_PLUGIN_SYSTEM_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#define JC_MILLISECOND INT64_C(1000)
#define JC_SECOND INT64_C(1000000)

/* Microseconds on a clock that is never set. */
int64_t jc_now(void);

/* The kernel's id of the calling thread, and whether a thread of this process still has an id. */
pid_t jc_thread_id(void);
bool jc_thread_lives(pid_t thread);

/* Starts a thread that takes none of the controller's signals. */
bool jc_thread_start(pthread_t *thread, const char *name, void *(*run)(void *), void *context);

/* A condition for jc_wait_until(), which returns false once jc_now() has reached `deadline`. */
void jc_condition_init(pthread_cond_t *condition);
bool jc_wait_until(pthread_cond_t *condition, pthread_mutex_t *mutex, int64_t deadline);

/* Makes room for `count` items in a malloc'd array, given the address of its pointer. False, with
 * nothing changed, if memory ran out. */
bool jc_reserve(void *pointer, size_t *capacity, size_t count, size_t size);

#define JC_RESERVE(items, capacity, count)                                                         \
    jc_reserve(&(items), &(capacity), (count), sizeof(__typeof__(*(items))))

#endif

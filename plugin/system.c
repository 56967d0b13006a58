/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/system.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int64_t jc_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * JC_SECOND + now.tv_nsec / 1000;
}

/* The C libraries of older enterprise systems have no wrappers for these two calls. */
pid_t jc_thread_id(void)
{
    return (pid_t)syscall(SYS_gettid);
}

bool jc_thread_lives(pid_t thread)
{
    return syscall(SYS_tgkill, getpid(), thread, 0) == 0 || errno != ESRCH;
}

bool jc_thread_start(pthread_t *thread, const char *name, void *(*run)(void *), void *context)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(thread, NULL, run, context) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (started)
        pthread_setname_np(*thread, name);
    return started;
}

void jc_condition_init(pthread_cond_t *condition)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

bool jc_wait_until(pthread_cond_t *condition, pthread_mutex_t *mutex, int64_t deadline)
{
    struct timespec limit = {deadline / JC_SECOND, deadline % JC_SECOND * 1000};
    return pthread_cond_timedwait(condition, mutex, &limit) == 0;
}

bool jc_reserve(void *pointer, size_t *capacity, size_t count, size_t size)
{
    if (count <= *capacity)
        return true;
    void *items = NULL;
    memcpy(&items, pointer, sizeof items);
    items = reallocarray(items, count * 2, size);
    if (!items)
        return false;
    memcpy(pointer, &items, sizeof items);
    *capacity = count * 2;
    return true;
}

/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/admin/subprocess.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    /* The child's status when what it sent is a message. The libraries exit with 1. */
    FAILED = 3,
    LOST = 4
};

struct child {
    const struct jc_task *task;
    struct jc_file result;
};

static void work(struct jc_arena *arena, void *context)
{
    struct child *child = context;
    child->result = child->task->work(arena, child->task->context);
}

/* Whoever started us may have ignored or blocked the signal. */
static void end_after(unsigned seconds)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGALRM, SIG_DFL);
    alarm(seconds);
}

static _Noreturn void be_child(struct jc_arena *arena, const struct jc_task *task, int descriptor)
{
    struct child child = {task};
    end_after(task->seconds);
    bool done = jc_try(arena, work, &child);
    if (!done)
        child.result = (struct jc_file){NULL, arena->error.message, strlen(arena->error.message)};
    FILE *stream = fdopen(descriptor, "w");
    size_t length = child.result.length;
    if (!stream || fwrite(child.result.bytes, 1, length, stream) != length || fclose(stream) != 0)
        _exit(LOST);
    _exit(done ? 0 : FAILED);
}

struct jc_file jc_run_in_subprocess(struct jc_arena *arena, const struct jc_task *task)
{
    int ends[2] = {-1, -1};
    fflush(NULL);
    signal(SIGCHLD, SIG_DFL); /* if it is ignored, there is no status to wait for */
    pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child < 0)
        jc_fail(arena, JC_NOWHERE, "cannot start a process: %s", strerror(errno));
    close(ends[child ? 1 : 0]);
    if (!child)
        be_child(arena, task, ends[1]);

    struct jc_file result = jc_read_stream(arena, ends[0], task->at.file, JC_ARENA_LIMIT);
    close(ends[0]);
    int status = -1;
    waitpid(child, &status, 0);
    if (status == 0)
        return result;
    if (WIFEXITED(status) && WEXITSTATUS(status) == FAILED)
        jc_fail(arena, task->at, "%s", result.bytes);
    bool late = WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM;
    jc_fail(arena, task->at, "%s", late ? task->if_late : task->if_it_dies);
}

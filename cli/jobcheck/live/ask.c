/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/jobcheck/live/ask.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "cli/common/groups.h"

enum {
    OUTPUT,
    ERRORS,
    STREAMS,
    CHUNK = 64 * 1024
};

struct command {
    const char **words;
    pid_t pid; /* 0 if it could not be started */
    int error;
    /* Not in the arena, where each doubling of a long answer would stay. */
    FILE *collected[STREAMS];
    char *text[STREAMS];
    size_t length[STREAMS];
};

/* A user's own defaults for these commands would change what they print. */
static char **environment_for_queries(struct jc_arena *arena)
{
    static const char *const ours[] = {JC_QUERY_VARIABLES};
    static const char *const dropped[] = {
        "SQUEUE_",           "SINFO_", "SCONTROL_", "SACCT", "SLURM_TIME_FORMAT=",
        "SLURM_BITSTR_LEN=", "LC_ALL="};
    struct jc_strings variables = {0};
    JC_EACH (variable, ours, JC_COUNT(ours))
        jc_strings_add(arena, &variables, *variable);
    for (char **variable = environ; *variable; variable++) {
        bool is_kept = true;
        JC_EACH (beginning, dropped, JC_COUNT(dropped))
            is_kept &= !jc_starts_with(*variable, *beginning);
        if (is_kept)
            jc_strings_add(arena, &variables, *variable);
    }
    jc_strings_add(arena, &variables, NULL);
    return (char **)variables.items;
}

static void start(struct jc_arena *arena, struct command *command, char **environment,
                  struct pollfd *streams)
{
    posix_spawn_file_actions_t actions;
    int ends[STREAMS][2];
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    for (int i = 0; i < STREAMS; i++) {
        command->collected[i] = open_memstream(&command->text[i], &command->length[i]);
        if (!command->collected[i] || pipe2(ends[i], O_CLOEXEC) != 0)
            jc_fail(arena, JC_NOWHERE, "cannot run %s: %s", *command->words, strerror(errno));
        posix_spawn_file_actions_adddup2(&actions, ends[i][1], STDOUT_FILENO + i);
        streams[i] = (struct pollfd){ends[i][0], POLLIN};
    }
    command->error = posix_spawnp(&command->pid, *command->words, &actions, NULL,
                                  (char **)command->words, environment);
    posix_spawn_file_actions_destroy(&actions);
    for (int i = 0; i < STREAMS; i++)
        close(ends[i][1]);
}

static int64_t nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

/* Until every stream has ended, or the time is up. One that has ended has a descriptor of -1. */
static void collect(struct command *commands, struct pollfd *streams, int seconds)
{
    static char chunk[CHUNK];
    int64_t deadline = nanoseconds() / 1000000 + (int64_t)seconds * 1000;
    for (size_t open = (size_t)JC_QUERY_COUNT * STREAMS;
         open && nanoseconds() / 1000000 < deadline;) {
        if (poll(streams, (size_t)JC_QUERY_COUNT * STREAMS,
                 (int)jc_max(deadline - nanoseconds() / 1000000, 0)) <= 0)
            continue;
        for (size_t i = 0; i < (size_t)JC_QUERY_COUNT * STREAMS; i++) {
            ssize_t size = streams[i].revents ? read(streams[i].fd, chunk, sizeof chunk) : 0;
            if (size > 0) {
                fwrite(chunk, 1, (size_t)size, commands[i / STREAMS].collected[i % STREAMS]);
            } else if (streams[i].revents) {
                close(streams[i].fd);
                streams[i].fd = -1;
                open--;
            }
        }
    }
}

/* scontrol writes some of its errors to standard output. The last line has the outcome. */
static const char *describe_failure(struct jc_arena *arena, const struct command *command)
{
    struct jc_strings lines =
        jc_split(arena, command->text[command->length[ERRORS] ? ERRORS : OUTPUT], "\n");
    return jc_format(arena, "%s failed%s%s", *command->words, lines.count ? ": " : "",
                     lines.count ? jc_excerpt(arena, lines.items[lines.count - 1]) : "");
}

/* An older C library reports a program that it cannot find only by the status 127. */
static struct jc_answer finish(struct jc_arena *arena, struct command *command,
                               const struct pollfd *streams, int seconds)
{
    bool is_late = false;
    bool is_whole = true;
    int status = 0;
    for (int i = 0; i < STREAMS; i++) {
        is_late |= streams[i].fd >= 0 && close(streams[i].fd) == 0;
        is_whole &= !ferror(command->collected[i]);
        is_whole &= fclose(command->collected[i]) == 0;
        jc_arena_defer(arena, free, command->text[i]);
    }
    if (!command->error && is_late)
        kill(command->pid, SIGKILL);
    if (!command->error)
        waitpid(command->pid, &status, 0);
    if (!is_whole)
        jc_fail_memory(arena);
    if (command->error ||
        (WIFEXITED(status) && WEXITSTATUS(status) == 127 && !command->length[ERRORS]))
        return (struct jc_answer){
            NULL, jc_format(arena, "%s cannot be run from PATH: %s", *command->words,
                            strerror(command->error ? command->error : ENOENT))};
    if (is_late)
        return (struct jc_answer){NULL,
                                  jc_format(arena, "%s gave no answer within %s", *command->words,
                                            jc_counted(arena, seconds, "second"))};
    return status ? (struct jc_answer){NULL, describe_failure(arena, command)}
                  : (struct jc_answer){command->text[OUTPUT], NULL};
}

struct jc_live *jc_ask_cluster(struct jc_arena *arena, struct jc_questions questions,
                               bool is_other_user, int seconds)
{
    struct command commands[JC_QUERY_COUNT] = {0};
    struct pollfd streams[JC_QUERY_COUNT * STREAMS];
    char **environment = environment_for_queries(arena);
    questions.end_of_job = jc_format(arena, "\x1e%llx", (unsigned long long)nanoseconds());
    signal(SIGCHLD, SIG_DFL); /* if it is ignored, there is no status to wait for */
    for (size_t i = 0; i < JC_QUERY_COUNT; i++) {
        commands[i].words = jc_query_command(arena, (enum jc_query)i, &questions);
        start(arena, &commands[i], environment, &streams[i * STREAMS]);
    }
    collect(commands, streams, seconds);
    struct jc_live_input input = {questions, .is_other_user = is_other_user,
                                  .find_group_aliases = jc_group_aliases};
    for (size_t i = 0; i < JC_QUERY_COUNT; i++)
        input.answers[i] = finish(arena, &commands[i], &streams[i * STREAMS], seconds);
    return jc_live_read(arena, &input);
}

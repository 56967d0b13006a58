#include "cli/jobcheck/history.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static void close_descriptor(void *descriptor)
{
    close(*(int *)descriptor);
}

static int open_history(struct jc_arena *arena, const char *path)
{
    int *descriptor = JC_NEW(arena, int);
    *descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (*descriptor < 0)
        jc_fail(arena, (struct jc_position){.file = path}, "cannot be read: %s", strerror(errno));
    jc_arena_defer(arena, close_descriptor, descriptor);
    return *descriptor;
}

const struct jc_history *jc_history_load(struct jc_arena *arena, const char *path,
                                         struct jc_strings scripts)
{
    if (!path)
        return NULL;
    bool is_input = jc_equal(path, "-");
    if (is_input && jc_strings_contain(scripts, "-"))
        jc_fail(arena, JC_NOWHERE, "standard input cannot be both the history and a script");
    int descriptor = is_input ? STDIN_FILENO : open_history(arena, path);
    struct jc_history *history = JC_NEW(arena, struct jc_history);
    history->last = jc_read_runs(arena, jc_sacct_open(arena, descriptor, path));
    return history;
}

/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/jobcheck/history.h"

#include <unistd.h>

#include "lib/base/file.h"

const struct jc_history *jc_history_load(struct jc_arena *arena, const char *path,
                                         struct jc_strings scripts)
{
    if (!path)
        return NULL;
    bool is_input = jc_equal(path, "-");
    if (is_input && jc_strings_contain(scripts, "-"))
        jc_fail(arena, JC_NOWHERE, "standard input cannot be both the history and a script");
    int descriptor = is_input ? STDIN_FILENO : jc_open_file(arena, path);
    struct jc_history *history = JC_NEW(arena, struct jc_history);
    history->last = jc_read_runs(arena, jc_sacct_open(arena, descriptor, path, JC_SACCT_COMMAND));
    return history;
}

/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/admin/controller/ask.h"

#include <errno.h>
#include <slurm/slurm.h>
#include <slurm/slurm_errno.h>

#include "cli/admin/subprocess.h"
#include "cli/common/paths.h"

void jc_require_answer(struct jc_arena *arena, int result, const char *what)
{
    if (result != SLURM_SUCCESS)
        jc_fail(arena, JC_NOWHERE, "cannot get %s from the controller: %s; " JC_HOW_TO_CHECK, what,
                slurm_strerror(errno));
}

static struct jc_file answer(struct jc_arena *arena, const void *context)
{
    const struct jc_question *question = context;
    struct jc_buffer text = {.arena = arena};
    slurm_init(NULL);
    question->write_answer(&text, question->argument);
    return (struct jc_file){NULL, jc_buffer_text(&text), text.length};
}

struct jc_file jc_ask_controller(struct jc_arena *arena, unsigned seconds,
                                 struct jc_question question)
{
    /* Slurm would wait a minute for the file to appear. */
    const char *conf = jc_environment("SLURM_CONF");
    if (conf && jc_is_absent(conf))
        jc_fail(arena, (struct jc_position){conf}, "$SLURM_CONF names no file");
    const char *late =
        jc_format(arena, "no answer within %s", jc_counted(arena, seconds, "second"));
    struct jc_task task = {answer, &question, seconds,
                           .if_late = question.if_late ? question.if_late : late,
                           .if_it_dies = "Slurm's library gave up; check that 'sinfo' works here"};
    return jc_run_in_subprocess(arena, &task);
}

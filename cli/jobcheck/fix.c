/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/jobcheck/fix.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "cli/common/replace.h"
#include "cli/jobcheck/diff.h"
#include "lib/sbatch/repair.h"

struct mending {
    const struct jc_fixer *fixer;
    const struct jc_checker *checker;
    struct jc_result result;
    /* A round reads the script that the one before it built, so two arenas take turns. */
    struct jc_arena rounds[2];
    struct jc_file script;
    size_t made; /* repairs, in all rounds */
    size_t left; /* unsafe repairs that were not made */
};

static _Noreturn void fail_to_write(struct jc_arena *arena)
{
    jc_fail(arena, JC_NOWHERE, "cannot write to standard output: %s", strerror(errno));
}

static void repair_once(struct jc_arena *arena, void *context)
{
    struct mending *mending = context;
    struct jc_result result =
        mending->made ? jc_check_bytes(arena, mending->checker, mending->script) : mending->result;
    if (result.outcome == JC_OUTCOME_ERROR)
        jc_fail_again(arena);
    struct jc_repairs repairs = {0};
    mending->left = 0;
    JC_EACH (finding, result.findings, result.finding_count) {
        if (finding->unsafe && !mending->fixer->unsafe)
            mending->left += finding->replacement != NULL;
        else
            jc_repairs_offer(arena, &repairs, finding->replacement, finding->replaced);
    }
    mending->script = jc_repairs_apply(arena, &repairs, mending->script);
    mending->made += repairs.count;
}

static void repair_all(struct jc_arena *arena, struct mending *mending)
{
    for (size_t round = 0; round < JC_MAX_REPAIR_ROUNDS; round++) {
        struct jc_arena *scratch = &mending->rounds[round % 2];
        size_t made_before = mending->made;
        jc_arena_release(scratch);
        if (!jc_try(scratch, repair_once, mending))
            jc_fail(arena, JC_NOWHERE, "cannot be repaired: %s", scratch->error.message);
        if (mending->made == made_before)
            return;
    }
    jc_fail(arena, JC_NOWHERE, "cannot be repaired: mistakes remain after %d rounds of repairs",
            JC_MAX_REPAIR_ROUNDS);
}

static void save(struct jc_arena *arena, struct mending *mending)
{
    struct jc_file script = mending->script;
    if (jc_equal(script.path, "-")) {
        jc_print_text(arena, mending->fixer->output, script.bytes, script.length);
    } else if (mending->made) {
        const char *problem = jc_edit_file(arena, script);
        if (problem)
            jc_fail(arena, JC_NOWHERE, "cannot be repaired: %s", problem);
    }
    if (!mending->made)
        return;
    fflush(stdout);
    fprintf(stderr, "%s: note: made %s\n", jc_printable(arena, script.path),
            jc_counted(arena, (int64_t)mending->made, "repair"));
    script.bytes = jc_copy_bytes(arena, script.bytes, script.length);
    mending->result = jc_check_bytes(arena, mending->checker, script);
}

static void mend(struct jc_arena *arena, void *context)
{
    struct mending *mending = context;
    FILE *output = mending->fixer->output;
    repair_all(arena, mending);
    if (mending->fixer->mode == JC_FIX_IN_PLACE)
        save(arena, mending);
    else if (mending->made)
        jc_print_diff(arena, output, mending->result.script, mending->script);
    if (output && (fflush(output) != 0 || ferror(output)))
        fail_to_write(arena);
    if (mending->left)
        fprintf(stderr,
                "%s: note: left out %s that may change what the job does; "
                "see --diff --unsafe-fixes\n",
                jc_printable(arena, mending->result.path),
                jc_counted(arena, (int64_t)mending->left, "repair"));
}

struct jc_fixer jc_fixer_start(struct jc_arena *arena, enum jc_fix_mode mode,
                               struct jc_strings scripts)
{
    if (mode == JC_FIX_NOTHING || (mode == JC_FIX_IN_PLACE && !jc_strings_contain(scripts, "-")))
        return (struct jc_fixer){.mode = mode};
    int descriptor = dup(STDOUT_FILENO);
    FILE *output = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!output || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        fail_to_write(arena);
    return (struct jc_fixer){mode, .output = output};
}

struct jc_result jc_fix(struct jc_arena *arena, const struct jc_fixer *fixer,
                        const struct jc_checker *checker, const struct jc_result *checked)
{
    if (fixer->mode == JC_FIX_NOTHING || !checked->script.bytes)
        return *checked;
    struct mending mending = {fixer, checker, *checked, .script = checked->script};
    JC_EACH (round, mending.rounds, JC_COUNT(mending.rounds))
        jc_arena_init(round, NULL, 0);
    /* The second check may need as much as the first. */
    arena->limit += arena->used;
    if (!jc_try(arena, mend, &mending))
        mending.result = jc_trouble(arena, checked->path);
    JC_EACH (round, mending.rounds, JC_COUNT(mending.rounds))
        jc_arena_release(round);
    return mending.result;
}

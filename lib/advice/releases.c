/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Mistakes only in some releases of Slurm. */
#include <inttypes.h>
#include <string.h>

#include "lib/advice/mistakes.h"
#include "lib/sbatch/values.h"

static int release_of(const struct jc_advice_ctx *ctx)
{
    return ctx->job->invocation->dialect->release;
}

/* The folder of a file's name, as far as it holds no pattern. NULL if there is none, or if the name
 * has a mistake with advice of its own. */
static const char *folder_of(struct jc_arena *arena, const struct jc_use *file)
{
    if (!file || !file->value || strpbrk(file->value, "$~<{\\") ||
        jc_starts_with(file->value, "/path/to/"))
        return NULL;
    const char *slash = memrchr(file->value, '/', strcspn(file->value, "%"));
    return slash && slash != file->value
               ? jc_copy_bytes(arena, file->value, (size_t)(slash - file->value))
               : NULL;
}

static void check_one_folder(struct jc_advice_ctx *ctx, const struct jc_use *file,
                             const char *folder)
{
    struct jc_arena *arena = ctx->arena;
    const char *base = ctx->request->work_dir;
    const char *path = folder[0] == '/' || !base ? folder : jc_format(arena, "%s/%s", base, folder);
    if (ctx->job->exists(path))
        return;
    jc_say_at(ctx, file->span,
              jc_format(arena,
                        "There is no folder %s. Slurm before 23.02 does not make it, and the job "
                        "fails with no output.",
                        jc_excerpt(arena, folder)),
              jc_format(arena, "Run mkdir -p %s before sbatch: in the script it is too late.",
                        jc_excerpt(arena, path)));
}

/* From 23.02 slurmstepd makes the folder (_init_task_stdio_fds in 24.11 and 26.05). */
static void check_folder(struct jc_advice_ctx *ctx)
{
    if (release_of(ctx) >= 2302 || !ctx->job->exists)
        return;
    const struct jc_use *output = jc_last_use(ctx, JC_OPTION_OUTPUT);
    const struct jc_use *error = jc_last_use(ctx, JC_OPTION_ERROR);
    const char *output_folder = folder_of(ctx->arena, output);
    const char *error_folder = folder_of(ctx->arena, error);
    if (output_folder)
        check_one_folder(ctx, output, output_folder);
    if (error_folder && !jc_equal(error_folder, output_folder))
        check_one_folder(ctx, error, error_folder);
}

/* Whether srun's arguments may set its CPUs. A variable as the first argument may hold such an
 * option, unless it is the only argument and so the program. */
static bool may_give_cpus(struct jc_shell_words words)
{
    for (size_t i = 1; i < words.count; i++) {
        const char *text = words.items[i].text;
        if (jc_starts_with(text, "-c") || jc_starts_with(text, "--cpus") ||
            jc_starts_with(text, "--cpu-bind") || jc_starts_with(text, "--cpu_bind") ||
            (i == 1 && text[0] == '$' && words.count > 2))
            return true;
    }
    return false;
}

static bool passes_cpus_on(const struct jc_invocation *invocation)
{
    for (const char *const *entry = invocation->environment; entry && *entry; entry++) {
        if (jc_starts_with(*entry, "SRUN_CPUS_PER_TASK="))
            return true;
    }
    return strstr(invocation->script->bytes, "SRUN_CPUS_PER_TASK") != NULL;
}

static bool is_directive(const struct jc_use *use)
{
    return use && use->span.origin == JC_FROM_SCRIPT;
}

/* Whether the job's CPUs are just its tasks times --cpus-per-task. With no count of tasks, an srun
 * that is given --cpus-per-task starts as many as fit the CPUs that the job was given. */
static bool has_fixed_tasks(const struct jc_advice_ctx *ctx)
{
    return !jc_sets_slurm_variables(ctx->shell) &&
           is_directive(jc_last_use(ctx, JC_OPTION_CPUS_PER_TASK)) &&
           (is_directive(jc_last_use(ctx, JC_OPTION_NTASKS)) ||
            is_directive(jc_last_use(ctx, JC_OPTION_NTASKS_PER_NODE))) &&
           !jc_last_use(ctx, JC_OPTION_EXCLUSIVE) && !jc_last_use(ctx, JC_OPTION_OVERCOMMIT);
}

/* Whether srun is given a program, and no option that could bear on the step's size. */
static bool runs_every_task(struct jc_shell_words words)
{
    for (size_t i = 1; i < words.count; i++) {
        const char *text = words.items[i].text;
        if (!jc_starts_with(text, "--mpi=") &&
            !jc_sbatch_is_one_of(text, "-l --label -u --unbuffered --kill-on-bad-exit"))
            return text[0] != '-' && text[0] != '`' && (text[0] != '$' || strchr(text, '/'));
    }
    return false;
}

/* In 22.05 and 23.02 srun reads SRUN_CPUS_PER_TASK, and not the job's SLURM_CPUS_PER_TASK (the
 * table env_vars in srun's opt.c). */
static void check_srun(struct jc_advice_ctx *ctx)
{
    struct jc_arena *arena = ctx->arena;
    const struct jc_shell *shell = ctx->shell;
    int64_t cpus = ctx->request->cpus_per_task;
    if (release_of(ctx) > 2302 || cpus < 2 || !shell->scanned ||
        ctx->job->submission->part_count > 1 || passes_cpus_on(ctx->job->invocation))
        return;
    bool fixed_tasks = has_fixed_tasks(ctx);
    JC_EACH (command, shell->commands, shell->command_count) {
        const struct jc_shell_word *first = command->words.items;
        if (!first || !jc_equal(jc_base_name(first->text), "srun") || may_give_cpus(command->words))
            continue;
        struct jc_finding problem = {
            .message = jc_format(arena,
                                 "In Slurm 22.05 and 23.02, srun does not take --cpus-per-task="
                                 "%" PRId64 " from the job, so a task may get one CPU.",
                                 cpus),
            .hint = "Give srun both --ntasks and --cpus-per-task, so that together they fit the "
                    "job's CPUs.",
            .span = first->span,
        };
        if (fixed_tasks && runs_every_task(command->words)) {
            problem.hint = "Write srun --cpus-per-task=\"$SLURM_CPUS_PER_TASK\".";
            problem.replacement = jc_format(arena, "%s --cpus-per-task=\"$SLURM_CPUS_PER_TASK\"",
                                            jc_typed_text(ctx, first->span));
            problem.replaced = first->span;
        }
        jc_advice_give(ctx, problem);
    }
}

static bool has_event(struct jc_strings events, const char *event)
{
    JC_EACH (item, events.items, events.count) {
        if (jc_sbatch_is_one_of(event, *item) ||
            (jc_sbatch_is_one_of(*item, "all") &&
             jc_sbatch_is_one_of(event, "begin end fail invalid_depend requeue stage_out")))
            return true;
    }
    return false;
}

/* The events that earlier directives ask for, and `last` does not. */
static struct jc_strings lost_events(struct jc_advice_ctx *ctx, const struct jc_use *last)
{
    const size_t most = 16; /* more than there are kinds */
    struct jc_arena *arena = ctx->arena;
    struct jc_strings kept = jc_split(arena, last->value, ",");
    struct jc_strings lost = {0};
    if (kept.count > most || has_event(kept, "none"))
        return lost;
    for (const struct jc_use *use = ctx->job->submission->uses; use != last; use++) {
        if (use->option->id != JC_OPTION_MAIL_TYPE || use->part != last->part)
            continue;
        struct jc_strings events = jc_split(arena, use->value, ",");
        JC_EACH (event, events.items, events.count) {
            if (lost.count < most && !has_event(kept, *event) && !has_event(lost, *event) &&
                !jc_sbatch_is_one_of(*event, "none"))
                jc_strings_add(arena, &lost, *event);
        }
    }
    return lost;
}

/* Up to 24.11 each --mail-type adds to the earlier ones. From 25.05 it replaces them
 * (arg_set_mail_type). */
static void check_mail(struct jc_advice_ctx *ctx)
{
    struct jc_arena *arena = ctx->arena;
    const struct jc_use *last = jc_last_use(ctx, JC_OPTION_MAIL_TYPE);
    if (release_of(ctx) < 2505 || !last || last->span.origin != JC_FROM_SCRIPT)
        return;
    struct jc_strings lost = lost_events(ctx, last);
    if (!lost.count)
        return;
    const char *events = jc_format(arena, "%s,%s", jc_join(arena, lost, ","), last->value);
    struct jc_finding problem = {
        .message = jc_format(arena,
                             "From Slurm 25.05 only the last --mail-type counts, so no mail "
                             "comes for %s.",
                             jc_excerpt(arena, jc_join_words(arena, lost, "or"))),
        .hint = jc_format(arena, "Write one --mail-type=%s.", jc_excerpt(arena, events)),
        .span = last->span,
    };
    if (!strpbrk(events, " \t\"'#\\") && strstr(jc_typed_text(ctx, last->span), last->value)) {
        problem.replacement = jc_format(arena, "--mail-type=%s", events);
        problem.replaced = last->span;
    }
    jc_advice_give(ctx, problem);
}

const struct jc_advisor jc_missing_output_folder = {
    .id = "missing-output-folder",
    .level = JC_WARNING,
    .summary = "The folder for the job's output does not exist (before Slurm 23.02).",
    .explanation = "The node opens --output and --error before the script starts. Before 23.02 it "
                   "does not make their folders, so the job fails and has nowhere to say why. "
                   "Make the folder before you submit.",
    .whole_script = true,
    .check = check_folder,
};

const struct jc_advisor jc_srun_ignores_cpus = {
    .id = "srun-ignores-cpus",
    .level = JC_WARNING,
    .summary = "srun does not take --cpus-per-task from the job (Slurm 22.05 and 23.02).",
    .explanation = "In these two releases srun counts one CPU for each task unless it is told "
                   "otherwise, so a task's threads may be bound to one CPU. Give srun the option "
                   "too, or export SRUN_CPUS_PER_TASK=$SLURM_CPUS_PER_TASK before it. "
                   "State the number of tasks as well: else srun starts as many as fit the CPUs.",
    .whole_script = true,
    .check = check_srun,
};

const struct jc_advisor jc_repeated_mail_type = {
    .id = "repeated-mail-type",
    .level = JC_WARNING,
    .summary = "Only the last --mail-type counts (from Slurm 25.05).",
    .explanation = "Earlier releases add up the events of all --mail-type options; from 25.05 each "
                   "replaces the one before. --mail-type=BEGIN,END works in every release.",
    .whole_script = true,
    .check = check_mail,
};

/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/advice/steps.h"

#include "lib/advice/mistakes.h"

/* What the shell expands, and the marks of a template that some program fills in. */
#define UNKNOWN_MARKS "$`{*?@"

/* Reading a step takes several KiB. */
enum {
    MOST_STEPS = 1000
};

static const struct jc_dialect *srun_dialect(const struct jc_advice_ctx *ctx)
{
    const struct jc_policy *policy = ctx->job->policy;
    return jc_dialect_make(ctx->arena, ctx->job->invocation->dialect->release, JC_SRUN,
                           policy ? policy->options : NULL, policy ? policy->option_count : 0);
}

/* A word such as ./run_$N cannot be an option. It is kept if it turns out to be the program. */
static void read_step(const struct jc_advice_ctx *ctx, const struct jc_dialect *dialect,
                      struct jc_step *step)
{
    struct jc_shell_words words = step->command->words;
    struct jc_invocation call = {dialect, .now = ctx->job->invocation->now,
                                 .client_checks_only = true};
    size_t known = 1;
    while (known < words.count && !strpbrk(words.items[known].text, UNKNOWN_MARKS))
        jc_strings_add(ctx->arena, &call.arguments, words.items[known++].text);
    size_t count = call.arguments.count;
    if (known < words.count && !strchr(UNKNOWN_MARKS "-", *words.items[known].text))
        jc_strings_add(ctx->arena, &call.arguments, words.items[known].text);
    size_t program = jc_sbatch_find_script(ctx->arena, &call);
    step->is_whole = known == words.count || program < call.arguments.count;
    call.arguments.count = step->is_whole && step->is_srun
                               ? call.arguments.count
                               : (size_t)jc_min((int64_t)program, (int64_t)count);
    struct jc_submission *submission = JC_NEW(ctx->arena, struct jc_submission);
    *submission = *jc_sbatch_read(ctx->arena, &call);
    /* What one option needs of another, a step may inherit from its job. */
    if (submission->problem_count && jc_equal(submission->problems->id, "missing-option"))
        submission->problem_count = 0;
    step->submission = submission;
}

const struct jc_steps *jc_steps_of(struct jc_advice_ctx *ctx)
{
    static const struct jc_submission no_options;
    struct jc_steps *steps = ctx->steps;
    const struct jc_dialect *for_srun = NULL;
    JC_EACH (command, ctx->shell->commands, steps->is_read ? 0 : ctx->shell->command_count) {
        const char *program = jc_program_of(command);
        struct jc_step step = {command, jc_equal(program, "srun")};
        if ((!step.is_srun && !jc_equal(program, "sbatch")) || steps->count == MOST_STEPS)
            continue;
        if (command->words.count < 2 || *command->words.items[1].text != '-') {
            step.submission = &no_options;
        } else {
            for_srun = step.is_srun && !for_srun ? srun_dialect(ctx) : for_srun;
            read_step(ctx, step.is_srun ? for_srun : ctx->job->invocation->dialect, &step);
        }
        *JC_APPEND(ctx->arena, steps->items, steps->count) = step;
    }
    steps->is_read = true;
    return steps;
}

const struct jc_use *jc_step_use(const struct jc_step *step, enum jc_option_id id)
{
    const struct jc_use *last = NULL;
    JC_EACH (use, step->submission->uses, step->submission->use_count)
        last = use->option->id == id ? use : last;
    return last;
}

struct jc_span jc_step_span(const struct jc_step *step, const char *typed)
{
    JC_EACH (word, step->command->words.items, typed ? step->command->words.count : 0)
        if (*word->text == '-' && jc_starts_with(typed, word->text))
            return word->span;
    return step->command->words.items->span;
}

bool jc_step_mentions(const struct jc_step *step, const char *text)
{
    JC_EACH (word, step->command->words.items, step->command->words.count)
        if (jc_starts_with(word->text, text))
            return true;
    return false;
}

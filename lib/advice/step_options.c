/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Calls of srun and sbatch that fail for their options, or for those that they inherit. */
#include "lib/advice/mistakes.h"
#include "lib/advice/steps.h"
#include "lib/base/nearest.h"
#include "lib/sbatch/values.h"

/* A site's plugins add long options, such as --container-image, of which only its rule file could
 * tell. So an unknown one must be a slip of the keys away from one of Slurm's. */
static bool is_misspelt(struct jc_arena *arena, const char *typed)
{
    struct jc_nearest nearest = {jc_copy_bytes(arena, typed + 2, strcspn(typed + 2, "="))};
    JC_EACH (option, jc_option_table, JC_COUNT(jc_option_table))
        jc_nearest_offer(&nearest, option->name);
    return nearest.best && nearest.distance <= 2 && !jc_equal(nearest.best, nearest.typed);
}

/* An option that an expansion cuts short may still have a value. */
static bool is_sure(struct jc_arena *arena, const struct jc_step *step,
                    const struct jc_finding *problem)
{
    if (jc_equal(problem->id, "unknown-option"))
        return !jc_starts_with(problem->span.typed, "--") ||
               is_misspelt(arena, problem->span.typed);
    return step->is_whole || jc_equal(problem->id, "ambiguous-option");
}

static void check_options(struct jc_advice_ctx *ctx)
{
    const struct jc_steps *steps = jc_steps_of(ctx);
    JC_EACH (step, steps->items, steps->count) {
        const struct jc_finding *problem = step->submission->problems;
        if (step->submission->problem_count && problem->span.typed &&
            is_sure(ctx->arena, step, problem))
            jc_say_at(ctx, jc_step_span(step, problem->span.typed),
                      jc_format(ctx->arena, "%s will refuse this. %s",
                                step->is_srun ? "srun" : "sbatch", problem->message),
                      problem->hint);
    }
}

static bool has_plain_srun(struct jc_advice_ctx *ctx)
{
    const struct jc_steps *steps = jc_steps_of(ctx);
    JC_EACH (step, steps->items, steps->count) {
        const char *first =
            step->command->words.count > 1 ? step->command->words.items[1].text : "$";
        if (step->is_srun && !jc_step_mentions(step, "--exp") && *first != '$' && *first != '/')
            return true;
    }
    return false;
}

/* sbatch passes its --export on to srun in SLURM_EXPORT_ENV. NONE is typed on purpose. */
static void check_export(struct jc_advice_ctx *ctx)
{
    const struct jc_use *use = jc_last_use(ctx, JC_OPTION_EXPORT);
    struct jc_strings items = jc_split(ctx->arena, use ? use->value : NULL, ",");
    JC_EACH (item, items.items, items.count)
        if (jc_sbatch_is_one_of(*item, "all none nil path") || jc_starts_with(*item, "PATH="))
            return;
    if (!use || !items.count || !has_plain_srun(ctx) ||
        strstr(ctx->job->invocation->script->bytes, "_EXPORT_ENV"))
        return;
    const char *typed = jc_typed_text(ctx, use->span);
    const char *value = strstr(typed + strlen("--export"), use->value);
    struct jc_finding problem = {
        .message = "Without ALL, srun gives its program only these variables, and no PATH.",
        .hint = jc_format(ctx->arena, "Write --export=ALL,%s.", jc_excerpt(ctx->arena, use->value)),
        .span = use->span,
        .replaced = use->span,
        .unsafe = true};
    if (value && !use->translated)
        problem.replacement =
            jc_format(ctx->arena, "%.*sALL,%s", (int)(value - typed), typed, value);
    jc_advice_give(ctx, problem);
}

/* A job's memory is in one of three variables, and srun refuses to find two
 * (_validate_memory_options). */
static void check_memory(struct jc_advice_ctx *ctx)
{
    static const struct {
        enum jc_option_id option;
        const char *variable;
    } ways[] = {{JC_OPTION_MEM, "SLURM_MEM_PER_NODE"},
                {JC_OPTION_MEM_PER_CPU, "SLURM_MEM_PER_CPU"},
                {JC_OPTION_MEM_PER_GPU, "SLURM_MEM_PER_GPU"}};
    const struct jc_steps *steps = jc_steps_of(ctx);
    JC_EACH (outer, ways, JC_COUNT(ways)) {
        if (!steps->count || !jc_last_use(ctx, outer->option) ||
            jc_sets_slurm_variables(ctx->shell))
            continue;
        JC_EACH (step, steps->items, steps->count) {
            if (step->is_srun || jc_step_mentions(step, "--exp"))
                continue;
            JC_EACH (inner, ways, JC_COUNT(ways)) {
                const struct jc_use *use = inner == outer ? NULL : jc_step_use(step, inner->option);
                if (use)
                    jc_say_at(
                        ctx, jc_step_span(step, use->span.typed),
                        jc_format(ctx->arena,
                                  "The new job inherits $%s and sets $%s, so srun will refuse to "
                                  "run in it.",
                                  outer->variable, inner->variable),
                        jc_format(ctx->arena, "Put 'unset %s' before this line.", outer->variable));
            }
        }
    }
}

const struct jc_advisor jc_refused_command = {
    .id = "refused-command",
    .level = JC_WARNING,
    .summary = "A call of srun or sbatch in the script has an option that it refuses.",
    .explanation = "sbatch reads only the header, so the mistake shows only when the job has "
                   "waited and started. "
                   "A long option that is not known counts only if it is nearly one of Slurm's, "
                   "since a site may add its own.",
    .whole_script = true,
    .check = check_options,
};

const struct jc_advisor jc_export_without_all = {
    .id = "export-without-all",
    .level = JC_WARNING,
    .summary = "--export names variables without ALL, so srun passes on no others.",
    .explanation =
        "--export=MODE=fast does not add to your environment, but replaces it. srun takes the same "
        "option "
        "from the job, so its program has no PATH, and nothing that the script has loaded. "
        "--export=ALL,MODE=fast adds the variable.",
    .whole_script = true,
    .check = check_export,
};

const struct jc_advisor jc_inherited_memory = {
    .id = "inherited-memory",
    .level = JC_WARNING,
    .summary = "A job submits another that asks for memory in a different way.",
    .explanation = "Slurm puts --mem, --mem-per-cpu and --mem-per-gpu in three variables. A job "
                   "that is submitted from "
                   "this one inherits one and sets another, and srun then stops, saying that they "
                   "exclude each other. "
                   "Unset the variable before sbatch, or use the same option in both jobs.",
    .whole_script = true,
    .check = check_memory,
};

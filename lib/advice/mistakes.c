/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/advice/mistakes.h"

#include <string.h>

#include "lib/sbatch/values.h"

const char *jc_program_of(const struct jc_shell_command *command)
{
    return command->words.count ? jc_base_name(command->words.items->text) : "";
}

bool jc_sets_slurm_variables(const struct jc_shell *shell)
{
    JC_EACH (command, shell->commands, shell->command_count) {
        bool unsets = jc_equal(jc_program_of(command), "unset");
        JC_EACH (word, command->assignments.items, command->assignments.count)
            if (jc_starts_with(word->text, "SLURM_"))
                return true;
        JC_EACH (word, command->words.items, command->words.count)
            if (jc_starts_with(word->text, "SLURM_") || (unsets && strchr(word->text, '$')))
                return true;
    }
    return false;
}

const struct jc_use *jc_last_use(const struct jc_advice_ctx *ctx, enum jc_option_id id)
{
    const struct jc_submission *submission = ctx->job->submission;
    for (size_t i = submission->use_count; i > 0; i--) {
        if (submission->uses[i - 1].option->id == id)
            return &submission->uses[i - 1];
    }
    return NULL;
}

bool jc_is_safe_to_correct(const struct jc_use *use)
{
    const char *name = use->option->name;
    /* A job fails if it cannot write to its log's folder. */
    if (jc_sbatch_is_one_of(name, "output error"))
        return !strchr(use->value, '/');
    return jc_sbatch_is_one_of(name, "partition constraint nodelist exclude reservation licenses "
                                     "array dependency input account qos wckey job-name comment "
                                     "mail-user");
}

const char *jc_typed_text(const struct jc_advice_ctx *ctx, struct jc_span span)
{
    if (span.origin != JC_FROM_SCRIPT)
        return span.typed ? span.typed : "";
    return jc_copy_bytes(ctx->arena, ctx->job->invocation->script->bytes + span.start,
                         span.end - span.start);
}

struct jc_span jc_span_head(struct jc_span span, size_t length)
{
    span.end = span.start + length;
    span.width = (int)length;
    return span;
}

void jc_say_at(struct jc_advice_ctx *ctx, struct jc_span span, const char *message,
               const char *hint)
{
    jc_advice_give(ctx, (struct jc_finding){.message = message, .hint = hint, .span = span});
}

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What is different for a script when Slurm runs it. */
#include <string.h>

#include "lib/advice/mistakes.h"
#include "lib/sbatch/values.h"

#define CPUS_PER_TASK "SLURM_CPUS_PER_TASK"

static bool mentions(struct jc_shell_words words, const char *text)
{
    JC_EACH (word, words.items, words.count) {
        if (strstr(word->text, text))
            return true;
    }
    return false;
}

/* Whether the script tests the variable, sets it, or gives it a default anywhere. */
static bool allows_for_unset(const struct jc_shell *shell)
{
    JC_EACH (variable, shell->variables, shell->variable_count) {
        if (variable->guarded && jc_equal(variable->name, CPUS_PER_TASK))
            return true;
    }
    JC_EACH (command, shell->commands, shell->command_count) {
        if (mentions(command->assignments, CPUS_PER_TASK "=") ||
            mentions(command->words, CPUS_PER_TASK "=") ||
            (mentions(command->words, CPUS_PER_TASK) &&
             jc_sbatch_is_one_of(command->words.items->text, "[ [[ test case")))
            return true;
    }
    return false;
}

/* Whether the command only prints what stands at `offset`. */
static bool prints(const struct jc_shell_command *command, size_t offset)
{
    struct jc_shell_words words = command->words;
    return words.count && jc_sbatch_is_one_of(words.items->text, "echo printf") &&
           words.items->span.start < offset && offset < words.items[words.count - 1].span.end;
}

static bool ends_before(const struct jc_shell_command *command, size_t offset)
{
    return !command->words.count ||
           command->words.items[command->words.count - 1].span.end <= offset;
}

static const struct jc_shell_variable *first_real_use(const struct jc_shell *shell)
{
    size_t next = 0;
    JC_EACH (variable, shell->variables, shell->variable_count) {
        if (!jc_equal(variable->name, CPUS_PER_TASK))
            continue;
        size_t offset = variable->span.start;
        while (next < shell->command_count && ends_before(&shell->commands[next], offset))
            next++;
        if (next == shell->command_count || !prints(&shell->commands[next], offset))
            return variable;
    }
    return NULL;
}

/* sbatch sets the variable only if --cpus-per-task is given (set_envs, 22.05 to 26.05). */
static void check_cpus(struct jc_advice_ctx *ctx)
{
    const struct jc_shell_variable *use = first_real_use(ctx->shell);
    if (!use || ctx->request->cpus_per_task != JC_UNSET ||
        jc_last_use(ctx, JC_OPTION_CPUS_PER_TASK) || allows_for_unset(ctx->shell))
        return;
    jc_say_at(ctx, use->span,
              "$" CPUS_PER_TASK " is empty: Slurm sets it only for a job with --cpus-per-task.",
              "Add #SBATCH --cpus-per-task=N, or write ${" CPUS_PER_TASK ":-1}.");
}

/* Whether this $0 is cut down to its folder, by ${0%/...} or by a dirname just before it. */
static bool takes_folder(const struct jc_file *script, const struct jc_shell_variable *variable)
{
    const size_t reach = strlen("dirname -- \"$(readlink --canonicalize -- \"");
    size_t start = variable->span.start;
    while (start > 0 && variable->span.start - start < reach && script->bytes[start - 1] != '\n')
        start--;
    const char *after = script->bytes + variable->span.end;
    return memmem(script->bytes + start, variable->span.start - start, "dirname",
                  strlen("dirname")) ||
           jc_starts_with(after, "%/") || jc_starts_with(after, "[0]%/");
}

/* Whether the script seems to know that Slurm runs a copy of it (_batch_script_path, 22.05 to
 * 26.05). Such a script asks Slurm for its path or tests for the spool folder, and uses $0 only
 * when it runs without Slurm. */
static bool knows_of_spool(const struct jc_advice_ctx *ctx)
{
    const struct jc_shell *shell = ctx->shell;
    JC_EACH (variable, shell->variables, shell->variable_count) {
        if (variable->guarded && jc_equal(variable->name, "SLURM_SUBMIT_DIR"))
            return true;
    }
    const char *text = ctx->job->invocation->script->bytes;
    return strstr(text, "Command=") || strstr(text, "slurmd") || strstr(text, "/spool");
}

/* Whether `offset` is in the value of a plain assignment whose name the script never uses. */
static bool is_never_read(struct jc_advice_ctx *ctx, size_t offset)
{
    const struct jc_shell *shell = ctx->shell;
    JC_EACH (command, shell->commands, shell->command_count) {
        const struct jc_shell_word *word = command->assignments.items;
        if (!word || command->words.count || offset < word->span.start || offset >= word->span.end)
            continue;
        const char *name = jc_copy_bytes(ctx->arena, word->text, strcspn(word->text, "="));
        const char *bytes = ctx->job->invocation->script->bytes;
        return !strstr(bytes + word->span.end, name);
    }
    return false;
}

static void check_path(struct jc_advice_ctx *ctx)
{
    const struct jc_shell *shell = ctx->shell;
    JC_EACH (variable, shell->variables, shell->variable_count) {
        if (!(jc_equal(variable->name, "0") || jc_equal(variable->name, "BASH_SOURCE")) ||
            !takes_folder(ctx->job->invocation->script, variable))
            continue;
        if (!knows_of_spool(ctx) && !is_never_read(ctx, variable->span.start))
            jc_say_at(ctx, variable->span,
                      jc_format(ctx->arena,
                                "Slurm runs a copy of the script, so $%s is in its spool folder, "
                                "not beside your files.",
                                variable->name),
                      "Use $SLURM_SUBMIT_DIR, the folder where sbatch was run, or a full path.");
        return;
    }
}

const struct jc_advisor jc_cpus_per_task_unset = {
    .id = "cpus-per-task-unset",
    .level = JC_WARNING,
    .summary = "$" CPUS_PER_TASK " is used in a job that has no --cpus-per-task.",
    .explanation = "Slurm sets the variable only if the option is given. Otherwise it is empty, "
                   "and a program loses an argument or starts a thread for every core of the node. "
                   "Give the option, or a default: ${" CPUS_PER_TASK ":-1}.",
    .whole_script = true,
    .check = check_cpus,
};

const struct jc_advisor jc_script_path = {
    .id = "script-path",
    .level = JC_WARNING,
    .summary = "The script looks for files beside $0, which is a copy in Slurm's spool.",
    .explanation = "sbatch sends the script's text, and the node runs a copy in a folder of its "
                   "own, so $(dirname \"$0\") holds none of your files. $SLURM_SUBMIT_DIR is the "
                   "folder where sbatch was run.",
    .whole_script = true,
    .check = check_path,
};

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What is different for a script when Slurm runs it. */
#include <signal.h>
#include <string.h>

#include "lib/advice/mistakes.h"
#include "lib/sbatch/values.h"
#include "lib/syntax/launchers.h"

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

/* Slurm ends all of a job's processes when its script ends. Whatever follows the last of them may
 * be meant to keep the job alive, unless it only prints. */
static void check_background(struct jc_advice_ctx *ctx)
{
    const struct jc_shell *shell = ctx->shell;
    size_t count = shell->command_count;
    while (count && !shell->commands[count - 1].in_background &&
           jc_sbatch_is_one_of(jc_program_of(&shell->commands[count - 1]), "echo printf date exit"))
        count--;
    const struct jc_shell_command *last = count ? &shell->commands[count - 1] : NULL;
    if (!last || !last->in_background || !last->words.count)
        return;
    JC_EACH (command, shell->commands, shell->command_count)
        if (jc_equal(jc_program_of(command), "trap") ||
            (jc_equal(jc_program_of(command), "wait") && command > last))
            return;
    const struct jc_file *script = ctx->job->invocation->script;
    struct jc_finding problem = {
        .message = "The script ends without waiting for this, so Slurm kills it at once.",
        .hint = "Add the line 'wait' after it.",
        .span = last->words.items->span,
        .replaced = {JC_FROM_SCRIPT, script->length, script->length},
        .unsafe = true};
    if (count == shell->command_count && script->bytes[script->length - 1] == '\n') {
        problem.replacement = "wait\n";
        problem.replaced.line = problem.replaced.column = 1;
        for (const char *end = script->bytes; (end = strchr(end, '\n')); end++)
            problem.replaced.line++;
    }
    jc_advice_give(ctx, problem);
}

static const struct jc_shell_command *trap_of(const struct jc_advice_ctx *ctx, int64_t signal)
{
    JC_EACH (command, ctx->shell->commands, ctx->shell->command_count) {
        for (size_t i = 2; jc_equal(jc_program_of(command), "trap") && i < command->words.count;
             i++) {
            int64_t number = 0;
            const char *action = command->words.items[1].text;
            if (*action && *action != '-' &&
                jc_sbatch_signal(ctx->arena, command->words.items[i].text, &number) &&
                number == signal)
                return command;
        }
    }
    return NULL;
}

/* The script does get TERM and CONT, when its time is up. */
static void check_signal(struct jc_advice_ctx *ctx)
{
    const struct jc_use *use = jc_last_use(ctx, JC_OPTION_SIGNAL);
    int64_t signal = ctx->request->signal;
    if (!use || !use->value || strchr(use->value, ':') || signal <= 0 || signal == SIGTERM ||
        signal == SIGCONT)
        return;
    const struct jc_shell_command *trap = trap_of(ctx, signal);
    if (!trap)
        return;
    const char *value = jc_excerpt(ctx->arena, use->value);
    struct jc_finding problem = {
        .message = jc_format(
            ctx->arena,
            "Without B: this signal goes only to srun's steps, and never to the trap on line %d.",
            trap->words.items->span.line),
        .hint = jc_format(ctx->arena, "Write --signal=B:%s.", value),
        .span = use->span,
        .replaced = use->span,
        .unsafe = true};
    /* A step may be what the signal is meant for. */
    if (!jc_may_start_ranks(ctx->job->invocation->script->bytes) &&
        strstr(jc_typed_text(ctx, use->span), use->value))
        problem.replacement = jc_format(ctx->arena, "--signal=B:%s", use->value);
    jc_advice_give(ctx, problem);
}

const struct jc_advisor jc_missing_wait = {
    .id = "missing-wait",
    .level = JC_WARNING,
    .summary = "The script ends while its last commands still run in the background.",
    .explanation = "In a terminal such commands go on running. Slurm ends a job when its script "
                   "ends, and kills "
                   "all that is left, so the job is over in a second and looks like a success. "
                   "'wait' as the last line keeps it running until they have finished.",
    .whole_script = true,
    .check = check_background,
};

const struct jc_advisor jc_signal_misses_script = {
    .id = "signal-misses-script",
    .level = JC_WARNING,
    .summary = "The script traps a signal that --signal sends only to its steps.",
    .explanation =
        "--signal=USR1@60 goes to the programs that srun has started, and --signal=B:USR1@60 to "
        "the "
        "script. The shell runs a trap only between commands, so also start the program with & and "
        "follow it with 'wait'.",
    .whole_script = true,
    .check = check_signal,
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

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Variables that Slurm sets only for some jobs, and what they hold. */
#include <inttypes.h>

#include "lib/advice/mistakes.h"
#include "lib/sbatch/values.h"
#include "lib/syntax/array.h"

#define CPUS_PER_TASK "SLURM_CPUS_PER_TASK"
#define TASK_ID "SLURM_ARRAY_TASK_ID"

static bool mentions(struct jc_shell_words words, const char *text)
{
    JC_EACH (word, words.items, words.count) {
        if (strstr(word->text, text))
            return true;
    }
    return false;
}

/* Whether the script tests the variable, sets it, or gives it a default anywhere. */
static bool allows_for_unset(const struct jc_advice_ctx *ctx, const char *name)
{
    const struct jc_shell *shell = ctx->shell;
    const char *setting = jc_format(ctx->arena, "%s=", name);
    JC_EACH (variable, shell->variables, shell->variable_count) {
        if (variable->guarded && jc_equal(variable->name, name))
            return true;
    }
    JC_EACH (command, shell->commands, shell->command_count) {
        if (mentions(command->assignments, setting) || mentions(command->words, setting) ||
            (mentions(command->words, name) &&
             jc_sbatch_is_one_of(command->words.items->text, "[ [[ test case for")))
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

/* The first use that needs the variable to be set, or NULL. */
static const struct jc_shell_variable *first_need(const struct jc_advice_ctx *ctx, const char *name)
{
    const struct jc_shell *shell = ctx->shell;
    size_t next = 0;
    JC_EACH (variable, shell->variables, shell->variable_count) {
        if (!jc_equal(variable->name, name))
            continue;
        size_t offset = variable->span.start;
        while (next < shell->command_count && ends_before(&shell->commands[next], offset))
            next++;
        if (next == shell->command_count || !prints(&shell->commands[next], offset))
            return allows_for_unset(ctx, name) ? NULL : variable;
    }
    return NULL;
}

/* sbatch sets the variable only if --cpus-per-task is given (set_envs, 22.05 to 26.05). */
static void check_cpus(struct jc_advice_ctx *ctx)
{
    const struct jc_shell_variable *use = first_need(ctx, CPUS_PER_TASK);
    if (!use || ctx->request->cpus_per_task != JC_UNSET ||
        jc_last_use(ctx, JC_OPTION_CPUS_PER_TASK))
        return;
    jc_say_at(ctx, use->span,
              "$" CPUS_PER_TASK " is empty: Slurm sets it only for a job with --cpus-per-task.",
              "Add #SBATCH --cpus-per-task=N, or write ${" CPUS_PER_TASK ":-1}.");
}

/* A script with no options probably gets its size on the command line. */
static void check_tasks(struct jc_advice_ctx *ctx)
{
    const jc_fields counts = JC_BIT(NTASKS) | JC_BIT(NTASKS_PER_NODE) | JC_BIT(NTASKS_PER_SOCKET) |
                             JC_BIT(NTASKS_PER_CORE) | JC_BIT(NTASKS_PER_GPU);
    const struct jc_submission *submission = ctx->job->submission;
    const struct jc_shell_variable *use = first_need(ctx, "SLURM_NTASKS");
    use = use ? use : first_need(ctx, "SLURM_NPROCS");
    if (!use || (jc_request_given(ctx->request) & counts) || ctx->request->min_nodes == JC_UNSET ||
        submission->part_count > 1 || submission->problem_count)
        return;
    jc_say_at(ctx, use->span,
              jc_format(ctx->arena,
                        "$%s is empty: Slurm sets it only for a job that gives a number of tasks.",
                        use->name),
              "Add #SBATCH --ntasks=N or --ntasks-per-node=N.");
}

/* A script that speaks of arrays anywhere, as in a remark on how to submit it, is taken to know. */
static void check_index(struct jc_advice_ctx *ctx)
{
    const struct jc_shell_variable *use = first_need(ctx, TASK_ID);
    if (!use || ctx->request->array || jc_last_use(ctx, JC_OPTION_ARRAY))
        return;
    JC_EACH (comment, ctx->shell->comments, ctx->shell->comment_count)
        if (strcasestr(comment->text, "array") || strstr(comment->text, " -a ") ||
            strstr(comment->text, "%a"))
            return;
    jc_say_at(ctx, use->span,
              "$" TASK_ID " is empty, unless sbatch is given --array on its command line.",
              "Add #SBATCH --array=FIRST-LAST, or check the script with -- --array=FIRST-LAST.");
}

/* How many items NAME=(...) gives the list, if that is the only time that the script sets it and
 * the shell expands none of them. Otherwise 0. */
static int64_t length_of_list(const struct jc_advice_ctx *ctx, const char *name)
{
    const char *items = NULL;
    size_t length = strlen(name);
    JC_EACH (command, ctx->shell->commands, ctx->shell->command_count) {
        JC_EACH (word, command->words.items, command->words.count)
            if (jc_starts_with(word->text, name) && strchr("[+=", word->text[length]))
                return 0;
        JC_EACH (word, command->assignments.items, command->assignments.count) {
            if (!jc_starts_with(word->text, name) || !strchr("+=", word->text[length]))
                continue;
            if (items || !jc_starts_with(word->text + length, "=("))
                return 0;
            items = word->text + length + 2;
        }
    }
    /* A quoted item with blanks counts as several, which errs towards silence. */
    return items && !strpbrk(items, "$`*?[{")
               ? (int64_t)jc_split(ctx->arena, items, " \t\n\\)").count
               : 0;
}

/* Only bash counts a list's items from 0. */
static void check_range(struct jc_advice_ctx *ctx)
{
    static const char *const subscripts[] = {"[$" TASK_ID "]", "[${" TASK_ID "}]", "[" TASK_ID "]"};
    struct jc_arena *arena = ctx->arena;
    const struct jc_file *script = ctx->job->invocation->script;
    struct jc_array array;
    size_t tried = 0;
    if (!ctx->request->array || !ctx->shell->scanned ||
        jc_array_parse(arena, ctx->request->array, &array) || !array.lowest ||
        jc_equal(jc_shell_interpreter(arena, script).items[0], "zsh") ||
        allows_for_unset(ctx, TASK_ID))
        return;
    JC_EACH (variable, ctx->shell->variables, ctx->shell->variable_count) {
        JC_EACH (subscript, subscripts, JC_COUNT(subscripts)) {
            if (!jc_starts_with(script->bytes + variable->span.end, *subscript) ||
                tried++ >= JC_MOST_OF_ONE_ADVICE ||
                length_of_list(ctx, variable->name) != array.highest)
                continue;
            jc_say_at(ctx, variable->span,
                      jc_format(arena,
                                "The items of %s are numbered from 0 to %" PRId64
                                ", so task %" PRId64 " gets none, and no task gets the first.",
                                variable->name, array.highest - 1, array.highest),
                      jc_format(arena,
                                "Write --array=%" PRId64 "-%" PRId64
                                ", or take 1 from the index here.",
                                array.lowest - 1, array.highest - 1));
            return;
        }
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

const struct jc_advisor jc_ntasks_unset = {
    .id = "ntasks-unset",
    .level = JC_WARNING,
    .summary = "$SLURM_NTASKS or $SLURM_NPROCS is used in a job that asks only for nodes.",
    .explanation =
        "Slurm sets these only for a job with --ntasks or one of the --ntasks-per options. "
        "Otherwise they are empty, and mpirun -np takes the program's name for its number.",
    .whole_script = true,
    .check = check_tasks,
};

const struct jc_advisor jc_array_index_unset = {
    .id = "array-index-unset",
    .level = JC_WARNING,
    .summary = "$" TASK_ID " is used in a job that has no --array.",
    .explanation =
        "Slurm sets the variable only in the tasks of an array. If you give --array on sbatch's "
        "command line, give it to jobcheck too, after --, or mention the array in a comment.",
    .whole_script = true,
    .check = check_index,
};

const struct jc_advisor jc_array_off_by_one = {
    .id = "array-off-by-one",
    .level = JC_WARNING,
    .summary = "An array's tasks count from 1, and pick from a list that counts from 0.",
    .explanation = "With --array=1-4 and f=(a b c d), ${f[$" TASK_ID "]} is b, c, d and nothing. "
                   "Number the tasks from 0, or write ${f[" TASK_ID " - 1]}.",
    .whole_script = true,
    .check = check_range,
};

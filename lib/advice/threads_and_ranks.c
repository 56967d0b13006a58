/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Commands that start more threads or ranks than the job asks for. Only a number that stands in
 * the command itself counts, and only against a size that the job states. */
#include <inttypes.h>
#include <string.h>

#include "lib/advice/allocation.h"
#include "lib/advice/mistakes.h"
#include "lib/sbatch/values.h"
#include "lib/syntax/launchers.h"

/* Programs whose arguments are only text, or are about another job or host, so they are not
 * checked. */
#define BYSTANDERS "echo printf sbatch salloc qsub ssh snakemake nextflow sed grep alias"

#define THREAD_OPTIONS                                                                             \
    "--threads -threads --thread --nthreads -nthreads --n-threads --n_threads --num-threads "      \
    "--num_threads -num_threads --runThreadN --cpus --cpu --ncpus --nprocs -ntomp -@ "             \
    "OMP_NUM_THREADS MKL_NUM_THREADS OPENBLAS_NUM_THREADS JULIA_NUM_THREADS"

/* A letter means threads only for programs that are known to read it so. */
static const struct {
    const char *option;
    const char *programs;
} thread_letters[] = {
    {"-t", "bwa bwa-mem2 minimap2 fastqc spades.py kallisto julia"},
    {"-T", "xz zstd iqtree iqtree2 featureCounts"},
    {"-j", "make gmake ninja cmake ctest"},
    {"--jobs", "make gmake"},
    {"-nt", "iqtree iqtree2 gmx"},
    {"-p", "bowtie bowtie2 hisat2 tophat tophat2 stringtie salmon pigz"},
};

/* A number that a command is given. */
struct count {
    int64_t number;
    const struct jc_shell_word *word; /* its option; NULL if there is none */
    struct jc_span span;
};

static bool is_thread_option(const char *program, const char *name)
{
    JC_EACH (row, thread_letters, JC_COUNT(thread_letters)) {
        if (jc_equal(row->option, name))
            return jc_sbatch_is_one_of(program, row->programs);
    }
    size_t length = strlen(name);
    return jc_sbatch_is_one_of(name, THREAD_OPTIONS) ||
           (*name == '-' && length > strlen("-threads") &&
            jc_sbatch_is_one_of(name + length - strlen("-threads"), "-threads _threads"));
}

static bool is_rank_option(const char *program, const char *name)
{
    return jc_equal(name, "-n") ||
           jc_sbatch_is_one_of(name, jc_equal(program, "srun") ? "--ntasks" : "-np --np");
}

static bool read_number(const struct jc_request *request, const char *text, int64_t *number)
{
    *number = request->ntasks;
    return jc_sbatch_is_one_of(text, "$SLURM_NTASKS ${SLURM_NTASKS} $SLURM_NPROCS ${SLURM_NPROCS}")
               ? *number != JC_UNSET
               : jc_parse_number(text, number);
}

/* The first "NAME=number" or "NAME number" among `words` whose name is wanted. */
static struct count find_count(struct jc_advice_ctx *ctx, const char *program,
                               struct jc_shell_words words,
                               bool (*is_wanted)(const char *program, const char *name))
{
    JC_EACH (word, words.items, words.count) {
        const char *text = word->text;
        /* A number may follow a letter directly, as in -j16. */
        size_t length = *text == '-' && text[1] && jc_is_digit(text[2]) ? 2 : strcspn(text, "=");
        const struct jc_shell_word *last = text[length] ? word : word + 1;
        struct count count = {.word = word, .span = word->span};
        if (last == word_end ||
            !read_number(ctx->request,
                         text[length] ? text + length + (text[length] == '=') : last->text,
                         &count.number))
            continue;
        if (!is_wanted(program, jc_copy_bytes(ctx->arena, text, length)))
            continue;
        if (last->span.line == word->span.line) {
            count.span.end = last->span.end;
            count.span.width = last->span.column + last->span.width - word->span.column;
        }
        return count;
    }
    return (struct count){0};
}

static struct count threads_of(struct jc_advice_ctx *ctx, const struct jc_shell_command *command)
{
    const char *program = jc_program_of(command);
    struct count count = find_count(ctx, program, command->words, is_thread_option);
    if (!count.word)
        count = find_count(ctx, program, command->assignments, is_thread_option);
    return count.word && jc_sbatch_is_one_of(program, BYSTANDERS) ? (struct count){0} : count;
}

static bool gets_whole_nodes(struct jc_advice_ctx *ctx)
{
    const struct jc_cluster *cluster = ctx->job->cluster;
    const struct jc_request *request = ctx->request;
    bool is_exclusive = jc_equal(request->sharing, "exclusive");
    if (is_exclusive || !cluster)
        return is_exclusive;
    struct jc_strings names = jc_split(ctx->arena, request->partition, ",");
    const struct jc_partition *partition =
        names.count ? jc_cluster_partition(cluster, names.items[0]) : cluster->default_partition;
    return partition && partition->exclusive;
}

/* The job's tasks, if those and --cpus-per-task settle how many CPUs it gets. Otherwise 0. */
static int64_t stated_tasks(struct jc_advice_ctx *ctx)
{
    const jc_fields other_sizes = JC_BIT(CPUS_PER_GPU) | JC_BIT(NTASKS_PER_GPU) |
                                  JC_BIT(NTASKS_PER_SOCKET) | JC_BIT(CORES_PER_SOCKET) |
                                  JC_BIT(SOCKETS_PER_NODE) | JC_BIT(OVERCOMMIT);
    const struct jc_request *request = ctx->request;
    const struct jc_submission *submission = ctx->job->submission;
    /* A script with no options probably gets its size on the command line. If an option is invalid,
     * the size is not known. */
    if (!ctx->shell->command_count || submission->part_count > 1 || !submission->use_count ||
        submission->problem_count || (jc_request_given(request) & other_sizes) ||
        request->mincpus > jc_max(request->cpus_per_task, 1) || gets_whole_nodes(ctx))
        return 0;
    int64_t nodes = jc_max(jc_max(request->min_nodes, request->max_nodes), 1);
    if (request->ntasks != JC_UNSET)
        return request->ntasks;
    if (request->ntasks_per_node != JC_UNSET)
        return jc_multiply(nodes, request->ntasks_per_node);
    /* Where nodes or GPUs are all that a job asks for, CPUs tend to come with them. */
    bool by_other_means = jc_request_given(request) & JC_FIELDS_IN(JC_NODES | JC_GRES);
    return request->cpus_per_task == JC_UNSET && by_other_means ? 0 : nodes;
}

static int64_t cpus_of(const struct jc_request *request, int64_t tasks)
{
    return jc_multiply(tasks, jc_max(request->cpus_per_task, 1));
}

static bool launches_tasks(const struct jc_shell *shell)
{
    JC_EACH (command, shell->commands, shell->command_count) {
        JC_EACH (word, command->words.items, command->words.count) {
            if (jc_sbatch_is_one_of(jc_base_name(word->text), JC_LAUNCHERS))
                return true;
        }
    }
    return false;
}

/* The first command with more threads than one task has CPUs. It applies only if Slurm may spread
 * the job's tasks over nodes and the script has no launcher. */
static struct count threads_on_tasks(struct jc_advice_ctx *ctx)
{
    const struct jc_request *request = ctx->request;
    const struct jc_shell *shell = ctx->shell;
    if (request->ntasks < 2 || request->min_nodes != JC_UNSET ||
        request->ntasks_per_node != JC_UNSET || !stated_tasks(ctx) || launches_tasks(shell))
        return (struct count){0};
    JC_EACH (command, shell->commands, shell->command_count) {
        struct count threads = threads_of(ctx, command);
        if (threads.number > cpus_of(request, 1))
            return threads;
    }
    return (struct count){0};
}

static void check_tasks(struct jc_advice_ctx *ctx)
{
    struct jc_arena *arena = ctx->arena;
    struct count threads = threads_on_tasks(ctx);
    if (!threads.word)
        return;
    jc_say_at(ctx, jc_advice_span(ctx, JC_FIELD_NTASKS),
              jc_format(arena,
                        "Slurm may spread these %" PRId64 " tasks over several nodes, but the "
                        "%" PRId64 " threads of line %d all run on the first.",
                        ctx->request->ntasks, threads.number, threads.span.line),
              jc_format(arena, "Write --ntasks=1 --cpus-per-task=%" PRId64 "%s.", threads.number,
                        strchr(jc_typed_text(ctx, threads.span), '$')
                            ? ", and use $SLURM_CPUS_PER_TASK there"
                            : ""));
}

static void check_threads(struct jc_advice_ctx *ctx)
{
    struct jc_arena *arena = ctx->arena;
    const struct jc_request *request = ctx->request;
    const struct jc_shell *shell = ctx->shell;
    int64_t tasks = stated_tasks(ctx);
    if (!tasks || threads_on_tasks(ctx).word)
        return;
    int64_t cpus = cpus_of(request, jc_min(tasks, jc_or_default(request->ntasks_per_node, tasks)));
    JC_EACH (command, shell->commands, shell->command_count) {
        struct count threads = threads_of(ctx, command);
        if (threads.number <= cpus)
            continue;
        jc_say_at(
            ctx, threads.span,
            jc_format(arena, "This starts %" PRId64 " threads, but the job asks for %s%s.",
                      threads.number, jc_counted(arena, cpus, "CPU"),
                      request->min_nodes > 1 && cpus < cpus_of(request, tasks) ? " a node" : ""),
            jc_format(arena, "Ask for %s--cpus-per-task=%" PRId64 ", or start %" PRId64 " here.",
                      tasks > 1 ? "one task with " : "", threads.number, cpus));
    }
}

/* The launcher's own options: what stands before the first word that may be the program. */
static struct jc_shell_words launcher_options(const struct jc_shell_command *command)
{
    struct jc_shell_words options = {command->words.items + 1, 0};
    for (bool may_be_value = false; options.count + 1 < command->words.count; options.count++) {
        const char *text = options.items[options.count].text;
        if (jc_equal(text, "-O") ||
            jc_sbatch_is_one_of(text, "--overcommit --oversubscribe -oversubscribe"))
            return (struct jc_shell_words){0};
        if (text[0] != '-' && !may_be_value)
            break;
        may_be_value = text[0] == '-' && !strchr(text, '=');
    }
    return options;
}

/* On a known cluster, srun may use all the threads of the job's cores. */
static struct count excess_ranks(struct jc_advice_ctx *ctx, const struct jc_shell_command *command)
{
    const char *program = jc_program_of(command);
    if (!*program || !jc_sbatch_is_one_of(program, JC_LAUNCHERS))
        return (struct count){0};
    struct count ranks = find_count(ctx, program, launcher_options(command), is_rank_option);
    int64_t tasks = ranks.word ? stated_tasks(ctx) : 0;
    if (!tasks || ranks.number <= cpus_of(ctx->request, tasks) ||
        (ctx->job->cluster && jc_equal(program, "srun") && ranks.number <= jc_most_given(ctx).cpus))
        return (struct count){0};
    return ranks;
}

bool jc_has_too_many_ranks(struct jc_advice_ctx *ctx, const struct jc_shell_command *command)
{
    return excess_ranks(ctx, command).word != NULL;
}

static void check_ranks(struct jc_advice_ctx *ctx)
{
    struct jc_arena *arena = ctx->arena;
    const struct jc_shell *shell = ctx->shell;
    int64_t tasks = stated_tasks(ctx);
    JC_EACH (command, shell->commands, tasks ? shell->command_count : 0) {
        const char *program = jc_program_of(command);
        struct count ranks =
            ctx->said < JC_MOST_OF_ONE_ADVICE ? excess_ranks(ctx, command) : (struct count){0};
        if (!ranks.word)
            continue;
        jc_say_at(ctx, ranks.span,
                  jc_format(arena, "%s starts %" PRId64 " ranks, but the job asks for %s.", program,
                            ranks.number, jc_counted(arena, tasks, "task")),
                  jc_format(arena,
                            "Ask for --ntasks=%" PRId64 ", or remove the count: %s then starts a "
                            "rank for each task.",
                            ranks.number, program));
    }
}

const struct jc_advisor jc_tasks_not_threads = {
    .id = "tasks-not-threads",
    .level = JC_WARNING,
    .summary = "The job asks for tasks, but runs one program with threads.",
    .explanation = "--ntasks=20 is 20 processes, which Slurm may put on as many nodes. Threads "
                   "cannot leave the first node, so they crowd onto its share of the CPUs while "
                   "the rest stay idle. --cpus-per-task=20 keeps the CPUs together.",
    .whole_script = true,
    .check = check_tasks,
};

const struct jc_advisor jc_too_many_threads = {
    .id = "too-many-threads",
    .level = JC_WARNING,
    .summary = "A command starts more threads than the job has CPUs.",
    .explanation = "The extra threads take turns on the job's CPUs, or, where Slurm does not "
                   "confine jobs, take other jobs' CPUs. Give --cpus-per-task, and pass "
                   "$SLURM_CPUS_PER_TASK to the program, so that the two always agree.",
    .whole_script = true,
    .check = check_threads,
};

const struct jc_advisor jc_too_many_ranks = {
    .id = "too-many-ranks",
    .level = JC_WARNING,
    .summary = "mpirun or srun starts more ranks than the job has CPUs.",
    .explanation = "The launcher either refuses, or crowds the ranks onto too few CPUs. Give the "
                   "number once, as --ntasks: srun and mpirun take it from the job.",
    .whole_script = true,
    .check = check_ranks,
};

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Steps that ask for more than their job has. */
#include "lib/advice/allocation.h"
#include "lib/advice/mistakes.h"
#include "lib/advice/steps.h"
#include "lib/base/units.h"
#include "lib/syntax/gres.h"

/* What a step needs at least, with what it inherits from the job's environment. */
struct need {
    const struct jc_step *step;
    const struct jc_request *request;
    struct jc_most_given most;
    int64_t min_nodes;
    int64_t nodes; /* the most that it may use */
    int64_t tasks;
    int64_t cpus_per_task;
};

/* The first thing that a step needs more of than there is. */
struct excess {
    enum jc_field field; /* JC_NO_FIELD if there is none */
    const char *unit;    /* NULL for memory */
    int64_t asked;
    int64_t most;
    bool on_node;
};

static void compare(struct excess *first, struct excess excess)
{
    if (first->field == JC_NO_FIELD && excess.asked > excess.most)
        *first = excess;
}

/* Follows srun's _opt_verify(). SLURM_NTASKS is set if the job gives a number of tasks, and
 * from 23.11 srun also takes SLURM_CPUS_PER_TASK. It lowers its nodes to its tasks. After 22.05,
 * tasks that the job gives for each node count for the step's own nodes. */
static struct need need_of(const struct jc_advice_ctx *ctx, const struct jc_step *step,
                           struct jc_most_given most)
{
    const struct jc_request *job = ctx->request;
    const struct jc_request *own = &step->submission->parts->request;
    int release = ctx->job->invocation->dialect->release;
    bool gives_nodes = jc_step_use(step, JC_OPTION_NODES);
    struct need need = {step, own, most, gives_nodes ? own->min_nodes : 1, most.nodes};
    int64_t nodes = gives_nodes ? own->min_nodes : jc_max(job->min_nodes, 1);
    int64_t inherited = job->ntasks;
    if (job->ntasks == JC_UNSET && job->ntasks_per_node != JC_UNSET)
        inherited =
            jc_multiply(job->ntasks_per_node, release > 2205 ? nodes : jc_max(job->min_nodes, 1));
    need.tasks = jc_or_default(inherited, nodes);
    if (jc_step_use(step, JC_OPTION_NTASKS))
        need.tasks = own->ntasks;
    else if (own->ntasks_per_node != JC_UNSET)
        need.tasks = jc_min(jc_or_default(inherited, JC_UNLIMITED),
                            jc_multiply(own->ntasks_per_node, nodes));
    need.min_nodes = jc_min(need.min_nodes, need.tasks);
    need.nodes = jc_max(
        jc_min(jc_min(need.nodes, need.tasks), gives_nodes ? own->max_nodes : JC_UNLIMITED), 1);
    need.cpus_per_task = jc_max(own->cpus_per_task, 1);
    if (own->cpus_per_task == JC_UNSET && release >= 2311)
        need.cpus_per_task = jc_max(job->cpus_per_task, 1);
    return need;
}

static int64_t gpus_in(struct jc_arena *arena, const char *gres)
{
    struct jc_gres_list list;
    return jc_gres_parse(arena, gres, &list) ? 0 : jc_gres_count(list, "gpu", NULL);
}

static struct excess excess_of(const struct jc_advice_ctx *ctx, const struct need *need)
{
    const struct jc_request *own = need->request;
    const struct jc_most_given *most = &need->most;
    bool overcommits = own->overcommit == 1 || ctx->request->overcommit == 1;
    int64_t tasks_on_node = jc_divide_up(need->tasks, need->nodes);
    int64_t cpus = overcommits ? 0 : jc_multiply(need->tasks, need->cpus_per_task);
    int64_t cpus_on_node = overcommits ? 0 : jc_multiply(tasks_on_node, need->cpus_per_task);
    int64_t per_cpu = jc_max(own->mem_per_cpu, 0);
    int64_t per_task = gpus_in(ctx->arena, own->gres_per_task);
    int64_t per_job = gpus_in(ctx->arena, own->gres_per_job);
    enum jc_field of_cpus = own->cpus_per_task > 1 ? JC_FIELD_CPUS_PER_TASK : JC_FIELD_NTASKS;
    struct excess first = {JC_NO_FIELD};
    compare(&first, (struct excess){JC_FIELD_MIN_NODES, "node", need->min_nodes, most->nodes});
    compare(&first, (struct excess){of_cpus, "CPU", cpus, most->cpus});
    compare(&first, (struct excess){of_cpus, "CPU", cpus_on_node, most->cpus_on_node, true});
    compare(&first, (struct excess){JC_FIELD_MEM, NULL, own->mem, most->memory_on_node, true});
    compare(&first,
            (struct excess){JC_FIELD_MEM, NULL, jc_multiply(jc_max(own->mem, 0), need->min_nodes),
                            most->memory});
    compare(&first,
            (struct excess){JC_FIELD_MEM_PER_CPU, NULL, jc_multiply(per_cpu, cpus), most->memory});
    compare(&first, (struct excess){JC_FIELD_MEM_PER_CPU, NULL, jc_multiply(per_cpu, cpus_on_node),
                                    most->memory_on_node, true});
    compare(&first, (struct excess){JC_FIELD_GRES, "GPU", gpus_in(ctx->arena, own->gres),
                                    most->gpus_on_node, true});
    compare(&first, (struct excess){JC_FIELD_GRES_PER_JOB, "GPU", per_job, most->gpus});
    compare(&first, (struct excess){JC_FIELD_GRES_PER_JOB, "GPU",
                                    jc_divide_up(per_job, need->nodes), most->gpus_on_node, true});
    compare(&first, (struct excess){JC_FIELD_GRES_PER_TASK, "GPU",
                                    jc_multiply(per_task, need->tasks), most->gpus});
    compare(&first,
            (struct excess){JC_FIELD_GRES_PER_TASK, "GPU", jc_multiply(per_task, tasks_on_node),
                            most->gpus_on_node, true});
    return first;
}

static const char *describe(struct jc_arena *arena, const struct excess *excess, int64_t amount)
{
    return excess->unit ? jc_counted(arena, amount, excess->unit) : jc_describe_size(arena, amount);
}

static bool runs_in_this_job(const struct jc_step *step)
{
    return step->is_srun && step->is_whole && !step->submission->problem_count &&
           step->submission->part_count == 1 && !jc_step_use(step, JC_OPTION_JOBID) &&
           !jc_step_use(step, JC_OPTION_NO_ALLOCATE) && !jc_step_use(step, JC_OPTION_TEST_ONLY);
}

static void check_size(struct jc_advice_ctx *ctx)
{
    struct jc_arena *arena = ctx->arena;
    const struct jc_steps *steps = jc_steps_of(ctx);
    struct jc_most_given most = {0};
    JC_EACH (step, steps->items, steps->count) {
        if (!runs_in_this_job(step) || jc_has_too_many_ranks(ctx, step->command))
            continue;
        if (!most.nodes && jc_sets_slurm_variables(ctx->shell))
            return;
        most = most.nodes ? most : jc_most_given(ctx);
        struct need need = need_of(ctx, step, most);
        struct excess excess = excess_of(ctx, &need);
        if (excess.field == JC_NO_FIELD)
            continue;
        const struct jc_use *use = step->submission->parts->set_by[excess.field];
        bool inherits = excess.field == JC_FIELD_NTASKS && !jc_step_use(step, JC_OPTION_NTASKS);
        jc_say_at(
            ctx, jc_step_span(step, use ? use->span.typed : NULL),
            jc_format(arena, "This step needs %s%s%s, but the job gets only %s.",
                      describe(arena, &excess, excess.asked), excess.unit ? "" : " of memory",
                      excess.on_node ? " on a node" : "", describe(arena, &excess, excess.most)),
            inherits ? "Give srun --ntasks too: without it, the step starts all of the job's tasks."
                     : "Ask for that much in the header, or for less here.");
    }
}

const struct jc_advisor jc_step_too_large = {
    .id = "step-too-large",
    .level = JC_WARNING,
    .summary = "srun asks for more nodes, CPUs, memory or GPUs than the job has.",
    .explanation =
        "A step runs inside what its job was given, so srun fails as soon as the job starts. "
        "It also inherits the job's number of tasks, unless it gives its own. With --live or a "
        "cluster file, "
        "the job's size includes Slurm's defaults and whole cores.",
    .whole_script = true,
    .check = check_size,
};

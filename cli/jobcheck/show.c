/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/jobcheck/show.h"

#include "cli/jobcheck/choices.h"
#include "lib/base/units.h"
#include "lib/judge/start.h"

/* sbatch fills these in by itself, and an option for one would only be noise. */
#define DERIVED_FIELDS (JC_BIT(WORK_DIR) | JC_BIT(MINCPUS))

static struct jc_strings options_of(struct jc_arena *arena, const struct jc_part *part,
                                    const struct jc_request *request)
{
    struct jc_strings options = {0};
    for (enum jc_field field = 0; field < JC_FIELD_COUNT; field++) {
        const struct jc_use *use = part->set_by[field];
        if ((DERIVED_FIELDS & JC_FIELD_BIT(field)) && !(use && use->option->field == field))
            continue;
        const char *option = jc_request_option(arena, request, field);
        if (option)
            jc_strings_add_once(arena, &options, option);
    }
    return options;
}

struct jc_shown_part jc_show_part(struct jc_arena *arena, const struct jc_checker *checker,
                                  const struct jc_result *result, size_t part)
{
    struct jc_shown_part shown = {JC_NEW(arena, struct jc_request)};
    *shown.request = result->parts[part].request;
    JC_EACH (made, result->edits, result->edit_count)
        if (!made->part || made->part == part + 1)
            jc_request_set(shown.request, made->edit.field, made->edit.to);
    shown.options = options_of(arena, &result->parts[part], shown.request);
    shown.eval = jc_eval_without_rules(arena, &checker->facts, shown.request);
    return shown;
}

/* "2 nodes (up to 8)". */
static void add_amount(struct jc_arena *arena, struct jc_strings *amounts, int64_t least,
                       int64_t most, const char *noun)
{
    if (least == JC_UNSET || (least == 0 && most <= 0))
        return;
    const char *text = jc_counted(arena, least, noun);
    if (most > least && most != JC_UNLIMITED)
        text = jc_format(arena, "%s (up to %lld)", text, (long long)most);
    jc_strings_add(arena, amounts, text);
}

static const char *describe_size(struct jc_arena *arena, const struct jc_destination *destination)
{
    const struct jc_shape *shape = &destination->placement->shape;
    int64_t minutes = destination->time;
    struct jc_strings amounts = {0};
    add_amount(arena, &amounts, shape->nodes, shape->max_nodes, "node");
    add_amount(arena, &amounts, shape->tasks, JC_UNSET, "task");
    add_amount(arena, &amounts, shape->cpus, shape->max_cpus, "CPU");
    add_amount(arena, &amounts, shape->gpus, shape->max_gpus, "GPU");
    if (shape->mem > 0)
        jc_strings_add(arena, &amounts,
                       jc_format(arena, "%s a node", jc_describe_size(arena, shape->mem)));
    if (minutes != JC_UNSET)
        jc_strings_add(arena, &amounts,
                       minutes == JC_UNLIMITED ? "no time limit"
                                               : jc_describe_time(arena, minutes));
    return amounts.count ? jc_join(arena, amounts, ", ") : "not known without the cluster's nodes";
}

static bool could_run(const struct jc_eval_ctx *eval, const struct jc_destination *destination,
                      struct jc_obstacle *obstacle)
{
    if (!destination->partition)
        return !eval->facts->cluster || !destination->name;
    return jc_starts_in(eval, destination->partition, eval->job, JC_AT_ANY_TIME, obstacle);
}

static bool fits_somewhere(const struct jc_eval_ctx *eval)
{
    struct jc_obstacle obstacle;
    JC_EACH (destination, eval->destinations, eval->destination_count)
        if (could_run(eval, destination, &obstacle))
            return true;
    return false;
}

static const char *describe_obstacle(const struct jc_obstacle *obstacle)
{
    if (obstacle->kind == JC_OVER_MAX_TIME)
        return "which is over the partition's time limit";
    if (obstacle->kind == JC_BREAKS_BOUND)
        return "which breaks a limit of its account or QOS";
    if (jc_obstacle_is_of_charging(obstacle))
        return "but it cannot have that account and QOS";
    return jc_obstacle_bars(obstacle) ? "but the partition is not open to this job"
                                      : "but it cannot have its licences or its reservation";
}

static const char *describe_destination(const struct jc_eval_ctx *eval,
                                        const struct jc_destination *destination)
{
    const char *size = describe_size(eval->arena, destination);
    struct jc_obstacle obstacle = {0};
    if (could_run(eval, destination, &obstacle))
        return size;
    if (!destination->partition)
        return "there is no such partition";
    if (destination->placement->fit == JC_NEVER_FITS)
        return "does not fit";
    return jc_format(eval->arena, "%s, %s", size, describe_obstacle(&obstacle));
}

static void print_destination(const struct jc_eval_ctx *eval,
                              const struct jc_destination *destination)
{
    struct jc_arena *arena = eval->arena;
    const struct jc_limits *limits = destination->limits;
    printf("  in %s: %s\n",
           destination->name ? jc_printable(arena, destination->name) : "the default partition",
           describe_destination(eval, destination));
    if (!limits->association && !limits->qos && !limits->bound_count)
        return;
    if (limits->association)
        printf("    account: %s\n", jc_printable(arena, limits->account_name));
    if (limits->qos)
        printf("    QOS: %s\n", jc_printable(arena, limits->qos->name));
    struct jc_strings words = jc_describe_limits(arena, limits);
    JC_EACH (limit, words.items, words.count)
        printf("    limit: %s\n", jc_printable(arena, *limit));
}

static struct jc_strings not_checked(struct jc_arena *arena, const struct jc_checker *checker,
                                     const struct jc_result *result,
                                     const struct jc_shown_part *part)
{
    struct jc_strings gaps = {0};
    if (!checker->policy)
        jc_strings_add(arena, &gaps, "the site's rules, as none were found");
    if (result->unchecked.count)
        jc_strings_add(arena, &gaps,
                       jc_format(arena, "%s, for want of facts that only the cluster has",
                                 jc_join_words(arena, result->unchecked, "and")));
    if (!checker->facts.cluster)
        jc_strings_add(arena, &gaps, "whether the job fits, as the cluster's nodes are not known");
    JC_EACH (destination, part->eval->destinations, part->eval->destination_count)
        if (destination->partition && destination->placement->fit == JC_MAY_FIT)
            jc_strings_add(arena, &gaps,
                           jc_format(arena, "whether the job fits %s, which only Slurm can tell",
                                     destination->partition->name));
    return gaps;
}

static const char *describe_outcome(const struct jc_result *result, bool fits, bool has_gaps)
{
    if (result->outcome != JC_OUTCOME_ACCEPT)
        return "refused";
    if (!fits)
        return "passes the site's rules, but fits nowhere: Slurm will refuse it or never start it";
    return has_gaps ? "accepted, as far as it was checked" : "accepted";
}

void jc_print_job(struct jc_arena *arena, const struct jc_checker *checker,
                  const struct jc_result *result)
{
    for (size_t i = 0; i < result->part_count; i++) {
        struct jc_shown_part part = jc_show_part(arena, checker, result, i);
        struct jc_strings gaps = not_checked(arena, checker, result, &part);
        printf("%s%s: %s\n", jc_printable(arena, result->path),
               result->part_count > 1 ? jc_format(arena, ", part %zu", i + 1) : "",
               describe_outcome(result, fits_somewhere(part.eval), gaps.count > 0));
        JC_EACH (gap, gaps.items, gaps.count)
            printf("  not checked: %s\n", jc_printable(arena, *gap));
        printf("  options: %s\n", part.options.count
                                      ? jc_printable(arena, jc_join(arena, part.options, " "))
                                      : "none");
        JC_EACH (destination, part.eval->destinations, part.eval->destination_count)
            print_destination(part.eval, destination);
        struct jc_strings others = jc_other_choices(part.eval);
        JC_EACH (other, others.items, others.count)
            printf("  also starts with: %s\n", jc_printable(arena, *other));
    }
}

#include "cli/jobcheck/show.h"

#include "lib/base/units.h"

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
    struct jc_shown_part shown = {.request = result->parts[part].request};
    JC_EACH (made, result->edits, result->edit_count)
        if (!made->part || made->part == part + 1)
            jc_request_set(&shown.request, made->edit.field, made->edit.to);
    shown.options = options_of(arena, &result->parts[part], &shown.request);
    shown.destinations =
        jc_destinations_of(arena, &checker->facts, &shown.request, &shown.destination_count);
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

static const char *describe_size(struct jc_arena *arena, const struct jc_request *request,
                                 const struct jc_destination *destination)
{
    const struct jc_shape *shape = &destination->placement->shape;
    int64_t minutes = jc_effective_time(destination->partition, request);
    struct jc_strings amounts = {0};
    if (destination->placement->fit == JC_NEVER_FITS)
        return "does not fit";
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

void jc_print_job(struct jc_arena *arena, const struct jc_checker *checker,
                  const struct jc_result *result)
{
    for (size_t i = 0; i < result->part_count; i++) {
        struct jc_shown_part part = jc_show_part(arena, checker, result, i);
        printf("%s%s: %s\n", jc_printable(arena, result->path),
               result->part_count > 1 ? jc_format(arena, ", part %zu", i + 1) : "",
               result->outcome == JC_OUTCOME_ACCEPT ? "accepted" : "refused");
        printf("  options: %s\n", part.options.count
                                      ? jc_printable(arena, jc_join(arena, part.options, " "))
                                      : "none");
        JC_EACH (destination, part.destinations, part.destination_count)
            printf("  in %s: %s\n",
                   destination->name ? jc_printable(arena, destination->name)
                                     : "the default partition",
                   checker->facts.cluster && destination->name && !destination->partition
                       ? "there is no such partition"
                       : describe_size(arena, &part.request, destination));
    }
}

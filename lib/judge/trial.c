/* What a rule may look at. */
#include "lib/judge/trial.h"

#include <string.h>

#include "lib/judge/budget.h"
#include "lib/judge/state.h"
#include "lib/syntax/release.h"

enum {
    RECENT_REQUESTS = 8 /* whose placements are looked for */
};

struct jc_placed_request {
    struct jc_request request;
    /* For each of the cluster's partitions, and last for none. NULL until it is asked for. */
    const struct jc_placement **placements;
    struct jc_placed_request *older;
};

static void add_destination(struct jc_trial *trial, const char *name)
{
    const struct jc_cluster *cluster = trial->facts->cluster;
    const struct jc_partition *partition = cluster ? jc_cluster_landing(cluster, name) : NULL;
    if (partition)
        name = partition->name;
    JC_EACH (known, trial->destinations, trial->destination_count) {
        if (known->partition == partition && (partition || jc_equal(known->name, name)))
            return;
    }
    *JC_APPEND(trial->arena, trial->destinations, trial->destination_count) =
        (struct jc_destination){.name = name, .partition = partition};
}

static void find_destinations(struct jc_trial *trial)
{
    const struct jc_request *job = trial->job;
    const char *reserved = trial->facts->reservation_partition;
    trial->destinations = NULL;
    trial->destination_count = 0;
    struct jc_strings names = jc_split(trial->arena, job->partition, ",");
    JC_EACH (name, names.items, names.count)
        add_destination(trial, *name);
    if (trial->destination_count)
        return;
    if (job->reservation && !reserved)
        *JC_APPEND(trial->arena, trial->destinations, trial->destination_count) =
            (struct jc_destination){0};
    else
        add_destination(trial, job->reservation && *reserved ? reserved : NULL);
}

/* _valid_job_part() takes the first partition's, wherever the job then runs. From 24.11 the first
 * is that of the highest PriorityTier, and before that the one that was typed first. */
int64_t jc_default_time(const struct jc_cluster *cluster, const struct jc_destination *destinations,
                        size_t count)
{
    const struct jc_partition *first = destinations->partition;
    if (first && count > 1 && jc_release_or_newest(cluster->settings.slurm_version) >= 2411) {
        JC_EACH (other, destinations, count)
            if (other->partition && other->partition->priority_tier > first->priority_tier)
                first = other->partition;
    }
    return first ? first->default_time : JC_UNSET;
}

/* A job that is queued with no limit gets MaxTime from _attempt_backfill(), even in a partition
 * that has a DefaultTime. */
static void find_times(struct jc_trial *trial)
{
    int64_t time = trial->job->time;
    if (time == JC_UNSET && !trial->stored)
        time =
            jc_default_time(trial->facts->cluster, trial->destinations, trial->destination_count);
    JC_EACH (there, trial->destinations, trial->destination_count)
        there->time = time == JC_UNSET && there->partition ? there->partition->max_time : time;
}

void jc_trial_set_job(struct jc_trial *trial, const struct jc_request *job)
{
    trial->job = job;
    find_destinations(trial);
    find_times(trial);
    trial->here = trial->destinations;
}

/* Times have no part in a placement. Texts are compared by address, which is all that is needed to
 * know a copy. */
static const struct jc_placement **placements_of(const struct jc_trial *trial,
                                                 struct jc_request request, size_t count)
{
    request.time = request.time_min = JC_UNSET;
    struct jc_placed_request *placed = trial->memo->placed;
    for (int i = 0; placed && i < RECENT_REQUESTS; i++, placed = placed->older)
        if (memcmp(&placed->request, &request, sizeof request) == 0)
            return placed->placements;
    placed = JC_NEW(trial->arena, struct jc_placed_request);
    *placed = (struct jc_placed_request){
        request, JC_NEW_ARRAY(trial->arena, const struct jc_placement *, count),
        trial->memo->placed};
    trial->memo->placed = placed;
    return placed->placements;
}

static const struct jc_placement *place(const struct jc_trial *trial,
                                        const struct jc_partition *partition,
                                        const struct jc_request *request)
{
    static const struct jc_placement not_tried = {.fit = JC_NEVER_FITS};
    if (trial->for_hint && !jc_budget_remains(trial))
        return &not_tried;
    const struct jc_cluster *cluster = trial->facts->cluster;
    size_t count = cluster ? cluster->partition_count : 0;
    size_t index = cluster && partition ? (size_t)(partition - cluster->partitions) : count;
    const struct jc_placement **known = &placements_of(trial, *request, count + 1)[index];
    if (!*known) {
        struct jc_placement *placement = JC_NEW(trial->arena, struct jc_placement);
        *placement = jc_place(trial->arena, cluster, partition, request, &trial->memo->place);
        *known = placement;
    }
    if (trial->for_hint)
        jc_budget_add_placement(trial, *known);
    return *known;
}

struct jc_placement jc_trial_place(const struct jc_trial *trial,
                                   const struct jc_partition *partition,
                                   const struct jc_request *request)
{
    return *place(trial, partition, request);
}

const struct jc_placement *jc_trial_placement(struct jc_trial *trial,
                                              struct jc_destination *destination)
{
    if (!destination->placement)
        destination->placement = place(trial, destination->partition, trial->job);
    return destination->placement;
}

/* A job that is over the partition's limit on nodes runs if its default QOS lifts that limit. */
struct jc_shape jc_trial_shape(struct jc_trial *trial)
{
    const struct jc_placement *placement = jc_trial_placement(trial, trial->here);
    if (placement->fit != JC_NEVER_FITS || trial->job->qos ||
        !(trial->facts->cluster && trial->facts->cluster->settings.accounting))
        return placement->shape;
    struct jc_request with_qos = *trial->job;
    with_qos.qos = "default";
    return place(trial, trial->here->partition, &with_qos)->shape;
}

struct jc_destination *jc_destinations_of(struct jc_arena *arena, const struct jc_facts *facts,
                                          const struct jc_request *job, size_t *count)
{
    struct jc_trial_memo memo = {0};
    struct jc_trial trial = {.arena = arena, .facts = facts, .memo = &memo};
    jc_trial_set_job(&trial, job);
    JC_EACH (destination, trial.destinations, trial.destination_count)
        jc_trial_placement(&trial, destination);
    *count = trial.destination_count;
    return trial.destinations;
}

void jc_trial_expect_one_qos(const struct jc_trial *trial)
{
    if (trial->job->qos && strchr(trial->job->qos, ','))
        jc_fail(trial->arena, JC_NOWHERE, "it depends on the QOS, so give --qos one name");
}

/* A list that cannot be read is out of bounds, so only a queued job can have one. */
int64_t jc_trial_array_size(struct jc_trial *trial)
{
    if (!trial->job->array)
        return 1;
    if (trial->memo->array != trial->job->array) {
        struct jc_array array;
        bool valid = !jc_array_parse(trial->arena, trial->job->array, &array);
        trial->memo->array_size = valid ? jc_max(array.size, 1) : 1;
        trial->memo->array = trial->job->array;
    }
    return trial->memo->array_size;
}

struct jc_value jc_trial_evaluate(struct jc_trial *trial, const struct jc_expr *expr)
{
    return jc_expr_evaluate(trial->arena, expr, trial, &trial->memo->expressions);
}

struct jc_value jc_trial_render(struct jc_trial *trial, const struct jc_template *template,
                                enum jc_style style)
{
    return jc_template_render(trial->arena, template, trial, &trial->memo->expressions, style);
}

bool jc_trial_holds(struct jc_trial *trial, const struct jc_expr *condition, bool expected)
{
    struct jc_value value = jc_trial_evaluate(trial, condition);
    if (value.unknown)
        jc_trial_unknown(trial, value.missing);
    return !value.unknown && jc_is_true(value) == expected;
}

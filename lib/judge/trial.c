/* What a rule may look at. */
#include "lib/judge/trial.h"

#include <string.h>

#include "lib/judge/state.h"

static void add_destination(struct jc_trial *trial, const char *name)
{
    const struct jc_cluster *cluster = trial->facts->cluster;
    const struct jc_partition *partition = cluster ? jc_cluster_landing(cluster, name) : NULL;
    if (partition)
        name = partition->name;
    JC_EACH (known, trial->destinations, trial->destination_count) {
        if (jc_equal(known->name, name))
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
    if (names.count)
        return;
    if (job->reservation && !reserved)
        *JC_APPEND(trial->arena, trial->destinations, trial->destination_count) =
            (struct jc_destination){0};
    else
        add_destination(trial, job->reservation && *reserved ? reserved : NULL);
}

void jc_trial_set_job(struct jc_trial *trial, const struct jc_request *job)
{
    trial->job = job;
    find_destinations(trial);
    trial->here = trial->destinations;
}

struct jc_placement jc_trial_place(const struct jc_trial *trial,
                                   const struct jc_partition *partition,
                                   const struct jc_request *request)
{
    return jc_place(trial->arena, trial->facts->cluster, partition, request, &trial->memo->lists);
}

const struct jc_placement *jc_trial_placement(struct jc_trial *trial,
                                              struct jc_destination *destination)
{
    if (!destination->placement) {
        struct jc_placement *placement = JC_NEW(trial->arena, struct jc_placement);
        *placement = jc_trial_place(trial, destination->partition, trial->job);
        destination->placement = placement;
    }
    return destination->placement;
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

bool jc_trial_holds(struct jc_trial *trial, const struct jc_expr *condition, bool expected)
{
    struct jc_value value = jc_expr_evaluate(trial->arena, condition, trial);
    if (value.unknown)
        jc_trial_unknown(trial, value.missing);
    return !value.unknown && jc_is_true(value) == expected;
}

/* max-active: a ceiling on one user's pending, running and suspended jobs. Each task of an array
 * counts, and a heterogeneous job counts once. */
#include <inttypes.h>

#include "lib/rules/admission.h"
#include "lib/rules/builtin.h"

static const void *load(struct jc_arena *arena, const struct jc_yaml *node,
                        const struct jc_rule *rule, struct jc_policy *policy)
{
    (void)rule, (void)policy;
    int64_t *limit = JC_NEW(arena, int64_t);
    *limit = jc_yaml_number(arena, jc_yaml_require(arena, node, "limit"), 1, INT32_MAX);
    return limit;
}

static const char *message(struct jc_arena *arena, int64_t active, int64_t size, int64_t limit)
{
    if (active == 0)
        return jc_format(arena,
                         "An array of %" PRId64 " tasks is over the limit of %s for each user.",
                         size, jc_counted(arena, limit, "active job"));
    const char *addition =
        size > 1 ? jc_format(arena, "an array of %" PRId64 " tasks", size) : "one more";
    return jc_format(arena,
                     "You have %s (running or waiting), so %s is over the limit of %" PRId64 ".",
                     jc_counted(arena, active, "active job"), addition, limit);
}

static const char *array_hint(struct jc_trial *trial, int64_t room)
{
    struct jc_arena *arena = trial->arena;
    struct jc_request first = *trial->job;
    struct jc_obstacle obstacle;
    first.array = jc_array_first(arena, first.array, room);
    if (!trial->facts->cluster || jc_within_array_limit(arena, trial->facts, &first, &obstacle) ||
        !obstacle.most)
        return jc_format(arena, "Submit --array=%s now, and the rest as those finish.",
                         first.array);
    return jc_format(arena,
                     "Indices end at %" PRId64 ". Submit --array=0-%" PRId64
                     " now, and the rest as those finish.",
                     obstacle.most - 1, jc_min(room, obstacle.most) - 1);
}

static const char *hint(struct jc_trial *trial, int64_t room)
{
    if (trial->rehearsal)
        return NULL;
    if (room > 0)
        return array_hint(trial, room);
    return jc_format(trial->arena,
                     "Wait for %" PRId64 " of them to finish, or make room with scancel "
                     "(squeue --me lists them).",
                     1 - room);
}

static void run(struct jc_trial *trial, const void *settings)
{
    if (trial->facts->het_part > 0)
        return;
    int64_t limit = *(const int64_t *)settings;
    int64_t size = jc_trial_array_size(trial);
    int64_t active = jc_or_default(trial->facts->active_jobs, 0);
    if (jc_add(active, size) > limit)
        jc_trial_report(trial, (struct jc_finding){
                                   .cause = JC_CAUSE_JOB_COUNT,
                                   .field = trial->job->array ? JC_FIELD_ARRAY : JC_NO_FIELD,
                                   .message = message(trial->arena, active, size, limit),
                                   .hint = hint(trial, limit - active),
                               });
    else if (trial->facts->active_jobs == JC_UNSET)
        jc_trial_unknown(trial, "the number of the user's jobs");
}

static const char *describe(struct jc_arena *arena, const void *settings)
{
    return jc_format(arena, "A user may have %s, running or waiting; each array task counts.",
                     jc_counted(arena, *(const int64_t *)settings, "active job"));
}

const struct jc_builtin jc_max_active = {
    .name = "max-active",
    .reads.needs = JC_NEEDS_JOB_COUNT,
    .keys = "limit",
    .load = load,
    .run = run,
    .describe = describe,
};

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* max-active: a ceiling on one user's pending, running and suspended jobs, in all or in each
 * partition, account or QOS. Each task of an array counts, and a heterogeneous job counts once. */
#include <inttypes.h>
#include <strings.h>

#include "lib/judge/partition_access.h"
#include "lib/place/explain.h"
#include "lib/rules/builtin.h"

/* What `per` can name. */
static const struct scope {
    const char *noun;
    jc_fields fields; /* by which an update moves a job */
    unsigned needs;
} scopes[] = {
    {"partition", JC_PLACE_FIELDS, 0},
    {"account", JC_BIT(ACCOUNT), JC_NEEDS_ACCOUNTING},
    {"QOS", JC_BIT(QOS), JC_NEEDS_ACCOUNTING},
};

struct settings {
    int64_t limit;
    const struct scope *per; /* or NULL */
};

/* The jobs that count against one job. */
struct tally {
    int64_t active;
    const char *where; /* " in the partition gpu", or "" */
};

static const void *load(struct jc_arena *arena, const struct jc_yaml *node, struct jc_rule *rule,
                        struct jc_policy *policy)
{
    (void)policy;
    struct settings *settings = JC_NEW(arena, struct settings);
    const struct jc_yaml *per = jc_yaml_find(node, "per");
    if (!rule->limit)
        settings->limit =
            jc_yaml_number(arena, jc_yaml_require(arena, node, "limit"), 1, INT32_MAX);
    if (!per)
        return settings;
    settings->per = &scopes[jc_yaml_choice(arena, per, "partition account qos")];
    rule->reads.fields |= settings->per->fields;
    rule->reads.needs |= settings->per->needs | JC_NEEDS_JOB_GROUPS;
    rule->per_partition = true;
    return settings;
}

/* The names, with commas, that a job has in the scope. NULL if they are not known. */
static const char *names_in(const struct jc_facts *facts, const struct scope *per,
                            struct jc_job_group job)
{
    if (per->fields == JC_BIT(ACCOUNT))
        return job.account ? job.account : facts->user.default_account;
    if (per->fields == JC_BIT(QOS))
        return job.qos ? job.qos : facts->user.default_qos;
    return job.partition;
}

/* The names of accounts and QOS, which are the scopes with `needs`, match in upper or lower case.
 * Those of partitions must match exactly. */
static bool is_in(struct jc_eval_ctx *eval, const struct scope *per, struct jc_job_group job,
                  const char *name)
{
    const char *names = names_in(eval->facts, per, job);
    if (per->needs)
        return strcasecmp(names ? names : "", name) == 0;
    return jc_strings_contain(jc_split(eval->arena, names, ","), name);
}

/* Reduces the tally to the jobs in this job's partition, account or QOS. Returns false if the limit
 * is not to be tested, because an update leaves the job there or because that name is not known. */
static bool narrow(struct jc_eval_ctx *eval, const struct scope *per, struct tally *tally)
{
    const struct jc_facts *facts = eval->facts;
    const struct jc_request *old = eval->stored;
    if (per->fields == JC_BIT(QOS))
        jc_eval_expect_one_qos(eval);
    const char *name = names_in(
        facts, per, (struct jc_job_group){eval->here->name, eval->job->account, eval->job->qos, 1});
    if (!name && facts->job_group_count) {
        jc_eval_unknown(eval, jc_format(eval->arena, "the job's %s", per->noun));
        return false;
    }
    if (!name)
        return true;
    if (old && (eval->given & per->fields) &&
        is_in(eval, per, (struct jc_job_group){old->partition, old->account, old->qos, 1}, name))
        return false;
    JC_EACH (group, facts->job_groups, facts->job_group_count)
        if (!is_in(eval, per, *group, name))
            tally->active = jc_max(tally->active - group->count, 0);
    if (*name)
        tally->where =
            jc_format(eval->arena, " in the %s %s", per->noun, jc_excerpt(eval->arena, name));
    return true;
}

static const char *message(struct jc_arena *arena, struct tally tally, int64_t size, int64_t limit)
{
    if (limit == 0)
        return jc_format(arena, "You may have no active jobs%s.", tally.where);
    if (tally.active == 0)
        return jc_format(arena,
                         "An array of %" PRId64 " tasks is over the limit of %s for each user%s.",
                         size, jc_counted(arena, limit, "active job"), tally.where);
    const char *addition =
        size > 1 ? jc_format(arena, "an array of %" PRId64 " tasks", size) : "one more";
    return jc_format(arena,
                     "You have %s (running or waiting)%s, so %s is over the limit of %" PRId64 ".",
                     jc_counted(arena, tally.active, "active job"), tally.where, addition, limit);
}

static const char *array_hint(struct jc_eval_ctx *eval, int64_t room)
{
    struct jc_arena *arena = eval->arena;
    struct jc_request first = *eval->job;
    struct jc_obstacle obstacle;
    first.array = jc_array_first(arena, first.array, room);
    if (!eval->facts->cluster || jc_within_array_limit(arena, eval->facts, &first, &obstacle) ||
        !obstacle.most)
        return jc_format(arena, "Submit --array=%s now, and the rest as those finish.",
                         first.array);
    return jc_format(arena,
                     "Indices end at %" PRId64 ". Submit --array=0-%" PRId64
                     " now, and the rest as those finish. %s",
                     obstacle.most - 1, jc_min(room, obstacle.most) - 1,
                     jc_explain_renumbering(arena, eval->job->array));
}

static const char *hint(struct jc_eval_ctx *eval, int64_t limit, int64_t active)
{
    int64_t room = limit - active;
    if (eval->dry_run)
        return NULL;
    if (limit == 0)
        return "Ask the administrators to raise your limit.";
    if (room > 0 && eval->stored)
        return "Move fewer of its tasks, or wait for other jobs to finish.";
    if (room > 0)
        return array_hint(eval, room);
    return jc_format(eval->arena,
                     "Wait for %" PRId64 " of them to finish, or make room with scancel "
                     "(squeue --me lists them).",
                     1 - room);
}

static void run(struct jc_eval_ctx *eval, const void *context)
{
    const struct settings *settings = context;
    int64_t limit = eval->facts->het_part > 0 ? JC_UNLIMITED : jc_eval_limit(eval, settings->limit);
    if (limit == JC_UNSET || limit == JC_UNLIMITED)
        return;
    int64_t size = jc_eval_array_size(eval);
    struct tally tally = {jc_or_default(eval->facts->active_jobs, 0), ""};
    if (settings->per && jc_add(tally.active, size) > limit && !narrow(eval, settings->per, &tally))
        return;
    if (jc_add(tally.active, size) > limit)
        jc_eval_report(eval, (struct jc_finding){
                                 .cause = JC_CAUSE_JOB_COUNT,
                                 .field = eval->job->array ? JC_FIELD_ARRAY : JC_NO_FIELD,
                                 .message = message(eval->arena, tally, size, limit),
                                 .hint = hint(eval, limit, tally.active),
                             });
    else if (eval->facts->active_jobs == JC_UNSET)
        jc_eval_unknown(eval, "the number of the user's jobs");
}

static const char *describe(struct jc_arena *arena, const void *context)
{
    const struct settings *settings = context;
    return jc_format(arena, "A user may have %s%s%s, running or waiting; each array task counts.",
                     jc_counted(arena, settings->limit, "active job"),
                     settings->per ? " in each " : "", settings->per ? settings->per->noun : "");
}

const struct jc_builtin jc_max_active = {
    .name = "max-active",
    .summary = "The number of a user's jobs in the queue is limited.",
    .explanation =
        "Pending, running and suspended jobs count. Submit more when some have ended, or put "
        "several "
        "short runs in one job. jobcheck cannot see the queue: tell it your number of jobs with "
        "--active.",
    .reads.needs = JC_NEEDS_JOB_COUNT,
    .keys = "limit per",
    .load = load,
    .limit_type = &jc_number_type,
    .run = run,
    .describe = describe,
};

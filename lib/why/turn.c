/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Jobs that start once others end. Here Slurm's reason says which others. */
#include <inttypes.h>
#include <stdlib.h>

#include "lib/live/lines.h"
#include "lib/rules/account_words.h"
#include "lib/why/state.h"

struct job {
    struct jc_why *why;
    const struct jc_queued_job *queued;
    const struct jc_destination *first; /* of its partitions */
    const struct jc_request *request;
};

static const char *first_end(const struct job *job)
{
    const struct jc_queued_job *running =
        jc_map_get(&job->why->running_users, job->queued->request->columns[JC_SHOWN_USER]);
    return running && running->end ? jc_format(job->why->arena, " The first ends by %s.",
                                               jc_describe_moment(job->why, running->end))
                                   : "";
}

static bool explain_licenses(const struct job *job, struct jc_explanation *explanation)
{
    struct jc_arena *arena = job->why->arena;
    const struct jc_live *live = job->why->live;
    struct jc_license_list asked = {0};
    jc_licenses_parse(arena, jc_shown(job->queued->request->columns[JC_SHOWN_LICENSES]), &asked);
    JC_EACH (license, asked.items, asked.count) {
        JC_EACH (use, live->licenses, live->license_count) {
            if (!jc_equal(use->name, license->name) || use->free >= license->count)
                continue;
            if (jc_starts_with(use->name, JC_POOL_PREFIX))
                *explanation = (struct jc_explanation){
                    JC_WAITING, "waits for your own jobs",
                    jc_format(arena, "You may have %s running, and have %" PRId64 ".%s",
                              jc_counted(arena, use->total, "job"), use->total - use->free,
                              first_end(job))};
            else
                *explanation = (struct jc_explanation){
                    JC_WAITING, "waits for licences",
                    jc_format(arena, "It needs %s, and %" PRId64 " of %" PRId64 " are free.",
                              jc_counted(arena, license->count,
                                         jc_format(arena, "%s licence", use->name)),
                              use->free, use->total)};
            return !asked.any;
        }
    }
    return false;
}

/* The first row whose words the reason holds says which kind of limit it means. */
static enum jc_limit_kind kind_in(const char *reason)
{
    static const struct {
        const char *words[2];
        enum jc_limit_kind kind;
    } rows[] = {
        {{"MaxJobs", "PerAccount"}, JC_MAX_JOBS_PER_ACCOUNT},
        {{"MaxJobs", ""}, JC_MAX_JOBS},
        {{"GrpJobs", ""}, JC_GROUP_JOBS},
        {{"GrpWall", ""}, JC_GROUP_WALL},
        {{"RunMin", "PerUser"}, JC_RUN_MINUTES_PER_USER},
        {{"RunMin", "PerAccount"}, JC_RUN_MINUTES_PER_ACCOUNT},
        {{"Grp", "RunMin"}, JC_GROUP_RUN_MINUTES},
        {{"Grp", "Minutes"}, JC_GROUP_MINUTES},
        {{"Grp", ""}, JC_GROUP_MAX},
        {{"Max", "PerUser"}, JC_MAX_PER_USER},
        {{"Max", "PerAccount"}, JC_MAX_PER_ACCOUNT},
    };
    JC_EACH (row, rows, JC_COUNT(rows))
        if (strstr(reason, row->words[0]) && strstr(reason, row->words[1]))
            return row->kind;
    return JC_LIMIT_KINDS;
}

/* A reason names only the family of a resource, as "GRES" for "gres/gpu". Of several limits, the
 * lowest is the likeliest to be used up. */
static const struct jc_bound *bound_in(struct jc_arena *arena, const char *reason,
                                       const struct jc_limits *limits)
{
    enum jc_limit_kind kind = kind_in(reason);
    const struct jc_bound *found = NULL;
    JC_EACH (bound, limits->bounds, limits->bound_count)
        if (bound->kind == kind &&
            (!bound->resource ||
             strcasestr(reason,
                        jc_copy_bytes(arena, bound->resource, strcspn(bound->resource, "/")))) &&
            (!found || bound->value < found->value))
            found = bound;
    return found;
}

static bool explain_limit(const struct job *job, struct jc_explanation *explanation)
{
    struct jc_arena *arena = job->why->arena;
    const struct jc_bound *bound = bound_in(arena, jc_reason_of(job->queued), job->first->limits);
    if (!bound)
        return false;
    const char *limit = jc_format(
        arena, "The limit of %s is %s", jc_describe_setter(arena, job->first->limits, bound),
        jc_describe_limit(arena, (struct jc_limit){bound->kind, bound->resource, bound->value}));
    bool is_own = bound->kind == JC_MAX_JOBS || bound->kind == JC_MAX_PER_USER ||
                  bound->kind == JC_RUN_MINUTES_PER_USER ||
                  (bound->association && bound->association->user);
    if (bound->kind == JC_GROUP_MINUTES || bound->kind == JC_GROUP_WALL)
        *explanation = (struct jc_explanation){
            JC_WAITING, "waits for a budget",
            jc_format(arena, "%s, and too little of that is left.", limit),
            "A shorter or smaller job may start. Otherwise ask for more budget."};
    else if (is_own)
        *explanation = (struct jc_explanation){
            JC_WAITING, "waits for your own jobs",
            jc_format(arena, "%s, and your running jobs leave too little of that.%s", limit,
                      first_end(job))};
    else
        *explanation = (struct jc_explanation){
            JC_WAITING, "waits for jobs that share a limit",
            jc_format(arena, "%s, and running jobs leave too little of that.", limit)};
    return true;
}

static int compare_priorities(const void *first, const void *second)
{
    const struct jc_queued_job *a = *(const struct jc_queued_job *const *)first;
    const struct jc_queued_job *b = *(const struct jc_queued_job *const *)second;
    if (a->priority != b->priority)
        return a->priority > b->priority ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

/* Counts only jobs that wait for the same partitions, and for nothing but their turn. */
static void count_jobs_ahead(struct jc_why *why)
{
    const struct jc_queue *queue = &why->live->queue;
    const struct jc_queued_job **order =
        JC_NEW_ARRAY(why->arena, const struct jc_queued_job *, queue->count);
    struct jc_map counts = {0};
    why->jobs_ahead = JC_NEW_ARRAY(why->arena, int64_t, queue->count);
    for (size_t i = 0; i < queue->count; i++)
        order[i] = &queue->jobs[i];
    qsort(order, queue->count, sizeof(const struct jc_queued_job *), compare_priorities);
    JC_EACH (job, order, queue->count) {
        const char *partition = (*job)->request->columns[JC_SHOWN_PARTITION];
        int64_t *count = (int64_t *)jc_map_get(&counts, partition);
        if (!count)
            jc_map_put(why->arena, &counts, partition, count = JC_NEW(why->arena, int64_t));
        why->jobs_ahead[*job - queue->jobs] = *count;
        if ((*job)->is_waiting && jc_lists("Priority,Resources,None", jc_reason_of(*job)))
            *count += (*job)->tasks;
    }
}

static int64_t nodes_that_suit(const struct job *job)
{
    const struct jc_destination *first = job->first;
    struct jc_tres_counter counter = jc_place_counter(
        job->why->arena, job->why->live->cluster, first->limits, job->request, first->placement);
    int64_t count = 0;
    JC_EACH (kind, first->partition->kinds, first->partition->kind_count)
        JC_EACH (node, counter.nodes, counter.node_count)
            count += *node == &(*kind)->hardware ? (int64_t)(*kind)->names.count : 0;
    return count;
}

static const char *describe_place_in_queue(const struct job *job)
{
    struct jc_why *why = job->why;
    struct jc_arena *arena = why->arena;
    struct jc_buffer text = {.arena = arena};
    int64_t nodes = job->first->partition && !job->request->nodelist ? nodes_that_suit(job) : 0;
    if (!why->jobs_ahead)
        count_jobs_ahead(why);
    int64_t ahead = why->jobs_ahead[job->queued - why->live->queue.jobs];
    if (nodes)
        jc_buffer_format(&text, "It fits %s of %s", jc_counted(arena, nodes, "node"),
                         job->first->name);
    else
        jc_buffer_add(&text, "Its nodes are busy");
    if (!why->live->hides_jobs)
        jc_buffer_format(&text, ", and %s %s ahead of it",
                         ahead ? jc_counted(arena, ahead, "job") : "no job",
                         ahead > 1 ? "are" : "is");
    jc_buffer_add(&text, ".");
    if (job->queued->start > why->now)
        jc_buffer_format(&text, " Slurm expects it to start by %s.",
                         jc_describe_moment(why, job->queued->start));
    return text.bytes;
}

struct jc_explanation jc_explain_turn(struct jc_why *why, const struct jc_queued_job *queued)
{
    struct jc_arena *arena = why->arena;
    const char *reason = jc_reason_of(queued);
    const struct jc_request *request =
        jc_readings_of(arena, why->live->cluster, queued->request).items;
    struct job job = {
        why, queued,
        jc_eval_without_rules(arena, jc_case_of(why, queued)->facts, request)->destinations,
        request};
    struct jc_explanation explanation;
    if (jc_equal(reason, "JobArrayTaskLimit"))
        return (struct jc_explanation){
            JC_WAITING, "waits for its own tasks",
            jc_format(arena, "Its --array lets %s run at once.",
                      queued->throttle ? jc_counted(arena, queued->throttle, "task")
                                       : "only some tasks"),
            jc_format(arena,
                      "To let more run: scontrol update JobId=%" PRId64 " ArrayTaskThrottle=N",
                      queued->family)};
    bool is_in_turn = jc_lists("Priority,Resources,None", reason) ||
                      jc_starts_with(reason, "Nodes required for job");
    if (explain_limit(&job, &explanation) ||
        ((is_in_turn || jc_equal(reason, "Licenses")) && explain_licenses(&job, &explanation)))
        return explanation;
    if (is_in_turn)
        return (struct jc_explanation){JC_WAITING, "waits its turn", describe_place_in_queue(&job)};
    return (struct jc_explanation){JC_WAITING, "waits",
                                   jc_format(arena, "Slurm gives the reason: %s", reason)};
}

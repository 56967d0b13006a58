/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/why/why.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

#include "lib/judge/records.h"
#include "lib/why/state.h"

const char *jc_describe_moment(const struct jc_why *why, int64_t time)
{
    struct tm then = {0};
    struct tm today = {0};
    char text[sizeof "-2147483648-12-31 23:59"] = "";
    localtime_r(&(time_t){time}, &then);
    localtime_r(&(time_t){why->now}, &today);
    strftime(text, sizeof text,
             then.tm_year == today.tm_year && then.tm_yday == today.tm_yday ? "%H:%M" : "%F %H:%M",
             &then);
    return jc_copy(why->arena, text);
}

static struct jc_facts *add_user(struct jc_why *why, const char *name, const struct jc_user *user)
{
    struct jc_facts *facts = JC_NEW(why->arena, struct jc_facts);
    *facts = jc_no_facts;
    facts->cluster = why->live->cluster;
    facts->user = *user;
    jc_map_put(why->arena, &why->facts_by_user, name, facts);
    return facts;
}

/* The associations are in order of user. "" stands for anyone whose associations are not known. */
static void add_users(struct jc_why *why, const struct jc_user *caller)
{
    struct jc_associations all = why->live->associations;
    add_user(why, "", &jc_no_facts.user);
    add_user(why, caller->name, caller);
    for (size_t first = 0, end = 0; first < all.count; first = end) {
        const char *name = all.items[first]->user;
        while (end < all.count && jc_equal(all.items[end]->user, name))
            end++;
        struct jc_user user = jc_same_name(name, caller->name) ? *caller : jc_no_facts.user;
        jc_user_set_associations(&user, (struct jc_associations){all.items + first, end - first});
        if (name)
            add_user(why, user.name ? user.name : name, &user);
    }
}

static int compare_families(const void *first, const void *second)
{
    const struct jc_queued_job *a = *(const struct jc_queued_job *const *)first;
    const struct jc_queued_job *b = *(const struct jc_queued_job *const *)second;
    return a->family != b->family ? (a->family > b->family) - (a->family < b->family)
                                  : (a->number > b->number) - (a->number < b->number);
}

struct jc_why *jc_why_start(struct jc_arena *arena, const struct jc_live *live,
                            const struct jc_user *user, const struct jc_policy *fit_rules,
                            const struct jc_policy *site_rules, int64_t now)
{
    const struct jc_queue *queue = &live->queue;
    struct jc_why *why = JC_NEW(arena, struct jc_why);
    *why = (struct jc_why){
        arena,
        live,
        fit_rules,
        site_rules,
        now,
        .cases = JC_NEW_ARRAY(arena, struct jc_case_of_request *, queue->request_count),
        .by_family = JC_NEW_ARRAY(arena, const struct jc_queued_job *, queue->count),
        .is_doomed = JC_NEW_ARRAY(arena, signed char, queue->count)};
    add_users(why, user);
    JC_EACH (job, queue->jobs, queue->count) {
        const char *owner = job->request->columns[JC_SHOWN_USER];
        const struct jc_queued_job *first =
            job->is_running ? jc_map_get(&why->running_users, owner) : NULL;
        if (job->is_running && (!first || job->end < first->end))
            jc_map_put(arena, &why->running_users, owner, job);
        int64_t *active = (int64_t *)jc_map_get(&why->active_jobs, owner);
        if (!active)
            jc_map_put(arena, &why->active_jobs, owner, active = JC_NEW(arena, int64_t));
        *active += job->is_waiting || job->is_running ? job->tasks : 0;
        why->is_busy |= job->is_running || jc_equal(job->state, "COMPLETING");
        why->by_family[job - queue->jobs] = job;
    }
    qsort(why->by_family, queue->count, sizeof(const struct jc_queued_job *), compare_families);
    return why;
}

struct jc_family jc_family_of(const struct jc_why *why, int64_t family)
{
    size_t first = 0;
    size_t count = 0;
    for (size_t end = why->live->queue.count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (why->by_family[middle]->family < family)
            first = middle + 1;
        else
            end = middle;
    }
    while (first + count < why->live->queue.count &&
           why->by_family[first + count]->family == family)
        count++;
    return (struct jc_family){why->by_family + first, count};
}

static struct jc_family parts_of(const struct jc_why *why, const struct jc_queued_job *const *job)
{
    return (*job)->part ? jc_family_of(why, (*job)->family) : (struct jc_family){job, 1};
}

bool jc_never_starts(struct jc_why *why, const struct jc_queued_job *job)
{
    struct jc_family parts = parts_of(why, &job);
    JC_EACH (part, parts.members, parts.count)
        if ((*part)->is_waiting &&
            (jc_case_of(why, *part)->never_starts || jc_dependency_is_dead(why, *part)))
            return true;
    return false;
}

static struct jc_explanation explain_never(struct jc_why *why, const struct jc_queued_job *job,
                                           bool with_remedy)
{
    struct jc_case_of_request *known = jc_case_of(why, job);
    jc_case_add_words(why, known);
    if (with_remedy)
        jc_case_add_remedy(why, known);
    struct jc_explanation explanation = {JC_NEVER, .message = known->message,
                                         .cause = known->cause};
    if (jc_update_suits(known->settings, job))
        explanation.command = jc_update_command(why->arena, job->id, known->settings);
    else
        explanation.hint = known->hint;
    return explanation;
}

/* An owner may release only their own hold, and one that a deleted reservation has caused. */
static struct jc_explanation explain_hold(const struct jc_why *why, const struct jc_queued_job *job)
{
    const char *reason = jc_reason_of(job);
    struct jc_explanation explanation = {
        JC_HELD, "is held", jc_format(why->arena, "Slurm has held it, with the reason: %s", reason),
        "Ask the administrators to release it."};
    if (jc_equal(reason, "JobHeldAdmin"))
        explanation.message = "An administrator has held it.";
    if (jc_equal(reason, "JobHeldUser") || jc_equal(reason, "ReservationDeleted")) {
        explanation.message = jc_equal(reason, "JobHeldUser")
                                  ? "It was held with --hold, or by its owner."
                                  : "Its reservation has ended or was deleted.";
        explanation.hint = NULL;
        explanation.command = jc_split(
            why->arena,
            jc_format(why->arena, "scontrol release %s",
                      job->part ? jc_format(why->arena, "%" PRId64, job->family) : job->id),
            " ");
    }
    return explanation;
}

static struct jc_explanation explain_started(const struct jc_why *why,
                                             const struct jc_queued_job *job)
{
    if (!job->is_running)
        return (struct jc_explanation){JC_STARTED, "is over",
                                       jc_format(why->arena, "Its state is %s.", job->state)};
    return (struct jc_explanation){JC_STARTED, "has started",
                                   jc_format(why->arena, "Its state is %s, since %s.", job->state,
                                             jc_describe_moment(why, job->start))};
}

static struct jc_explanation explain_record(struct jc_why *why, const struct jc_queued_job *job,
                                            bool with_remedy)
{
    struct jc_explanation explanation;
    if (!job->is_waiting)
        return explain_started(why, job);
    if (jc_case_of(why, job)->never_starts)
        return explain_never(why, job, with_remedy);
    bool depends = jc_explain_dependency(why, job, &explanation);
    if (depends && explanation.outlook == JC_NEVER)
        return explanation;
    if (!job->priority)
        return explain_hold(why, job);
    if (job->eligible > why->now)
        return (struct jc_explanation){
            JC_LATER, .message = "It was given that time with --begin, or was requeued.",
            .not_before = job->eligible,
            .command = job->part || depends
                           ? (struct jc_strings){0}
                           : jc_update_command(why->arena, job->id,
                                               jc_split(why->arena, "StartTime=now", " "))};
    return depends || jc_explain_nodes(why, job, &explanation) ? explanation
                                                               : jc_explain_turn(why, job);
}

/* A command for one part is of no use if another never starts too. */
struct jc_explanation jc_explain_job(struct jc_why *why, const struct jc_queued_job *job,
                                     bool with_remedy)
{
    struct jc_family parts = parts_of(why, &job);
    struct jc_explanation worst = {JC_STARTED};
    JC_EACH (part, parts.members, parts.count) {
        struct jc_explanation own = explain_record(why, *part, with_remedy);
        if (worst.message && own.outlook == worst.outlook && own.outlook != JC_HELD)
            worst.command.count = 0;
        if (worst.message && own.outlook >= worst.outlook)
            continue;
        worst = own;
        if ((*part)->part && own.outlook != JC_HELD && own.outlook != JC_STARTED)
            worst.message = jc_format(why->arena, "Part %" PRId64 " of %zu: %s", (*part)->part,
                                      parts.count, own.message);
    }
    if (worst.outlook == JC_NEVER)
        worst.summary = "will never start";
    else if (worst.outlook == JC_LATER)
        worst.summary =
            jc_format(why->arena, "waits until %s", jc_describe_moment(why, worst.not_before));
    return worst;
}

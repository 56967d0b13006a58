/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Jobs that wait for nodes: those of a reservation, or those that are down. A job needs some nodes
 * if it never fits once they are excluded. */
#include "lib/base/units.h"
#include "lib/live/lines.h"
#include "lib/syntax/hostlist.h"
#include "lib/why/state.h"

enum {
    /* Minutes, for the owner to type the command and for the scheduler to come round. */
    MARGIN = 3
};

struct job {
    struct jc_why *why;
    const struct jc_queued_job *queued;
    const struct jc_facts *facts;
    struct jc_request request;
};

static const char *joined(struct jc_arena *arena, const char *nodes, const char *more)
{
    return nodes ? jc_format(arena, "%s,%s", nodes, more) : more;
}

static bool fits(const struct job *job, const struct jc_request *request)
{
    const struct jc_eval_ctx *eval = jc_eval_without_rules(job->why->arena, job->facts, request);
    JC_EACH (there, eval->destinations, eval->destination_count)
        if (there->placement->fit != JC_NEVER_FITS)
            return true;
    return false;
}

static bool needs_some_of(const struct job *job, const char *nodes)
{
    struct jc_request without = job->request;
    without.exclude = joined(job->why->arena, without.exclude, nodes);
    return !fits(job, &without);
}

static const char *describe_window(struct jc_arena *arena, const struct jc_window *window)
{
    return jc_format(arena, window->is_maintenance ? "maintenance (%s)" : "reservation %s",
                     window->name);
}

static void offer_shorter_time(const struct job *job, const struct jc_window *window,
                               struct jc_explanation *explanation)
{
    struct jc_arena *arena = job->why->arena;
    int64_t minutes = (window->start - job->why->now) / 60 - MARGIN;
    if (minutes < 1 || minutes < job->request.time_min)
        return;
    explanation->hint =
        jc_format(arena, "With a time of %s or less, it could start now and end before then.",
                  jc_describe_time(arena, minutes));
    explanation->command = jc_update_command(
        arena, job->queued->id,
        jc_split(arena, jc_format(arena, "TimeLimit=%s", jc_spell_time(arena, minutes)), " "));
}

/* Goes through the reservations that the job would overlap if it started now, until they hold too
 * much. */
static bool explain_overlap(const struct job *job, struct jc_explanation *explanation)
{
    const struct jc_why *why = job->why;
    int64_t minutes = job->request.time_min > 0 ? job->request.time_min
                                                : jc_or_default(job->request.time, JC_UNLIMITED);
    int64_t first_end = JC_UNLIMITED;
    const char *taken = NULL;
    JC_EACH (window, why->live->windows, why->live->window_count) {
        if (!window->nodes || window->end <= why->now ||
            window->start >= jc_add(why->now, jc_multiply(minutes, 60)) ||
            (job->request.reservation &&
             (!window->is_maintenance || jc_lists(job->request.reservation, window->name))))
            continue;
        first_end = jc_min(first_end, window->end);
        taken = joined(why->arena, taken, window->nodes);
        if (!needs_some_of(job, taken))
            continue;
        const char *what = describe_window(why->arena, window);
        *explanation = (struct jc_explanation){
            JC_LATER, .not_before = needs_some_of(job, window->nodes) ? window->end : first_end};
        explanation->message =
            window->start <= why->now
                ? jc_format(why->arena, "It needs nodes that are held for %s.", what)
                : jc_format(why->arena, "It would not end before %s begins, at %s.", what,
                            jc_describe_moment(why, window->start));
        offer_shorter_time(job, window, explanation);
        return true;
    }
    return false;
}

static bool explain_own_reservation(const struct job *job, struct jc_explanation *explanation)
{
    const struct jc_why *why = job->why;
    JC_EACH (window, why->live->windows, why->live->window_count) {
        if (!jc_equal(window->name, job->request.reservation) || window->start <= why->now ||
            !jc_equal(jc_reason_of(job->queued), "Reservation"))
            continue;
        *explanation = (struct jc_explanation){
            JC_LATER,
            .message = jc_format(why->arena, "Its reservation, %s, has not begun.", window->name),
            .not_before = window->start};
        return true;
    }
    return false;
}

static bool explain_stopped_partition(const struct job *job, struct jc_explanation *explanation)
{
    struct jc_arena *arena = job->why->arena;
    struct jc_strings names = jc_split(arena, job->request.partition, ",");
    JC_EACH (name, names.items, names.count)
        if (!jc_strings_contain(job->why->live->stopped_partitions, *name))
            return false;
    *explanation = (struct jc_explanation){
        JC_WAITING, "waits for its partition",
        jc_format(arena, "The administrators have stopped %s, so no job starts there.",
                  jc_join_words(arena, names, "and"))};
    return names.count > 0;
}

static bool explain_absent_nodes(const struct job *job, struct jc_explanation *explanation)
{
    struct jc_why *why = job->why;
    struct jc_strings absent = why->live->absent_nodes;
    if (!why->absent_nodes && absent.count)
        why->absent_nodes = jc_hostlist_compress(why->arena, absent);
    if (!absent.count || !needs_some_of(job, why->absent_nodes))
        return false;
    struct jc_strings names = jc_split(why->arena, job->request.partition, ",");
    struct jc_strings relevant = {0};
    JC_EACH (name, names.items, names.count) {
        const struct jc_partition *partition = jc_cluster_partition(why->live->cluster, *name);
        JC_EACH (node, absent.items, partition ? absent.count : 0)
            JC_EACH (kind, partition->kinds, partition->kind_count)
                if (*kind == jc_cluster_node(why->live->cluster, *node))
                    jc_strings_add(why->arena, &relevant, *node);
    }
    *explanation = (struct jc_explanation){
        JC_WAITING, "waits for nodes to come back",
        jc_format(why->arena, "It needs some of %s, which are down or drained.",
                  jc_excerpt(why->arena, jc_hostlist_compress(why->arena, relevant))),
        "sinfo -R says why."};
    return relevant.count > 0;
}

/* Only a reading that fits can tell which nodes the job needs. */
bool jc_explain_nodes(struct jc_why *why, const struct jc_queued_job *queued,
                      struct jc_explanation *explanation)
{
    struct jc_readings readings = jc_readings_of(why->arena, why->live->cluster, queued->request);
    struct job job = {why, queued, jc_case_of(why, queued)->facts, readings.items[0]};
    if (explain_own_reservation(&job, explanation) || explain_stopped_partition(&job, explanation))
        return true;
    JC_EACH (reading, readings.items, readings.count) {
        job.request = *reading;
        if (fits(&job, reading))
            return explain_overlap(&job, explanation) || explain_absent_nodes(&job, explanation);
    }
    return false;
}

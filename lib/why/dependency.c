/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Jobs that wait for other jobs. squeue shows each condition that is not yet met, as
 * "afterok:12(unfulfilled)" or "afterok:12_*(failed)". They are joined by "," or, if one will do,
 * by "?". */
#include <inttypes.h>

#include "lib/live/lines.h"
#include "lib/why/state.h"

enum {
    LONGEST_CHAIN = 1000
};

struct condition {
    const char *text;  /* without its state */
    const char *other; /* the id of the job that it waits for, or NULL for "singleton" */
    bool has_failed;
};

static struct condition read_condition(struct jc_arena *arena, const char *shown)
{
    const char *text = jc_copy_bytes(arena, shown, strcspn(shown, "("));
    const char *colon = strchr(text, ':');
    const char *other = colon ? jc_copy_bytes(arena, colon + 1, strcspn(colon + 1, "+")) : NULL;
    return (struct condition){
        text,
        other && strchr(other, '*') ? jc_copy_bytes(arena, other, strcspn(other, "_")) : other,
        strstr(shown, "(failed)") != NULL};
}

static bool is_doomed(struct jc_why *why, const struct jc_queued_job *job, int depth);

/* A condition on one task of an array is dead only if no record of the array can start. */
static bool waits_for_doomed_job(struct jc_why *why, const struct condition *condition, int depth)
{
    struct jc_family family = jc_family_of(why, jc_shown_number(condition->other, 0));
    JC_EACH (member, family.members, family.count)
        if (!is_doomed(why, *member, depth + 1))
            return false;
    return family.count > 0;
}

/* The first condition that can never be met, if that dooms the job. */
static bool find_dead_condition(struct jc_why *why, const struct jc_queued_job *job, int depth,
                                struct condition *dead)
{
    struct jc_strings shown = jc_split(why->arena, job->dependency, ",?");
    size_t count = 0;
    JC_EACH (text, shown.items, shown.count) {
        struct condition condition = read_condition(why->arena, *text);
        if ((condition.has_failed || waits_for_doomed_job(why, &condition, depth)) && !count++)
            *dead = condition;
    }
    return count && (count == shown.count || !strchr(job->dependency, '?'));
}

static bool is_doomed(struct jc_why *why, const struct jc_queued_job *job, int depth)
{
    signed char *known = &why->is_doomed[job - why->live->queue.jobs];
    struct condition dead;
    if (!*known && depth < LONGEST_CHAIN) {
        *known = -1; /* so that a circle ends */
        if (job->is_waiting && (jc_case_of(why, job)->never_starts ||
                                (job->dependency && find_dead_condition(why, job, depth, &dead))))
            *known = 1;
    }
    return *known > 0;
}

bool jc_dependency_is_dead(struct jc_why *why, const struct jc_queued_job *job)
{
    struct condition dead;
    return job->dependency && find_dead_condition(why, job, 0, &dead);
}

static const char *describe_end(const struct jc_why *why, const struct condition *failed)
{
    struct jc_family family = jc_family_of(why, jc_shown_number(failed->other, 0));
    if (family.count == 1)
        return jc_format(why->arena, "ended as %s", (*family.members)->state);
    return jc_starts_with(failed->text, "afternotok") ? "did not fail" : "failed or was cancelled";
}

bool jc_explain_dependency(struct jc_why *why, const struct jc_queued_job *job,
                           struct jc_explanation *explanation)
{
    struct jc_arena *arena = why->arena;
    struct condition dead;
    if (!job->dependency)
        return false;
    if (find_dead_condition(why, job, 0, &dead)) {
        *explanation = (struct jc_explanation){
            JC_NEVER, .cause = dead.has_failed ? "a dependency that has failed"
                                               : "a dependency on a job that never starts"};
        explanation->message =
            jc_format(arena, "It depends on job %s (%s), which %s.", dead.other ? dead.other : "?",
                      dead.text, dead.has_failed ? describe_end(why, &dead) : "will never start");
        explanation->hint = dead.has_failed ? "Cancel it, or let it start with no dependency."
                                            : "Mend that job, and this one follows.";
        if (dead.has_failed)
            explanation->command =
                jc_update_command(arena, job->id, jc_split(arena, "Dependency=", " "));
        return true;
    }
    struct jc_strings shown = jc_split(arena, job->dependency, ",?");
    struct jc_strings others = {0};
    JC_EACH (text, shown.items, shown.count) {
        struct condition condition = read_condition(arena, *text);
        if (!condition.has_failed)
            jc_strings_add(arena, &others,
                           condition.other
                               ? jc_format(arena, "job %s (%.*s)", condition.other,
                                           (int)strcspn(condition.text, ":"), condition.text)
                               : "your earlier jobs of the same name (singleton)");
    }
    *explanation = (struct jc_explanation){
        JC_WAITING, "waits for other jobs",
        jc_format(arena, "It depends on %s.",
                  jc_excerpt(arena, jc_join_words(arena, others,
                                                  strchr(job->dependency, '?') ? "or" : "and")))};
    return true;
}

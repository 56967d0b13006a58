/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether a queued job can ever start, by the model that fits-cluster and fits-account use. */
#include "lib/judge/account_fit.h"
#include "lib/judge/named.h"
#include "lib/judge/partition_access.h"
#include "lib/judge/records.h"
#include "lib/judge/short_of_gpus.h"
#include "lib/judge/start.h"
#include "lib/judge/submission.h"
#include "lib/live/lines.h"
#include "lib/place/limits.h"
#include "lib/rules/account_words.h"
#include "lib/rules/offers.h"
#include "lib/syntax/release.h"
#include "lib/why/state.h"

#define CHARGING_FIELDS (JC_BIT(PARTITION) | JC_BIT(QOS) | JC_BIT(ACCOUNT))

enum {
    SCRATCH_BYTES = 32 * 1024
};

/* An administrator may have let a job past a limit, which squeue does not show. Slurm gives these
 * reasons only to a job that has passed its partition's limits, and the first only after those on
 * time. */
static bool may_be_waived(const char *reason, const struct jc_obstacle *obstacle)
{
    if (obstacle->kind == JC_OVER_MAX_TIME || obstacle->kind == JC_OVER_MAX_NODES ||
        obstacle->kind == JC_UNDER_MIN_NODES)
        return jc_lists("Resources,Priority", reason);
    return obstacle->kind == JC_BREAKS_BOUND && !obstacle->bound->resource &&
           jc_equal(reason, "Resources");
}

/* Slurm checked the rest of a job's rights when it took the job. */
static bool starts_in(const struct jc_eval_ctx *eval, const struct jc_destination *there,
                      const char *reason, struct jc_obstacle *obstacle)
{
    const struct jc_facts *facts = eval->facts;
    const struct jc_limits *limits = there->limits;
    if (!there->partition || facts->cluster->settings.federated)
        return true;
    if ((jc_starts_with(reason, "Invalid") && !jc_may_charge(facts, limits, eval->job, obstacle)) ||
        !jc_licenses_exist(eval->arena, facts, eval->job, obstacle))
        return false;
    if (!jc_may_use(facts, limits, eval->job, obstacle) && obstacle->kind >= JC_GROUP_BARRED)
        return false;
    *obstacle = there->placement->obstacle;
    if (there->placement->fit == JC_NEVER_FITS)
        return may_be_waived(reason, obstacle) ||
               jc_may_start_short_of_gpus(eval, there->partition, obstacle) ||
               (facts->cluster->settings.max_node_count && obstacle->kind < JC_UNDER_MIN_NODES);
    return (jc_within_time_limit(limits, eval->job, obstacle) || may_be_waived(reason, obstacle)) &&
           (jc_keeps_bounds(eval, limits, eval->job, JC_WHILE_QUEUED, obstacle) ||
            may_be_waived(reason, obstacle));
}

bool jc_reading_starts(const struct jc_eval_ctx *eval, const char *reason,
                       struct jc_misfit *nearest)
{
    *nearest = (struct jc_misfit){eval->facts->cluster, NULL, eval->job};
    JC_EACH (there, eval->destinations, eval->destination_count) {
        struct jc_obstacle obstacle = {0};
        if (starts_in(eval, there, reason, &obstacle))
            return true;
        if (!nearest->partition || jc_obstacle_nearer(&obstacle, &nearest->obstacle)) {
            nearest->obstacle = obstacle;
            nearest->partition = there->partition;
        }
    }
    return false;
}

static bool mentions_any(const char *reason, const char *const *words, size_t count)
{
    JC_EACH (word, words, count)
        if (strstr(reason, *word))
            return true;
    return false;
}

/* Whether Slurm's reason blames the job itself. A shared limit, or a lack of nodes, does so if
 * nothing runs that could use them. */
static bool blames_the_job(const struct jc_why *why, const struct jc_shown_request *shown)
{
    static const char *const own[] = {
        "PerJob",         "PerNode",         "MaxMemPerLimit",     "QOSMin",
        "BadConstraints", "PartitionConfig", "PartitionNodeLimit", "PartitionTimeLimit"};
    static const char *const shared[] = {"Grp", "PerAccount", "RunMin"};
    const char *reason = shown->columns[JC_SHOWN_REASON];
    const struct jc_live *live = why->live;
    /* A job that waits in several partitions has the reason from only one of them. */
    if (strchr(shown->columns[JC_SHOWN_PARTITION], ','))
        return false;
    if (jc_equal(reason, "Resources"))
        return !why->is_busy && !live->hides_jobs && !live->absent_nodes.count &&
               !live->window_count;
    if (strstr(reason, "PerUser"))
        return !jc_map_get(&why->running_users, shown->columns[JC_SHOWN_USER]);
    return mentions_any(reason, own, JC_COUNT(own)) ||
           (mentions_any(reason, shared, JC_COUNT(shared)) && !why->is_busy &&
            !why->live->hides_jobs);
}

/* Slurm says these only when it has found that no nodes at all could hold the job. */
static bool is_given_up(const struct jc_why *why, const char *reason)
{
    return jc_equal(reason, "BadConstraints") ||
           (jc_equal(reason, "PartitionConfig") && !why->live->absent_nodes.count &&
            !why->live->cluster->settings.max_node_count);
}

struct search {
    const struct jc_why *why;
    const struct jc_case_of_request *known;
    struct jc_readings readings;
    struct jc_misfit
        misfit; /* of the first reading that never starts; with no request if there is none */
    bool never_starts;
};

/* A job never starts if no reading of it does, or if some does not and Slurm's reason bears that
 * out. */
static void find_misfit(struct jc_arena *arena, void *context)
{
    struct search *search = context;
    const struct jc_shown_request *shown = search->known->shown;
    const char *reason = shown->columns[JC_SHOWN_REASON];
    bool is_blamed = blames_the_job(search->why, shown);
    search->readings = jc_readings_of(arena, search->why->live->cluster, shown);
    JC_EACH (reading, search->readings.items, search->readings.count) {
        struct jc_misfit misfit;
        bool starts = jc_reading_starts(jc_eval_without_rules(arena, search->known->facts, reading),
                                        reason, &misfit);
        if (!starts && !search->misfit.request)
            search->misfit = misfit;
        if (starts != is_blamed) {
            search->never_starts = is_blamed;
            return;
        }
    }
    search->never_starts = !is_blamed || is_given_up(search->why, reason);
}

/* Most of what judging allocates is not needed afterwards, and a queue may hold very many requests.
 */
static void in_scratch(const struct jc_why *why, void (*work)(struct jc_arena *, void *),
                       struct search *search)
{
    char buffer[SCRATCH_BYTES];
    struct jc_arena scratch;
    jc_arena_init(&scratch, buffer, sizeof buffer);
    bool is_done = jc_try(&scratch, work, search);
    jc_arena_release(&scratch);
    if (!is_done && scratch.error.out_of_memory)
        jc_fail_memory(why->arena);
}

static const struct jc_facts *facts_for(struct jc_why *why, const char *user)
{
    const struct jc_facts *known = jc_map_get(&why->facts_by_user, user);
    return known ? known : jc_map_get(&why->facts_by_user, "");
}

struct jc_case_of_request *jc_case_of(struct jc_why *why, const struct jc_queued_job *job)
{
    struct jc_case_of_request **known = &why->cases[job->request->index];
    if (*known)
        return *known;
    *known = JC_NEW(why->arena, struct jc_case_of_request);
    **known = (struct jc_case_of_request){job->request,
                                          facts_for(why, job->request->columns[JC_SHOWN_USER])};
    struct search search = {why, *known};
    in_scratch(why, find_misfit, &search);
    (*known)->never_starts = search.never_starts;
    return *known;
}

static const char *cause_of(struct jc_arena *arena, const struct jc_misfit *misfit)
{
    const struct jc_obstacle *obstacle = &misfit->obstacle;
    const struct jc_bound *bound = obstacle->bound;
    if (obstacle->kind == JC_BREAKS_BOUND)
        return jc_format(arena, "%s: %s", jc_describe_setter(arena, obstacle->limits, bound),
                         jc_describe_limit(
                             arena, (struct jc_limit){bound->kind, bound->resource, bound->value}));
    const char *what = "its nodes";
    if (obstacle->kind == JC_LACKS_LICENSES)
        return "the number of licences";
    if (obstacle->kind <= JC_QOS_BARRED)
        what = "who may use it";
    else if (obstacle->kind >= JC_UNDER_MIN_NODES)
        what = obstacle->kind == JC_OVER_MAX_TIME ? "its limit on time" : "its limits on size";
    return jc_format(arena, "partition %s: %s", misfit->partition->name, what);
}

static void find_words(struct jc_arena *arena, void *context)
{
    struct search *search = context;
    struct jc_case_of_request *known = search->why->cases[search->known->shown->index];
    find_misfit(arena, search);
    if (!search->misfit.request)
        return;
    known->message =
        jc_copy(search->why->arena, jc_explain_misfit(arena, known->facts, &search->misfit));
    known->cause = jc_copy(search->why->arena, cause_of(arena, &search->misfit));
}

void jc_case_add_words(struct jc_why *why, struct jc_case_of_request *known)
{
    if (known->has_words)
        return;
    known->has_words = true;
    known->message = "Slurm has found that no nodes can ever hold it.";
    known->cause = "no nodes can hold it";
    in_scratch(why, find_words, &(struct search){why, known});
}

static bool surely_fits(const struct jc_eval_ctx *eval)
{
    JC_EACH (there, eval->destinations, eval->destination_count)
        if (there->placement->fit == JC_FITS ||
            (eval->job->reservation && there->placement->fit == JC_MAY_FIT))
            return true;
    return false;
}

/* An update that moves a job is held to the limits on submitted jobs where it arrives. */
static bool has_room_for_owners_jobs(const struct search *search, const struct jc_eval_ctx *eval)
{
    const int64_t *active =
        jc_map_get(&search->why->active_jobs, search->known->shown->columns[JC_SHOWN_USER]);
    JC_EACH (there, eval->destinations, eval->destination_count)
        JC_EACH (bound, there->limits->bounds, there->limits->bound_count)
            if (jc_limit_table[bound->kind].measure == JC_MEASURES_SUBMITTED &&
                bound->value < *active)
                return false;
    return true;
}

/* The change must work whichever reading is the true one, and the site's rules must allow it. */
static bool works(struct jc_arena *arena, const struct search *search,
                  const struct jc_request *offer)
{
    const struct jc_why *why = search->why;
    const struct jc_request *judged = search->misfit.request;
    struct jc_update update = {jc_request_compare(judged, offer), *offer, .cap_is_settled = true};
    int release = jc_release_or_newest(why->live->cluster->settings.slurm_version);
    if (update.named & (JC_NODE_FIELDS | JC_BIT(NTASKS)))
        update.named |= jc_request_given(offer) & (JC_NODE_FIELDS | JC_BIT(NTASKS));
    JC_EACH (reading, search->readings.items, search->readings.count) {
        struct jc_misfit misfit;
        if (jc_reading_starts(jc_eval_without_rules(arena, search->known->facts, reading), "",
                              &misfit))
            continue;
        struct jc_request changed = jc_update_merge(arena, reading, &update, release);
        changed.total_cpus = update.named & JC_BIT(TOTAL_CPUS) ? JC_UNSET : reading->total_cpus;
        const struct jc_eval_ctx *eval =
            jc_eval_without_rules(arena, search->known->facts, &changed);
        if (!surely_fits(eval) || !jc_surely_starts(eval, &changed) ||
            !jc_reading_starts(eval, "", &misfit) ||
            ((update.named & CHARGING_FIELDS) && !has_room_for_owners_jobs(search, eval)))
            return false;
    }
    const struct jc_verdict *verdict =
        why->site_rules
            ? jc_judge_update(arena,
                              &(struct jc_judge){why->site_rules, *search->known->facts, true},
                              judged, &update)
            : NULL;
    return !verdict || verdict->accepted;
}

/* The changes start with an option, unless they only leave some out. */
static const char *hint_for(struct jc_arena *arena, const char *changes)
{
    return jc_format(arena, "Submit it again%s %s.", jc_starts_with(changes, "-") ? " with" : ",",
                     changes);
}

static void find_remedy(struct jc_arena *arena, void *context)
{
    struct search *search = context;
    const struct jc_why *why = search->why;
    struct jc_case_of_request *known = why->cases[search->known->shown->index];
    find_misfit(arena, search);
    const struct jc_request *judged = search->misfit.request;
    const struct jc_verdict *verdict =
        judged ? jc_judge_submission(arena, &(struct jc_judge){why->fit_rules, *known->facts},
                                     judged, 1)
               : NULL;
    JC_EACH (finding, verdict ? verdict->findings : NULL, verdict ? verdict->finding_count : 0) {
        JC_EACH (offer, finding->offers, finding->offer_count) {
            struct jc_request wanted = *offer;
            /* Slurm gives a job the time that its QOS allows only at submission. */
            if (wanted.time == JC_UNSET && (jc_request_compare(judged, offer) & CHARGING_FIELDS))
                wanted.time = search->readings.items->time;
            struct jc_strings settings =
                jc_update_settings(arena, why->live->cluster, judged, &wanted);
            const char *changes = known->hint ? NULL : jc_spell_changes(arena, judged, offer);
            if (changes)
                known->hint = hint_for(why->arena, changes);
            if (!settings.count || !works(arena, search, &wanted))
                continue;
            JC_EACH (setting, settings.items, settings.count)
                jc_strings_add(why->arena, &known->settings, jc_copy(why->arena, *setting));
            return;
        }
    }
}

void jc_case_add_remedy(struct jc_why *why, struct jc_case_of_request *known)
{
    if (!known->has_remedy)
        in_scratch(why, find_remedy, &(struct search){why, known});
    known->has_remedy = true;
}

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* doctor's checks of the licence pool, and of the settings that work against the rules. */
#include <inttypes.h>
#include <string.h>

#include "cli/admin/conf_lists.h"
#include "cli/admin/controller/controller.h"
#include "cli/admin/doctor/doctor_ctx.h"
#include "lib/syntax/hostlist.h"
#include "lib/syntax/licenses.h"

#define SCHEDULER "SchedulerParameters"
#define QUEUE_DEPTH "default_queue_depth="

enum {
    NEARLY_FULL_PERCENT = 80,
    PERCENT = 100,
    SLURMS_QUEUE_DEPTH = 100,
    ADVISED_QUEUE_DEPTH = 10000, /* the default of MaxJobCount, so the whole queue */
    /* The first release whose select plugins test a job's licences as it starts. */
    TESTS_LICENSES_AT_START = 2302
};

static const char *pool_advice(const struct jc_doctor_ctx *doctor)
{
    return jc_format(doctor->arena,
                     "In %s, put the Licenses line from: jobcheck-admin slurm-conf --rules %s\n"
                     "Then run: " JC_RECONFIGURE,
                     jc_doctor_place(doctor, "Licenses"),
                     jc_shell_word(doctor->arena, doctor->rules));
}

/* From each name of the pool to its struct jc_license. Repeats add up, as in Slurm. */
static struct jc_map declared_pool(struct jc_arena *arena, const struct jc_site_conf *conf)
{
    struct jc_strings entries = jc_conf_licenses(arena, conf).pool;
    struct jc_map pool = {0};
    JC_EACH (entry, entries.items, entries.count) {
        struct jc_license_list list = {0};
        if (jc_licenses_parse(arena, *entry, &list) || !list.count)
            continue;
        const struct jc_license *earlier = jc_map_put(arena, &pool, list.items->name, list.items);
        list.items->count += earlier ? earlier->count : 0;
    }
    return pool;
}

static struct jc_doctor_result inspect_pool(struct jc_doctor_ctx *doctor,
                                            const struct jc_site_conf *conf)
{
    struct jc_arena *arena = doctor->arena;
    const struct jc_running_cap *cap = doctor->policy->running_cap;
    const char *overflow = jc_pool_overflow(arena, conf, cap->users, jc_doctor_release(doctor));
    if (overflow)
        return (struct jc_doctor_result){JC_GRADE_FAIL, overflow,
                                         jc_format(arena, "In %s, give %s fewer users.\n%s",
                                                   doctor->rules, cap->id, pool_advice(doctor))};
    struct jc_map pool = declared_pool(arena, conf);
    struct jc_strings missing = {0};
    struct jc_strings unlike = {0};
    int64_t count = JC_UNSET;
    for (int64_t slot = 1; slot <= cap->users; slot++) {
        const char *name = jc_format(arena, JC_POOL_PREFIX "%" PRId64, slot);
        const struct jc_license *license = jc_map_get(&pool, name);
        if (!license) {
            jc_strings_add(arena, &missing, name);
        } else if (license->count != cap->limit && (!unlike.count || license->count == count)) {
            jc_strings_add(arena, &unlike, name);
            count = license->count;
        }
    }
    struct jc_doctor_result result = {JC_GRADE_FAIL, .advice = pool_advice(doctor)};
    if (unlike.count)
        result.text =
            jc_format(arena, "Licenses gives %s a count of %" PRId64 ", and %s is %" PRId64,
                      jc_hostlist_compress(arena, unlike), count, cap->id, cap->limit);
    else if (missing.count)
        result.text = jc_format(arena, "Licenses lacks %s, which %s needs",
                                jc_hostlist_compress(arena, missing), cap->id);
    return result;
}

static void check_room(struct jc_doctor_ctx *doctor, int64_t lent)
{
    const struct jc_running_cap *cap = doctor->policy->running_cap;
    const char *advice =
        jc_format(doctor->arena, "In %s, give %s: users: %" PRId64 "\n%s", doctor->rules, cap->id,
                  2 * jc_max(lent, cap->users), pool_advice(doctor));
    if (lent >= cap->users)
        jc_doctor_say(doctor, JC_GRADE_FAIL, advice,
                      "the pool for %s is used up, so the next is %s",
                      jc_counted(doctor->arena, cap->users, "user"),
                      doctor->policy->accept_on_error ? "not limited" : "refused");
    else if (lent * PERCENT >= cap->users * NEARLY_FULL_PERCENT)
        jc_doctor_say(doctor, JC_GRADE_WARN, advice,
                      "%" PRId64 " of the pool's %" PRId64 " licences are lent", lent, cap->users);
}

/* When a name goes, Slurm takes it from the jobs that have it, and from
 * 25.05 holds those that wait. */
static void check_names_in_use(struct jc_doctor_ctx *doctor, struct jc_strings held, int64_t users)
{
    const char *names = jc_pool_above(doctor->arena, held, users);
    if (names)
        jc_doctor_say(doctor, JC_GRADE_WARN,
                      "Keep those names in Licenses until doctor no longer says this.\n"
                      "Without them, their jobs lose the limit, and from Slurm 25.05 are held.",
                      "jobs still hold %s, which the rules no longer lend", names);
}

static bool declares_pool(const struct jc_doctor_ctx *doctor)
{
    return jc_conf_licenses(doctor->arena, doctor->running).pool.count > 0;
}

void jc_check_limit(struct jc_doctor_ctx *doctor)
{
    const struct jc_running_cap *cap = doctor->policy->running_cap;
    struct jc_pool_use use = {0};
    if (doctor->running && declares_pool(doctor))
        use = jc_controller_pool_use(doctor->arena, doctor->seconds);
    doctor->blocked_jobs = use.blocked;
    check_names_in_use(doctor, use.names, cap ? cap->users : 0);
    if (!cap)
        jc_doctor_say(doctor, JC_GRADE_OK, NULL, "the rules do not limit running jobs");
    else if (cap->qos)
        jc_check_qos(doctor);
    else if (jc_doctor_inspect(doctor, inspect_pool))
        check_room(doctor, use.users);
    if (cap && !doctor->results)
        jc_doctor_say(doctor, JC_GRADE_OK, NULL, "the licence pool allows %s each to %s",
                      jc_counted(doctor->arena, cap->limit, "running job"),
                      jc_counted(doctor->arena, cap->users, "user"));
}

/* Reports `text` if the list in `key` has `word`, which Slurm finds anywhere and in any case. */
static struct jc_doctor_result without_word(const struct jc_doctor_ctx *doctor,
                                            const struct jc_site_conf *conf, const char *key,
                                            const char *word, struct jc_doctor_result result)
{
    struct jc_arena *arena = doctor->arena;
    struct jc_strings items = jc_split(arena, jc_site_conf_get(arena, conf, key), ",");
    struct jc_strings kept = {0};
    JC_EACH (item, items.items, items.count) {
        if (!strcasestr(*item, word))
            jc_strings_add(arena, &kept, *item);
    }
    if (kept.count == items.count)
        return (struct jc_doctor_result){0};
    result.text = jc_format(arena, "%s has %s, so %s", key, word, result.text);
    result.advice = jc_doctor_advise(doctor, key, jc_join(arena, kept, ","));
    return result;
}

static bool backfills(const struct jc_doctor_ctx *doctor, const struct jc_site_conf *conf)
{
    return !jc_equal(jc_site_conf_get(doctor->arena, conf, "SchedulerType"), "sched/builtin");
}

/* What follows `word` in SchedulerParameters, or NULL. */
static const char *scheduler_parameter(const struct jc_doctor_ctx *doctor,
                                       const struct jc_site_conf *conf, const char *word)
{
    const char *all = jc_site_conf_get(doctor->arena, conf, SCHEDULER);
    const char *found = all ? strcasestr(all, word) : NULL;
    return found ? found + strlen(word) : NULL;
}

/* _attempt_backfill() tests a heterogeneous job's licences when it plans the job, but starts it
 * only at the end of the cycle, when other jobs may have taken them. */
static bool overruns_with_hetjobs(const struct jc_doctor_ctx *doctor,
                                  const struct jc_site_conf *conf)
{
    return jc_doctor_release(doctor) < TESTS_LICENSES_AT_START && backfills(doctor, conf) &&
           !scheduler_parameter(doctor, conf, "bf_hetjob_immediate");
}

/* _schedule() counts the jobs that wait for a licence towards its depth (22.05 to 26.05). */
static bool is_too_shallow(const struct jc_doctor_ctx *doctor, const struct jc_site_conf *conf)
{
    const char *given = scheduler_parameter(doctor, conf, QUEUE_DEPTH);
    int64_t depth = SLURMS_QUEUE_DEPTH;
    if (given)
        jc_scan_number(&given, &depth);
    bool limits_waiting = doctor->policy->needs & (JC_NEEDS_JOB_COUNT | JC_NEEDS_JOB_GROUPS);
    return doctor->blocked_jobs > depth || (!limits_waiting && !given);
}

/* Every finding in SchedulerParameters gives this one line, so that none undoes another. */
static const char *scheduler_advice(const struct jc_doctor_ctx *doctor,
                                    const struct jc_site_conf *conf)
{
    struct jc_arena *arena = doctor->arena;
    bool deepens = is_too_shallow(doctor, conf);
    struct jc_strings items = jc_split(arena, jc_site_conf_get(arena, conf, SCHEDULER), ",");
    struct jc_strings kept = {0};
    JC_EACH (item, items.items, items.count) {
        if (!strcasestr(*item, "bf_licenses") && !(deepens && strcasestr(*item, QUEUE_DEPTH)))
            jc_strings_add(arena, &kept, *item);
    }
    if (overruns_with_hetjobs(doctor, conf))
        jc_strings_add(arena, &kept, "bf_hetjob_immediate");
    if (deepens)
        jc_strings_add(arena, &kept,
                       jc_format(arena, QUEUE_DEPTH "%" PRId64,
                                 jc_max(ADVISED_QUEUE_DEPTH, 2 * doctor->blocked_jobs)));
    return jc_doctor_advise(doctor, SCHEDULER, jc_join(arena, kept, ","));
}

/* The same from 22.05 to 26.05, and ignored under sched/builtin. */
static struct jc_doctor_result inspect_backfill(struct jc_doctor_ctx *doctor,
                                                const struct jc_site_conf *conf)
{
    if (!backfills(doctor, conf) || !scheduler_parameter(doctor, conf, "bf_licenses"))
        return (struct jc_doctor_result){0};
    return (struct jc_doctor_result){JC_GRADE_FAIL,
                                     SCHEDULER
                                     " has bf_licenses, so the main scheduler stops at the "
                                     "first job of a user who is at the limit",
                                     scheduler_advice(doctor, conf)};
}

static struct jc_doctor_result inspect_hetjobs(struct jc_doctor_ctx *doctor,
                                               const struct jc_site_conf *conf)
{
    if (!overruns_with_hetjobs(doctor, conf))
        return (struct jc_doctor_result){0};
    return (struct jc_doctor_result){JC_GRADE_WARN,
                                     SCHEDULER " lacks bf_hetjob_immediate, so on Slurm 22.05 "
                                               "heterogeneous jobs can take a user past the limit",
                                     scheduler_advice(doctor, conf)};
}

static struct jc_doctor_result inspect_depth(struct jc_doctor_ctx *doctor,
                                             const struct jc_site_conf *conf)
{
    if (!is_too_shallow(doctor, conf))
        return (struct jc_doctor_result){0};
    return (struct jc_doctor_result){
        JC_GRADE_WARN,
        "more jobs can wait for the limit than default_queue_depth, and "
        "other users' jobs behind them start late",
        scheduler_advice(doctor, conf)};
}

static struct jc_doctor_result inspect_preemption(struct jc_doctor_ctx *doctor,
                                                  const struct jc_site_conf *conf)
{
    return without_word(doctor, conf, "PreemptParameters", "reclaim_licenses",
                        (struct jc_doctor_result){JC_GRADE_WARN,
                                                  "a job over the limit may preempt its "
                                                  "owner's running ones"});
}

static struct jc_doctor_result inspect_purging(struct jc_doctor_ctx *doctor,
                                               const struct jc_site_conf *conf)
{
    if (!jc_equal(jc_site_conf_get(doctor->arena, conf, "MinJobAge"), "0"))
        return (struct jc_doctor_result){0};
    return (struct jc_doctor_result){
        JC_GRADE_WARN, "MinJobAge=0 keeps every job record, so no licence returns to the pool",
        jc_doctor_advise(doctor, "MinJobAge", "300")};
}

static struct jc_doctor_result inspect_accounts(struct jc_doctor_ctx *doctor,
                                                const struct jc_site_conf *conf)
{
    struct jc_enforcement enforced = jc_conf_enforcement(doctor->arena, conf);
    if (!enforced.has_slurmdbd || enforced.associations)
        return (struct jc_doctor_result){0};
    jc_strings_add(doctor->arena, &enforced.words, "associations");
    return (struct jc_doctor_result){
        JC_GRADE_WARN,
        "associations are not enforced, so a job can pass a rule by naming another's account",
        jc_doctor_advise(doctor, JC_ENFORCE, jc_join(doctor->arena, enforced.words, ","))};
}

static bool uses_pool(const struct jc_policy *policy)
{
    return policy->running_cap && policy->running_cap->users;
}

static bool any_reads_account(const struct jc_rule *rules, size_t count)
{
    JC_EACH (rule, rules, count) {
        if (!rule->builtin && (rule->reads.fields & JC_FIELD_BIT(JC_FIELD_ACCOUNT)))
            return true;
    }
    return false;
}

static bool reads_account(const struct jc_policy *policy)
{
    return any_reads_account(policy->checks, policy->check_count) ||
           any_reads_account(policy->rewrites, policy->rewrite_count);
}

static const struct hazard {
    bool (*applies)(const struct jc_policy *policy);
    struct jc_doctor_result (*inspect)(struct jc_doctor_ctx *doctor,
                                       const struct jc_site_conf *conf);
} hazards[] = {
    {uses_pool, inspect_backfill}, {uses_pool, inspect_hetjobs},
    {uses_pool, inspect_depth},    {uses_pool, inspect_preemption},
    {uses_pool, inspect_purging},  {reads_account, inspect_accounts},
};

void jc_check_settings(struct jc_doctor_ctx *doctor)
{
    JC_EACH (hazard, hazards, JC_COUNT(hazards)) {
        if (hazard->applies(doctor->policy))
            jc_doctor_inspect(doctor, hazard->inspect);
    }
    if (!doctor->results)
        jc_doctor_say(doctor, JC_GRADE_OK, NULL, "none works against the rules");
}

/* doctor's checks of the licence pool, and of the settings that work against the rules. */
#include <inttypes.h>
#include <string.h>

#include "cli/admin/conf_lists.h"
#include "cli/admin/exam.h"
#include "cli/admin/running.h"
#include "lib/syntax/hostlist.h"
#include "lib/syntax/licenses.h"

enum {
    NEARLY_FULL_PERCENT = 80,
    PERCENT = 100
};

static const char *pool_advice(const struct jc_exam *exam)
{
    return jc_format(exam->arena,
                     "In %s, put the Licenses line from: jobcheck-admin slurm-conf --rules %s\n"
                     "Then run: " JC_RECONFIGURE,
                     jc_exam_place(exam, "Licenses"), jc_shell_word(exam->arena, exam->rules));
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

static struct jc_result inspect_pool(struct jc_exam *exam, const struct jc_site_conf *conf)
{
    struct jc_arena *arena = exam->arena;
    const struct jc_running_cap *cap = exam->policy->running_cap;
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
    struct jc_result result = {JC_GRADE_FAIL, .advice = pool_advice(exam)};
    if (unlike.count)
        result.text =
            jc_format(arena, "Licenses gives %s a count of %" PRId64 ", and %s is %" PRId64,
                      jc_hostlist_compress(arena, unlike), count, cap->id, cap->limit);
    else if (missing.count)
        result.text = jc_format(arena, "Licenses lacks %s, which %s needs",
                                jc_hostlist_compress(arena, missing), cap->id);
    return result;
}

static void check_room(struct jc_exam *exam)
{
    const struct jc_running_cap *cap = exam->policy->running_cap;
    int64_t lent = jc_running_borrowers(exam->arena, exam->seconds);
    const char *advice =
        jc_format(exam->arena, "In %s, give %s: users: %" PRId64 "\n%s", exam->rules, cap->id,
                  2 * jc_max(lent, cap->users), pool_advice(exam));
    if (lent >= cap->users)
        jc_exam_say(exam, JC_GRADE_FAIL, advice, "the pool for %s is used up, so the next is %s",
                    jc_counted(exam->arena, cap->users, "user"),
                    exam->policy->accept_on_error ? "not limited" : "refused");
    else if (lent * PERCENT >= cap->users * NEARLY_FULL_PERCENT)
        jc_exam_say(exam, JC_GRADE_WARN, advice,
                    "%" PRId64 " of the pool's %" PRId64 " licences are lent", lent, cap->users);
}

void jc_check_limit(struct jc_exam *exam)
{
    const struct jc_running_cap *cap = exam->policy->running_cap;
    if (!cap)
        jc_exam_say(exam, JC_GRADE_OK, NULL, "the rules do not limit running jobs");
    else if (cap->qos)
        jc_check_qos(exam);
    else if (jc_exam_inspect(exam, inspect_pool) && exam->running)
        check_room(exam);
    if (cap && !exam->results)
        jc_exam_say(exam, JC_GRADE_OK, NULL, "the licence pool allows %s each to %s",
                    jc_counted(exam->arena, cap->limit, "running job"),
                    jc_counted(exam->arena, cap->users, "user"));
}

/* Reports `text` if the list in `key` has `word`, which Slurm finds anywhere and in any case. */
static struct jc_result without_word(const struct jc_exam *exam, const struct jc_site_conf *conf,
                                     const char *key, const char *word, struct jc_result result)
{
    struct jc_arena *arena = exam->arena;
    struct jc_strings items = jc_split(arena, jc_site_conf_get(arena, conf, key), ",");
    struct jc_strings kept = {0};
    JC_EACH (item, items.items, items.count) {
        if (!strcasestr(*item, word))
            jc_strings_add(arena, &kept, *item);
    }
    if (kept.count == items.count)
        return (struct jc_result){0};
    result.text = jc_format(arena, "%s has %s, so %s", key, word, result.text);
    result.advice = jc_exam_advise(exam, key, jc_join(arena, kept, ","));
    return result;
}

/* The same from 22.05 to 26.05, and ignored under sched/builtin. */
static struct jc_result inspect_backfill(struct jc_exam *exam, const struct jc_site_conf *conf)
{
    if (jc_equal(jc_site_conf_get(exam->arena, conf, "SchedulerType"), "sched/builtin"))
        return (struct jc_result){0};
    return without_word(exam, conf, "SchedulerParameters", "bf_licenses",
                        (struct jc_result){JC_GRADE_FAIL, "the main scheduler stops at the first "
                                                          "job of a user who is at the limit"});
}

static struct jc_result inspect_preemption(struct jc_exam *exam, const struct jc_site_conf *conf)
{
    return without_word(exam, conf, "PreemptParameters", "reclaim_licenses",
                        (struct jc_result){JC_GRADE_WARN, "a job over the limit may preempt its "
                                                          "owner's running ones"});
}

static struct jc_result inspect_purging(struct jc_exam *exam, const struct jc_site_conf *conf)
{
    if (!jc_equal(jc_site_conf_get(exam->arena, conf, "MinJobAge"), "0"))
        return (struct jc_result){0};
    return (struct jc_result){
        JC_GRADE_WARN, "MinJobAge=0 keeps every job record, so no licence returns to the pool",
        jc_exam_advise(exam, "MinJobAge", "300")};
}

static struct jc_result inspect_accounts(struct jc_exam *exam, const struct jc_site_conf *conf)
{
    struct jc_enforcement enforced = jc_conf_enforcement(exam->arena, conf);
    if (!enforced.has_slurmdbd || enforced.associations)
        return (struct jc_result){0};
    jc_strings_add(exam->arena, &enforced.words, "associations");
    return (struct jc_result){
        JC_GRADE_WARN,
        "associations are not enforced, so a job can pass a rule by naming another's account",
        jc_exam_advise(exam, JC_ENFORCE, jc_join(exam->arena, enforced.words, ","))};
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
    struct jc_result (*inspect)(struct jc_exam *exam, const struct jc_site_conf *conf);
} hazards[] = {
    {uses_pool, inspect_backfill},
    {uses_pool, inspect_preemption},
    {uses_pool, inspect_purging},
    {reads_account, inspect_accounts},
};

void jc_check_settings(struct jc_exam *exam)
{
    JC_EACH (hazard, hazards, JC_COUNT(hazards)) {
        if (hazard->applies(exam->policy))
            jc_exam_inspect(exam, hazard->inspect);
    }
    if (!exam->results)
        jc_exam_say(exam, JC_GRADE_OK, NULL, "none works against the rules");
}

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* doctor's check of the QOS that max-running names in place of the licence pool. */
#include <inttypes.h>

#include "cli/admin/conf_lists.h"
#include "cli/admin/controller/controller.h"
#include "cli/admin/doctor/doctor_ctx.h"
#include "lib/cluster/associations.h"
#include "lib/judge/records.h"

enum {
    MOST_NAMED = 5
};

struct survey {
    struct jc_doctor_ctx *doctor;
    struct jc_facts facts;
    const struct jc_qos *cap;
    bool any_qos; /* a user may name a QOS that is not theirs */
};

/* Where jobs run outside the limit. */
struct gap {
    struct jc_strings partitions;
    struct jc_strings qos;
    struct jc_strings users;
    struct jc_map seen_users;
};

static struct jc_doctor_result inspect_storage(struct jc_doctor_ctx *doctor,
                                               const struct jc_site_conf *conf)
{
    struct jc_arena *arena = doctor->arena;
    struct jc_enforcement enforced = jc_conf_enforcement(arena, conf);
    if (!enforced.has_slurmdbd)
        return (struct jc_doctor_result){
            JC_GRADE_FAIL, "there is no slurmdbd, so there is no QOS to limit running jobs",
            jc_format(arena, "In %s, take 'qos' out of %s, which then uses a licence pool.",
                      doctor->rules, doctor->policy->running_cap->id)};
    if (enforced.limits)
        return (struct jc_doctor_result){0};
    if (!enforced.associations)
        jc_strings_add(arena, &enforced.words, "qos");
    jc_strings_add(arena, &enforced.words, "limits");
    return (struct jc_doctor_result){
        JC_GRADE_FAIL, JC_ENFORCE " lacks limits, so no QOS limits running jobs",
        jc_doctor_advise(doctor, JC_ENFORCE, jc_join(arena, enforced.words, ","))};
}

static int64_t max_jobs(const struct jc_qos *qos)
{
    const struct jc_limit *limit = qos ? jc_find_limit(qos->limits, JC_MAX_JOBS, NULL) : NULL;
    return limit ? limit->value : JC_UNLIMITED;
}

/* Slurm takes each limit from the first of the job's two QOS that sets it. */
static bool is_limited(const struct survey *survey, const struct jc_partition *partition,
                       const struct jc_qos *own)
{
    const struct jc_qos *shared = jc_find_qos(&survey->facts, partition->qos);
    const struct jc_qos *first = own->flags & JC_OVER_PARTITION_QOS ? own : shared;
    const struct jc_qos *second = own->flags & JC_OVER_PARTITION_QOS ? shared : own;
    return (max_jobs(first) != JC_UNLIMITED ? first : second) == survey->cap;
}

static bool admits(const struct jc_partition *partition, const struct jc_qos *qos)
{
    if (partition->allow_qos.count)
        return jc_strings_contain(partition->allow_qos, qos->name);
    return !jc_strings_contain(partition->deny_qos, qos->name);
}

static void try_qos(const struct survey *survey, const char *user, const struct jc_qos *qos,
                    struct gap *gap)
{
    struct jc_arena *arena = survey->doctor->arena;
    const struct jc_cluster *cluster = survey->facts.cluster;
    JC_EACH (partition, cluster->partitions, qos ? cluster->partition_count : 0) {
        if (partition->root_only || !admits(partition, qos) || is_limited(survey, partition, qos))
            continue;
        jc_strings_add_once(arena, &gap->partitions, partition->name);
        jc_strings_add_once(arena, &gap->qos, qos->name);
        if (!jc_map_put(arena, &gap->seen_users, user, user))
            jc_strings_add(arena, &gap->users, user);
    }
}

static const char *some_of(struct jc_arena *arena, struct jc_strings names)
{
    if (names.count <= MOST_NAMED)
        return jc_join_words(arena, names, "and");
    return jc_format(arena, "%s and %zu more",
                     jc_join(arena, (struct jc_strings){names.items, MOST_NAMED}, ", "),
                     names.count - MOST_NAMED);
}

static void report_gap(const struct survey *survey, enum jc_grade grade, const char *verb,
                       const struct gap *gap)
{
    struct jc_doctor_ctx *doctor = survey->doctor;
    struct jc_arena *arena = doctor->arena;
    const char *name = survey->cap->name;
    const char *advice = jc_format(
        arena,
        "Add QOS=%s to each such partition in slurm.conf. Or give users no other QOS:\n"
        "Run: sacctmgr -i modify user where name=%s set QOS=%s DefaultQOS=%s%s",
        name, jc_shell_word(arena, jc_join(arena, gap->users, ",")), name, name,
        survey->any_qos ? "\nAnd add qos to " JC_ENFORCE ", without which anyone can name any."
                        : "");
    jc_doctor_say(doctor, grade, advice, "%s %s the QOS %s, and so escape the limit of %s in %s",
                  some_of(arena, gap->users), verb, some_of(arena, gap->qos), name,
                  some_of(arena, gap->partitions));
}

static bool rule_has_exceptions(const struct jc_policy *policy)
{
    JC_EACH (rule, policy->checks, policy->check_count) {
        if (jc_equal(rule->id, policy->running_cap->id))
            return jc_is_conditional(rule);
    }
    return false;
}

/* A QOS that a user has to ask for may be a way out that the site intends. */
static void check_coverage(const struct survey *survey)
{
    struct gap usual = {0};
    struct gap chosen = {0};
    const struct jc_cluster_records *records = &survey->facts.cluster->records;
    struct jc_associations all =
        jc_associations_read(survey->doctor->arena, survey->facts.cluster, NULL);
    JC_EACH (association, all.items, all.count) {
        const char *user = (*association)->user;
        struct jc_strings allowed = jc_association_qos(*association);
        if (!user || jc_equal(user, "root"))
            continue;
        try_qos(survey, user, jc_find_qos(&survey->facts, jc_default_qos(*association)), &usual);
        JC_EACH (name, allowed.items, allowed.count)
            try_qos(survey, user, jc_find_qos(&survey->facts, *name), &chosen);
        JC_EACH (qos, records->qos, survey->any_qos ? records->qos_count : 0)
            try_qos(survey, user, qos, &chosen);
    }
    if (usual.users.count)
        report_gap(survey,
                   rule_has_exceptions(survey->doctor->policy) ? JC_GRADE_WARN : JC_GRADE_FAIL,
                   "would get", &usual);
    else if (chosen.users.count)
        report_gap(survey, JC_GRADE_WARN, "can ask for", &chosen);
}

static void check_size(struct survey *survey)
{
    struct jc_doctor_ctx *doctor = survey->doctor;
    const struct jc_running_cap *cap = doctor->policy->running_cap;
    const char *advice =
        jc_format(doctor->arena, "Run: sacctmgr -i %s qos %s %sMaxJobsPerUser=%" PRId64,
                  survey->cap ? "modify" : "add", jc_shell_word(doctor->arena, cap->qos),
                  survey->cap ? "set " : "", cap->limit);
    if (!survey->cap)
        jc_doctor_say(doctor, JC_GRADE_FAIL, advice, "there is no QOS %s", cap->qos);
    else if (max_jobs(survey->cap) != cap->limit)
        jc_doctor_say(doctor, JC_GRADE_FAIL, advice,
                      "the QOS %s allows a user %s, and %s is %" PRId64, cap->qos,
                      max_jobs(survey->cap) == JC_UNLIMITED
                          ? "any number of running jobs"
                          : jc_counted(doctor->arena, max_jobs(survey->cap), "running job"),
                      cap->id, cap->limit);
}

void jc_check_qos(struct jc_doctor_ctx *doctor)
{
    struct jc_arena *arena = doctor->arena;
    const struct jc_running_cap *cap = doctor->policy->running_cap;
    if (!jc_doctor_inspect(doctor, inspect_storage))
        return;
    if (!doctor->running) {
        jc_doctor_say(doctor, JC_GRADE_SKIP, NULL, "needs the controller");
        return;
    }
    struct survey survey = {doctor, {jc_controller_cluster(arena, doctor->seconds, true)}};
    survey.cap = jc_find_qos(&survey.facts, cap->qos);
    survey.any_qos = !jc_conf_enforcement(arena, doctor->running).qos;
    check_size(&survey);
    if (doctor->results)
        return;
    check_coverage(&survey);
    if (!doctor->results)
        jc_doctor_say(doctor, JC_GRADE_OK, NULL, "the QOS %s allows each user %s", cap->qos,
                      jc_counted(arena, cap->limit, "running job"));
}

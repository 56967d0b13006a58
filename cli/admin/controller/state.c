/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/admin/controller/controller.h"

#include <errno.h>
#include <inttypes.h>
#include <slurm/slurm.h>
#include <slurm/slurm_errno.h>
#include <slurm/slurmdb.h>
#include <stdlib.h>
#include <string.h>

#include "cli/admin/controller/ask.h"
#include "lib/judge/policy.h"

const unsigned jc_built_for_slurm = SLURM_VERSION_NUMBER;

/* The bits of accounting_storage_enforce from the lowest, which the public headers do not name. */
static const char *const enforced[] = {"associations", "limits", "wckeys", "qos"};

/* An answer is words that each end in a NUL, and then an empty one. */
static void put(struct jc_buffer *words, const char *word)
{
    jc_buffer_add(words, word ? word : "");
    jc_buffer_add_bytes(words, "", 1);
}

static void put_number(struct jc_buffer *words, int64_t number)
{
    put(words, jc_format(words->arena, "%" PRId64, number));
}

static void put_setting(struct jc_buffer *words, const char *key, const char *value)
{
    if (!value)
        return;
    put(words, key);
    put(words, value);
}

static void require(struct jc_buffer *words, int result)
{
    if (result != SLURM_SUCCESS)
        jc_fail(words->arena, JC_NOWHERE, "%s", slurm_strerror(errno));
}

static void tell_settings(struct jc_buffer *words, int unused)
{
    (void)unused;
    slurm_conf_t *conf = NULL;
    require(words, slurm_load_ctl_conf(0, &conf));
    struct jc_strings enforces = {0};
    for (size_t bit = 0; bit < JC_COUNT(enforced); bit++) {
        if (conf->accounting_storage_enforce & (1U << bit))
            jc_strings_add(words->arena, &enforces, enforced[bit]);
    }
    const char *const settings[][2] = {
        {"SLURM_VERSION", conf->version},
        {"SLURM_CONF", conf->slurm_conf},
        {"AccountingStorageEnforce", jc_join(words->arena, enforces, ",")},
        {"AccountingStorageType", conf->accounting_storage_type},
        {"JobSubmitPlugins", conf->job_submit_plugins},
        {"MinJobAge", jc_format(words->arena, "%" PRIu32, conf->min_job_age)},
        {"PluginDir", conf->plugindir},
        {"SchedulerParameters", conf->sched_params},
        {"SchedulerType", conf->schedtype},
        {"SlurmUser", conf->slurm_user_name},
    };
    JC_EACH (setting, settings, JC_COUNT(settings))
        put_setting(words, (*setting)[0], (*setting)[1]);
    JC_EACH (host, conf->control_machine, conf->control_cnt)
        put_setting(words, "SlurmctldHost", *host);

    license_info_msg_t *licenses = NULL;
    struct jc_buffer list = {.arena = words->arena};
    require(words, slurm_load_licenses(0, &licenses, SHOW_ALL));
    JC_EACH (license, licenses->lic_array, licenses->num_lic)
        jc_buffer_format(&list, "%s:%" PRIu32 ",", license->name, license->total);
    put_setting(words, "Licenses", jc_buffer_text(&list));
}

static void tell_ping(struct jc_buffer *words, int index)
{
    require(words, slurm_ping(index));
}

static void tell_pool_use(struct jc_buffer *words, int unused)
{
    (void)unused;
    struct jc_arena *arena = words->arena;
    job_info_msg_t *jobs = NULL;
    struct jc_map users = {0};
    struct jc_map names = {0};
    int64_t blocked = 0;
    require(words, slurm_load_jobs(0, &jobs, SHOW_ALL | SHOW_LOCAL));
    JC_EACH (job, jobs->job_array, jobs->record_count) {
        const char *name = job->licenses ? strstr(job->licenses, JC_POOL_PREFIX) : NULL;
        if (!name)
            continue;
        name = jc_copy_bytes(arena, name, strcspn(name, ":=,;"));
        if (!jc_map_put(arena, &names, name, job))
            put(words, name);
        jc_map_put(arena, &users, jc_format(arena, "%" PRIu32, job->user_id), job);
        blocked += job->job_state == JOB_PENDING && job->state_reason == WAIT_LICENSES;
    }
    put(words, "");
    put_number(words, (int64_t)users.count);
    put_number(words, blocked);
}

/* Calls `put_item` for each item of one of Slurm's lists, which may be NULL, and ends with "". */
static void put_list(struct jc_buffer *words, void *list,
                     void (*put_item)(struct jc_buffer *, const void *))
{
    void *iterator = list ? slurm_list_iterator_create(list) : NULL;
    for (const void *item = NULL; iterator && (item = slurm_list_next(iterator));)
        put_item(words, item);
    put(words, "");
}

static void put_qos(struct jc_buffer *words, const void *item)
{
    const slurmdb_qos_rec_t *qos = item;
    put_number(words, qos->id);
    put(words, qos->name);
    put_number(words, qos->max_jobs_pu >= NO_VAL ? JC_UNLIMITED : qos->max_jobs_pu);
    put_number(words, (qos->flags & QOS_FLAG_OVER_PART_QOS) != 0);
}

static void put_id(struct jc_buffer *words, const void *id)
{
    if (*(const char *)id)
        put(words, id);
}

static void put_grant(struct jc_buffer *words, const void *item)
{
    const slurmdb_assoc_rec_t *association = item;
    if (!association->user || !*association->user)
        return;
    put(words, association->user);
    put_number(words, association->def_qos_id);
    put_list(words, association->qos_list, put_id);
}

static void tell_accounting(struct jc_buffer *words, int unused)
{
    (void)unused;
    assoc_mgr_info_request_msg_t request = {.flags = ASSOC_MGR_INFO_FLAG_ASSOC |
                                                     ASSOC_MGR_INFO_FLAG_QOS};
    assoc_mgr_info_msg_t *answer = NULL;
    require(words, slurm_load_assoc_mgr_info(&request, &answer));
    put_list(words, answer->qos_list, put_qos);
    put_list(words, answer->assoc_list, put_grant);
}

static const char *ask(struct jc_arena *arena, unsigned seconds, struct jc_question question)
{
    return jc_ask_controller(arena, seconds, question).bytes;
}

static const char *take(const char **words)
{
    const char *word = *words;
    *words += strlen(word) + 1;
    return word;
}

static int64_t take_number(const char **words)
{
    return strtoll(take(words), NULL, 0);
}

const struct jc_site_conf *jc_controller_settings(struct jc_arena *arena, unsigned seconds)
{
    struct jc_site_conf *conf = JC_NEW(arena, struct jc_site_conf);
    for (const char *words = ask(arena, seconds, (struct jc_question){tell_settings}); *words;) {
        const char *key = take(&words);
        jc_site_conf_add(arena, conf, key, take(&words), JC_NOWHERE);
    }
    return conf;
}

void jc_controller_ping(struct jc_arena *arena, unsigned seconds, int index)
{
    ask(arena, seconds, (struct jc_question){tell_ping, index});
}

struct jc_pool_use jc_controller_pool_use(struct jc_arena *arena, unsigned seconds)
{
    const char *words = ask(arena, seconds, (struct jc_question){tell_pool_use});
    struct jc_pool_use use = {0};
    for (const char *name = take(&words); *name; name = take(&words))
        jc_strings_add(arena, &use.names, name);
    use.users = take_number(&words);
    use.blocked = take_number(&words);
    return use;
}

/* Without a default of its own, an association gets its only QOS, or else `normal`. */
static struct jc_grant take_grant(struct jc_arena *arena, const char **words,
                                  const struct jc_map *qos_by_id, const struct jc_qos *normal)
{
    struct jc_grant grant = {.user = take(words)};
    grant.usual = jc_map_get(qos_by_id, take(words));
    for (const char *id = take(words); *id; id = take(words)) {
        const struct jc_qos *qos = jc_map_get(qos_by_id, id + (*id == '+'));
        if (qos)
            *JC_APPEND(arena, grant.allowed, grant.allowed_count) = qos;
    }
    if (!grant.usual)
        grant.usual = grant.allowed_count == 1 ? grant.allowed[0] : normal;
    return grant;
}

struct jc_accounting jc_controller_accounting(struct jc_arena *arena, unsigned seconds)
{
    const char *words = ask(arena, seconds, (struct jc_question){tell_accounting});
    struct jc_accounting accounting = {0};
    struct jc_strings ids = {0};
    for (const char *id = take(&words); *id; id = take(&words)) {
        struct jc_qos *qos = JC_APPEND(arena, accounting.qos, accounting.qos_count);
        jc_strings_add(arena, &ids, id);
        qos->name = take(&words);
        qos->max_jobs_per_user = take_number(&words);
        qos->over_partition = take_number(&words);
    }
    struct jc_map by_id = {0};
    const struct jc_qos *normal = NULL;
    JC_EACH (qos, accounting.qos, accounting.qos_count) {
        jc_map_put(arena, &by_id, ids.items[qos - accounting.qos], qos);
        normal = jc_equal(qos->name, "normal") ? qos : normal;
    }
    while (*words) {
        struct jc_grant grant = take_grant(arena, &words, &by_id, normal);
        *JC_APPEND(arena, accounting.grants, accounting.grant_count) = grant;
    }
    return accounting;
}

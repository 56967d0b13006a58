/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/admin/controller/controller.h"

#include <errno.h>
#include <inttypes.h>
#include <slurm/slurm.h>
#include <slurm/slurm_errno.h>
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

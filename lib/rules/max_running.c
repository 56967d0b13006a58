/* SPDX-License-Identifier: GPL-2.0-or-later */
/* max-running: a ceiling on one user's running jobs. The rule marks the job as capped. Slurm's
 * scheduler then holds the job back, by a licence that the plugin adds or by a QOS. */
#include "lib/rules/max_running.h"

#include <inttypes.h>
#include <string.h>

#include "lib/rules/builtin.h"
#include "lib/syntax/release.h"

enum {
    DEFAULT_USERS = 512,
    MOST_USERS = 65536,
    /* From 25.05, _foreach_license_set_id() numbers licences from 0 in 16 bits, below NO_VAL16. */
    LICENSE_IDS_SINCE = 2505,
    LICENSE_IDS = 65534
};

int64_t jc_most_licenses(int release)
{
    return release >= LICENSE_IDS_SINCE ? LICENSE_IDS : JC_UNLIMITED;
}

/* Only a cluster file tells the release here. slurm-conf and doctor know it, and check again. */
static int64_t read_users(struct jc_arena *arena, const struct jc_yaml *node,
                          const struct jc_cluster *cluster)
{
    int64_t users = jc_yaml_number(arena, node, 1, MOST_USERS);
    const char *version = cluster ? cluster->settings.slurm_version : NULL;
    int64_t most = jc_most_licenses(version ? jc_release_parse(version) : 0);
    if (users > most)
        jc_fail(arena, node->at,
                "Slurm %s can have %" PRId64 " licences, with the site's own, so lower 'users'",
                version, most);
    return users;
}

static const void *load(struct jc_arena *arena, const struct jc_yaml *node, struct jc_rule *rule,
                        struct jc_policy *policy)
{
    const struct jc_yaml *users = jc_yaml_find(node, "users");
    const struct jc_yaml *qos = jc_yaml_find(node, "qos");
    if (users && qos)
        jc_fail(arena, users->at, "'users' sizes the licence pool, which 'qos' replaces; keep one");

    struct jc_running_cap *cap = JC_NEW(arena, struct jc_running_cap);
    cap->id = rule->id;
    cap->limit = jc_yaml_number(arena, jc_yaml_require(arena, node, "limit"), 1, INT32_MAX);
    if (qos)
        cap->qos = jc_yaml_text(arena, qos);
    else
        cap->users = users ? read_users(arena, users, policy->cluster) : DEFAULT_USERS;

    if (rule->mode == JC_MODE_REJECT && policy->running_cap)
        jc_fail(arena, node->at, "there is one licence pool, so max-running can be used only once");
    if (rule->mode == JC_MODE_REJECT)
        policy->running_cap = cap;
    return cap;
}

static void run(struct jc_eval_ctx *eval, const void *settings)
{
    const struct jc_running_cap *cap = settings;
    const char *licenses = eval->job->licenses;
    if (cap != eval->policy->running_cap)
        return;
    eval->verdict->capped = true;
    /* Slurm's _build_license_list() does not take a choice of licences together with a required
     * one, such as the pool's. */
    if (cap->users && licenses && strchr(licenses, '|') && !eval->stored &&
        !eval->facts->het_part && !eval->policy->accept_on_error)
        jc_eval_report(eval, (struct jc_finding){.message =
                                                     "The limit on running jobs cannot be applied: "
                                                     "--licenses gives a choice with `|`.",
                                                 .hint = "Name one licence.",
                                                 .cause = JC_CAUSE_LICENSES,
                                                 .field = JC_FIELD_LICENSES});
}

static const char *describe(struct jc_arena *arena, const void *settings)
{
    const struct jc_running_cap *cap = settings;
    return jc_format(arena, "A user may have %s; further ones wait their turn.",
                     jc_counted(arena, cap->limit, "running job"));
}

const struct jc_builtin jc_max_running = {
    .name = "max-running",
    .summary = "The number of a user's running jobs is limited.",
    .explanation =
        "No job is refused for this. Further ones stay pending, and start as earlier ones end.\n"
        "squeue gives their reason as (Licenses), because each of your jobs holds one of the few "
        "licences named jobcheck_N that are lent to you. No software licence is lacking, and you "
        "need "
        "do nothing. Where the site uses a QOS for this limit, the reason is "
        "(QOSMaxJobsPerUserLimit). "
        "A job with --licenses of its own may also be waiting for those: see scontrol show "
        "licenses.",
    .level = JC_NOTE,
    /* Whatever an update changes, the plugin must learn whether the cap applies. */
    .reads.fields = ~(jc_fields)0,
    .keys = "limit users qos",
    .load = load,
    /* It depends on what else was running, which no history shows. */
    .replay_needs = {~(jc_fields)0, ~(jc_fields)0},
    .run = run,
    .describe = describe,
};

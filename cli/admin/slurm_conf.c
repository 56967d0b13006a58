/* SPDX-License-Identifier: GPL-2.0-or-later */
/* jobcheck-admin slurm-conf: prints the slurm.conf lines that a rule file needs. */
#include <inttypes.h>
#include <stdio.h>

#include "cli/admin/conf_lists.h"
#include "cli/admin/verb.h"
#include "cli/common/paths.h"
#include "cli/common/report.h"
#include "lib/base/file.h"
#include "lib/policy/load.h"

#define JC_PUBLIC_SLURM_ONLY
#include "adapter/compat.h"

enum {
    OPTION_RULES,
    OPTION_SLURM_CONF
};

/* NULL if there is none to read. */
static const char *find_site_conf(struct jc_arena *arena, const struct jc_verb_arguments *arguments,
                                  const char *rules)
{
    if (jc_argument(arguments, OPTION_SLURM_CONF))
        return jc_argument(arguments, OPTION_SLURM_CONF);
    const char *named = jc_environment("SLURM_CONF");
    const char *path = named ? named : jc_path_beside(arena, rules, "slurm.conf");
    if (!jc_is_absent(path))
        return path;
    if (named) {
        const char *message = "$SLURM_CONF names no file, so the site's own values are not kept";
        jc_print_error(arguments->command, JC_WARNING,
                       &(struct jc_error){.at = {.file = named}, .message = message});
    }
    return NULL;
}

static void print_plugins(struct jc_arena *arena, const struct jc_site_conf *conf,
                          const struct jc_policy *policy)
{
    struct jc_plugin_list plugins = jc_conf_plugins(arena, conf, policy);
    bool stays = plugins.has_ours && !plugins.lua_is_misplaced;
    printf("JobSubmitPlugins=%s\n", stays ? plugins.as_it_is : plugins.advised);
}

static void warn_of_dropped_names(struct jc_arena *arena, const char *command,
                                  const struct jc_site_conf *conf, int64_t users)
{
    const char *names = jc_pool_above(arena, jc_conf_licenses(arena, conf).pool, users);
    if (!names)
        return;
    const char *message = jc_format(arena,
                                    "the new line drops %s, and jobs that hold one would lose the "
                                    "limit or be held; put it in force only once "
                                    "`jobcheck-admin doctor` names no such job",
                                    names);
    struct jc_position at = jc_site_conf_find(arena, conf, "Licenses")->at;
    jc_print_error(command, JC_WARNING, &(struct jc_error){.at = at, .message = message});
}

/* The plugin lends the lowest free number, so the low ones go where Slurm finds them soonest. */
static void print_licenses(struct jc_arena *arena, const struct jc_site_conf *conf,
                           const struct jc_running_cap *cap)
{
    struct jc_conf_licenses licenses = jc_conf_licenses(arena, conf);
    struct jc_strings after = licenses.others;
    int64_t users = cap ? cap->users : 0;
    if (!users && !licenses.pool.count)
        return;
    for (int64_t i = 0; i < users; i++) {
        int64_t slot = JC_LICENSES_SEARCHED_BACKWARDS ? users - i : i + 1;
        jc_strings_add(arena, &after,
                       jc_format(arena, JC_POOL_PREFIX "%" PRId64 ":%" PRId64, slot, cap->limit));
    }
    /* Slurm refuses a key with nothing after it. */
    printf("Licenses=%s\n", after.count ? jc_join(arena, after, ",") : "\"\"");
}

static enum jc_exit run(struct jc_arena *arena, const struct jc_verb_arguments *arguments)
{
    if (arguments->operands.count)
        return jc_usage_error(arguments->command, "unexpected '%s'; name a rule file with --rules",
                              arguments->operands.items[0]);
    const char *rules = jc_find_rules(arena, jc_argument(arguments, OPTION_RULES));
    if (!rules)
        return jc_usage_error(arguments->command, "no rule file was found; name one with --rules");
    const struct jc_policy *policy = jc_policy_load(arena, rules, NULL);

    struct jc_site_conf conf = {0};
    const char *path = find_site_conf(arena, arguments, rules);
    if (path)
        jc_site_conf_read(arena, &conf, path);
    int64_t users = policy->running_cap ? policy->running_cap->users : 0;
    const char *overflow = jc_pool_overflow(arena, &conf, users, JC_SLURM_RELEASE);
    if (overflow)
        jc_fail(arena, (struct jc_position){.file = rules}, "%s", overflow);
    warn_of_dropped_names(arena, arguments->command, &conf, users);
    print_plugins(arena, &conf, policy);
    print_licenses(arena, &conf, policy->running_cap);
    return JC_EXIT_OK;
}

const struct jc_verb jc_slurm_conf_verb = {
    .name = "slurm-conf",
    .synopsis = "[--rules FILE] [--slurm-conf FILE]",
    .summary = "print the slurm.conf lines that a rule file needs",
    .help = "Print the slurm.conf lines that a rule file needs: JobSubmitPlugins, and for\n"
            "max-running a pool of Licenses. They keep the site's own plugins and licences,\n"
            "so put them in place of the lines with the same keys. No file is changed.\n"
            "\n"
            "Options:\n"
            "  --rules FILE       the rule file; by default $JOBCHECK_RULES, else\n"
            "                     jobcheck.yaml beside slurm.conf\n"
            "  --slurm-conf FILE  the slurm.conf whose values to keep; by default\n"
            "                     $SLURM_CONF, else any beside the rule file\n"
            "\n"
            "Example:\n"
            "  jobcheck-admin slurm-conf --rules /etc/slurm/jobcheck.yaml\n",
    .options = {[OPTION_RULES] = "rules=", [OPTION_SLURM_CONF] = "slurm-conf="},
    .run = run,
};

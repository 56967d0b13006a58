/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/admin/conf_lists.h"

#include <inttypes.h>
#include <string.h>

#include "lib/rules/max_running.h"
#include "lib/syntax/hostlist.h"
#include "lib/syntax/release.h"

#define PLUGIN "jobcheck"

static bool is_plugin(const char *name, const char *plugin)
{
    static const char prefix[] = "job_submit/";
    return jc_equal(jc_starts_with(name, prefix) ? name + strlen(prefix) : name, plugin);
}

static bool all_audit(const struct jc_rule *rules, size_t count)
{
    JC_EACH (rule, rules, count)
        if (rule->mode != JC_MODE_AUDIT)
            return false;
    return true;
}

static bool only_audits(const struct jc_policy *policy)
{
    return policy && policy->audits && all_audit(policy->checks, policy->check_count) &&
           all_audit(policy->rewrites, policy->rewrite_count);
}

struct jc_plugin_list jc_conf_plugins(struct jc_arena *arena, const struct jc_site_conf *conf,
                                      const struct jc_policy *policy)
{
    struct jc_strings all =
        jc_split(arena, jc_site_conf_get(arena, conf, "JobSubmitPlugins"), ", \t");
    struct jc_plugin_list list = {.as_it_is = jc_join(arena, all, ",")};
    struct jc_strings ordered = {0};
    const char *lua = NULL;
    JC_EACH (name, all.items, all.count) {
        if (is_plugin(*name, PLUGIN)) {
            list.has_ours = true;
            continue;
        }
        if (is_plugin(*name, "lua")) {
            list.compares = only_audits(policy);
            list.lua_is_misplaced = list.compares != list.has_ours;
            if (list.compares) {
                lua = *name;
                continue;
            }
        }
        jc_strings_add(arena, &ordered, *name);
        if (list.has_ours)
            jc_strings_add(arena, &list.after_ours, *name);
    }
    jc_strings_add(arena, &ordered, PLUGIN);
    if (lua)
        jc_strings_add(arena, &ordered, lua);
    list.advised = jc_join(arena, ordered, ",");
    return list;
}

static bool is_in_pool(const char *entry)
{
    int64_t number = 0;
    if (!jc_starts_with(entry, JC_POOL_PREFIX))
        return false;
    entry += strlen(JC_POOL_PREFIX);
    return jc_scan_number(&entry, &number) && (!*entry || *entry == ':' || *entry == '=');
}

struct jc_conf_licenses jc_conf_licenses(struct jc_arena *arena, const struct jc_site_conf *conf)
{
    struct jc_strings all = jc_split(arena, jc_site_conf_get(arena, conf, "Licenses"), ",; \t");
    struct jc_conf_licenses licenses = {0};
    JC_EACH (entry, all.items, all.count)
        jc_strings_add(arena, is_in_pool(*entry) ? &licenses.pool : &licenses.others, *entry);
    return licenses;
}

const char *jc_pool_above(struct jc_arena *arena, struct jc_strings entries, int64_t users)
{
    struct jc_strings names = {0};
    JC_EACH (entry, entries.items, entries.count) {
        const char *number = *entry + strlen(JC_POOL_PREFIX);
        int64_t slot = 0;
        if (is_in_pool(*entry) && jc_scan_number(&number, &slot) && slot > users)
            jc_strings_add(arena, &names, jc_format(arena, JC_POOL_PREFIX "%" PRId64, slot));
    }
    return names.count ? jc_hostlist_compress(arena, names) : NULL;
}

const char *jc_pool_overflow(struct jc_arena *arena, const struct jc_site_conf *conf, int64_t users,
                             int release)
{
    int64_t others = (int64_t)jc_conf_licenses(arena, conf).others.count;
    int64_t most = jc_most_licenses(release);
    if (!users || users + others <= most)
        return NULL;
    return jc_format(arena,
                     "Slurm %s can have %" PRId64 " licences and the site has %" PRId64
                     " of its own, so 'users' can be %" PRId64 " at most, not %" PRId64,
                     jc_release_name(arena, release), most, others, jc_max(most - others, 0),
                     users);
}

static bool is_among(struct jc_arena *arena, const char *word, const char *words)
{
    return jc_strings_contain(jc_split(arena, words, " "), jc_recase(arena, word, true));
}

struct jc_enforcement jc_conf_enforcement(struct jc_arena *arena, const struct jc_site_conf *conf)
{
    const char *storage = jc_site_conf_get(arena, conf, "AccountingStorageType");
    struct jc_strings words = jc_split(arena, jc_site_conf_get(arena, conf, JC_ENFORCE), ",");
    struct jc_enforcement enforced = {.has_slurmdbd = storage && strstr(storage, "slurmdbd")};
    JC_EACH (word, words.items, words.count) {
        if (is_among(arena, *word, "0 none"))
            continue;
        jc_strings_add(arena, &enforced.words, *word);
        enforced.associations |= !is_among(arena, *word, "nojobs nosteps");
        enforced.limits |= is_among(arena, *word, "2 limits safe all");
        enforced.qos |= is_among(arena, *word, "qos all");
    }
    return enforced;
}

#include "cli/admin/conf_lists.h"

#include <string.h>

#include "lib/judge/policy.h"

#define PLUGIN "jobcheck"

struct jc_plugin_list jc_conf_plugins(struct jc_arena *arena, const struct jc_site_conf *conf)
{
    struct jc_strings all =
        jc_split(arena, jc_site_conf_get(arena, conf, "JobSubmitPlugins"), ", \t");
    struct jc_plugin_list list = {.as_it_is = jc_join(arena, all, ",")};
    struct jc_strings ordered = {0};
    JC_EACH (name, all.items, all.count) {
        if (jc_equal(*name, PLUGIN) || jc_equal(*name, "job_submit/" PLUGIN)) {
            list.has_ours = true;
            continue;
        }
        jc_strings_add(arena, &ordered, *name);
        if (list.has_ours)
            jc_strings_add(arena, &list.after_ours, *name);
    }
    jc_strings_add(arena, &ordered, PLUGIN);
    list.with_ours_last = jc_join(arena, ordered, ",");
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

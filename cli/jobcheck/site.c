/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/jobcheck/site.h"

#include <time.h>
#include <unistd.h>

#include "cli/common/paths.h"
#include "cli/jobcheck/live/ask.h"
#include "cli/jobcheck/live/cache.h"
#include "cli/jobcheck/user.h"
#include "lib/cluster/builder.h"
#include "lib/cluster/file.h"
#include "lib/policy/load.h"

static void print_note(struct jc_arena *arena, const char *text)
{
    fprintf(stderr, JC_COMMAND ": note: %s\n", jc_printable(arena, text));
}

void jc_tell_gaps(struct jc_arena *arena, struct jc_strings gaps)
{
    JC_EACH (gap, gaps.items, gaps.count)
        print_note(arena, jc_format(arena, "not checked: %s", *gap));
}

/* Our own plugin does nothing that its rules, if they were found, do not say. */
static void tell_what_is_unknown(struct jc_arena *arena, struct jc_site *site,
                                 const struct jc_snapshot *snapshot)
{
    JC_EACH (gap, snapshot->gaps.items, snapshot->gaps.count)
        if (!jc_map_put(arena, &site->told, *gap, *gap))
            jc_tell_gaps(arena, (struct jc_strings){gap, 1});
    JC_EACH (plugin, snapshot->submit_plugins.items, snapshot->submit_plugins.count)
        if (!(site->rules && strstr(*plugin, "jobcheck")) &&
            !jc_map_put(arena, &site->told, *plugin, *plugin))
            print_note(arena,
                       jc_format(arena,
                                 "the site's own filter (%s) may still change or refuse a job",
                                 *plugin));
}

/* Slurm knows nothing of what hwloc added to the rule file's cluster. */
static const struct jc_cluster *with_topology(struct jc_arena *arena, const struct jc_cluster *live,
                                              const struct jc_cluster *filed)
{
    struct jc_map topologies = {0};
    JC_EACH (kind, filed->kinds, filed->kind_count)
        JC_EACH (name, kind->names.items,
                 kind->hardware.topology.cores || kind->hardware.topology.numa_nodes
                     ? kind->names.count
                     : 0)
            jc_map_put(arena, &topologies, *name, &kind->hardware.topology);
    return topologies.count ? jc_cluster_with_topology(arena, live, &topologies) : live;
}

static void take_snapshot(struct jc_arena *arena, struct jc_site *site,
                          const struct jc_snapshot *snapshot)
{
    struct jc_policy *policy = jc_policy_with_fit_rules(arena, site->rules);
    site->facts = snapshot->facts;
    if (!snapshot->facts.cluster->partition_count) /* the site hides them */
        site->facts.cluster = policy->cluster;
    else if (site->arguments->cluster || !policy->cluster)
        policy->cluster = snapshot->facts.cluster;
    else
        site->facts.cluster = with_topology(arena, snapshot->facts.cluster, policy->cluster);
    site->policy = policy;
    tell_what_is_unknown(arena, site, snapshot);
}

static void finish(struct jc_site *site)
{
    if (site->arguments->active_jobs == JC_UNSET)
        return;
    site->facts.active_jobs = site->arguments->active_jobs;
    site->facts.job_group_count = 0;
}

static void load_offline(struct jc_arena *arena, struct jc_site *site)
{
    site->policy = site->rules;
    site->facts = jc_no_facts;
    if (site->rules) {
        site->facts.cluster = site->rules->cluster;
        site->facts.user = jc_find_user(arena, site->rules, site->arguments->user);
    }
}

/* A snapshot is judged as the user who took it, unless another is named. */
static void load_cluster_file(struct jc_arena *arena, struct jc_site *site)
{
    struct jc_snapshot snapshot =
        jc_snapshot_read(arena, jc_cluster_load(arena, site->arguments->cluster), time(NULL));
    const char *name = site->arguments->user;
    const char *owner = snapshot.facts.user.name;
    if (name && owner && !jc_equal(name, owner))
        jc_fail(arena, (struct jc_position){site->arguments->cluster},
                "is a snapshot for %s, and knows nothing of %s", jc_excerpt(arena, owner),
                jc_excerpt(arena, name));
    take_snapshot(arena, site, &snapshot);
    if (!owner)
        site->facts.user = jc_find_user(arena, site->policy, name);
}

static const char *ask_for_snapshot(struct jc_arena *arena, const struct jc_arguments *arguments,
                                    bool with_state)
{
    struct jc_user user = jc_whole_user(arena, arguments->user);
    const struct jc_live *live =
        jc_ask_cluster(arena, (struct jc_questions){user.name},
                       user.uid != getuid() && getuid() != 0, arguments->timeout);
    return jc_snapshot_write(arena, live, &user, with_state, time(NULL));
}

/* The groups are in the snapshot, so they tell one cache from another too. */
static const char *cache_owner(struct jc_arena *arena, const struct jc_arguments *arguments)
{
    return jc_format(arena, "%u %u %s", getuid(), getgid(), arguments->user ? arguments->user : "");
}

static void load_fresh(struct jc_arena *arena, void *context)
{
    struct jc_site *site = context;
    const char *text = ask_for_snapshot(arena, site->arguments, true);
    struct jc_snapshot snapshot = jc_snapshot_read(
        arena,
        jc_cluster_parse(arena, (struct jc_file){"the cluster's answer", text, strlen(text)}),
        time(NULL));
    jc_cache_write(arena, cache_owner(arena, site->arguments), text);
    take_snapshot(arena, site, &snapshot);
}

void jc_site_refresh(struct jc_arena *arena, struct jc_site *site)
{
    site->is_cached = false;
    if (!jc_try(arena, load_fresh, site)) {
        site->has_failed = site->arguments->live == JC_LIVE_ON;
        const char *message =
            jc_format(arena, "the job was not checked against the running cluster: %s",
                      jc_error_text(&arena->error).text);
        jc_print_error(JC_COMMAND, site->has_failed ? JC_ERROR : JC_NOTE,
                       &(struct jc_error){.message = message});
        load_offline(arena, site);
    }
    finish(site);
}

static bool is_live(const struct jc_arguments *arguments, const struct jc_policy *rules)
{
    const char *variable = jc_environment("JOBCHECK_LIVE");
    if (arguments->live != JC_LIVE_BY_DEFAULT)
        return arguments->live == JC_LIVE_ON;
    return variable ? !jc_equal(variable, "0") : rules && rules->live;
}

struct jc_site jc_site_load(struct jc_arena *arena, const struct jc_arguments *arguments,
                            const struct jc_policy *rules)
{
    struct jc_site site = {arguments, rules};
    struct jc_snapshot snapshot;
    if (arguments->cluster) {
        load_cluster_file(arena, &site);
    } else if (!is_live(arguments, rules)) {
        load_offline(arena, &site);
    } else if (!arguments->refresh &&
               jc_cache_read(arena, cache_owner(arena, arguments), &snapshot)) {
        take_snapshot(arena, &site, &snapshot);
        site.is_cached = true;
    } else {
        jc_site_refresh(arena, &site);
    }
    finish(&site);
    return site;
}

void jc_print_snapshot(struct jc_arena *arena, const struct jc_arguments *arguments)
{
    const char *text = ask_for_snapshot(arena, arguments, false);
    struct jc_file file = {"the cluster's answer", text, strlen(text)};
    jc_tell_gaps(arena, jc_snapshot_read(arena, jc_cluster_parse(arena, file), 0).gaps);
    printf("# From `jobcheck --snapshot`.\n%s", text);
}

/* SPDX-License-Identifier: GPL-2.0-or-later */
/* jobcheck-admin validate: loads a rule file as the plugin would, and warns of idle rules and
 * of names that the cluster does not have. */
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "cli/admin/verb.h"
#include "cli/common/report.h"
#include "lib/base/date.h"
#include "lib/base/nearest.h"
#include "lib/cluster/associations.h"
#include "lib/judge/stored.h"
#include "lib/policy/load.h"
#include "lib/rules/builtin.h"

enum {
    NOTICE_SECONDS = 14 * 24 * 3600
};

static void add_hardware_names(struct jc_arena *arena, const struct jc_hardware *node,
                               const char *what, struct jc_strings *names)
{
    JC_EACH (feature, node->features.items, node->features.count)
        if (jc_equal(what, "feature"))
            jc_strings_add(arena, names, *feature);
    JC_EACH (gres, node->gres.items, node->gres.count)
        if (jc_equal(what, "GPU type") && gres->type && jc_equal(gres->name, "gpu"))
            jc_strings_add(arena, names, gres->type);
}

/* The cluster's names of one kind, perhaps with repeats. */
static struct jc_strings names_of(struct jc_arena *arena, const struct jc_cluster *cluster,
                                  struct jc_associations associations, const char *what)
{
    struct jc_strings names = {0};
    JC_EACH (qos, cluster->records.qos, jc_equal(what, "QOS") ? cluster->records.qos_count : 0)
        jc_strings_add(arena, &names, qos->name);
    JC_EACH (association, associations.items, associations.count) {
        if (jc_equal(what, "account"))
            jc_strings_add(arena, &names, (*association)->account);
        else if (jc_equal(what, "user") && (*association)->user)
            jc_strings_add(arena, &names, (*association)->user);
    }
    JC_EACH (partition, cluster->partitions, cluster->partition_count)
        if (jc_equal(what, "partition"))
            jc_strings_add(arena, &names, partition->name);
    JC_EACH (kind, cluster->kinds, cluster->kind_count)
        add_hardware_names(arena, &kind->hardware, what, &names);
    return names;
}

/* An alias repeats a place in the file, which `warned` keeps to one warning. */
struct warnings {
    struct jc_arena *arena;
    const char *command;
    struct jc_map warned;
};

static void warn(struct warnings *warnings, struct jc_position at, const char *message)
{
    struct jc_error warning = {.at = at, .message = message};
    const char *text = jc_copy(warnings->arena, jc_error_text(&warning).text);
    if (!jc_map_put(warnings->arena, &warnings->warned, text, text))
        jc_print_error(warnings->command, JC_WARNING, &warning);
}

static bool is_lower_case(const struct jc_mention *mention)
{
    return jc_equal(mention->what, "account") || jc_equal(mention->what, "QOS");
}

static void warn_if_unknown(struct warnings *warnings, const struct jc_mention *mention,
                            struct jc_strings known)
{
    struct jc_arena *arena = warnings->arena;
    JC_EACH (name, mention->names.items, mention->names.count) {
        if (!*name->text || jc_strings_contain(known, name->text) ||
            (is_lower_case(mention) && jc_names_contain(known, name->text)))
            continue;
        const char *nearest = jc_nearest(name->text, known);
        warn(warnings, mention->at,
             jc_format(arena, "the cluster has no %s '%s'%s", mention->what,
                       jc_excerpt(arena, name->text),
                       nearest ? jc_format(arena, "; did you mean '%s'?", nearest) : ""));
    }
}

/* A cluster file need not have QOS or associations. */
static bool lists_all(const struct jc_cluster *cluster, const char *what)
{
    if (jc_equal(what, "account") || jc_equal(what, "user"))
        return cluster->records.associations;
    return !jc_equal(what, "QOS") || cluster->records.has_qos;
}

static void warn_of_unknown_names(struct warnings *warnings, const struct jc_policy *policy)
{
    static const char *const kinds[] = {"partition", "feature", "GPU type",
                                        "QOS",       "account", "user"};
    struct jc_arena *arena = warnings->arena;
    struct jc_mentions all = {0};
    JC_EACH (network, policy->networks, policy->network_count) {
        struct jc_value names = jc_texts(arena, (struct jc_strings){&network->partition, 1});
        jc_mention(arena, &all, (struct jc_mention){kinds[0], names, network->at, false});
    }
    JC_EACH (mention, policy->mentions.items, policy->mentions.count)
        jc_mention(arena, &all, *mention);

    if (policy->running_cap && policy->running_cap->qos) {
        struct jc_value names =
            jc_texts(arena, (struct jc_strings){(const char **)&policy->running_cap->qos, 1});
        jc_mention(arena, &all,
                   (struct jc_mention){"QOS", names,
                                       *(const struct jc_position *)jc_map_get(
                                           &policy->ids, policy->running_cap->id),
                                       false});
    }

    struct jc_associations associations = jc_associations_read(arena, policy->cluster, NULL);
    JC_EACH (kind, kinds, JC_COUNT(kinds)) {
        struct jc_strings known = names_of(arena, policy->cluster, associations, *kind);
        JC_EACH (mention, all.items, all.count)
            if (jc_equal(mention->what, *kind) && !mention->are_globs &&
                lists_all(policy->cluster, *kind))
                warn_if_unknown(warnings, mention, known);
    }
}

/* One warning is enough for a list. */
static void warn_of_capitals(struct warnings *warnings, const struct jc_mention *mention)
{
    struct jc_arena *arena = warnings->arena;
    if (!is_lower_case(mention))
        return;
    JC_EACH (name, mention->names.items, mention->names.count) {
        if (!strpbrk(name->text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
            continue;
        warn(warnings, mention->at,
             jc_format(arena,
                       "'%s' never matches, because rules see every %s in lower case; write '%s'",
                       jc_excerpt(arena, name->text), mention->what,
                       jc_excerpt(arena, jc_recase(arena, name->text, true))));
        return;
    }
}

/* What to write after `frozen:`. A rule on a job's size reads too many fields to list. */
static const char *frozen_value(struct jc_arena *arena, jc_fields fields)
{
    struct jc_strings names = {0};
    JC_EACH_FIELD (field, fields)
        jc_strings_add(arena, &names, jc_field_table[field].name);
    return fields & JC_BIT(NTASKS) ? "all" : jc_format(arena, "[%s]", jc_join(arena, names, ", "));
}

static void warn_if_updates_pass(struct warnings *warnings, const struct jc_policy *policy,
                                 const struct jc_rule *rule)
{
    struct jc_arena *arena = warnings->arena;
    jc_fields unguarded = jc_unguarded_fields(policy, policy->cluster, rule);
    if (!unguarded || rule->enforced_mode != JC_MODE_REJECT)
        return;
    jc_fields unsure = rule->reads.given & jc_unsure_fields(policy, policy->cluster);
    warn(warnings, rule->at,
         jc_format(arena,
                   "an update can get round '%s', because a queued job does not show whether its "
                   "%s was given; to prevent that, add a check with 'frozen: %s'",
                   rule->id, jc_field_table[jc_first_field(unsure)].name,
                   frozen_value(arena, unguarded)));
}

static void warn_of_rule(struct warnings *warnings, const struct jc_policy *policy,
                         const struct jc_rule *rule)
{
    const char *mistake = rule->builtin && rule->builtin->find_mistake
                              ? rule->builtin->find_mistake(warnings->arena, policy, rule)
                              : NULL;
    if (mistake)
        warn(warnings, rule->at, mistake);
    warn_if_updates_pass(warnings, policy, rule);
}

static void warn_of_until(struct warnings *warnings, const struct jc_until *until)
{
    struct jc_arena *arena = warnings->arena;
    int64_t left = until->ends - time(NULL);
    const char *day = jc_spell_day(arena, until->ends - 1);
    if (left <= 0)
        warn(warnings, until->at,
             jc_format(arena, "%s expired after %s; remove it, or give a later day", until->what,
                       day));
    else if (left <= NOTICE_SECONDS)
        warn(warnings, until->at, jc_format(arena, "%s expires soon, after %s", until->what, day));
}

static enum jc_exit run(struct jc_arena *arena, const struct jc_verb_arguments *arguments)
{
    if (arguments->operands.count != 1)
        return jc_usage_error(arguments->command, "expected one rule file");
    const char *path = arguments->operands.items[0];
    const struct jc_policy *policy = jc_policy_load(arena, path, NULL);
    struct warnings warnings = {arena, arguments->command, {0}};
    JC_EACH (warning, policy->warnings, policy->warning_count)
        warn(&warnings, warning->at, warning->message);
    JC_EACH (mention, policy->mentions.items, policy->mentions.count)
        warn_of_capitals(&warnings, mention);
    JC_EACH (rule, policy->rewrites, policy->rewrite_count)
        warn_of_rule(&warnings, policy, rule);
    JC_EACH (rule, policy->checks, policy->check_count)
        warn_of_rule(&warnings, policy, rule);
    JC_EACH (until, policy->untils, policy->until_count)
        warn_of_until(&warnings, until);
    if (policy->cluster)
        warn_of_unknown_names(&warnings, policy);
    printf("%s: valid, with %s and %s\n", jc_printable(arena, path),
           jc_counted(arena, (int64_t)policy->rewrite_count, "rewrite"),
           jc_counted(arena, (int64_t)policy->check_count, "check"));
    puts(jc_policy_version(policy).text);
    return JC_EXIT_OK;
}

const struct jc_verb jc_validate_verb = {
    .name = "validate",
    .synopsis = "FILE",
    .summary = "load a rule file as the plugin would",
    .help = "Load a rule file, and the files that it names, as the plugin would. A mistake is\n"
            "shown with its file, line, column and cause. A partition, feature, GPU type,\n"
            "account, QOS or user that the cluster file lacks gets a warning, as do a name\n"
            "that can never match, a data file that is empty or unclear, a rule that an\n"
            "update can get round, and an `until` that has passed or will within 14 days.\n"
            "The last line has the fingerprint that the plugin logs. Needs no Slurm.\n"
            "\n"
            "Example:\n"
            "  jobcheck-admin validate new.yaml && mv new.yaml /etc/slurm/jobcheck.yaml\n"
            "\n"
            "Exit status: 0 if the file loads, even with warnings; 1 if it does not.\n",
    .run = run,
};

/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/jobcheck/choices.h"

#include "lib/judge/partition_access.h"
#include "lib/judge/records.h"
#include "lib/judge/start.h"
#include "lib/rules/account_words.h"

static bool has_lower_bound(const struct jc_limits *limits, struct jc_limit limit)
{
    JC_EACH (bound, limits->bounds, limits->bound_count)
        if (bound->kind == limit.kind && jc_same_name(bound->resource, limit.resource) &&
            bound->value < limit.value)
            return true;
    return false;
}

struct jc_strings jc_describe_limits(struct jc_arena *arena, const struct jc_limits *limits)
{
    const struct jc_limit own[] = {
        {JC_MAX_WALL, NULL, limits->max_time},
        {JC_MAX_PER_JOB, "node", limits->max_nodes},
        {JC_MIN_PER_JOB, "node", limits->min_nodes > 1 ? limits->min_nodes : JC_UNLIMITED}};
    struct jc_strings words = {0};
    JC_EACH (limit, own, JC_COUNT(own))
        if (limit->value != JC_UNLIMITED &&
            (limit->kind == JC_MIN_PER_JOB || !has_lower_bound(limits, *limit)))
            jc_strings_add(arena, &words,
                           jc_format(arena, "%s (partition %s)", jc_describe_limit(arena, *limit),
                                     limits->partition->name));
    JC_EACH (bound, limits->bounds, limits->bound_count) {
        struct jc_limit limit = {bound->kind, bound->resource, bound->value};
        if (!has_lower_bound(limits, limit) &&
            (bound->kind != JC_MAX_WALL || bound->value < limits->max_time))
            jc_strings_add(arena, &words,
                           jc_format(arena, "%s (%s)", jc_describe_limit(arena, limit),
                                     jc_describe_setter(arena, limits, bound)));
    }
    return words;
}

static const char *options_for(struct jc_arena *arena, const struct jc_choice_of_account *choice)
{
    return choice->account ? jc_format(arena, "--account=%s --qos=%s", choice->account, choice->qos)
                           : jc_format(arena, "--qos=%s", choice->qos);
}

static struct jc_account_choices accounts_or_qos(struct jc_arena *arena,
                                                 const struct jc_facts *facts)
{
    const struct jc_cluster_records *records = &facts->cluster->records;
    struct jc_account_choices choices = jc_account_choices(arena, facts);
    JC_EACH (qos, records->qos, jc_knows_associations(facts) ? 0 : records->qos_count)
        *JC_APPEND(arena, choices.items, choices.count) =
            (struct jc_choice_of_account){NULL, qos->name};
    return choices;
}

/* What needs a reservation is listed as if the job had one. */
static const struct jc_limits *limits_if_open(struct jc_arena *arena, const struct jc_facts *facts,
                                              const struct jc_partition *partition,
                                              const struct jc_choice_of_account *choice)
{
    struct jc_request request = jc_empty_request;
    struct jc_obstacle obstacle;
    request.account = choice->account;
    request.qos = choice->qos;
    const struct jc_limits *limits = jc_limits_resolve(arena, facts, partition, &request, true);
    request.reservation = "";
    bool is_open = !partition->hidden && jc_may_charge(facts, limits, &request, &obstacle) &&
                   jc_may_use(facts, limits, &request, &obstacle);
    return is_open && (!choice->account || jc_same_name(limits->account_name, choice->account))
               ? limits
               : NULL;
}

static void add_word(struct jc_arena *arena, struct jc_entries *entries, const char *name,
                     const char *word)
{
    struct jc_entry *found = NULL;
    JC_EACH (entry, entries->items, entries->count)
        found = jc_equal(entry->name, name) ? entry : found;
    if (!found) {
        found = JC_APPEND(arena, entries->items, entries->count);
        found->name = name;
    }
    jc_strings_add_once(arena, &found->words, word);
}

static void add_limits(struct jc_arena *arena, const struct jc_limits *limits,
                       struct jc_entries *entries)
{
    static const struct {
        enum jc_qos_flag flag;
        const char *words;
    } effects[] = {
        {JC_LIFTS_TIME, "lifts a partition's limit on time"},
        {JC_LIFTS_MAX_NODES, "lifts a partition's maximum of nodes"},
        {JC_LIFTS_MIN_NODES, "lifts a partition's minimum of nodes"},
        {JC_OVER_PARTITION_QOS, "comes before a partition's QOS"},
        {JC_REQUIRES_RESERVATION, "needs a reservation"},
    };
    JC_EACH (bound, limits->bounds, limits->bound_count)
        add_word(arena, entries, jc_describe_setter(arena, limits, bound),
                 jc_describe_limit(arena,
                                   (struct jc_limit){bound->kind, bound->resource, bound->value}));
    JC_EACH (effect, effects, JC_COUNT(effects))
        if (limits->qos && (limits->qos->flags & effect->flag))
            add_word(arena, entries, jc_format(arena, "QOS %s", limits->qos->name), effect->words);
}

struct jc_choices jc_list_choices(struct jc_arena *arena, const struct jc_facts *facts)
{
    struct jc_account_choices all = accounts_or_qos(arena, facts);
    struct jc_choices found = {0};
    JC_EACH (choice, all.items, all.count) {
        bool is_default = choice == all.items && choice->account &&
                          jc_same_name(choice->account, facts->user.default_account);
        const char *options =
            jc_format(arena, "%s%s", options_for(arena, choice), is_default ? " (default)" : "");
        JC_EACH (partition, facts->cluster->partitions, facts->cluster->partition_count) {
            const struct jc_limits *limits = limits_if_open(arena, facts, partition, choice);
            if (!limits)
                continue;
            add_word(arena, &found.combinations, options, partition->name);
            add_limits(arena, limits, &found.limits);
        }
    }
    return found;
}

struct jc_strings jc_other_choices(const struct jc_eval_ctx *eval)
{
    const struct jc_limits *now = eval->destinations->limits;
    struct jc_account_choices all = jc_account_choices(eval->arena, eval->facts);
    struct jc_strings found = {0};
    JC_EACH (choice, all.items, eval->destinations->partition ? all.count : 0) {
        struct jc_request other = *eval->job;
        other.account = choice->account;
        other.qos = choice->qos;
        if (!(jc_same_name(choice->account, now->account_name) &&
              jc_same_name(choice->qos, now->qos_name)) &&
            jc_surely_starts(eval, &other))
            jc_strings_add(eval->arena, &found, options_for(eval->arena, choice));
    }
    return found;
}

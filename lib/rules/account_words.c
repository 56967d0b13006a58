/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/rules/account_words.h"

#include <inttypes.h>

#include "lib/base/units.h"
#include "lib/judge/records.h"

/* "CPU", "a100 GPU", "matlab licence". */
static const char *unit_of(struct jc_arena *arena, const char *resource)
{
    const char *name = strchr(resource, '/') ? strchr(resource, '/') + 1 : resource;
    if (jc_same_name(resource, "cpu"))
        return "CPU";
    if (jc_same_name(resource, "node"))
        return "node";
    if (jc_same_name(resource, "mem"))
        return "MiB";
    if (jc_same_name(resource, "gres/gpu"))
        return "GPU";
    if (jc_starts_with(resource, "gres/gpu:"))
        return jc_format(arena, "%s GPU", strchr(resource, ':') + 1);
    return jc_format(arena, jc_starts_with(resource, "license/") ? "%s licence" : "%s unit", name);
}

static const char *describe_amount(struct jc_arena *arena, const char *resource, int64_t amount)
{
    if (jc_same_name(resource, "mem"))
        return jc_format(arena, "%s of memory", jc_describe_size(arena, amount));
    return jc_counted(arena, amount, unit_of(arena, resource));
}

static const char *describe_time(struct jc_arena *arena, int64_t minutes)
{
    return minutes == JC_UNLIMITED ? "unlimited time" : jc_describe_time(arena, minutes);
}

static const char *describe_value(struct jc_arena *arena, struct jc_limit limit)
{
    switch (jc_limit_table[limit.kind].measure) {
    case JC_MEASURES_AMOUNT:
        return describe_amount(arena, limit.resource, limit.value);
    case JC_MEASURES_MINUTES:
        return jc_counted(arena, limit.value,
                          jc_format(arena, "%s minute", unit_of(arena, limit.resource)));
    case JC_MEASURES_TIME:
        return describe_time(arena, limit.value);
    case JC_MEASURES_RUNNING:
        return jc_counted(arena, limit.value, "running job");
    default:
        return jc_counted(arena, limit.value, "queued job");
    }
}

const char *jc_describe_limit(struct jc_arena *arena, struct jc_limit limit)
{
    return jc_format(arena, "%s%s %s", limit.kind == JC_MIN_PER_JOB ? "at least " : "",
                     describe_value(arena, limit), jc_limit_table[limit.kind].scope);
}

const char *jc_describe_setter(struct jc_arena *arena, const struct jc_limits *limits,
                               const struct jc_bound *bound)
{
    const struct jc_association *association = bound->association;
    if (bound->qos)
        return bound->through_partition ? jc_format(arena, "partition %s's QOS %s",
                                                    limits->partition->name, bound->qos->name)
                                        : jc_format(arena, "QOS %s", bound->qos->name);
    if (association->partition)
        return jc_format(arena, "your share of account %s in %s", association->account,
                         association->partition);
    if (association->user)
        return jc_format(arena, "your share of account %s", association->account);
    return association->parent ? jc_format(arena, "account %s", association->account)
                               : "the root account";
}

static const char *capitalised(struct jc_arena *arena, const char *text)
{
    char *copy = jc_copy(arena, text);
    *copy = *jc_recase(arena, copy, false);
    return copy;
}

static const char *describe_need(struct jc_arena *arena, const struct jc_obstacle *obstacle)
{
    const struct jc_bound *bound = obstacle->bound;
    const char *total =
        describe_value(arena, (struct jc_limit){bound->kind, bound->resource, obstacle->asked});
    if (jc_limit_table[bound->kind].measure != JC_MEASURES_MINUTES)
        return total;
    const char *amount = describe_amount(arena, bound->resource, obstacle->units);
    if (obstacle->asked == JC_UNLIMITED || !obstacle->asked)
        return obstacle->asked ? jc_format(arena, "%s for unlimited time", amount) : amount;
    return jc_format(arena, "%s (%s for %s)", total, amount,
                     describe_time(arena, obstacle->asked / obstacle->units));
}

/* A job is charged for more than its options say. */
static const char *describe_surplus(const struct jc_misfit *misfit)
{
    const struct jc_partition *partition = misfit->obstacle.limits->partition;
    const char *resource = misfit->obstacle.bound->resource;
    bool is_whole = jc_equal(misfit->request->sharing, "exclusive") || partition->exclusive;
    if (is_whole && resource && !jc_same_name(resource, "node") &&
        !jc_starts_with(resource, "license/"))
        return ", as it takes whole nodes";
    return "";
}

static const char *explain_bound(struct jc_arena *arena, const struct jc_misfit *misfit)
{
    const struct jc_obstacle *obstacle = &misfit->obstacle;
    const struct jc_bound *bound = obstacle->bound;
    bool is_minimum = bound->kind == JC_MIN_PER_JOB;
    return jc_format(
        arena, "%s %s %s (%s); this asks for %s%s.",
        capitalised(arena, jc_describe_setter(arena, obstacle->limits, bound)),
        is_minimum ? "requires" : "allows",
        jc_describe_limit(arena, (struct jc_limit){bound->kind, bound->resource, bound->value}),
        jc_limit_table[bound->kind].slurm_name, describe_need(arena, obstacle),
        is_minimum ? "" : describe_surplus(misfit));
}

static const char *describe_default_time(const struct jc_misfit *misfit)
{
    return misfit->obstacle.field == JC_FIELD_TIME && misfit->request->time == JC_UNSET
               ? " That is the time that Slurm counts for a job with no --time."
               : "";
}

const char *jc_explain_low_budget(struct jc_arena *arena, const struct jc_obstacle *obstacle)
{
    const struct jc_bound *bound = obstacle->bound;
    return jc_format(
        arena, "%s has %s left of %s (%s); this may use %s.",
        capitalised(arena, jc_describe_setter(arena, obstacle->limits, bound)),
        describe_value(arena, (struct jc_limit){bound->kind, bound->resource, obstacle->most}),
        describe_value(arena, (struct jc_limit){bound->kind, bound->resource, bound->value}),
        jc_limit_table[bound->kind].slurm_name, describe_need(arena, obstacle));
}

static const char *some_of(struct jc_arena *arena, struct jc_strings names)
{
    return jc_excerpt(arena, jc_join_words(arena, names, "and"));
}

static const char *explain_no_association(struct jc_arena *arena, const struct jc_facts *facts,
                                          const struct jc_obstacle *obstacle)
{
    struct jc_associations own = jc_own_associations(facts);
    struct jc_strings accounts = {0};
    struct jc_strings partitions = {0};
    JC_EACH (association, own.items, own.count) {
        jc_strings_add_once(arena, &accounts, (*association)->account);
        if ((*association)->partition && jc_same_name((*association)->account, obstacle->name))
            jc_strings_add_once(arena, &partitions, (*association)->partition);
    }
    if (!accounts.count)
        return "You have no account on this cluster, and every job needs one.";
    if (partitions.count)
        return jc_format(arena, "You may charge account %s only in %s, not in %s.", obstacle->name,
                         some_of(arena, partitions), obstacle->limits->partition->name);
    if (!obstacle->name || !*obstacle->name)
        return jc_format(arena, "You have no default account; you may charge %s.",
                         some_of(arena, accounts));
    return jc_format(arena, "You may not charge the account '%s', only %s.",
                     jc_excerpt(arena, obstacle->name), some_of(arena, accounts));
}

static const char *explain_charging(struct jc_arena *arena, const struct jc_facts *facts,
                                    const struct jc_obstacle *obstacle)
{
    const struct jc_association *association = obstacle->limits->association;
    struct jc_strings granted = jc_association_qos(association);
    switch (obstacle->kind) {
    case JC_NO_ASSOCIATION:
        return explain_no_association(arena, facts, obstacle);
    case JC_MIXED_ASSOCIATIONS:
        return jc_format(arena,
                         "Your share of account %s differs between these partitions, so a job can "
                         "name only one of them.",
                         association->account);
    case JC_UNKNOWN_QOS:
        return jc_format(arena, "There is no QOS '%s'.", jc_excerpt(arena, obstacle->name));
    case JC_QOS_NOT_GRANTED:
        return jc_format(arena, "With account %s%s%s you may not use QOS %s%s%s.",
                         association->account, association->partition ? " in " : "",
                         association->partition ? association->partition : "",
                         jc_excerpt(arena, obstacle->name), granted.count ? ", only " : "",
                         granted.count ? some_of(arena, granted) : "");
    default:
        return jc_format(arena, "QOS %s is only for jobs with a reservation.",
                         obstacle->limits->qos->name);
    }
}

/* Whom a reservation is for is not told, since PrivateData may hide that. */
static const char *explain_named(struct jc_arena *arena, const struct jc_obstacle *obstacle)
{
    const char *name = jc_excerpt(arena, obstacle->name);
    switch (obstacle->kind) {
    case JC_LACKS_LICENSES:
        if (!obstacle->most)
            return jc_format(arena, "The cluster has no licence '%s'.", name);
        return jc_format(arena, "The cluster has %s; this asks for %" PRId64 ".",
                         jc_counted(arena, obstacle->most, jc_format(arena, "%s licence", name)),
                         obstacle->asked);
    case JC_UNKNOWN_RESERVATION:
        return jc_format(arena, "There is no reservation '%s'.", name);
    case JC_RESERVATION_BARRED:
        return jc_format(arena, "Reservation %s is not for %s.", name,
                         obstacle->field == JC_FIELD_ACCOUNT
                             ? jc_format(arena, "account %s", obstacle->limits->account_name)
                             : "you");
    default:
        return jc_format(arena, "Node %s is not in reservation %s.", name,
                         obstacle->limits->reservation->name);
    }
}

const char *jc_explain_misfit(struct jc_arena *arena, const struct jc_facts *facts,
                              const struct jc_misfit *misfit)
{
    const struct jc_obstacle *obstacle = &misfit->obstacle;
    if (jc_obstacle_is_of_charging(obstacle))
        return explain_charging(arena, facts, obstacle);
    if (obstacle->kind >= JC_LACKS_LICENSES && obstacle->kind <= JC_NODE_NOT_RESERVED)
        return explain_named(arena, obstacle);
    if (obstacle->kind == JC_BREAKS_BOUND)
        return jc_format(arena, "%s%s", explain_bound(arena, misfit),
                         describe_default_time(misfit));
    const char *plain = jc_explain(arena, misfit);
    const struct jc_reservation *reservation =
        jc_find_reservation(facts, misfit->request->reservation);
    if (obstacle->kind == JC_OVER_MAX_TIME && obstacle->bound)
        return jc_format(arena, "With no --time, Slurm gives the job all that %s allows. %s",
                         jc_describe_setter(arena, obstacle->limits, obstacle->bound), plain);
    if (reservation && reservation->nodes && obstacle->kind >= JC_LACKS_FEATURES &&
        obstacle->kind <= JC_TOO_FEW_CPUS)
        return jc_format(arena, "%s Reservation %s holds only %s.", plain, reservation->name,
                         jc_excerpt(arena, reservation->nodes));
    return plain;
}

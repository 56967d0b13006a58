/* SPDX-License-Identifier: GPL-2.0-or-later */
/* max-time: a ceiling on the time limit that will apply, whether it was given or is a default. */
#include "lib/judge/scope.h"
#include "lib/rules/builtin.h"

static const void *load(struct jc_arena *arena, const struct jc_yaml *node, struct jc_rule *rule,
                        struct jc_policy *policy)
{
    (void)policy;
    if (rule->limit)
        return JC_NEW(arena, int64_t);
    const struct jc_yaml *value = jc_yaml_require(arena, node, "limit");
    int64_t *limit = JC_NEW(arena, int64_t);
    *limit = jc_yaml_time(arena, value);
    if (*limit == 0 || *limit == JC_UNLIMITED)
        jc_fail(arena, value->at, "'limit' takes a time above 0; for no limit, remove the rule");
    return limit;
}

static const char *message(struct jc_eval_ctx *eval, int64_t time, int64_t limit)
{
    const char *asked =
        time == JC_UNLIMITED ? "Unlimited time" : jc_describe_time(eval->arena, time);
    const char *most = jc_describe_time(eval->arena, limit);
    if (eval->job->time != JC_UNSET)
        return jc_format(eval->arena, "%s is over the limit of %s.", asked, most);
    return jc_format(eval->arena, "%s, the default in %s, is over the limit of %s.", asked,
                     eval->here->name, most);
}

/* The longest time that is also within the partitions' and the site's other limits. */
static int64_t best_time(struct jc_eval_ctx *eval, int64_t limit)
{
    int64_t longest = 0;
    JC_EACH (destination, eval->destinations, eval->destination_count)
        longest = jc_max(longest, destination->limits->max_time);
    int64_t high = longest ? jc_min(limit, longest) : limit;

    struct jc_request candidate = *eval->asked;
    candidate.time_min = JC_UNSET;
    int64_t low = 0;
    int64_t ceiling = high;
    for (candidate.time = high; low < high; candidate.time = high - (high - low) / 2) {
        if (jc_eval_would_pass(eval, &candidate))
            low = candidate.time;
        else
            high = candidate.time - 1;
    }
    return low ? low : ceiling;
}

static const char *hint(struct jc_eval_ctx *eval, int64_t limit)
{
    if (limit == 0)
        return "No such job may run here. Ask the administrators what to change.";
    int64_t best = best_time(eval, limit);
    return jc_format(eval->arena, "Ask for %s=%s or less%s, and checkpoint longer runs.",
                     eval->stored ? "TimeLimit" : "--time", jc_spell_time(eval->arena, best),
                     eval->job->time_min > best ? ", lower --time-min too" : "");
}

static void run(struct jc_eval_ctx *eval, const void *settings)
{
    int64_t limit = jc_eval_limit(eval, *(const int64_t *)settings);
    if (limit == JC_UNSET || limit == JC_UNLIMITED)
        return;
    int64_t time = eval->here->time;
    if (time == 0)
        time = JC_UNLIMITED;
    if (time == JC_UNSET)
        jc_eval_unknown(eval, JC_CLUSTER_FACT);
    else if (time > limit)
        jc_eval_report(eval, (struct jc_finding){.cause = JC_CAUSE_TIME,
                                                 .field = JC_FIELD_TIME,
                                                 .message = message(eval, time, limit),
                                                 .hint = hint(eval, limit)});
}

static const char *describe(struct jc_arena *arena, const void *settings)
{
    return jc_format(arena, "A job may run for at most %s.",
                     jc_describe_time(arena, *(const int64_t *)settings));
}

const struct jc_builtin jc_max_time = {
    .name = "max-time",
    .summary = "A job's time is limited.",
    .explanation =
        "The limit holds for the time that will apply: --time, or else the partition's default. "
        "Split "
        "a longer run into jobs that save a checkpoint, and chain them with --dependency.",
    .per_partition = true,
    .reads.fields = JC_BIT(TIME),
    .keys = "limit",
    .load = load,
    .limit_type = &jc_time_type,
    .replay_needs = {.values = JC_BIT(TIME)},
    .run = run,
    .describe = describe,
};

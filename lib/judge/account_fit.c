/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/judge/account_fit.h"

#include "lib/judge/budget.h"
#include "lib/judge/records.h"

#define CHARGE_FIELDS (JC_PLACE_FIELDS | JC_BIT(ACCOUNT) | JC_BIT(QOS))

/* One job, held to its bounds on one occasion. */
struct test {
    const struct jc_eval_ctx *eval;
    const struct jc_limits *limits;
    const struct jc_request *request;
    enum jc_occasion occasion;
    bool is_placed; /* the next two are set, which is done only if a bound needs them */
    struct jc_shape shape;
    struct jc_tres_counter counter;
};

static bool blame(struct jc_obstacle *obstacle, enum jc_obstacle_kind kind,
                  const struct jc_limits *limits)
{
    bool is_of_account = kind == JC_NO_ASSOCIATION || kind == JC_MIXED_ASSOCIATIONS;
    jc_blame(obstacle, kind, is_of_account ? JC_FIELD_ACCOUNT : JC_FIELD_QOS,
             is_of_account ? limits->account_name : limits->qos_name);
    obstacle->limits = limits;
    return false;
}

/* Follows _job_create() and _determine_and_validate_qos(), 22.05 to 26.05. */
bool jc_may_charge(const struct jc_facts *facts, const struct jc_limits *limits,
                   const struct jc_request *request, struct jc_obstacle *obstacle)
{
    if (!limits->partition)
        return true;
    const struct jc_cluster_settings *settings = &facts->cluster->settings;
    const char *qos = limits->qos_name;
    if (settings->enforces_associations && !limits->association && jc_knows_associations(facts))
        return blame(obstacle, JC_NO_ASSOCIATION, limits);
    if (settings->enforces_qos && qos && *qos && !strchr(qos, ',')) {
        if (!limits->qos && jc_knows_qos(facts))
            return blame(obstacle, JC_UNKNOWN_QOS, limits);
        if (limits->association && !jc_names_contain(jc_association_qos(limits->association), qos))
            return blame(obstacle, JC_QOS_NOT_GRANTED, limits);
    }
    if (limits->qos && (limits->qos->flags & JC_REQUIRES_RESERVATION) && !request->reservation)
        return blame(obstacle, JC_QOS_NEEDS_RESERVATION, limits);
    return true;
}

static void place(struct test *test)
{
    const struct jc_eval_ctx *eval = test->eval;
    if (test->is_placed)
        return;
    struct jc_placement placement = jc_eval_place(eval, test->limits->partition, test->request);
    test->is_placed = true;
    test->shape = placement.shape;
    if (placement.texts)
        test->counter = jc_place_counter(eval->arena, eval->facts->cluster, test->limits,
                                         test->request, &placement);
    if (placement.fit == JC_NEVER_FITS)
        test->counter.node_count = 0;
    jc_budget_spend(eval, (int64_t)test->limits->partition->kind_count);
}

/* acct_policy_get_max_nodes() narrows a range of nodes to the lowest limit on them. */
static int64_t most_nodes(const struct test *test)
{
    int64_t nodes = test->shape.max_nodes;
    JC_EACH (bound, test->limits->bounds, test->limits->bound_count)
        if (jc_same_name(bound->resource, "node") && bound->kind != JC_MIN_PER_JOB &&
            bound->kind != JC_MAX_PER_NODE &&
            jc_limit_table[bound->kind].measure == JC_MEASURES_AMOUNT)
            nodes = jc_min(nodes, bound->value);
    return jc_max(nodes, test->shape.nodes);
}

static struct jc_range share(struct jc_range total, struct jc_range nodes)
{
    return (struct jc_range){total.least / jc_max(nodes.most, 1),
                             total.most / jc_max(nodes.least, 1)};
}

static struct jc_range amount_on(const struct test *test, const struct jc_bound *bound,
                                 int64_t nodes)
{
    struct jc_range total = jc_tres_allocated(&test->counter, bound->resource, nodes);
    return bound->kind == JC_MAX_PER_NODE ? share(total, (struct jc_range){nodes, nodes}) : total;
}

/* On an idle cluster a job gets the top of a range of nodes that it gave, and otherwise the fewest.
 */
static struct jc_range amount_of(struct test *test, const struct jc_bound *bound)
{
    place(test);
    if (!test->counter.cluster)
        return (struct jc_range){0, JC_UNLIMITED};
    if (test->occasion == JC_AT_SUBMISSION) {
        struct jc_range total = jc_tres_requested(&test->counter, bound->resource);
        return bound->kind == JC_MAX_PER_NODE
                   ? share(total, jc_tres_requested(&test->counter, "node"))
                   : total;
    }
    struct jc_range fewest = amount_on(test, bound, test->shape.nodes);
    if (most_nodes(test) == test->shape.nodes ||
        (test->occasion == JC_WHEN_IDLE && test->request->max_nodes <= 0))
        return fewest;
    struct jc_range widest = amount_on(test, bound, most_nodes(test));
    return (struct jc_range){jc_min(fewest.least, widest.least), jc_max(fewest.most, widest.most)};
}

/* The minutes that count. A job that is left with no time is fitted to a limit on time when it
 * starts, but has unlimited time for a limit on minutes (acct_policy_job_runnable_post_select). The
 * backfill scheduler may lower a time to --time-min. */
static int64_t time_of(const struct test *test, enum jc_measure measure)
{
    const struct jc_limits *limits = test->limits;
    const struct jc_request *request = test->request;
    int64_t time = jc_or_default(request->time, limits->default_time);
    if (time == JC_UNSET && limits->default_time_in_doubt)
        return test->occasion == JC_WHEN_IDLE && limits->association ? JC_UNLIMITED : 0;
    if (time == JC_UNSET && (measure == JC_MEASURES_TIME || test->occasion == JC_AT_SUBMISSION))
        return 0;
    time = jc_or_default(time, jc_or_default(limits->partition->default_time, JC_UNLIMITED));
    if (test->occasion == JC_AT_SUBMISSION)
        return time;
    if (test->occasion != JC_WHEN_IDLE &&
        (request->time_min > 0 || (request->deadline > 0 && request->time == JC_UNSET)))
        time = jc_max(request->time_min, 1);
    return limits->qos && (limits->qos->flags & JC_SCALES_TIME)
               ? jc_scale(time, limits->qos->usage_factor)
               : time;
}

static enum jc_field first_given(const struct jc_request *request, jc_fields fields)
{
    return jc_first_field(jc_request_given(request) & fields);
}

/* The option that does most to give the job that much of the resource. */
static enum jc_field field_for(const struct jc_request *request, const char *resource)
{
    jc_fields own = JC_BIT(NTASKS) | JC_BIT(CPUS_PER_TASK);
    if (jc_same_name(resource, "mem"))
        own = JC_MEMORY_FIELDS;
    else if (jc_same_name(resource, "node"))
        own = JC_NODE_FIELDS;
    else if (strchr(resource, '/'))
        own = jc_starts_with(resource, "license/") ? JC_BIT(LICENSES) : JC_GRES_FIELDS;
    enum jc_field field = first_given(request, own);
    return field == JC_NO_FIELD
               ? first_given(request, JC_NODE_FIELDS | JC_BIT(NTASKS) | JC_BIT(SHARING))
               : field;
}

static int64_t array_size(const struct test *test)
{
    struct jc_array array;
    return test->request->array && !jc_array_parse(test->eval->arena, test->request->array, &array)
               ? array.size
               : 1;
}

/* What the job needs of the bound, as an obstacle would state it. The option to blame for an amount
 * is left to be found if the bound is broken. */
static struct jc_obstacle measure(struct test *test, const struct jc_bound *bound)
{
    enum jc_measure what = jc_limit_table[bound->kind].measure;
    struct jc_obstacle need = {JC_BREAKS_BOUND, JC_FIELD_TIME,          .most = bound->value,
                               .units = 1,      .limits = test->limits, .bound = bound};
    if (bound->resource) {
        struct jc_range amount = amount_of(test, bound);
        bool takes_most = (bound->kind == JC_MIN_PER_JOB) != (test->occasion == JC_WHEN_IDLE);
        /* What cannot be counted at all, such as energy, must not keep every offer out. */
        need.units = takes_most && (amount.most != JC_UNLIMITED || test->occasion != JC_WHEN_IDLE)
                         ? amount.most
                         : amount.least;
    }
    need.asked = need.units;
    if (what == JC_MEASURES_MINUTES || what == JC_MEASURES_TIME)
        need.asked = jc_multiply(need.units, time_of(test, what));
    else
        need.field =
            what == JC_MEASURES_SUBMITTED && test->request->array ? JC_FIELD_ARRAY : JC_NO_FIELD;
    if (what == JC_MEASURES_SUBMITTED)
        need.asked = array_size(test);
    return need;
}

/* An administrator may have let a queued job past a limit, which an update of something else must
 * not bring up again. */
static bool is_in_question(const struct jc_eval_ctx *eval, const struct jc_bound *bound)
{
    enum jc_measure what = jc_limit_table[bound->kind].measure;
    jc_fields fields = CHARGE_FIELDS;
    if (what == JC_MEASURES_MINUTES || what == JC_MEASURES_TIME)
        fields |= JC_BIT(TIME) | JC_BIT(TIME_MIN);
    if (bound->resource)
        fields |= JC_SIZE_FIELDS | JC_BIT(LICENSES);
    return jc_eval_concerns(eval, fields);
}

static bool is_budget(const struct jc_bound *bound)
{
    return bound->kind == JC_GROUP_MINUTES || bound->kind == JC_GROUP_WALL;
}

/* Without `safe`, the scheduler starts a job while anything is left of a budget, however large the
 * job
 * (_validate_tres_usage_limits). A limit on running jobs is not tested at submission. */
static bool keeps_bound(struct test *test, const struct jc_bound *bound,
                        struct jc_obstacle *obstacle)
{
    bool at_submission = test->occasion == JC_AT_SUBMISSION;
    enum jc_measure what = jc_limit_table[bound->kind].measure;
    if (!is_in_question(test->eval, bound) ||
        (at_submission && what != JC_MEASURES_SUBMITTED &&
         (!test->limits->denies || what == JC_MEASURES_RUNNING)))
        return true;
    if (test->occasion == JC_WHILE_QUEUED && what == JC_MEASURES_SUBMITTED)
        return true;
    struct jc_obstacle need = measure(test, bound);
    bool keeps =
        bound->kind == JC_MIN_PER_JOB ? need.asked >= bound->value : need.asked <= bound->value;
    if (is_budget(bound) && test->occasion == JC_WHEN_IDLE) {
        need.most = jc_max(bound->value - bound->used, 0);
        keeps = !need.units || (need.most && (need.asked <= need.most ||
                                              !test->eval->facts->cluster->settings.enforces_safe));
    } else if (is_budget(bound) && !at_submission) {
        keeps = !need.asked ||
                (bound->value && (keeps || !test->eval->facts->cluster->settings.enforces_safe));
    }
    if (!keeps && what == JC_MEASURES_AMOUNT)
        need.field = field_for(test->request, bound->resource);
    if (!keeps)
        *obstacle = need;
    return keeps;
}

static bool keeps_all(struct test *test, struct jc_obstacle *obstacle)
{
    JC_EACH (bound, test->limits->bounds, test->limits->bound_count)
        if (!keeps_bound(test, bound, obstacle))
            return false;
    return true;
}

bool jc_keeps_bounds(const struct jc_eval_ctx *eval, const struct jc_limits *limits,
                     const struct jc_request *request, enum jc_occasion occasion,
                     struct jc_obstacle *obstacle)
{
    struct test test = {eval, limits, request, occasion};
    if (!keeps_all(&test, obstacle))
        return false;
    test.occasion = JC_AT_SUBMISSION;
    return occasion == JC_AT_SUBMISSION || occasion == JC_WHILE_QUEUED || !limits->denies ||
           keeps_all(&test, obstacle);
}

bool jc_has_budget_left(const struct jc_eval_ctx *eval, const struct jc_limits *limits,
                        const struct jc_request *request, struct jc_obstacle *obstacle)
{
    struct test test = {eval, limits, request, JC_AT_ANY_TIME};
    JC_EACH (bound, limits->bounds, limits->bound_count) {
        if (!is_budget(bound) || !is_in_question(eval, bound))
            continue;
        *obstacle = measure(&test, bound);
        obstacle->most = jc_max(bound->value - bound->used, 0);
        if (obstacle->units && (!obstacle->most || obstacle->asked > obstacle->most))
            return false;
    }
    return true;
}

/* Where associations are not enforced, Slurm compares them only if it has found one for the
 * partition of the highest tier. */
static bool needs_other_association(const struct jc_eval_ctx *eval, const struct jc_limits *other)
{
    const struct jc_limits *first = eval->destinations->limits;
    const char *account = eval->job->account;
    return other->association != first->association &&
           (eval->facts->cluster->settings.enforces_associations ||
            ((!account || jc_same_name(account, first->association->account)) &&
             other->partition->priority_tier <= first->partition->priority_tier));
}

/* The account and the QOS are those of the first partition, _check_for_part_assocs() refuses a list
 * whose others need another association, and acct_policy_validate() needs every one to pass. */
bool jc_may_submit(const struct jc_eval_ctx *eval, struct jc_obstacle *obstacle)
{
    const struct jc_limits *first = eval->destinations->limits;
    if (jc_eval_concerns(eval, CHARGE_FIELDS) &&
        !jc_may_charge(eval->facts, first, eval->job, obstacle))
        return false;
    JC_EACH (other, eval->destinations, eval->destination_count) {
        if (first->association && other->partition && jc_eval_concerns(eval, CHARGE_FIELDS) &&
            needs_other_association(eval, other->limits)) {
            blame(obstacle, JC_MIXED_ASSOCIATIONS, first);
            obstacle->field = JC_FIELD_PARTITION;
            return false;
        }
    }
    JC_EACH (other, eval->destinations, eval->destination_count)
        if (!jc_keeps_bounds(eval, other->limits, eval->job, JC_AT_SUBMISSION, obstacle))
            return false;
    return true;
}

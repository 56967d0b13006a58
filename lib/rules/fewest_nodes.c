/* SPDX-License-Identifier: GPL-2.0-or-later */
/* fewest-nodes: on a slow network, keeps a job's tasks on as few nodes as can hold them. */
#include <inttypes.h>

#include "lib/judge/account_fit.h"
#include "lib/judge/budget.h"
#include "lib/judge/partition_access.h"
#include "lib/judge/scope.h"
#include "lib/rules/builtin.h"
#include "lib/rules/offers.h"
#include "lib/syntax/launchers.h"

enum {
    SLOW_NETWORK = 1000 /* Mbit/s, or less */
};

/* What happens to a job whose user chose more nodes than it needs. */
enum explicit_nodes {
    WARN,
    REJECT,
    ALLOW
};

struct search {
    struct jc_eval_ctx *eval;
    enum explicit_nodes choice;
    int64_t work;
};

static const void *load(struct jc_arena *arena, const struct jc_yaml *node, struct jc_rule *rule,
                        struct jc_policy *policy)
{
    (void)rule, (void)policy;
    const struct jc_yaml *value = jc_yaml_find(node, "explicit");
    enum explicit_nodes *choice = JC_NEW(arena, enum explicit_nodes);
    *choice = value ? (enum explicit_nodes)jc_yaml_choice(arena, value, "warn reject allow") : WARN;
    return choice;
}

/* Whether the job leaves the number of nodes to Slurm. Such a request is called open below, and a
 * cap is a maximum of nodes. */
static bool is_open(const struct jc_request *job)
{
    return job->max_nodes == JC_UNSET && job->min_nodes <= 1 && job->ntasks_per_node == JC_UNSET &&
           !job->nodelist && job->spread_job != 1;
}

/* Once its budget is spent the rule leaves the job alone. That gives a user nothing that --nodes
 * would not. With `explicit: reject` it would, so then the rule always finishes. */
static bool gives_up(const struct search *search)
{
    return search->choice != REJECT && search->work >= jc_budget(search->eval);
}

static struct jc_placement place(struct search *search, const struct jc_partition *partition,
                                 const struct jc_request *request)
{
    if (gives_up(search))
        return (struct jc_placement){.fit = JC_NEVER_FITS};
    struct jc_placement placement = jc_eval_place(search->eval, partition, request);
    search->work += jc_budget_count(search->eval, &placement);
    return placement;
}

static bool could_land(struct jc_eval_ctx *eval, struct jc_destination *destination)
{
    return destination->partition && jc_eval_placement(eval, destination)->fit != JC_NEVER_FITS;
}

static bool is_slow(int64_t speed)
{
    return speed && speed <= SLOW_NETWORK;
}

static bool has_slow_network(const struct jc_eval_ctx *eval)
{
    JC_EACH (destination, eval->destinations, eval->destination_count)
        if (is_slow(jc_policy_network(eval->policy, destination->partition)))
            return true;
    return false;
}

/* The speed of the slowest slow network among the partitions that the job could land in, or 0.
 * `widest` is set to the job's shape in the one of those where it could span the most nodes. This
 * places the job in each partition, so could_land() costs nothing afterwards. */
static int64_t slow_network(struct search *search, struct jc_shape *widest)
{
    struct jc_eval_ctx *eval = search->eval;
    int64_t slowest = 0;
    JC_EACH (destination, eval->destinations, eval->destination_count) {
        search->work += jc_budget_count(eval, jc_eval_placement(eval, destination));
        if (gives_up(search))
            return 0;
        int64_t speed = jc_policy_network(eval->policy, destination->partition);
        if (!is_slow(speed) || !could_land(eval, destination))
            continue;
        const struct jc_shape *shape = &jc_eval_placement(eval, destination)->shape;
        if (!slowest || shape->max_nodes > widest->max_nodes)
            *widest = *shape;
        slowest = slowest ? jc_min(slowest, speed) : speed;
    }
    return slowest;
}

static bool runs_within(struct search *search, const struct jc_partition *partition,
                        struct jc_request job, int64_t nodes)
{
    job.max_nodes = nodes;
    struct jc_obstacle obstacle;
    return place(search, partition, &job).fit == JC_FITS &&
           jc_keeps_bounds(search->eval, jc_eval_limits(search->eval, partition, &job), &job,
                           JC_WHEN_IDLE, &obstacle);
}

/* The lowest cap from `low` to `high` under which `open` surely runs, or 0. */
static int64_t lowest_cap(struct search *search, const struct jc_partition *partition,
                          const struct jc_request *open, int64_t low, int64_t high)
{
    int64_t cap = 0;
    for (int64_t nodes = low; low <= high; nodes = low + (high - low) / 2) {
        if (runs_within(search, partition, *open, nodes)) {
            cap = nodes;
            high = nodes - 1;
        } else {
            low = nodes + 1;
        }
    }
    return cap;
}

static struct jc_placement place_open(struct search *search, struct jc_destination *destination,
                                      const struct jc_request *open)
{
    return open == search->eval->job ? *jc_eval_placement(search->eval, destination)
                                     : place(search, destination->partition, open);
}

/* The lowest cap under which the job still runs in every partition that it could land in, or 0.
 * Once a job has a maximum of nodes, Slurm applies limits that it otherwise skips, such as
 * MaxMemPerNode. So the cap may be above the number of nodes in any placement. */
static int64_t common_cap(struct search *search, const struct jc_request *open)
{
    struct jc_eval_ctx *eval = search->eval;
    size_t count = eval->destination_count;
    int64_t *highest = JC_NEW_ARRAY(eval->arena, int64_t, count); /* 0 where it cannot land */
    int64_t cap = 0;
    for (size_t i = 0; i < count; i++) {
        if (!could_land(eval, &eval->destinations[i]))
            continue;
        struct jc_placement placement = place_open(search, &eval->destinations[i], open);
        highest[i] = jc_min(placement.shape.max_nodes, eval->destinations[i].partition->node_count);
        if (placement.fit == JC_NEVER_FITS || !highest[i])
            return 0;
        cap = jc_max(cap, placement.shape.nodes);
    }
    /* Raises the cap as needed, until the job runs under it in all the partitions in a row. */
    for (size_t i = 0, passed = 0; cap && passed < count; i = (i + 1) % count, passed++) {
        const struct jc_partition *partition = eval->destinations[i].partition;
        /* Under EnforcePartLimits=ALL, even a partition that the job cannot use may refuse it. */
        if (!highest[i] && cap > eval->destinations[i].limits->max_nodes)
            return 0;
        if (highest[i] && !runs_within(search, partition, *open, cap)) {
            cap = lowest_cap(search, partition, open, cap + 1, highest[i]);
            passed = 0;
        }
    }
    return gives_up(search) ? 0 : cap;
}

/* Suggests one task with many CPUs. There is no hint if the script may start its tasks as ranks, or
 * for a later part of a heterogeneous job, whose script the plugin does not see. */
static const char *threads_hint(struct jc_eval_ctx *eval, int64_t nodes)
{
    const struct jc_facts *facts = eval->facts;
    if (facts->het_part || (facts->script && jc_may_start_ranks(facts->script)))
        return NULL;
    struct jc_request threaded = *eval->asked;
    threaded.cpus_per_task = jc_multiply(eval->job->ntasks, jc_max(eval->job->cpus_per_task, 1));
    threaded.ntasks = 1;
    threaded.total_cpus = JC_UNSET;
    const char *cpus = "N";
    if (nodes == 1 && jc_eval_would_pass(eval, &threaded))
        cpus = jc_format(eval->arena, "%" PRId64, threaded.cpus_per_task);
    return jc_format(eval->arena,
                     "One threaded program wants --ntasks=1 --cpus-per-task=%s instead.", cpus);
}

static void cap_open_job(struct search *search, int64_t speed, const struct jc_shape *shape)
{
    struct jc_eval_ctx *eval = search->eval;
    struct jc_arena *arena = eval->arena;
    struct jc_request edited = *eval->job;
    edited.max_nodes = common_cap(search, eval->job);
    bool no_effect = edited.max_nodes > shape->nodes && edited.max_nodes >= shape->max_nodes;
    if (!edited.max_nodes || no_effect)
        return;
    struct jc_finding note = {
        .cause = JC_CAUSE_NODE_COUNT, .field = JC_FIELD_NTASKS, .message = ""};
    if (!eval->dry_run) {
        note.message =
            jc_format(arena, "Keeping %s on %s, since the network between nodes is only %s.",
                      jc_counted(arena, edited.ntasks, "task"),
                      jc_counted(arena, edited.max_nodes, "node"), jc_describe_speed(arena, speed));
        note.hint = threads_hint(eval, edited.max_nodes);
    }
    jc_eval_rewrite(eval, &edited, note);
}

/* The same tasks as an open request. Memory per node becomes memory per CPU, so that the total
 * stays the same. */
static struct jc_request as_open(struct jc_request job, const struct jc_shape *shape)
{
    job.ntasks = shape->tasks;
    job.min_nodes = job.max_nodes = job.ntasks_per_node = job.spread_job = JC_UNSET;
    job.total_cpus = JC_UNSET;
    job.nodelist = NULL;
    if (job.mem > 0 && shape->nodes > 1) {
        int64_t total = jc_multiply(job.mem, shape->nodes);
        job.mem_per_cpu = jc_divide_up(total, jc_multiply(shape->tasks, shape->cpus_per_task));
        job.mem = JC_UNSET;
    }
    return job;
}

/* Whether the job gains more than tasks from each extra node: it asks for devices per node or
 * socket, for all memory, or for whole nodes with no count of tasks. */
static bool needs_its_nodes(const struct jc_request *job)
{
    return job->gres || job->gres_per_socket || job->mem == 0 || job->mem_per_cpu == 0 ||
           (jc_equal(job->sharing, "exclusive") && job->ntasks == JC_UNSET &&
            job->ntasks_per_node == JC_UNSET);
}

static bool is_admitted(struct jc_eval_ctx *eval)
{
    struct jc_obstacle obstacle;
    JC_EACH (destination, eval->destinations, eval->destination_count)
        if (could_land(eval, destination) &&
            jc_admits(eval->facts, destination->limits, eval->job, &obstacle))
            return true;
    return false;
}

/* Suggests the same tasks on `nodes` nodes. There is no hint if none of the job's partitions admits
 * it, because another partition may need other numbers. */
static const char *packing_hint(struct jc_eval_ctx *eval, const struct jc_shape *shape,
                                int64_t nodes)
{
    struct jc_request packed = *eval->asked;
    packed.min_nodes = packed.max_nodes = nodes;
    packed.ntasks = shape->tasks;
    packed.total_cpus = packed.spread_job = JC_UNSET;
    if (shape->nodes > nodes)
        packed.nodelist = NULL;
    if (packed.ntasks_per_node != JC_UNSET)
        packed.ntasks_per_node = jc_divide_up(shape->tasks, nodes);
    if (packed.mem > 0 && shape->nodes > nodes)
        packed.mem = jc_divide_up(jc_multiply(packed.mem, shape->nodes), nodes);
    if (!is_admitted(eval) || !jc_eval_would_pass(eval, &packed))
        return NULL;
    return jc_format(eval->arena, "Try %s.", jc_spell_changes(eval->arena, eval->asked, &packed));
}

static enum jc_field field_that_spreads(const struct jc_request *job)
{
    if (job->nodelist)
        return JC_FIELD_NODELIST;
    if (job->min_nodes > 1 || job->max_nodes > 1)
        return JC_FIELD_MIN_NODES;
    return job->ntasks_per_node != JC_UNSET ? JC_FIELD_NTASKS_PER_NODE : JC_FIELD_SPREAD_JOB;
}

static bool tracks_memory_everywhere(const struct jc_eval_ctx *eval)
{
    JC_EACH (destination, eval->destinations, eval->destination_count)
        if (destination->partition && !destination->partition->tracks_memory)
            return false;
    return true;
}

static void judge_explicit_job(struct search *search, int64_t speed, const struct jc_shape *shape)
{
    struct jc_eval_ctx *eval = search->eval;
    struct jc_arena *arena = eval->arena;
    /* Where memory is not tracked, placement cannot tell whether fewer nodes have enough of it. */
    if (shape->tasks <= 1 || (eval->job->mem > 0 && !tracks_memory_everywhere(eval)))
        return;
    struct jc_request open = as_open(*eval->job, shape);
    int64_t fewest = common_cap(search, &open);
    if (!fewest || fewest >= shape->max_nodes)
        return;
    struct jc_finding finding = {
        .cause = JC_CAUSE_NODE_COUNT, .field = field_that_spreads(eval->job), .message = ""};
    if (!eval->dry_run) {
        finding.message = jc_format(
            arena, "%s would fit on %s, %s %" PRId64 ", and the network between nodes is only %s.",
            jc_counted(arena, shape->tasks, "task"), jc_counted(arena, fewest, "node"),
            shape->nodes > fewest ? "not" : "but may be spread over", shape->max_nodes,
            jc_describe_speed(arena, speed));
        finding.hint = packing_hint(eval, shape, fewest);
    }
    (search->choice == REJECT ? jc_eval_report : jc_eval_warn)(eval, finding);
}

/* The other clusters of a federation get a job as it was typed, but one that is held or depends on
 * another as it is stored (fed_mgr_job_allocate, 22.05 to 26.05). Their nodes may be smaller. */
static bool cap_would_reach_siblings(const struct jc_eval_ctx *eval)
{
    const struct jc_request *job = eval->job;
    return eval->facts->cluster->settings.federated && !job->array &&
           (job->hold == 1 || job->dependency);
}

static void run(struct jc_eval_ctx *eval, const void *settings)
{
    const struct jc_request *job = eval->job;
    if ((job->ntasks <= 1 && job->min_nodes <= 1) || job->max_nodes == 1)
        return;
    /* Which nodes a reservation holds is not known. Slurm does not spread an overcommitted job, and
     * a cap of one node can stop it from starting. */
    if (job->reservation || job->overcommit == 1)
        return;
    if (!eval->facts->cluster) {
        int64_t speed = jc_policy_network(eval->policy, NULL);
        if (speed <= SLOW_NETWORK && eval->policy->network_count)
            jc_eval_unknown(eval, JC_CLUSTER_FACT);
        return;
    }
    struct search search = {.eval = eval, .choice = *(const enum explicit_nodes *)settings};
    /* An update is never rewritten, so one that leaves the job open is judged as if the user had
     * asked for the extra nodes. */
    bool may_cap = is_open(job) && !eval->stored;
    if (!has_slow_network(eval) || (!may_cap && (search.choice == ALLOW || needs_its_nodes(job))))
        return;
    if (is_open(job) && cap_would_reach_siblings(eval))
        return;
    struct jc_shape shape;
    int64_t speed = slow_network(&search, &shape);
    if (speed)
        (may_cap ? cap_open_job : judge_explicit_job)(&search, speed, &shape);
}

static const char *describe(struct jc_arena *arena, const void *settings)
{
    static const char *const otherwise[] = {[WARN] = "; asking for more gives a warning",
                                            [REJECT] = "; asking for more is refused",
                                            [ALLOW] = " unless it asks for more"};
    return jc_format(arena, "On a slow network a job gets the fewest nodes that hold its tasks%s.",
                     otherwise[*(const enum explicit_nodes *)settings]);
}

/* Where no speed is known, to end a sentence: "" for everywhere, and NULL for nowhere. */
static const char *without_network(struct jc_arena *arena, const struct jc_policy *policy)
{
    const struct jc_cluster *cluster = policy->cluster;
    if (!cluster)
        return policy->network_count ? NULL : "";
    struct jc_strings names = {0};
    JC_EACH (partition, cluster->partitions, cluster->partition_count) {
        if (!jc_policy_network(policy, partition))
            jc_strings_add(arena, &names, partition->name);
    }
    if (!names.count)
        return NULL;
    if (names.count == cluster->partition_count)
        return "";
    return jc_format(arena, " in %s", jc_join_words(arena, names, "and"));
}

static const char *find_mistake(struct jc_arena *arena, const struct jc_policy *policy,
                                const struct jc_rule *rule)
{
    const char *where = without_network(arena, policy);
    if (!where)
        return NULL;
    return jc_format(arena,
                     "%s does nothing%s, because no network speed is known; give one, as in '%s'",
                     rule->id, where, *where ? "network: {PARTITION: 1Gbit}" : "network: 1Gbit");
}

const struct jc_builtin jc_fewest_nodes = {
    .name = "fewest-nodes",
    .summary = "On a slow network a job gets the fewest nodes that hold its tasks.",
    .explanation =
        "Given only --ntasks, Slurm may scatter the tasks over any nodes that have a free CPU, and "
        "tasks on different nodes talk over the network. The job may wait longer to start, and "
        "then "
        "runs faster.",
    .level = JC_NOTE,
    .is_rewrite = true,
    .judges_updates = true,
    .reads.fields = JC_SIZE_FIELDS,
    .writes = JC_BIT(MAX_NODES),
    .keys = "explicit",
    .load = load,
    .replay_needs = {JC_SIZE_FIELDS, JC_SIZE_FIELDS},
    .run = run,
    .describe = describe,
    .find_mistake = find_mistake,
};
